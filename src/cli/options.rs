//! The options that several commands share.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::formats::{FileError, read_points};
use crate::map::typed::parse_cell;
use crate::scenario::{Scene, SearchError};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

pub const RACE_LIMIT: &str = "a race has at most four algorithms";

/// Parses one of an enum's names, and lists them in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray
        + FromStr<Err = strum::ParseError>
        + Into<&'static str>
        + Copy
        + Send
        + Sync
        + 'static,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&variant| variant.into()))
        .try_map(|name| name.parse::<T>())
}

/// Takes each option's name, whether it was given, whether it would be used, and what it is for.
pub fn refuse_unused(options: &[(&str, bool, bool, &str)]) -> Result<(), String> {
    match options.iter().find(|&&(_, is_given, is_used, _)| is_given && !is_used) {
        Some((name, .., purpose)) => {
            Err(format!("{name} does not apply here: it is for {purpose}"))
        }
        None => Ok(()),
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Ends")]
pub struct Stops {
    /// The start: X,Y from 0 at the top left; B3; latitude,longitude; 376500E 3798000N; or a file of
    /// points. With several, costs are from the nearest
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    from: Vec<String>,
    /// The goal
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    to: Option<String>,
    /// A stop on the way; repeat it for more
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    via: Vec<String>,
}

impl Stops {
    pub fn apply(&self, scene: &mut Scene, path: &Path) -> Result<(), FileError> {
        let Scene { map, names, .. } = scene;
        let mut cells = |option: &str, texts: &[String]| {
            let mut cells = Vec::new();
            for text in texts {
                match parse_cell(text, map) {
                    Ok(cell) => cells.push(cell),
                    Err(_) if names_file(text) => {
                        let points = read_points(text.as_ref(), map)?;
                        cells.extend(points.iter().map(|point| point.cell));
                        names.splice(..0, points.into_iter().map(|it| (it.cell, it.name)));
                    }
                    Err(error) => {
                        return Err(FileError::new(path, format_args!("{option}: {error}")));
                    }
                }
            }
            Ok(cells)
        };
        let starts = cells("--from", &self.from)?;
        let (goals, via) = (cells("--to", self.to.as_slice())?, cells("--via", &self.via)?);
        if goals.len() > 1 {
            return Err(FileError::new(
                path,
                format_args!("--to takes one point, and was given {}", goals.len()),
            ));
        }
        if starts.len() > 1 && !scene.scenario.adds_costs() {
            return Err(FileError::new(path, format_args!("--from: {}", SearchError::Surface)));
        }
        if let Some((&start, others)) = starts.split_first() {
            (scene.start, scene.other_starts) = (Some(start), others.into());
        }
        scene.goal = goals.first().copied().or(scene.goal);
        if !via.is_empty() {
            scene.via = via;
        }
        Ok(())
    }

    /// The files of points that it names.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.from
            .iter()
            .chain(&self.to)
            .chain(&self.via)
            .filter(|text| names_file(text))
            .map(PathBuf::from)
    }
}

/// A name that only looks like a file's counts too, so that the message is about the file.
fn names_file(text: &str) -> bool {
    let is_word = |ending: &str| ending.len() > 2 && ending.chars().all(char::is_alphabetic);
    Path::new(text).exists() || text.rsplit_once('.').is_some_and(|(_, ending)| is_word(ending))
}
