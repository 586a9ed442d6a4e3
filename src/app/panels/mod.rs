//! The panels round the map. Each is a function of a `Ui` and a [`Panel`], and sends messages.

mod class;
mod compare;
mod ends;
mod exercise;
mod floating;
mod help;
mod inspect;
mod layers;
mod legend;
mod map;
mod profile;
mod projector;
mod result;
mod roads;
mod rules;
mod search;
mod sidebar;
mod steps;
mod timeline;
mod tools;
mod top_bar;
mod trials;
mod units;
mod view_buttons;
mod walls;

use crate::document::{Simulation, Solution, Version, Workspace, is_lesson};
use crate::picture::Backdrop;
use crate::scenario::{Graph, Scenario, Scene};
use crate::search::{CellState, Trace};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::{Margin, Ui};

use crate::app::editing::Toolbox;
use crate::app::ends::ResetEnds;
use crate::app::preferences::{PanelVisibility, Preferences};
use crate::app::schedule::{Pace, UiSystems};
use crate::app::search::Searches;
use crate::app::units::{UnitReport, UnitSettings};
use crate::app::view::{FlatCamera, Focus, MapArea, Orbit, PreferredView, Sceneries, Terrain};
use crate::app::workspace::{Amend, EarlierWork, Show, Work};

pub fn plugin(app: &mut App) {
    let systems = (
        follow_scene,
        ask_for_ends,
        layers::turn_to_page,
        show,
        floating::messages_ui,
        receive_trials,
    );
    app.init_resource::<PanelState>()
        .add_systems(EguiPrimaryContextPass, systems.chain().in_set(UiSystems::Panels))
        .add_systems(EguiPrimaryContextPass, help::help_ui.in_set(UiSystems::Dialogs));
}

/// What the panels remember between frames.
#[derive(Resource, Default)]
struct PanelState {
    page: sidebar::Page,
    /// Whether the start's box is to take the keyboard.
    wants_ends: bool,
    /// The scene that the forms were filled in for.
    lineage: Option<Version>,
    ends: ends::Form,
    walls: walls::Form,
    map: map::Form,
    class: class::Form,
    layers: layers::Form,
    open_list: inspect::OpenList,
    profiles: profile::Cache,
    trials: Option<trials::Trials>,
    has_dismissed_note: bool,
}

/// What the panels know of the map's view.
#[derive(SystemParam)]
struct MapView<'w> {
    area: ResMut<'w, MapArea>,
    preferred: Res<'w, State<PreferredView>>,
    flat: Res<'w, FlatCamera>,
    terrain: Res<'w, Terrain>,
    orbit: ResMut<'w, Orbit>,
}

/// What a panel reads and writes.
struct Panel<'a> {
    work: &'a Workspace,
    search: &'a Simulation,
    /// A copy of the open scene for widgets to change. Any difference becomes an edit.
    draft: Scene,
    state: &'a mut PanelState,
    visibility: &'a mut PanelVisibility,
    toolbox: &'a mut Toolbox,
    view: MapView<'a>,
    focus: &'a mut Focus,
    preferences: &'a mut Preferences,
    units: &'a mut UnitSettings,
    unit_report: &'a UnitReport,
    commands: Commands<'a, 'a>,
}

impl<'a> Panel<'a> {
    fn send(&mut self, message: impl Message) {
        self.commands.write_message(message);
    }

    fn solution(&self) -> Option<&'a Solution> {
        self.search.solution()
    }

    fn graph(&self) -> Option<&'a Graph> {
        self.solution()?.graph.as_ref().ok()
    }

    fn unrounded(&self, state: CellState, trace: &Trace, step: u32) -> CellState {
        self.graph().map_or(state, |graph| graph.unrounded(state, trace, step))
    }
}

/// A new scene gets fresh forms.
fn follow_scene(mut state: ResMut<PanelState>, work: Res<Work>) {
    let lineage = work.document().lineage();
    if state.lineage.replace(lineage) != Some(lineage) {
        (state.ends, state.walls, state.trials, state.has_dismissed_note) = default();
        state.map.follow(work.scene());
        if is_lesson(work.scene()) {
            let scene = work.scene();
            let is_worked_by_hand = scene.scenario == Scenario::Grid
                && scene.map.size().is_lettered()
                && scene.rivals.is_empty();
            state.page =
                if is_worked_by_hand { sidebar::Page::Steps } else { sidebar::Page::Search };
        }
    }
}

fn ask_for_ends(
    mut resets: MessageReader<ResetEnds>,
    mut shown: MessageReader<Show>,
    mut state: ResMut<PanelState>,
    mut visibility: ResMut<PanelVisibility>,
) {
    let boards = shown.read().filter(|shown| matches!(shown, Show::Board(_)));
    if resets.read().count() + boards.count() > 0 {
        state.wants_ends = true;
        state.page = sidebar::Page::Search;
        visibility.is_projecting = false;
    }
}

