//! Picks facts out of well-known text, in the dialects of GDAL, ArcGIS and ISO 19162.
//!
//! It makes no full parse, so that the units are known even of a system that cannot be converted.

use super::epsg;

/// One `KEYWORD[…]`, with all that is nested in it.
#[derive(Clone, Copy)]
pub(crate) struct Wkt<'a>(&'a str);

impl<'a> Wkt<'a> {
    /// `None` unless the brackets balance. The limit on depth keeps the recursive parser that
    /// later reads the text within its stack.
    pub fn new(text: &'a str) -> Option<Self> {
        let is_balanced =
            depths(text).all(|depth| (0..32).contains(&depth)) && depths(text).last() == Some(0);
        is_balanced.then_some(Self(text.trim()))
    }

    pub fn text(self) -> &'a str {
        self.0
    }

    /// Every node with one of these keywords, at any depth.
    pub fn all(self, keywords: &[&str]) -> impl Iterator<Item = Self> {
        self.0.match_indices('[').filter_map(move |(bracket, _)| {
            let before = self.0[..bracket].trim_end();
            let start =
                before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '_').len();
            keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(&before[start..]))?;
            let length = depths(&self.0[bracket..]).position(|depth| depth == 0)?;
            Some(Self(&self.0[start..=bracket + length]))
        })
    }

    pub fn first(self, keywords: &[&str]) -> Option<Self> {
        self.all(keywords).next()
    }

    pub fn projected(self) -> Option<Self> {
        self.first(&["PROJCS", "PROJCRS"])
    }

    pub fn geographic(self) -> Option<Self> {
        self.first(&["GEOGCS", "GEOGCRS", "GEODCRS"])
    }

    pub fn name(self) -> &'a str {
        self.0.split('"').nth(1).unwrap_or_default()
    }

    /// The word after the name.
    pub fn value(self) -> Option<&'a str> {
        let after_name = self.0.splitn(3, '"').nth(2)?;
        Some(after_name.split([',', ']']).nth(1)?.trim().trim_matches('"'))
    }

    pub fn number(self) -> Option<f64> {
        self.value()?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The metres or radians in a system's own unit, which comes after those of all inside it.
    pub fn unit(self) -> Option<f64> {
        let unit = self.all(&["UNIT", "LENGTHUNIT", "ANGLEUNIT"]).last()?;
        unit.number().filter(|&size| size > 0.0)
    }

    /// The semi-major axis of its ellipsoid.
    pub fn radius(self) -> Option<f64> {
        self.first(&["SPHEROID", "ELLIPSOID"])?.number()
    }

    /// The EPSG system that this is. The name alone would not show it, since people edit the
    /// parameters of a system and leave its name.
    pub fn epsg_code(self) -> Option<u16> {
        if self.is_web_mercator() {
            return Some(3857);
        }
        let authority = self.all(&["AUTHORITY", "ID"]).last().filter(|id| id.name() == "EPSG");
        let claimed = authority.and_then(|id| id.value()?.parse().ok());
        claimed.into_iter().chain(epsg::systems_named(self.name())).find(|&code| self.agrees(code))
    }

    /// It has had many names, and is often written as if it were the ellipsoid's Mercator.
    fn is_web_mercator(self) -> bool {
        const NAMES: [&str; 5] = [
            "webmercator",
            "pseudomercator",
            "mercatorauxiliarysphere",
            "popularvisualisation",
            "googlemaps",
        ];
        let key = epsg::name_key(self.0);
        self.projected().is_some()
            && NAMES.iter().any(|name| key.contains(name))
            && are_same(&self.numbers(), &[6_378_137.0])
            && self.unit() == Some(1.0)
    }

    fn agrees(self, code: u16) -> bool {
        let Some((system, own)) = epsg::system(code).zip(epsg::wkt(code).map(Wkt)) else {
            return false;
        };
        let esri: Vec<f64> = system.esri_numbers.split(' ').flat_map(str::parse).collect();
        let is_same_unit = self.unit().zip(own.unit()).is_some_and(|(a, b)| is_close(a, b));
        let numbers = self.numbers();
        is_same_unit && (are_same(&numbers, &own.numbers()) || are_same(&numbers, &esri))
    }

    fn numbers(self) -> Vec<f64> {
        self.all(&["PARAMETER"]).filter_map(Self::number).chain(self.radius()).collect()
    }
}

/// Dialects differ in the order of parameters, and in which zeros and ones they leave out.
fn are_same(a: &[f64], b: &[f64]) -> bool {
    let is_within = |some: &[f64], others: &[f64]| {
        let mut telling = some.iter().filter(|&&number| number != 0.0 && number != 1.0);
        telling.all(|&number| others.iter().any(|&other| is_close(number, other)))
    };
    is_within(a, b) && is_within(b, a)
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-7 * a.abs()
}

/// The nesting depth after each byte, not counting brackets in quoted names.
fn depths(text: &str) -> impl Iterator<Item = i32> {
    text.bytes().scan((0, false), |(depth, in_name), byte| {
        *in_name ^= byte == b'"';
        *depth += if *in_name { 0 } else { i32::from(byte == b'[') - i32::from(byte == b']') };
        Some(*depth)
    })
}
