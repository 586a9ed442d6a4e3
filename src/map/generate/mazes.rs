//! Mazes whose rooms are the cells of even column and row, all of them connected.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Random;
use crate::map::{Cell, Layer, Size};

/// Carved by a random depth-first walk.
pub(super) fn winding(size: Size, keep: &[Cell], rng: &mut Random) -> Layer<bool> {
    let mut walls = vec![true; size.area()];
    let mut trail = vec![Cell::new(0, 0)];
    walls[0] = false;
    while let Some(&room) = trail.last() {
        let mut headings = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        headings.shuffle(rng);
        let unvisited =
            |(dx, dy)| size.offset(room, 2 * dx, 2 * dy).filter(|&next| walls[size.index(next)]);
        if let Some(next) = headings.into_iter().find_map(unvisited) {
            walls[size.index(Cell::new((room.x + next.x) / 2, (room.y + next.y) / 2))] = false;
            walls[size.index(next)] = false;
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    opened(Layer::new(size, walls), keep)
}

/// Divided again and again by a wall with one door.
pub(super) fn chambers(size: Size, keep: &[Cell], rng: &mut Random) -> Layer<bool> {
    let mut walls = vec![false; size.area()];
    let smallest = if size.area() < 900 { 2 } else { 4 };
    // Each chamber's first and last cell along both axes.
    let mut undivided = vec![[(0, size.width() - 1), (0, size.height() - 1)]];
    while let Some(chamber) = undivided.pop() {
        let rooms = chamber.map(|(first, last)| (last - first) / 2 + 1);
        let cut = usize::from(rooms[1] > rooms[0] || rooms[1] == rooms[0] && rng.random());
        if rooms[cut] <= smallest {
            continue;
        }
        let (across, along) = (chamber[cut], chamber[1 - cut]);
        let wall =
            across.0 + 2 * rng.random_range(rooms[cut] / 4..rooms[cut] - 1 - rooms[cut] / 4) + 1;
        let door = along.0 + 2 * rng.random_range(0..rooms[1 - cut]);
        for position in (along.0..=along.1).filter(|&position| position != door) {
            walls[size.index(if cut == 0 {
                Cell::new(wall, position)
            } else {
                Cell::new(position, wall)
            })] = true;
        }
        for half in [(across.0, wall - 1), (wall + 1, across.1)] {
            undivided.push(if cut == 0 { [half, along] } else { [along, half] });
        }
    }
    opened(Layer::new(size, walls), keep)
}

/// Joins each cell to be kept to the room at or before it.
fn opened(mut walls: Layer<bool>, keep: &[Cell]) -> Layer<bool> {
    for &cell in keep {
        if walls[cell] {
            walls.set(cell, false);
            walls.set(Cell::new(cell.x & !1, cell.y), false);
        }
    }
    walls
}
