//! Routes over elevations.

mod ground;
mod hazards;
mod heights;
mod space;

pub use self::ground::{Ground, Survey};
use self::heights::Heights;
use self::space::MountainSpace;
use super::rulebook::{Blocked, RuleError, Rulebook, Way, surface_of};
use super::{Rules, corners};
use crate::map::{Bits, Cell, Layer, Map, Regions};
use crate::search::{
    Algorithm, AnyKernel, Direction, Ends, Engine, Heuristic, Layout, Method, Space, Stride, Walk,
    lane_of,
};

pub(super) struct Mountains {
    ground: Ground,
    walls: Layer<bool>,
    hazards: Option<Layer<Option<Blocked>>>,
    space: MountainSpace,
    any_blocked: bool,
}

impl Mountains {
    pub fn new(map: &Map, rules: Rules) -> Result<Self, RuleError> {
        let (ground, layout) = (Ground::new(map, rules), Layout::adjacent(map.size()));
        let hazards = ground.hazards();
        let heights = Heights::new(&layout, &ground, map.walls(), hazards.as_ref());
        let any_blocked = heights.any_blocked;
        let space = MountainSpace::new(&ground, layout, heights)?;
        Ok(Self { ground, walls: map.walls().clone(), hazards, space, any_blocked })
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

impl Rulebook for Mountains {
    fn blocked(&self, cell: Cell) -> Option<Blocked> {
        match self.ground.heights[cell] {
            height if !height.is_finite() => Some(Blocked::NoData),
            _ if self.walls[cell] => Some(Blocked::Wall),
            height if height < self.ground.rules.sea_level as f32 => Some(Blocked::Sea),
            _ => self.hazards.as_ref()?[cell],
        }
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

    fn overestimates(&self, heuristic: Heuristic) -> bool {
        self.space.ruler().overestimates(heuristic)
    }

    fn regions(&self) -> Option<Regions> {
        let layout = self.space.layout();
        let free = || {
            Bits::of_rows(
                layout.size,
                |y| &self.space.heights[layout.row(y)],
                |height| !height.is_nan(),
            )
        };
        self.any_blocked.then(|| Regions::new(&free(), corners::touching(&self.ground.rules)))
    }

    fn surface(&self, engine: &Engine, cell: Cell, way: Way) -> Option<Layer<f32>> {
        Some(surface_of(&self.space, engine, cell, way))
    }
}
