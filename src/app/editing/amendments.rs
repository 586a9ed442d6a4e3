//! Edits that touch no tile: ends, rules, undo, building, and switching scenes.

use bevy::prelude::*;
use pathscope::document::{EXAMPLES, Origin, Slot, Workspace};
use pathscope::map::Cell;
use pathscope::number::grouped;
use pathscope::scenario::{Scenario, Scene};

use super::pointer::Gesture;
use crate::app::Egui;
use crate::app::action::{Action, Stop};
use crate::app::notices::Notices;
use crate::app::panels::Desk;
use crate::app::searches::Searches;
use crate::app::session::Work;

pub fn amend(
    mut actions: MessageReader<Action>,
    mut work: ResMut<Work>,
    searches: Res<Searches>,
    mut notices: ResMut<Notices>,
    mut desk: ResMut<Desk>,
) {
    for action in actions.read() {
        match action {
            &Action::Show(slot) => work.activate(slot),
            Action::Amend(..) | Action::Place(..) if !desk.is_about(&work) => {}
            Action::Amend(label, amended) => {
                work.document_mut().edit(label, |scene| {
                    *scene = Scene { map: scene.map.clone(), ..*amended.clone() }
                });
            }
            &Action::Place(stop, cell) => place(&mut work, &searches, stop, cell)
                .unwrap_or_else(|refusal| notices.tell(refusal)),
            Action::ResetEnds => {
                work.document_mut().edit("ends", |scene| {
                    (scene.start, scene.goal, scene.via) = Default::default()
                });
                desk.ask_for_ends();
            }
            Action::Undo | Action::Redo => {
                let is_undo = matches!(action, Action::Undo);
                let label = if is_undo {
                    work.document().undo_label()
                } else {
                    work.document().redo_label()
                };
                if let (Some(label), None) =
                    (label, if is_undo { work.undo() } else { work.redo() })
                {
                    notices.tell(format!(
                        "The balance is too low to {} this {label}.",
                        if is_undo { "undo" } else { "redo" }
                    ));
                }
            }
            Action::Tell(news) => notices.tell(news),
            Action::SetBuilder(builder) => work.set_builder(builder.clone()),
            Action::Build => {
                let solution = searches[work.active()]
                    .current(work.document())
                    .filter(|solution| solution.scene.scenario == Scenario::Roads);
                match solution
                    .and_then(|solution| solution.runs.first()?.route())
                    .map(|route| work.build(route))
                {
                    Some(Ok(quote)) => notices.tell(format!(
                        "{} built a road for ${}.",
                        work.builder().name,
                        grouped(quote.price as f64, 0)
                    )),
                    Some(Err(short)) => notices.warn(format!("Nothing was built: {short}.")),
                    None => {}
                }
            }
            &Action::Board(seed) => {
                work.open(
                    Slot::Grid,
                    "board",
                    Scene { start: None, goal: None, ..Scene::board(seed) },
                    Origin::named("8×8 board"),
                );
                desk.ask_for_ends();
            }
            &Action::Example(index) => {
                let scene = EXAMPLES[index].scene();
                work.open(Slot::of(&scene), "example", scene, Origin::named(EXAMPLES[index].title));
            }
            _ => {}
        }
    }
}

fn place(work: &mut Workspace, searches: &Searches, stop: Stop, cell: Cell) -> Result<(), String> {
    let (scene, solution) = (work.scene(), searches[work.active()].solution());
    // Until a large map's graph is ready, the result panel is what names a blocked end.
    let graph = solution
        .filter(|solution| solution.is_of_map(scene))
        .and_then(|solution| solution.graph.as_ref().ok());
    graph.map_or(Ok(()), |graph| graph.check_end(cell)).map_err(|refusal| format!("{refusal}."))?;
    if scene.map.size().contains(cell) {
        work.document_mut().edit("ends", |scene| match stop {
            Stop::Start => scene.start = Some(cell),
            Stop::Goal => scene.goal = Some(cell),
            Stop::Via(index) if index < scene.via.len() => scene.via[index] = cell,
            Stop::Via(_) => scene.via.extend(scene.scenario.adds_costs().then_some(cell)),
        });
    }
    Ok(())
}

/// Everything between a press and its release, on the map or on a slider, is one edit.
pub fn end_gesture(mut work: ResMut<Work>, gesture: Res<Gesture>, egui: Res<Egui>) {
    if gesture.editing().is_none() && egui.dragged_id().is_none() {
        work.document_mut().end_gesture();
    }
}
