//! The files that Pathscope reads and writes. [`read`] opens any of them, known by its content.
//!
//! ```
//! use pathscope::formats::{Format, ReadOptions, read_bytes};
//! use pathscope::{Progress, scenario::Scenario};
//!
//! let table = b"3 2\n10 20 30\n40 50 60\n";
//! let opened = read_bytes("hill.dat".as_ref(), table, &ReadOptions::default(), &Progress::default())?;
//! assert_eq!((opened.format, opened.scene.scenario), (Format::Table, Scenario::Mountains));
//! assert_eq!(opened.scene.map.size().width(), 3);
//! # Ok::<(), pathscope::formats::FileError>(())
//! ```

// From a file's bytes to a scene.
mod archive;
mod contents;
mod decoders;
mod folder;
mod format;
mod identify;
mod open;
mod options;
mod question;
mod raster;
mod reading;
mod source;

// What several decoders share.
mod coordinates;
mod error;
mod frame;
mod marks;
mod metadata;
mod numbers;
mod prj;
mod sidecars;

#[cfg(feature = "cli")]
mod answer;
mod atomic;
mod grid_table;
mod layers;
mod outputs;
mod queries;
mod route;
mod scene;
mod surface;

#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use answer::{Answer, AnswerKind};
#[cfg(feature = "gui")]
pub(crate) use {
    contents::Contents,
    layers::LayerFile,
    raster::{Count, Raster, ValueKind},
    reading::Prices,
};

pub(crate) use atomic::write_unless_cancelled;
pub use atomic::{check_writable, write_atomically};
pub use error::FileError;
pub use format::Format;
pub use grid_table::GridTable;
pub use layers::{
    Added, Point, Pricing, add_barriers, add_drape, add_friction, add_track, add_trails,
    read_points,
};
pub(crate) use open::default_terrain_with;
pub use open::{DEFAULT_TERRAIN_CREDIT, Opened, default_terrain, read, read_bytes, read_mosaic};
pub use options::{GridUnit, ReadOptions, VerticalUnit};
pub use outputs::{check_scene_path, check_surface_path, spare_inputs};
pub use queries::{Queries, Query, read_queries};
pub use question::Question;
pub use raster::{PartKind, Parts};
pub use reading::{Legend, Price, Reading};
pub(crate) use route::rounded;
pub use route::{RoutePoint, write_geojson, write_gpx, write_route_csv};
pub use scene::{save_scene, write_scene};
pub(crate) use surface::save_surface_unless_cancelled;
pub use surface::{save_surface, write_isochrones};
