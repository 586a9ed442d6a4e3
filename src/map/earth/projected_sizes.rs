//! Measures the cells of a map whose projection stretches some parts more than others.

use super::{Crs, Projection};
use crate::map::{CellSizes, Georeference, Runs, Size, Unit};

/// A stated cell size stands where it is this near the truth all over the map.
const STATED_TOLERANCE: f64 = 0.01;
/// The most by which lengths may change from one zone to the next.
const ZONE_TOLERANCE: f64 = 0.002;
const MOST_ZONES: u32 = 256 * 256;

impl Runs {
    /// The greatest difference in any one move, as a part of its length.
    fn difference(self, other: Self) -> f64 {
        let all = |runs: Self| [runs.east, runs.south, runs.south_east, runs.south_west];
        all(self).into_iter().zip(all(other)).map(|(a, b)| (a / b - 1.0).abs()).fold(0.0, f64::max)
    }
}

impl CellSizes {
    /// `None` where the georeference alone gives the sizes.
    pub(in crate::map) fn through_projection(place: &Georeference, size: Size) -> Option<Self> {
        let projection = || Projection::of(place, [size.width(), size.height()]).ok();
        match (place.unit, &place.crs) {
            (Unit::Length(_), _) => {
                Self::projected(&projection()?, size, Some(Runs::of(place.spacing(0.0))))
            }
            (Unit::Degrees, Some(Crs::Wkt(_))) => {
                Self::projected(&projection().filter(|it| !it.is_on_earth())?, size, None)
            }
            _ => None,
        }
    }

    /// `None` where the stated size will do, or no part of the map is on the globe.
    fn projected(projection: &Projection, size: Size, stated: Option<Runs>) -> Option<Self> {
        const GAPS: usize = 8;
        let sides = [size.width(), size.height()];
        let probes: [[Option<Runs>; GAPS + 1]; GAPS + 1] = std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                let along = |side: u32, probe| f64::from(side - 1) * probe as f64 / GAPS as f64;
                measure(projection, along(sides[0], column), along(sides[1], row))
            })
        });
        let mut found = probes.as_flattened().iter().flatten();
        let fallback = stated.or(found.clone().next().copied())?;
        if stated.is_some() && found.all(|runs| fallback.difference(*runs) <= STATED_TOLERANCE) {
            return None;
        }

        let zones_along = |[dx, dy]: [usize; 2]| {
            let pairs = (0..=GAPS - dy).flat_map(|y| (0..=GAPS - dx).map(move |x| (x, y)));
            let changes =
                pairs.filter_map(|(x, y)| Some(probes[y][x]?.difference(probes[y + dy][x + dx]?)));
            (changes.fold(0.0, f64::max) * GAPS as f64 / ZONE_TOLERANCE).ceil().max(1.0) as u32
        };
        let across = zones_along([1, 0]).min(sides[0]).min(MOST_ZONES.isqrt());
        let down = zones_along([0, 1]).min(MOST_ZONES / across);
        let zone = [sides[0].div_ceil(across), sides[1].div_ceil(down)];

        let middles = |axis: usize| {
            let firsts = (0..sides[axis]).step_by(zone[axis] as usize);
            firsts.map(move |first| {
                f64::from(first + (first + zone[axis]).min(sides[axis]) - 1) / 2.0
            })
        };
        let runs = middles(1).flat_map(|y| middles(0).map(move |x| measure(projection, x, y)));
        Some(Self { size, zone, runs: runs.map(|runs| runs.unwrap_or(fallback)).collect() })
    }
}

/// The moves from the cell in a column and row, which need not be whole.
fn measure(projection: &Projection, x: f64, y: f64) -> Option<Runs> {
    let centre = |dx: f64, dy: f64| projection.geocentric(x + dx + 0.5, y + dy + 0.5);
    let (here, east, south, south_east) =
        (centre(0.0, 0.0)?, centre(1.0, 0.0)?, centre(0.0, 1.0)?, centre(1.0, 1.0)?);
    // Rounded, so that platforms whose sines differ in the last digit find the same routes.
    let chord = |a: [f64; 3], b: [f64; 3]| {
        f64::from((0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt() as f32)
    };
    let longest = chord(here, east).max(chord(here, south));
    let run = |a, b| chord(a, b).max(longest * 1e-4);
    (longest > 0.0).then(|| Runs {
        east: run(here, east),
        south: run(here, south),
        south_east: run(here, south_east),
        south_west: run(east, south),
    })
}
