//! What a watched search records: a log of events, with an index of them by cell.

mod attempts;
mod index;
mod log;
mod phase;
mod replay;
mod rounds;
mod space;

pub use self::attempts::Attempt;
pub use self::index::Mark;
pub(crate) use self::log::Action;
pub use self::phase::Phase;
pub use self::replay::{CellState, Event, StepReport};
pub use self::rounds::Round;
pub(crate) use self::space::TracedSpace;

/// The record of a watched search, from which its state at any past step can be read.
///
/// Steps count from 1; step 0 is the moment before the first.
#[derive(Default)]
pub struct Trace {
    pub(crate) phases: Vec<Phase>,
    /// Whether its paths are priced as lines, and not by the scene's own moves.
    pub(crate) is_any_angle: bool,
}

impl Trace {
    /// How many steps have been recorded.
    pub fn steps(&self) -> u32 {
        self.phases.last().map_or(0, |phase| *phase.steps().end())
    }

    /// The most cells that were open at once.
    pub fn largest_frontier(&self) -> usize {
        self.phases.iter().map(|phase| phase.largest_frontier).max().unwrap_or(0)
    }

    /// The passes begun so far.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    /// The pass that `step` belongs to.
    ///
    /// # Panics
    /// If the search was not watched.
    pub fn phase_at(&self, step: u32) -> &Phase {
        let begun = self.phases.iter().rfind(|phase| *phase.steps().start() <= step);
        begun.unwrap_or_else(|| &self.phases[0])
    }
}
