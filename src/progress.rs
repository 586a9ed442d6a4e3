//! Progress and cancellation, shared between a long job and whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// A handle on a long job. Clones refer to the same job; the default is one that nobody watches.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    fraction_bits: AtomicU32,
    cancelled: AtomicBool,
}

/// The job stopped because [`Progress::cancel`] was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// Records how much is done, from 0 to 1, and tells the job whether to go on.
    pub fn report(&self, fraction: f32) -> Result<(), Cancelled> {
        self.0.fraction_bits.store(fraction.to_bits(), Relaxed);
        self.check()
    }

    /// Tells the job whether to go on.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// The last fraction reported.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction_bits.load(Relaxed))
    }

    /// Asks the job to stop at its next report.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }
}
