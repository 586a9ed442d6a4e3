//! The cells that each drawing tool covers.

use rand::{Rng, RngExt};
use strum::VariantArray;

use super::{Bits, Cell, Map, Regions, Size, Tile, Touching};

/// A column and row that may be off the map.
pub type Point = (i64, i64);

/// A straight line in which each point shares a side with the next, so that no move slips through.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (columns, rows) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    let step = move |&(x, y): &Point| {
        let (across, down) = ((x - from.0).abs(), (y - from.1).abs());
        let column_is_due = (2 * across + 1) * rows < (2 * down + 1) * columns;
        let next =
            if column_is_due { (x + (to.0 - x).signum(), y) } else { (x, y + (to.1 - y).signum()) };
        ((x, y) != to).then_some(next)
    };
    std::iter::successors(Some(from), step)
}

/// The cells swept by a round brush so many cells wide, moved in a straight line. Each comes once.
pub fn stroke(size: Size, from: Point, to: Point, width: u32) -> Vec<Cell> {
    let width = i64::from(width.max(1));
    let (top, bottom) =
        ((from.1.min(to.1) - width).max(0), (from.1.max(to.1) + width).min(size.height().into()));
    // A straight stroke covers one unbroken span of each row.
    let mut spans = vec![(i64::MAX, i64::MIN); (bottom - top).max(0) as usize];
    let insets: Vec<i64> = (0..width)
        .map(|row| {
            (0..width)
                .take_while(|column| {
                    (2 * column + 1 - width).pow(2) + (2 * row + 1 - width).pow(2) > width * width
                })
                .count() as i64
        })
        .collect();
    for (x, y) in line(from, to) {
        let (left, first_row) = (x - (width - 1) / 2, y - (width - 1) / 2);
        for (row, inset) in
            (first_row..).zip(&insets).filter(|(row, _)| (top..bottom).contains(row))
        {
            let span = &mut spans[(row - top) as usize];
            *span = (span.0.min(left + inset), span.1.max(left + width - 1 - inset));
        }
    }
    let columns = |(first, last): (i64, i64)| first.max(0)..=last.min(i64::from(size.width()) - 1);
    spans
        .into_iter()
        .zip(top..)
        .flat_map(|(span, y)| columns(span).map(move |x| Cell::new(x as u32, y as u32)))
        .collect()
}

/// The cells of the map in the rectangle with these opposite corners.
pub fn rectangle(size: Size, a: Point, b: Point) -> Vec<Cell> {
    let between = |a: i64, b: i64, end: u32| a.min(b).max(0)..=a.max(b).min(i64::from(end) - 1);
    let row = |y| between(a.0, b.0, size.width()).map(move |x| Cell::new(x as u32, y as u32));
    between(a.1, b.1, size.height()).flat_map(row).collect()
}

/// The cells joined to one by their sides that are like it in wall, weight and elevation.
pub fn fill(map: &Map, cell: Cell) -> Vec<Cell> {
    let Tile { wall, weight, elevation, .. } = map.tile(cell);
    let mut alike = Bits::of(map.walls(), |other| other == wall);
    if let Some(weights) = map.weights() {
        alike.intersect(&Bits::of(weights, |other| other == weight));
    }
    if let Some(heights) = map.elevation() {
        alike.intersect(&Bits::of(heights, |other| {
            other == elevation || other.is_nan() && elevation.is_nan()
        }));
    }
    let regions = Regions::new(alike, Touching::Sides);
    regions.of(cell).map_or(Vec::new(), |region| regions.cells(region).collect())
}

/// The form of a [`Stamp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[allow(missing_docs)]
pub enum Letter {
    T,
    L,
    I,
}

/// A letter made of walls, one cell thick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Its form.
    pub letter: Letter,
    /// Its height when upright, at least 3.
    pub length: u32,
    /// Quarter turns clockwise.
    pub turns: u32,
}

impl Stamp {
    /// Any letter in any rotation, from 3 to `longest` cells high.
    pub fn random(rng: &mut impl Rng, longest: u32) -> Self {
        let letter = Letter::VARIANTS[rng.random_range(0..3_u32) as usize];
        Self { letter, length: rng.random_range(3..=longest.max(3)), turns: rng.random_range(0..4) }
    }

    /// Its points when centred on one.
    pub fn points(self, (x, y): Point) -> impl Iterator<Item = Point> {
        let length = i64::from(self.length.max(3));
        let (top, arm) = (-(length - 1) / 2, (length - 1) / 2);
        let bottom = top + length - 1;
        let (stem, bar, bar_row) = match self.letter {
            Letter::T => (0, -arm..=arm, top),
            Letter::L => (-arm / 2, -arm / 2..=arm - arm / 2, bottom),
            Letter::I => (0, 0..=0, top),
        };
        let bar = bar.filter(move |&column| column != stem).map(move |column| (column, bar_row));
        let turned = move |point| (0..self.turns % 4).fold(point, |(dx, dy): Point, _| (-dy, dx));
        (top..=bottom)
            .map(move |row| (stem, row))
            .chain(bar)
            .map(turned)
            .map(move |(dx, dy)| (x + dx, y + dy))
    }

    /// Its cells on a map when centred on a point.
    pub fn cells(self, size: Size, centre: Point) -> Vec<Cell> {
        self.points(centre).filter_map(|(x, y)| size.cell(x, y)).collect()
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        (cell.x.into(), cell.y.into())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::map::Layer;
    use crate::map::generate::seeded;

    #[test]
    fn a_stroke_has_no_gap_and_no_cell_twice() {
        let (size, mut rng) = (Size::of(30, 20), seeded(1));
        for _ in 0..500 {
            let [from, to] = [(); 2].map(|()| (rng.random_range(0..30), rng.random_range(0..20)));
            let cells = stroke(size, from, to, rng.random_range(1..7));
            let set: HashSet<Cell> = cells.iter().copied().collect();
            assert_eq!(set.len(), cells.len());
            let map = Map::new(size).with_walls(Layer::from_fn(size, |cell| set.contains(&cell)));
            let joined = fill(&map, size.cell(from.0, from.1).unwrap());
            assert_eq!(joined, cells);
            assert!(set.contains(&size.cell(to.0, to.1).unwrap()));
        }
    }

    #[test]
    fn a_t_turns_clockwise() {
        let mut points: Vec<Point> =
            Stamp { letter: Letter::T, length: 3, turns: 1 }.points((0, 0)).collect();
        points.sort();
        assert_eq!(points, [(-1, 0), (0, 0), (1, -1), (1, 0), (1, 1)]);
    }

    #[test]
    fn a_fill_on_terrain_covers_one_lake() {
        let heights = Layer::new(Size::of(4, 2), vec![5.0, 5.0, 9.0, 5.0, 7.0, 5.0, 9.0, 5.0]);
        let lake = fill(&Map::new(heights.size()).with_elevation(heights), Cell::new(0, 0));
        assert_eq!(lake, [Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)]);
    }
}
