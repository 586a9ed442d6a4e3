//! The student draws a path, and it is marked when it reaches the goal.

use super::Feedback;
use crate::Progress;
use crate::classroom::{ExerciseError, PathMarker};
use crate::map::Cell;
use crate::picture::Moment;
use crate::scenario::{Graph, Scenario, Scene};

pub struct Drawing {
    marker: PathMarker,
    /// It is empty for the answer that there is no path.
    cells: Vec<Cell>,
    /// How many of those can be drawn: as far as the first illegal move.
    legal: usize,
    pub shows_best: bool,
    pub(super) feedback: Feedback,
}

impl Drawing {
    pub(super) fn new(
        scene: &Scene,
        graph: &Graph,
        progress: &Progress,
    ) -> Result<Self, ExerciseError> {
        let marker = PathMarker::new(scene, graph, progress)?;
        let (cells, feedback) = Default::default();
        let mut drawing = Self { marker, cells, legal: 0, shows_best: false, feedback };
        drawing.go_back_to(0);
        Ok(drawing)
    }

    pub(super) fn handed_in(mut self, cells: Vec<Cell>) -> Self {
        self.cells = cells;
        self.mark();
        self
    }

    pub fn moves(&self) -> usize {
        self.legal.saturating_sub(1)
    }

    /// Goes on to a cell, through any that lie straight between. One on the path ends it there.
    pub fn extend_to(&mut self, cell: Cell) {
        if self.cells.last() == Some(&cell) {
            return;
        }
        let scene = self.marker.scene();
        // A path through stops may have to cross itself.
        let earlier = self.cells[..self.legal].iter().rposition(|&it| it == cell);
        if let Some(index) = earlier.filter(|&index| scene.via.is_empty() || index == self.moves())
        {
            return self.go_back_to(index);
        }
        let is_knight = scene.scenario == Scenario::Knight;
        self.go_back_to(self.moves());
        let last = self.cells[self.legal - 1];
        let ((dx, dy), (columns, rows)) = (last.delta(cell), last.span(cell));
        if !is_knight && (columns == 0 || rows == 0 || columns == rows) {
            let steps = 1..=columns.max(rows) as i32;
            self.cells.extend(steps.map(|step| last.moved(step * dx.signum(), step * dy.signum())));
        } else {
            self.cells.push(cell);
        }
        if Some(cell) == self.marker.scene().goal || !self.marker.is_legal(&self.cells) {
            self.mark();
        } else {
            self.go_back_to(self.cells.len() - 1);
        }
    }

    /// Keeps only so many of the moves.
    pub fn go_back_to(&mut self, moves: usize) {
        self.cells.truncate(moves + 1);
        if moves == 0 {
            self.cells = Vec::from_iter(self.marker.scene().start);
        }
        (self.legal, self.shows_best) = (self.cells.len(), false);
        self.feedback = Feedback::instruction(
            "Click or drag from the start to the goal, along a best path. The right button takes back a move.",
        );
    }

    pub fn answer_that_there_is_none(&mut self) {
        self.cells.clear();
        self.mark();
    }

    fn mark(&mut self) {
        let mark = self.marker.mark(&self.cells);
        let (scene, text) = (self.marker.scene(), mark.message(self.marker.scene()));
        let wrong_cell = mark.wrong_move.map(|index| self.cells[index]);
        self.legal = mark.wrong_move.unwrap_or(self.cells.len());
        self.feedback = match mark.fault {
            Some(_) => {
                Feedback::wrong(text, wrong_cell.filter(|&it| scene.map.size().contains(it)))
            }
            None => Feedback::right(text),
        }
        .with_hint(mark.hint);
    }

    pub(super) fn moment<'a>(&'a self, scene: &'a Scene) -> Moment<'a> {
        let best = self.marker.best().filter(|_| self.shows_best);
        Moment {
            routes: Vec::from_iter((self.legal > 1).then_some(&self.cells[..self.legal])),
            comparison: best.map(|best| (&best.cells[..], "best")),
            ..Moment::still(scene)
        }
    }
}
