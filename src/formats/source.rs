//! A file's bytes, a block at a time, so that a large one is never in memory beside its map.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::error::{Fault, Result};
use crate::map::Size;
use crate::{Progress, memory};

/// Small enough to stay in the processor's cache between being read and being parsed.
pub(super) const BLOCK: usize = 64 << 10;

/// An open file. Reading it reports progress and stops when cancelled.
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub progress: &'a Progress,
    /// Whether `path` can be opened again, unlike a pipe or embedded bytes.
    pub on_disk: bool,
    /// The size in bytes, or 0 for a pipe.
    length: u64,
    reader: Box<dyn Read + 'a>,
    fetched: u64,
    ended: bool,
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

impl<'a> Source<'a> {
    pub fn open(path: &'a Path, progress: &'a Progress) -> Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let source = Self::new(path, file, metadata.len(), progress)?;
        Ok(Self { on_disk: metadata.is_file(), ..source })
    }

    pub fn new(
        path: &'a Path,
        reader: impl Read + 'a,
        length: u64,
        progress: &'a Progress,
    ) -> Result<Self> {
        let mut source = Self {
            path,
            progress,
            on_disk: false,
            length,
            reader: Box::new(reader),
            fetched: 0,
            ended: false,
            buffer: Vec::new(),
            start: 0,
            lines_read: 0,
        };
        source.fetch()?;
        Ok(source)
    }

    /// Drops a byte-order mark, and turns UTF-16 into UTF-8.
    pub fn into_text(mut self) -> Result<Self> {
        match Encoding::for_bom(self.head()) {
            None => Ok(self),
            Some((encoding, mark)) if encoding == UTF_8 => Ok(Self { start: mark, ..self }),
            Some((encoding, _)) => {
                let text = encoding.decode(&self.rest()?).0.into_owned();
                let length = text.len() as u64;
                let source = Self::new(self.path, Cursor::new(text), length, self.progress)?;
                Ok(Self { on_disk: self.on_disk, ..source })
            }
        }
    }

    /// The next bytes, without taking them: at first, a whole block or the whole file.
    pub fn head(&self) -> &[u8] {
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
        self.buffer.try_reserve_exact(unfetched + BLOCK).map_err(Fault::new)?;
        while !self.ended {
            self.fetch()?;
        }
        self.buffer.drain(..std::mem::take(&mut self.start));
        Ok(std::mem::take(&mut self.buffer))
    }

    /// Takes the next line that is not blank. A line ends in LF, CR or CR LF.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        loop {
            let (length, ending) = self.measure_line()?;
            if length + ending == 0 {
                return Ok(None);
            }
            let range = self.start..self.start + length;
            self.start = range.end + ending;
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
            let unread = self.head();
            let found = memchr::memchr2(b'\n', b'\r', &unread[searched..]);
            searched = found.map_or(unread.len(), |at| searched + at);
            match unread[searched..] {
                [b'\r', b'\n', ..] => return Ok((searched, 2)),
                [] | [b'\r'] if !self.ended => self.fetch()?,
                [] => return Ok((searched, 0)),
                _ => return Ok((searched, 1)),
            }
        }
    }

    fn fetch(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        self.buffer.try_reserve(BLOCK)?;
        let count = self.reader.by_ref().take(BLOCK as u64).read_to_end(&mut self.buffer)?;
        self.ended = count < BLOCK;
        self.fetched += count as u64;
        let fraction = self.fetched as f32 / self.length.max(self.fetched).max(1) as f32;
        self.progress.report(fraction).map_err(io::Error::other)
    }
}
