//! Routes over elevations.

mod barriers;
mod flats;
mod ground;
mod heights;
mod slope;
mod space;
mod water;

pub use self::ground::{Ground, Survey};
use self::heights::{Heights, why_blocked};
use self::space::MountainSpace;
use super::rulebook::{Blocked, RuleError, Rulebook, Way, cover_often, surface_of};
use super::{Graph, Route, Rules, corners};
use crate::map::{Bits, Cell, Layer, Map, Regions};
use crate::number::{distance, grouped, walking_time};
use crate::search::{
    Algorithm, AnyKernel, Direction, Ends, Engine, Heuristic, Layout, Method, Space, Stride, Walk,
    lane_of,
};

pub(super) struct Mountains {
    ground: Ground,
    space: MountainSpace,
    any_blocked: bool,
    water_cells: usize,
}

impl Mountains {
    pub fn new(map: &Map, rules: Rules) -> Result<Self, RuleError> {
        let (ground, layout) = (Ground::new(map, rules), Layout::adjacent(map.size()));
        let heights = Heights::new(&layout, &ground);
        let ground = ground.over(layout, heights.padded.clone());
        let Heights { any_blocked, water_cells, .. } = heights;
        let space = MountainSpace::new(&ground, layout, heights)?;
        Ok(Self { ground, space, any_blocked, water_cells })
    }

    /// Steps east to whichever cell ahead changes elevation least, for as long as one is open.
    fn walk_east(&self, start: Cell) -> Vec<Cell> {
        const AHEAD_BY_PREFERENCE: [Direction; 3] = [Direction::E, Direction::NE, Direction::SE];
        let layout = self.space.layout();
        let step = |&cell: &Cell| {
            let moves = self.space.moves(layout.node(cell), None);
            let open = AHEAD_BY_PREFERENCE
                .map(lane_of)
                .into_iter()
                .filter(|lane| moves.allowed >> lane & 1 == 1);
            let change = |next: &Cell| self.ground.rise(cell, *next).abs();
            open.map(|lane| layout.cell(moves.targets[lane]))
                .min_by(|a, b| change(a).total_cmp(&change(b)))
        };
        std::iter::successors(Some(start), step).collect()
    }
}

impl Graph {
    /// The distance, climb and time of one of this graph's paths. `None` except on mountains.
    pub fn survey(&self, path: &[Cell]) -> Option<Survey> {
        Some(self.rulebook_as::<Mountains>()?.ground.survey(path))
    }

    /// How many cells are taken for water. `None` except on mountains.
    pub fn water_cells(&self) -> Option<usize> {
        let Mountains { water_cells, .. } = self.rulebook_as()?;
        Some(*water_cells)
    }

    #[cfg(test)]
    pub(super) fn has_listed_costs(&self) -> bool {
        self.rulebook_as::<Mountains>().is_some_and(|mountains| mountains.space.tariff().is_some())
    }

    /// A free cell's elevation in metres. `None` except on mountains.
    pub fn elevation(&self, cell: Cell) -> Option<f32> {
        let Mountains { ground, .. } = self.rulebook_as()?;
        self.size().contains(cell).then(|| ground.height(cell)).filter(|height| !height.is_nan())
    }
}

impl Rulebook for Mountains {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        why_blocked(self.ground.height(cell))
    }

    fn kernel(&self, engine: &Engine, ends: Ends, method: Method) -> AnyKernel {
        if method.algorithm != Algorithm::Walker {
            return engine.fastest(&self.space, ends, method);
        }
        let path = self.walk_east(ends.start);
        Box::new(Walk::new(
            self.space.clone(),
            path.iter().copied().map(Stride::Enter).collect(),
            Some(path),
        ))
    }

    fn price(&self, path: &[Cell]) -> f64 {
        path.windows(2).fold(0.0, |cost, pair| cost + self.ground.cost(pair[0], pair[1]))
    }

    fn particulars(&self, route: &Route) -> Vec<(&'static str, String)> {
        let survey = self.ground.survey(&route.cells);
        vec![
            ("Distance", distance(survey.distance)),
            ("Ascent", format!("{} m", grouped(survey.ascent, 0))),
            ("Descent", format!("{} m", grouped(survey.descent, 0))),
            ("Steepest grade", format!("{}°", grouped(survey.steepest_grade, 1))),
            ("Walking time", walking_time(survey.walking_time)),
        ]
    }

    fn overestimates(&self, heuristic: Heuristic) -> bool {
        self.space.ruler().overestimates(heuristic)
    }

    fn regions(&self) -> Option<Regions> {
        let size = self.space.layout().size;
        let free = || Bits::of_rows(size, |y| self.ground.row(y), |height| !height.is_nan());
        self.any_blocked.then(|| Regions::new(free(), corners::touching(&self.ground.rules)))
    }

    fn barrier(&self, start: Cell, goal: Cell) -> Option<String> {
        self.barrier_between(start, goal)
    }

    fn prepare(&self, engine: &Engine, queries: &[(Cell, Cell)], algorithm: Algorithm) {
        if algorithm == Algorithm::Dijkstra && cover_often(self.space.layout().size, queries) {
            self.space.list_costs(engine.level);
        }
    }

    fn surface(&self, engine: &Engine, cell: Cell, way: Way) -> Option<Layer<f32>> {
        Some(surface_of(&self.space, engine, cell, way))
    }
}
