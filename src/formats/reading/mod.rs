//! The one step that gives a raster's values a meaning, and makes a scene of them.

mod grid;
mod infer;
mod keys;
mod legend;
mod terrain;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(super) use grid::check_covered;
pub(crate) use keys::Prices;
pub use legend::{Legend, Price};

use super::coordinates::Statement;
use super::error::{Result, refuse};
use super::raster::{Description, Raster, ValueKind};
use super::{Format, Opened, PartKind, Question, ReadOptions};
use crate::scenario::Scenario;

/// What the values of a file mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reading {
    /// Mountains, whose elevations are the values.
    Heights,
    /// Mountains, from colours in Mapbox's Terrain-RGB encoding.
    TerrainRgb,
    /// Mountains, from colours in Mapzen's Terrarium encoding.
    Terrarium,
    /// A grid whose walls are the usual ones for its values: what is not 0, dark pixels, or `#`.
    Walls,
    /// A grid whose weights are the values. Negative, infinite or missing is a wall.
    Costs,
    /// A grid whose walls and weights come from a table.
    Legend(Legend),
}

impl Reading {
    /// The scenario that it gives.
    pub fn scenario(&self) -> Scenario {
        match self {
            Self::Heights | Self::TerrainRgb | Self::Terrarium => Scenario::Mountains,
            Self::Walls | Self::Costs | Self::Legend(_) => Scenario::Grid,
        }
    }
}

impl From<Legend> for Reading {
    fn from(legend: Legend) -> Self {
        Self::Legend(legend)
    }
}

/// As `--as` or `--legend` takes it.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Heights => "heights",
            Self::TerrainRgb => "terrain-rgb",
            Self::Terrarium => "terrarium",
            Self::Walls => "walls",
            Self::Costs => "costs",
            Self::Legend(legend) => return legend.fmt(f),
        })
    }
}

/// A reading, and why it may be the wrong one.
pub(crate) struct Choice {
    pub reading: Reading,
    pub doubt: Option<&'static str>,
}

impl Raster {
    /// The reading that the options give, or else the one that the file suggests.
    pub(crate) fn choose_reading(&self, options: &ReadOptions) -> Choice {
        match (&options.reading, options.scenario) {
            (Some(Reading::Walls), _) => infer::walls(self),
            (Some(reading), _) => reading.clone().into(),
            (None, Some(Scenario::Mountains)) => Reading::Heights.into(),
            (None, Some(Scenario::Grid)) => match infer::reading(self) {
                plain @ Choice { doubt: None, .. }
                    if plain.reading.scenario() == Scenario::Grid =>
                {
                    plain
                }
                _ => infer::walls(self),
            },
            (None, _) => infer::reading(self),
        }
    }

    /// Whether the user must still say which part to read, or what its values mean.
    #[cfg(feature = "gui")]
    pub(crate) fn is_in_doubt(&self, options: &ReadOptions) -> bool {
        self.description.parts.iter().any(|parts| parts.is_undecided)
            || self.choose_reading(options).doubt.is_some()
    }

    /// The letters of the start and the goal in a drawn map, among those that a legend does not price.
    pub(crate) fn end_letters(&self, prices: &Prices) -> [Option<f32>; 2] {
        match self.description.format {
            Format::Characters => infer::end_letters(&self.values, |it| prices.named(it).is_none()),
            _ => [None; 2],
        }
    }

    pub(super) fn into_scene(self, options: &ReadOptions) -> Result<Opened> {
        let Choice { reading, doubt } = self.choose_reading(options);
        let description = self.description.clone();
        let mut question = match (description.parts.iter().find(|it| it.is_undecided), doubt) {
            (Some(parts), _) => Some(Question::Part(parts.clone())),
            (None, Some(doubt)) => Some(infer::question(&self, doubt)),
            _ if description.lacks_unit && options.cell_size.is_none() => Some(Question::Units),
            _ => None,
        };
        let mut notes = description.notes.clone();
        let scene = match reading.scenario() {
            Scenario::Mountains => {
                let metres = terrain::metres_per_value(&description, options.z_unit);
                if let (None, Statement::Unknown(name)) =
                    (metres, &description.stated.metres_per_height)
                {
                    notes.push(format!("the unit of its elevations, {name}, is not understood"));
                }
                question = question.or(metres.is_none().then_some(Question::VerticalUnit));
                let scene = terrain::scene(self, &reading, metres.unwrap_or(1.0))?;
                notes.extend(terrain::doubt_about_encoding(&scene, &reading));
                scene
            }
            _ => grid::scene(self, &reading, options, &mut notes)?,
        };
        let opens_as = opens_as(&description);
        let Description { format, queries, companions, is_from_archive, parts, .. } = description;
        let reading = Some(reading);
        Ok(Opened {
            scene,
            format,
            reading,
            parts,
            opens_as,
            question,
            queries,
            notes,
            companions,
            is_from_archive,
        })
    }

    /// Refuses an option that chooses among parts which the file does not have.
    pub(super) fn check_parts(&self, options: &ReadOptions) -> Result<()> {
        let Description { parts, format, .. } = &self.description;
        let is_absent = |kind: &PartKind| parts.iter().all(|parts| parts.kind != *kind);
        match options.parts_given().find(is_absent) {
            Some(kind) => refuse!("--{kind} does not apply: this {format} has no {kind} to choose"),
            None => Ok(()),
        }
    }
}

impl From<Reading> for Choice {
    fn from(reading: Reading) -> Self {
        Self { reading, doubt: None }
    }
}

fn opens_as(description: &Description) -> Vec<Scenario> {
    match description.kind {
        _ if description.format == Format::Table => {
            vec![Scenario::Grid, Scenario::Mountains, Scenario::Knight]
        }
        ValueKind::Number | ValueKind::Grey { .. } => vec![Scenario::Grid, Scenario::Mountains],
        ValueKind::Character | ValueKind::Colour | ValueKind::Tile => vec![Scenario::Grid],
    }
}
