//! When each cell was expanded, for a search that is too long to keep a trace of.

use crate::map::{Cell, Size};
use crate::memory::with_huge_pages;

/// Two bytes a cell. Time is counted in ticks of many steps, which on any large map are still fewer
/// than one ring of the frontier takes.
pub(crate) struct ExpansionTimes {
    size: Size,
    /// The tick at which each cell was first expanded, or 0 if it never was.
    ticks: Vec<u16>,
    /// A tick is 2 to this power steps.
    tick_bits: u32,
    /// The steps of the searches that came before the current one.
    pub(super) steps_before: usize,
}

impl ExpansionTimes {
    /// For so many searches of a map, one after another.
    pub fn new(size: Size, searches: usize) -> Self {
        // The knight's search makes two passes.
        let most_steps = 2 * size.area() * searches;
        let tick_bits = (most_steps >> u16::BITS).next_power_of_two().ilog2();
        Self { size, ticks: with_huge_pages(vec![0; size.area()]), tick_bits, steps_before: 0 }
    }

    /// The tick that a step belongs to. They count from 1.
    #[inline(always)]
    pub fn tick_of(&self, step: u64) -> u16 {
        step.div_ceil(self.steps_per_tick()).min(u16::MAX.into()) as u16
    }

    #[inline(always)]
    pub fn steps_per_tick(&self) -> u64 {
        1 << self.tick_bits
    }

    /// The ticks of row `y`.
    pub fn row(&self, y: u32) -> &[u16] {
        &self.ticks[self.size.index(Cell::new(0, y))..][..self.size.width() as usize]
    }

    /// A step at which a cell had just been expanded, if it ever was.
    pub fn step_after(&self, cell: Cell) -> Option<u64> {
        let tick = self.ticks[self.size.index(cell)];
        (tick > 0).then(|| u64::from(tick) * self.steps_per_tick())
    }

    /// Cells have been expanded by a step of the current search.
    #[inline(always)]
    pub(super) fn record(&mut self, cells: impl IntoIterator<Item = Cell>, step: usize) {
        let tick = self.tick_of((self.steps_before + step) as u64);
        for cell in cells {
            let first = &mut self.ticks[self.size.index(cell)];
            if *first == 0 {
                *first = tick;
            }
        }
    }
}
