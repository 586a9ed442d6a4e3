//! The two halves of opening a file: decoding it, and making a scene of it under some options.

use std::path::{Path, PathBuf};

use super::decoders::{self, Decoded};
use super::error::{Fault, Result, refuse};
use super::folder::Folder;
use super::raster::{Raster, read_tiles};
use super::source::Source;
use super::{FileError, Format, Opened, PartKind, ReadOptions};
use crate::Progress;
use crate::map::{Map, Projection};
use crate::scenario::{Scenario, Scene};

/// A file that has been decoded, and can be opened under one reading after another.
#[derive(Clone)]
pub(crate) struct Contents {
    name: PathBuf,
    body: Body,
}

#[derive(Clone)]
enum Body {
    Raster(Box<Raster>),
    /// A scene says what it means itself.
    Scene(Box<Opened>),
}

impl Contents {
    pub fn of_files(
        paths: &[impl AsRef<Path>],
        options: &ReadOptions,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let paths = paths.iter().map(AsRef::as_ref);
        Self::of(paths.map(|path| (path.into(), Source::open(path, progress))), options, progress)
    }

    pub fn of_bytes(
        name: &Path,
        bytes: &[u8],
        options: &ReadOptions,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let source = Source::in_memory(name.into(), bytes.into(), Folder::Nowhere, progress);
        Self::of([(name.into(), Ok(source))].into_iter(), options, progress)
    }

    fn of(
        sources: impl ExactSizeIterator<Item = (PathBuf, Result<Source>)>,
        options: &ReadOptions,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let is_alone = sources.len() == 1;
        let decode = |source| decoders::decode(source, options);
        let mut files = sources.map(|(path, source)| (path, source.and_then(decode)));
        let (name, first) = files.next().ok_or_else(|| FileError::new("", "no file was named"))?;
        let body = match first {
            Ok(Decoded::Scene(opened)) if is_alone => Body::Scene(opened),
            first => {
                let files = [(name.clone(), first)].into_iter().chain(files);
                let tiles = files.map(|(path, file)| (path, file.and_then(Decoded::into_dataset)));
                Body::Raster(Box::new(read_tiles(tiles, options)?))
            }
        };
        progress.report(1.0).map_err(|cancelled| Fault::from(cancelled).in_file(&name))?;
        Ok(Self { name, body })
    }

    /// Every so many of its cells, so that no side has more than `most`.
    #[cfg(feature = "gui")]
    pub fn sampled(&self, most: u32) -> Self {
        let body = self.raster().map(|raster| Body::Raster(Box::new(raster.sampled(most))));
        Self { name: self.name.clone(), body: body.unwrap_or_else(|| self.body.clone()) }
    }

    #[cfg(feature = "gui")]
    pub fn raster(&self) -> Option<&Raster> {
        if let Body::Raster(raster) = &self.body { Some(raster) } else { None }
    }

    pub fn open(self, options: &ReadOptions) -> Result<Opened, FileError> {
        open(self.body, options).map_err(|fault| fault.in_file(&self.name))
    }
}

fn open(body: Body, options: &ReadOptions) -> Result<Opened> {
    let mut opened = match body {
        Body::Raster(raster) => {
            raster.check_parts(options)?;
            raster.into_scene(options)?
        }
        Body::Scene(opened) => {
            refuse_raster_options(&opened, options)?;
            *opened
        }
    };
    if let Some(wanted) = options.scenario.filter(|&wanted| wanted != opened.scene.scenario) {
        if let Some(reading) = options.reading.as_ref() {
            refuse!("--scenario {wanted} does not go with reading it as {reading}");
        }
        let choices: Vec<&str> = opened.opens_as.iter().map(Into::into).collect();
        refuse!("this {} opens as {}, not as {wanted}", opened.format, choices.join(" or "));
    }
    refuse_unused(&opened, options)?;
    opened.notes.extend(doubt_about_place(&opened.scene.map));
    opened.scene.rules.cell_size = options.cell_size.or(opened.scene.rules.cell_size);
    Ok(opened)
}

fn refuse_raster_options(opened: &Opened, options: &ReadOptions) -> Result<()> {
    let what = if opened.format == Format::Scene { "a scene" } else { "a knight's board" };
    if options.reading.is_some() {
        refuse!("--as, --walls, --free and --legend do not apply to {what}");
    }
    if options.crop.is_some() {
        refuse!("--crop does not apply to {what}");
    }
    // The archive that it came from has used that one.
    match options.parts_given().find(|&kind| kind != PartKind::Entry) {
        Some(kind) => refuse!("--{kind} does not apply to {what}"),
        None => Ok(()),
    }
}

fn refuse_unused(opened: &Opened, options: &ReadOptions) -> Result<()> {
    let (format, Scene { scenario, map, .. }) = (opened.format, &opened.scene);
    let is_terrain = *scenario == Scenario::Mountains;
    if options.units.is_some() && (format == Format::Scene || map.georeference.is_none()) {
        refuse!("--units does not apply: this {format} has no coordinates of an unknown unit");
    }
    if options.z_unit.is_some() && (format == Format::Scene || !is_terrain) {
        refuse!("--z-unit does not apply: it is for imported elevations");
    }
    if options.cell_size.is_some() && !is_terrain && *scenario != Scenario::Grid {
        refuse!(
            "--cell-size does not apply: it is for grids and mountains, and this opens as {scenario}"
        );
    }
    Ok(())
}

fn doubt_about_place(map: &Map) -> Option<String> {
    let crs = map.georeference.as_ref()?.crs.as_ref()?;
    match Projection::new(map) {
        Err(_) => {
            Some(format!("its coordinate system, {crs}, is not one that can be placed on Earth"))
        }
        Ok(projection) => projection.lacks_datum_shift().then(|| {
            format!("the datum of {crs} has no known shift to WGS84, so places can be 1 km off")
        }),
    }
}
