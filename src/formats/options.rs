//! What the user can say about a file that the file does not say itself.

use std::fmt;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::scenario::Scenario;

/// How to read a file. The default leaves everything to the file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// What to open the file as.
    pub scenario: Option<Scenario>,
    /// The unit of a raster's coordinates, in place of any that the file states.
    pub units: Option<GridUnit>,
    /// The unit of imported elevations, in place of any that the file states.
    pub z_unit: Option<VerticalUnit>,
    /// The side of a cell in metres. It becomes the scene's rule, and settles [`Question::Units`].
    pub cell_size: Option<f64>,
}

/// What a grid's corner and cell size are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
pub enum VerticalUnit {
    /// Metres.
    #[strum(serialize = "m")]
    Metres,
    /// International feet.
    #[strum(serialize = "ft")]
    Feet,
}

/// Something that a file leaves open and a route depends on. The map takes metres until the file
/// is read again with the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Answered by [`ReadOptions::units`] or [`ReadOptions::cell_size`].
    Units,
    /// Answered by [`ReadOptions::z_unit`].
    VerticalUnit,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Units => {
                "its coordinates could be degrees, metres or feet: \
                 say which with --units degrees|m|ft, or give --cell-size"
            }
            Self::VerticalUnit => {
                "its elevations could be metres or feet: say which with --z-unit m|ft"
            }
        })
    }
}
