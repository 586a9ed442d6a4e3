//! The evenly spaced lines that coordinates along one axis lie on.

use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
pub struct Lattice {
    pub first: f64,
    pub step: f64,
    pub lines: u64,
}

impl Lattice {
    /// `None` unless there are two lines or more, and every coordinate is on one.
    pub fn of(coordinates: impl Iterator<Item = f64>) -> Option<Self> {
        /// How far from its line, in steps, rounding may have put a coordinate.
        const TOLERANCE: f64 = 0.1;
        let distinct: FxHashSet<u64> = coordinates.map(f64::to_bits).collect();
        let mut sorted: Vec<f64> = distinct.into_iter().map(f64::from_bits).collect();
        sorted.sort_by(f64::total_cmp);
        let (first, span) = (*sorted.first()?, sorted.last()? - sorted.first()?);

        // The smallest gap has the error of two roundings, so it serves only to count the steps.
        let gaps = sorted.array_windows().map(|[a, b]| b - a).filter(|&gap| gap > span * 1e-7);
        let smallest = gaps.clone().reduce(f64::min).filter(|_| span.is_finite())?;
        let steps: f64 = gaps.map(|gap| (gap / smallest).round()).sum();
        let lattice = Self { first, step: span / steps, lines: steps as u64 + 1 };
        let is_on_a_line =
            |&at: &f64| (lattice.steps_to(at) - lattice.steps_to(at).round()).abs() <= TOLERANCE;
        sorted.iter().all(is_on_a_line).then_some(lattice)
    }

    fn steps_to(self, coordinate: f64) -> f64 {
        (coordinate - self.first) / self.step
    }

    pub fn line_of(self, coordinate: f64) -> u32 {
        (self.steps_to(coordinate) + 0.5) as u32
    }
}
