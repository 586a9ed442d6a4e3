//! A GeoTIFF of 32-bit floats. It is not compressed, so its header can be written first and its rows
//! as they come, to any writer.

use std::io::{self, Write};

use geotiff_reader::geokeys::{
    GEODETIC_CRS_TYPE, GT_MODEL_TYPE, GT_RASTER_TYPE, PROJ_CITATION, PROJECTED_CRS_TYPE,
};

use crate::formats::decoders::ascii_grid::DEFAULT_NO_DATA;
use crate::map::{Georeference, Layer, Unit, Wkt};

const GEO_ASCII_PARAMETERS: u16 = 34737;
const BYTES_PER_STRIP: u32 = 1 << 16;

/// A tag's values: their type, how many there are, and their bytes.
struct Field(u16, usize, Vec<u8>);

impl Field {
    fn text(text: &str) -> Self {
        Self(2, text.len() + 1, [text.as_bytes(), &[0]].concat())
    }

    fn shorts(values: &[u16]) -> Self {
        Self(3, values.len(), values.iter().flat_map(|it| it.to_le_bytes()).collect())
    }

    fn longs(values: &[u32]) -> Self {
        Self(4, values.len(), values.iter().flat_map(|it| it.to_le_bytes()).collect())
    }

    fn doubles(values: &[f64]) -> Self {
        Self(12, values.len(), values.iter().flat_map(|it| it.to_le_bytes()).collect())
    }
}

pub(super) fn write(
    out: &mut dyn Write,
    place: Option<&Georeference>,
    values: &Layer<f32>,
) -> io::Result<()> {
    // The header's length does not depend on where it says that the rows are.
    let length = header(place, values, 0).len();
    out.write_all(&header(place, values, length as u32))?;
    let mut bytes = Vec::new();
    for chunk in values.chunks() {
        let stored = |&value: &f32| if value.is_finite() { value } else { DEFAULT_NO_DATA as f32 };
        bytes.clear();
        bytes.extend(chunk.iter().map(|value| stored(value).to_le_bytes()));
        out.write_all(bytes.as_flattened())?;
    }
    Ok(())
}

fn header(place: Option<&Georeference>, values: &Layer<f32>, first_row: u32) -> Vec<u8> {
    let (width, height) = (values.size().width(), values.size().height());
    let (row_bytes, rows_per_strip) = (4 * width, (BYTES_PER_STRIP / (4 * width)).clamp(1, height));
    let strips = || (0..height).step_by(rows_per_strip as usize);
    let offsets = Vec::from_iter(strips().map(|y| first_row + y * row_bytes));
    let lengths = Vec::from_iter(strips().map(|y| rows_per_strip.min(height - y) * row_bytes));
    let mut fields = vec![
        (256, Field::longs(&[width])),
        (257, Field::longs(&[height])),
        (258, Field::shorts(&[32])), // Bits in a sample
        (259, Field::shorts(&[1])),  // No compression
        (262, Field::shorts(&[1])),  // Zero is black
        (273, Field::longs(&offsets)),
        (277, Field::shorts(&[1])), // Samples in a pixel
        (278, Field::longs(&[rows_per_strip])),
        (279, Field::longs(&lengths)),
        (339, Field::shorts(&[3])), // Floats
    ];
    fields.extend(place.into_iter().flat_map(geo_fields));
    fields.push((42113, Field::text(&DEFAULT_NO_DATA.to_string())));

    // A value of over four bytes follows the directory, which says where it is.
    let mut directory =
        [&b"II*\0"[..], &8_u32.to_le_bytes(), &(fields.len() as u16).to_le_bytes()].concat();
    let (directory_end, mut long_values) = (directory.len() + 12 * fields.len() + 4, Vec::new());
    for (tag, Field(kind, count, mut bytes)) in fields {
        if bytes.len() > 4 {
            let offset = (directory_end + long_values.len()) as u32;
            long_values.extend(std::mem::replace(&mut bytes, offset.to_le_bytes().into()));
            long_values.resize(long_values.len().next_multiple_of(2), 0);
        }
        bytes.resize(4, 0);
        directory.extend([tag, kind].map(u16::to_le_bytes).as_flattened());
        directory.extend((count as u32).to_le_bytes().into_iter().chain(bytes));
    }
    [&directory[..], &[0; 4], &long_values].concat()
}

/// A system with no EPSG code is written as text, in the way that ArcGIS began and GDAL reads.
fn geo_fields(place: &Georeference) -> Vec<(u16, Field)> {
    const PIXEL_IS_AREA: [u16; 4] = [GT_RASTER_TYPE, 0, 1, 1];
    let model = |kind| [GT_MODEL_TYPE, 0, 1, kind];
    let crs = place.known_crs();
    let wkt =
        crs.as_ref().and_then(|crs| Wkt::new(crs.wkt()?)).filter(|it| it.geographic().is_some());
    let citation = wkt.map(|wkt| format!("ESRI PE String = {}|", wkt.text()));
    let (keys, citation) = match (crs.as_ref().and_then(|crs| crs.epsg_code()), citation) {
        (Some(code), _) if place.unit == Unit::Degrees => {
            (vec![model(2), PIXEL_IS_AREA, [GEODETIC_CRS_TYPE, 0, 1, code]], None)
        }
        (Some(code), _) => (vec![model(1), PIXEL_IS_AREA, [PROJECTED_CRS_TYPE, 0, 1, code]], None),
        (None, Some(text)) => {
            let cited = [PROJ_CITATION, GEO_ASCII_PARAMETERS, text.len() as u16, 0];
            (vec![model(32767), PIXEL_IS_AREA, cited], Some(text))
        }
        (None, None) => (vec![PIXEL_IS_AREA], None),
    };
    let mut fields = vec![
        (33550, Field::doubles(&[place.cell_width, place.cell_height, 0.0])),
        (33922, Field::doubles(&[0.0, 0.0, 0.0, place.west, place.north, 0.0])),
        (34735, Field::shorts(&[&[1, 1, 0, keys.len() as u16], keys.as_flattened()].concat())),
    ];
    fields.extend(citation.map(|text| (GEO_ASCII_PARAMETERS, Field::text(&text))));
    fields
}
