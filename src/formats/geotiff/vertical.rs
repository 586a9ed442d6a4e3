//! How a GeoTIFF's samples become heights: their scale, offset, no-data value and unit.

use geotiff_reader::GeoTiffFile;
use geotiff_reader::geokeys::{VERTICAL_CS_TYPE, VERTICAL_UNITS};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::system::{USER_DEFINED, length_by_code};
use crate::formats::coordinates::{FOOT, US_SURVEY_FOOT, named_length};
use crate::formats::numbers::parse_number;

const GDAL_METADATA_TAG: u16 = 42112;

pub(super) struct Vertical {
    scale: f64,
    offset: f64,
    pub no_data: Option<f64>,
    pub metres_per_unit: Option<f64>,
}

impl Default for Vertical {
    fn default() -> Self {
        Self { scale: 1.0, offset: 0.0, no_data: None, metres_per_unit: None }
    }
}

impl Vertical {
    /// GDAL's own metadata wins over the GeoTIFF keys, as it does in GDAL.
    pub fn of(file: &GeoTiffFile) -> Self {
        let mut vertical = Self::from_keys(file);
        let ifd = file.tiff().ifd(file.base_ifd_index()).ok();
        let xml = ifd.and_then(|ifd| ifd.tag(GDAL_METADATA_TAG)?.value.as_str());
        for (role, text) in items_by_role(xml.unwrap_or_default()) {
            match (&*role, text.trim().parse::<f64>()) {
                ("scale", Ok(scale)) => vertical.scale = scale,
                ("offset", Ok(offset)) => vertical.offset = offset,
                ("unittype", _) => {
                    vertical.metres_per_unit = named_length(&text).or(vertical.metres_per_unit);
                }
                _ => {}
            }
        }
        vertical
    }

    fn from_keys(file: &GeoTiffFile) -> Self {
        let (keys, metadata) = (file.geokeys(), file.metadata());
        let system = keys.get_short(VERTICAL_CS_TYPE);
        let unit = keys.get_short(VERTICAL_UNITS).and_then(length_by_code);
        // Writers fill in a Z scale at random unless the file has a vertical system.
        let (scale, offset) = match (system, metadata.pixel_scale, metadata.tiepoints.first()) {
            (Some(_), Some([.., scale]), Some(&[_, _, sample, _, _, height])) if scale != 0.0 => {
                (scale, height - sample * scale)
            }
            _ => (1.0, 0.0),
        };
        let no_data = file.nodata().and_then(|text| parse_number(text.trim().as_bytes()));
        Self { scale, offset, no_data, metres_per_unit: unit.or(system.and_then(unit_of_system)) }
    }

    #[inline]
    pub fn apply(&self, sample: f64) -> f64 {
        sample * self.scale + self.offset
    }
}

/// The few EPSG vertical systems that measure height in feet; the rest use metres.
fn unit_of_system(code: u16) -> Option<f64> {
    match code {
        0 | USER_DEFINED.. => None,
        5702 | 6360 | 8052 => Some(US_SURVEY_FOOT),
        5754 | 6130..=6132 | 8050 | 8228 => Some(FOOT),
        _ => Some(1.0),
    }
}

/// The role and text of each `<Item role="…">`.
fn items_by_role(xml: &str) -> Vec<(String, String)> {
    let (mut reader, mut items) = (Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(item)) => {
                if let Ok(Some(role)) = item.try_get_attribute("role")
                    && let Ok(text) = reader.read_text(item.name())
                {
                    items.push((role.value.into_owned(), text.into_inner().into_owned()));
                }
            }
            Ok(Event::Eof) | Err(_) => return items,
            Ok(_) => {}
        }
    }
}
