//! How a search looks: one drawing, shared by the window, PNG and GIF.
//!
//! Cells are composed into texels, and lines, markers and numbers are
//! [drawn](draw_overlay) over them on a [`Canvas`].

mod backdrop;
mod canvas;
mod compose;
mod encode;
mod figure;
mod framing;
mod key;
mod land;
mod marks;
mod moment;
mod numbers;
mod overlay;
pub mod palette;
mod pdf;
mod polyline;
mod raster;
mod reach;
mod relief;
mod roads;
mod routes;
mod strokes;
mod svg;
mod text;
mod typeface;
mod viewport;
mod weights;

pub use backdrop::Backdrop;
pub use canvas::{Canvas, Point};
pub use compose::{Footprint, Patch, compose, is_smooth};
pub use encode::{write_gif, write_png};
pub use figure::{Figure, figure_patch};
pub use framing::Framing;
pub use key::{Key, terrain_keys};
pub use land::class_colour;
pub use marks::draw_fault;
pub use moment::Moment;
pub use numbers::describe_numbers;
pub use overlay::draw_overlay;
pub use pdf::Pdf;
pub use raster::Raster;
pub use reach::Reach;
pub use roads::draw_place;
pub use routes::{DASHED_ROADS_FROM, Placement, draw_goal, draw_start};
pub use svg::Svg;
pub use text::{TextStyle, text_picture};
pub use typeface::{has_glyph, line_width, wrap};
pub use viewport::{Camera, Viewport};
pub use weights::WeightScale;

/// The typeface of the window and of exported pictures.
pub const FONT: &[u8] = include_bytes!("../../assets/Inter-Medium.otf");

/// The columns and rows in which so many panes show a scene's map largest in a given room.
pub fn pane_grid(panes: usize, scene: &crate::scenario::Scene, room: Point) -> [u32; 2] {
    let (panes, size) = (panes.max(1) as u32, scene.map.size());
    let zoom = |[columns, rows]: &[u32; 2]| {
        let (across, down) = (room[0] / *columns as f32, room[1] / *rows as f32);
        // Each row also costs a caption, and side by side is easier to compare.
        (across / size.width() as f32).min(down / size.height() as f32) * 0.9_f32.powi(*rows as i32)
    };
    let grids = (1..=panes)
        .map(|columns| [columns, panes.div_ceil(columns)])
        .filter(|[columns, rows]| columns * rows < panes + rows.min(&2));
    grids.max_by(|a, b| zoom(a).total_cmp(&zoom(b))).unwrap_or([1, 1])
}
