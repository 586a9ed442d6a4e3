//! Contours of equal cost, and the catchments of several starts.

use super::Patch;
use super::palette::{self, Rgba, mix};
use crate::map::shapes::line;
use crate::map::{Cell, Layer};
use crate::number::round_above;
use crate::scenario::Scene;

/// More labels would hide the map.
const MOST_LABELLED_STARTS: usize = 12;

/// The cost of reaching every cell, to be drawn as contours.
#[derive(Clone, Debug)]
pub struct Reach {
    costs: Layer<f32>,
    /// The cost at each contour, in rising order.
    limits: Vec<f32>,
    /// Whether they were given, so that what lies beyond the last is of no interest.
    are_given: bool,
    pub(super) labels: Vec<(Cell, String)>,
}

impl Reach {
    /// The contours are the scene's isochrones, or else about ten round ones.
    pub fn new(costs: Layer<f32>, scene: &Scene) -> Self {
        let finite = costs.iter().zip(0..).filter(|(cost, _)| cost.is_finite());
        let (greatest, farthest) =
            finite.fold(
                (0.0, 0),
                |most, (&cost, index)| if cost > most.0 { (cost, index) } else { most },
            );
        let (are_given, mut limits) = (!scene.isochrones.is_empty(), scene.isochrones.clone());
        if !are_given {
            let interval = round_interval(f64::from(greatest) / 12.0, scene.measures_seconds());
            limits.extend(
                (1..=12).map(|it| f64::from(it) * interval).filter(|&it| it < greatest.into()),
            );
        }
        limits.sort_by(f64::total_cmp);

        // Every contour round a start crosses the line from there to the farthest cell.
        let farthest = costs.size().cell_at(farthest);
        let crossings = scene
            .starts()
            .take(MOST_LABELLED_STARTS)
            .flat_map(|start| crossings(&costs, &limits, start, farthest));
        let labels = crossings.map(|(cell, limit)| (cell, scene.cost_label(limit))).collect();
        Self { costs, limits: limits.iter().map(|&it| it as f32).collect(), are_given, labels }
    }

    /// The top left and bottom right corners of what is within the isochrones, if those are given.
    pub(super) fn corners(&self) -> Option<[Cell; 2]> {
        let last = *self.limits.last().filter(|_| self.are_given)?;
        corners(self.costs.size().cells().filter(|&cell| self.costs[cell] <= last))
    }

    fn band(&self, cost: f32) -> Option<usize> {
        cost.is_finite().then(|| self.limits.iter().filter(|&&limit| limit < cost).count())
    }

    /// Colours a row of texels. Each start's bands have its own colour, if `nearest` is given.
    pub(super) fn shade(
        &self,
        nearest: Option<&Layer<u32>>,
        patch: &Patch,
        y: u32,
        out: &mut [Rgba],
    ) {
        let side = 1 << patch.level;
        let (here, above) = (self.costs.row(y), self.costs.row(y.saturating_sub(side)));
        for (x, out) in patch.samples().zip(out) {
            let Some(own) = self.band(here[x]) else { continue };
            let beside = [above[x], here[x.saturating_sub(side as usize)]];
            let is_edge =
                beside.into_iter().filter_map(|it| self.band(it)).any(|other| other != own);
            let colour = match nearest {
                Some(nearest) => palette::of_catchment(nearest.row(y)[x]),
                None => palette::EXPLORED[own * 255 / self.limits.len().max(1)],
            };
            if is_edge && patch.is_distant {
                *out = mix(*out, palette::INK, 150);
            } else if !self.are_given {
                *out = mix(*out, colour, 84 + own as u32 % 2 * 36);
            } else if own < self.limits.len() {
                *out = mix(*out, colour, (150 - 110 * own / self.limits.len()) as u32);
            }
        }
    }
}

/// The cells of a line at which the cost first passes each limit, with that limit.
fn crossings(costs: &Layer<f32>, mut limits: &[f64], from: Cell, to: Cell) -> Vec<(Cell, f64)> {
    let mut found = Vec::new();
    for (x, y) in line(from.into(), to.into()) {
        let cell = Cell::new(x as u32, y as u32);
        let passed = limits.partition_point(|&limit| limit <= costs[cell].into());
        if passed > 0 && costs[cell].is_finite() {
            found.push((cell, limits[passed - 1]));
            limits = &limits[passed..];
        }
    }
    found
}

/// In minutes or hours, if the costs are seconds.
fn round_interval(least: f64, are_seconds: bool) -> f64 {
    match [60.0, 120.0, 300.0, 600.0, 900.0, 1800.0].into_iter().find(|&round| round >= least) {
        Some(round) if are_seconds && least > 20.0 => round,
        None if are_seconds => 3600.0 * round_above(least / 3600.0),
        _ => round_above(least.max(1e-30)),
    }
}

/// Draws the borders between catchments in a row of texels, and colours them if `fills`.
pub(super) fn shade_catchments(
    nearest: &Layer<u32>,
    fills: bool,
    patch: &Patch,
    y: u32,
    out: &mut [Rgba],
) {
    let side = 1 << patch.level;
    let (here, above) = (nearest.row(y), nearest.row(y.saturating_sub(side)));
    for (x, out) in patch.samples().zip(out).filter(|&(x, _)| here[x] > 0) {
        let beside = [above[x], here[x.saturating_sub(side as usize)]];
        if patch.is_distant && beside.iter().any(|&other| other > 0 && other != here[x]) {
            *out = mix(*out, palette::CASING, 220);
        } else if fills {
            *out = mix(*out, palette::of_catchment(here[x]), 84);
        }
    }
}

/// The top left and bottom right corners of the rectangle round some cells, if there are any.
pub(super) fn corners(cells: impl Iterator<Item = Cell>) -> Option<[Cell; 2]> {
    cells.map(|cell| [cell; 2]).reduce(|[min, max], [cell, _]| {
        [
            Cell::new(min.x.min(cell.x), min.y.min(cell.y)),
            Cell::new(max.x.max(cell.x), max.y.max(cell.y)),
        ]
    })
}
