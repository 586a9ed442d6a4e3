//! The options that say how to read a file.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};

use super::options::one_of;
use crate::Progress;
use crate::formats::{
    self, FileError, GridUnit, Legend, Opened, ReadOptions, Reading, VerticalUnit,
};
use crate::scenario::Scenario;

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading the file")]
#[command(group = ArgGroup::new("table").args(["walls", "free", "legend"]))]
pub struct ReadingArgs {
    /// What its values are
    #[arg(long = "as", value_name = "READING")]
    meaning: Option<Meaning>,
    /// The values that are walls, such as 1,5..9, '#~' or dark; the rest are free
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    walls: Option<String>,
    /// The values that are free; the rest are walls
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    free: Option<String>,
    /// A cost for each value, such as 10=2.5,80=wall,*=1
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    legend: Option<Legend>,
    /// The layer of a Tiled or LDtk level; repeat it for more of Tiled's
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// The level of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The band of a raster, from 1
    #[arg(long, value_name = "N")]
    band: Option<u32>,
    /// The map in a zip archive that has several
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// Read only the part between two corners, typed as ends are
    #[arg(long, value_name = "CORNER", num_args = 2, allow_hyphen_values = true, action = clap::ArgAction::Set)]
    crop: Option<Vec<String>>,
    /// What to open it as
    #[arg(long, value_parser = one_of::<Scenario>())]
    scenario: Option<Scenario>,
    /// The unit of a raster's coordinates
    #[arg(long, value_parser = one_of::<GridUnit>())]
    units: Option<GridUnit>,
    /// The unit of its elevations
    #[arg(long, value_parser = one_of::<VerticalUnit>())]
    z_unit: Option<VerticalUnit>,
    /// The side of a cell, in place of what the file states
    #[arg(long, value_name = "METRES")]
    cell_size: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Meaning {
    Heights,
    TerrainRgb,
    Terrarium,
    Walls,
    Costs,
}

impl ReadingArgs {
    pub fn options(&self) -> Result<ReadOptions, String> {
        let side = self.walls.as_deref().map(Legend::walls);
        let side = side.or(self.free.as_deref().map(Legend::free));
        let reading = match (self.meaning, side, self.legend.clone()) {
            (None | Some(Meaning::Walls), Some(legend), _)
            | (None | Some(Meaning::Walls | Meaning::Costs), _, Some(legend)) => {
                Some(Reading::Legend(legend))
            }
            (None, None, None) => None,
            (Some(meaning), None, None) => Some(match meaning {
                Meaning::Heights => Reading::Heights,
                Meaning::TerrainRgb => Reading::TerrainRgb,
                Meaning::Terrarium => Reading::Terrarium,
                Meaning::Walls => Reading::Walls,
                Meaning::Costs => Reading::Costs,
            }),
            _ => return Err("--walls, --free and --legend do not go with that --as".into()),
        };
        Ok(ReadOptions {
            scenario: self.scenario,
            reading,
            entry: self.entry.clone(),
            level: self.level.clone(),
            layers: self.layer.clone(),
            band: self.band,
            crop: self.crop.clone().and_then(|corners| corners.try_into().ok()),
            units: self.units,
            z_unit: self.z_unit,
            cell_size: self.cell_size,
        })
    }

    /// Opens one file, or several tiles as one.
    pub fn open(&self, paths: &[PathBuf]) -> Result<Opened, FileError> {
        let options = self.options().map_err(|cause| FileError::new(&paths[0], cause))?;
        formats::read_mosaic(paths, &options, &Progress::default())
    }

    /// Opens a map that leaves no question open, and has no layer that would be passed over unasked.
    pub fn open_for_routing(&self, paths: &[PathBuf]) -> Result<Opened, FileError> {
        let opened = self.open(paths)?;
        if let Some(question) = opened.question {
            let causes: String = opened.notes.iter().map(|note| format!("{note}; ")).collect();
            let cause = causes.replace(char::is_control, " ") + &question.to_string();
            return Err(FileError::new(&paths[0], cause));
        }
        if let Some((layer, own)) =
            opened.scene.idle_layers().next().filter(|_| self.scenario.is_none())
        {
            let scenario = opened.scene.scenario;
            let cause = format!(
                "its {layer} layer is for {own}; remove it, or give --scenario {scenario} to do without it"
            );
            return Err(FileError::new(&paths[0], cause));
        }
        Ok(opened)
    }
}
