//! Does what the command line asks, once the work is restored.

use std::path::PathBuf;

use crate::classroom::Activity;
use crate::document::Input;
use crate::formats::{AnswerKind, FileError, ReadOptions};
use crate::scenario::{LengthUnit, Scenario, Scene};
use bevy::prelude::*;

use crate::app::classroom::Exercise;
use crate::app::files::{Adjust, OpenFile, Tasks};
use crate::app::schedule::{AppSystems, Phase};
use crate::app::ui::Notices;
use crate::app::view::PreferredView;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.init_resource::<Launch>().add_systems(OnEnter(Phase::Ready), launch).add_systems(
        Update,
        play_trace
            .after(AppSystems::Files)
            .before(AppSystems::Transition)
            .run_if(in_state(Phase::Ready)),
    );
}

/// What the command line asks of the window.
#[derive(Resource, Default)]
pub struct Launch {
    pub files: Vec<PathBuf>,
    pub options: ReadOptions,
    pub adjust: Option<Adjust>,
    pub is_3d: bool,
    /// A student's, to play beside the search.
    pub trace: Option<PathBuf>,
    pub frame_log: Option<PathBuf>,
}

impl Launch {
    /// With no file, the options apply to a scene that is already open.
    fn adjusted(&self, work: &Work, notices: &mut Notices) -> Result<Scene, String> {
        let (mut scene, name) =
            (work.scene().clone(), PathBuf::from(&work.document().origin().name));
        if let Some(side) = self.options.cell_size {
            (scene.rules.cell_size, scene.rules.lengths) = (Some(side), LengthUnit::Metres);
        }
        if let Some(adjust) = &self.adjust {
            let notes = adjust(&mut scene, &name, &default()).map_err(|error| error.to_string())?;
            notes.iter().for_each(|note| notices.warn(format!("{note}.")));
        }
        scene.rules.check().map_err(|error| FileError::new(&name, error).to_string())?;
        if let Some(stop) = scene.stops().find(|&stop| !scene.map.size().contains(stop)) {
            return Err(format!("{stop} is off the {} map.", scene.map.size()));
        }
        Ok(scene)
    }
}

fn launch(
    launch: Res<Launch>,
    mut work: ResMut<Work>,
    mut files: MessageWriter<OpenFile>,
    mut view: ResMut<NextState<PreferredView>>,
    mut notices: ResMut<Notices>,
) {
    if launch.is_3d {
        view.set(PreferredView::Relief);
    }
    if !launch.files.is_empty() {
        files.write(OpenFile {
            options: launch.options.clone(),
            adjust: launch.adjust.clone(),
            ..OpenFile::of(Input::Files(launch.files.clone()))
        });
        return;
    }
    if let Some(scenario) = launch.options.scenario.or(launch.is_3d.then_some(Scenario::Mountains))
    {
        let slot = work.slot_for(scenario);
        work.activate(slot);
    }
    match launch.adjusted(&work, &mut notices) {
        Ok(scene) => work.document_mut().edit("options", |open| *open = scene),
        Err(refusal) => notices.warn(refusal),
    }
}

/// It waits for the map to open.
fn play_trace(
    mut launch: ResMut<Launch>,
    tasks: Res<Tasks>,
    mut exercises: MessageWriter<Exercise>,
) {
    if let Some(path) = launch.trace.take_if(|_| tasks.is_empty()) {
        let kind = AnswerKind::Expansions;
        exercises.write(Exercise::Begin(Activity::MarkFile { kind, path, last_step: None }));
    }
}
