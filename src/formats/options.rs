//! What the user can say about a file that the file does not say itself.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::{PartKind, Parts, Reading};
use crate::scenario::Scenario;

/// How to read a file. The default leaves everything to the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReadOptions {
    /// What to open the file as.
    pub scenario: Option<Scenario>,
    /// What its values mean. It settles [`Meaning`](super::Question::Meaning).
    pub reading: Option<Reading>,
    /// Which map of a zip archive to read.
    pub entry: Option<String>,
    /// Which level of an LDtk project to read.
    pub level: Option<String>,
    /// Which layers of a level to read.
    pub layers: Vec<String>,
    /// Which band of a raster to read, from 1.
    pub band: Option<u32>,
    /// Two opposite corners of the part to read, typed as [cells](crate::map::typed::parse_cell) are.
    pub crop: Option<[String; 2]>,
    /// The unit of a raster's coordinates, in place of any that the file states.
    pub units: Option<GridUnit>,
    /// The unit of imported elevations, in place of any that the file states.
    pub z_unit: Option<VerticalUnit>,
    /// The side of a cell in metres. It becomes the scene's rule, and makes `units` needless.
    pub cell_size: Option<f64>,
}

impl ReadOptions {
    /// Asks for some of a file's parts by their positions, and forgets any choice within the old ones.
    pub fn choose(&mut self, parts: &Parts, positions: &[usize]) {
        let names = positions.iter().filter_map(|&index| parts.names.get(index).cloned());
        let (names, is_new) = (Vec::from_iter(names), positions != parts.chosen);
        let first = names.first().cloned();
        match parts.kind {
            PartKind::Entry => self.entry = first,
            PartKind::Level => self.level = first,
            PartKind::Layer => self.layers = names,
            PartKind::Band => self.band = first.and_then(|band| band.parse().ok()),
        }
        if is_new && parts.kind == PartKind::Entry {
            (self.level, self.band) = (None, None);
        }
        if is_new && matches!(parts.kind, PartKind::Entry | PartKind::Level) {
            self.layers.clear();
        }
    }

    pub(super) fn parts_given(&self) -> impl Iterator<Item = PartKind> {
        let given = [
            (PartKind::Entry, self.entry.is_some()),
            (PartKind::Level, self.level.is_some()),
            (PartKind::Layer, !self.layers.is_empty()),
            (PartKind::Band, self.band.is_some()),
        ];
        given.into_iter().filter(|(_, is_given)| *is_given).map(|(kind, _)| kind)
    }
}

/// What a grid's corner and cell size are measured in.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
pub enum GridUnit {
    /// Longitude and latitude.
    #[strum(serialize = "degrees")]
    Degrees,
    /// Metres.
    #[strum(serialize = "m")]
    Metres,
    /// International feet, or the foot that the grid's `.prj` names.
    #[strum(serialize = "ft")]
    Feet,
}

/// What elevations are measured in.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
pub enum VerticalUnit {
    /// Metres.
    #[strum(serialize = "m")]
    Metres,
    /// International feet.
    #[strum(serialize = "ft")]
    Feet,
}
