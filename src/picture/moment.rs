//! Everything that one pane shows at one step.

use super::Footprint;
use crate::map::{Cell, Layer};
use crate::number::round_above;
use crate::scenario::Scene;
use crate::search::{CellState, HeuristicFault, Trace};

/// The cost of reaching every cell, to be drawn as contours.
#[derive(Clone, Debug)]
pub struct Reach {
    pub(super) costs: Layer<f32>,
    /// The cost between one contour and the next.
    pub interval: f32,
    pub(super) greatest: f32,
    pub(super) labels: Vec<(Cell, String)>,
}

impl Reach {
    /// Chooses about ten round contours, in hours or minutes if the costs are seconds.
    pub fn new(costs: Layer<f32>, start: Cell, are_seconds: bool) -> Self {
        let finite = costs.iter().zip(0..).filter(|(cost, _)| cost.is_finite());
        let (greatest, farthest) =
            finite.fold(
                (0.0, 0),
                |most, (&cost, index)| if cost > most.0 { (cost, index) } else { most },
            );
        let wanted = f64::from(greatest) / 12.0;
        let interval = match [60.0, 120.0, 300.0, 600.0, 900.0, 1800.0]
            .into_iter()
            .find(|&round| round >= wanted)
        {
            Some(round) if are_seconds && wanted > 20.0 => round,
            None if are_seconds => 3600.0 * round_above(wanted / 3600.0),
            _ => round_above(wanted.max(1e-30)),
        };
        let name = if are_seconds { crate::number::walking_time } else { crate::number::amount };
        let mut labels: Vec<(Cell, String)> = Vec::new();
        let mut labelled = 0;
        for (x, y) in crate::map::shapes::line(start.into(), costs.size().cell_at(farthest).into())
        {
            let cell = Cell::new(x as u32, y as u32);
            let band = (f64::from(costs[cell]) / interval) as u32;
            if costs[cell].is_finite() && band > labelled {
                labelled = band;
                labels.push((cell, name(f64::from(band) * interval)));
            }
        }
        Self { costs, interval: interval as f32, greatest, labels }
    }
}

/// A scene, and as much of a search over it as has been played.
#[derive(Clone)]
pub struct Moment<'a> {
    /// The map, its stops and what to draw over it.
    pub scene: &'a Scene,
    /// Each leg begun, with the step it has reached. The last is the current one.
    pub traces: Vec<(&'a Trace, u32)>,
    /// Legs before those, whose traces are gone.
    pub footprint: Option<&'a Footprint>,
    /// The paths of the legs that have ended.
    pub routes: Vec<&'a [Cell]>,
    /// The narrowest move of the knight's route.
    pub bottleneck: Option<[Cell; 2]>,
    /// Whether the whole search has ended.
    pub is_finished: bool,
    /// Another path to compare with, and its name.
    pub comparison: Option<(&'a [Cell], &'static str)>,
    /// Where there is no path, the reachable cell closest to the goal.
    pub closest: Option<Cell>,
    /// Each cell's detour, and the greatest to shade, as percentages.
    pub corridor: Option<(&'a Layer<f32>, f32)>,
    /// Contours of equal cost.
    pub reach: Option<&'a Reach>,
    /// Where the heuristic is at fault.
    pub faults: Option<&'a Layer<Option<HeuristicFault>>>,
    /// Partway through a step, the cells that it has still to give a new path.
    pub pending: Vec<Cell>,
    /// Partway through a step, the neighbour that it is trying.
    pub tried: Option<Cell>,
    /// The cell whose path the user has asked to see.
    pub pointed: Option<Cell>,
}

impl<'a> Moment<'a> {
    /// The scene alone.
    pub fn still(scene: &'a Scene) -> Self {
        Self {
            scene,
            traces: Vec::new(),
            footprint: None,
            routes: Vec::new(),
            bottleneck: None,
            is_finished: false,
            comparison: None,
            closest: None,
            corridor: None,
            reach: None,
            faults: None,
            pending: Vec::new(),
            tried: None,
            pointed: None,
        }
    }

    /// What the current leg knows of a cell.
    pub fn state(&self, cell: Cell) -> Option<CellState> {
        let &(trace, step) = self.traces.last()?;
        let phase = trace.phase_at(step);
        if self.pending.contains(&cell) {
            let before = step - 1;
            return trace.state_at(cell, before).filter(|_| phase.mark(cell).reached_by(before));
        }
        trace.state_at(cell, step).filter(|_| phase.is_remembered(cell, step))
    }
}
