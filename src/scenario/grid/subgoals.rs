//! A subgoal graph (Uras, Koenig and Hernández, 2013), for long batches on one map.
//!
//! A best path need turn only beside a wall's outer corner. Those cells are the subgoals, and two
//! are linked when every shortest way between them on an open map is free of walls and subgoals.
//! A slanting link has no use for a corner that it would meet head on, and ignores such subgoals.

use fearless_simd::{Level, dispatch};

use crate::map::{Bits, Cell, shapes::Point};
use crate::scenario::{Corners, Diagonal, Moves, Rules};
use crate::search::{Ending, Junction, Link, Network, Ruler};

/// The free cells that are not subgoals to links of one slant.
struct Plain {
    rows: Bits,
    columns: Bits,
}

impl Plain {
    /// `slant` is 1 for links to the south-east or north-west, and -1 for the others.
    fn new(free: &Bits, slant: i64) -> Self {
        let rows = Bits::of_words(free.size(), |x, y| {
            let near = |dx: i64, dy: i64| free.window(x + dx, y + dy);
            let corner = |dx, dy| near(dx, 0) & near(0, dy) & !near(dx, dy);
            near(0, 0) & !(corner(slant, -1) | corner(-slant, 1))
        });
        Self { columns: rows.transposed(), rows }
    }

    /// How many follow a point along its row or column. Counting may stop at `enough`.
    #[inline(always)]
    fn beyond(&self, (x, y): Point, (dx, dy): Point, enough: i64) -> i64 {
        match dy {
            0 => self.rows.run_beyond((x, y), dx, enough),
            _ => self.columns.run_beyond((y, x), dy, enough),
        }
    }
}

/// Finds the subgoals that a cell is linked to.
pub(super) struct Lookout {
    free: Bits,
    /// For links that slant like a backslash, and for those like a slash.
    plain: [Plain; 2],
    /// Strip by strip, each 64 cells wide, so that those near on the map are near in memory.
    subgoals: Vec<Cell>,
    /// For each row of each strip, the subgoals in it and how many come before.
    index: Vec<(u64, Junction)>,
    has_diagonals: bool,
    ruler: Ruler,
}

pub(super) struct Subgoals {
    lookout: Lookout,
    network: Network,
    level: Level,
}

impl Subgoals {
    pub fn new(lookout: Lookout, queries: &[(Cell, Cell)], level: Level) -> Self {
        let mut ways = Vec::with_capacity(4 * lookout.subgoals.len());
        // Only for the newer instructions that count and shift bits.
        dispatch!(level, _simd => for (&cell, junction) in lookout.subgoals.iter().zip(0..) {
            lookout.look(cell, 1, false, |link| ways.push((junction, link)));
        });
        let longest = queries.iter().max_by_key(|(start, goal)| start.distance_squared(*goal));
        let home = longest.map(|&(start, _)| lookout.links(start, level)).unwrap_or_default();
        let network = Network::new(lookout.subgoals.len(), &ways, &home, level);
        Self { lookout, network, level }
    }

    pub fn solve(&self, start: Cell, goal: Cell) -> Ending {
        let (turns, expanded) = self.turns(start, goal);
        let path = turns.map(|turns| {
            let mut path = Vec::with_capacity(2 * start.manhattan(goal) as usize + 1);
            path.push(start);
            turns.into_iter().for_each(|turn| self.lookout.extend(&mut path, turn));
            path
        });
        Ending::after(expanded, path)
    }

    /// How many straight and diagonal moves a best path has, and how many subgoals were expanded.
    pub fn count_moves(&self, start: Cell, goal: Cell) -> (Option<[u64; 2]>, usize) {
        let (turns, expanded) = self.turns(start, goal);
        let counts = turns.map(|turns| {
            let (mut counts, mut from) = ([0, 0], start);
            for to in turns {
                for ((dx, dy), count) in self.lookout.runs(from, to) {
                    counts[usize::from(dx * dy != 0)] += u64::from(count);
                }
                from = to;
            }
            counts
        });
        (counts, expanded)
    }

    /// The subgoals on a best path and then the goal, and how many were expanded.
    fn turns(&self, start: Cell, goal: Cell) -> (Option<Vec<Cell>>, usize) {
        let Self { lookout, network, level } = self;
        if lookout.is_clear(start, goal) {
            return (Some(vec![goal]), 1);
        }
        let direct =
            |junction: usize| lookout.ruler.shortest(lookout.subgoals[junction].span(goal));
        let (junctions, expanded) =
            network.route(&lookout.links(start, *level), lookout.links(goal, *level), direct);
        let cell = |junction: Junction| lookout.subgoals[junction as usize];
        (
            junctions.map(|junctions| junctions.into_iter().map(cell).chain([goal]).collect()),
            expanded,
        )
    }
}

