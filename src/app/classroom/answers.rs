//! Turns clicks, drags and the playback keys into a student's answers.

use crate::classroom::StudentWork;
use crate::map::Cell;
use crate::scenario::Scenario;
use bevy::prelude::*;

use crate::app::editing::{PickCell, Tool};
use crate::app::search::{Searches, Transport};
use crate::app::view::Sights;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.add_message::<Respond>().add_observer(drag.run_if(resource_exists::<Work>));
}

#[derive(Message, Clone, Copy, Debug)]
pub enum Respond {
    Click(Cell),
    /// The pointer has come to a cell with its button down.
    Drag(Cell),
    /// Takes back the last step, or the last move.
    Undo,
    /// Shows the next step, or a best path.
    Reveal,
    NoPath,
}

/// Only the middle of a cell counts, so that a diagonal stroke does not catch the cells beside it.
fn drag(
    event: On<PointerDrag>,
    mut responses: MessageWriter<Respond>,
    mut last: Local<Option<Cell>>,
    (sights, work): (Sights, Res<Work>),
) {
    let at = sights.point_from_window(event.pointer.position);
    let is_drawing =
        event.button == PointerButton::Primary && work.scene().scenario != Scenario::Knight;
    if let Some(sight) = sights.iter().next().filter(|_| is_drawing)
        && let Some(cell) = sight.cell_at(at)
        && sight.locate(cell).is_some_and(|middle| middle.distance(at) < 0.45 * sight.cell_side())
        && last.replace(cell) != Some(cell)
    {
        responses.write(Respond::Drag(cell));
    }
}

pub fn respond(
    (mut responses, mut picks): (MessageReader<Respond>, MessageReader<PickCell>),
    mut transport: MessageReader<Transport>,
    mut searches: ResMut<Searches>,
    work: Res<Work>,
) {
    let clicks = picks.read().filter(|pick| pick.tool == Tool::Answer);
    let clicks =
        clicks.map(|it| if it.is_reversed { Respond::Undo } else { Respond::Click(it.cell) });
    // A teacher's clicker steps through a quiz as it does through a search.
    let keys = transport.read().filter_map(|control| match control {
        &Transport::StepBy(change) if change > 0 => Some(Respond::Reveal),
        Transport::StepBy(_) => Some(Respond::Undo),
        _ => None,
    });
    for response in clicks.chain(keys).chain(responses.read().copied()) {
        match (searches[work.active()].student_mut(), response) {
            (Some(StudentWork::Quiz(quiz)), Respond::Click(cell)) => quiz.answer(cell),
            (Some(StudentWork::Quiz(quiz)), Respond::Reveal) => quiz.reveal(),
            (Some(StudentWork::Quiz(quiz)), Respond::Undo) => {
                quiz.go_back_to(quiz.score().1.saturating_sub(1));
            }
            (Some(StudentWork::Path(path)), Respond::Click(cell) | Respond::Drag(cell)) => {
                path.extend_to(cell);
            }
            (Some(StudentWork::Path(path)), Respond::Reveal) => path.shows_best = true,
            (Some(StudentWork::Path(path)), Respond::Undo) => {
                path.go_back_to(path.moves().saturating_sub(1));
            }
            (Some(StudentWork::Path(path)), Respond::NoPath) => path.answer_that_there_is_none(),
            _ => {}
        }
    }
}
