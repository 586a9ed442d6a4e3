//! The kinds of file that can be opened.

use strum::Display;

/// A kind of file that can be opened. A file in an archive has its own format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[non_exhaustive]
pub enum Format {
    /// Rows of numbers, with or without a size, labels or brackets.
    #[strum(serialize = "number table")]
    Table,
    /// Rows of characters, or of digits with nothing between them.
    #[strum(serialize = "map of characters")]
    Characters,
    /// X Y Z points on a regular grid.
    #[strum(serialize = "list of X Y Z points")]
    Points,
    /// An ArcGIS ASCII grid.
    #[strum(serialize = "ArcGIS ASCII grid")]
    AsciiGrid,
    /// A TIFF, with or without a place.
    #[strum(serialize = "GeoTIFF")]
    GeoTiff,
    /// An SRTM `.hgt`.
    #[strum(serialize = "SRTM tile")]
    Hgt,
    /// An ESRI or ENVI `.bil`, `.bip`, `.bsq` or `.flt`, with its `.hdr`.
    #[strum(serialize = "binary raster")]
    Bil,
    /// A square of 16-bit heights, as game engines write.
    #[strum(serialize = "raw height map")]
    Raw,
    /// A PNG picture.
    #[strum(serialize = "PNG")]
    Png,
    /// A PGM, PBM or PPM picture.
    #[strum(serialize = "Netpbm picture")]
    Netpbm,
    /// A BMP picture.
    #[strum(serialize = "BMP")]
    Bmp,
    /// A JPEG picture.
    #[strum(serialize = "JPEG")]
    Jpeg,
    /// A WebP picture.
    #[strum(serialize = "WebP")]
    WebP,
    /// A robot's occupancy map: a `.yaml` and its picture.
    #[strum(serialize = "ROS map")]
    Ros,
    /// A level from the Tiled editor, as XML or JSON.
    #[strum(serialize = "Tiled level")]
    Tiled,
    /// A project or a level from the LDtk editor.
    #[strum(serialize = "LDtk level")]
    Ldtk,
    /// A Moving AI `.map`.
    #[strum(serialize = "Moving AI map")]
    MovingAiMap,
    /// A Moving AI `.scen`, with the map that it names.
    #[strum(serialize = "Moving AI scenario")]
    MovingAiScenario,
    /// Pathscope's own JSON.
    #[strum(serialize = "scene")]
    Scene,
}
