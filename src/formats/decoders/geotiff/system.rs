//! A GeoTIFF's coordinate system: by its EPSG code, or put together from its keys.

use geotiff_reader::geokeys::{
    GEODETIC_CRS_TYPE, GEODETIC_DATUM, GEOG_ANGULAR_UNITS, GT_CITATION, GT_MODEL_TYPE,
    GeoKeyDirectory as Keys, PROJ_CITATION, PROJ_COORD_TRANS, PROJ_LINEAR_UNITS,
    PROJECTED_CRS_TYPE, PROJECTION,
};

use crate::formats::coordinates::{Stated, Statement, projected_wkt, utm_wkt};
use crate::formats::error::{Result, refuse};
use crate::map::{Crs, Unit, epsg};

pub(super) const USER_DEFINED: u16 = 32767;
const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;

const GEODETIC_CITATION: u16 = 2049;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const TO_WGS84: u16 = 2062;
const LINEAR_UNIT_SIZE: u16 = 3077;

// Each parameter of a projection, under the keys that different methods keep it in.
const FIRST_PARALLEL: &[u16] = &[3078];
const SECOND_PARALLEL: &[u16] = &[3079];
const ORIGIN_LONGITUDE: &[u16] = &[3080, 3084, 3088, 3095];
const ORIGIN_LATITUDE: &[u16] = &[3081, 3085, 3089];
const FALSE_EASTING: &[u16] = &[3082, 3086, 3090];
const FALSE_NORTHING: &[u16] = &[3083, 3087, 3091];
const SCALE_FACTOR: &[u16] = &[3092, 3093];

pub(super) fn length_by_code(code: u16) -> Statement<f64> {
    match code {
        0 | USER_DEFINED => Statement::Absent,
        _ => Statement::of(epsg::length(code), format!("EPSG's unit {code}")),
    }
}

pub(super) fn stated(keys: &Keys) -> Result<Stated> {
    let is_projected = keys.get(PROJECTED_CRS_TYPE).is_some();
    match keys.get_short(GT_MODEL_TYPE) {
        Some(GEOGRAPHIC_MODEL) => in_degrees(keys),
        None if !is_projected && keys.get(GEODETIC_CRS_TYPE).is_some() => in_degrees(keys),
        model => Ok(projected(keys, is_projected || model == Some(PROJECTED_MODEL))),
    }
}

fn in_degrees(keys: &Keys) -> Result<Stated> {
    if let Some(code @ (9101 | 9103..=9106)) = keys.get_short(GEOG_ANGULAR_UNITS) {
        refuse!("its angles are in EPSG unit {code}: convert it to degrees first, with gdalwarp");
    }
    let code = keys.get_short(GEODETIC_CRS_TYPE).filter(|&code| code != 0);
    let by_code = code.and_then(Stated::from_epsg);
    let unknown = code.map(|code| unknown_system(keys, code));
    Ok(by_code.unwrap_or_else(|| Stated {
        unit: Statement::Understood(Unit::Degrees),
        crs: geographic(keys).or(unknown),
        ..Stated::default()
    }))
}

fn projected(keys: &Keys, surely_projected: bool) -> Stated {
    let size = number(keys, &[LINEAR_UNIT_SIZE]).filter(|&metres| metres > 0.0);
    let unit = keys.get_short(PROJ_LINEAR_UNITS).map_or_default(length_by_code);
    let metres = match unit.or(size.map_or_default(Statement::Understood)) {
        Statement::Absent => None,
        Statement::Understood(metres) => Some(metres),
        Statement::Unknown(name) => {
            return Stated { unit: Statement::Unknown(name), ..Stated::default() };
        }
    };
    let by_citation = || {
        let mut citations =
            [PROJ_CITATION, GT_CITATION].into_iter().filter_map(|key| keys.get_ascii(key));
        citations.find_map(|text| Stated::from_wkt(text.split_once("ESRI PE String = ")?.1))
    };
    let code = keys.get_short(PROJECTED_CRS_TYPE).filter(|&code| code != 0);
    // A unit key can overrule the code's own unit, and the code then no longer places the map.
    let agrees = |named: &Stated| match (&named.unit, metres) {
        (Statement::Understood(Unit::Length(own)), Some(metres)) => {
            (own / metres - 1.0).abs() < 1e-4
        }
        _ => true,
    };
    if let Some(named) = code.and_then(Stated::from_epsg).or_else(by_citation).filter(agrees) {
        return named;
    }
    let assembled = user_defined(keys, metres.unwrap_or(1.0));
    let metres = metres.or((surely_projected && assembled.is_some()).then_some(1.0));
    let crs = assembled.or(code.map(|code| unknown_system(keys, code)));
    match (metres, crs) {
        (None, Some(crs)) if surely_projected => Stated::unknown(crs),
        (_, crs) => {
            let unit = metres.map(Unit::Length).map_or_default(Statement::Understood);
            Stated { unit, crs, ..Stated::default() }
        }
    }
}

