//! The playhead among the lines of pseudo-code.

use super::Simulation;
use crate::document::Listing;
use crate::picture::Moment;

impl Simulation {
    /// The pseudo-code of the followed pane at the playhead, and how far through its executions that is.
    pub fn listing(&self) -> Option<(Listing, usize)> {
        let (solution, step) = (self.solution()?, self.step());
        let run = solution.runs.get(self.followed_pane)?;
        let &(trace, own_step) = run.traces_at(step).last()?;
        let size = solution.scene.map.size();
        let listing = Listing::new(run.method, trace, own_step, size, step >= run.steps());
        let last = listing.executions.len() - 1;
        let line = self.playback.line().filter(|_| step <= run.steps());
        Some((listing, line.unwrap_or(last).min(last)))
    }

    /// Pauses one step, or one line, forward or back.
    pub fn step_by(&mut self, change: i64) {
        let (step, steps) = (self.playback.step().min(self.steps()), self.steps());
        let whole_step = match self.playback.line() {
            // A step that has been begun is finished first.
            Some(_) if change > 0 => step + change as u64 - 1,
            _ => step.saturating_add_signed(change),
        };
        let Some((listing, line)) = self.listing().filter(|_| self.playback.goes_by_line) else {
            return self.playback.seek(whole_step, steps);
        };
        let last = listing.executions.len() - 1;
        match line.checked_add_signed(change.signum() as isize) {
            None => self.playback.seek(step.saturating_sub(1), steps),
            Some(next) if next < last => self.playback.seek_line(step, next),
            Some(next) if next == last || step == steps => self.playback.seek(step, steps),
            Some(_) => self.playback.seek_line(step + 1, 0),
        }
    }

    /// Takes back from a moment what the rest of its step has still to do.
    pub(super) fn rewind_to_line(&self, moment: &mut Moment) {
        let Some((listing, line)) = self.playback.line().and_then(|_| self.listing()) else {
            return;
        };
        let to_come = listing.executions[line + 1..].iter().filter(|execution| execution.relaxes);
        moment.pending = to_come.filter_map(|execution| execution.neighbour).collect();
        moment.tried = listing.executions[line].neighbour;
    }
}
