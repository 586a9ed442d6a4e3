//! What a search needs to know about a map.

use crate::map::{Cell, Size};

/// Cells joined by moves that each have a cost. A [`Solver`](super::Solver) runs any of the general
/// algorithms over one.
///
/// A cell may have any number of neighbours, anywhere on the map. A graph that is no grid at all can
/// number its nodes along one row. Costs are added in the same order on every CPU, so a space that
/// gives the same numbers everywhere gets the same routes everywhere.
///
/// ```
/// use pathscope::map::{Cell, Size};
/// use pathscope::search::{Algorithm, SearchSpace, Solver};
///
/// /// A stair of ten steps. Two at a time is quicker than one by one.
/// struct Stair;
///
/// impl SearchSpace for Stair {
///     fn size(&self) -> Size {
///         Size::of(11, 1)
///     }
///
///     fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
///         [(Cell::new(cell.x + 1, 0), 1.0), (Cell::new(cell.x + 2, 0), 1.5)]
///     }
/// }
///
/// let outcome = Solver::new(Stair).solve(Cell::new(0, 0), Cell::new(10, 0), Algorithm::Dijkstra)?;
/// assert_eq!(outcome.route.map(|route| route.cost), Some(7.5));
/// # Ok::<(), pathscope::search::SearchError>(())
/// ```
pub trait SearchSpace: Send + Sync + 'static {
    /// What the costs count, as a trace names it.
    const MEASURE: &'static str = "cost";

    /// The rectangle that holds every cell.
    fn size(&self) -> Size;

    /// Each cell that one move leads to, with that move's cost, in the order to try them. A move is
    /// ignored if it leaves the map, or if its cost is not a finite number from 0 up.
    fn neighbours(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)>;

    /// An estimate of the cost from a cell to the goal.
    ///
    /// A* finds a best path if the estimate is consistent: it never falls by more than a move costs.
    /// With [`Method::reopen`](super::Method::reopen), it need only never exceed the true cost.
    fn heuristic(&self, _cell: Cell, _goal: Cell) -> f64 {
        0.0
    }

    /// Each cell from which one move leads here, with that move's cost. Only a bidirectional search
    /// asks. The default looks among the neighbours, so a space with one-way moves must replace it.
    fn predecessors(&self, cell: Cell) -> impl IntoIterator<Item = (Cell, f64)> {
        let around = self.neighbours(cell).into_iter();
        around.filter(|&(other, _)| self.size().contains(other)).flat_map(move |(other, _)| {
            let back = self.neighbours(other).into_iter().filter(move |&(to, _)| to == cell);
            back.map(move |(_, cost)| (other, cost))
        })
    }

    /// Those neighbours that a best path through `parent` might go on to. Jump point search prunes
    /// the rest.
    #[inline(always)]
    fn pruned_neighbours(
        &self,
        cell: Cell,
        _parent: Option<Cell>,
    ) -> impl IntoIterator<Item = (Cell, f64)> {
        self.neighbours(cell)
    }

    /// The ends of each line that `pruned_neighbours` looks along. Only pictures ask.
    fn scans(&self, _cell: Cell, _parent: Option<Cell>) -> Vec<[Cell; 2]> {
        Vec::new()
    }

    /// The cost of a path after one more move. It is the sum, unless only the worst move counts.
    fn extend(&self, path_cost: f64, move_cost: f64) -> f64 {
        path_cost + move_cost
    }

    /// About what the cheapest move costs. It changes no result, but lets the open list use buckets,
    /// which are faster than a heap.
    fn least_cost(&self) -> Option<f64> {
        None
    }

    /// A cost as a trace should show it.
    fn reading(&self, cost: f64) -> Reading {
        cost.into()
    }
}

/// A cost as people read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The amount, in what [`Phase::measure`](super::Phase::measure) names.
    pub value: f64,
    /// On roads, the dollars that break ties between equal lengths.
    pub price: Option<u32>,
}

impl From<f64> for Reading {
    fn from(value: f64) -> Self {
        Self { value, price: None }
    }
}

/// The cost of the cheapest move from one cell to another, or infinity if there is none.
pub(super) fn move_cost(space: &impl SearchSpace, from: Cell, to: Cell) -> f64 {
    let moves = space.neighbours(from).into_iter().filter(|&(cell, _)| cell == to);
    moves.map(|(_, cost)| cost).fold(f64::INFINITY, f64::min)
}