fn show(
    (mut commands, mut contexts): (Commands, EguiContexts),
    (work, earlier): (Res<Work>, Res<EarlierWork>),
    (searches, sceneries): (Res<Searches>, Res<Sceneries>),
    (mut state, mut visibility): (ResMut<PanelState>, ResMut<PanelVisibility>),
    (mut toolbox, mut preferences): (ResMut<Toolbox>, ResMut<Preferences>),
    (view, mut focus): (MapView, ResMut<Focus>),
    (mut units, unit_report): (ResMut<UnitSettings>, Res<UnitReport>),
) -> Result {
    let egui = contexts.ctx_mut()?;
    let mut panel = Panel {
        work: &work,
        search: &searches[work.active()],
        draft: work.scene().clone(),
        state: &mut state,
        visibility: &mut visibility,
        toolbox: &mut toolbox,
        view,
        focus: &mut focus,
        preferences: &mut preferences,
        units: &mut units,
        unit_report: &unit_report,
        commands: commands.reborrow(),
    };
    let root =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(egui.viewport_rect());
    let ui = &mut Ui::new(egui.clone(), "root".into(), root);
    panels_ui(ui, &mut panel, &earlier, sceneries.backdrop(&work));
    if let Some(label) = difference(work.scene(), &panel.draft) {
        panel.commands.write_message(Amend { label, scene: panel.draft });
    }
    Ok(())
}

/// What undo calls the change from a scene to its draft, if there is one.
fn difference(scene: &Scene, draft: &Scene) -> Option<&'static str> {
    if !draft.stops().eq(scene.stops()) || !draft.starts().eq(scene.starts()) {
        Some("ends")
    } else if draft.rules != scene.rules {
        Some("rules")
    } else if !draft.methods().eq(scene.methods()) {
        Some("search")
    } else {
        (draft.overlays != scene.overlays || draft.isochrones != scene.isochrones)
            .then_some("overlay")
    }
}

fn receive_trials(mut state: ResMut<PanelState>, mut pace: ResMut<Pace>) {
    if let Some(trials) = state.trials.as_mut().filter(|trials| trials.is_running()) {
        trials.receive();
        pace.at_least(Pace::Waiting);
    }
}

fn panels_ui(ui: &mut Ui, panel: &mut Panel, earlier: &EarlierWork, backdrop: Option<&Backdrop>) {
    panel.focus.profiled = None;
    let student = panel.search.student();
    if let Some(student) = student.filter(|student| student.takes_clicks()) {
        exercise::answering_ui(ui, panel, student);
    } else if panel.visibility.is_projecting {
        student.inspect(|student| exercise::feedback_ui(ui, panel, student));
        projector::projector_ui(ui, panel);
    } else {
        controls_ui(ui, panel, earlier);
        match student {
            Some(student) => exercise::feedback_ui(ui, panel, student),
            None => floating::note_ui(ui, panel),
        }
    }
    let legend = egui::Panel::bottom("legend").show_separator_line(false);
    legend.frame(margins(10, 2)).show(ui, |ui| legend::legend_ui(ui, panel, backdrop));
    panel.view.area.0 = ui.available_rect_before_wrap();
}

fn controls_ui(ui: &mut Ui, panel: &mut Panel, earlier: &EarlierWork) {
    let is_narrow = ui.available_width() < 1000.0;
    let has_room_for_settings = ui.available_width() >= 1240.0;
    egui::Panel::top("top").frame(margins(10, 7)).show(ui, |ui| {
        top_bar::top_bar_ui(ui, panel, earlier, is_narrow, has_room_for_settings);
        if !has_room_for_settings {
            ui.horizontal(|ui| tools::settings_ui(ui, panel));
        }
    });
    egui::Panel::bottom("timeline")
        .frame(margins(10, 6))
        .show(ui, |ui| timeline::timeline_ui(ui, panel, is_narrow));
    let tools = egui::Panel::left("tools").resizable(false).exact_size(tools::WIDTH);
    tools.frame(margins(3, 4)).show(ui, |ui| tools::tools_ui(ui, panel));
    let sidebar = egui::Panel::right("sidebar").resizable(false).exact_size(sidebar::WIDTH);
    sidebar.frame(margins(0, 0)).show(ui, |ui| sidebar::sidebar_ui(ui, panel));
}

fn margins(x: i8, y: i8) -> egui::Frame {
    egui::Frame::new().inner_margin(Margin::symmetric(x, y))
}
