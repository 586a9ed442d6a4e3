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
    let replace = || match fs::metadata(path) {
        Ok(old) if !old.is_file() => buffered(&mut File::create(path)?),
        // Renaming over a file takes no permission on the file itself.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        _ => {
            let mut file = AtomicWriteFile::open(follow_links(path)?)?;
            buffered(&mut file)?;
            file.commit()
        }
    };
    replace().map_err(|error| Fault::from(error).within("not written").in_file(path))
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
