//! The true lengths of moves all over a map, whose projection may stretch some parts more than others.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Cell, Crs, Georeference, Projection, Size, Spacing, Unit};

/// A stated cell size stands where it is this near the truth all over the map.
const STATED_TOLERANCE: f64 = 0.01;
/// The most by which lengths may change from one zone to the next.
const ZONE_TOLERANCE: f64 = 0.002;
const MOST_ZONES: u32 = 256 * 256;

/// The lengths in metres of the moves within a square of four cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Runs {
    /// Along its top.
    pub east: f64,
    pub south: f64,
    pub south_east: f64,
    /// It differs from the other diagonal where the projection shears the grid.
    pub south_west: f64,
}

impl Runs {
    pub fn of(Spacing { east, south }: Spacing) -> Self {
        // A row on a pole has no width, and a move must cost something.
        let east = east.max(south * 1e-4);
        let diagonal = libm::hypot(east, south);
        Self { east, south, south_east: diagonal, south_west: diagonal }
    }

    /// The greatest difference in any one move, as a part of its length.
    fn difference(self, other: Self) -> f64 {
        let all = |runs: Self| [runs.east, runs.south, runs.south_east, runs.south_west];
        all(self).into_iter().zip(all(other)).map(|(a, b)| (a / b - 1.0).abs()).fold(0.0, f64::max)
    }
}

/// A map cut into rectangular zones, within each of which all cells are one size.
#[derive(Debug)]
pub(crate) struct CellSizes {
    size: Size,
    /// A zone's width and height in cells.
    zone: [u32; 2],
    /// In reading order.
    runs: Vec<Runs>,
}

impl CellSizes {
    pub fn uniform(size: Size, runs: Runs) -> Self {
        Self { size, zone: [size.width(), size.height()], runs: vec![runs] }
    }

    /// The last answer is kept, because every frame and every edit asks about the same map.
    pub fn of(place: &Georeference, size: Size) -> Arc<Self> {
        static LAST: Mutex<Option<(Georeference, Arc<CellSizes>)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(other, sizes)| other != place || sizes.size != size);
        last.get_or_insert_with(|| (place.clone(), Arc::new(Self::new(place, size)))).1.clone()
    }

    fn new(place: &Georeference, size: Size) -> Self {
        let projection = || Projection::of(place, size).ok();
        match (place.unit, &place.crs) {
            (Unit::Length(_), _) => {
                let stated = Runs::of(place.spacing(0.0));
                projection()
                    .and_then(|projection| Self::projected(&projection, size, Some(stated)))
                    .unwrap_or_else(|| Self::uniform(size, stated))
            }
            (Unit::Degrees, Some(Crs::Wkt(_)))
                if let Some(projection) = projection().filter(|it| !it.is_on_earth())
                    && let Some(sizes) = Self::projected(&projection, size, None) =>
            {
                sizes
            }
            _ => Self::by_latitude(place, size),
        }
    }

    fn by_latitude(place: &Georeference, size: Size) -> Self {
        let row = |y: u32| Runs {
            east: Runs::of(place.spacing(f64::from(y) + 0.5)).east,
            ..Runs::of(place.spacing(f64::from(y) + 1.0))
        };
        Self { size, zone: [size.width(), 1], runs: (0..size.height()).map(row).collect() }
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

    pub fn is_uniform(&self) -> bool {
        self.runs.len() == 1
    }

    /// The area of the largest cell, in square metres.
    pub fn greatest_area(&self) -> f64 {
        let greatest = |side: fn(&Runs) -> f64| self.runs.iter().map(side).fold(0.0, f64::max);
        greatest(|runs| runs.east) * greatest(|runs| runs.south)
    }

    /// A zone's width and height in cells.
    pub fn zone(&self) -> [u32; 2] {
        self.zone
    }

    /// The length of a move to an adjacent cell, which is the same both ways.
    #[inline]
    pub fn run(&self, from: Cell, (dx, dy): (i32, i32)) -> f64 {
        let top_left = Cell::new(
            from.x.saturating_add_signed(dx.min(0)),
            from.y.saturating_add_signed(dy.min(0)),
        );
        let runs = self.at(top_left);
        match (dx, dy) {
            (_, 0) => runs.east,
            (0, _) => runs.south,
            _ if dx == dy => runs.south_east,
            _ => runs.south_west,
        }
    }

    /// A cell's own size.
    #[inline]
    pub fn spacing(&self, cell: Cell) -> Spacing {
        let south = self.run(cell, (0, -1)).midpoint(self.run(cell, (0, 1)));
        Spacing { east: self.run(cell, (1, 0)), south }
    }

    #[inline]
    fn at(&self, cell: Cell) -> &Runs {
        if let [only] = &self.runs[..] {
            return only;
        }
        let across = self.size.width().div_ceil(self.zone[0]);
        &self.runs[(cell.y / self.zone[1] * across + cell.x / self.zone[0]) as usize]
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
