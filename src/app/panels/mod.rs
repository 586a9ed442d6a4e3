//! The panels round the map. Each is a function of a `Ui` and a [`Panel`], and sends messages.

mod compare;
mod ends;
mod floating;
mod help;
mod inspect;
mod map;
mod profile;
mod result;
mod roads;
mod rules;
mod search;
mod timeline;
mod tools;
mod top_bar;
mod trials;

use crate::document::{Simulation, Solution, Version, Workspace};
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
use crate::app::ui::widgets;
use crate::app::view::{FlatCamera, Focus, MapArea, Orbit, PreferredView, Sceneries, Terrain};
use crate::app::workspace::{Amend, EarlierWork, Show, Work};

pub fn plugin(app: &mut App) {
    let systems = (follow_scene, ask_for_ends, show, floating::messages_ui, receive_trials);
    app.init_resource::<PanelState>()
        .add_systems(EguiPrimaryContextPass, systems.chain().in_set(UiSystems::Panels))
        .add_systems(EguiPrimaryContextPass, help::help_ui.in_set(UiSystems::Dialogs));
}

/// What the panels remember between frames.
#[derive(Resource, Default)]
struct PanelState {
    /// Which of the two side panels a narrow window shows.
    shows_findings: bool,
    /// Whether the start's box is to take the keyboard.
    wants_ends: bool,
    /// The scene that the forms were filled in for.
    lineage: Option<Version>,
    ends: ends::Form,
    walls: tools::Form,
    map: map::Form,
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
        state.shows_findings = false;
        visibility.hides_sides = false;
    }
}

fn show(
    (mut commands, mut contexts): (Commands, EguiContexts),
    (work, earlier): (Res<Work>, Res<EarlierWork>),
    (searches, sceneries): (Res<Searches>, Res<Sceneries>),
    (mut state, mut visibility): (ResMut<PanelState>, ResMut<PanelVisibility>),
    (mut toolbox, mut preferences): (ResMut<Toolbox>, ResMut<Preferences>),
    (view, mut focus): (MapView, ResMut<Focus>),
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
    if !draft.stops().eq(scene.stops()) || draft.start != scene.start {
        Some("ends")
    } else if draft.rules != scene.rules {
        Some("rules")
    } else if !draft.methods().eq(scene.methods()) {
        Some("search")
    } else {
        (draft.overlays != scene.overlays).then_some("overlay")
    }
}

fn receive_trials(mut state: ResMut<PanelState>, mut pace: ResMut<Pace>) {
    if let Some(trials) = state.trials.as_mut().filter(|trials| trials.is_running()) {
        trials.receive();
        pace.at_least(Pace::Waiting);
    }
}

fn panels_ui(ui: &mut Ui, panel: &mut Panel, earlier: &EarlierWork, backdrop: Option<&Backdrop>) {
    const SIDE: f32 = 252.0;
    let frame = |x, y| egui::Frame::new().inner_margin(Margin::symmetric(x, y));
    let side = |ui: &mut Ui, side: egui::Panel, contents: &mut dyn FnMut(&mut Ui)| {
        side.resizable(false).exact_size(SIDE).frame(egui::Frame::new()).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                frame(12, 4).show(ui, |ui| {
                    ui.set_width(SIDE - 26.0);
                    contents(ui);
                })
            });
        });
    };
    // A narrow window has room for one side panel at a time.
    let is_narrow = ui.available_width() < 1000.0;
    egui::Panel::top("top")
        .frame(frame(10, 7))
        .show(ui, |ui| top_bar::top_bar_ui(ui, panel, earlier, is_narrow));
    egui::Panel::bottom("timeline")
        .frame(frame(10, 7))
        .show(ui, |ui| timeline::timeline_ui(ui, panel, is_narrow));
    match (panel.visibility.hides_sides, is_narrow) {
        (true, _) => {}
        (false, false) => {
            side(ui, egui::Panel::left("controls"), &mut |ui| controls_ui(ui, panel));
            side(ui, egui::Panel::right("findings"), &mut |ui| findings_ui(ui, panel));
        }
        (false, true) => side(ui, egui::Panel::left("either"), &mut |ui| either_ui(ui, panel)),
    }
    panel.focus.profiled = None;
    if panel.draft.scenario == Scenario::Mountains
        && panel.preferences.shows_profile
        && (panel.draft.goal.is_some() || !panel.draft.overlays.reach)
        && ui.available_height() > 380.0
    {
        egui::Panel::bottom("profile")
            .resizable(false)
            .exact_size(96.0)
            .frame(frame(8, 4))
            .show(ui, |ui| profile::profile_ui(ui, panel));
    }
    egui::Panel::bottom("legend")
        .show_separator_line(false)
        .frame(frame(10, 3))
        .show(ui, |ui| floating::legend_ui(ui, panel, backdrop));
    floating::note_ui(ui, panel);
    panel.view.area.0 = ui.available_rect_before_wrap();
}

fn either_ui(ui: &mut Ui, panel: &mut Panel) {
    let result =
        result::in_brief(panel).map_or("Result".into(), |value| format!("Result: {value}"));
    let sides = [
        (false, "Set up", "Tools, ends, search, rules and map"),
        (true, result.as_str(), "What the search found"),
    ];
    ui.add_space(4.0);
    widgets::choice_ui(ui, &mut panel.state.shows_findings, &sides);
    if panel.state.shows_findings { findings_ui(ui, panel) } else { controls_ui(ui, panel) }
}

fn controls_ui(ui: &mut Ui, panel: &mut Panel) {
    tools::tools_ui(ui, panel);
    ends::ends_ui(ui, panel);
    search::search_ui(ui, panel);
    rules::rules_ui(ui, panel);
    map::map_ui(ui, panel);
}

fn findings_ui(ui: &mut Ui, panel: &mut Panel) {
    result::result_ui(ui, panel);
    roads::builder_ui(ui, panel);
    compare::compare_ui(ui, panel);
    trials::trials_ui(ui, panel);
    compare::benchmark_ui(ui, panel);
    inspect::inspect_ui(ui, panel);
}
