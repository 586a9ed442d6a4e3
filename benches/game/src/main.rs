//! Times what a game asks of Pathscope, beside `bevy_northstar`, and checks every answer.
//!
//! Given Moving AI `.scen` files, it adds their maps to the generated ones. Given `queries`,
//! `repairs` or `units`, it prints only that table.

mod levels;
mod queries;
mod repairs;
mod units;

use std::time::Instant;

/// What some work gives, and the milliseconds that it takes.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    let result = work();
    (result, began.elapsed().as_secs_f64() * 1e3)
}

fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) * percent / 100]
}

fn main() {
    let (files, tables): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it.ends_with(".scen"));
    let is_wanted = |table: &str| tables.is_empty() || tables.iter().any(|it| it == table);
    if is_wanted("queries") {
        queries::print(files.iter().map(|file| levels::moving_ai(file)).chain(levels::generated()));
    }
    if is_wanted("repairs") {
        repairs::print(levels::generated());
    }
    if is_wanted("units") {
        // Any wall would cut the chambers in two.
        units::print(levels::generated().take(2));
    }
}
