//! The drawing tools, and what they do to a tile.

use bevy::prelude::*;
use pathscope::map::shapes::{self, Letter, Point, Stamp};
use pathscope::map::{Cell, Roads, Tile};
use pathscope::scenario::{Scenario, Scene};

use crate::app::action::Stop;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Tool {
    Hand,
    Start,
    Goal,
    Via,
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
    Stamp,
    Eraser,
}

impl Tool {
    /// The stop that this tool places, if it places one.
    pub fn stop(self, scene: &Scene) -> Option<Stop> {
        match self {
            Self::Start => Some(Stop::Start),
            Self::Goal => Some(Stop::Goal),
            Self::Via => Some(Stop::Via(scene.via.len())),
            _ => None,
        }
    }

    /// Whether it paints as it moves, and not when it is let go.
    pub fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser)
    }
}

/// What the drawing tools put down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Material {
    #[default]
    Wall,
    /// The scenario's own: weights, capacities or roads.
    Own,
}

/// A change to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Wall,
    /// Removes the wall.
    Erase,
    Weight(u8),
    Capacity(u32),
    /// Lays or removes some of the roads that start here.
    Road(Roads, bool),
}

impl Paint {
    pub fn label(self) -> &'static str {
        match self {
            Self::Wall => "walls",
            Self::Erase => "erasing",
            Self::Weight(_) => "weights",
            Self::Capacity(_) => "capacities",
            Self::Road(..) => "roads",
        }
    }

    pub fn apply(self, tile: Tile) -> Tile {
        match self {
            Self::Wall => Tile { wall: true, ..tile },
            Self::Erase => Tile { wall: false, ..tile },
            Self::Weight(weight) => Tile { wall: false, weight, ..tile },
            Self::Capacity(capacity) => Tile { wall: false, capacity, ..tile },
            Self::Road(roads, is_laid) => Tile { roads: tile.roads.with(roads, is_laid), ..tile },
        }
    }
}

#[derive(Resource)]
pub struct Toolbox {
    pub tool: Tool,
    pub material: Material,
    pub width: u32,
    pub weight: u8,
    pub capacity: u32,
    pub stamp: Stamp,
}

impl Default for Toolbox {
    fn default() -> Self {
        let stamp = Stamp { letter: Letter::T, length: 5, turns: 0 };
        Self {
            tool: Tool::default(),
            material: Material::default(),
            width: 1,
            weight: 5,
            capacity: 28,
            stamp,
        }
    }
}

impl Toolbox {
    /// The tool that a click uses. On a new map the first two clicks set the ends.
    pub fn tool_for(&self, scene: &Scene) -> Tool {
        match self.tool {
            Tool::Brush | Tool::Via if scene.start.is_none() => Tool::Start,
            Tool::Brush if scene.goal.is_none() && !scene.overlays.reach => Tool::Goal,
            Tool::Via if !scene.scenario.adds_costs() => Tool::Goal,
            tool => tool,
        }
    }

    fn draws_roads(&self, scene: &Scene) -> bool {
        self.material == Material::Own && scene.scenario == Scenario::Roads
    }

    /// The cells that a tool covers when moved from one point to another. A fill's are not listed.
    pub fn cells(&self, tool: Tool, scene: &Scene, from: Point, to: Point) -> Vec<Cell> {
        let size = scene.map.size();
        match tool {
            Tool::Brush | Tool::Line if self.draws_roads(scene) => {
                shapes::line(from, to).filter_map(|(x, y)| size.cell(x, y)).collect()
            }
            Tool::Brush | Tool::Line | Tool::Eraser => shapes::stroke(size, from, to, self.width),
            Tool::Rectangle => shapes::rectangle(size, from, to),
            Tool::Stamp => self.stamp.cells(size, to),
            _ => Vec::from_iter(size.cell(to.0, to.1)),
        }
    }

    /// What covering some cells with a tool does to the map.
    pub fn paints(
        &self,
        tool: Tool,
        scene: &Scene,
        cells: Vec<Cell>,
        erases: bool,
    ) -> Vec<(Paint, Vec<Cell>)> {
        let erases = erases || tool == Tool::Eraser;
        if self.draws_roads(scene) {
            return road_paints(tool, scene, &cells, erases);
        }
        let paint = match (self.material, scene.scenario) {
            (Material::Own, Scenario::Grid) => Paint::Weight(if erases { 1 } else { self.weight }),
            _ if erases => Paint::Erase,
            (Material::Own, Scenario::Knight) => Paint::Capacity(self.capacity),
            _ => Paint::Wall,
        };
        vec![(paint, cells)]
    }
}

/// A line's roads follow it, an area's join all its neighbours, and erasing takes any that touch it.
fn road_paints(tool: Tool, scene: &Scene, cells: &[Cell], erases: bool) -> Vec<(Paint, Vec<Cell>)> {
    let size = scene.map.size();
    let holders = |road: Roads, (dx, dy): (i32, i32)| -> Vec<Cell> {
        if erases {
            cells
                .iter()
                .flat_map(|&cell| [Some(cell), size.offset(cell, -dx, -dy)])
                .flatten()
                .collect()
        } else if matches!(tool, Tool::Brush | Tool::Line) {
            cells
                .windows(2)
                .filter_map(|pair| Roads::between(pair[0], pair[1]))
                .filter(|between| between.1 == road)
                .map(|between| between.0)
                .collect()
        } else {
            let covered: std::collections::HashSet<Cell> = cells.iter().copied().collect();
            cells
                .iter()
                .copied()
                .filter(|&cell| {
                    size.offset(cell, dx, dy).is_some_and(|next| covered.contains(&next))
                })
                .collect()
        }
    };
    [(Roads::EAST, (1, 0)), (Roads::SOUTH, (0, 1))]
        .map(|(road, step)| (Paint::Road(road, !erases), holders(road, step)))
        .into()
}
