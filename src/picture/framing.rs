//! How large an exported picture is, and how much of its map it shows.

use super::Moment;
use super::reach::corners;
use super::viewport::{Camera, Viewport};
use crate::map::Cell;
use crate::scenario::Scene;

#[derive(Clone, Copy)]
pub struct Framing {
    /// About how many pixels all the panes have together, on their longer side.
    side: u32,
    /// The top left and bottom right corners of what must be seen, unless that is the whole map.
    subject: Option<[Cell; 2]>,
}

impl Framing {
    pub fn whole(side: u32) -> Self {
        Self { side, subject: None }
    }

    /// On real ground, the routes and isochrones of a finished search. A downloaded tile is
    /// mostly far from those, where a board or a level is meant to be seen whole.
    pub fn on_results(self, moment: &Moment) -> Self {
        let scene = moment.scene;
        let isochrones = moment.reach.and_then(|reach| reach.corners());
        let covers_map =
            moment.routes.is_empty() || moment.reach.is_some() || moment.catchments.is_some();
        if scene.map.georeference.is_none()
            || !scene.measures_metres()
            || covers_map && isochrones.is_none()
        {
            return self;
        }
        let track = scene.track.as_ref().filter(|_| scene.overlays.track).map(|it| &it.cells[..]);
        let paths =
            moment.routes.iter().copied().chain(track).chain(moment.comparison.map(|it| it.0));
        let mut cells = Vec::from_iter(
            paths.flatten().copied().chain(scene.stops()).chain(isochrones.into_iter().flatten()),
        );
        if let Some((detours, limit)) = moment.corridor {
            cells.extend(
                corners(detours.size().cells().filter(|&it| detours[it] <= limit))
                    .into_iter()
                    .flatten(),
            );
        }
        Self { subject: corners(cells.into_iter()), ..self }
    }

    /// Whether it closes in on some results.
    pub fn has_subject(self) -> bool {
        self.subject.is_some()
    }

    /// The view in one of so many panes along the longer side.
    pub(super) fn viewport(self, scene: &Scene, panes: u32) -> Viewport {
        /// With fewer cells a side, it would show no surroundings.
        const FEWEST_CELLS: f64 = 160.0;
        let side = self.side / panes;
        let whole = snug_viewport(scene, side);
        let Some([min, max]) = self.subject else { return whole };
        // In cell widths, so that they are true to the ground.
        let units = [1.0, whole.aspect];
        let bounds = [(min.x, max.x, whole.size.width()), (min.y, max.y, whole.size.height())];
        let spans = [0, 1].map(|axis| f64::from(bounds[axis].1 - bounds[axis].0 + 1) * units[axis]);
        let longest = spans[0].max(spans[1]);
        let least = (longest * 1.3).max(FEWEST_CELLS) * 0.7;
        let map = [0, 1].map(|axis| f64::from(bounds[axis].2) * units[axis]);
        let spans = [0, 1].map(|axis| (spans[axis] + longest * 0.3).max(least).min(map[axis]));
        if spans == map {
            return whole;
        }
        let centre = [0, 1].map(|axis| {
            let ((first, last, end), half) = (bounds[axis], spans[axis] / units[axis] / 2.0);
            (f64::from(first + last + 1) / 2.0).max(half).min(f64::from(end) - half)
        });
        let zoom = f64::from(side) / spans[0].max(spans[1]);
        let extent = spans.map(|span| ((span * zoom).floor() as f32).max(side.min(380) as f32));
        Viewport { camera: Camera { centre, zoom }, extent, ..whole }
    }
}

/// A view of the whole map with no room to spare, and whole pixels to a cell where cells are large.
fn snug_viewport(scene: &Scene, side: u32) -> Viewport {
    let mut viewport = Viewport::fitted(scene, [side as f32; 2]);
    let zoom = viewport.camera.zoom;
    viewport.camera.zoom = if zoom > 4.0 { zoom.floor() } else { zoom };
    let (scale, cells) = (viewport.scale(), [viewport.size.width(), viewport.size.height()]);
    let margins = if viewport.size.is_lettered() { 52.0 } else { 20.0 };
    let least = [side.min(380), 0];
    viewport.extent = [0, 1].map(|axis| {
        (scale[axis] * f64::from(cells[axis]) + margins).ceil().max(least[axis].into()) as f32
    });
    viewport
}
