//! Finds out what a file that is dropped on terrain is for, by asking where it could be several things.

use std::collections::VecDeque;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::Ui;

use super::{AddLayer, AddStarts};
use crate::app::files::opening::Dropped;
use crate::app::files::tasks::{Direction, Tasks};
use crate::app::files::{FileSystems, OpenFile, name_of};
use crate::app::schedule::UiSystems;
use crate::app::ui::widgets::{button, modal_ui, note_ui};
use crate::app::workspace::Work;
use crate::document::{Input, LandLayer};
use crate::formats::LayerFile;

pub fn plugin(app: &mut App) {
    app.init_resource::<Undecided>()
        .add_systems(Update, recognise.in_set(FileSystems::Recognise))
        .add_systems(EguiPrimaryContextPass, ask.in_set(UiSystems::Dialogs));
}

/// The files to ask about, the first first.
#[derive(Resource, Default)]
struct Undecided(VecDeque<(LayerFile, PathBuf)>);

fn recognise(mut drops: MessageReader<Dropped>, mut tasks: ResMut<Tasks>, work: Res<Work>) {
    for Dropped(paths) in drops.read() {
        let (paths, map) = (paths.clone(), work.scene().map.clone());
        tasks.spawn(format!("Opening {}", name_of(&paths[0])), Direction::Read, move |progress| {
            let mut files = Vec::from_iter(
                paths.into_iter().map(|path| (LayerFile::of(&path, &map, progress), path)),
            );
            // Several rasters are the tiles of a new map.
            let is_raster = |(kind, _): &(Option<LayerFile>, PathBuf)| {
                kind.is_none_or(|it| it == LayerFile::Raster)
            };
            let are_tiles = files.iter().filter(|file| is_raster(file)).count() > 1;
            let tiles =
                files.extract_if(.., |file| file.0.is_none() || are_tiles && is_raster(file));
            let tiles = Vec::from_iter(tiles.map(|(_, path)| path));
            Ok(move |world: &mut World| {
                if !tiles.is_empty() {
                    world.write_message(OpenFile::of(Input::Files(tiles)));
                }
                for (kind, path) in files {
                    match kind {
                        Some(LayerFile::Track) => {
                            _ = world.write_message(AddLayer(LandLayer::Track, path))
                        }
                        kind => {
                            world.resource_mut::<Undecided>().0.extend(kind.map(|it| (it, path)))
                        }
                    }
                }
            })
        });
    }
}

fn ask(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut undecided: ResMut<Undecided>,
) -> Result {
    let Some((kind, path)) = undecided.0.front().cloned() else { return Ok(()) };
    let modal = modal_ui(contexts.ctx_mut()?, "dropped layer", |ui| {
        ui.set_width(400.0);
        ui.heading(name_of(&path));
        ui.label("It can lie over this terrain. What is it?");
        ui.add_space(4.0);
        let layers: &[_] = match kind {
            LayerFile::Raster => &[LandLayer::Friction, LandLayer::Picture],
            LayerFile::Points => &[],
            _ => &[LandLayer::Barriers, LandLayer::Trails, LandLayer::Track],
        };
        for &layer in layers {
            if answer_ui(ui, layer.describe()) {
                commands.write_message(AddLayer(layer, path.clone()));
            }
        }
        if kind != LayerFile::Raster
            && answer_ui(ui, ["Starts", "Points, among which to share out the map"])
        {
            commands.write_message(AddStarts(path.clone()));
        }
        if matches!(kind, LayerFile::Raster | LayerFile::Points)
            && answer_ui(ui, ["Another map", "Open it instead of this one"])
        {
            commands.write_message(OpenFile::at(path.clone()));
        }
        ui.separator();
        if button(ui, "Cancel", "Do nothing with it") {
            ui.close();
        }
    });
    if modal.should_close() {
        undecided.0.pop_front();
    }
    Ok(())
}

/// A button beside what it means. It closes the dialog.
fn answer_ui(ui: &mut Ui, [name, meaning]: [&str; 2]) -> bool {
    let row = ui.horizontal(|ui| {
        let is_chosen = ui.add_sized([104.0, 28.0], egui::Button::new(name)).clicked();
        note_ui(ui, meaning);
        is_chosen
    });
    if row.inner {
        ui.close();
    }
    row.inner
}
