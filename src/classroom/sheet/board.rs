//! The board, in greys that a photocopier keeps apart.

use std::collections::HashMap;

use super::ink::{BLACK, FAINT, RULE, WHITE, fitted, grey, outline};
use super::wording::shows_every_estimate;
use super::working::{Row, Working, score_text};
use crate::map::typed::column_letter;
use crate::map::{Cell, Roads};
use crate::number::{brief, grouped};
use crate::picture::{Canvas, Point, WeightScale, line_width};
use crate::scenario::{Blocked, Scenario, Scene};

/// The room that the names of the columns and rows take, above the cells and to their left.
pub const AXIS: f32 = 15.0;

pub struct Board<'a> {
    pub scene: &'a Scene,
    pub working: &'a Working,
    /// The top left corner of the cells.
    pub origin: Point,
    pub side: f32,
}

impl Board<'_> {
    pub fn draw(&self, canvas: &mut dyn Canvas, is_key: bool) {
        self.draw_ground(canvas);
        self.draw_lines_and_axes(canvas);
        self.draw_roads(canvas);
        if let Some(route) = self.working.route().filter(|_| is_key) {
            let points = Vec::from_iter(route.cells.iter().map(|&cell| self.centre(cell)));
            canvas.line(&points, self.side * 0.07 + 0.4, BLACK);
        }
        self.draw_ends(canvas);
        self.draw_values(canvas);
        if is_key {
            self.draw_order(canvas);
        }
    }

    fn within(&self, cell: Cell, [across, down]: [f32; 2]) -> Point {
        let [left, top] = self.origin;
        [left + (cell.x as f32 + across) * self.side, top + (cell.y as f32 + down) * self.side]
    }

    fn centre(&self, cell: Cell) -> Point {
        self.within(cell, [0.5, 0.5])
    }

    fn shade(&self, cell: Cell, scale: WeightScale) -> u8 {
        let weight = self.scene.map.tile(cell).weight;
        match self.working.graph.blocked(cell) {
            Some(Blocked::Water | Blocked::Sea) => 150,
            Some(_) => 70,
            None if self.scene.scenario != Scenario::Grid || weight == 1.0 => 255,
            None => 238 - (50.0 * scale.fraction(weight)) as u8,
        }
    }

    fn draw_ground(&self, canvas: &mut dyn Canvas) {
        let scale = WeightScale::of(&self.scene.map);
        for cell in self.scene.map.size().cells() {
            let shade = self.shade(cell, scale);
            if shade < 255 {
                let [min, max] = [[0.0; 2], [1.0; 2]].map(|corner| self.within(cell, corner));
                canvas.rectangle(min, max, 0.0, grey(shade));
            }
            if let Some(Blocked::Water | Blocked::Sea) = self.working.graph.blocked(cell) {
                canvas.text(self.centre(cell), 0.5, self.side * 0.7, "≈", WHITE);
            }
        }
    }

    fn draw_lines_and_axes(&self, canvas: &mut dyn Canvas) {
        let size = self.scene.map.size();
        let corner = |x, y| self.within(Cell::new(x, y), [0.0; 2]);
        let (text, is_lettered) = ((self.side * 0.55).min(9.0), size.is_lettered());
        for x in 0..size.width() {
            canvas.line(&[corner(x, 0), corner(x, size.height())], 0.5, RULE);
            let name = if is_lettered { column_letter(x).into() } else { x.to_string() };
            let [across, top] = self.within(Cell::new(x, 0), [0.5, 0.0]);
            canvas.text([across, top - 8.0], 0.5, text, &name, FAINT);
        }
        for y in 0..size.height() {
            canvas.line(&[corner(0, y), corner(size.width(), y)], 0.5, RULE);
            let [left, down] = self.within(Cell::new(0, y), [0.0, 0.5]);
            let name = (y + u32::from(is_lettered)).to_string();
            canvas.text([left - 4.0, down], 1.0, text, &name, FAINT);
        }
        outline(canvas, corner(0, 0), corner(size.width(), size.height()), 1.0);
    }

    fn draw_roads(&self, canvas: &mut dyn Canvas) {
        let (map, width) = (&self.scene.map, self.side * 0.3);
        for cell in map.size().cells().filter(|_| self.scene.scenario == Scenario::Roads) {
            for (road, dx, dy) in [(Roads::EAST, 1, 0), (Roads::SOUTH, 0, 1)] {
                let next = map.size().offset(cell, dx, dy);
                if let Some(next) = next.filter(|_| map.tile(cell).roads.has(road)) {
                    let min = self.centre(cell).map(|at| at - width / 2.0);
                    let max = self.centre(next).map(|at| at + width / 2.0);
                    canvas.rectangle(min, max, 0.0, grey(185));
                }
            }
        }
    }

    /// They differ in shape as well as in their letters.
    fn draw_ends(&self, canvas: &mut dyn Canvas) {
        let radius = (self.side * 0.21).max(4.5);
        if let Some(centre) = self.scene.goal.map(|goal| self.centre(goal)) {
            let [min, max] = [-0.9, 0.9].map(|sign| centre.map(|at| at + sign * radius));
            canvas.rectangle(min, max, 0.0, BLACK);
            canvas.text(centre, 0.5, radius * 1.4, "G", WHITE);
        }
        if let Some(centre) = self.scene.start.map(|start| self.centre(start)) {
            canvas.disc(centre, radius, BLACK);
            canvas.text(centre, 0.5, radius * 1.4, "S", WHITE);
        }
    }

    /// What a cell costs is at its bottom right, and any h that is given at its top right.
    fn draw_values(&self, canvas: &mut dyn Canvas) {
        let scene = self.scene;
        let shows_all = shows_every_estimate(scene);
        let scale = WeightScale::of(&scene.map);
        for cell in scene.map.size().cells().filter(|&it| self.working.graph.blocked(it).is_none())
        {
            let (tile, shade) = (scene.map.tile(cell), self.shade(cell, scale));
            let value = match scene.scenario {
                Scenario::Grid if tile.weight != 1.0 => format!("×{}", brief(tile.weight.into())),
                Scenario::Mountains => grouped(tile.elevation.into(), 1),
                Scenario::Knight => tile.capacity.to_string(),
                _ => String::new(),
            };
            self.write_in_corner(canvas, cell, [1.0, 1.0], 0.9, &value, shade);
            let is_given = shows_all || scene.estimates.iter().any(|given| given.cell == cell);
            if let Some(h) = self.working.estimate(cell).filter(|_| is_given) {
                let text = format!("h {}", score_text(h));
                self.write_in_corner(canvas, cell, [1.0, 0.0], 0.6, &text, shade);
            }
        }
    }

    /// The step that first expands each cell, at its top left.
    fn draw_order(&self, canvas: &mut dyn Canvas) {
        let mut first_steps = HashMap::new();
        for row in &self.working.rows {
            if let &Row::Step { number, cell, .. } = row {
                first_steps.entry(cell).or_insert(number);
            }
        }
        let scale = WeightScale::of(&self.scene.map);
        for cell in self.scene.map.size().cells() {
            let text = first_steps.get(&cell).map_or_default(usize::to_string);
            let room = if shows_every_estimate(self.scene) { 0.3 } else { 0.6 };
            self.write_in_corner(canvas, cell, [0.0, 0.0], room, &text, self.shade(cell, scale));
        }
    }

    /// On a patch of the cell's own shade, so that no line strikes through it.
    fn write_in_corner(
        &self,
        canvas: &mut dyn Canvas,
        cell: Cell,
        [across, down]: [f32; 2],
        room: f32,
        text: &str,
        shade: u8,
    ) {
        if text.is_empty() {
            return;
        }
        let size = fitted((self.side * 0.24).clamp(5.5, 9.0), self.side * room, text);
        let [corner_x, corner_y] = self.within(cell, [across, down]);
        let x = corner_x + (1.0 - 2.0 * across) * 1.8;
        let y = corner_y + (1.0 - 2.0 * down) * (size * 0.5 + 1.2);
        let width = line_width(size, text);
        let left = x - across * width;
        let (min, max) = ([left - 0.8, y - size * 0.5], [left + width + 0.8, y + size * 0.5]);
        canvas.rectangle(min, max, 0.0, grey(shade));
        canvas.text([x, y], across, size, text, BLACK);
    }
}
