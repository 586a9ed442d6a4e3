//! How a TIFF's samples become heights: their scale, offset, no-data value, unit and direction.

use geotiff_reader::GeoTiffFile;
use geotiff_reader::geokeys::{VERTICAL_CS_TYPE, VERTICAL_UNITS};
use serde::Deserialize;
use tiff_reader::Ifd;

use super::system::{USER_DEFINED, length_by_code};
use crate::formats::coordinates::{Stated, Statement, named_length};
use crate::formats::error::{Fault, Result};
use crate::formats::metadata::Metadata;
use crate::formats::numbers::parse_number;
use crate::map::epsg;

const GDAL_METADATA_TAG: u16 = 42112;
const GDAL_NO_DATA_TAG: u16 = 42113;

#[derive(Default, Deserialize)]
struct GdalMetadata {
    #[serde(rename = "Item", default)]
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    #[serde(rename = "@role", default)]
    role: String,
    /// The band that it is about, from 0.
    #[serde(rename = "@sample", default)]
    band: usize,
    #[serde(rename = "$text", default)]
    text: String,
}

/// What GDAL writes in tags of its own, with or without a georeference.
pub(super) fn from_tags(ifd: &Ifd, band: usize) -> Result<Metadata> {
    let tag = |code| ifd.tag(code)?.value.as_str().map(str::trim).filter(|text| !text.is_empty());
    let gdal: Option<GdalMetadata> =
        (tag(GDAL_METADATA_TAG).map(quick_xml::de::from_str).transpose())
            .map_err(|error| Fault::new(error).within("its GDAL metadata is damaged"))?;
    let items = gdal.unwrap_or_default().items;
    let item = |role| {
        items
            .iter()
            .find(|item| item.role == role && item.band == band)
            .map(|item| item.text.trim())
    };
    let number = |text: &str| parse_number(text.as_bytes());
    let metres_per_height = item("unittype").map_or_default(named_length);
    Ok(Metadata {
        stated: Stated { metres_per_height, ..Stated::default() },
        no_data: tag(GDAL_NO_DATA_TAG).and_then(number),
        scale: item("scale").and_then(number),
        offset: item("offset").and_then(number),
        ..Metadata::default()
    })
}

pub(super) fn from_keys(file: &GeoTiffFile) -> Metadata {
    let (keys, tags) = (file.geokeys(), file.metadata());
    let system = keys.get_short(VERTICAL_CS_TYPE);
    let metres_per_height = keys.get_short(VERTICAL_UNITS).map_or_default(length_by_code);
    let stated =
        Stated { metres_per_height, ..Stated::default() }.or(system.map_or_default(by_code));
    // Writers fill in a Z scale at random unless the file has a vertical system.
    let (scale, offset) = match (system, tags.pixel_scale, tags.tiepoints.first()) {
        (Some(_), Some([.., scale]), Some(&[_, _, sample, _, _, height])) if scale != 0.0 => {
            (Some(scale), Some(height - sample * scale))
        }
        _ => (None, None),
    };
    Metadata { stated, scale, offset, ..Metadata::default() }
}

fn by_code(code: u16) -> Stated {
    let metres_per_height = match code {
        0 | USER_DEFINED => Statement::Absent,
        _ if let Some(stated) = Stated::from_vertical_epsg(code) => return stated,
        // GeoTIFF 1.0's own codes, and heights above a geographic system's ellipsoid.
        5001..=5033 | 5101..=5106 => Statement::Understood(1.0),
        _ => Statement::of(epsg::system(code).map(|_| 1.0), format!("that of EPSG:{code}")),
    };
    Stated { metres_per_height, ..Stated::default() }
}
