//! A search with no goal, which gives every cell a cost.

use super::raster::{Layout, Node};
use crate::map::{Cell, Layer};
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
    /// If given, the search may end once it has the costs of these cells.
    pub until: Option<&'a [Cell]>,
    pub progress: &'a Progress,
}

/// What a [`Spread`] finds.
pub(crate) struct Surfaces {
    /// Infinite where there is no path.
    pub costs: Layer<f32>,
    /// The number of the nearest start, from 1, or 0 where there is no path.
    pub nearest: Option<Layer<u32>>,
}

/// Takes a search's nodes as they are settled.
pub(super) struct Recorder<'a> {
    spread: Spread<'a>,
    layout: Layout,
    costs: Vec<f32>,
    /// Empty unless it is wanted.
    nearest: Vec<u32>,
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
        Self { spread, layout, costs: vec![f32::INFINITY; size.area()], nearest, recorded: 0 }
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
        let done = (self.recorded as f32 / self.costs.len() as f32).min(1.0);
        self.spread.until != Some(&[]) && self.spread.progress.report(done).is_ok()
    }

    #[inline(always)]
    pub fn wants_parents(&self) -> bool {
        self.spread.finds_nearest
    }

    #[inline(always)]
    pub fn record(&mut self, node: Node, cost: f64) {
        let index = self.index(node);
        self.costs[index] = cost as f32;
        self.recorded += 1;
    }

    #[inline(always)]
    pub fn record_parent(&mut self, node: Node, parent: Node) {
        if self.wants_parents() {
            let [own, parents] = [node, parent].map(|node| self.index(node));
            self.nearest[own] = self.nearest[parents];
        }
    }

    pub fn finish(self) -> Result<Surfaces, Cancelled> {
        self.spread.progress.check()?;
        let size = self.layout.size;
        let nearest = self.wants_parents().then(|| Layer::new(size, self.nearest));
        Ok(Surfaces { costs: Layer::new(size, self.costs), nearest })
    }

    #[inline(always)]
    fn index(&self, node: Node) -> usize {
        self.layout.size.index(self.layout.cell(node))
    }
}
