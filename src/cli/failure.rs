//! Why a command stopped.

use std::fmt::Display;
use std::path::Path;

use crate::formats::FileError;

pub type Result<T = super::Status> = std::result::Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
}

/// Makes any error one about a file.
pub fn about<E: Display>(path: &Path) -> impl Fn(E) -> FileError {
    move |cause| FileError::new(path, cause)
}
