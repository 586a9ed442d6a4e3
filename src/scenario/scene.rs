//! A scene: everything needed to see the same search again.

use std::sync::Arc;

use strum::VariantArray;

use super::drape::Drape;
use super::land_cover::LandCover;
use super::prepared::RuleError;
use super::rules::{LengthUnit, Rules};
use super::scenarios::Scenario;
use super::track::Track;
use crate::map::{Cell, Layer, Map};
use crate::number::{amount, walking_time};
use crate::search::{Estimate, Method};

/// A map with its ends, rules and methods. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Which moves and costs apply.
    pub scenario: Scenario,
    /// The cells.
    pub map: Map,
    /// Where the route begins.
    pub start: Option<Cell>,
    /// More cells where it may begin. Costs are then from the nearest.
    pub other_starts: Vec<Cell>,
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
    /// The cells whose h is set by hand, on a grid or on mountains.
    pub estimates: Vec<Estimate>,
    /// The seed that the map's random parts came from.
    pub seed: u64,
    /// A sentence on what to watch, or the data's credit.
    pub note: String,
    /// The names that a file of points gave to some of its ends and stops.
    pub names: Vec<(Cell, String)>,
    /// The classes that its friction was priced from.
    pub cover: Option<LandCover>,
    /// A picture of its ground.
    pub drape: Option<Drape>,
    /// A recorded walk, to compare with its route.
    pub track: Option<Arc<Track>>,
    /// The costs at which [`Overlays::reach`] draws its contours. With none, they are evenly spaced.
    pub isochrones: Vec<f64>,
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
    /// [`Scene::drape`].
    pub drape: bool,
    /// [`Scene::track`].
    pub track: bool,
    /// Each cell's place in the order of expansion, instead of its scores.
    pub order: bool,
    /// Where the heuristic overestimates or is inconsistent.
    pub faults: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            numbers: true,
            walker: false,
            corridor: None,
            reach: false,
            drape: true,
            track: true,
            order: false,
            faults: false,
        }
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
            other_starts: Vec::new(),
            via: Vec::new(),
            goal: None,
            rules: Rules::new(scenario),
            method: Method::default(),
            rivals: Vec::new(),
            estimates: Vec::new(),
            seed: 1,
            note: String::new(),
            names: Vec::new(),
            cover: None,
            drape: None,
            track: None,
            isochrones: Vec::new(),
            overlays: Overlays::default(),
        }
    }

    /// The start and the other starts.
    pub fn starts(&self) -> impl Iterator<Item = Cell> {
        self.start.into_iter().chain(self.other_starts.iter().copied())
    }

    /// Makes the first of some cells the start, and the rest the other starts.
    pub fn set_starts(&mut self, starts: impl IntoIterator<Item = Cell>) {
        let mut starts = starts.into_iter();
        self.start = starts.next();
        self.other_starts = starts.collect();
    }

    /// The start, the stops on the way and the goal, as far as they are set.
    pub fn stops(&self) -> impl Iterator<Item = Cell> {
        self.start.into_iter().chain(self.via.iter().copied()).chain(self.goal)
    }

    /// The name of an end or a stop, if it has one.
    pub fn name_of(&self, cell: Cell) -> Option<&str> {
        self.names.iter().find(|(named, _)| *named == cell).map(|(_, name)| name.as_str())
    }

    /// Gives the cells of one class of its land cover a new friction, or with `None` blocks them.
    /// Cells that have been painted with another keep theirs.
    pub fn price_class(&mut self, index: usize, friction: Option<f32>) {
        let Some(LandCover { cells, classes }) = &mut self.cover else { return };
        let Some(class) = classes.get_mut(index) else { return };
        let mut layer =
            self.map.friction().cloned().unwrap_or_else(|| Layer::filled(cells.size(), 1.0));
        let old = std::mem::replace(&mut class.friction, friction);
        let values = layer.values_mut().iter_mut().zip(cells.iter());
        for (value, _) in values.filter(|&(_, &own)| usize::from(own) == index) {
            if old.map_or(value.is_nan(), |old| old == *value) {
                *value = friction.unwrap_or(f32::NAN);
                continue;
            }
            // Paint is known only by not being the class's price, so while the price is the same
            // as the paint, the paint is a float's last bit more.
            let painted = old.filter(|old| old.next_up() == *value).unwrap_or(*value);
            *value = if friction == Some(painted) { painted.next_up() } else { painted };
        }
        self.map = self.map.clone().with_friction(layer);
    }

    /// Whether its costs are seconds.
    pub fn measures_seconds(&self) -> bool {
        self.scenario == Scenario::Mountains && self.rules.cost_model(&self.map).is_time()
    }

    /// A cost in a few characters: a time where costs are seconds, and else a number.
    pub(crate) fn cost_label(&self, cost: f64) -> String {
        if self.measures_seconds() { walking_time(cost) } else { amount(cost) }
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

    /// Sets a cell's h by hand or, with `None`, leaves it to the heuristic again.
    pub fn set_estimate(&mut self, cell: Cell, h: Option<f64>) {
        self.estimates.retain(|estimate| estimate.cell != cell);
        self.estimates.extend(h.map(|h| Estimate { cell, h }));
        self.estimates.sort_by_key(|estimate| (estimate.cell.y, estimate.cell.x));
    }

    /// Whether every estimate that is set by hand can be used.
    pub fn check_estimates(&self) -> Result<(), RuleError> {
        self.estimates.iter().try_for_each(|&Estimate { cell, h }| {
            let problem = if !self.scenario.adds_costs() {
                "cannot be used: only grids and mountains take estimates"
            } else if !self.map.size().contains(cell) {
                "is off the map"
            } else if !(0.0..=Estimate::GREATEST).contains(&h) {
                "must be from 0 to 1e12"
            } else {
                return Ok(());
            };
            Err(RuleError::Estimate(cell, problem))
        })
    }

    /// A method as it is [watched](Method::watchable) here. `auto` stays exact, whatever estimates are set.
    pub fn watchable(&self, method: Method) -> Method {
        method.watchable(self.stops().count() > 1 && self.estimates.is_empty())
    }

    /// Whether one graph would serve both scenes, once it had taken any edits of the map.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        self.rules == other.rules && self.estimates == other.estimates
    }

    /// Whether two scenes differ only in what no search reads.
    pub(crate) fn has_searches_of(&self, other: &Self) -> bool {
        let (overlays, note, seed) = (self.overlays, self.note.clone(), self.seed);
        *self == Self { overlays, note, seed, ..other.clone() }
    }

    /// The method and its rivals.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        std::iter::once(self.method).chain(self.rivals.iter().copied())
    }
}
