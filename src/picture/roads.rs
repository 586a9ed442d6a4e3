//! Roads and places, close enough to have a shape.

use super::canvas::{Canvas, Point};
use super::palette::{self, Rgba, mix};
use super::viewport::Viewport;
use crate::map::{Cell, Map, Place};

/// The cell size from which roads and places are shapes, not coloured cells.
pub(super) const SHAPES_FROM: f32 = 5.0;

pub(super) fn draw(canvas: &mut dyn Canvas, map: &Map, viewport: &Viewport) {
    let side = viewport.cell_side();
    if side < SHAPES_FROM {
        return;
    }
    let stretches = stretches(map, viewport);
    let half = (side * 0.2).max(1.3);
    for &[from, to] in &stretches {
        canvas.rectangle(
            from.map(|at| at - half),
            to.map(|at| at + half),
            if side < 14.0 { 0.0 } else { half * 0.7 },
            palette::ROAD,
        );
    }
    for stretch in stretches.iter().filter(|_| side >= 20.0) {
        super::polyline::dashes(stretch, side / 8.0)
            .iter()
            .for_each(|dash| canvas.line(dash, side / 36.0, palette::ROAD_MARKING));
    }
    for (cell, place) in viewport
        .visible_cells()
        .filter_map(|cell| Some((cell, map.places()?[cell].filter(|_| !map.walls()[cell])?)))
    {
        match place {
            Place::Forest | Place::Farm if side < 14.0 => {}
            _ => {
                draw_place(canvas, place, viewport.centre_of(cell), (side * 0.76).clamp(11.0, 46.0))
            }
        }
    }
}

/// Each straight length of road in view, from its north-west end.
fn stretches(map: &Map, viewport: &Viewport) -> Vec<[Point; 2]> {
    let (mut stretches, [columns, rows]) = (Vec::new(), viewport.visible());
    let is_near = |cell: Cell| {
        (columns.start.saturating_sub(1)..=columns.end).contains(&cell.x)
            && (rows.start.saturating_sub(1)..=rows.end).contains(&cell.y)
    };
    for cell in viewport.visible_cells() {
        for (dx, dy) in [(1, 0), (0, 1)] {
            let along = |cell: Cell, sign: i32| {
                map.size()
                    .offset(cell, dx * sign, dy * sign)
                    .filter(|&next| is_near(next) && map.has_road(cell, next))
            };
            if along(cell, 1).is_some() && along(cell, -1).is_none() {
                let end = std::iter::successors(Some(cell), |&cell| along(cell, 1))
                    .last()
                    .unwrap_or(cell);
                stretches.push([cell, end].map(|cell| viewport.centre_of(cell)));
            }
        }
    }
    stretches
}

/// A part of an icon, on a square from 0 to 10.
enum Part {
    Block(f32, f32, f32, f32),
    Shape(&'static [Point]),
    Wheel(f32, f32, f32),
    /// A block in the badge's own colour.
    Gap(f32, f32, f32, f32),
}

fn icon(place: Place) -> &'static [Part] {
    use Part::*;
    match place {
        Place::BusStation => &[
            Block(1.5, 2.5, 8.5, 7.0),
            Gap(2.3, 3.3, 4.6, 5.0),
            Gap(5.4, 3.3, 7.7, 5.0),
            Wheel(3.2, 7.2, 1.0),
            Wheel(6.8, 7.2, 1.0),
        ],
        Place::Bank => &[
            Shape(&[[5.0, 1.4], [8.6, 3.9], [1.4, 3.9]]),
            Block(2.2, 4.5, 3.3, 7.2),
            Block(4.45, 4.5, 5.55, 7.2),
            Block(6.7, 4.5, 7.8, 7.2),
            Block(1.5, 7.6, 8.5, 8.5),
        ],
        Place::Factory => &[
            Block(1.8, 1.8, 3.2, 8.2),
            Shape(&[[3.2, 5.4], [5.8, 3.6], [5.8, 8.2], [3.2, 8.2]]),
            Shape(&[[5.6, 5.4], [8.3, 3.6], [8.3, 8.2], [5.6, 8.2]]),
        ],
        Place::Farm => {
            &[Block(0.5, 1.4, 9.5, 2.4), Block(0.5, 4.5, 9.5, 5.5), Block(0.5, 7.6, 9.5, 8.6)]
        }
        Place::Forest => &[Shape(&[[5.0, 0.2], [8.8, 7.8], [1.2, 7.8]]), Block(4.3, 7.6, 5.7, 9.8)],
        Place::CoalMine => &[
            Wheel(3.8, 3.9, 1.3),
            Wheel(6.0, 3.5, 1.5),
            Gap(1.0, 4.0, 9.0, 4.5),
            Shape(&[[1.5, 4.5], [8.5, 4.5], [7.5, 7.0], [2.5, 7.0]]),
            Wheel(3.5, 7.8, 0.8),
            Wheel(6.5, 7.8, 0.8),
        ],
        Place::IronMine => {
            &[Block(2.2, 2.0, 7.8, 3.4), Block(4.2, 3.2, 5.8, 6.8), Block(2.2, 6.6, 7.8, 8.0)]
        }
        Place::PowerStation => &[
            Shape(&[[6.0, 1.2], [5.3, 5.7], [2.4, 5.7]]),
            Shape(&[[4.7, 4.3], [7.6, 4.3], [4.0, 8.8]]),
        ],
        Place::Sawmill => &[Wheel(5.0, 3.5, 1.6), Wheel(3.2, 6.6, 1.6), Wheel(6.8, 6.6, 1.6)],
    }
}

/// A place's icon, `side` wide. Woods and fields are drawn straight on their ground.
pub fn draw_place(canvas: &mut dyn Canvas, place: Place, centre: Point, side: f32) {
    let at =
        |x: f32, y: f32| [centre[0] + (x - 5.0) * side / 10.0, centre[1] + (y - 5.0) * side / 10.0];
    let ground = palette::of_place(place);
    let ink: Rgba = match place {
        Place::Forest => mix(ground, [18, 72, 44, 255], 170),
        Place::Farm => mix(ground, [150, 110, 30, 255], 130),
        _ => {
            canvas.rectangle(at(0.0, 0.0), at(10.0, 10.0), side * 0.2, ground);
            palette::CASING
        }
    };
    for part in icon(place).iter().filter(|_| side >= 10.0) {
        match *part {
            Part::Block(left, top, right, bottom) => {
                canvas.rectangle(at(left, top), at(right, bottom), 0.0, ink)
            }
            Part::Gap(left, top, right, bottom) => {
                canvas.rectangle(at(left, top), at(right, bottom), 0.0, ground)
            }
            Part::Shape(points) => {
                canvas.polygon(&points.iter().map(|&[x, y]| at(x, y)).collect::<Vec<_>>(), ink)
            }
            Part::Wheel(x, y, radius) => canvas.disc(at(x, y), radius * side / 10.0, ink),
        }
    }
}
