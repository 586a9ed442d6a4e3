//! Where the files beside a file are looked for.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::archive::Zip;
use super::error::Result;

#[derive(Clone)]
pub(super) enum Folder {
    Disk,
    Archive(Rc<RefCell<Zip>>),
    /// A pipe or pasted text has nothing beside it.
    Nowhere,
}

impl Folder {
    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Archive(zip) => zip.borrow().index_of(path).is_some(),
            Self::Nowhere => false,
        }
    }

    /// The first of some files that is here.
    pub fn find(&self, paths: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
        paths.into_iter().find(|path| self.has(path))
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        match self {
            _ if !self.has(path) => super::error::refuse!("there is no such file"),
            Self::Archive(zip) => zip.borrow_mut().unpack(path),
            _ => Ok(std::fs::read(path)?),
        }
    }

    /// Parses a text file, and names it in any fault.
    pub fn parse<T>(&self, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let parsed = self.read(path).and_then(|bytes| parse(&encoding_rs::UTF_8.decode(&bytes).0));
        parsed.map_err(|fault| fault.within(path.display()))
    }
}
