//! Marks an order of expansion.

mod marker;
mod open_cells;
mod reasons;

pub use self::marker::OrderMarker;
use super::misreading;
use crate::map::{Cell, Size};

/// What is made of a student's order of expansion.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OrderMark {
    /// How many steps are right before any is wrong.
    pub right_steps: usize,
    pub mistake: Option<Mistake>,
    /// The first step that rightly breaks a tie in another way than the method's own tie-break.
    pub other_tie_break: Option<usize>,
    /// Advice, if the answer is right but for how it is written.
    pub hint: Option<&'static str>,
}

impl OrderMark {
    /// All of it in words.
    pub fn message(&self) -> String {
        match (&self.mistake, self.right_steps) {
            (Some(mistake), _) => format!("{}.", mistake.message),
            (None, 1) => "Right, in its one step.".into(),
            (None, steps) => format!("Right, in all {} steps.", crate::number::count(steps)),
        }
    }
}

/// The first wrong step.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Counted from 1.
    pub step: usize,
    /// The cell that was given, unless the answer stops too soon.
    pub cell: Option<Cell>,
    /// Those that would have been right.
    pub allowed: Vec<Cell>,
    /// All of it in words, without the last stop.
    pub message: String,
}

/// Marks an answer from its first step, up to `last_step` if the exercise ends there. The marker is
/// left after the last right step.
pub fn mark_order(marker: &mut OrderMarker, cells: &[Cell], last_step: Option<usize>) -> OrderMark {
    let mark = follow(marker, cells, last_step);
    if mark.mistake.is_none() {
        return mark;
    }
    let hint = misreading::hint(cells, |cells| follow(marker, cells, last_step).mistake.is_none());
    OrderMark { hint, ..follow(marker, cells, last_step) }
}

fn follow(marker: &mut OrderMarker, cells: &[Cell], last_step: Option<usize>) -> OrderMark {
    let mut mark = OrderMark::default();
    marker.restart();
    for (&cell, step) in cells.iter().zip(1..=last_step.unwrap_or(usize::MAX)) {
        if let Some(cause) = marker.objection(cell) {
            mark.mistake = Some(Mistake::new(marker, Some(cell), &format!("is wrong: {cause}")));
            return mark;
        }
        if marker.model_choice(mark.right_steps) != Some(cell) {
            mark.other_tie_break.get_or_insert(step);
        }
        marker.take(cell);
        mark.right_steps = step;
    }
    let is_whole =
        marker.has_ended() || marker.lacks_only_the_goal() || Some(mark.right_steps) == last_step;
    if !is_whole {
        mark.mistake = Some(Mistake::new(marker, None, "is missing: the search has not ended"));
    }
    mark
}

impl Mistake {
    fn new(marker: &OrderMarker, cell: Option<Cell>, fault: &str) -> Self {
        let (step, allowed) = (marker.taken() + 1, marker.allowed());
        let remedy = match allowed.len() {
            0 => String::new(),
            1 => format!(". It should be {}", any_of(&allowed, marker.size())),
            _ => format!(". It could be {}", any_of(&allowed, marker.size())),
        };
        Self { step, cell, allowed, message: format!("Step {step} {fault}{remedy}") }
    }
}

/// Such as "B2, B3 or C4".
pub fn any_of(cells: &[Cell], size: Size) -> String {
    crate::map::cell_names(cells, size, 7, "or")
}
