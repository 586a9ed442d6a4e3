//! The files that describe a raster or a picture from beside it: a world file, a `.prj` and GDAL's `.aux.xml`.

use std::path::{Path, PathBuf};

use geotiff_reader::transform::GeoTransform;
use serde::Deserialize;

use super::coordinates::{Stated, named_length};
use super::error::{Fault, Result, refuse};
use super::folder::Folder;
use super::metadata::Metadata;
use super::numbers::parse_number;
use super::prj;
use super::source::Source;

/// Adds them to what a file says itself. As in GDAL, an `.aux.xml` corrects the file, and a world
/// file counts only where the file is silent. `band` counts from 0.
pub(super) fn complete(own: Metadata, source: &Source, band: usize) -> Result<Metadata> {
    let (path, folder) = (&source.path, &source.folder);
    let aux_xml = [path.with_added_extension("aux.xml")];
    let mut metadata = read_first(folder, aux_xml, |text| parse_aux_xml(text, band))?.or(own);
    if metadata.transform.is_none() {
        metadata = metadata.or(read_first(folder, world_files(path), parse_world_file)?);
    }
    if metadata.transform.is_some() && metadata.stated.crs.is_none() {
        metadata = metadata.or(prj::read_beside(path, folder)?);
    }
    Ok(metadata)
}

/// Parses the first of some files that exists.
pub(super) fn read_first(
    folder: &Folder,
    paths: impl IntoIterator<Item = PathBuf>,
    parse: impl Fn(&str) -> Result<Metadata>,
) -> Result<Metadata> {
    let Some(path) = folder.find(paths) else { return Ok(Metadata::default()) };
    let metadata = folder.parse(&path, parse)?;
    Ok(Metadata { sidecars: vec![path], ..metadata })
}

/// For `dem.tif`: `dem.tfw`, `dem.tifw` and `dem.wld`, in either case.
fn world_files(raster: &Path) -> impl Iterator<Item = PathBuf> {
    let extension = raster.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let short: String = extension.chars().take(1).chain(extension.chars().last()).collect();
    let extensions = [format!("{short}w"), format!("{extension}w"), "wld".into()];
    let in_both_cases =
        extensions.into_iter().flat_map(|lower| [lower.clone(), lower.to_uppercase()]);
    in_both_cases.map(|extension| raster.with_extension(extension))
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<[f64; 6]> {
    let numbers: Option<Vec<f64>> =
        words.map(|word| parse_number(word.trim().as_bytes())).collect();
    match numbers.as_deref() {
        Some(&[a, b, c, d, e, f]) => Ok([a, b, c, d, e, f]),
        _ => refuse!("expected the six numbers that place a raster"),
    }
}

fn parse_world_file(text: &str) -> Result<Metadata> {
    let [pixel_width, skew_y, skew_x, pixel_height, x, y] = six_numbers(text.split_whitespace())?;
    // It gives the middle of the first cell.
    let origin_x = x - (pixel_width + skew_x) / 2.0;
    let origin_y = y - (pixel_height + skew_y) / 2.0;
    let transform = GeoTransform { origin_x, pixel_width, skew_x, origin_y, skew_y, pixel_height };
    Ok(Metadata { transform: Some(transform), ..Metadata::default() })
}

#[derive(Deserialize)]
struct AuxXml {
    #[serde(rename = "SRS")]
    system: Option<String>,
    #[serde(rename = "GeoTransform")]
    transform: Option<String>,
    #[serde(rename = "PAMRasterBand", default)]
    bands: Vec<AuxBand>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct AuxBand {
    #[serde(rename = "@band")]
    number: Option<usize>,
    no_data_value: Option<f64>,
    scale: Option<f64>,
    offset: Option<f64>,
    unit_type: Option<String>,
}

fn parse_aux_xml(text: &str, band: usize) -> Result<Metadata> {
    let aux: AuxXml = quick_xml::de::from_str(text).map_err(Fault::new)?;
    let transform = aux.transform.map(|text| six_numbers(text.split(','))).transpose()?;
    let is_wanted = |it: &AuxBand| it.number.unwrap_or(1) == band + 1;
    let band = aux.bands.into_iter().find(is_wanted).unwrap_or_default();
    let metres_per_height = band.unit_type.as_deref().map_or_default(named_length);
    let system = aux.system.as_deref().map_or_default(prj::parse);
    Ok(Metadata {
        transform: transform.map(
            |[origin_x, pixel_width, skew_x, origin_y, skew_y, pixel_height]| GeoTransform {
                origin_x,
                pixel_width,
                skew_x,
                origin_y,
                skew_y,
                pixel_height,
            },
        ),
        stated: Stated { metres_per_height, ..Stated::default() }.or(system),
        no_data: band.no_data_value,
        scale: band.scale,
        offset: band.offset,
        sidecars: Vec::new(),
    })
}
