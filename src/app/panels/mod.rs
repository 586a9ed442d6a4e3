//! The panels round the map. Each is a function of a `Ui` and a [`Panel`], and sends actions.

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
pub mod theme;
mod timeline;
mod tools;
mod top_bar;
mod trials;
mod widgets;

use bevy::prelude::{App, IntoScheduleConfigs, MessageWriter, Res, ResMut, Resource};
use egui::{Margin, Ui};
use pathscope::document::{Simulation, Solution, Version, Workspace};
use pathscope::scenario::{Graph, Scenario, Scene};

pub use widgets::{card_ui, progress_ui};

use super::action::Action;
use super::editing::Toolbox;
use super::files::Tasks;
use super::notices::Notices;
use super::preferences::Preferences;
use super::searches::{Sceneries, Searches};
use super::session::{EarlierWork, Work};
use super::view::{Focus, Views};
use super::{Egui, Frame, Pace, Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<Desk>().add_systems(Frame, show.in_set(Stage::Panels));
}

/// What the panels remember between frames, and what the map needs to know of them.
#[derive(Resource, Default)]
pub struct Desk {
    pub shows_help: bool,
    /// Whether the map has the side panels' room too, as for a projector.
    pub hides_sides: bool,
    /// Which of the two side panels a narrow window shows.
    shows_findings: bool,
    /// Set each frame by a dialog that is open.
    pub dialog_is_open: bool,
    /// Whether a dialog has all input.
    pub is_modal: bool,
    /// Whether a menu was open when this frame began.
    pub had_popup: bool,
    /// Whether a widget had the keyboard when this frame began, or has it now.
    pub has_keyboard: bool,
    kept_keyboard: bool,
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

impl Desk {
    /// Whether the open scene is still the one that this frame's input was aimed at.
    pub fn is_about(&self, work: &Workspace) -> bool {
        self.lineage == Some(work.document().lineage())
    }

    /// Puts the keyboard in the start's box.
    pub fn ask_for_ends(&mut self) {
        (self.wants_ends, self.hides_sides, self.shows_findings) = (true, false, false);
    }
}

/// What a panel reads and writes.
struct Panel<'a> {
    work: &'a Workspace,
    search: &'a Simulation,
    /// A copy of the open scene for widgets to change. Any difference becomes an edit.
    draft: Scene,
    desk: &'a mut Desk,
    toolbox: &'a mut Toolbox,
    views: &'a mut Views,
    focus: &'a mut Focus,
    preferences: &'a mut Preferences,
    actions: Vec<Action>,
}

impl<'a> Panel<'a> {
    fn send(&mut self, action: Action) {
        self.actions.push(action);
    }

    fn solution(&self) -> Option<&'a Solution> {
        self.search.solution()
    }

    fn graph(&self) -> Option<&'a Graph> {
        self.solution()?.graph.as_ref().ok()
    }
}

pub fn show(
    (egui, work, earlier): (Res<Egui>, Res<Work>, Res<EarlierWork>),
    (searches, sceneries): (Res<Searches>, Res<Sceneries>),
    (mut desk, mut toolbox, mut preferences): (ResMut<Desk>, ResMut<Toolbox>, ResMut<Preferences>),
    (mut views, mut focus): (ResMut<Views>, ResMut<Focus>),
    (mut notices, mut tasks, mut pace): (ResMut<Notices>, ResMut<Tasks>, ResMut<Pace>),
    mut actions: MessageWriter<Action>,
) {
    desk.is_modal = std::mem::take(&mut desk.dialog_is_open) || desk.shows_help;
    desk.had_popup = egui::Popup::is_any_open(&egui);
    if desk.lineage.replace(work.document().lineage()) != Some(work.document().lineage()) {
        (desk.ends, desk.walls, desk.trials, desk.has_dismissed_note) = Default::default();
        desk.map.follow(work.scene());
    }
    let mut panel = Panel {
        work: &work,
        search: &searches[work.active()],
        draft: work.scene().clone(),
        desk: &mut desk,
        toolbox: &mut toolbox,
        views: &mut views,
        focus: &mut focus,
        preferences: &mut preferences,
        actions: Vec::new(),
    };
    let root =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(egui.viewport_rect());
    let ui = &mut Ui::new(egui.clone(), "root".into(), root);
    let land = sceneries[work.active()]
        .backdrop_of(work.document())
        .and_then(|backdrop| backdrop.land_range());
    panels_ui(ui, &mut panel, &earlier, land);
    floating::floating_ui(&egui, &mut panel, |ui| {
        tasks.ui(ui);
        notices.ui(ui);
    });
    help::help_ui(&egui, &mut panel.desk.shows_help);

    let Panel { draft, actions: sent, .. } = panel;
    actions.write_batch(amendment(work.scene(), draft).into_iter().chain(sent));
    // Enter and Escape leave a box in the frame that they are pressed in, and are not shortcuts then.
    let is_typing = egui.egui_wants_keyboard_input();
    desk.has_keyboard =
        std::mem::replace(&mut desk.kept_keyboard, is_typing) || is_typing || desk.had_popup;
    let was_comparing = desk.trials.as_ref().is_some_and(trials::Trials::is_running);
    desk.trials.iter_mut().for_each(trials::Trials::receive);
    pace.at_least(Pace::Waiting, notices.any_fading() || was_comparing);
}

fn amendment(scene: &Scene, draft: Scene) -> Option<Action> {
    let label = match () {
        () if !draft.stops().eq(scene.stops()) || draft.start != scene.start => "ends",
        () if draft.rules != scene.rules => "rules",
        () if !draft.methods().eq(scene.methods()) => "search",
        () if draft.overlays != scene.overlays => "overlay",
        () => return None,
    };
    Some(Action::Amend(label, Box::new(draft)))
}

fn panels_ui(ui: &mut Ui, panel: &mut Panel, earlier: &EarlierWork, land: Option<(f32, f32)>) {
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
    match (panel.desk.hides_sides, is_narrow) {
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
        .show(ui, |ui| floating::legend_ui(ui, panel, land));
    floating::note_ui(ui, panel);
    panel.views.room = ui.available_rect_before_wrap();
}

fn either_ui(ui: &mut Ui, panel: &mut Panel) {
    let result =
        result::in_brief(panel).map_or("Result".into(), |value| format!("Result: {value}"));
    let sides = [
        (false, "Set up", "Tools, ends, search, rules and map"),
        (true, result.as_str(), "What the search found"),
    ];
    ui.add_space(4.0);
    widgets::choice_ui(ui, &mut panel.desk.shows_findings, &sides);
    if panel.desk.shows_findings { findings_ui(ui, panel) } else { controls_ui(ui, panel) }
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
