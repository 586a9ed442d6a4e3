//! Keyboard shortcuts. One table drives both the keys and their list under `?`.

use crate::classroom::Activity;
use crate::document::{Export, Speed};
use crate::map::Cell;
use crate::scenario::Scenario;
use bevy::prelude::*;
use bevy_egui::input::EguiInputEvent;
use egui::{Key, Modifiers};

use crate::app::classroom::Exercise;
use crate::app::editing::{PaintCells, PickCell, Tool, Toolbox};
use crate::app::ends::{PlaceEnd, ResetEnds};
use crate::app::files::{ChooseFile, Output, Paste, Save};
use crate::app::preferences::{PanelVisibility, Preferences};
use crate::app::schedule::AppSystems;
use crate::app::search::{Searches, Transport};
use crate::app::tiles::Paint;
use crate::app::ui::UiInput;
use crate::app::view::{Focus, MoveCamera, PreferredView};
use crate::app::workspace::{Amend, History, Show, Work};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(AppSystems::Input));
}

#[derive(Clone, Copy)]
enum Action {
    Play(Transport),
    Look(MoveCamera),
    Choose(ChooseFile),
    Paste,
    Pick(Tool),
    Tab(Scenario),
    Speed(f64),
    Cursor(i32, i32),
    Scale(f32),
    Save,
    Undo,
    Redo,
    ResetEnds,
    ToggleWall,
    Rotate,
    Numbers,
    Relief,
    Projector,
    Quiz,
    RunToCell,
    Help,
    Leave,
}

/// Some keys, and what they do.
pub struct Shortcut {
    pub shown_as: &'static str,
    pub effect: &'static str,
    bindings: &'static [(Modifiers, Key, Action)],
}

