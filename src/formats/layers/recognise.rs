//! Whether a file that is dropped on a map could lie over it.

use std::path::Path;

use super::point_table::has_header;
use super::underlay::Underlay;
use crate::Progress;
use crate::formats::identify::{contains, has_features};
use crate::formats::source::Source;
use crate::map::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerFile {
    /// One that overlaps the map.
    Raster,
    /// GeoJSON, or GPX with no track.
    Features,
    Track,
    /// A table whose header names coordinates.
    Points,
}

impl LayerFile {
    /// `None` for any other file, and for one that cannot be read: opening it will say why.
    pub fn of(path: &Path, map: &Map, progress: &Progress) -> Option<Self> {
        // A pipe can be read only once.
        let source = Source::open(Some(path).filter(|path| path.is_file())?, progress).ok()?;
        let source = source.into_text().ok()?;
        let head = source.head();
        match head.trim_ascii_start().first()? {
            b'<' if has_features(head) && (contains(head, "<trk") || contains(head, "<rte")) => {
                Some(Self::Track)
            }
            b'<' | b'{' => has_features(head).then_some(Self::Features),
            _ if has_header(&String::from_utf8_lossy(head)) => Some(Self::Points),
            _ => (map.georeference.is_some() && Underlay::of(source, map).is_ok())
                .then_some(Self::Raster),
        }
    }
}
