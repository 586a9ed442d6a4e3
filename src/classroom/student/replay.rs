//! The cells that a student's own program expanded, played like any search.

use super::Feedback;
use crate::Progress;
use crate::classroom::{ExerciseError, OrderMarker, mark_order};
use crate::formats::Answer;
use crate::map::Cell;
use crate::number::count;
use crate::picture::Moment;
use crate::scenario::{Graph, Scene};

pub struct Replay {
    /// The file's.
    name: String,
    marker: OrderMarker,
    /// The step of the playhead at which it first goes wrong.
    pub wrong_step: Option<u64>,
    /// How many of its cells are right. The playhead also counts any steps that back up.
    right_steps: usize,
    /// The path that it finds, if it is right to its end.
    route: Vec<Cell>,
    pub(super) feedback: Feedback,
}

impl Replay {
    pub(super) fn new(
        name: String,
        answer: &Answer,
        last_step: Option<usize>,
        scene: &Scene,
        graph: &Graph,
        progress: &Progress,
    ) -> Result<Self, ExerciseError> {
        let mut marker = OrderMarker::new(scene, graph, progress)?;
        let mark = mark_order(&mut marker, &answer.cells, last_step);
        let text = format!("{name}, as {}: {}", marker.method().title(), mark.message());
        let right_steps = mark.right_steps;
        let Some(mistake) = mark.mistake else {
            let (route, feedback) = (marker.route(), Feedback::right(text));
            return Ok(Self { name, marker, wrong_step: None, right_steps, route, feedback });
        };
        let last_right = u64::from(marker.trace().1);
        // What the program did next often shows what its fault is.
        let rest = answer.cells[right_steps..].iter();
        let goes_on = rest.take_while(|&&cell| marker.take(cell)).count() > 0;
        let line = answer.lines.get(right_steps);
        let text = text + &line.map_or_default(|line| format!(" See line {line}."));
        Ok(Self {
            name,
            marker,
            wrong_step: Some(last_right + u64::from(goes_on)),
            right_steps,
            route: Vec::new(),
            feedback: Feedback::wrong(text, mistake.cell).with_hint(mark.hint),
        })
    }

    pub(super) fn steps(&self) -> u64 {
        self.marker.trace().1.into()
    }

    pub(super) fn moment<'a>(&'a self, scene: &'a Scene, step: u64) -> Moment<'a> {
        let is_finished = step >= self.steps();
        let has_route = is_finished && !self.route.is_empty();
        Moment {
            traces: vec![(self.marker.trace().0, step.min(self.steps()) as u32)],
            routes: Vec::from_iter(has_route.then_some(&self.route[..])),
            is_finished,
            ..Moment::still(scene)
        }
    }

    /// One line over its pane.
    pub fn caption(&self, step: u64) -> String {
        let state = match self.wrong_step {
            Some(wrong) if step >= wrong => {
                format!("wrong from step {}", count(self.right_steps + 1))
            }
            None if step >= self.steps() => {
                format!("right · {} explored", count(self.marker.taken()))
            }
            _ => format!("step {}", count(step as usize)),
        };
        format!("{} · {state}", self.name)
    }
}
