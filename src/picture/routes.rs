//! Routes and the markers of their stops, in the flat view or on a relief.

use super::Moment;
use super::canvas::{Canvas, Point, separation};
use super::numbers::{ARROWS_FROM, SCORES_FROM};
use super::palette::{self, Rgba, faded};
use super::polyline::{dashes, rounded, stretches};
use crate::map::Cell;
use crate::scenario::Scenario;
use crate::search::Policy;

/// From this side of a cell, a planned road is dashed where it is still to be built.
pub const DASHED_ROADS_FROM: f32 = 5.0;

/// The most cells of the path to some cell that are drawn.
const LONGEST_TRAIL: usize = 4000;

/// Where cells fall in a picture.
pub struct Placement<'a> {
    /// A cell's middle, or `None` where it is hidden.
    pub locate: &'a dyn Fn(Cell) -> Option<Point>,
    /// The picture's width and height.
    pub extent: Point,
    /// About how large a cell looks.
    pub cell_side: f32,
}

impl Placement<'_> {
    fn route_width(&self) -> f32 {
        (self.cell_side * 0.2).clamp(3.2, 6.5)
    }

    /// The radius of the start's and the goal's markers.
    pub fn marker_radius(&self) -> f32 {
        (self.cell_side * 0.3).clamp(7.0, 19.0)
    }

    fn lines(&self, path: &[Cell]) -> Vec<Vec<Point>> {
        let leaps = path.array_windows().take(8).all(|&[a, b]| a.distance_squared(b) == 5);
        let radius = if leaps { 1.5 } else { (self.cell_side * 0.4).max(3.0) };
        stretches(path.iter().map(|&cell| (self.locate)(cell)), self.extent)
            .iter()
            .map(|stretch| rounded(stretch, radius))
            .collect()
    }

    /// A thinner line than a route's, for the path to some cell.
    fn draw_trail(&self, canvas: &mut dyn Canvas, path: &[Cell]) {
        self.draw_line(canvas, path, self.route_width() * 0.6, palette::TRAIL, false);
    }

    fn draw_line(
        &self,
        canvas: &mut dyn Canvas,
        path: &[Cell],
        width: f32,
        colour: Rgba,
        is_dashed: bool,
    ) {
        let lines = self.lines(path);
        lines.iter().for_each(|line| canvas.line(line, width + 2.4, faded(palette::CASING, 225)));
        for line in lines {
            let pieces = if is_dashed { dashes(&line, width * 2.2) } else { vec![line] };
            pieces.iter().for_each(|piece| canvas.line(piece, width, colour));
        }
    }

    /// Draws a moment's lines and markers.
    pub fn draw(&self, canvas: &mut dyn Canvas, moment: &Moment) {
        let (scene, width) = (moment.scene, self.route_width());
        if let Some((path, _)) = moment.comparison {
            self.draw_line(canvas, path, width * 0.75, palette::COMPARISON, true);
        }
        if let Some(track) = scene.track.as_ref().filter(|_| scene.overlays.track) {
            self.draw_line(canvas, &track.cells, width * 0.75, palette::TRACK, false);
        }
        self.draw_current_trail(canvas, moment);
        for &route in &moment.routes {
            match scene.scenario {
                Scenario::Roads if self.cell_side >= DASHED_ROADS_FROM => {
                    self.draw_planned_road(canvas, moment, route)
                }
                Scenario::Knight => self.draw_jumps(canvas, moment, route),
                _ => self.draw_line(canvas, route, width, palette::ROUTE, false),
            }
        }
        if let Some((cell, &(trace, step))) = moment.pointed.zip(moment.traces.last()) {
            let trail = trace.path_back(cell, step).take(LONGEST_TRAIL);
            self.draw_trail(canvas, &Vec::from_iter(trail));
        }
        self.draw_stops(canvas, moment);
        // A name would hide numbers.
        let has_numbers = scene.scenario == Scenario::Knight
            || scene.overlays.numbers && self.cell_side >= ARROWS_FROM;
        if let Some((path, name)) = moment.comparison.filter(|_| !has_numbers) {
            self.name_where_apart(canvas, path, name, moment);
        }
        if let Some([x, y]) = moment.closest.and_then(self.locate) {
            canvas.disc([x, y], 7.0, palette::CASING);
            canvas.disc([x, y], 5.0, palette::COMPARISON);
            // At the top of the picture, there is room only below it.
            let rise = if y < 30.0 { -19.0 } else { 19.0 };
            canvas.label([x, y - rise], "closest", palette::INK);
        }
        let mut placed = Vec::new();
        let starts = Vec::from_iter(moment.scene.starts().filter_map(self.locate));
        for (cell, text) in moment.reach.iter().flat_map(|reach| &reach.labels) {
            if let Some(at) = (self.locate)(*cell)
                .filter(|&at| placed.iter().all(|&other| separation(at, other) > 44.0))
                .filter(|&at| starts.iter().all(|&start| separation(at, start) > 30.0))
            {
                canvas.label(at, text, palette::INK);
                placed.push(at);
            }
        }
    }

    /// Where a search follows one line, or cells are large, the path to the cell just settled.
    fn draw_current_trail(&self, canvas: &mut dyn Canvas, moment: &Moment) {
        if let Some(&(trace, step)) = moment.traces.last().filter(|_| !moment.is_finished)
            && let Some(report) = trace.report(step)
            && (report.policy.follows_one_path()
                || report.policy == Policy::Stack
                || self.cell_side >= 20.0)
        {
            self.draw_trail(
                canvas,
                &trace.path_back(report.state.cell, step).take(LONGEST_TRAIL).collect::<Vec<_>>(),
            );
            if let Some(at) = (self.locate)(report.state.cell) {
                // A knight's capacity is written over the middle of its cell.
                let radius = if moment.scene.scenario == Scenario::Knight {
                    self.marker_radius()
                } else {
                    self.route_width() * 0.6
                };
                canvas.disc(at, radius + 2.5, palette::TRAIL);
                canvas.disc(at, radius, palette::CASING);
            }
        }
    }

    /// Solid where the road exists, dashed where it is only planned.
    fn draw_planned_road(&self, canvas: &mut dyn Canvas, moment: &Moment, route: &[Cell]) {
        let is_built = |index: usize| moment.scene.map.has_road(route[index], route[index + 1]);
        let mut first = 0;
        for index in 1..route.len() {
            if index + 1 == route.len() || is_built(index) != is_built(first) {
                self.draw_line(
                    canvas,
                    &route[first..=index],
                    self.route_width(),
                    palette::ROUTE,
                    !is_built(first),
                );
                first = index;
            }
        }
    }

    fn draw_jumps(&self, canvas: &mut dyn Canvas, moment: &Moment, route: &[Cell]) {
        let narrowest =
            moment.bottleneck.and_then(|[a, b]| Some([(self.locate)(a)?, (self.locate)(b)?]));
        if let Some(ends) = narrowest {
            canvas.line(&ends, self.route_width() * 2.2 + 5.0, palette::BOTTLENECK);
        }
        self.draw_line(canvas, route, self.route_width() * 0.8, palette::ROUTE, false);
        for at in
            route.iter().filter(|_| self.cell_side >= 18.0).filter_map(|&cell| (self.locate)(cell))
        {
            canvas.disc(at, self.marker_radius() + 2.0, palette::ROUTE);
            canvas.disc(at, self.marker_radius(), palette::CASING);
        }
        if let Some([a, b]) = narrowest.filter(|_| self.cell_side < 18.0) {
            canvas.label([(a[0] + b[0]) / 2.0, a[1].min(b[1]) - 18.0], "bottleneck", palette::INK);
        }
    }

    fn draw_stops(&self, canvas: &mut dyn Canvas, moment: &Moment) {
        let scene = moment.scene;
        // Scores have the corners of a large cell, but a knight's capacity is written on the marker.
        let is_among_scores = self.cell_side >= SCORES_FROM && scene.scenario != Scenario::Knight;
        let radius =
            if is_among_scores { (self.cell_side * 0.17).min(19.0) } else { self.marker_radius() };
        let write = |canvas: &mut dyn Canvas, at, number: u32| {
            let text = number.to_string();
            let size = (radius * 1.1 + 3.0) * (2.2 / text.len() as f32).min(1.0);
            canvas.text(at, 0.5, size, &text, palette::CASING);
        };
        for (at, number) in scene
            .via
            .iter()
            .zip(1..)
            .filter_map(|(&cell, number)| Some(((self.locate)(cell)?, number)))
        {
            canvas.disc(at, radius + 2.5, palette::CASING);
            canvas.disc(at, radius + 0.5, palette::COMPARISON);
            write(canvas, at, number);
        }
        for (start, number) in scene.starts().zip(1..) {
            let Some(at) = (self.locate)(start) else { continue };
            if scene.other_starts.is_empty() {
                draw_start(canvas, at, radius);
            } else {
                draw_start(canvas, at, radius + 1.5);
                write(canvas, at, number);
            }
        }
        if let Some(at) = scene.goal.and_then(self.locate) {
            draw_goal(canvas, at, radius);
        }
    }

    /// Puts a path's name where it is farthest from the route.
    fn name_where_apart(
        &self,
        canvas: &mut dyn Canvas,
        path: &[Cell],
        name: &str,
        moment: &Moment,
    ) {
        let sample =
            |path: &[Cell]| path.iter().step_by(path.len() / 60 + 1).copied().collect::<Vec<_>>();
        let route: Vec<Cell> = moment.routes.iter().flat_map(|route| sample(route)).collect();
        let apart = |&cell: &Cell| route.iter().map(|other| other.distance_squared(cell)).min();
        if let Some([x, y]) =
            sample(&path[..path.len() * 9 / 10]).into_iter().max_by_key(apart).and_then(self.locate)
        {
            canvas.label([x, y - 15.0], name, palette::COMPARISON);
        }
    }
}

/// The start's marker: a disc.
pub fn draw_start(canvas: &mut dyn Canvas, at: Point, radius: f32) {
    canvas.disc(at, radius + 2.0, palette::CASING);
    canvas.disc(at, radius, palette::START);
}

/// The goal's marker: a diamond.
pub fn draw_goal(canvas: &mut dyn Canvas, [x, y]: Point, radius: f32) {
    for (reach, colour) in [(radius * 1.25 + 2.8, palette::CASING), (radius * 1.25, palette::GOAL)]
    {
        canvas.polygon(&[[x, y - reach], [x + reach, y], [x, y + reach], [x - reach, y]], colour);
    }
}
