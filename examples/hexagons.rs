//! A map of the caller's own kind: hexagons, some of them marsh.
//!
//! `cargo run --no-default-features --example hexagons`

use pathscope::map::{Cell, Size};
use pathscope::search::{Algorithm, SearchError, SearchSpace, Solver};

/// Odd rows are pushed half a hexagon to the right. `~` is marsh and `#` is rock.
const LEVEL: [&str; 7] = [
    "....#.......",
    "....#..~~~..",
    "..~~#..~~~..",
    "..~~#...#...",
    "..~~....#...",
    "....~~..#...",
    "....~~..#...",
];

struct Hexagons;

fn terrain(cell: Cell) -> char {
    LEVEL[cell.y as usize].as_bytes()[cell.x as usize].into()
}

impl SearchSpace for Hexagons {
    fn size(&self) -> Size {
        Size::of(LEVEL[0].len() as u32, LEVEL.len() as u32)
    }

    fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        let shift = (cell.y % 2) as i32;
        let steps = [(1, 0), (shift, 1), (shift - 1, 1), (-1, 0), (shift - 1, -1), (shift, -1)];
        let around = steps.into_iter().filter_map(move |(dx, dy)| self.size().offset(cell, dx, dy));
        around.filter_map(|next| match terrain(next) {
            '#' => None,
            '~' => Some((next, 2.5)),
            _ => Some((next, 1.0)),
        })
    }

    /// The fewest moves, by way of axial coordinates.
    fn heuristic(&self, cell: Cell, goal: Cell) -> f64 {
        let axial = |cell: Cell| (f64::from(cell.x) - f64::from(cell.y / 2), f64::from(cell.y));
        let (from, to) = (axial(cell), axial(goal));
        let (dq, dr) = (to.0 - from.0, to.1 - from.1);
        dq.abs().max(dr.abs()).max((dq + dr).abs())
    }
}

const START: Cell = Cell::new(0, 0);
const GOAL: Cell = Cell::new(11, 6);

fn main() -> Result<(), SearchError> {
    let solver = Solver::new(Hexagons);

    // A watched search can be stepped, and says what each step did.
    let mut search = solver.watch(START, GOAL, Algorithm::Astar)?;
    for step in 1..=3 {
        search.advance(1);
        let report = search.trace().report(step).expect("the step has been taken");
        println!("Step {step} settled {} and opened {} more.", report.state.cell, report.opened);
    }

    let outcome = solver.solve(START, GOAL, Algorithm::Astar)?;
    let route = outcome.route.expect("the level has a way through");
    println!("The best route costs {}, and A* settled {} cells.\n", route.cost, outcome.expanded);
    for y in 0..Hexagons.size().height() {
        let cells = (0..Hexagons.size().width()).map(|x| Cell::new(x, y));
        let marks = cells.map(|cell| if route.cells.contains(&cell) { '*' } else { terrain(cell) });
        let row: String = marks.flat_map(|mark| [mark, ' ']).collect();
        println!("{}{row}", " ".repeat(y as usize % 2));
    }
    Ok(())
}

#[test]
fn exact_methods_agree_with_another_library_however_they_are_stepped() {
    let doubled = |&cell: &Cell| {
        Vec::from_iter(
            Hexagons.neighbours(cell).into_iter().map(|(to, cost)| (to, (2.0 * cost) as u32)),
        )
    };
    let (_, best) = pathfinding::prelude::dijkstra(&START, doubled, |&cell| cell == GOAL).unwrap();
    for algorithm in [Algorithm::Dijkstra, Algorithm::Astar, Algorithm::Bidirectional] {
        let mut search = Solver::new(Hexagons).watch(START, GOAL, algorithm).unwrap();
        while search.advance(1).is_none() {}
        let route = search.outcome().unwrap().route.as_ref().unwrap();
        assert_eq!(2.0 * route.cost, f64::from(best), "{algorithm}");
    }
}
