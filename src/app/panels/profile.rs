//! The route's elevation profile, linked to the map.

use crate::document::Version;
use crate::map::Cell;
use crate::number::{distance, grouped, round_above};
use crate::picture::palette;
use crate::scenario::Ground;
use egui::Ui;
use egui_plot::{AxisHints, Line, LineStyle, Plot, Points, VLine};

use super::Panel;
use crate::app::ui::colour;

/// Some of a path's cells, each with its distance and elevation.
type Samples = Vec<(Cell, [f64; 2])>;

#[derive(Default)]
pub struct Cache {
    of: Option<(Version, usize, u64)>,
    route: Samples,
    walker: Samples,
}

pub fn profile_ui(ui: &mut Ui, panel: &mut Panel) {
    let pane = panel.focus.pane;
    let Some((solution, route)) =
        panel.solution().and_then(|solution| Some((solution, solution.runs.get(pane)?.route()?)))
    else {
        return;
    };
    if !panel.search.has_ended(&solution.runs[pane]) {
        ui.set_opacity(0.4);
    }
    let (cache, of) = (
        &mut panel.state.profiles,
        Some((panel.work.document().lineage(), pane, panel.search.appearance().deliveries)),
    );
    if cache.of != of {
        let ground = Ground::new(&solution.scene.map, solution.scene.rules);
        let sampled = |path: &[Cell]| {
            let stride = path.len() / 700 + 1;
            let all = path.iter().copied().zip(ground.profile(path)).enumerate();
            all.filter(|(index, _)| index % stride == 0 || index + 1 == path.len())
                .map(|(_, sample)| sample)
                .collect()
        };
        let walk = solution.studies.as_ref().and_then(|studies| studies.walker.as_ref());
        *cache = Cache {
            of,
            route: sampled(&route.cells),
            walker: walk.map_or(Vec::new(), |(walk, _)| sampled(&walk.cells)),
        };
    }

    let all = || cache.route.iter().chain(&cache.walker);
    let lowest = all().map(|(_, [_, height])| *height).fold(f64::INFINITY, f64::min);
    let points = |samples: &Samples| samples.iter().map(|&(_, point)| point).collect::<Vec<_>>();
    let (ink, reach) = (
        ui.visuals().text_color(),
        (14.0 / panel.view.flat.viewport().camera.zoom).max(2.0).powi(2) as u64,
    );
    let heights = AxisHints::new_y()
        .min_thickness(48.0)
        .label_spacing(10.0..=14.0)
        .formatter(|mark, _| format!("{} m", grouped(mark.value, 1)));
    let distances =
        AxisHints::new_x().label_spacing(30.0..=34.0).formatter(|mark, _| distance(mark.value));
    let plot = Plot::new("profile")
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .show_grid([false, true])
        .grid_color(ui.visuals().widgets.active.bg_fill)
        .show_crosshair(false)
        .custom_y_axes(vec![heights])
        .y_grid_spacer(|input| {
            let step = round_above((input.bounds.1 - input.bounds.0) / 3.5);
            egui_plot::uniform_grid_spacer(move |_| [step; 3])(input)
        })
        .height(96.0)
        .x_grid_spacer(|input| {
            let step = round_above((input.bounds.1 - input.bounds.0) / 3.5);
            egui_plot::uniform_grid_spacer(move |_| [step; 3])(input)
        })
        .set_margin_fraction(egui::vec2(0.01, 0.1))
        .custom_x_axes(vec![distances]);
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    let shown = plot.show(ui, |plot| {
        plot.line(
            Line::new("walker", points(&cache.walker))
                .color(ink)
                .width(1.3)
                .style(LineStyle::dashed_dense()),
        );
        plot.line(
            Line::new("route", points(&cache.route))
                .color(colour(palette::ROUTE))
                .width(2.0)
                .fill(lowest as f32)
                .fill_alpha(0.12),
        );
        let pointed = plot.pointer_coordinate().filter(|_| plot.response().hovered());
        let from_plot = pointed.and_then(|at| {
            cache
                .route
                .iter()
                .min_by(|a, b| (a.1[0] - at.x).abs().total_cmp(&(b.1[0] - at.x).abs()))
        });
        let from_map = panel.focus.cell().and_then(|cell| {
            all()
                .min_by_key(|(other, _)| other.distance_squared(cell))
                .filter(|(other, _)| other.distance_squared(cell) <= reach)
        });
        if let Some(&(_, point)) = from_plot.or(from_map) {
            plot.vline(VLine::new("here", point[0]).color(ink).width(1.0));
            plot.points(Points::new("here", vec![point]).radius(4.0).color(ink));
        }
        from_plot.copied()
    });
    if let Some((cell, [along, height])) = shown.inner {
        panel.focus.profiled = Some(cell);
        shown.response.on_hover_text_at_pointer(format!(
            "{} m, after {}",
            grouped(height, 0),
            distance(along)
        ));
    }
}
