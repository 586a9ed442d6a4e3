//! Writes that replace a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::FileError;
use super::error::Fault;

/// Replaces the file at `path` with what `write` writes, through a buffer.
///
/// A failure or a kill leaves the old file whole. A symbolic link is followed, and the old file's
/// permissions are kept. A device or a pipe, which cannot be replaced, is written to directly.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let buffered = |file: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(64 << 10, file);
        write(&mut out)?;
        out.flush()
    };
    let replace = || match begin(path)? {
        None => buffered(&mut File::create(path)?),
        Some(mut file) => {
            buffered(&mut file)?;
            file.commit()
        }
    };
    replace().map_err(|error| not_written(path, error))
}

/// Whether [`write_atomically`] could begin to write to `path`. It changes nothing there.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    begin(path).map(drop).map_err(|error| not_written(path, error))
}

/// The file that is to replace the one at `path`, or `None` for a device or a pipe.
fn begin(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(old) if !old.is_file() => Ok(None),
        // Renaming over a file takes no permission on the file itself.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Err(error),
        _ => AtomicWriteFile::open(follow_links(path)?).map(Some),
    }
}

fn not_written(path: &Path, error: io::Error) -> FileError {
    Fault::from(error).within("not written").in_file(path)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
