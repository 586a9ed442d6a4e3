//! Different boards of like difficulty, so that neighbours in a class cannot copy.
//!
//! A variant is where a random walk from the teacher's board ends. Each step changes a little, and
//! is kept only if the search is still about as long, so size, rules and the count of walls all stay.

use rand::RngExt;
use rayon::prelude::*;

use super::exercise::{ExerciseError, ends_of, method_of, watch};
use crate::Progress;
use crate::map::generate::{Random, random_cell, seeded};
use crate::map::{Cell, Roads, Size, Tile};
use crate::scenario::{Graph, Scene};
use crate::search::Algorithm;

pub const MOST_VARIANTS: usize = 500;
/// How many changes a walk tries.
const CHANGES: usize = 240;
/// A search longer than this is no exercise by hand, and would make the walks slow.
const MOST_STEPS: usize = 5000;

/// The first so many variants for a seed. Asking for more changes none of the earlier ones.
pub fn variants(
    scene: &Scene,
    count: usize,
    seed: u64,
    progress: &Progress,
) -> Result<Vec<Scene>, ExerciseError> {
    super::sheet::check_size(scene)?;
    let graph = Graph::new(scene)?;
    watch(scene, &graph)?;
    let model = Difficulty::of(scene, MOST_STEPS).ok_or_else(|| {
        ExerciseError::TooLarge(format!("variants are for searches of up to {MOST_STEPS} steps"))
    })?;

    let (mut found, mut seeds) = (Vec::<Scene>::new(), seeded(seed));
    let mut repeats = 0;
    while found.len() < count {
        let batch = Vec::from_iter((found.len()..count).map(|_| seeds.random::<u64>()));
        let walk = |seed| progress.check().map(|()| walk_from(scene, model, &mut seeded(seed)));
        for variant in batch.into_par_iter().map(walk).collect::<Result<Vec<_>, _>>()? {
            if !found.contains(&variant) {
                found.push(variant);
                repeats = 0;
            } else if repeats < 40 {
                repeats += 1;
            } else {
                return Err(ExerciseError::TooFewVariants(found.len()));
            }
        }
    }
    Ok(found)
}

/// What makes one exercise as hard as another.
#[derive(Clone, Copy)]
struct Difficulty {
    steps: usize,
    /// Those of the path that the method finds.
    moves: Option<usize>,
    /// Whether a better path exists, which is often the point of the exercise.
    misses_best: bool,
}

impl Difficulty {
    /// `None` if an end is blocked, or the search takes more than so many steps.
    fn of(scene: &Scene, most_steps: usize) -> Option<Self> {
        let (graph, method) = (Graph::new(scene).ok()?, method_of(scene));
        let (start, goal) = ends_of(scene).ok()?;
        // An unwatched search may settle cells by the batch, and count them otherwise than a student.
        let mut search = watch(scene, &graph).ok()?;
        let outcome = search.advance(most_steps + 1)?;
        let route = outcome.route.as_ref();
        let shortfall = || {
            let best = graph.solve(start, goal?, Algorithm::Auto).ok()?.route?;
            graph.shortfall(route?, &best)
        };
        Some(Self {
            steps: outcome.expanded,
            moves: route.map(|route| route.moves()),
            misses_best: !graph.is_exact(method) && shortfall().is_some(),
        })
    }

    fn is_like(self, model: Self) -> bool {
        let is_near = |value: usize, model: usize| value.abs_diff(model) <= (model / 10).max(1);
        let has_like_path = match (self.moves, model.moves) {
            (Some(moves), Some(model)) => is_near(moves, model),
            (moves, model) => moves == model,
        };
        is_near(self.steps, model.steps) && has_like_path && self.misses_best == model.misses_best
    }
}

fn walk_from(scene: &Scene, model: Difficulty, rng: &mut Random) -> Scene {
    let mut scene = scene.clone();
    for _ in 0..CHANGES {
        let changed = change(&scene, rng);
        // Steps that back up are as many again, at most, as those that expand.
        let difficulty = || Difficulty::of(&changed, 3 * model.steps + 4);
        if changed != scene && difficulty().is_some_and(|it| it.is_like(model)) {
            scene = changed;
        }
    }
    scene
}

/// Mirrors the board, moves an end, or exchanges two cells.
fn change(scene: &Scene, rng: &mut Random) -> Scene {
    let (mut scene, size) = (scene.clone(), scene.map.size());
    match rng.random_range(0..12) {
        0 => mirror(&mut scene, rng.random()),
        // Estimates that are set by hand are to one goal.
        1..4 if scene.estimates.is_empty() => {
            let end = if rng.random() { &mut scene.start } else { &mut scene.goal };
            *end = end.map(|cell| near(cell, 2, scene.map.size(), rng));
        }
        _ => {
            // A cell that is out of the ordinary, since to exchange two alike would change nothing.
            let plain = scene.map.tile(random_cell(rng, size));
            let mut cells = std::iter::repeat_with(|| random_cell(rng, size)).take(size.area());
            if let Some(from) = cells.find(|&cell| scene.map.tile(cell) != plain) {
                let reach = if rng.random() { 1 } else { 3 };
                let to = near(from, reach, size, rng);
                let [a, b] = [from, to].map(|cell| scene.map.tile(cell));
                put(&mut scene, from, b);
                put(&mut scene, to, a);
            }
        }
    }
    scene
}

fn near(cell: Cell, reach: i32, size: Size, rng: &mut Random) -> Cell {
    let [dx, dy] = [(); 2].map(|()| rng.random_range(-reach..=reach));
    size.offset(cell, dx, dy).unwrap_or(cell)
}

/// No road may lead off the map.
fn put(scene: &mut Scene, cell: Cell, tile: Tile) {
    let leads =
        |road, dx, dy| tile.roads.has(road) && scene.map.size().offset(cell, dx, dy).is_some();
    let roads = Roads::new(leads(Roads::EAST, 1, 0), leads(Roads::SOUTH, 0, 1));
    scene.map.set_tile(cell, Tile { roads, ..tile });
}

fn mirror(scene: &mut Scene, left_to_right: bool) {
    let (old, size) = (scene.map.clone(), scene.map.size());
    let image = |Cell { x, y }| match left_to_right {
        true => Cell::new(size.width() - 1 - x, y),
        false => Cell::new(x, size.height() - 1 - y),
    };
    for cell in size.cells() {
        let had_road = |dx, dy| {
            size.offset(cell, dx, dy).is_some_and(|next| old.has_road(image(cell), image(next)))
        };
        let roads = Roads::new(had_road(1, 0), had_road(0, 1));
        scene.map.set_tile(cell, Tile { roads, ..old.tile(image(cell)) });
    }
    (scene.start, scene.goal) = (scene.start.map(image), scene.goal.map(image));
    scene.estimates.iter_mut().for_each(|estimate| estimate.cell = image(estimate.cell));
}
