//! A mask band, which marks the cells that have no data: a second image in the TIFF, or a `.msk`.

use std::path::{Path, PathBuf};

use tiff_reader::{Ifd, TiffFile};

use super::blocks::Blocks;
use super::{decoding, unreadable};
use crate::formats::error::{Result, refuse};
use crate::map::Layer;

const SUBFILE_TYPE_TAG: u16 = 254;
const FULL_SIZE_MASK: u64 = 4;

pub(super) fn within(tiff: &TiffFile) -> Option<&Ifd> {
    let subfile_type = |ifd: &Ifd| ifd.tag(SUBFILE_TYPE_TAG)?.value.as_u64();
    tiff.ifds().iter().find(|ifd| subfile_type(ifd) == Some(FULL_SIZE_MASK))
}

/// Applies the `.msk` beside a file, and names it, if there is one.
pub(super) fn apply_beside(path: &Path, heights: &mut Layer<f32>) -> Result<Option<PathBuf>> {
    let names = ["msk", "MSK"].map(|extension| path.with_added_extension(extension));
    let Some(path) = names.into_iter().find(|path| path.is_file()) else { return Ok(None) };
    let mut read = || {
        let tiff = TiffFile::open_with_options(&path, decoding()).map_err(unreadable)?;
        apply(&tiff, tiff.ifd(0).map_err(unreadable)?, heights)
    };
    read().map_err(|fault| fault.within(path.display()))?;
    Ok(Some(path))
}

pub(super) fn apply(tiff: &TiffFile, mask: &Ifd, heights: &mut Layer<f32>) -> Result<()> {
    let (size, layout) = (heights.size(), mask.raster_layout().map_err(unreadable)?);
    let has_same_cells = (mask.width(), mask.height()) == (size.width(), size.height());
    if !has_same_cells || mask.samples_per_pixel() != 1 || layout.bytes_per_sample != 1 {
        refuse!("its mask is not one bit or one byte for each of the {size} cells");
    }
    let blocks = Blocks::of(mask, size);
    blocks.check(tiff.source().len(), layout.bits_per_sample, mask.compression())?;
    let (width, rows) = (size.width() as usize, blocks.band_rows());
    for (band, top) in heights.values_mut().chunks_mut(width * rows).zip((0..).step_by(rows)) {
        let flags = tiff.read_window_bytes_from_ifd(mask, top, 0, band.len() / width, width);
        for (height, flag) in band.iter_mut().zip(flags.map_err(unreadable)?) {
            *height = if flag == 0 { f32::NAN } else { *height };
        }
    }
    Ok(())
}
