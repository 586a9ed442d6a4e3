//! A mask band, which marks the cells that have no data: a second image in the TIFF, or a `.msk`.

use std::path::PathBuf;

use tiff_reader::{Ifd, TiffFile};

use super::image::Image;
use super::{decoding, unreadable};
use crate::formats::error::{Result, refuse};
use crate::formats::raster::{Extent, Values, Window};
use crate::formats::source::Source;

const SUBFILE_TYPE_TAG: u16 = 254;
const FULL_SIZE_MASK: u64 = 4;

pub enum Mask {
    /// With the number of its image.
    Within(usize),
    Beside(PathBuf, TiffFile),
}

impl Mask {
    pub fn find(tiff: &TiffFile, source: &Source) -> Result<Option<Self>> {
        let subfile_type = |ifd: &Ifd| ifd.tag(SUBFILE_TYPE_TAG)?.value.as_u64();
        let mut images = tiff.ifds().iter();
        if let Some(index) = images.position(|ifd| subfile_type(ifd) == Some(FULL_SIZE_MASK)) {
            return Ok(Some(Self::Within(index)));
        }
        let names = ["msk", "MSK"].map(|extension| source.path.with_added_extension(extension));
        let Some(path) = source.folder.find(names) else { return Ok(None) };
        let open = |bytes| TiffFile::from_bytes_with_options(bytes, decoding()).map_err(unreadable);
        let mask = source.folder.read(&path).and_then(open);
        let mask = mask.map_err(|fault| fault.within(path.display()))?;
        Ok(Some(Self::Beside(path, mask)))
    }

    pub fn path(&self) -> Option<PathBuf> {
        if let Self::Beside(path, _) = self { Some(path.clone()) } else { None }
    }

    pub fn apply(
        &self,
        tiff: &TiffFile,
        extent: Extent,
        window: Window,
        values: &mut Values,
    ) -> Result<()> {
        let has_data = match self {
            Self::Within(index) => read(tiff, *index, extent, window),
            Self::Beside(path, mask) => {
                read(mask, 0, extent, window).map_err(|fault| fault.within(path.display()))
            }
        };
        values.keep_only(&has_data?);
        Ok(())
    }
}

fn read(tiff: &TiffFile, index: usize, extent: Extent, window: Window) -> Result<Vec<bool>> {
    let ifd = tiff.ifd(index).map_err(unreadable)?;
    let mask = Image::of(tiff, ifd)?;
    if mask.extent != extent || mask.bands != 1 || mask.sample_type.bytes != 1 {
        refuse!("its mask is not one bit or one byte for each of its cells");
    }
    let mut has_data = Vec::with_capacity(window.size.area());
    for rows in mask.blocks.passes(window, 1, false) {
        let flags = mask.read_rows(tiff, ifd, rows, window.columns(), None)?;
        has_data.extend(flags.into_iter().map(|flag| flag != 0));
    }
    Ok(has_data)
}