fn unknown_system(keys: &Keys, code: u16) -> Crs {
    match code {
        USER_DEFINED => Crs::unknown(keys.get_ascii(GT_CITATION).unwrap_or("user-defined")),
        _ if epsg::system(code).is_some() => Crs::unknown(&format!("EPSG:{code} in another unit")),
        _ => Crs::Epsg(code),
    }
}

fn number(keys: &Keys, ids: &[u16]) -> Option<f64> {
    ids.iter().find_map(|&id| keys.get_double(id)?.first().copied()).filter(|n| n.is_finite())
}

fn geographic(keys: &Keys) -> Option<Crs> {
    // GDAL names a datum that has no code in a citation, as `…|Datum = NAME|…`.
    let cited = keys.get_ascii(GEODETIC_CITATION).and_then(|text| text.split_once("Datum = "));
    let datum = cited.and_then(|(_, rest)| rest.split(['|', '"']).next()).unwrap_or("unnamed");
    let by_datum = keys.get_short(GEODETIC_DATUM).and_then(epsg::system_on_datum);
    let mut codes = keys.get_short(GEODETIC_CRS_TYPE).into_iter().chain(by_datum);
    if let Some(code) = codes.find(|&code| epsg::system(code).is_some_and(|it| it.unit == "degree"))
    {
        return Some(Crs::Epsg(code));
    }
    let radius = number(keys, &[SEMI_MAJOR_AXIS])?;
    let polar_radius = number(keys, &[SEMI_MINOR_AXIS]).filter(|&polar| polar < radius);
    let inverse_flattening = number(keys, &[INVERSE_FLATTENING])
        .unwrap_or(polar_radius.map_or(0.0, |polar| radius / (radius - polar)));
    let shift = keys.get_double(TO_WGS84).map_or(String::new(), |shift| {
        format!(",TOWGS84[{}]", shift.iter().map(f64::to_string).collect::<Vec<_>>().join(","))
    });
    let meridian = number(keys, &[PRIME_MERIDIAN]).unwrap_or(0.0);
    Some(Crs::Wkt(format!(
        "GEOGCS[\"unnamed\",DATUM[\"{datum}\",SPHEROID[\"unnamed\",{radius},{inverse_flattening}]\
         {shift}],PRIMEM[\"unnamed\",{meridian}],UNIT[\"degree\",0.0174532925199433]]"
    )))
}

fn user_defined(keys: &Keys, metres: f64) -> Option<Crs> {
    let geographic = geographic(keys)?;
    let geographic = geographic.wkt()?;
    if let Some(code @ (16001..=16060 | 16101..=16160)) = keys.get_short(PROJECTION) {
        return Some(utm_wkt(geographic, (code % 100) as u8, code > 16100, metres));
    }
    const AT_ORIGIN: [&str; 2] = ["latitude_of_origin", "central_meridian"];
    const AT_CENTRE: [&str; 2] = ["latitude_of_center", "longitude_of_center"];
    let (method, [latitude, longitude]) = match keys.get_short(PROJ_COORD_TRANS)? {
        1 => ("Transverse_Mercator", AT_ORIGIN),
        7 if number(keys, FIRST_PARALLEL).is_some() => ("Mercator_2SP", AT_ORIGIN),
        7 => ("Mercator_1SP", AT_ORIGIN),
        8 => ("Lambert_Conformal_Conic_2SP", AT_ORIGIN),
        9 => ("Lambert_Conformal_Conic_1SP", AT_ORIGIN),
        10 => ("Lambert_Azimuthal_Equal_Area", AT_CENTRE),
        11 => ("Albers_Conic_Equal_Area", AT_CENTRE),
        12 => ("Azimuthal_Equidistant", AT_CENTRE),
        13 => ("Equidistant_Conic", AT_CENTRE),
        14 => ("Stereographic", AT_ORIGIN),
        15 => ("Polar_Stereographic", AT_ORIGIN),
        16 => ("Oblique_Stereographic", AT_ORIGIN),
        17 => ("Equirectangular", AT_ORIGIN),
        18 => ("Cassini_Soldner", AT_ORIGIN),
        22 => ("Polyconic", AT_ORIGIN),
        24 => ("Sinusoidal", AT_CENTRE),
        _ => return None,
    };
    let parameters = [
        (latitude, ORIGIN_LATITUDE),
        (longitude, ORIGIN_LONGITUDE),
        ("standard_parallel_1", FIRST_PARALLEL),
        ("standard_parallel_2", SECOND_PARALLEL),
        ("scale_factor", SCALE_FACTOR),
        ("false_easting", FALSE_EASTING),
        ("false_northing", FALSE_NORTHING),
    ];
    let given: Vec<_> =
        parameters.into_iter().filter_map(|(name, ids)| Some((name, number(keys, ids)?))).collect();
    Some(projected_wkt(geographic, method, &given, metres))
}
