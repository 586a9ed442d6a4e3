//! Rows of binary samples: with no header at all as `.r16` and `.raw`, and under other formats' headers.

use super::samples::{Encoding, SampleType, Samples};
use crate::formats::error::{Result, refuse};
use crate::formats::metadata::Metadata;
use crate::formats::raster::{Dataset, Description, Extent, ValueKind};
use crate::formats::source::Source;
use crate::formats::{Format, Reading};

/// Where one band's samples lie in a file.
#[derive(Clone, Copy)]
pub struct Layout {
    pub extent: Extent,
    pub sample_type: SampleType,
    /// The bytes before its first sample.
    pub offset: u64,
    /// The bytes from the start of one row to the start of the next.
    pub row_bytes: u64,
    /// The samples from one cell to the next.
    pub stride: usize,
}

/// A square of little-endian 16-bit heights.
pub fn decode(source: Source) -> Result<Dataset> {
    let Some(extent) = square_of_16_bits(source.length()) else {
        refuse!(
            "its {} bytes are not a square of 16-bit heights: for another shape or sample, \
             put an ESRI or ENVI .hdr beside it",
            source.length()
        );
    };
    let layout = Layout::of_one_band(extent, SampleType::new(Encoding::Unsigned, 16, false)?);
    let description = Description::new(Format::Raw, ValueKind::Number).meaning(Reading::Heights);
    layout.dataset(source, description, Metadata::default())
}

pub fn square_of_16_bits(bytes: u64) -> Option<Extent> {
    let side = u32::try_from((bytes / 2).isqrt()).ok().filter(|&side| side >= 2)?;
    (u64::from(side).pow(2) * 2 == bytes).then_some(Extent { width: side, height: side })
}

impl Layout {
    pub fn of_one_band(extent: Extent, sample_type: SampleType) -> Self {
        let row_bytes = u64::from(extent.width) * sample_type.bytes as u64;
        Self { extent, sample_type, offset: 0, row_bytes, stride: 1 }
    }

    /// The bytes from the start of a sample to the end of the last of so many.
    fn span(self, cells: u32) -> u64 {
        (u64::from(cells - 1) * self.stride as u64 + 1) * self.sample_type.bytes as u64
    }

    pub fn dataset(
        self,
        mut source: Source,
        description: Description,
        metadata: Metadata,
    ) -> Result<Dataset> {
        let Extent { width, height } = self.extent;
        if self.row_bytes < self.span(width) {
            refuse!("its rows of {} bytes cannot hold {width} cells", self.row_bytes);
        }
        let last_row = self.row_bytes.saturating_mul(u64::from(height - 1));
        let needed = self.offset.saturating_add(last_row).saturating_add(self.span(width));
        if needed > source.length() {
            let found = source.length();
            refuse!(
                "the header claims {width}×{height} cells in {needed} bytes, but it has {found}"
            );
        }
        let scaling = metadata.scaling();
        let dataset = Dataset::deferred(self.extent, description, move |window| {
            let mut samples = Samples::new(self.sample_type, &scaling, window.size)?;
            let span = self.span(window.size.width());
            let columns_before = window.columns().start * self.stride * self.sample_type.bytes;
            let rows_before = u64::from(window.corner.y) * self.row_bytes;
            source.skip((self.offset + rows_before) as usize + columns_before)?;
            for _ in window.rows() {
                samples.append(source.take(span as usize)?, self.stride);
                source.skip((self.row_bytes - span) as usize)?;
            }
            samples.finish()
        });
        Ok(dataset.with(metadata))
    }
}
