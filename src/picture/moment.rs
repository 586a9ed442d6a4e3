//! Everything that one pane shows at one step.

use super::{Footprint, Reach};
use crate::map::{Cell, Layer};
use crate::scenario::Scene;
use crate::search::{CellState, ExpansionTimes, HeuristicFault, Trace};

/// A scene, and as much of a search over it as has been played.
#[derive(Clone)]
pub struct Moment<'a> {
    /// The map, its stops and what to draw over it.
    pub scene: &'a Scene,
    /// Each leg begun, with the step it has reached. The last is the current one.
    pub traces: Vec<(&'a Trace, u32)>,
    /// Legs before those, whose traces are gone.
    pub footprint: Option<&'a Footprint>,
    /// In place of traces, when a very long search expanded each cell, and the step it has reached.
    pub times: Option<(&'a ExpansionTimes, u64)>,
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
    /// The number of each cell's nearest start, where there are several.
    pub catchments: Option<&'a Layer<u32>>,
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
            times: None,
            routes: Vec::new(),
            bottleneck: None,
            is_finished: false,
            comparison: None,
            closest: None,
            corridor: None,
            reach: None,
            catchments: None,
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
