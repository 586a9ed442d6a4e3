//! Decodes a TIFF's image a few rows at a time, so that only the finished values are ever whole in memory.

use std::ops::Range;

use tiff_reader::{ExtraSample, Ifd, TiffFile};

use super::blocks::Blocks;
use super::{unpack, unreadable};
use crate::Progress;
use crate::formats::decoders::picture::Pixels;
use crate::formats::decoders::samples::{Encoding, SampleType, Samples};
use crate::formats::error::{Result, refuse};
use crate::formats::metadata::Metadata;
use crate::formats::raster::{Extent, Values, Window};

// Values of the PhotometricInterpretation and PlanarConfiguration tags.
const RGB: u16 = 2;
const YCBCR: u16 = 6;
const SEPARATE_PLANES: u16 = 2;

pub struct Image {
    pub extent: Extent,
    pub blocks: Blocks,
    /// As it is once decoded, which widens samples to whole bytes.
    pub sample_type: SampleType,
    pub bands: usize,
    pub has_planes: bool,
    /// Whether its first three bands are red, green and blue.
    pub is_colour: bool,
    /// Whether its last band says which cells have data.
    has_alpha: bool,
}

impl Image {
    pub fn of(tiff: &TiffFile, ifd: &Ifd) -> Result<Self> {
        let extent = Extent { width: ifd.width(), height: ifd.height() };
        let bands = usize::from(ifd.samples_per_pixel());
        if extent.width == 0 || extent.height == 0 || bands == 0 {
            refuse!("its image has no cells");
        }
        let bits = ifd.bits_per_sample().map_err(unreadable)?.first().copied().unwrap_or(1);
        let encoding = match ifd.sample_format().map_err(unreadable)?.first() {
            None | Some(1 | 4) => Encoding::Unsigned,
            Some(2) => Encoding::Signed,
            Some(3) => Encoding::Float,
            Some(format) => refuse!("samples of format {format} are not supported"),
        };
        let widened = u64::from(bits).next_multiple_of(8);
        let sample_type = SampleType::new(encoding, widened, cfg!(target_endian = "big"))?;
        let has_planes = ifd.planar_configuration() == SEPARATE_PLANES;
        let model = ifd.photometric_interpretation();
        let is_colour = matches!(model, Some(RGB | YCBCR)) && bands >= 3 && bits == 8;
        let alphas = [ExtraSample::AssociatedAlpha, ExtraSample::UnassociatedAlpha];
        let extras = ifd.extra_samples().map_err(unreadable)?;
        let has_alpha = bands > 1 && extras.last().is_some_and(|last| alphas.contains(last));

        let blocks = Blocks::of(ifd, extent);
        let bands_together = if has_planes || model == Some(YCBCR) { 1 } else { bands as u64 };
        blocks.check(tiff.source().len(), u64::from(bits) * bands_together, ifd.compression())?;
        Ok(Self { extent, blocks, sample_type, bands, has_planes, is_colour, has_alpha })
    }

    pub fn data_bands(&self) -> u32 {
        self.bands as u32 - u32::from(self.has_alpha)
    }

    /// One band's numbers, or with no band the colours.
    pub fn read(
        &self,
        tiff: &TiffFile,
        ifd: &Ifd,
        window: Window,
        band: Option<usize>,
        scaling: &Metadata,
        progress: &Progress,
    ) -> Result<Values> {
        let width = self.sample_type.bytes;
        let reads_one_plane = self.has_planes && !self.has_alpha && !self.is_colour;
        let plane = band.filter(|_| reads_one_plane && !unpack::is_needed(self, ifd));
        let stride = if plane.is_some() { 1 } else { self.bands };
        let mut samples = Samples::new(self.sample_type, scaling, window.size)?;
        let mut pixels = Pixels::new(window.size, stride, 1, self.has_alpha);
        let mut has_data = Vec::new();

        let can_split_strips = !unpack::is_needed(self, ifd);
        for rows in self.blocks.passes(window, stride, can_split_strips) {
            let done = rows.start - window.rows().start;
            progress.report(done as f32 / window.size.height() as f32)?;
            let bytes = self.read_rows(tiff, ifd, rows, window.columns(), plane)?;
            let Some(band) = band else {
                pixels.append(&bytes);
                continue;
            };
            let first = if plane.is_some() { 0 } else { band * width };
            samples.append(bytes.get(first..).unwrap_or_default(), stride);
            if self.has_alpha {
                let alphas = bytes.chunks_exact(stride * width).map(|it| &it[it.len() - width..]);
                has_data.extend(alphas.map(|alpha| alpha.iter().any(|&byte| byte != 0)));
            }
        }
        let mut values = if band.is_some() { samples.finish()? } else { pixels.into_colours()? };
        values.keep_only(&has_data);
        if scaling.no_data.is_some() {
            self.blocks.clear_absent(&mut values, window, band.filter(|_| self.has_planes));
        }
        Ok(values)
    }

    /// The samples of one plane, or else of every band in turn for each cell.
    pub fn read_rows(
        &self,
        tiff: &TiffFile,
        ifd: &Ifd,
        rows: Range<usize>,
        columns: Range<usize>,
        plane: Option<usize>,
    ) -> Result<Vec<u8>> {
        if unpack::is_needed(self, ifd) {
            return unpack::read_rows(self, tiff, ifd, rows, columns);
        }
        let (top, left, height, width) = (rows.start, columns.start, rows.len(), columns.len());
        let bytes = match plane {
            Some(plane) => {
                tiff.read_band_window_bytes_from_ifd(ifd, plane, top, left, height, width)
            }
            None if ifd.photometric_interpretation() == Some(YCBCR) => {
                tiff.read_decoded_window_bytes_from_ifd(ifd, top, left, height, width)
            }
            None => tiff.read_window_bytes_from_ifd(ifd, top, left, height, width),
        };
        bytes.map_err(unreadable)
    }
}
