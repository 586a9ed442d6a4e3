//! One decoder for each format. A decoder knows how its files store values, and not what they mean.

pub(super) mod array;
pub(super) mod ascii_grid;
pub(super) mod bil;
pub(super) mod characters;
mod geotiff;
mod hgt;
mod ldtk;
mod moving_ai;
mod picture;
mod raw;
pub(super) mod ros;
mod samples;
mod table;
mod tiled;

use super::error::{Result, refuse};
use super::identify::{identify, identify_rows, is_gzip, is_zip};
use super::raster::{Dataset, Parts};
use super::source::Source;
use super::{Format, Opened, Question, ReadOptions, archive, scene};
use crate::scenario::Scenario;

pub(super) enum Decoded {
    Dataset(Box<Dataset>),
    Scene(Box<Opened>),
}

pub(super) fn decode(source: Source, options: &ReadOptions) -> Result<Decoded> {
    if is_zip(source.head()) {
        let (source, entries) = archive::unzip(source, options.entry.as_deref())?;
        let name = source.path.display().to_string();
        let decoded = decode_unpacked(source, options).map_err(|fault| fault.within(&name))?;
        Ok(decoded.in_zip(name, entries).in_archive())
    } else if options.entry.is_some() {
        refuse!("--entry does not apply: this is not a zip archive");
    } else if is_gzip(source.head()) {
        Ok(decode_unpacked(archive::gunzip(source)?, options)?.in_archive())
    } else {
        decode_unpacked(source, options)
    }
}

fn decode_unpacked(source: Source, options: &ReadOptions) -> Result<Decoded> {
    let (mut format, mut source) = identify(source)?;
    let is_array = format == Format::Table && array::is_array(source.head());
    let mut notes = Vec::new();
    if is_array {
        source = array::unwrap(source, &mut notes)?;
        format = identify_rows(&source);
    }
    let mut dataset = match format {
        Format::Scene => return Ok(Decoded::Scene(Box::new(scene::read(source, options)?))),
        // Capacities have more digits than a raster's values keep.
        Format::Table if options.scenario == Some(Scenario::Knight) => {
            return Ok(Decoded::Scene(Box::new(table::read_board(source, is_array)?)));
        }
        Format::Table | Format::Points => table::decode(source, is_array),
        Format::Characters => characters::decode(source),
        Format::AsciiGrid => ascii_grid::decode(source),
        Format::GeoTiff => geotiff::decode(source, options.band),
        Format::Hgt => hgt::decode(source),
        Format::Bil => bil::decode(source, options.band),
        Format::Raw => raw::decode(source),
        Format::Png | Format::Netpbm | Format::Bmp | Format::Jpeg | Format::WebP => {
            match ros::description_of(&source) {
                Some(description) => ros::decode(description),
                None => picture::decode(source, format),
            }
        }
        Format::Ros => ros::decode(source),
        Format::Tiled => tiled::decode(source, &options.layers),
        Format::Ldtk => ldtk::decode(source, options.level.as_deref(), &options.layers),
        Format::MovingAiMap => moving_ai::decode_map(source),
        Format::MovingAiScenario => moving_ai::decode_scenario(source),
    }?;
    dataset.description.notes.extend(notes);
    Ok(Decoded::Dataset(Box::new(dataset)))
}

impl Decoded {
    pub fn into_dataset(self) -> Result<Dataset> {
        match self {
            Self::Dataset(dataset) => Ok(*dataset),
            Self::Scene(_) => refuse!("a scene or a board cannot be joined to other files"),
        }
    }

    fn in_archive(mut self) -> Self {
        match &mut self {
            Self::Dataset(dataset) => dataset.description.is_from_archive = true,
            Self::Scene(opened) => opened.is_from_archive = true,
        }
        self
    }

    fn in_zip(self, name: String, entries: Parts) -> Self {
        match self {
            Self::Dataset(mut dataset) => {
                dataset.description.parts.insert(0, entries);
                // They are in the archive, where nothing can overwrite them.
                dataset.description.companions.clear();
                dataset.metadata.sidecars.clear();
                Self::Dataset(Box::new(dataset.within(name)))
            }
            Self::Scene(mut opened) => {
                opened.question = entries.is_undecided.then_some(Question::Part(entries));
                Self::Scene(opened)
            }
        }
    }
}
