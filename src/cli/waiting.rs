//! Shows how far long work has got.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::Progress;

/// Does some work, with a bar on a terminal if it takes more than a moment.
pub fn with_bar<T>(doing: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    const PAUSE: Duration = Duration::from_millis(300);
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let (is_working, has_ended) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
            let bar = ProgressBar::new(1000).with_style(style.expect("a valid template"));
            let bar = bar.with_message(doing).with_finish(ProgressFinish::AndClear);
            while has_ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * 1000.0) as u64);
            }
        });
        let _is_working = is_working;
        work(progress)
    })
}
