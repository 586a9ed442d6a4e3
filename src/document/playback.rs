//! Where a run's timeline stands, and how fast it moves.

use std::time::Duration;

/// How fast a run plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Speed {
    /// Whatever makes the run last [`Playback::USUAL_LENGTH`].
    #[default]
    Auto,
    /// So many steps a second.
    Steps(f64),
    /// Straight to the end.
    Instant,
}

impl Speed {
    /// From this many steps a second, a run is shown at once.
    pub const FASTEST: f64 = 1e7;

    /// The speed nearest to a rate.
    pub fn of_rate(steps: f64) -> Self {
        if steps >= Self::FASTEST { Self::Instant } else { Self::Steps(steps.max(1.0)) }
    }
}

/// A playhead. It outlives edits: the new search is shown at the same step, or finished.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playback {
    /// How fast it moves while playing.
    pub speed: Speed,
    /// Whether a step forward or back is one line of pseudo-code.
    pub goes_by_line: bool,
    /// The last line run, among those of its step, unless all have been.
    line: Option<usize>,
    /// In steps; infinite once finished, so that it stays at the end however long the run becomes.
    position: f64,
    is_playing: bool,
    played_for: Duration,
}

impl Playback {
    /// How long a run lasts at [`Speed::Auto`], in seconds.
    pub const USUAL_LENGTH: f64 = 8.0;

    /// The step that it stands at, which may be beyond the run's last.
    pub fn step(&self) -> u64 {
        self.position as u64
    }

    /// Where it stands among the lines that its step runs, unless it is at the last.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether it is moving.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Whether it stands at the end, wherever that is.
    pub fn is_finished(&self) -> bool {
        self.position.is_infinite()
    }

    /// How long it has played since it last restarted.
    pub fn played_for(&self) -> Duration {
        self.played_for
    }

    /// Steps a second, for a run of so many.
    pub fn rate(&self, steps: u64) -> f64 {
        match self.speed {
            Speed::Auto => (steps as f64 / Self::USUAL_LENGTH).max(1.0),
            Speed::Steps(rate) => rate,
            Speed::Instant => f64::INFINITY,
        }
    }

    /// Plays from the beginning.
    pub fn restart(&mut self) {
        *self = Self {
            speed: self.speed,
            goes_by_line: self.goes_by_line,
            is_playing: true,
            ..Self::default()
        };
    }

    /// Pauses or plays; from the end, restarts.
    pub fn toggle(&mut self) {
        self.line = None;
        if self.is_finished() { self.restart() } else { self.is_playing = !self.is_playing }
    }

    /// Stays where it is.
    pub fn pause(&mut self) {
        self.is_playing = false;
    }

    /// Pauses at a step of a run of so many.
    pub fn seek(&mut self, step: u64, steps: u64) {
        self.is_playing = false;
        self.line = None;
        self.position = if step >= steps && step > 0 { f64::INFINITY } else { step as f64 };
    }

    /// Pauses partway through a step.
    pub fn seek_line(&mut self, step: u64, line: usize) {
        self.seek(step, u64::MAX);
        self.line = Some(line);
    }

    /// Goes to the end.
    pub fn finish(&mut self) {
        self.seek(u64::MAX, 0);
    }

    pub(super) fn advance(&mut self, elapsed: Duration, steps: u64) {
        if self.is_playing && steps > 0 && !elapsed.is_zero() {
            self.played_for += elapsed;
            self.position += self.rate(steps) * elapsed.as_secs_f64();
            if self.position >= steps as f64 {
                self.finish();
            }
        }
    }
}
