//! A route that is repaired as its map is edited and its start moves.

use std::ops::ControlFlow::{Break, Continue};
use std::task::{Poll, ready};

use super::graph::Graph;
use super::prepared::RuleError;
use crate::map::{Cell, Map};
use crate::memory;
use crate::search::algorithms::dstar_lite::DstarLite;
use crate::search::{
    Algorithm, Backward, EndError, Observer, Query, Route, SearchError, SearchSpace,
};

/// D* Lite on a grid. After an edit it expands only the cells whose cost to the goal has changed and
/// could matter to the start. It takes 24 bytes for each cell that it reaches.
///
/// ```
/// # use pathscope::{map::*, scenario::*};
/// let mut scene = Scene::new(Scenario::Grid, Map::new(Size::new(9, 3)?));
/// let mut replanner = Graph::new(&scene)?.replanner(Cell::new(0, 1), Cell::new(8, 1))?;
/// assert_eq!(replanner.route().map(|route| route.cost), Some(8.0));
///
/// let before = scene.map.clone();
/// scene.map.set_wall(Cell::new(3, 1), true);
/// replanner.update(&before, &scene.map)?;
/// replanner.move_start(Cell::new(2, 1))?;
/// assert_eq!(replanner.route().map(|route| route.cost), Some(8.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replanner {
    graph: Graph,
    search: DstarLite,
    expanded: Vec<Cell>,
    has_answered: bool,
}

impl Graph {
    /// Begins a [`Replanner`], which keeps a clone of this graph.
    pub fn replanner(&self, start: Cell, goal: Cell) -> Result<Replanner, SearchError> {
        let only_grids = SearchError::Inapplicable(Algorithm::DstarLite, "only grids are repaired");
        self.grid().ok_or(only_grids)?;
        self.check_end(start).and(self.check_end(goal))?;
        memory::check(self.size(), memory::TO_SEARCH_FROM_BOTH_ENDS)?;
        let search = first_search(self, start, goal);
        Ok(Replanner { graph: self.clone(), search, expanded: Vec::new(), has_answered: false })
    }
}

fn space_of(graph: &Graph) -> Backward<impl SearchSpace + use<>> {
    Backward(graph.grid().expect("a replanner is of a grid").search_space())
}

fn first_search(graph: &Graph, start: Cell, goal: Cell) -> DstarLite {
    let query = Query { start, goal: Some(goal), method: Algorithm::DstarLite.into() };
    let space = space_of(graph);
    let mut search = DstarLite::new(&space, query);
    if graph.is_free(goal) {
        search.revise(&space, goal);
    }
    search
}

impl Replanner {
    /// The map as it was last given.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The start and the goal.
    pub fn ends(&self) -> [Cell; 2] {
        [self.search.start, self.search.goal]
    }

    /// Moves the start to any free cell. All that is known stays true.
    pub fn move_start(&mut self, start: Cell) -> Result<(), EndError> {
        self.graph.check_end(start)?;
        self.search.move_start(&space_of(&self.graph), start);
        Ok(())
    }

    /// Takes edits as [`Graph::update`] does. Where that prepares the whole map again, the search
    /// begins again too.
    pub fn update(&mut self, before: &Map, after: &Map) -> Result<(), RuleError> {
        let [start, goal] = self.ends();
        let Some(edited) = self.graph.take_edits(before, after)? else {
            self.search = first_search(&self.graph, start, goal);
            return Ok(());
        };
        let (space, size) = (space_of(&self.graph), self.graph.size());
        let blocked = edited.iter().filter(|&&cell| !self.graph.is_free(cell));
        blocked.for_each(|&cell| self.search.block(cell));
        // A knight's move is the longest that a cell can stand in the way of.
        for cell in edited.into_iter().flat_map(|cell| size.cells_over(cell, 1, 2)) {
            if self.graph.is_free(cell) {
                self.search.revise(&space, cell);
            }
        }
        Ok(())
    }

    /// The best route as things are now, if there is one.
    pub fn route(&mut self) -> Option<Route> {
        loop {
            if let Poll::Ready(route) = self.advance(usize::MAX) {
                return route;
            }
        }
    }

    /// Expands at most `budget` cells, and gives what [`Replanner::route`] would if that was enough.
    pub fn advance(&mut self, budget: usize) -> Poll<Option<Route>> {
        if std::mem::take(&mut self.has_answered) {
            self.expanded.clear();
        }
        let path = ready!(self.find_path(budget));
        self.has_answered = true;
        Poll::Ready(path.map(|cells| self.graph.prepared.route(cells)))
    }

    /// The cells expanded for the latest answer, in order. A repair may expand a cell twice.
    pub fn expanded(&self) -> &[Cell] {
        &self.expanded
    }

    fn find_path(&mut self, budget: usize) -> Poll<Option<Vec<Cell>>> {
        let [start, goal] = self.ends();
        if !self.graph.is_free(start) || !self.graph.is_free(goal) {
            return Poll::Ready(None);
        }
        let (space, observer) = (space_of(&self.graph), &mut Observer::default());
        // To learn that a start is shut in, the search would cover all the rest of the map. Regions
        // say so for about the cost of this many cells.
        let patience = self.graph.size().area() / 128 + 64;
        for _ in 0..budget {
            if self.expanded.len() == patience
                && self.graph.prepared.regions().is_some_and(|all| !all.joins(start, goal))
            {
                return Poll::Ready(None);
            }
            match self.search.pop(&space) {
                Break(path) => return Poll::Ready(path),
                Continue(cell) => {
                    self.search.expand(&space, cell, observer);
                    self.expanded.push(cell);
                }
            }
        }
        Poll::Pending
    }
}
