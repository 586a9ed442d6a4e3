//! The parts of a file that holds more than one raster, and which of them is read.

use std::fmt;

use strum::{Display, IntoStaticStr};

use crate::formats::error::{Result, listed, refuse};

/// A way in which a file is divided. Each is chosen by the option of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum PartKind {
    /// A map in a zip archive.
    Entry,
    /// A level of an LDtk project.
    Level,
    /// A layer of a level.
    Layer,
    /// A band of a raster, named by its number from 1.
    Band,
}

/// A file's parts of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parts {
    /// What they are.
    pub kind: PartKind,
    /// All of them, in the file's order.
    pub names: Vec<String>,
    /// The positions in `names` of those that were read.
    pub chosen: Vec<usize>,
    /// Whether those were read only for want of a choice.
    pub is_undecided: bool,
}

impl Parts {
    /// Chooses the parts that are `given` by name, or else the `usual` ones, or else the only one.
    pub(in crate::formats) fn choose(
        kind: PartKind,
        names: Vec<String>,
        given: impl IntoIterator<Item: AsRef<str>>,
        usual: Vec<usize>,
    ) -> Result<Self> {
        if names.is_empty() {
            refuse!("it has no {kind} that holds a map");
        }
        let mut chosen = Vec::new();
        for name in given {
            chosen.extend(positions(kind, &names, name.as_ref())?);
        }
        if chosen.is_empty() {
            chosen = usual;
        }
        let is_undecided = chosen.is_empty() && names.len() > 1;
        if chosen.is_empty() {
            chosen.push(0);
        }
        chosen.sort_unstable();
        chosen.dedup();
        Ok(Self { kind, names, chosen, is_undecided })
    }

    /// So many bands, of which one may be `given` by its number from 1.
    pub(in crate::formats) fn bands(
        count: u32,
        given: Option<u32>,
        usual: Vec<usize>,
    ) -> Result<Self> {
        let names = (1..=count).map(|band| band.to_string()).collect();
        Self::choose(PartKind::Band, names, given.map(|band| band.to_string()), usual)
    }

    /// The part to read, where only one can be.
    pub(in crate::formats) fn only(&self) -> Result<usize> {
        match self.chosen[..] {
            [only] => Ok(only),
            _ => refuse!("only one {} can be read at a time, of {self}", self.kind),
        }
    }
}

/// The parts with a name. It may be in another case, and leave out the folder or group.
fn positions(kind: PartKind, names: &[String], wanted: &str) -> Result<Vec<usize>> {
    let tests: [&dyn Fn(&str) -> bool; 2] = [&|name| name == wanted, &|name| {
        let last = name.rsplit('/').next().unwrap_or(name);
        [name, last].iter().any(|name| name.to_lowercase() == wanted.to_lowercase())
    }];
    let passing = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&index| test(&names[index])).collect()
    };
    match tests.into_iter().map(passing).find(|found| !found.is_empty()) {
        Some(found) => Ok(found),
        None => refuse!("--{kind} {wanted} names no {kind} of it: it has {}", listed(names)),
    }
}

/// Lists the names.
impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&listed(&self.names))
    }
}
