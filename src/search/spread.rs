//! A search with no goal, which gives every cell a cost.

use super::ShortestPathTree;
use super::raster::{Layout, Node};
use crate::map::{Cell, Layer};
use crate::memory::with_huge_pages;
use crate::{Cancelled, Progress};

/// What to search for.
#[derive(Clone, Copy)]
pub(crate) struct Spread<'a> {
    /// Costs are from the nearest of these free cells. There is at least one.
    pub starts: &'a [Cell],
    /// Whether costs are of the way to them instead.
    pub is_inward: bool,
    /// Whether to find which of them is the nearest.
    pub finds_nearest: bool,
    /// Whether to find each cell's path from the first of them, and no costs.
    pub finds_tree: bool,
    /// If given, the search may end once it has the costs of these cells.
    pub until: Option<&'a [Cell]>,
    pub progress: &'a Progress,
}

impl<'a> Spread<'a> {
    /// For every cell's cost from the nearest of some starts.
    pub fn outward(starts: &'a [Cell], progress: &'a Progress) -> Self {
        Self {
            starts,
            is_inward: false,
            finds_nearest: false,
            finds_tree: false,
            until: None,
            progress,
        }
    }
}

/// What a [`Spread`] finds.
pub(crate) struct Surfaces {
    /// Infinite where there is no path.
    pub costs: Option<Layer<f32>>,
    /// The number of the nearest start, from 1, or 0 where there is no path.
    pub nearest: Option<Layer<u32>>,
    pub tree: Option<ShortestPathTree>,
}

impl Surfaces {
    pub fn into_costs(self) -> Layer<f32> {
        self.costs.expect("only a tree has no costs")
    }
}

/// Takes a search's nodes as they are settled.
pub(super) struct Recorder<'a> {
    spread: Spread<'a>,
    layout: Layout,
    /// Each is empty unless it is wanted.
    costs: Vec<f32>,
    nearest: Vec<u32>,
    tree: Option<ShortestPathTree>,
    recorded: usize,
}

impl<'a> Recorder<'a> {
    pub fn new(spread: Spread<'a>, layout: Layout) -> Self {
        let (size, mut nearest) = (layout.size, Vec::new());
        if spread.finds_nearest {
            nearest = vec![0; size.area()];
            for (index, &start) in spread.starts.iter().enumerate().rev() {
                nearest[size.index(start)] = index as u32 + 1;
            }
        }
        let tree = spread.finds_tree.then(|| ShortestPathTree::new(size, spread.starts[0]));
        let cost_count = if spread.finds_tree { 0 } else { size.area() };
        let mut costs = with_huge_pages(Vec::with_capacity(cost_count));
        costs.resize(cost_count, f32::INFINITY);
        Self { spread, layout, costs, nearest, tree, recorded: 0 }
    }

    /// To be asked between buckets.
    #[inline(always)]
    pub fn wants_more(&mut self) -> bool {
        if let Some(awaited) = &mut self.spread.until {
            while let [first, rest @ ..] = awaited
                && self.costs[self.layout.size.index(*first)].is_finite()
            {
                *awaited = rest;
            }
        }
        let done = (self.recorded as f32 / self.layout.size.area() as f32).min(1.0);
        self.spread.until != Some(&[]) && self.spread.progress.report(done).is_ok()
    }

    #[inline(always)]
    pub fn wants_parents(&self) -> bool {
        self.spread.finds_nearest || self.spread.finds_tree
    }

    #[inline(always)]
    pub fn record(&mut self, node: Node, cost: f64) {
        if !self.spread.finds_tree {
            let index = self.index(node);
            self.costs[index] = cost as f32;
        }
        self.recorded += 1;
    }

    #[inline(always)]
    pub fn record_parent(&mut self, node: Node, parent: Node) {
        if let Some(tree) = &mut self.tree {
            tree.set_parent(self.layout.cell(node), self.layout.cell(parent));
        } else if self.spread.finds_nearest {
            let [own, parents] = [node, parent].map(|node| self.index(node));
            self.nearest[own] = self.nearest[parents];
        }
    }

    pub fn finish(self) -> Result<Surfaces, Cancelled> {
        self.spread.progress.check()?;
        let size = self.layout.size;
        let nearest = self.spread.finds_nearest.then(|| Layer::new(size, self.nearest));
        let costs = (!self.spread.finds_tree).then(|| Layer::new(size, self.costs));
        Ok(Surfaces { costs, nearest, tree: self.tree })
    }

    #[inline(always)]
    fn index(&self, node: Node) -> usize {
        self.layout.size.index(self.layout.cell(node))
    }
}