const fn keys(
    shown_as: &'static str,
    effect: &'static str,
    bindings: &'static [(Modifiers, Key, Action)],
) -> Shortcut {
    Shortcut { shown_as, effect, bindings }
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

const fn pan(x: f32, y: f32) -> Action {
    Action::Look(MoveCamera::Turn(egui::vec2(60.0 * x, 60.0 * y)))
}

/// Each group's title and shortcuts.
#[rustfmt::skip]
pub const SHORTCUTS: [(&str, &[Shortcut]); 4] = {
    use {self::Action as A, Key::*, Scenario as Sc, Transport::*};
    [
        ("Search", &[
            keys("Space", "Play or pause", &[(PLAIN, Space, A::Play(Toggle))]),
            keys("Enter", "Run from the beginning", &[(PLAIN, Enter, A::Play(Restart))]),
            keys(",  .", "Step back, forward", &[(PLAIN, Comma, A::Play(StepBy(-1))), (PLAIN, Period, A::Play(StepBy(1)))]),
            keys("PgUp  PgDn", "The same, for a clicker", &[(PLAIN, PageUp, A::Play(StepBy(-1))), (PLAIN, PageDown, A::Play(StepBy(1)))]),
            keys("I", "Step by line, or by expansion", &[(PLAIN, I, A::Play(ToggleLines))]),
            keys("Home  End", "First step, finish", &[(PLAIN, Home, A::Play(Seek(0))), (PLAIN, End, A::Play(Finish))]),
            keys("[  ]", "Slower, faster", &[(PLAIN, OpenBracket, A::Speed(0.5)), (PLAIN, CloseBracket, A::Speed(2.0))]),
            keys("J", "Run to this cell", &[(PLAIN, J, A::RunToCell)]),
            keys("U", "Quiz: begin it, or end it", &[(PLAIN, U, A::Quiz)]),
            keys("R", "Reset for new ends", &[(PLAIN, R, A::ResetEnds)]),
        ]),
        ("View", &[
            keys("1 to 4", "Switch scenario", &[(PLAIN, Num1, A::Tab(Sc::Grid)), (PLAIN, Num2, A::Tab(Sc::Mountains)), (PLAIN, Num3, A::Tab(Sc::Knight)), (PLAIN, Num4, A::Tab(Sc::Roads))]),
            keys("F", "Fit the map", &[(PLAIN, F, A::Look(MoveCamera::Fit))]),
            keys("+  −", "Zoom", &[(PLAIN, Plus, A::Look(MoveCamera::Zoom(1.5))), (PLAIN, Equals, A::Look(MoveCamera::Zoom(1.5))), (PLAIN, Minus, A::Look(MoveCamera::Zoom(1.0 / 1.5)))]),
            keys("Ctrl arrows", "Pan; in 3D, orbit", &[(CTRL, ArrowLeft, pan(1.0, 0.0)), (CTRL, ArrowRight, pan(-1.0, 0.0)), (CTRL, ArrowUp, pan(0.0, 1.0)), (CTRL, ArrowDown, pan(0.0, -1.0))]),
            keys("D", "Mountains in 3D", &[(PLAIN, D, A::Relief)]),
            keys("N", "Numbers on cells", &[(PLAIN, N, A::Numbers)]),
            keys("P", "Projector mode", &[(PLAIN, P, A::Projector)]),
            keys("Ctrl +  −", "Larger, smaller interface", &[(CTRL, Plus, A::Scale(0.25)), (CTRL, Equals, A::Scale(0.25)), (CTRL, Minus, A::Scale(-0.25))]),
            keys("?", "This list", &[(PLAIN, Questionmark, A::Help), (PLAIN, F1, A::Help)]),
        ]),
        ("Editing", &[
            keys("Arrows", "Move the cell cursor", &[(PLAIN, ArrowLeft, A::Cursor(-1, 0)), (PLAIN, ArrowRight, A::Cursor(1, 0)), (PLAIN, ArrowUp, A::Cursor(0, -1)), (PLAIN, ArrowDown, A::Cursor(0, 1))]),
            keys("Shift arrows", "Move it ten cells", &[(SHIFT, ArrowLeft, A::Cursor(-10, 0)), (SHIFT, ArrowRight, A::Cursor(10, 0)), (SHIFT, ArrowUp, A::Cursor(0, -10)), (SHIFT, ArrowDown, A::Cursor(0, 10))]),
            keys("S  G  V", "Start, goal, stop: at the cursor, or next click", &[(PLAIN, S, A::Pick(Tool::Start)), (PLAIN, G, A::Pick(Tool::Goal)), (PLAIN, V, A::Pick(Tool::Via))]),
            keys("W", "Wall on or off at the cursor", &[(PLAIN, W, A::ToggleWall)]),
            keys("Esc", "Hide the cursor, or close an exercise", &[(PLAIN, Escape, A::Leave)]),
            keys("B  L  M", "Brush, line, box", &[(PLAIN, B, A::Pick(Tool::Brush)), (PLAIN, L, A::Pick(Tool::Line)), (PLAIN, M, A::Pick(Tool::Rectangle))]),
            keys("K  E  H", "Fill, eraser, hand", &[(PLAIN, K, A::Pick(Tool::Fill)), (PLAIN, E, A::Pick(Tool::Eraser)), (PLAIN, H, A::Pick(Tool::Hand))]),
            keys("T  Q", "Stamp, and turn it", &[(PLAIN, T, A::Pick(Tool::Stamp)), (PLAIN, Q, A::Rotate)]),
            keys("Ctrl Z  Y", "Undo, redo", &[(CTRL, Z, A::Undo), (CTRL, Y, A::Redo), (CTRL_SHIFT, Z, A::Redo)]),
        ]),
        ("Files", &[
            keys("Ctrl O", "Open", &[(CTRL, O, A::Choose(ChooseFile::ToOpen))]),
            keys("Ctrl V", "Open a copied maze, table or array", &[(CTRL, V, A::Paste)]),
            keys("Ctrl S", "Save; with Shift, save as", &[(CTRL, S, A::Save), (CTRL_SHIFT, S, A::Choose(ChooseFile::ToWrite(Output::Scene)))]),
            keys("Ctrl E", "Export a picture", &[(CTRL, E, A::Choose(ChooseFile::ToWrite(Output::Export(Export::Png))))]),
        ]),
    ]
};

/// Text that names keys, as this keyboard has them.
pub fn with_local_keys(text: &str) -> String {
    if cfg!(target_os = "macos") { text.replace("Ctrl", "Cmd") } else { text.into() }
}

fn action_of(event: &egui::Event) -> Option<Action> {
    let egui::Event::Key { key, pressed: true, modifiers, .. } = *event else { return None };
    let bindings =
        SHORTCUTS.iter().flat_map(|(_, group)| *group).flat_map(|shortcut| shortcut.bindings);
    // Some layouts need Shift for a symbol, so it is ignored unless a binding asks for it.
    let matches =
        bindings.filter(|&&(needed, own, _)| own == key && modifiers.matches_logically(needed));
    matches.max_by_key(|(needed, ..)| needed.shift).map(|&(.., action)| action)
}

/// It reads egui's events, which fall back on a key's place where a layout has no Latin letters.
fn read_keys(mut commands: Commands, mut events: MessageReader<EguiInputEvent>, ui: Res<UiInput>) {
    for action in events.read().filter_map(|input| action_of(&input.event)) {
        let works_while_typing = matches!(action, Action::Save | Action::Choose(_));
        if !ui.is_modal && (works_while_typing || !ui.is_typing && !ui.has_menu) {
            commands.run_system_cached_with(act, action);
        }
    }
}

fn act(
    In(action): In<Action>,
    mut commands: Commands,
    (work, searches, view): (Res<Work>, Res<Searches>, Res<State<PreferredView>>),
    (mut toolbox, mut focus): (ResMut<Toolbox>, ResMut<Focus>),
    (mut panels, mut preferences): (ResMut<PanelVisibility>, ResMut<Preferences>),
) {
    let (scene, search) = (work.scene(), &searches[work.active()]);
    match action {
        Action::Play(transport) => _ = commands.write_message(transport),
        Action::Look(change) => _ = commands.write_message(change),
        Action::Choose(purpose) => _ = commands.write_message(purpose),
        Action::Tab(scenario) => _ = commands.write_message(Show::Slot(work.slot_for(scenario))),
        Action::Paste => _ = commands.write_message(Paste),
        Action::Save => _ = commands.write_message(Save),
        Action::Undo => _ = commands.write_message(History::Undo),
        Action::Redo => _ = commands.write_message(History::Redo),
        Action::ResetEnds => _ = commands.write_message(ResetEnds),
        Action::Speed(factor) => {
            let rate = search.playback.rate(search.steps()).min(Speed::FASTEST) * factor;
            commands.write_message(Transport::SetSpeed(Speed::of_rate(rate)));
        }
        Action::Pick(tool) if let Some((end, cell)) = tool.end(scene).zip(focus.cursor) => {
            commands.write_message(PlaceEnd(end, cell));
        }
        Action::Pick(tool) => toolbox.tool = tool,
        Action::Cursor(dx, dy) => {
            let size = scene.map.size();
            let moved = |cell: Cell| {
                let x = cell.x.saturating_add_signed(dx).min(size.width() - 1);
                let y = cell.y.saturating_add_signed(dy).min(size.height() - 1);
                Cell::new(x, y)
            };
            let cell = focus.cursor.map(moved).or(scene.start).unwrap_or_default();
            focus.cursor = Some(cell);
            commands.write_message(MoveCamera::Reveal(cell));
        }
        Action::ToggleWall => {
            if let Some(cell) = focus.cursor.or(focus.hovered) {
                commands
                    .write_message(PaintCells(Paint::Wall(!scene.map.walls()[cell]), vec![cell]));
            }
        }
        Action::RunToCell => {
            if let Some(cell) = focus.cell() {
                commands.write_message(PickCell { tool: Tool::RunTo, cell, is_reversed: false });
            }
        }
        Action::Numbers => {
            let mut scene = scene.clone();
            scene.overlays.numbers.toggle();
            commands.write_message(Amend { label: "overlay", scene });
        }
        Action::Scale(change) => preferences.scale += change,
        Action::Rotate => toolbox.stamp.turns = (toolbox.stamp.turns + 1) % 4,
        Action::Relief => commands.set_state(view.other()),
        Action::Projector => panels.is_projecting.toggle(),
        Action::Quiz if search.student().is_some() => _ = commands.write_message(Exercise::End),
        Action::Quiz => _ = commands.write_message(Exercise::Begin(Activity::Quiz)),
        Action::Help => panels.shows_help = true,
        Action::Leave if focus.cursor.is_some() => focus.cursor = None,
        Action::Leave if panels.is_projecting => panels.is_projecting = false,
        Action::Leave => _ = commands.write_message(Exercise::End),
    }
}
