//! A scene: everything needed to see the same search again.

use strum::VariantArray;

use super::rules::{LengthUnit, Rules};
use super::scenarios::Scenario;
use crate::map::{Cell, Map};
use crate::search::Method;

/// A map with its ends, rules and methods. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Which moves and costs apply.
    pub scenario: Scenario,
    /// The cells.
    pub map: Map,
    /// Where the route begins.
    pub start: Option<Cell>,
    /// Stops on the way, in order.
    pub via: Vec<Cell>,
    /// Where the route ends. Without one, a search covers all that it can reach.
    pub goal: Option<Cell>,
    /// The scenario's settings.
    pub rules: Rules,
    /// The search to run.
    pub method: Method,
    /// Up to [`Scene::MAX_RIVALS`] more searches, raced beside the first.
    pub rivals: Vec<Method>,
    /// The seed that the map's random parts came from.
    pub seed: u64,
    /// A sentence on what to watch, or the data's credit.
    pub note: String,
    /// What is drawn besides the search.
    pub overlays: Overlays,
}

/// What is drawn over a scene, in the window and in exported pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Overlays {
    /// Each cell's g, h, f and parent arrow, once cells are large enough.
    pub numbers: bool,
    /// The walker's route beside the best one, on mountains.
    pub walker: bool,
    /// Shade the cells on some route within this percentage of the best.
    pub corridor: Option<f64>,
    /// Contours of equal cost from the start.
    pub reach: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { numbers: true, walker: false, corridor: None, reach: false }
    }
}

impl Scene {
    /// A race has at most four panes.
    pub const MAX_RIVALS: usize = 3;

    /// A scene with no ends, the scenario's default rules, and Dijkstra.
    pub fn new(scenario: Scenario, map: Map) -> Self {
        Self {
            scenario,
            map,
            start: None,
            via: Vec::new(),
            goal: None,
            rules: Rules::new(scenario),
            method: Method::default(),
            rivals: Vec::new(),
            seed: 1,
            note: String::new(),
            overlays: Overlays::default(),
        }
    }

    /// The start, the stops on the way and the goal, as far as they are set.
    pub fn stops(&self) -> impl Iterator<Item = Cell> {
        self.start.into_iter().chain(self.via.iter().copied()).chain(self.goal)
    }

    /// Whether its lengths are true metres, as they are on mountains and grids of a known cell size.
    pub fn measures_metres(&self) -> bool {
        let uses_cell_size = match self.scenario {
            Scenario::Grid => self.rules.lengths == LengthUnit::Metres,
            scenario => scenario == Scenario::Mountains,
        };
        uses_cell_size && self.rules.knows_cell_size(&self.map)
    }

    /// The layers that the scenario does not read, each with the scenario that would.
    pub fn idle_layers(&self) -> impl Iterator<Item = (&'static str, Scenario)> {
        let others = Scenario::VARIANTS
            .iter()
            .flat_map(|&other| other.declaration().layers.iter().map(move |&layer| (layer, other)));
        let own = self.scenario.declaration().layers;
        let idle = others.filter(|(layer, _)| !own.contains(layer) && self.map.has_values(*layer));
        idle.map(|(layer, other)| (layer.name(), other))
    }

    /// The method and its rivals.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        std::iter::once(self.method).chain(self.rivals.iter().copied())
    }
}
