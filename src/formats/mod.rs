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

mod atomic;
mod coordinates;
mod error;
mod frame;
mod metadata;
mod numbers;
mod open;
mod options;
mod outputs;
mod sidecars;
mod source;
mod terrain;

mod ascii_grid;
mod geotiff;
mod grid_table;
mod hgt;
mod image;
mod moving_ai;
mod prj;
mod queries;
mod route;
mod scene;
mod surface;
mod table;

#[cfg(test)]
mod tests;

pub use atomic::{check_writable, write_atomically};
pub use error::FileError;
pub use grid_table::GridTable;
pub use open::{DEFAULT_TERRAIN_CREDIT, Format, Opened, default_terrain, read, read_bytes};
pub use options::{GridUnit, Question, ReadOptions, VerticalUnit};
pub use outputs::{check_scene_path, check_surface_path, spare_inputs};
pub use queries::{Queries, Query, read_queries};
pub use route::{RoutePoint, write_geojson, write_gpx, write_route_csv};
pub use scene::{save_scene, write_scene};
pub use surface::save_surface;
