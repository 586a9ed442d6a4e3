//! The tools, their settings, and the cells that each covers.

use crate::map::shapes::{self, Letter, Point, Stamp};
use crate::map::{Cell, LayerKind};
use crate::scenario::{Scenario, Scene};
use bevy::prelude::*;
use strum::VariantArray;

use crate::app::ends::End;
use crate::app::view::View;
use crate::app::workspace::ActiveScenario;

pub fn plugin(app: &mut App) {
    app.init_resource::<Toolbox>()
        .add_systems(OnEnter(View::Relief), take_up_hand)
        .add_systems(OnExit(View::Relief), put_down_hand);
    for &scenario in Scenario::VARIANTS {
        app.add_systems(OnEnter(ActiveScenario(scenario)), move |mut toolbox: ResMut<Toolbox>| {
            if !Material::offered_by(scenario).contains(&toolbox.material) {
                toolbox.material = Material::Wall;
            }
        });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Tool {
    Hand,
    Start,
    OtherStart,
    Goal,
    Via,
    Brush,
    Line,
    Rectangle,
    Fill,
    Stamp,
    Eraser,
    Estimate,
    RunTo,
    /// Every click has it while a student answers.
    Answer,
}

impl Tool {
    /// The end that this tool places, if it places one.
    pub fn end(self, scene: &Scene) -> Option<End> {
        match self {
            Self::Start => Some(End::Start),
            Self::OtherStart => Some(End::OtherStart(scene.other_starts.len())),
            Self::Goal => Some(End::Goal),
            Self::Via => Some(End::Via(scene.via.len())),
            _ => None,
        }
    }

    pub fn draws(self) -> bool {
        !matches!(self, Self::Hand | Self::Start | Self::OtherStart | Self::Goal | Self::Via)
            && !self.picks()
    }

    /// Whether a click with it sends [`PickCell`](super::PickCell).
    pub fn picks(self) -> bool {
        matches!(self, Self::Estimate | Self::RunTo | Self::Answer)
    }

    pub fn applies_to(self, scene: &Scene) -> bool {
        match self {
            Self::Via => scene.scenario.adds_costs(),
            Self::Answer => false,
            Self::OtherStart => scene.scenario == Scenario::Mountains || scene.measures_metres(),
            Self::Estimate => {
                let is_informed = scene.methods().any(|method| method.algorithm.uses_heuristic());
                scene.scenario.adds_costs() && (is_informed || !scene.estimates.is_empty())
            }
            _ => true,
        }
    }

    /// Whether it paints as it moves, and not when it is let go.
    pub fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser)
    }

    /// Whether it sweeps a round tip along a line.
    pub fn has_width(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Eraser)
    }
}

/// What the drawing tools put down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Wall,
    Weight,
    Friction,
    Capacity,
    Road,
    Raise,
    Lower,
    Level,
}

impl Material {
    /// Walls, and whatever paints the layers that a scenario reads.
    pub fn offered_by(scenario: Scenario) -> Vec<Self> {
        let painting = |layer: &LayerKind| match layer {
            LayerKind::Weights => &[Self::Weight][..],
            LayerKind::Elevation => &[Self::Raise, Self::Lower, Self::Level],
            LayerKind::Friction => &[Self::Friction],
            LayerKind::Capacity => &[Self::Capacity],
            LayerKind::Roads => &[Self::Road],
            _ => &[],
        };
        let own = scenario.declaration().layers.iter().flat_map(painting);
        [Self::Wall].into_iter().chain(own.copied()).collect()
    }
}

#[derive(Resource)]
pub struct Toolbox {
    pub tool: Tool,
    pub material: Material,
    /// In cells.
    pub width: u32,
    /// The same for the terrain brush, which needs many more.
    pub terrain_width: u32,
    /// The metres by which one stroke raises or lowers the ground.
    pub height: f32,
    pub weight: f32,
    pub capacity: u32,
    /// The h that is set by hand.
    pub estimate: f64,
    pub stamp: Stamp,
    pub is_answering: bool,
    /// Whether the hand was taken up for the user, on entering the relief.
    is_hand_automatic: bool,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            material: Material::Wall,
            width: 1,
            terrain_width: 30,
            height: 200.0,
            weight: 5.0,
            capacity: 28,
            estimate: 10.0,
            stamp: Stamp { letter: Letter::T, length: 5, turns: 0 },
            is_answering: false,
            is_hand_automatic: false,
        }
    }
}

impl Toolbox {
    /// The tool that a click uses. On a new map the first two clicks set the ends.
    pub fn tool_for(&self, scene: &Scene) -> Tool {
        let is_usual = self.tool == Tool::Brush && !self.sculpts(Tool::Brush)
            || self.tool == Tool::Hand && self.is_hand_automatic;
        match self.tool {
            _ if self.is_answering => Tool::Answer,
            _ if is_usual && scene.start.is_none() => Tool::Start,
            _ if is_usual
                && scene.goal.is_none()
                && !scene.overlays.reach
                && scene.other_starts.is_empty() =>
            {
                Tool::Goal
            }
            Tool::Via | Tool::OtherStart if scene.start.is_none() => Tool::Start,
            Tool::Via if !scene.scenario.adds_costs() => Tool::Goal,
            tool if !tool.applies_to(scene) => Tool::Hand,
            tool => tool,
        }
    }

    /// Whether a drawing tool changes elevations.
    pub fn sculpts(&self, tool: Tool) -> bool {
        tool != Tool::Eraser
            && matches!(self.material, Material::Raise | Material::Lower | Material::Level)
    }

    pub fn width_of(&self, tool: Tool) -> u32 {
        match self.material {
            _ if self.sculpts(tool) => self.terrain_width,
            Material::Friction => self.terrain_width,
            Material::Road if tool != Tool::Eraser => 1,
            _ => self.width,
        }
    }

    /// The cells that a tool covers when moved from one point to another. For a fill, it is only the
    /// cell clicked.
    pub fn cells(&self, tool: Tool, scene: &Scene, from: Point, to: Point) -> Vec<Cell> {
        let size = scene.map.size();
        match tool {
            // A road needs them in order.
            Tool::Brush | Tool::Line if self.material == Material::Road => {
                shapes::line(from, to).filter_map(|(x, y)| size.cell(x, y)).collect()
            }
            _ if tool.has_width() => shapes::stroke(size, from, to, self.width_of(tool)),
            Tool::Rectangle => shapes::rectangle(size, from, to),
            Tool::Stamp => self.stamp.cells(size, to),
            _ => Vec::from_iter(size.cell(to.0, to.1)),
        }
    }
}

/// A first drag on the relief is meant to turn it, unless the user has chosen something to draw.
fn take_up_hand(mut toolbox: ResMut<Toolbox>) {
    toolbox.is_hand_automatic = toolbox.tool == Tool::Brush && toolbox.material == Material::Wall;
    if toolbox.is_hand_automatic {
        toolbox.tool = Tool::Hand;
    }
}

fn put_down_hand(mut toolbox: ResMut<Toolbox>) {
    if std::mem::take(&mut toolbox.is_hand_automatic) && toolbox.tool == Tool::Hand {
        toolbox.tool = Tool::Brush;
    }
}