impl Lookout {
    /// `None` if a graph would not suit the rules, or be too large.
    pub fn new(free: Bits, rules: &Rules) -> Option<Self> {
        // With a diagonal of 1.4, best paths can differ in moves, and this might find another.
        let suits_rules = rules.moves == Moves::Four
            || rules.corners == Corners::Strict && rules.diagonal != Diagonal::OnePointFour;
        if !suits_rules {
            return None;
        }

        // Within 1.3e-9 of √2, and small enough that a path through every cell of any map fits a link.
        let (straight, diagonal) =
            (13_860, if rules.diagonal == Diagonal::One { 13_860 } else { 19_601 });
        let has_diagonals = rules.moves == Moves::Eight;
        let ruler = Ruler::new(straight, straight, diagonal, has_diagonals);
        let plain = [1, -1].map(|slant| Plain::new(&free, slant));
        let (mut subgoals, mut index) = (Vec::new(), Vec::new());
        for x in (0..free.size().width()).step_by(64) {
            for y in 0..free.size().height() {
                let word = |bits: &Bits| bits.window(x.into(), y.into());
                let mut found = word(&free) & !(word(&plain[0].rows) & word(&plain[1].rows));
                index.push((found, subgoals.len() as Junction));
                while found != 0 {
                    subgoals.push(Cell::new(x + found.trailing_zeros(), y));
                    found &= found - 1;
                }
            }
        }
        (subgoals.len() < Network::MOST_JUNCTIONS).then_some(Self {
            free,
            plain,
            subgoals,
            index,
            has_diagonals,
            ruler,
        })
    }

    pub fn subgoal_count(&self) -> usize {
        self.subgoals.len()
    }

    /// The links of an end.
    fn links(&self, cell: Cell, level: Level) -> Vec<Link> {
        let mut links = Vec::with_capacity(64);
        links.extend(self.link(cell, cell.into()));
        dispatch!(level, _simd => for sign in [1, -1] { self.look(cell, sign, true, |link| links.push(link)) });
        links
    }

    /// The link to a point, if a subgoal is there.
    #[inline(always)]
    fn link(&self, from: Cell, (x, y): Point) -> Option<Link> {
        let to = self.free.size().cell(x, y)?;

        let (word, before) = self.index[(to.x / 64 * self.free.size().height() + to.y) as usize];
        let bit = 1 << (to.x % 64);
        (word & bit != 0).then(|| {
            Link::new(before + (word & (bit - 1)).count_ones(), self.ruler.shortest(from.span(to)))
        })
    }

    /// Finds the links that lead onward in reading order, or with a `sign` of -1, those that lead back.
    #[inline(always)]
    fn look(&self, from: Cell, sign: i64, is_end: bool, mut found: impl FnMut(Link)) {
        let origin: Point = from.into();
        for step in [(sign, 0), (0, sign)] {
            let [one, other] = &self.plain;
            let clear = one.beyond(origin, step, i64::MAX);
            self.report(
                from,
                origin,
                (step, other.beyond(origin, step, clear).min(clear)),
                &mut found,
            );
        }
        for (plain, dx) in self.plain.iter().zip([sign, -sign]) {
            if is_end || !plain.rows.get(origin.0, origin.1) {
                match (dx > 0, sign > 0) {
                    (true, true) => self.look_aslant::<1, 1>(plain, from, &mut found),
                    (false, true) => self.look_aslant::<-1, 1>(plain, from, &mut found),
                    (true, false) => self.look_aslant::<1, -1>(plain, from, &mut found),
                    (false, false) => self.look_aslant::<-1, -1>(plain, from, &mut found),
                }
            }
        }
    }

