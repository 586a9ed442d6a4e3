//! Routes over elevations.

mod barriers;
mod cost;
mod flats;
mod friction;
mod ground;
mod heights;
mod slope;
mod space;
mod water;

use std::sync::Arc;

use self::friction::PaddedFriction;
pub use self::ground::{Ground, Survey};
use self::heights::{HeightRange, is_water, why_blocked, with_wall};
use self::space::MountainSpace;
use super::declaration::Declaration;
use super::prepared::{Edit, PreparedMap, RuleError, excess_cost};
use super::rules::{Corners, CostModel, Moves, Rules};
use crate::Cancelled;
use crate::map::generate::terrain;
use crate::map::{Bits, Cell, LayerKind, Map, Regions, Size, Tile};
use crate::number::{distance, grouped, walking_time};
use crate::search::algorithms::walk::{Decision, Walk};
use crate::search::raster::RasterSpace;
use crate::search::{
    Algorithm, Blocked, Direction, Engine, Heuristic, Observer, Query, Route, Spread, Stepper,
    Surfaces,
};

pub(super) static DECLARATION: Declaration = Declaration {
    title: "Mountains",
    summary: "Find the easiest way across real terrain, where both distance and every climb have a cost.",
    measure: "cost",
    currency: "",
    wall: ("Wall", "Blocks the cell"),
    adds_costs: true,
    layers: &[LayerKind::Elevation, LayerKind::Friction, LayerKind::Barriers, LayerKind::Trails],
    own_algorithms: &[Algorithm::Walker],
    descriptions: &[],
    rules: Rules { moves: Moves::Eight, corners: Corners::Auto, ..Rules::USUAL },
    auto_corners: |rules, map| match rules.cost_model(map) {
        CostModel::Classic => Corners::Squeeze,
        _ => Corners::Cut,
    },
    usual_size: Size::of(480, 360),
    generate: terrain,
    prepare: |map, rules| Ok(Arc::new(Mountains::new(map, rules)?)),
};

#[derive(Clone)]
pub(super) struct Mountains {
    space: MountainSpace,
    range: HeightRange,
}

impl Mountains {
    fn new(map: &Map, rules: Rules) -> Result<Self, RuleError> {
        let (ground, layout) = (Ground::new(map, rules), rules.layouts(map.size()).0);
        if rules.moves == Moves::Sixteen && ground.model == CostModel::Classic {
            return Err(RuleError::Sixteen("classic costs: give another --cost"));
        }
        let padded = heights::padded(&layout, &ground);
        let range = HeightRange::of(&padded, map.size());
        let friction = PaddedFriction::new(&ground, &layout, &padded)?;
        let space = MountainSpace::new(ground.over(layout, padded, friction), &range)?;
        Ok(Self { space, range })
    }

    pub fn ground(&self) -> &Ground {
        &self.space.ground
    }

    pub fn water_cells(&self) -> usize {
        self.range.water_cells
    }
}

/// The walker steps east to whichever cell ahead changes elevation least, while one is open.
fn step_east(space: &MountainSpace, cell: Cell) -> Option<Cell> {
    let allowed = space.moves(space.layout().node(cell)).allowed;
    let ahead = [Direction::E, Direction::NE, Direction::SE].into_iter();
    let open = ahead.filter(|direction| allowed >> direction.index() & 1 == 1);
    let change = |next: &Cell| space.ground.rise(cell, *next).abs();
    open.map(|direction| cell.moved(1, direction.offset().1))
        .min_by(|a, b| change(a).total_cmp(&change(b)))
}

impl PreparedMap for Mountains {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        why_blocked(self.ground().height(cell))
    }

    fn start(&self, query: Query, engine: &Engine, observer: &mut Observer) -> Box<dyn Stepper> {
        if query.method.algorithm != Algorithm::Walker {
            return engine.start(&self.space, query, observer);
        }
        let space = self.space.clone();
        Box::new(Walk::new(space.with_method(query.method), query, observer, move |path| {
            let next = step_east(&space, path[path.len() - 1]);
            next.map_or_else(|| Decision::Finish(Some(path.to_vec())), Decision::Enter)
        }))
    }

    fn price(&self, path: &[Cell]) -> f64 {
        self.ground().price(path)
    }

    fn shortfall(&self, route: &Route, best: &Route) -> Option<String> {
        // Fractional costs are rounded while searching, so exact methods can differ this little.
        let are_whole = route.cost.fract() == 0.0 && best.cost.fract() == 0.0;
        excess_cost(route, best, if are_whole { 1e-12 } else { 2e-5 })
    }

    fn rounds_costs(&self) -> bool {
        true
    }

    fn reachable(&self, start: Cell) -> Bits {
        Engine::reachable(&self.space, start)
    }

    fn duplicate(&self) -> Arc<dyn PreparedMap> {
        Arc::new(self.clone())
    }

    /// Only walls are mended, and only if the ground that they uncover suits the space's units.
    fn edit(&mut self, _: &Map, edits: &[Edit]) -> bool {
        let stored = |ground: &Ground, edit: &Edit| {
            with_wall(ground.height(edit.cell), edit.after.wall, edit.after.elevation)
        };
        let can_mend = |edit: &Edit| {
            let height = stored(self.ground(), edit);
            let is_uncovered = edit.before.wall && !height.is_nan();
            let has_friction = self.ground().padded_friction().is_some();
            let suits = self.space.allows_any_rise && self.range.admits(height) && !has_friction;
            Tile { wall: edit.after.wall, ..edit.before } == edit.after && (suits || !is_uncovered)
        };
        if !edits.iter().all(can_mend) {
            return false;
        }
        let ground = Arc::make_mut(&mut self.space.ground);
        for edit in edits {
            let (old, new) = (ground.height(edit.cell), stored(ground, edit));
            ground.set_height(edit.cell, new);
            self.range.water_cells += usize::from(is_water(new));
            self.range.water_cells -= usize::from(is_water(old));
            self.range.any_blocked |= new.is_nan();
        }
        true
    }

    fn route_facts(&self, route: &Route) -> Vec<(&'static str, String)> {
        let survey = self.ground().survey(&route.cells);
        vec![
            ("Distance", distance(survey.distance)),
            ("Ascent", format!("{} m", grouped(survey.ascent, 0))),
            ("Descent", format!("{} m", grouped(survey.descent, 0))),
            ("Steepest grade", format!("{}°", grouped(survey.steepest_grade, 1))),
            ("Walking time", walking_time(survey.walking_time)),
        ]
    }

    fn overestimates(&self, heuristic: Heuristic) -> bool {
        self.space.metric().overestimates(heuristic)
    }

    fn regions(&self) -> Option<Regions> {
        let ground = self.ground();
        let free =
            || Bits::of_rows(ground.map.size(), |y| ground.row(y), |height| !height.is_nan());
        self.range.any_blocked.then(|| Regions::new(free(), ground.rules.touching()))
    }

    fn barrier(&self, start: Cell, goal: Cell) -> Option<String> {
        self.ground().barrier_between(start, goal)
    }

    fn spread(&self, spread: Spread, engine: &Engine) -> Option<Result<Surfaces, Cancelled>> {
        Some(engine.spread(&self.space, spread))
    }
}
