//! What panels and keys ask for.

use std::path::PathBuf;

use bevy::prelude::*;
use pathscope::document::{Export, Slot, Speed};
use pathscope::formats::ReadOptions;
use pathscope::map::Cell;
use pathscope::scenario::{Builder, Recipe, Scene};

use super::editing::Paint;

pub fn plugin(app: &mut App) {
    app.add_message::<Action>();
}

#[derive(Message, Clone, Debug)]
pub enum Action {
    Show(Slot),
    /// Replaces the open scene's ends, rules, methods and overlays, as an edit with this label.
    Amend(&'static str, Box<Scene>),
    /// Puts a stop on a cell, unless that is blocked.
    Place(Stop, Cell),
    /// Clears the ends, and asks for new ones.
    ResetEnds,
    Undo,
    Redo,
    SetBuilder(Builder),
    Build,
    /// Opens the 8×8 board with this seed.
    Board(u64),
    Example(usize),

    Paint(Paint, Vec<Cell>),
    AddBlocks(u64),
    AddShapes(u64),
    Clear,

    Generate(Recipe),
    Open(PathBuf, ReadOptions),
    /// Opens a scene that the store has kept. Save will not write back to that file.
    Recover(PathBuf),
    /// Asks for a file name, then does this with it.
    Choose(Errand),
    Do(Errand, PathBuf),
    /// Writes to the scene's own file, or asks for one.
    Save,

    /// Shows news over the map.
    Tell(String),
    Playback(Transport),
    Camera(Look),
}

/// One of a scene's stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Start,
    Goal,
    /// By its place in the list; one past the end adds a stop.
    Via(usize),
}

/// Something done with a file of the user's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Open,
    Save,
    Export(Export),
    Expansions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Toggle,
    Restart,
    Finish,
    StepBy(i64),
    Seek(u64),
    SetSpeed(Speed),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Fit,
    /// By this factor, about the middle.
    Zoom(f32),
    /// By this many points.
    Pan(egui::Vec2),
    /// Pans until a cell is in view.
    Reveal(Cell),
}
