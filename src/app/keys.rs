//! Keyboard shortcuts. One table drives both the keys and their list under `?`.

use bevy::prelude::*;
use egui::{Key, Modifiers};
use pathscope::document::{Export, Speed};
use pathscope::map::Cell;
use pathscope::scenario::Scenario;

use super::action::{Action, Errand, Look, Transport};
use super::editing::{Paint, Tool, Toolbox};
use super::panels::Desk;
use super::preferences::Preferences;
use super::searches::Searches;
use super::session::Work;
use super::view::{Focus, Views};
use super::{Egui, Frame, Stage};

pub fn plugin(app: &mut App) {
    app.add_systems(Frame, read_keys.in_set(Stage::Keys));
}

#[derive(Clone, Copy)]
enum Command {
    Play(Transport),
    Look(Look),
    Choose(Errand),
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
    Sides,
    GoToSettled,
    Help,
    Leave,
}

/// Some keys, and what they do.
pub struct Shortcut {
    pub shown_as: &'static str,
    pub effect: &'static str,
    bindings: &'static [(Modifiers, Key, Command)],
}

const fn keys(
    shown_as: &'static str,
    effect: &'static str,
    bindings: &'static [(Modifiers, Key, Command)],
) -> Shortcut {
    Shortcut { shown_as, effect, bindings }
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

const fn pan(x: f32, y: f32) -> Command {
    Command::Look(Look::Pan(egui::vec2(80.0 * x, 80.0 * y)))
}

/// Each group's title and shortcuts.
#[rustfmt::skip]
pub const SHORTCUTS: [(&str, &[Shortcut]); 4] = {
    use {self::Command as C, Key::*, Scenario as Sc, Transport::*};
    [
        ("Search", &[
            keys("Space", "Play or pause", &[(PLAIN, Space, C::Play(Toggle))]),
            keys("Enter", "Run from the beginning", &[(PLAIN, Enter, C::Play(Restart))]),
            keys(",  .", "Step back, forward", &[(PLAIN, Comma, C::Play(StepBy(-1))), (PLAIN, Period, C::Play(StepBy(1)))]),
            keys("Home  End", "First step, finish", &[(PLAIN, Home, C::Play(Seek(0))), (PLAIN, End, C::Play(Finish))]),
            keys("[  ]", "Slower, faster", &[(PLAIN, OpenBracket, C::Speed(0.5)), (PLAIN, CloseBracket, C::Speed(2.0))]),
            keys("J", "Jump to when this cell was settled", &[(PLAIN, J, C::GoToSettled)]),
            keys("R", "Reset for new ends", &[(PLAIN, R, C::ResetEnds)]),
        ]),
        ("View", &[
            keys("1 to 4", "Switch scenario", &[(PLAIN, Num1, C::Tab(Sc::Grid)), (PLAIN, Num2, C::Tab(Sc::Mountains)), (PLAIN, Num3, C::Tab(Sc::Knight)), (PLAIN, Num4, C::Tab(Sc::Roads))]),
            keys("F", "Fit the map", &[(PLAIN, F, C::Look(Look::Fit))]),
            keys("+  −", "Zoom", &[(PLAIN, Plus, C::Look(Look::Zoom(1.5))), (PLAIN, Equals, C::Look(Look::Zoom(1.5))), (PLAIN, Minus, C::Look(Look::Zoom(1.0 / 1.5)))]),
            keys("Ctrl arrows", "Pan; in 3D, orbit", &[(CTRL, ArrowLeft, pan(1.0, 0.0)), (CTRL, ArrowRight, pan(-1.0, 0.0)), (CTRL, ArrowUp, pan(0.0, 1.0)), (CTRL, ArrowDown, pan(0.0, -1.0))]),
            keys("D", "Mountains in 3D", &[(PLAIN, D, C::Relief)]),
            keys("N", "Numbers on cells", &[(PLAIN, N, C::Numbers)]),
            keys("P", "Hide or show the side panels", &[(PLAIN, P, C::Sides)]),
            keys("Ctrl +  −", "Larger, smaller interface", &[(CTRL, Plus, C::Scale(0.25)), (CTRL, Equals, C::Scale(0.25)), (CTRL, Minus, C::Scale(-0.25))]),
            keys("?", "This list", &[(PLAIN, Questionmark, C::Help), (PLAIN, F1, C::Help)]),
        ]),
        ("Editing", &[
            keys("Arrows", "Move the cell cursor", &[(PLAIN, ArrowLeft, C::Cursor(-1, 0)), (PLAIN, ArrowRight, C::Cursor(1, 0)), (PLAIN, ArrowUp, C::Cursor(0, -1)), (PLAIN, ArrowDown, C::Cursor(0, 1))]),
            keys("Shift arrows", "Move it ten cells", &[(SHIFT, ArrowLeft, C::Cursor(-10, 0)), (SHIFT, ArrowRight, C::Cursor(10, 0)), (SHIFT, ArrowUp, C::Cursor(0, -10)), (SHIFT, ArrowDown, C::Cursor(0, 10))]),
            keys("S  G  V", "Start, goal, stop: at the cursor, or next click", &[(PLAIN, S, C::Pick(Tool::Start)), (PLAIN, G, C::Pick(Tool::Goal)), (PLAIN, V, C::Pick(Tool::Via))]),
            keys("W", "Wall on or off at the cursor", &[(PLAIN, W, C::ToggleWall)]),
            keys("Esc", "Hide the cursor", &[(PLAIN, Escape, C::Leave)]),
            keys("B  L  M", "Brush, line, rectangle", &[(PLAIN, B, C::Pick(Tool::Brush)), (PLAIN, L, C::Pick(Tool::Line)), (PLAIN, M, C::Pick(Tool::Rectangle))]),
            keys("K  E  H", "Fill, eraser, hand", &[(PLAIN, K, C::Pick(Tool::Fill)), (PLAIN, E, C::Pick(Tool::Eraser)), (PLAIN, H, C::Pick(Tool::Hand))]),
            keys("T  Q", "Stamp, and turn it", &[(PLAIN, T, C::Pick(Tool::Stamp)), (PLAIN, Q, C::Rotate)]),
            keys("Ctrl Z  Y", "Undo, redo", &[(CTRL, Z, C::Undo), (CTRL, Y, C::Redo), (CTRL_SHIFT, Z, C::Redo)]),
        ]),
        ("Files", &[
            keys("Ctrl O", "Open", &[(CTRL, O, C::Choose(Errand::Open))]),
            keys("Ctrl S", "Save; with Shift, save as", &[(CTRL, S, C::Save), (CTRL_SHIFT, S, C::Choose(Errand::Save))]),
            keys("Ctrl E", "Export a picture", &[(CTRL, E, C::Choose(Errand::Export(Export::Png)))]),
        ]),
    ]
};

/// The commands of this frame's key presses, in order.
fn pressed(egui: &egui::Context) -> Vec<Command> {
    let bound = |key: Key, modifiers: Modifiers| {
        let bindings =
            SHORTCUTS.iter().flat_map(|(_, group)| *group).flat_map(|shortcut| shortcut.bindings);
        // Some layouts need Shift for a symbol, so it is ignored unless a binding asks for it.
        let matches =
            bindings.filter(|&&(needed, own, _)| own == key && modifiers.matches_logically(needed));
        matches.max_by_key(|(needed, ..)| needed.shift).map(|&(.., command)| command)
    };
    let presses = |input: &egui::InputState| {
        let press = |event: &egui::Event| match *event {
            egui::Event::Key { key, pressed: true, modifiers, .. } => bound(key, modifiers),
            _ => None,
        };
        input.events.iter().filter_map(press).collect()
    };
    egui.input(presses)
}

fn read_keys(
    (egui, work, searches): (Res<Egui>, Res<Work>, Res<Searches>),
    (mut toolbox, mut focus, mut views): (ResMut<Toolbox>, ResMut<Focus>, ResMut<Views>),
    (mut desk, mut preferences): (ResMut<Desk>, ResMut<Preferences>),
    mut actions: MessageWriter<Action>,
) {
    let (scene, search) = (work.scene(), &searches[work.active()]);
    let is_for_us = |command: &Command| {
        !desk.is_modal
            && (!desk.has_keyboard || matches!(command, Command::Save | Command::Choose(_)))
    };
    for command in pressed(&egui).into_iter().filter(is_for_us).collect::<Vec<_>>() {
        let mut send = |action| _ = actions.write(action);
        match command {
            Command::Play(transport) => send(Action::Playback(transport)),
            Command::Look(look) => send(Action::Camera(look)),
            Command::Choose(errand) => send(Action::Choose(errand)),
            Command::Tab(scenario) => send(Action::Show(work.slot_for(scenario))),
            Command::Save => send(Action::Save),
            Command::Undo => send(Action::Undo),
            Command::Redo => send(Action::Redo),
            Command::ResetEnds => send(Action::ResetEnds),
            Command::Speed(factor) => {
                let rate =
                    (search.playback.rate(search.steps()).min(Speed::FASTEST) * factor).max(1.0);
                send(Action::Playback(Transport::SetSpeed(Speed::of_rate(rate))));
            }
            Command::Pick(tool) => match tool.stop(scene).zip(focus.cursor) {
                Some((stop, cell)) => send(Action::Place(stop, cell)),
                None => toolbox.tool = tool,
            },
            Command::Cursor(dx, dy) => {
                let size = scene.map.size();
                let moved = |cell: Cell| {
                    Cell::new(
                        cell.x.saturating_add_signed(dx).min(size.width() - 1),
                        cell.y.saturating_add_signed(dy).min(size.height() - 1),
                    )
                };
                let cell = focus.cursor.map(moved).or(scene.start).unwrap_or_default();
                focus.cursor = Some(cell);
                send(Action::Camera(Look::Reveal(cell)));
            }
            Command::ToggleWall => {
                let paint = |cell| if scene.map.walls()[cell] { Paint::Erase } else { Paint::Wall };
                focus
                    .cursor
                    .or(focus.hovered)
                    .into_iter()
                    .for_each(|cell| send(Action::Paint(paint(cell), vec![cell])));
            }
            Command::GoToSettled => {
                let settled = focus.cell().and_then(|cell| {
                    search.solution()?.runs.get(focus.pane)?.step_that_settled(cell)
                });
                settled.into_iter().for_each(|step| send(Action::Playback(Transport::Seek(step))));
            }
            Command::Numbers => {
                let mut amended = Box::new(scene.clone());
                amended.overlays.numbers ^= true;
                send(Action::Amend("overlay", amended));
            }
            Command::Scale(change) => preferences.scale += change,
            Command::Rotate => toolbox.stamp.turns = (toolbox.stamp.turns + 1) % 4,
            Command::Relief => views.wants_3d ^= true,
            Command::Sides => desk.hides_sides ^= true,
            Command::Help => desk.shows_help = true,
            Command::Leave => focus.cursor = None,
        }
    }
}
