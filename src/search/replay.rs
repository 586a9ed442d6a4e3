//! A search's state at any past step, worked out from its trace.

use super::layout::Node;
use super::plan::{Explain, Offer, Policy};
use super::space::Reading;
use super::trace::{Phase, Trace};
use crate::map::Cell;

/// What a search knew about a cell that it had reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellState {
    /// The cell.
    pub cell: Cell,
    /// Whether it had left the open list.
    pub settled: bool,
    /// The cost of the best path known to it.
    pub g: Reading,
    /// The estimate from it to the goal, where the search uses one.
    pub h: Option<f64>,
    /// What the open list sorts it by, where that involves `h`.
    pub f: Option<f64>,
    /// The cell before it on that path; for a jump, where the jump began.
    pub parent: Option<Cell>,
    /// Whether the path comes from the goal, in a search from both ends.
    pub from_goal: bool,
}

/// What one step did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepReport {
    /// The cell settled, or backed up to.
    pub state: CellState,
    /// Why that cell went next.
    pub policy: Policy,
    /// Whether the step returned from a dead end.
    pub backs_up: bool,
    /// How many cells it reached for the first time.
    pub opened: usize,
    /// How many open cells it gave a new path.
    pub improved: usize,
}

/// The offer that a node held, who made it, and for which end.
#[derive(Clone, Copy)]
struct Holding {
    offer: Offer,
    parent: Option<Node>,
    side: usize,
}

impl Trace {
    /// A cell's state when `step` was done, or `None` if it had not been reached.
    pub fn state_at(&self, cell: Cell, step: u32) -> Option<CellState> {
        let phase = self.phase_at(step);
        let node = phase.layout.size.contains(cell).then(|| phase.layout.node(cell))?;
        Some(phase.state(phase.holding(node, step)?, step))
    }

    /// The best path known to a cell when `step` was done, from the cell back to its end of the
    /// search. A jump is given by its two ends.
    pub fn path_back(&self, cell: Cell, step: u32) -> impl Iterator<Item = Cell> {
        let parent = move |state: &CellState| self.state_at(state.parent?, step);
        std::iter::successors(self.state_at(cell, step), parent).map(|state| state.cell)
    }

    /// The first `limit` cells that were open when `step` was done, next first.
    pub fn open_at(&self, step: u32, limit: usize) -> Vec<CellState> {
        let phase = self.phase_at(step);
        let open =
            phase.districts.perhaps_open(step).map(|cell| phase.layout.node(cell)).filter(|node| {
                let mark = phase.marks[node.index()];
                mark.reached_by(step) && !mark.settled_by(step)
            });
        let mut holdings: Vec<_> = open.filter_map(|node| phase.holding(node, step)).collect();
        holdings.sort_by_cached_key(|holding| {
            let place = phase.plan(holding.side).place_in_line(holding.offer);
            (place.key(), holding.side, place, holding.offer.node)
        });
        holdings.into_iter().take(limit).map(|holding| phase.state(holding, step)).collect()
    }

    /// What `step` did, if it has been recorded.
    pub fn report(&self, step: u32) -> Option<StepReport> {
        let phase = self.phase_at(step);
        let record = phase.record(step)?;
        let policy = phase.policy();
        let (opened, labelled) = match policy {
            Policy::Walk => (0, 0),
            _ => (usize::from(record.opened), record.improved.count_ones() as usize),
        };
        let state = phase.state(phase.holding(record.node, step)?, step);
        Some(StepReport {
            state,
            policy,
            backs_up: record.backs_up,
            opened,
            improved: labelled - opened,
        })
    }
}

impl Phase {
    fn plan(&self, side: usize) -> &dyn Explain {
        &*self.sides[side].0
    }

    fn state(&self, Holding { offer, parent, side }: Holding, step: u32) -> CellState {
        let estimates = self.plan(side).estimates(offer.node, offer.cost);
        CellState {
            cell: self.layout.cell(offer.node),
            settled: self.marks[offer.node.index()].settled_by(step),
            g: self.plan(side).reading(offer.cost),
            h: estimates.map(|(h, _)| h),
            f: estimates.map(|(_, f)| f),
            parent: parent.map(|parent| self.layout.cell(parent)),
            from_goal: side == 1,
        }
    }

    /// Each end's last offer to a node by `step`. Where both ends have made one, it is that of the
    /// end which settled the node, or else of the end which would.
    fn holding(&self, node: Node, step: u32) -> Option<Holding> {
        let mark = self.marks[node.index()];
        if !mark.reached_by(step) {
            return None;
        }
        let mut latest: [Option<Holding>; 2] = std::array::from_fn(|side| {
            let starts_here = self.sides.get(side).is_some_and(|&(_, start)| start == node);
            starts_here.then(|| Holding { offer: Offer::start(node), parent: None, side })
        });
        for holding in (0..8).flat_map(|lane| self.offers_along(lane, node, step)) {
            let held = &mut latest[holding.side];
            if held.is_none_or(|held| held.offer.step < holding.offer.step) {
                *held = Some(holding);
            }
        }
        match mark
            .settled()
            .filter(|&settled| settled <= step)
            .and_then(|settled| self.record(settled))
        {
            Some(record) => latest[usize::from(record.side)],
            None => latest.into_iter().flatten().min_by_key(|holding| holding.offer.cost),
        }
    }

    /// The offers that `node` accepted along one lane by `step`.
    fn offers_along(&self, lane: usize, node: Node, step: u32) -> impl Iterator<Item = Holding> {
        let ((dx, dy), size) = (self.layout.deltas[lane], self.layout.size);
        let behind = std::iter::successors(Some(self.layout.cell(node)), move |&cell| {
            size.offset(cell, -dx, -dy)
        });
        behind.skip(1).take(if self.plan(0).jumps() { usize::MAX } else { 1 }).filter_map(
            move |cell| {
                let parent = self.layout.node(cell);
                let mark = self.marks[parent.index()];
                let settled = mark.settled().filter(|&settled| settled <= step)?;
                let side = usize::from(
                    self.record(settled).filter(|record| record.improved >> lane & 1 == 1)?.side,
                );
                let offer = self.plan(side).offer(parent, mark.cost, settled, lane);
                (offer.node == node).then_some(Holding { offer, parent: Some(parent), side })
            },
        )
    }
}
