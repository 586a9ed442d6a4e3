//! The options that several commands share.

use std::path::Path;
use std::str::FromStr;

use crate::formats::FileError;
use crate::map::typed::parse_cell;
use crate::scenario::Scene;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use super::failure::about;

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
    /// The start: X,Y from 0 at the top left; B3; latitude,longitude; or 376500E 3798000N
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    to: Option<String>,
    /// A stop on the way; repeat it for more
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    via: Vec<String>,
}

impl Stops {
    pub fn apply(&self, scene: &mut Scene, path: &Path) -> Result<(), FileError> {
        let cell = |option: &str, text: &String| {
            parse_cell(text, &scene.map)
                .map_err(|error| format!("{option}: {error}"))
                .map_err(about(path))
        };
        scene.start =
            self.from.as_ref().map(|text| cell("--from", text)).transpose()?.or(scene.start);
        scene.goal = self.to.as_ref().map(|text| cell("--to", text)).transpose()?.or(scene.goal);
        if !self.via.is_empty() {
            scene.via =
                self.via.iter().map(|text| cell("--via", text)).collect::<Result<_, _>>()?;
        }
        Ok(())
    }
}
