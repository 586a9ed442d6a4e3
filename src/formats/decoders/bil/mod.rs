//! Binary rasters that a `.hdr` beside them describes, in ESRI's words or in ENVI's.

mod envi;
mod esri;

use std::collections::HashMap;
use std::path::PathBuf;

use super::raw::Layout;
use super::samples::SampleType;
use crate::formats::error::{Fault, Result, quoted, refuse};
use crate::formats::identify::{extension_of, is_text};
use crate::formats::metadata::Metadata;
use crate::formats::numbers::{parse_count, parse_number};
use crate::formats::raster::{Dataset, Description, Extent, Parts, ValueKind};
use crate::formats::source::Source;
use crate::formats::{Format, sidecars};

struct Header {
    extent: Extent,
    bands: u32,
    sample_type: SampleType,
    /// `bil`, `bip` or `bsq`.
    interleave: String,
    offset: u64,
    /// ESRI's padding: the bytes of one band's row, of a row of all bands, and between two bands.
    band_row_bytes: Option<u64>,
    total_row_bytes: Option<u64>,
    band_gap_bytes: u64,
    metadata: Metadata,
}

/// A header's values by their keys, which are in lower case.
struct Keys(HashMap<String, String>);

pub fn is_named(source: &Source) -> bool {
    match &*extension_of(&source.path) {
        "bil" | "bip" | "bsq" | "flt" => true,
        "" | "dat" | "img" | "raw" | "bin" | "dem" | "envi" => {
            header_of(source).is_some() && !is_text(source.head())
        }
        _ => false,
    }
}

fn header_of(source: &Source) -> Option<PathBuf> {
    let path = &source.path;
    let names =
        ["hdr", "HDR"].map(|hdr| [path.with_added_extension(hdr), path.with_extension(hdr)]);
    source.folder.find(names.into_iter().flatten())
}

pub fn decode(source: Source, band: Option<u32>) -> Result<Dataset> {
    let Some(path) = header_of(&source) else {
        let name = source.path.with_extension("hdr");
        refuse!(
            "its header, {}, must be beside it",
            name.file_name().unwrap_or_default().display()
        );
    };
    let header =
        source.folder.parse(&path, |text| match text.trim_start().strip_prefix("ENVI") {
            Some(text) => envi::parse(text),
            None => esri::parse(text, &extension_of(&source.path)),
        })?;
    let bands = Parts::bands(header.bands, band, Vec::new())?;
    let band = bands.only()?;
    let layout = header.layout(band as u64)?;
    let own = Metadata { sidecars: vec![path], ..header.metadata };
    let metadata = sidecars::complete(own, &source, band)?;
    let description =
        Description { parts: vec![bands], ..Description::new(Format::Bil, ValueKind::Number) };
    layout.dataset(source, description, metadata)
}

impl Header {
    fn layout(&self, band: u64) -> Result<Layout> {
        let plain = Layout::of_one_band(self.extent, self.sample_type);
        let band_row = self.band_row_bytes.unwrap_or(plain.row_bytes);
        let all_bands =
            |row: u64| self.total_row_bytes.unwrap_or(row.saturating_mul(self.bands.into()));
        let (band_bytes, row_bytes, stride) = match &*self.interleave {
            "bil" => (band_row, all_bands(band_row), 1),
            "bip" => (self.sample_type.bytes as u64, all_bands(plain.row_bytes), self.bands),
            "bsq" => {
                let whole_band = band_row.saturating_mul(self.extent.height.into());
                (whole_band.saturating_add(self.band_gap_bytes), band_row, 1)
            }
            other => refuse!("the layout {} is not bil, bip or bsq", quoted(other.as_bytes())),
        };
        let offset = self.offset.saturating_add(band_bytes.saturating_mul(band));
        Ok(Layout { offset, row_bytes, stride: stride as usize, ..plain })
    }
}

impl Keys {
    fn text(&self, key: &str) -> Option<String> {
        self.0.get(key).map(|value| value.to_lowercase())
    }

    fn parsed<T>(&self, key: &str, parse: fn(&[u8]) -> Option<T>) -> Result<Option<T>> {
        let Some(word) = self.0.get(key).map(String::as_bytes) else { return Ok(None) };
        match parse(word) {
            None => refuse!("{key} is {}, which is not a number that it can be", quoted(word)),
            number => Ok(number),
        }
    }

    fn number(&self, key: &str) -> Result<Option<f64>> {
        self.parsed(key, parse_number)
    }

    fn count(&self, key: &str) -> Result<Option<u64>> {
        self.parsed(key, parse_count)
    }

    fn extent(&self, columns: &str, rows: &str) -> Result<Extent> {
        let side = |key| {
            let cells =
                self.parsed(key, |word| parse_count(word)?.try_into().ok().filter(|&n| n > 0));
            cells?.ok_or_else(|| Fault::new(format_args!("it has no {key}")))
        };
        Ok(Extent { width: side(columns)?, height: side(rows)? })
    }

    fn bands(&self, key: &str) -> Result<u32> {
        let bands = self.parsed(key, |word| u16::try_from(parse_count(word)?).ok())?;
        Ok(bands.map_or(1, u32::from))
    }
}
