//! Work done on another thread.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::Progress;

/// A result on its way. Dropping the job cancels it.
///
/// Each job has a thread of its own: a pool on a small machine has one or two, and a long export
/// would hold up the answer to a dragged end.
pub struct Job<T> {
    result: Mutex<Receiver<T>>,
    progress: Progress,
    began: Instant,
}

impl<T: Send + 'static> Job<T> {
    /// Starts the work.
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        Self::spawn_then(work, || ())
    }

    /// The same, and calls `announce` once the result can be taken.
    pub fn spawn_then(
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        announce: impl FnOnce() + Send + 'static,
    ) -> Self {
        let ((sender, receiver), progress) = (channel(), Progress::default());
        let shared = progress.clone();
        std::thread::spawn(move || sender.send(work(&shared)).map(|()| announce()));
        Self { result: Mutex::new(receiver), progress, began: Instant::now() }
    }

    /// The result, if it is ready or becomes so within `patience`. It is given once.
    pub fn take(&mut self, patience: Duration) -> Option<T> {
        match self.result.get_mut().ok()?.recv_timeout(patience) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("a background job panicked"),
        }
    }

    /// The same for a job that may be under way, which is gone once it has given its result.
    pub fn finish(job: &mut Option<Self>, patience: Duration) -> Option<T> {
        let result = job.as_mut()?.take(patience)?;
        *job = None;
        Some(result)
    }

    /// Tells the work to stop. It can still give a result.
    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// Whether it has been told to stop.
    pub fn is_cancelled(&self) -> bool {
        self.progress.check().is_err()
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }

    /// How long it has been running.
    pub fn age(&self) -> Duration {
        self.began.elapsed()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
