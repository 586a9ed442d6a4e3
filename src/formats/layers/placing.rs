//! From the coordinates of a file's features to positions on a map.

use super::alignment::{Position, Rectangle, turns};
use super::features::Coordinates;
use crate::formats::coordinates::{Stated, Statement};
use crate::formats::error::{Fault, Result, refuse};
use crate::map::{Georeference, LatLon, Map, Projection, Unit};

pub(super) enum Placing {
    /// The file has the map's own system.
    Direct(Georeference),
    Reprojected(Box<Reprojection>),
}

pub(super) struct Reprojection {
    /// The file's system, unless that is WGS84.
    own: Option<Projection>,
    /// Whether that system is in lengths rather than degrees.
    is_projected: bool,
    map: Projection,
    /// The least and the greatest longitude and latitude of the map and a margin. Longitudes run on
    /// past 180.
    bounds: [[f64; 2]; 2],
}

/// A line is straight in its file's system, so it is projected in pieces of at most so many degrees.
const LONGEST_PIECE: f64 = 0.05;
/// The same in metres or feet.
const LONGEST_PROJECTED_PIECE: f64 = 2000.0;

impl Placing {
    /// `system` is an EPSG code, or `None` for WGS84.
    pub fn new(map: &Map, system: Option<u16>) -> Result<Self> {
        let own = system.map(place_in).transpose()?;
        if let Some((own, place)) = own.as_ref().zip(map.georeference.as_ref())
            && place.has_system_of(own)
        {
            return Ok(Self::Direct(place.clone()));
        }
        let projection = Projection::new(map).map_err(Fault::new)?;
        let whole = Rectangle::whole(map.size());
        let places = Vec::from_iter(whole.lattice().filter_map(|it| projection.lat_lon_at(it)));
        let Some(&middle) = places.get(places.len() / 2) else { refuse!("{}", super::OFF_THE_MAP) };
        let is_projected = own.as_ref().is_some_and(|own| own.unit != Unit::Degrees);
        let own = own.map(|own| Projection::near(&own, middle)).transpose().map_err(Fault::new)?;
        let longitudes =
            places.iter().map(|it| it.longitude + turns(it.longitude, middle.longitude));
        let mut bounds = [range(longitudes), range(places.iter().map(|it| it.latitude))];
        for ([low, high], (centre, reach)) in
            bounds.iter_mut().zip([(middle.longitude, 180.0 - 1e-9), (0.0, 90.0)])
        {
            let margin = (*high - *low) / 10.0 + 2.0 * LONGEST_PIECE;
            (*low, *high) =
                ((*low - margin).max(centre - reach), (*high + margin).min(centre + reach));
        }
        Ok(Self::Reprojected(Box::new(Reprojection { own, is_projected, map: projection, bounds })))
    }

    pub fn position(&self, [x, y]: Coordinates) -> Option<Position> {
        match self {
            Self::Direct(place) => Some(place.position((x, y))),
            Self::Reprojected(it) => it.position(it.degrees([x, y])?),
        }
    }

    /// A line that is the same over the map. Far from it, where a projection may fail or fold, it
    /// runs round the map's margin instead, and so still encloses what it did.
    pub fn line(&self, line: &[Coordinates], is_ring: bool) -> Vec<Position> {
        let Self::Reprojected(reprojection) = self else {
            return line.iter().filter_map(|&point| self.position(point)).collect();
        };
        let [[west, east], [south, north]] = reprojection.bounds;
        let is_projected = reprojection.is_projected;
        let points =
            in_pieces(line, if is_projected { LONGEST_PROJECTED_PIECE } else { f64::INFINITY });
        let mut degrees = Vec::from_iter(points.filter_map(|point| reprojection.degrees(point)));
        // A ring that is written in degrees means just what it says, even round the world.
        if !is_ring || is_projected {
            unwrap_longitudes(&mut degrees);
        }
        let [left, right] = range(degrees.iter().map(|it| it[0]));
        let [bottom, top] = range(degrees.iter().map(|it| it[1]));
        let shift = turns(left.midpoint(right), west.midpoint(east));
        if right + shift < west || left + shift > east || top < south || bottom > north {
            return Vec::new();
        }
        degrees.iter_mut().for_each(|[longitude, _]| *longitude += shift);
        let near = in_pieces(&degrees, LONGEST_PIECE);
        let mut near =
            Vec::from_iter(near.map(|[x, y]| [x.clamp(west, east), y.clamp(south, north)]));
        near.dedup();
        near.into_iter().filter_map(|point| reprojection.position(point)).collect()
    }
}

impl Reprojection {
    fn degrees(&self, [x, y]: Coordinates) -> Option<[f64; 2]> {
        let Some(own) = &self.own else { return Some([x, y]) };
        own.lat_lon_of((x, y)).map(|place| [place.longitude, place.latitude])
    }

    fn position(&self, [longitude, latitude]: [f64; 2]) -> Option<Position> {
        self.map.position(LatLon { latitude, longitude })
    }
}

/// A place that stands for a system alone.
fn place_in(code: u16) -> Result<Georeference> {
    let Some(Stated { unit: Statement::Understood(unit), crs, .. }) = Stated::from_epsg(code)
    else {
        refuse!("its coordinate system, EPSG:{code}, is not understood");
    };
    Ok(Georeference { west: 0.0, north: 0.0, cell_width: 1.0, cell_height: 1.0, unit, crs })
}

/// The points of a line, with more between any that are far apart.
fn in_pieces(line: &[[f64; 2]], longest: f64) -> impl Iterator<Item = [f64; 2]> {
    /// Enough to go round the world.
    const MOST_PIECES: f64 = 20_000.0;
    let pieces = line.array_windows().flat_map(move |&[from, to]| {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let count = (length / longest).ceil().clamp(1.0, MOST_PIECES);
        (0..count as u32).map(move |piece| {
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(piece) / count)
        })
    });
    pieces.chain(line.last().copied())
}

/// Lets longitudes run on past 180 where a short step crosses it. A long one goes as it is written.
fn unwrap_longitudes(line: &mut [[f64; 2]]) {
    const SHORT_STEP: f64 = 1.0;
    // With nothing else to it, a line from -180 to 180 goes round the world.
    if matches!(*line, [[from, _], [to, _]] if (to - from).abs() == 360.0) {
        return;
    }
    let (mut shift, mut before) = (0.0, None);
    for [longitude, _] in line {
        let last = before.replace(*longitude).unwrap_or(*longitude);
        let turn = turns(*longitude, last);
        if (*longitude + turn - last).abs() < SHORT_STEP {
            shift += turn;
        }
        *longitude += shift;
    }
}

fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
}
