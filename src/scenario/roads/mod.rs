//! The cheapest to build of the shortest roads.

mod builder;
mod space;
mod sweep;

use std::sync::{Arc, OnceLock};

pub use self::builder::{Builder, Quote, ShortOfMoney};
use self::space::{Approach, Remaining, RoadSpace};
use self::sweep::{Diagonals, Sweep};
use super::declaration::Declaration;
use super::prepared::{Edit, PreparedMap, excess_moves};
use super::rules::{Corners, Rules};
use crate::map::generate::towns;
use crate::map::{Bits, Cell, Layer, LayerKind, Map, Regions, Roads, Size, Touching};
use crate::number::{amount, count};
use crate::search::algorithms::{breadth_first::BreadthFirst, zero_one::ZeroOne};
use crate::search::raster::RasterSpace;
use crate::search::{
    Algorithm, Blocked, Engine, Known, Observer, Query, Route, Stepper, TwoPasses,
};

pub(super) static DECLARATION: Declaration = Declaration {
    title: "Roads",
    summary: "Join two places by a shortest route and, of those, the cheapest to build. Each new length of road costs $1, and old road is free.",
    measure: "cost",
    currency: "$",
    wall: ("Water", "Blocks the cell"),
    adds_costs: false,
    layers: &[LayerKind::Roads, LayerKind::Places],
    own_algorithms: &[Algorithm::ZeroOne],
    descriptions: &[],
    rules: Rules::USUAL,
    auto_corners: |_, _| Corners::Strict,
    usual_size: Size::of(1000, 1000),
    generate: towns,
    prepare: |map, _| Ok(Arc::new(RoadMap::new(map))),
};

#[derive(Clone)]
struct RoadMap {
    water: Layer<bool>,
    roads: Layer<Roads>,
    has_water: bool,
    // Each is built when a search first needs it.
    space: Arc<OnceLock<RoadSpace>>,
    /// As they are, and mirrored for routes going west.
    diagonals: [OnceLock<Arc<Diagonals>>; 2],
}

impl RoadMap {
    fn new(map: &Map) -> Self {
        let roads = map.roads().cloned().unwrap_or_else(|| Layer::filled(map.size(), Roads::NONE));
        let (water, has_water) = (map.walls().clone(), map.walls().differs_from(false));
        Self { water, roads, has_water, space: Arc::default(), diagonals: Default::default() }
    }

    fn space(&self) -> &RoadSpace {
        self.space.get_or_init(|| RoadSpace::new(&self.water, &self.roads))
    }

    /// One sweep of the bounding box, and a search if water forces a detour.
    fn sweep(&self, query: Query, goal: Cell, engine: &Engine) -> Box<dyn Stepper> {
        let is_mirrored = Sweep::is_mirrored(query.start, goal);
        let diagonals = self.diagonals[usize::from(is_mirrored)]
            .get_or_init(|| Arc::new(Diagonals::new(&self.water, &self.roads, is_mirrored)));
        let sweep = Sweep::new(diagonals.clone(), query.start, goal, engine);
        let (map, engine) = (self.clone(), engine.clone());
        Box::new(TwoPasses::new(sweep, move |sweep, path, observer| {
            drop(sweep);
            if path.is_some() {
                Box::new(Known(path))
            } else {
                engine.start(map.space(), query, observer)
            }
        }))
    }

    /// With water about, a first pass from the goal finds which moves approach it.
    fn zero_one(
        &self,
        query: Query,
        goal: Cell,
        engine: &Engine,
        observer: &mut Observer,
    ) -> Box<dyn Stepper> {
        let (roads, scratch) = (self.space().clone(), engine.scratch.clone());
        let approach = move |remaining, observer: &mut Observer| -> Box<dyn Stepper> {
            let space = Approach { roads, remaining }.with_method(query.method);
            Box::new(ZeroOne::new(space, query, &scratch, observer))
        };
        if !self.has_water {
            return approach(Remaining::Manhattan(goal), observer);
        }
        let space = self.space().clone();
        let backward = Query { start: goal, goal: Some(query.start), ..query };
        let counting =
            BreadthFirst::new(space.with_method(query.method), backward, &engine.scratch, observer);
        Box::new(TwoPasses::new(counting, move |counted: BreadthFirst<_>, path, observer| {
            let Some(path) = path else { return Box::new(Known(None)) };
            let remaining = Remaining::counted(&space, &counted.labels, goal, path.len());
            drop(counted);
            approach(remaining, observer)
        }))
    }
}

impl PreparedMap for RoadMap {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        self.water[cell].then_some(Blocked::Water)
    }

    fn start(&self, query: Query, engine: &Engine, observer: &mut Observer) -> Box<dyn Stepper> {
        match (query.method.algorithm, query.goal) {
            (Algorithm::ZeroOne, Some(goal)) => self.zero_one(query, goal, engine, observer),
            (Algorithm::Auto, Some(goal)) if Sweep::can_join(query.start, goal) => {
                self.sweep(query, goal, engine)
            }
            _ => engine.start(self.space(), query, observer),
        }
    }

    fn price(&self, path: &[Cell]) -> f64 {
        let segments = path.array_windows().filter_map(|&[from, to]| Roads::between(from, to));
        segments.filter(|&(holder, road)| !self.roads[holder].has(road)).count() as f64
    }

    fn shortfall(&self, route: &Route, best: &Route) -> Option<String> {
        let gap = route.cost - best.cost;
        let dearer = || format!("${} dearer than the best, ${}", amount(gap), amount(best.cost));
        excess_moves(route, best).or((gap > 0.0).then(dearer))
    }

    fn reachable(&self, start: Cell) -> Bits {
        Engine::reachable(self.space(), start)
    }

    fn duplicate(&self) -> Arc<dyn PreparedMap> {
        Arc::new(self.clone())
    }

    fn edit(&mut self, map: &Map, edits: &[Edit]) -> bool {
        let Some(roads) = map.roads() else { return false };
        self.roads = roads.clone();
        self.water = map.walls().clone();
        self.has_water |= edits.iter().any(|edit| edit.after.wall);
        if let Some(space) = Arc::make_mut(&mut self.space).get_mut() {
            edits.iter().for_each(|edit| space.edit(edit));
        }
        for diagonals in self.diagonals.iter_mut().filter_map(OnceLock::get_mut) {
            let rows = edits.iter().map(|edit| edit.cell.y);
            Arc::make_mut(diagonals).mend(&self.water, &self.roads, rows);
        }
        true
    }

    fn route_facts(&self, route: &Route) -> Vec<(&'static str, String)> {
        let Quote { reused, new, .. } = Quote::of(route);
        vec![("Reused segments", count(reused as usize)), ("New segments", count(new as usize))]
    }

    fn barrier(&self, _start: Cell, _goal: Cell) -> Option<String> {
        Some("the goal is across water".into())
    }

    fn regions(&self) -> Option<Regions> {
        self.has_water.then(|| Regions::new(Bits::of(&self.water, |wall| !wall), Touching::Sides))
    }
}
