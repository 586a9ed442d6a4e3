//! Picks the kernel for a method.

use fearless_simd::Level;

use super::depth_first::DepthFirst;
use super::flood::{DEAREST_MOVE, Dive, Flood};
use super::kernel::{AnyKernel, Deferred, Ends, Kernel};
use super::ordered::{Ordered, TwoEnded};
use super::plan::{Plan, Policy};
use super::scratch::Scratch;
use super::space::{Cost, FloodSpace, Space};
use super::{Algorithm, Method, Node, Ties};
use crate::map::Cell;

/// What the searches on one map share: their spare memory, and the CPU's vector instructions.
#[derive(Clone)]
pub(crate) struct Engine {
    pub scratch: Scratch,
    pub level: Level,
}

impl Default for Engine {
    fn default() -> Self {
        Self { scratch: Scratch::default(), level: Level::new() }
    }
}

impl Engine {
    /// One of the general algorithms, on the flood where that gives the same answer.
    pub fn fastest<S: FloodSpace>(&self, space: &S, ends: Ends, method: Method) -> AnyKernel {
        let floods = space.dearest() <= DEAREST_MOVE;
        match (method.algorithm, ends.goal) {
            (Algorithm::Auto, Some(goal)) if floods => {
                Box::new(Flood::guided(space, ends.start, goal, &self.scratch, self.level))
            }
            (Algorithm::Auto | Algorithm::Dijkstra, _)
                if floods && method.ties == Ties::LowestH =>
            {
                Box::new(Flood::new(space, ends, &self.scratch, self.level))
            }
            (Algorithm::Astar, Some(goal))
                if floods && S::IS_COARSE && Dive::suits(space, method) =>
            {
                let (engine, space) = (self.clone(), space.clone());
                Box::new(Deferred::new(move |is_watched| match is_watched {
                    true => engine.in_order(&space, ends, method),
                    false => {
                        Box::new(Dive::new(&space, ends.start, goal, &engine.scratch, engine.level))
                    }
                }))
            }
            _ => self.in_order(space, ends, method),
        }
    }

    /// One of the general algorithms, a node at a time.
    pub fn in_order<S: Space>(&self, space: &S, ends: Ends, method: Method) -> AnyKernel {
        let policy = match (method.algorithm, ends.goal) {
            (Algorithm::Bidirectional, Some(goal)) => {
                return Box::new(TwoEnded::new(space, ends.start, goal, method, &self.scratch));
            }
            (Algorithm::Dfs, _) => {
                return Box::new(DepthFirst::new(space, ends, method, &self.scratch));
            }
            (Algorithm::Auto | Algorithm::Astar | Algorithm::Jps, _) => Policy::CostAndEstimate,
            (Algorithm::Greedy, _) => Policy::Estimate,
            (Algorithm::Bfs, _) => Policy::Queue,
            _ => Policy::Cost,
        };
        Box::new(self.ordered(space, policy, ends, method))
    }

    pub fn ordered<S: Space>(
        &self,
        space: &S,
        policy: Policy,
        ends: Ends,
        method: Method,
    ) -> Ordered<S> {
        Ordered::new(Plan::new(space.clone(), policy, method, ends.goal), ends.start, &self.scratch)
    }

    /// Tells `settled` the cost from `start` of every node that can be reached.
    pub fn cover<S: FloodSpace>(
        &self,
        space: &S,
        start: Cell,
        mut settled: impl FnMut(Node, Cost),
    ) {
        let ends = Ends { start, goal: None };
        if space.dearest() <= DEAREST_MOVE {
            return Flood::new(space, ends, &self.scratch, self.level).cover(settled);
        }
        let mut search = self.ordered(space, Policy::Cost, ends, Method::default());
        search.advance(&mut { usize::MAX }, None);
        search.costs().for_each(|(node, cost)| settled(node, cost));
    }
}
