//! A file's bytes, a block at a time, so that a large one is never in memory beside its map.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::error::{Fault, Result};
use super::folder::Folder;
use crate::map::Size;
use crate::{Progress, memory};

/// Small enough to stay in the processor's cache between being read and being parsed.
pub(super) const BLOCK: usize = 64 << 10;

/// An open file. Reading it reports progress and stops when cancelled.
pub(super) struct Source {
    pub path: PathBuf,
    pub progress: Progress,
    pub folder: Folder,
    /// Whether these bytes are those of the file at `path`, unlike a pipe's or an archive's.
    pub can_reopen: bool,
    /// The size in bytes, or 0 for a pipe.
    length: u64,
    /// `None` once all of it has been fetched.
    file: Option<File>,
    fetched: u64,
    buffer: Vec<u8>,
    /// Where the unread part of `buffer` begins.
    start: usize,
    lines_read: usize,
}

/// A line of text that is not blank, without the space around it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a [u8],
    /// With that space, in which a tab may stand for an empty value.
    pub untrimmed: &'a [u8],
}

impl Line<'_> {
    pub fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::new(format_args!("line {}: {cause}", self.number))
    }
}

/// The runs of text between white space.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

impl Source {
    pub fn open(path: &Path, progress: &Progress) -> Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let folder = if metadata.is_file() { Folder::Disk } else { Folder::Nowhere };
        let mut source = Self {
            can_reopen: metadata.is_file(),
            length: metadata.len(),
            file: Some(file),
            ..Self::in_memory(path.into(), Vec::new(), folder, progress)
        };
        source.fetch()?;
        Ok(source)
    }

    pub fn in_memory(path: PathBuf, bytes: Vec<u8>, folder: Folder, progress: &Progress) -> Self {
        Self {
            path,
            progress: progress.clone(),
            folder,
            can_reopen: false,
            length: bytes.len() as u64,
            file: None,
            fetched: bytes.len() as u64,
            buffer: bytes,
            start: 0,
            lines_read: 0,
        }
    }

    /// Opens a file that this one names.
    pub fn open_beside(&self, path: &Path) -> Result<Self> {
        match &self.folder {
            Folder::Disk if path.is_file() => Self::open(path, &self.progress),
            folder => {
                Ok(Self::in_memory(path.into(), folder.read(path)?, folder.clone(), &self.progress))
            }
        }
    }

    /// The same file, with other bytes in the place of its own.
    pub fn rewritten(self, bytes: Vec<u8>) -> Self {
        Self::in_memory(self.path, bytes, self.folder, &self.progress)
    }

    /// Drops a byte-order mark, and turns UTF-16 into UTF-8.
    pub fn into_text(mut self) -> Result<Self> {
        match Encoding::for_bom(self.head()) {
            None => Ok(self),
            Some((encoding, mark)) if encoding == UTF_8 => Ok(Self { start: mark, ..self }),
            Some((encoding, _)) => {
                let text = encoding.decode(&self.rest()?).0.into_owned();
                Ok(self.rewritten(text.into_bytes()))
            }
        }
    }

    /// The next bytes, without taking them: at first, a block or else the whole file.
    pub fn head(&self) -> &[u8] {
        &self.unread()[..self.unread().len().min(BLOCK)]
    }

    /// Whether [`Source::head`] reaches the end of the file.
    pub fn is_short(&self) -> bool {
        self.file.is_none() && self.unread().len() <= BLOCK
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// The size in bytes, or 0 for a pipe.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// How many of the cells that a header claims are worth making room for.
    pub fn room_for(&self, size: Size, least_bytes_a_cell: u64) -> Result<usize> {
        let most = self.length.div_ceil(least_bytes_a_cell) as usize;
        if most >= size.area() {
            memory::check(size, memory::TO_LOAD)?;
        }
        Ok(most.min(size.area()))
    }

    /// Takes all that is left.
    pub fn rest(&mut self) -> Result<Vec<u8>> {
        let unfetched = self.length.saturating_sub(self.fetched) as usize;
        if self.file.is_some() {
            self.buffer.try_reserve_exact(unfetched + BLOCK).map_err(Fault::new)?;
        }
        while self.file.is_some() {
            self.fetch()?;
        }
        self.buffer.drain(..std::mem::take(&mut self.start));
        Ok(std::mem::take(&mut self.buffer))
    }

    /// Takes so many bytes, or fewer at the end of the file.
    pub fn take(&mut self, count: usize) -> Result<&[u8]> {
        while self.unread().len() < count && self.file.is_some() {
            self.fetch()?;
        }
        let range = self.start..self.buffer.len().min(self.start.saturating_add(count));
        self.advance(range.len())?;
        Ok(&self.buffer[range])
    }

    pub fn skip(&mut self, mut count: usize) -> Result<()> {
        while count > 0 {
            match self.take(count.min(BLOCK))?.len() {
                0 => break,
                taken => count -= taken,
            }
        }
        Ok(())
    }

    fn advance(&mut self, count: usize) -> Result<()> {
        let is_new_block = (self.start + count) / BLOCK > self.start / BLOCK;
        self.start += count;
        if is_new_block && self.file.is_none() {
            let read = self.fetched - self.unread().len() as u64;
            self.progress.report(read as f32 / self.fetched as f32)?;
        }
        Ok(())
    }

    /// Takes the next line that is not blank. A line ends in LF, CR or CR LF.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        loop {
            let (length, ending) = self.measure_line()?;
            if length + ending == 0 {
                return Ok(None);
            }
            let range = self.start..self.start + length;
            self.advance(length + ending)?;
            self.lines_read += 1;
            if !self.buffer[range.clone()].trim_ascii().is_empty() {
                let untrimmed = &self.buffer[range];
                let text = untrimmed.trim_ascii();
                return Ok(Some(Line { number: self.lines_read, text, untrimmed }));
            }
        }
    }

    /// Buffers the next line, and gives its length and the length of its ending.
    fn measure_line(&mut self) -> io::Result<(usize, usize)> {
        let mut searched = 0;
        loop {
            let unread = self.unread();
            let found = memchr::memchr2(b'\n', b'\r', &unread[searched..]);
            searched = found.map_or(unread.len(), |at| searched + at);
            match unread[searched..] {
                [b'\r', b'\n', ..] => return Ok((searched, 2)),
                [] | [b'\r'] if self.file.is_some() => self.fetch()?,
                [] => return Ok((searched, 0)),
                _ => return Ok((searched, 1)),
            }
        }
    }

    fn fetch(&mut self) -> io::Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        self.buffer.drain(..std::mem::take(&mut self.start));
        self.buffer.try_reserve(BLOCK)?;
        let count = file.take(BLOCK as u64).read_to_end(&mut self.buffer)?;
        self.file.take_if(|_| count < BLOCK);
        self.fetched += count as u64;
        let fraction = self.fetched as f32 / self.length.max(self.fetched).max(1) as f32;
        self.progress.report(fraction).map_err(io::Error::other)
    }
}
