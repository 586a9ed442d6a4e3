//! What a file leaves open, and the user must answer.

use std::fmt;

use super::Parts;
use super::error::listed;
use crate::number::count;

/// Something that a file leaves open and a route depends on. Until the file is read again with the
/// answer, its map is only a likely one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Answered by [`units`](super::ReadOptions::units) or
    /// [`cell_size`](super::ReadOptions::cell_size).
    Units,
    /// Answered by [`z_unit`](super::ReadOptions::z_unit).
    VerticalUnit,
    /// What its values mean. Answered by [`reading`](super::ReadOptions::reading).
    Meaning {
        /// Why that is not plain.
        doubt: &'static str,
        /// Each value as a legend names it, with its number of cells, commonest first. It is empty
        /// where there are thousands.
        values: Vec<(String, usize)>,
        /// The options of the commands that would say.
        options: String,
    },
    /// Which of several parts to read. Answered by the option for their kind.
    Part(Parts),
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Units => f.write_str(
                "its coordinates could be degrees, metres or feet: \
                 say which with --units degrees|m|ft, or give --cell-size",
            ),
            Self::VerticalUnit => {
                f.write_str("its elevations could be metres or feet: say which with --z-unit m|ft")
            }
            Self::Meaning { doubt, values, options } => {
                let counted =
                    |(name, cells): &(String, usize)| format!("{name} ({})", count(*cells));
                let found = match &values[..] {
                    [] => "It has thousands of different values".into(),
                    _ => {
                        let values: Vec<_> = values.iter().map(counted).collect();
                        format!("Its values, with their numbers of cells, are {}", listed(&values))
                    }
                };
                write!(f, "{doubt}. {found}. Say what they mean with {options}")
            }
            Self::Part(parts @ Parts { kind, .. }) => {
                write!(f, "it has more than one {kind}: choose with --{kind} among {parts}")
            }
        }
    }
}
