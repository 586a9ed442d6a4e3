//! Seas and lakes, against a plain flood fill from every cell.

use std::collections::HashSet;

use pathfinding::prelude::bfs_reach;
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::own_methods::terrain;
use crate::map::generate::{Random, random_cell, seeded};
use crate::map::shapes::rectangle;
use crate::map::{Cell, Layer, Map, Size};
use crate::scenario::*;

fn sides(size: Size, cell: Cell) -> [Option<Cell>; 4] {
    [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| size.offset(cell, dx, dy))
}

/// The 4-connected sets of cells that are alike.
fn regions(heights: &Layer<f32>, alike: impl Fn(f32, f32) -> bool) -> Vec<Vec<Cell>> {
    let (size, mut seen, mut regions) = (heights.size(), HashSet::new(), Vec::new());
    for cell in size.cells().filter(|&cell| alike(heights[cell], heights[cell])) {
        if !seen.contains(&cell) {
            let joins = |&other: &Cell| alike(heights[cell], heights[other]);
            let region = Vec::from_iter(bfs_reach(cell, |&at| {
                sides(size, at).into_iter().flatten().filter(joins)
            }));
            seen.extend(region.iter().copied());
            regions.push(region);
        }
    }
    regions
}

/// The cells of flat seas, of lakes and of sea beds.
fn water(heights: &Layer<f32>, rules: Rules) -> [Vec<Cell>; 3] {
    let around = |cells: &[Cell]| {
        let beside = cells.iter().flat_map(|&cell| sides(heights.size(), cell));
        Vec::from_iter(beside.map(|cell| cell.map_or(f32::NAN, |cell| heights[cell])))
    };
    let [mut seas, mut lakes, mut beds]: [Vec<Cell>; 3] = Default::default();
    for flat in regions(heights, |a, b| a == b) {
        let (level, beside) = (heights[flat[0]], around(&flat));
        let up = beside.iter().filter(|&&height| height > level).count() as f64;
        let down = beside.iter().filter(|&&height| height < level).count() as f64;
        if rules.water == Water::None || flat.len() as f64 * rules.cell_size.unwrap().powi(2) < 1e6
        {
            continue;
        } else if level == 0.0 || Some(level.into()) == rules.sea_level {
            seas.extend(flat);
        } else if rules.water == Water::All && flat.len() >= 25 && up / (up + down) >= 0.9 {
            lakes.extend(flat);
        }
    }
    if let Some(level) = rules.sea_level {
        beds.extend(heights.size().cells().filter(|&cell| f64::from(heights[cell]) < level));
    } else if rules.water != Water::None {
        for region in regions(heights, |a, b| a < 0.0 && b < 0.0) {
            let is_open = seas.is_empty() && around(&region).iter().any(|height| height.is_nan());
            if is_open || region.iter().any(|&cell| heights[cell] < -435.0) {
                beds.extend(region);
            }
        }
    }
    [seas, lakes, beds]
}

/// Rough ground with flat rectangles laid over it.
fn landscape(rng: &mut Random) -> Layer<f32> {
    let size = Size::of(rng.random_range(1..50), rng.random_range(1..50));
    let mut heights = Layer::from_fn(size, |_| rng.random_range(10..=60) as f32);
    for _ in 0..rng.random_range(0..8) {
        let level = *[0.0, 5.0, 14.0, 30.0, -3.0, -20.0, -500.0, f32::NAN].choose(rng).unwrap();
        let (x, y) = random_cell(rng, size).into();
        let far = (x + rng.random_range(0..14), y + rng.random_range(0..14));
        rectangle(size, (x, y), far).into_iter().for_each(|cell| heights.set(cell, level));
    }
    heights
}

#[test]
fn water_is_what_a_plain_flood_fill_finds() {
    let mut kinds_found = [0; 3];
    for seed in 0..600 {
        let mut rng = seeded(seed);
        let heights = landscape(&mut rng);
        let mut scene = Scene::new(
            Scenario::Mountains,
            Map::new(heights.size()).with_elevation(heights.clone()),
        );
        scene.rules.cell_size = [90.0, 150.0, 250.0, 2000.0].choose(&mut rng).copied();
        scene.rules.sea_level =
            *[None, None, None, Some(0.0), Some(-20.0), Some(5.0)].choose(&mut rng).unwrap();
        scene.rules.water = *[&[Water::All; 3], Water::VARIANTS].concat().choose(&mut rng).unwrap();

        let kinds = water(&heights, scene.rules);
        let (graph, expected): (_, HashSet<Cell>) =
            (Graph::new(&scene).unwrap(), kinds.concat().into_iter().collect());
        let is_water =
            |&cell: &Cell| matches!(graph.blocked(cell), Some(Blocked::Water | Blocked::Sea));
        assert_eq!(
            HashSet::from_iter(heights.size().cells().filter(is_water)),
            expected,
            "seed {seed}"
        );
        assert_eq!(graph.water_cells(), Some(expected.len()));
        for (count, cells) in kinds_found.iter_mut().zip(kinds) {
            *count += usize::from(!cells.is_empty());
        }
    }
    assert!(kinds_found.iter().all(|&count| count > 30), "{kinds_found:?}");
}

#[test]
fn the_smallest_lake_is_found_wherever_it_lies() {
    for (left, top) in (1..8).flat_map(|left| (1..8).map(move |top| (left, top))) {
        let is_in_lake =
            |at: u32| (left..left + 5).contains(&(at % 14)) && (top..top + 5).contains(&(at / 14));
        let heights = Vec::from_iter(
            (0..14 * 14).map(|at| if is_in_lake(at) { 70.0 } else { 80.0 + at as f32 }),
        );
        let mut scene = terrain(14, &heights);
        scene.rules.cell_size = Some(200.0);
        assert_eq!(Graph::new(&scene).unwrap().water_cells(), Some(25));
    }
}

#[test]
fn classic_blocks_what_is_below_zero_and_nothing_else() {
    let graph = Graph::new(&terrain(3, &[5.0, 5.0, 5.0, 5.0, -1.0, 5.0, 0.0, 0.0, 0.0])).unwrap();
    assert_eq!(
        (graph.water_cells(), graph.blocked(Cell::new(1, 1))),
        (Some(1), Some(Blocked::Sea))
    );
}
