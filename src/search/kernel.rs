//! The one interface that every search answers.

use super::trace::Trace;
use crate::map::Cell;

/// A start, and a goal unless the search should cover all that it can reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    pub start: Cell,
    pub goal: Option<Cell>,
}

/// How a search ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ending {
    /// Every cell from the start to the goal.
    pub path: Option<Vec<Cell>>,
    /// How many cells were settled.
    pub expanded: usize,
    /// How many steps a trace of the search has: `expanded`, and any that back up.
    pub steps: usize,
}

impl Ending {
    pub fn after(expanded: usize, path: Option<Vec<Cell>>) -> Self {
        Self { path, expanded, steps: expanded }
    }
}

pub(crate) trait Kernel: Send + Sync {
    /// Takes up to `budget` steps and takes them off it. With no trace to keep, a kernel may run
    /// over to finish a bucket. A kernel gets a trace at every call or at none, and no call after
    /// it has ended.
    fn advance(&mut self, budget: &mut usize, trace: Option<&mut Trace>) -> Option<Ending>;
}

pub(crate) type AnyKernel = Box<dyn Kernel>;

/// A method with no steps to show, done in its first call.
pub(crate) struct AtOnce<F>(pub F);

impl<F: FnMut() -> Ending + Send + Sync> Kernel for AtOnce<F> {
    fn advance(&mut self, _: &mut usize, _: Option<&mut Trace>) -> Option<Ending> {
        Some(self.0())
    }
}

/// A kernel that is chosen at its first call, when it is known whether it is watched.
pub(crate) struct Deferred<F> {
    choose: F,
    chosen: Option<AnyKernel>,
}

impl<F: Fn(bool) -> AnyKernel> Deferred<F> {
    pub fn new(choose: F) -> Self {
        Self { choose, chosen: None }
    }
}

impl<F: Fn(bool) -> AnyKernel + Send + Sync> Kernel for Deferred<F> {
    fn advance(&mut self, budget: &mut usize, trace: Option<&mut Trace>) -> Option<Ending> {
        self.chosen.get_or_insert_with(|| (self.choose)(trace.is_some())).advance(budget, trace)
    }
}

/// Two passes, of which the second is made from what the first found.
pub(crate) struct TwoPass<First, Next> {
    first: Option<(First, Next)>,
    second: Option<(AnyKernel, Ending)>,
}

impl<First: Kernel, Next: FnOnce(First) -> Option<AnyKernel>> TwoPass<First, Next> {
    /// `next` gives nothing where the first pass has shown that there is no path.
    pub fn new(first: First, next: Next) -> Self {
        Self { first: Some((first, next)), second: None }
    }
}

impl<First: Kernel, Next: FnOnce(First) -> Option<AnyKernel> + Send + Sync> Kernel
    for TwoPass<First, Next>
{
    fn advance(&mut self, budget: &mut usize, mut trace: Option<&mut Trace>) -> Option<Ending> {
        if let Some((first, _)) = &mut self.first {
            let ending = first.advance(budget, trace.as_deref_mut())?;
            let Some(second) = self.first.take().and_then(|(first, next)| next(first)) else {
                return Some(ending);
            };
            self.second = Some((second, ending));
        }
        let (kernel, first) = self.second.as_mut().filter(|_| *budget > 0)?;
        let Ending { path, expanded, steps } = kernel.advance(budget, trace)?;
        Some(Ending { path, expanded: first.expanded + expanded, steps: first.steps + steps })
    }
}
