//! The tools that act on one cell and paint nothing: setting its estimate, and running to it.

use crate::map::Cell;
use crate::map::typed::cell_name;
use bevy::prelude::*;

use super::{Tool, Toolbox};
use crate::app::search::{Searches, Transport};
use crate::app::ui::Notices;
use crate::app::workspace::Work;

/// A click on a cell with a tool that [picks](Tool::picks).
#[derive(Message, Clone, Copy)]
pub struct PickCell {
    pub tool: Tool,
    pub cell: Cell,
    /// Made with the right button, which does the opposite.
    pub is_reversed: bool,
}

pub fn set_estimates(
    mut picks: MessageReader<PickCell>,
    mut work: ResMut<Work>,
    toolbox: Res<Toolbox>,
) {
    for pick in picks.read().filter(|pick| pick.tool == Tool::Estimate) {
        let h = (!pick.is_reversed).then_some(toolbox.estimate);
        work.document_mut().edit("estimate", |scene| scene.set_estimate(pick.cell, h));
    }
}

pub fn run_to_cell(
    mut picks: MessageReader<PickCell>,
    mut transport: MessageWriter<Transport>,
    mut notices: ResMut<Notices>,
    work: Res<Work>,
    searches: Res<Searches>,
) {
    let search = &searches[work.active()];
    let Some(run) = search.solution().and_then(|it| it.runs.get(search.followed_pane)) else {
        return picks.clear();
    };
    for pick in picks.read().filter(|pick| pick.tool == Tool::RunTo) {
        let name = cell_name(pick.cell, work.scene().map.size());
        match run.step_that_settled(pick.cell) {
            Some(step) => _ = transport.write(Transport::Seek(step)),
            None if run.is_recording() => {
                notices.tell(format!("The search has not come to {name} yet."))
            }
            None => notices.tell(format!("{} never expands {name}.", run.method.title())),
        }
    }
}
