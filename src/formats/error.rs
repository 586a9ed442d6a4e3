//! What went wrong with a file.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::map::{Size, SizeError};
use crate::search::SearchError;
use crate::{Cancelled, OutOfMemory};

/// One message with the file, the place in it and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct FileError {
    path: PathBuf,
    fault: Fault,
}

impl FileError {
    /// An error about the file at `path`.
    pub fn new(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Fault::new(cause).in_file(path.as_ref())
    }

    /// The same for a search, which may only have been cancelled.
    pub(crate) fn of_search(path: &Path, error: SearchError) -> Self {
        match error {
            SearchError::Cancelled(cancelled) => Fault::from(cancelled).in_file(path),
            error => Self::new(path, error),
        }
    }

    /// The message without the file's name.
    pub fn cause(&self) -> String {
        self.fault.to_string()
    }

    /// Whether the job was cancelled, and nothing is wrong with the file.
    pub fn is_cancelled(&self) -> bool {
        matches!(self.fault, Fault::Cancelled(_))
    }

    /// Whether the map is too large for the memory there is, and nothing is wrong with the file.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self.fault, Fault::Memory(_))
    }
}

/// A [`FileError`] that does not yet name its file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("{0}")]
    Refused(String),
}

pub(super) type Result<T, E = Fault> = std::result::Result<T, E>;

/// Returns a [`Fault`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::formats::error::Fault::Refused(format!($($message)*)))
    };
}
pub(super) use refuse;

impl Fault {
    pub fn new(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    pub fn wrong_count(size: Size, found: usize) -> Self {
        Self::new(format_args!("expected {} values for {size} cells, found {found}", size.area()))
    }

    /// Puts a place, such as a line or a layer, before the cause.
    pub fn within(self, place: impl Display) -> Self {
        match self {
            Self::Refused(cause) => Self::new(format_args!("{place}: {cause}")),
            other => other,
        }
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        error.downcast::<Cancelled>().map_or_else(Self::new, Self::from)
    }
}

impl From<SizeError> for Fault {
    fn from(error: SizeError) -> Self {
        Self::new(error)
    }
}

/// A word from a file, cut short and made safe for a terminal.
pub(super) fn quoted(word: &[u8]) -> String {
    const LONGEST: usize = 40;
    let shown = String::from_utf8_lossy(&word[..word.len().min(LONGEST)]);
    let cut = if word.len() > LONGEST { "…" } else { "" };
    format!("“{}{cut}”", shown.replace(char::is_control, "\u{fffd}"))
}

/// Names from a file, with commas between, cut short and made safe for a terminal.
pub(super) fn listed(names: &[String]) -> String {
    const MOST: usize = 20;
    let list = names[..names.len().min(MOST)].join(", ").replace(char::is_control, "\u{fffd}");
    if names.len() > MOST { list + " and more" } else { list }
}
