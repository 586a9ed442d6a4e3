//! A student's work, which the window shows in place of a search or beside one.

mod drawing;
mod quiz;
mod replay;

use std::path::PathBuf;

pub use self::drawing::Drawing;
pub use self::quiz::Quiz;
pub use self::replay::Replay;
use crate::Progress;
use crate::formats::{Answer, AnswerKind};
use crate::map::Cell;
use crate::picture::Moment;
use crate::scenario::{Graph, Scene};

/// What a student is to do, or has handed in.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Quiz,
    DrawPath,
    MarkFile {
        kind: AnswerKind,
        path: PathBuf,
        /// The step that its worksheet stops at, if it does.
        last_step: Option<usize>,
    },
}

pub enum StudentWork {
    Quiz(Box<Quiz>),
    Path(Box<Drawing>),
    Trace(Box<Replay>),
}

/// What the student is told.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feedback {
    pub text: String,
    /// `None` for an instruction.
    pub is_right: Option<bool>,
    /// The cell that is at fault.
    pub wrong_cell: Option<Cell>,
}

impl Feedback {
    fn instruction(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn right(text: String) -> Self {
        Self { text, is_right: Some(true), wrong_cell: None }
    }

    fn wrong(text: String, wrong_cell: Option<Cell>) -> Self {
        Self { text, is_right: Some(false), wrong_cell }
    }

    fn with_hint(self, hint: Option<&str>) -> Self {
        Self { text: self.text + &hint.map_or_default(|hint| format!(" {hint}")), ..self }
    }
}

impl StudentWork {
    /// It searches the scene, and reads any file. The error is a sentence for the user.
    pub fn begin(activity: &Activity, scene: &Scene, progress: &Progress) -> Result<Self, String> {
        let refusal = |error| format!("This scene cannot be marked: {error}.");
        let graph = Graph::new(scene).map_err(|error| refusal(error.into()))?;
        let work = match activity {
            Activity::Quiz => Quiz::new(scene, &graph, progress).map(Box::new).map(Self::Quiz),
            Activity::DrawPath => {
                Drawing::new(scene, &graph, progress).map(Box::new).map(Self::Path)
            }
            Activity::MarkFile { kind: AnswerKind::Path, path, .. } => {
                let answer =
                    Answer::read(path, AnswerKind::Path, scene).map_err(|it| it.to_string())?;
                Drawing::new(scene, &graph, progress)
                    .map(|it| Self::Path(Box::new(it.handed_in(answer.cells))))
            }
            Activity::MarkFile { kind: AnswerKind::Expansions, path, last_step } => {
                let answer = Answer::read_trace(path, scene).map_err(|it| it.to_string())?;
                let name = path.file_name().unwrap_or_default().display().to_string();
                Replay::new(name, &answer, *last_step, scene, &graph, progress)
                    .map(Box::new)
                    .map(Self::Trace)
            }
        };
        work.map_err(refusal)
    }

    pub fn feedback(&self) -> &Feedback {
        match self {
            Self::Quiz(quiz) => &quiz.feedback,
            Self::Path(drawing) => &drawing.feedback,
            Self::Trace(replay) => &replay.feedback,
        }
    }

    /// Whether clicks on the map are answers. The method's own search is then kept out of sight.
    pub fn takes_clicks(&self) -> bool {
        !matches!(self, Self::Trace(_))
    }

    /// The pane that shows it, which is the last.
    pub fn pane(&self) -> usize {
        usize::from(!self.takes_clicks())
    }

    /// How many steps of it the playhead can move through.
    pub fn steps(&self) -> u64 {
        match self {
            Self::Trace(replay) => replay.steps(),
            _ => 0,
        }
    }

    pub fn moment<'a>(&'a self, scene: &'a Scene, step: u64) -> Moment<'a> {
        match self {
            Self::Quiz(quiz) => quiz.moment(scene),
            Self::Path(drawing) => drawing.moment(scene),
            Self::Trace(replay) => replay.moment(scene, step),
        }
    }

    /// The cell to mark as wrong when the playhead is at a step.
    pub fn wrong_cell(&self, step: u64) -> Option<Cell> {
        let is_due = match self {
            Self::Trace(replay) => replay.wrong_step.is_some_and(|wrong| step >= wrong),
            _ => true,
        };
        self.feedback().wrong_cell.filter(|_| is_due)
    }
}
