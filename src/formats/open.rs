//! Knows a file by its content, and hands it to its reader.

use std::path::{Path, PathBuf};

use strum::Display;

use super::error::{Fault, Result, refuse};
use super::source::Source;
use super::{FileError, Query, Question, ReadOptions};
use super::{ascii_grid, geotiff, hgt, image, moving_ai, queries, scene, table};
use crate::Progress;
use crate::map::{Map, Projection};
use crate::scenario::{Scenario, Scene};

/// A kind of file that can be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Format {
    /// Rows of numbers, with or without a size before them.
    #[strum(serialize = "number table")]
    Table,
    /// An ArcGIS ASCII grid.
    #[strum(serialize = "ArcGIS ASCII grid")]
    AsciiGrid,
    /// A TIFF of one band.
    #[strum(serialize = "GeoTIFF")]
    GeoTiff,
    /// An SRTM `.hgt`.
    #[strum(serialize = "SRTM tile")]
    Hgt,
    /// A height map, or a picture of walls.
    #[strum(serialize = "PNG")]
    Png,
    /// A Moving AI `.map`.
    #[strum(serialize = "Moving AI map")]
    MovingAiMap,
    /// A Moving AI `.scen`, with the map that it names.
    #[strum(serialize = "Moving AI scenario")]
    MovingAiScenario,
    /// Pathscope's own JSON.
    #[strum(serialize = "scene")]
    Scene,
}

/// A file that has been read.
#[derive(Clone, Debug)]
pub struct Opened {
    /// What it holds. Only a scene file has ends.
    pub scene: Scene,
    /// What kind of file it is.
    pub format: Format,
    /// The scenarios that [`ReadOptions::scenario`] can open it as.
    pub opens_as: Vec<Scenario>,
    /// What the user must answer before a route over it means anything.
    pub question: Option<Question>,
    /// The queries of a `.scen`.
    pub queries: Vec<Query>,
    /// What the file states that is not understood, or holds that is not used.
    pub notes: Vec<String>,
    /// The other files that were read with it, such as a `.prj`.
    pub companions: Vec<PathBuf>,
}

impl Opened {
    pub(super) fn new(format: Format, scene: Scene) -> Self {
        let (question, queries, notes, companions) = Default::default();
        Self { opens_as: vec![scene.scenario], scene, format, question, queries, notes, companions }
    }
}

/// Opens a map or a scene of any [`Format`].
pub fn read(path: &Path, options: &ReadOptions, progress: &Progress) -> Result<Opened, FileError> {
    let opened = Source::open(path, progress).and_then(|source| read_source(source, options));
    opened.map_err(|fault| fault.in_file(path))
}

/// Opens bytes in memory as [`read`] would a file called `name`, with no other file beside it.
pub fn read_bytes(
    name: &Path,
    bytes: &[u8],
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Opened, FileError> {
    let source = Source::new(name, bytes, bytes.len() as u64, progress);
    source.and_then(|source| read_source(source, options)).map_err(|fault| fault.in_file(name))
}

/// Where [`default_terrain`] is, and whose data it is.
pub const DEFAULT_TERRAIN_CREDIT: &str = "Cumberland Mountains, Tennessee. Public-domain SRTM elevations, from matplotlib's sample data.";

/// The mountains that Pathscope starts with.
pub fn default_terrain() -> Scene {
    let bytes = include_bytes!("../../assets/jacksboro.tif");
    let opened = read_bytes("jacksboro.tif".as_ref(), bytes, &<_>::default(), &<_>::default());
    Scene {
        note: DEFAULT_TERRAIN_CREDIT.into(),
        ..opened.expect("the embedded terrain is a valid GeoTIFF").scene
    }
}

fn read_source(source: Source, options: &ReadOptions) -> Result<Opened> {
    let progress = source.progress;
    let (format, source) = identify(source)?;
    let mut opened = read_as(format, source, options)?;
    if let Some(wanted) = options.scenario.filter(|&wanted| wanted != opened.scene.scenario) {
        let choices: Vec<&str> = opened.opens_as.iter().map(Into::into).collect();
        refuse!("this {format} opens as {}, not as {wanted}", choices.join(" or "));
    }
    refuse_unused(&opened, options)?;
    opened.notes.extend(doubt_about_place(&opened.scene.map));
    opened.scene.rules.cell_size = options.cell_size.or(opened.scene.rules.cell_size);
    progress.report(1.0)?;
    Ok(opened)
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
    if options.cell_size.is_some() && !is_terrain {
        refuse!("--cell-size does not apply: it is for mountains, and this opens as {scenario}");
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

fn read_as(format: Format, source: Source, options: &ReadOptions) -> Result<Opened> {
    match format {
        Format::Table => table::read(source, options),
        Format::AsciiGrid => ascii_grid::read(source, options),
        Format::GeoTiff => geotiff::read(source, options),
        Format::Hgt => hgt::read(source, options),
        Format::Png => image::read(source, options),
        Format::MovingAiMap => moving_ai::read_map(source),
        Format::MovingAiScenario => moving_ai::read_scenario(source),
        Format::Scene => scene::read(source, options),
    }
}

fn identify(source: Source) -> Result<(Format, Source)> {
    let format = match source.head() {
        [] => refuse!("the file is empty"),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::GeoTiff,
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, 8, ..] => {
            refuse!("this is a compressed archive: unpack it and open the map inside")
        }
        _ if hgt::is_named(source.path) => Format::Hgt,
        _ => {
            let source = source.into_text()?;
            return Ok((identify_text(source.head().trim_ascii_start())?, source));
        }
    };
    Ok((format, source))
}

fn identify_text(head: &[u8]) -> Result<Format> {
    let first_line = head.split(|byte| b"\r\n".contains(byte)).next().unwrap_or(head);
    let keyword_length = first_line.iter().take_while(|b| b.is_ascii_alphabetic()).count();
    Ok(match &first_line[..keyword_length].to_ascii_lowercase()[..] {
        _ if head.starts_with(b"{") => Format::Scene,
        _ if (head.starts_with(b"/") || head.starts_with(b"```"))
            && head.iter().take(1024).any(|&byte| byte == b'{') =>
        {
            return Err(Fault::new(
                "line 1: a scene is plain JSON, and must begin with {; take out its comments or Markdown fences",
            ));
        }
        _ if head.iter().take(1024).any(|&byte| byte == 0) => {
            return Err(Fault::new(
                "not a format that Pathscope reads: a number table, an ASCII grid, a GeoTIFF, \
                 an SRTM .hgt, a PNG, a Moving AI map or scenario, or a scene",
            ));
        }
        _ if ascii_grid::is_header(first_line) => Format::AsciiGrid,
        b"type" | b"height" | b"width" => Format::MovingAiMap,
        b"version" => Format::MovingAiScenario,
        _ if queries::names_a_map(first_line) => Format::MovingAiScenario,
        _ => Format::Table,
    })
}
