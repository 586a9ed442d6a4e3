//! The real window round the frames: its plugins, its title, and when it sleeps.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use bevy::a11y::AccessibilityPlugin;
use bevy::input::InputPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::time::TimePlugin;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};
use etcetera::BaseStrategy;

use super::editing::Gesture;
use super::screen::Gpu;
use super::searches::Searches;
use super::session::{Restoring, Work};
use super::view::Views;
use super::{Egui, Launch, Pace, panels, screen, view, workarounds};

/// Runs the window until it is closed, or says why there can be none.
pub fn run(launch: Launch) -> Result<(), String> {
    let began = Instant::now();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    crate::heap::keep_lean();
    let log = launch
        .frame_log
        .as_ref()
        .map(|path| {
            FrameLog::create(path, began).map_err(|error| format!("{}: {error}", path.display()))
        })
        .transpose()?;
    let home =
        etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir().join("pathscope"));
    let mut app = App::new();
    app.insert_resource(Restoring::start(home)).insert_resource(launch);

    let resize_constraints =
        WindowResizeConstraints { min_width: 480.0, min_height: 360.0, ..default() };
    let window = Window {
        title: "Pathscope".into(),
        name: Some("pathscope".into()),
        resolution: (1280, 720).into(),
        resize_constraints,
        ..default()
    };
    app.add_plugins((
        LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".into(), ..default() },
        TaskPoolPlugin::default(),
        TimePlugin,
        InputPlugin,
        WindowPlugin { primary_window: Some(window), ..default() },
        AccessibilityPlugin,
    ));
    workarounds::add_winit(&mut app)?;
    let gpu = Gpu::find()?;
    app.add_plugins((
        EguiPlugin::default(),
        workarounds::plugin,
        super::plugin,
        view::render::plugin,
        screen::plugin,
    ))
    .add_systems(
        EguiPrimaryContextPass,
        (adopt_context.run_if(run_once), timed_frame, title_window, set_pace).chain(),
    );
    app.world_mut().resource_mut::<Views>().has_gpu = !gpu.is_software();
    let fault = gpu.fault.clone();
    app.insert_resource(gpu);
    log.into_iter().for_each(|log| app.world_mut().insert_resource(log));
    app.run();
    let cause = fault.get().and_then(|fault| fault.lines().next());
    cause.map_or(Ok(()), |cause| Err(format!("the GPU failed: {cause}")))
}

fn adopt_context(mut contexts: EguiContexts, mut egui: ResMut<Egui>) -> Result {
    egui.0 = contexts.ctx_mut()?.clone();
    panels::theme::install(&egui);
    Ok(())
}

/// A row for each frame: when it began, how long our systems took, and what it showed.
#[derive(Resource)]
struct FrameLog(File, Instant);

impl FrameLog {
    fn create(path: &std::path::Path, began: Instant) -> std::io::Result<Self> {
        let mut file = File::create(path)?;
        writeln!(file, "time_ms,own_ms,slot,step,steps,editing,up_to_date")?;
        Ok(Self(file, began))
    }
}

fn timed_frame(world: &mut World) -> Result {
    let began = Instant::now();
    super::run_frame(world);
    let own = began.elapsed().as_secs_f64() * 1e3;
    if let Some((FrameLog(file, launched), work)) =
        world.get_resource::<FrameLog>().zip(world.get_resource::<Work>())
    {
        let (search, time) =
            (&world.resource::<Searches>()[work.active()], (began - *launched).as_secs_f64() * 1e3);
        let (is_editing, is_current) = (
            world.resource::<Gesture>().editing().is_some(),
            search.current(work.document()).is_some(),
        );
        let row = format!(
            "{time:.1},{own:.2},{},{},{},{is_editing},{is_current}\n",
            work.active(),
            search.step(),
            search.steps()
        );
        // A full disk must not end the window.
        let _ = (&*file).write_all(row.as_bytes());
    }
    Ok(())
}

fn title_window(mut window: Single<&mut Window, With<PrimaryWindow>>, work: Option<Res<Work>>) {
    if let Some(document) = work.as_ref().map(|work| work.document()) {
        let title = format!(
            "{}{} – Pathscope",
            if document.is_unsaved() { "• " } else { "" },
            document.origin().name
        )
        .replace(char::is_control, " ");
        if window.title != title {
            window.title = title;
        }
    }
}

fn set_pace(
    pace: Res<Pace>,
    mut settings: ResMut<WinitSettings>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let mode = UpdateMode::reactive_low_power(if *pace == Pace::Asleep {
        Duration::from_secs(3600)
    } else {
        Duration::from_millis(30)
    });
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    redraws.write_batch((*pace == Pace::Animating).then_some(RequestRedraw));
}
