//! The student says which cell is expanded next.

use super::Feedback;
use crate::Progress;
use crate::classroom::order::any_of;
use crate::classroom::{ExerciseError, OrderMarker};
use crate::map::{Cell, cell_name};
use crate::picture::Moment;
use crate::scenario::{Graph, Scene};

const QUESTION: &str = "Which cell is expanded next?";

pub struct Quiz {
    marker: OrderMarker,
    /// Each step's cell, and whether the student found it at the first try.
    answers: Vec<(Cell, bool)>,
    has_missed: bool,
    /// Once the search has ended, the path that it found.
    route: Vec<Cell>,
    pub(super) feedback: Feedback,
}

impl Quiz {
    pub(super) fn new(
        scene: &Scene,
        graph: &Graph,
        progress: &Progress,
    ) -> Result<Self, ExerciseError> {
        let marker = OrderMarker::new(scene, graph, progress)?;
        let (answers, route, feedback) = Default::default();
        let mut quiz = Self { marker, answers, has_missed: false, route, feedback };
        quiz.go_back_to(0);
        Ok(quiz)
    }

    /// How many steps were right at the first try, and how many have been taken.
    pub fn score(&self) -> (usize, usize) {
        (self.answers.iter().filter(|(_, was_right)| *was_right).count(), self.answers.len())
    }

    pub fn answer(&mut self, cell: Cell) {
        if self.marker.has_ended() {
            return;
        }
        if let Some(cause) = self.marker.objection(cell) {
            self.has_missed = true;
            self.feedback = Feedback::wrong(format!("No: {cause}."), Some(cell));
            return;
        }
        let mut rivals = self.marker.allowed();
        rivals.retain(|&other| other != cell);
        let tie = match rivals.is_empty() {
            true => String::new(),
            false => format!(" So would {} have been.", any_of(&rivals, self.marker.size())),
        };
        let said = format!("{} is right.{tie}", self.name(cell));
        self.feedback = Feedback::right(self.take(cell, !self.has_missed, &said));
    }

    /// Takes the next step for the student.
    pub fn reveal(&mut self) {
        if let Some(cell) = self.marker.next_by_tie_break() {
            let said = format!("Step {} is {}.", self.answers.len() + 1, self.name(cell));
            self.feedback = Feedback::instruction(self.take(cell, false, &said));
        }
    }

    /// Keeps only so many of the steps.
    pub fn go_back_to(&mut self, steps: usize) {
        self.answers.truncate(steps);
        self.marker.restart();
        self.answers.iter().for_each(|&(cell, _)| _ = self.marker.take(cell));
        (self.has_missed, self.route) = (false, Vec::new());
        let title = self.marker.method().title();
        self.feedback = Feedback::instruction(match steps {
            0 => format!("Click the cell that {title} expands first."),
            _ => QUESTION.into(),
        });
    }

    pub(super) fn moment<'a>(&'a self, scene: &'a Scene) -> Moment<'a> {
        Moment {
            traces: vec![self.marker.trace()],
            routes: Vec::from_iter((!self.route.is_empty()).then_some(&self.route[..])),
            is_finished: self.marker.has_ended(),
            ..Moment::still(scene)
        }
    }

    fn name(&self, cell: Cell) -> String {
        cell_name(cell, self.marker.size())
    }

    /// Gives what was `said` of the step, and then what comes next.
    fn take(&mut self, cell: Cell, was_right: bool, said: &str) -> String {
        self.marker.take(cell);
        self.answers.push((cell, was_right));
        self.has_missed = false;
        if !self.marker.has_ended() {
            return format!("{said} {QUESTION}");
        }
        self.route = self.marker.route();
        let (right, steps) = self.score();
        format!("{said} That ends the search, with {right} of {steps} right at the first try.")
    }
}
