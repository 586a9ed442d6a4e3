//! The outlines of the cells whose cost is within a limit, by marching squares.

use std::collections::BTreeMap;

use crate::map::{Bits, Cell, Layer, Regions, Touching};

/// Columns and rows from the map's top left corner. It ends where it began.
pub(super) type Ring = Vec<[f64; 2]>;

const NORTH: (i32, i32) = (0, -1);

/// For each connected area, its outer ring and then its holes. The area is on each ring's left.
pub(super) fn polygons(costs: &Layer<f32>, limit: f32) -> Vec<Vec<Ring>> {
    let inside = Bits::of(costs, |cost| cost <= limit);
    let mut tracer = Tracer { costs, limit, traced: Bits::clear(costs.size()) };
    let mut polygons = BTreeMap::<_, Vec<Ring>>::new();
    // Every ring passes north of some cell, and the first to do so in an area is its outer one.
    for (region, y, columns) in Regions::new(inside, Touching::SidesOrCorners).runs() {
        for cell in columns.map(|x| Cell::new(x, y)) {
            if tracer.inside(cell, NORTH).is_none() && !tracer.traced.contains(cell) {
                polygons.entry(region).or_default().push(tracer.ring(cell));
            }
        }
    }
    polygons.into_values().collect()
}

struct Tracer<'a> {
    costs: &'a Layer<f32>,
    limit: f32,
    /// The cells that a ring has passed on their north.
    traced: Bits,
}

impl Tracer<'_> {
    fn inside(&self, from: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
        self.costs.size().offset(from, dx, dy).filter(|&cell| self.costs[cell] <= self.limit)
    }

    /// Goes from side to side of the cells inside, where a side is a cell and the way out of it.
    fn ring(&mut self, first: Cell) -> Ring {
        let (mut cell, mut out) = (first, NORTH);
        let mut ring = vec![self.crossing(cell, out)];
        loop {
            if out == NORTH {
                self.traced.set(cell, true);
            }
            let ahead = (out.1, -out.0);
            (cell, out) =
                match [(ahead.0 + out.0, ahead.1 + out.1), ahead].map(|it| self.inside(cell, it)) {
                    [Some(diagonal), _] => (diagonal, (-ahead.0, -ahead.1)),
                    [None, Some(next)] => (next, out),
                    [None, None] => (cell, ahead),
                };
            ring.push(self.crossing(cell, out));
            if (cell, out) == (first, NORTH) {
                return ring;
            }
        }
    }

    /// Where the cost passes the limit, between a cell's centre and its neighbour's. It keeps clear
    /// of both, so that no two rings touch.
    fn crossing(&self, cell: Cell, (dx, dy): (i32, i32)) -> [f64; 2] {
        let beyond = self.costs.size().offset(cell, dx, dy).map(|next| self.costs[next]);
        let part = beyond.filter(|cost| cost.is_finite()).map_or(0.5, |beyond| {
            f64::from((self.limit - self.costs[cell]) / (beyond - self.costs[cell]))
                .clamp(0.02, 0.98)
        });
        [(cell.x, dx), (cell.y, dy)].map(|(at, step)| f64::from(at) + 0.5 + part * f64::from(step))
    }
}