    /// Follows a line, and looks across and down from it, never farther than before.
    #[inline(always)]
    fn look_aslant<const DX: i64, const DY: i64>(
        &self,
        plain: &Plain,
        from: Cell,
        found: &mut impl FnMut(Link),
    ) {
        let (mut at, step) = (Point::from(from), (if self.has_diagonals { DX } else { 0 }, DY));
        let mut across = plain.beyond(at, (DX, 0), i64::MAX);
        let mut down = if self.has_diagonals { plain.beyond(at, (0, DY), i64::MAX) } else { 0 };
        while self.free.get(at.0 + step.0, at.1) & self.free.get(at.0, at.1 + DY) {
            if !plain.rows.get(at.0 + step.0, at.1 + DY) {
                if self.has_diagonals {
                    self.report(from, at, (step, 0), found);
                }
                return;
            }
            at = (at.0 + step.0, at.1 + DY);
            let clear = plain.beyond(at, (DX, 0), across);
            if clear < across {
                across = clear;
                self.report(from, at, ((DX, 0), clear), found);
            }
            let clear = plain.beyond(at, (0, DY), down);
            if clear < down {
                down = clear;
                self.report(from, at, ((0, DY), clear), found);
            }
        }
    }

    /// Passes on the link to the subgoal, if any, that ends so many plain cells beyond a point.
    #[inline(always)]
    fn report(
        &self,
        from: Cell,
        (x, y): Point,
        ((dx, dy), clear): (Point, i64),
        found: &mut impl FnMut(Link),
    ) {
        if let Some(link) = self.link(from, (x + dx * (clear + 1), y + dy * (clear + 1))) {
            found(link)
        }
    }

    #[inline(always)]
    fn can_step(&self, (x, y): Point, (dx, dy): Point) -> bool {
        self.free.get(x + dx, y + dy) & self.free.get(x + dx, y) & self.free.get(x, y + dy)
    }

    /// One shortest way over an open map, as two straight runs: each one's step, and how many.
    fn runs(&self, from: Cell, to: Cell) -> [(Point, u32); 2] {
        let (columns, rows) = from.span(to);
        let (dx, dy) = (to.x.cmp(&from.x) as i64, to.y.cmp(&from.y) as i64);
        match self.has_diagonals {
            true => [
                ((dx, dy), columns.min(rows)),
                (if columns > rows { (dx, 0) } else { (0, dy) }, columns.abs_diff(rows)),
            ],
            false => [((0, dy), rows), ((dx, 0), columns)],
        }
    }

    fn is_clear(&self, from: Cell, to: Cell) -> bool {
        let follow = |at: Point, (step, count): (Point, u32)| {
            (0..count).try_fold(at, |at, _| {
                self.can_step(at, step).then_some((at.0 + step.0, at.1 + step.1))
            })
        };
        self.runs(from, to).into_iter().try_fold(from.into(), follow).is_some()
    }

    fn extend(&self, path: &mut Vec<Cell>, to: Cell) {
        for ((dx, dy), count) in self.runs(path[path.len() - 1], to) {
            let Cell { x, y } = path[path.len() - 1];
            let moved =
                |from: u32, step: i64, n: u32| from.wrapping_add(n.wrapping_mul(step as u32));
            path.extend((1..count + 1).map(|n| Cell::new(moved(x, dx, n), moved(y, dy, n))));
        }
    }
}

#[cfg(test)]
#[test]
fn routes_are_best_among_scattered_walls_where_a_batch_would_flood() {
    use rand::RngExt;

    use crate::map::generate::{random_cell, seeded};
    use crate::map::{Layer, Map, Size};
    use crate::scenario::{Graph, Scenario, Scene};
    use crate::search::Algorithm;

    for seed in 0..40 {
        let (mut rng, size) = (seeded(seed), Size::of(150, 40));
        let walls = Layer::from_fn(size, |_| rng.random_ratio(1 + seed as u32, 120));
        let mut scene = Scene::new(Scenario::Grid, Map::new(size).with_walls(walls.clone()));
        scene.rules.moves = if seed % 4 == 0 { Moves::Four } else { Moves::Eight };
        let graph = Graph::new(&scene).unwrap();
        let mut end = || graph.nearest_free(random_cell(&mut rng, size)).unwrap();
        let queries: Vec<_> = (0..30).map(|_| (end(), end())).collect();
        let lookout = Lookout::new(Bits::of(&walls, |wall| !wall), &scene.rules).unwrap();
        let subgoals = Subgoals::new(lookout, &queries, Level::new());
        for (start, goal) in queries {
            let best = graph.solve(start, goal, Algorithm::Dijkstra).unwrap().route;
            let found = subgoals.solve(start, goal).path;
            assert!(found.iter().flatten().all(|&cell| !walls[cell]), "seed {seed}");
            let cost = found.map(|path| graph.rulebook.price(&path));
            assert_eq!(cost, best.map(|route| route.cost), "seed {seed}");
        }
    }
}
