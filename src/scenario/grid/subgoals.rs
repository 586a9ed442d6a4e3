//! A subgoal graph (Uras, Koenig and Hernández, 2013), for long batches on one map.
//!
//! A best path need turn only beside a wall's outer corner. Those cells are the subgoals, and two
//! are linked when every shortest way between them on an open map is free of walls and subgoals.

use fearless_simd::Level;

use crate::map::{Bits, Cell, shapes::Point};
use crate::scenario::{Corners, Diagonal, Moves, Rules};
use crate::search::{Ending, Junction, Link, Network, Ruler};

/// Finds the subgoals that a cell is linked to.
struct Lookout {
    free: Bits,
    /// The free cells that are not subgoals, by rows and by columns.
    plain: [Bits; 2],
    /// In reading order.
    subgoals: Vec<Cell>,
    /// For each 64 cells of each row, the subgoals among them and how many come before.
    index: Vec<(u64, Junction)>,
    has_diagonals: bool,
    ruler: Ruler,
}

pub(super) struct Subgoals {
    lookout: Lookout,
    network: Network,
}

impl Subgoals {
    /// The graph, if it suits the rules and these queries would repay it.
    pub fn for_queries(
        free: &Bits,
        rules: &Rules,
        queries: &[(Cell, Cell)],
        level: Level,
    ) -> Option<Self> {
        /// Building takes about as long as jump point searches that cover the map so many times.
        const COVERINGS: u64 = 6;
        let size = free.size();
        // With a diagonal of 1.4, best paths can differ in moves, and this might find another.
        let suits_rules = rules.moves == Moves::Four
            || rules.corners == Corners::Strict && rules.diagonal != Diagonal::OnePointFour;
        let reach = |(start, goal): &(Cell, Cell)| {
            let (columns, rows) = start.span(*goal);
            u64::from(columns.max(rows)).pow(2).min(size.area() as u64)
        };
        if !suits_rules || queries.iter().map(reach).sum::<u64>() < COVERINGS * size.area() as u64 {
            return None;
        }

        let lookout = Lookout::new(free.clone(), rules)?;
        let mut ways = Vec::with_capacity(4 * lookout.subgoals.len());
        for (&cell, junction) in lookout.subgoals.iter().zip(0..) {
            lookout.look(cell, 1, |link| ways.push((junction, link)));
        }
        let home = lookout.links(queries.iter().max_by_key(|query| reach(query))?.0);
        let network = Network::new(lookout.subgoals.len(), &ways, &home, level);
        Some(Self { lookout, network })
    }

    pub fn solve(&self, start: Cell, goal: Cell) -> Ending {
        let Self { lookout, network } = self;
        let mut path = vec![start];
        if lookout.is_clear(start, goal) {
            lookout.extend(&mut path, goal);
            return Ending::after(1, Some(path));
        }
        let direct =
            |junction: usize| lookout.ruler.shortest(lookout.subgoals[junction].span(goal));
        let (turns, expanded) = network.route(&lookout.links(start), &lookout.links(goal), direct);
        let path = turns.map(|turns| {
            let turns = turns.into_iter().map(|junction| lookout.subgoals[junction as usize]);
            turns.chain([goal]).for_each(|turn| lookout.extend(&mut path, turn));
            path
        });
        Ending::after(expanded, path)
    }
}

impl Lookout {
    fn new(free: Bits, rules: &Rules) -> Option<Self> {
        // Within 1.3e-9 of √2, and small enough that a path through every cell of any map fits a link.
        let (straight, diagonal) =
            (13_860, if rules.diagonal == Diagonal::One { 13_860 } else { 19_601 });
        let has_diagonals = rules.moves == Moves::Eight;
        let ruler = Ruler::new(straight, straight, diagonal, has_diagonals);
        let (mut subgoals, mut index) = (Vec::new(), Vec::new());
        let plain = Bits::of_words(free.size(), |x, y| {
            let near = |dx: i64, dy: i64| free.window(x + dx, y + dy);
            let corner = |dx, dy| near(dx, 0) & near(0, dy) & !near(dx, dy);
            let found =
                near(0, 0) & (corner(-1, -1) | corner(1, -1) | corner(-1, 1) | corner(1, 1));
            index.push((found, subgoals.len() as Junction));
            let rest = std::iter::successors(Some(found), |bits| Some(bits & bits.wrapping_sub(1)));
            subgoals.extend(
                rest.take_while(|&bits| bits != 0)
                    .map(|bits| Cell::new(x as u32 + bits.trailing_zeros(), y as u32)),
            );
            near(0, 0) & !found
        });
        let columns = plain.transposed();
        (subgoals.len() <= Network::MOST_JUNCTIONS).then_some(Self {
            free,
            plain: [plain, columns],
            subgoals,
            index,
            has_diagonals,
            ruler,
        })
    }

