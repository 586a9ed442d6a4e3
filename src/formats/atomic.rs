//! Writes that replace a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::FileError;
use super::error::Fault;
use crate::Progress;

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

/// The same, but it stops and leaves the old file as it was once its job has been cancelled.
pub(crate) fn write_unless_cancelled(
    path: &Path,
    progress: &Progress,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    write_atomically(path, |out| {
        let mut out = Cancellable { out, progress };
        write(&mut out)?;
        out.flush()
    })
}

struct Cancellable<'a> {
    out: &'a mut dyn Write,
    progress: &'a Progress,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.check().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.progress.check().map_err(io::Error::other)?;
        self.out.flush()
    }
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

#[cfg(test)]
#[test]
fn a_write_that_is_cancelled_even_after_its_last_byte_leaves_the_old_file() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let path = folder.path().join("kept.txt");
    fs::write(&path, "old").unwrap();
    let written = write_unless_cancelled(&path, &progress, |out| {
        out.write_all(b"new").inspect(|()| progress.cancel())
    });
    assert!(written.is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}
