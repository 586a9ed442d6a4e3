//! A student's work among a document's searches: in place of them, or in a pane beside the first.

use super::Simulation;
use crate::classroom::StudentWork;
use crate::scenario::Scene;

impl Simulation {
    /// The work that is being shown.
    pub fn student(&self) -> Option<&StudentWork> {
        self.student.as_ref()
    }

    /// The same, to change.
    pub fn student_mut(&mut self) -> Option<&mut StudentWork> {
        self.deliveries += u64::from(self.student.is_some());
        self.student.as_mut()
    }

    /// Shows a student's work from its beginning, or goes back to the searches alone.
    pub fn set_student(&mut self, student: Option<StudentWork>) {
        match &student {
            Some(StudentWork::Trace(_)) => self.playback.restart(),
            Some(_) => self.playback.seek(0, 0),
            None => {}
        }
        self.student = student;
        self.deliveries += 1;
    }

    /// How many panes there are to show.
    pub fn pane_count(&self, scene: &Scene) -> usize {
        self.student().map_or(scene.methods().count(), |student| student.pane() + 1)
    }

    /// The line over a pane, where there are several.
    pub fn caption(&self, scene: &Scene, pane: usize) -> Option<String> {
        match self.student() {
            _ if self.pane_count(scene) == 1 => None,
            Some(student @ StudentWork::Trace(replay)) if student.pane() == pane => {
                Some(replay.caption(self.step()))
            }
            _ => Some(self.solution()?.caption(pane, self.step())),
        }
    }
}