    /// The links of an end. One that is a subgoal has only its own.
    fn links(&self, cell: Cell) -> Vec<Link> {
        let mut links = Vec::from_iter(self.link(cell, cell.into()));
        if links.is_empty() {
            [1, -1].into_iter().for_each(|sign| self.look(cell, sign, |link| links.push(link)));
        }
        links
    }

    /// The link to a point, if a subgoal is there.
    #[inline(always)]
    fn link(&self, from: Cell, (x, y): Point) -> Option<Link> {
        let to = self.free.size().cell(x, y)?;
        let words_per_row = self.free.size().width().div_ceil(64);
        let (word, before) = self.index[(to.y * words_per_row + to.x / 64) as usize];
        let bit = 1 << (to.x % 64);
        (word & bit != 0).then(|| {
            Link::new(before + (word & (bit - 1)).count_ones(), self.ruler.shortest(from.span(to)))
        })
    }

    /// Finds the links that lead onward in reading order, or with a `sign` of -1, those that lead back.
    #[inline(always)]
    fn look(&self, from: Cell, sign: i64, mut found: impl FnMut(Link)) {
        let origin: Point = from.into();
        // The plain cells in a line from a point, and the link that ends them if it is within `most`.
        let mut ray = |(x, y): Point, (dx, dy): Point, most: i64, reports: bool| {
            let clear = match dy {
                0 => self.plain[0].run_beyond((x, y), dx, most),
                _ => self.plain[1].run_beyond((y, x), dy, most),
            };
            if reports && clear < most {
                self.link(from, (x + dx * (clear + 1), y + dy * (clear + 1)))
                    .into_iter()
                    .for_each(&mut found);
            }
            clear.min(most)
        };
        let (ahead, behind, down) = ((sign, 0), (-sign, 0), (0, sign));
        let (ahead, behind) = (
            (ahead, ray(origin, ahead, i64::MAX, true)),
            (behind, ray(origin, behind, i64::MAX, false)),
        );
        let below = ray(origin, down, i64::MAX, true);
        let mut ends = [None; 2];
        let fans = match self.has_diagonals {
            true => {
                &[((sign, sign), [ahead, (down, below)]), ((-sign, sign), [behind, (down, below)])]
                    [..]
            }
            false => &[(down, [ahead, behind])],
        };
        for (&(step, mut branches), end) in fans.iter().zip(&mut ends) {
            let mut at = origin;
            while self.can_step(at, step) {
                at = (at.0 + step.0, at.1 + step.1);
                if !self.plain[0].get(at.0, at.1) {
                    *end = Some(at).filter(|_| self.has_diagonals);
                    break;
                }
                for (branch, most) in branches.iter_mut().filter(|(_, most)| *most > 0) {
                    *most = ray(at, *branch, *most, true);
                }
            }
        }
        ends.into_iter().filter_map(|end| self.link(from, end?)).for_each(found);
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
        let mut steps = self
            .runs(from, to)
            .into_iter()
            .flat_map(|(step, count)| std::iter::repeat_n(step, count as usize));
        steps
            .try_fold(from.into(), |at, step| {
                self.can_step(at, step).then_some((at.0 + step.0, at.1 + step.1))
            })
            .is_some()
    }

    fn extend(&self, path: &mut Vec<Cell>, to: Cell) {
        for ((dx, dy), count) in self.runs(path[path.len() - 1], to) {
            let (x, y): Point = path[path.len() - 1].into();
            path.extend(
                (1..i64::from(count) + 1)
                    .map(|n| Cell::new((x + n * dx) as u32, (y + n * dy) as u32)),
            );
        }
    }
}
