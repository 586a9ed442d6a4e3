//! Built-in scenes, each of which shows one thing.

use crate::formats;
use crate::map::generate::Obstacles;
use crate::map::{Cell, Size};
use crate::scenario::{CostModel, Moves, Recipe, Scenario, Scene};
use crate::search::Algorithm;

/// A scene for the Examples menu.
pub struct Example {
    /// Its name.
    pub title: &'static str,
    /// One sentence on what to watch.
    pub lesson: &'static str,
    make: fn() -> Scene,
}

impl Example {
    /// The scene, with the lesson as its note.
    pub fn scene(&self) -> Scene {
        let scene = (self.make)();
        Scene { note: format!("{} {}", self.lesson, scene.note).trim_end().into(), ..scene }
    }
}

/// Whether a scene has a note to read before its search is played.
pub fn is_lesson(scene: &Scene) -> bool {
    !scene.note.is_empty() && scene.note != formats::DEFAULT_TERRAIN_CREDIT
}

/// Takes an example's lesson out of a scene's note, and leaves any credit or note of the user's.
pub fn forget_lesson(scene: &mut Scene) {
    if let Some(rest) = EXAMPLES.iter().find_map(|example| scene.note.strip_prefix(example.lesson))
    {
        scene.note = rest.trim_start().into();
    }
}

macro_rules! drawn {
    ($name:literal) => {
        || {
            let bytes = include_bytes!(concat!("../../assets/examples/", $name));
            formats::read_bytes($name.as_ref(), bytes, &Default::default(), &Default::default())
                .expect("a built-in scene")
                .scene
        }
    };
}

/// Every example, in the menu's order.
pub const EXAMPLES: &[Example] = &[
    Example {
        title: "Textbook A*",
        lesson: "Step through it and check each cell's g, h and f against your own working.",
        make: drawn!("textbook.json"),
    },
    Example {
        title: "Greedy in a trap",
        lesson: "Greedy search runs into the pocket and keeps the detour, while A* goes round.",
        make: drawn!("trap.json"),
    },
    Example {
        title: "Manhattan with diagonals",
        lesson: "Manhattan distance overestimates a diagonal, so A* commits to the wrong side of the wall.",
        make: drawn!("manhattan.json"),
    },
    Example {
        title: "Through the mud",
        lesson: "Breadth-first search counts moves and wades in; Dijkstra counts cost and walks round.",
        make: drawn!("mud.json"),
    },
    Example {
        title: "Four ways through a maze",
        lesson: "All four find a best path, but compare how much each explores to do it.",
        make: maze_race,
    },
    Example {
        title: "One estimate too high",
        lesson: "The door’s h is set by hand to more than the true cost from there, so A* shuns it and misses the best path.",
        make: drawn!("overestimate.json"),
    },
    Example {
        title: "Why A* reopens",
        lesson: "No h is too high, but B1’s is inconsistent. A* settles C1 by the long way, and only reopening mends that.",
        make: drawn!("reopen.json"),
    },
    Example {
        title: "IDA* raises its bound",
        lesson: "Each round starts afresh and goes as far as its bound on f allows, remembering only the path that it is on.",
        make: drawn!("ida.json"),
    },
    Example {
        title: "The price of deepening",
        lesson: "Both find the fewest moves. Iterative deepening needs no queue, and pays by visiting cells again and again.",
        make: drawn!("iddfs.json"),
    },
    Example {
        title: "Bellman-Ford thinks again",
        lesson: "The first round wades through the mud. The second brings the cheaper way up to the goal, and the third finds nothing to change.",
        make: drawn!("bellman-ford.json"),
    },
    Example {
        title: "Jump points scan",
        lesson: "Each step scans along rows, columns and diagonals, and opens only the cells where a best path could turn.",
        make: drawn!("jump-points.json"),
    },
    Example {
        title: "The walker on a coast",
        lesson: "The walker always takes the gentlest next step, and pays for it later; Dijkstra plans the whole way.",
        make: coast,
    },
    Example {
        title: "A day's walk",
        lesson: "Each band is as far as a hiker gets in the same time: long along valleys, short across ridges.",
        make: hike,
    },
    Example {
        title: "The knight's missed flow",
        lesson: "The pruned search stops at the first path it finds, and misses a wider one.",
        make: missed_flow,
    },
    Example {
        title: "A free road loses",
        lesson: "The old road is free but longer, and a longer path never wins.",
        make: drawn!("free-road.json"),
    },
];

fn maze_race() -> Scene {
    let mut scene = Recipe {
        size: Size::of(71, 39),
        seed: 4,
        obstacles: Obstacles::Chambers,
        ..Recipe::new(Scenario::Grid)
    }
    .scene();
    scene.rules.moves = Moves::Eight;
    Scene {
        rivals: [Algorithm::Bidirectional, Algorithm::Astar, Algorithm::Jps].map(Into::into).into(),
        ..scene
    }
}

fn coast() -> Scene {
    let mut scene =
        Recipe { size: Size::of(360, 260), seed: 1, ..Recipe::new(Scenario::Mountains) }.scene();
    (scene.rules.cost, scene.overlays.walker, scene.start) =
        (Some(CostModel::Classic), true, Some(Cell::new(4, 190)));
    let walk = crate::scenario::Graph::new(&scene)
        .ok()
        .and_then(|graph| graph.solve(scene.start?, None, Algorithm::Walker).ok()?.route);
    Scene { goal: walk.and_then(|walk| walk.cells.last().copied()), ..scene }
}

fn hike() -> Scene {
    let mut scene = Scene { start: Some(Cell::new(215, 165)), ..formats::default_terrain() };
    (scene.rules.cost, scene.overlays.reach) = (Some(CostModel::Hiking), true);
    scene
}

fn missed_flow() -> Scene {
    Scene {
        method: Algorithm::PrunedDfs.into(),
        ..Recipe { seed: 9, ..Recipe::new(Scenario::Knight) }.scene()
    }
}
