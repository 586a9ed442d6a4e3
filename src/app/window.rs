//! The real window round the features: Bevy's own plugins, the title, and when it sleeps.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use etcetera::BaseStrategy;

use crate::app::frame_log::{self, FrameLog};
use crate::app::launch::Launch;
use crate::app::schedule::Pace;
use crate::app::workarounds;
use crate::app::workspace::{Restoring, Work};

/// Runs the window until it is closed, or says why there can be none.
pub fn run(launch: Launch) -> Result<(), String> {
    let mut app = App::new();
    if let Some(path) = &launch.frame_log {
        let log = FrameLog::create(path).map_err(|error| format!("{}: {error}", path.display()))?;
        app.insert_resource(log).add_plugins(frame_log::plugin);
    }
    let home =
        etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir().join("pathscope"));
    app.insert_resource(Restoring::start(home)).insert_resource(launch);
    workarounds::try_add_plugins(&mut app, bevy_plugins())?;

    let fault = GpuFault::default();
    app.add_plugins(super::plugin)
        .insert_resource(fault.clone())
        .insert_resource(RenderErrorHandler(note_fault))
        .add_systems(Update, exit_on_fault)
        .add_systems(PostUpdate, set_title.run_if(resource_exists::<Work>))
        .add_systems(Last, set_pace)
        .run();
    fault.0.get().map_or(Ok(()), |cause| Err(format!("the GPU failed: {cause}")))
}

pub(super) fn bevy_plugins() -> PluginGroupBuilder {
    let window = Window {
        title: "Pathscope".into(),
        name: Some("pathscope".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
    };
    DefaultPlugins
        // `closing` decides when the window closes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        // There are few shaders, and a frame without one of them would be a flicker.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // Where there is no driver or no file dialog, we say or do something better than these.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off,rfd=off".into(), ..default() })
        // It would show every edit a frame late, and our frames have little to overlap with.
        .disable::<PipelinedRenderingPlugin>()
        // It acts only in the next frame, and a sleeping window has none.
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// Why the window had to close, if it did.
#[derive(Resource, Clone, Default)]
struct GpuFault(Arc<OnceLock<String>>);

/// Bevy's own handler exits with no further frame, and so before the work is kept.
fn note_fault(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let cause = error.description.lines().next().map_or(format!("{:?}", error.ty), String::from);
    world.resource::<GpuFault>().0.get_or_init(|| cause);
    world.write_message(RequestRedraw);
    RenderErrorPolicy::StopRendering
}

fn exit_on_fault(fault: Res<GpuFault>, mut exits: MessageWriter<AppExit>) {
    if fault.0.get().is_some() {
        exits.write(AppExit::error());
    }
}

fn set_title(mut window: Single<&mut Window, With<PrimaryWindow>>, work: Res<Work>) {
    let mark = if work.document().is_unsaved() { "• " } else { "" };
    let name = work.document().origin().name.replace(char::is_control, " ");
    let title = format!("{mark}{name} – Pathscope");
    if window.title != title {
        window.title = title;
    }
}

fn set_pace(
    pace: Res<Pace>,
    mut settings: ResMut<WinitSettings>,
    mut redraws: MessageWriter<RequestRedraw>,
    time: Res<Time<Real>>,
    mut waiting_since: Local<Duration>,
) {
    const SOON: Duration = Duration::from_millis(30);
    if *pace != Pace::Waiting {
        *waiting_since = time.elapsed();
    }
    let mode = UpdateMode::reactive_low_power(match *pace {
        Pace::Asleep => Duration::from_hours(1),
        Pace::Dozing => Duration::from_millis(125),
        // Work that has taken long is looked at less often, since frames would only slow it.
        // It goes by steps, because Bevy draws a frame at once whenever the mode changes.
        Pace::Waiting => match (time.elapsed() - *waiting_since).as_millis() {
            ..300 => SOON,
            300..1500 => 3 * SOON,
            _ => 8 * SOON,
        },
        Pace::Animating => SOON,
    });
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    if *pace == Pace::Animating {
        redraws.write(RequestRedraw);
    }
}
