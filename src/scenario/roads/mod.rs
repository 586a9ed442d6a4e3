//! The cheapest to build of the shortest roads.

mod builder;
mod space;
mod sweep;

use std::sync::{Arc, OnceLock};

pub use self::builder::{Builder, Quote, ShortOfMoney};
use self::space::{Approach, Remaining, RoadSpace};
use self::sweep::Sweeper;
use super::Route;
use super::rulebook::{Blocked, Rulebook};
use crate::map::{Bits, Cell, Layer, Map, Regions, Roads, Touching};
use crate::number::count;
use crate::search::{
    Algorithm, AnyKernel, AtOnce, Ends, Engine, Heuristic, Method, Ordered, Policy, Ruler, Space,
    TwoPass,
};

#[derive(Clone)]
pub(super) struct RoadMap {
    sweeper: Arc<Sweeper>,
    space: Arc<OnceLock<RoadSpace>>,
    has_water: bool,
}

impl RoadMap {
    pub fn new(map: &Map) -> Self {
        let roads = map.roads().cloned().unwrap_or_else(|| Layer::filled(map.size(), Roads::NONE));
        let has_water = memchr::memchr(1, bytemuck::cast_slice(map.walls().values())).is_some();
        Self {
            sweeper: Arc::new(Sweeper::new(map.walls().clone(), roads)),
            space: Arc::default(),
            has_water,
        }
    }

    fn space(&self) -> &RoadSpace {
        self.space.get_or_init(|| RoadSpace::new(&self.sweeper.walls, &self.sweeper.roads))
    }

    fn zero_one(&self, engine: &Engine, start: Cell, goal: Cell, method: Method) -> AnyKernel {
        let (roads, shared) = (self.space().clone(), engine.clone());
        let approach = move |remaining| -> AnyKernel {
            Box::new(shared.ordered(
                &Approach { roads, remaining },
                Policy::ZeroOne,
                Ends { start, goal: Some(goal) },
                method,
            ))
        };
        if !self.has_water {
            return approach(Remaining::Manhattan(goal));
        }
        let from_goal = engine.ordered(
            self.space(),
            Policy::Queue,
            Ends { start: goal, goal: Some(start) },
            method,
        );
        let space = self.space().clone();
        Box::new(TwoPass::new(from_goal, move |from_goal: Ordered<RoadSpace>| {
            from_goal.cost(space.layout().node(start))?;
            let remaining = Remaining::searched(&space, &from_goal);
            drop(from_goal);
            Some(approach(remaining))
        }))
    }
}

impl Rulebook for RoadMap {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        self.sweeper.walls[cell].then_some(Blocked::Water)
    }

    fn kernel(&self, engine: &Engine, ends: Ends, method: Method) -> AnyKernel {
        match (method.algorithm, ends.goal) {
            (Algorithm::ZeroOne, Some(goal)) => self.zero_one(engine, ends.start, goal, method),
            (Algorithm::Auto, Some(goal)) => {
                let (map, engine) = (self.clone(), engine.clone());
                Box::new(AtOnce(move || {
                    let round_the_water = || {
                        engine.fastest(map.space(), ends, method).advance(&mut { usize::MAX }, None)
                    };
                    map.sweeper
                        .solve(&engine, ends.start, goal)
                        .or_else(round_the_water)
                        .unwrap_or_default()
                }))
            }
            _ => engine.fastest(self.space(), ends, method),
        }
    }

    fn price(&self, path: &[Cell]) -> f64 {
        let segments = path.windows(2).filter_map(|pair| Roads::between(pair[0], pair[1]));
        segments.filter(|&(holder, road)| !self.sweeper.roads[holder].has(road)).count() as f64
    }

    fn particulars(&self, route: &Route) -> Vec<(&'static str, String)> {
        let Quote { reused, new, .. } = Quote::of(route);
        vec![("Reused segments", count(reused as usize)), ("New segments", count(new as usize))]
    }

    fn overestimates(&self, heuristic: Heuristic) -> bool {
        Ruler::straight(1).overestimates(heuristic)
    }

    fn barrier(&self, _start: Cell, _goal: Cell) -> Option<String> {
        Some("the goal is across water".into())
    }

    fn regions(&self) -> Option<Regions> {
        self.has_water
            .then(|| Regions::new(Bits::of(&self.sweeper.walls, |wall| !wall), Touching::Sides))
    }
}
