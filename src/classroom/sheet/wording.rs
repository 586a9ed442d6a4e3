//! A scene's rules and its method's tie-break, in words that are enough to work it by hand.

use crate::classroom::exercise::method_of;
use crate::map::{Cell, LayerKind, cell_name};
use crate::number::{amount, angle};
use crate::picture::WeightScale;
use crate::scenario::{Corners, CostModel, Diagonal, Ground, Moves, Scenario, Scene, WeightRule};
use crate::search::{Algorithm, Direction, Heuristic, Method, NeighbourOrder, Phase, Policy, Ties};

/// What the student is to do.
pub fn task(scene: &Scene, last_step: Option<usize>) -> String {
    let name = |cell: Cell| cell_name(cell, scene.map.size());
    let from = scene.start.map_or_default(|start| format!(" from S ({})", name(start)));
    let to = scene.goal.map_or_default(|goal| format!(" to G ({})", name(goal)));
    let until = last_step.map_or_default(|last| format!(", as far as step {last}"));
    let title = method_of(scene).algorithm.title();
    format!("Work {title}{from}{to}. Fill in a row for each cell that is expanded{until}.")
}

/// Each rule that an answer depends on, under its heading. A path has no `passes`.
pub fn rules_in_words(scene: &Scene, passes: &[Phase]) -> Vec<(&'static str, String)> {
    let method = method_of(scene);
    let mut rules = vec![("Moves", moves(scene)), ("Costs", costs(scene))];
    if has_friction(scene) {
        let rule =
            "A move's cost is multiplied by the mean friction of its cells, which a trail lowers.";
        rules.push(("Friction", rule.into()));
    }
    if let side @ 2.. = scene.rules.unit_size {
        let rule = format!(
            "The unit is {side}×{side} cells, all of which must be free, and is named by its top left one."
        );
        rules.push(("Unit", rule));
    }
    if !passes.is_empty() {
        rules.push(("Method", how_it_works(scene, method, passes)));
    }
    rules
}

pub fn has_friction(Scene { map, rules, .. }: &Scene) -> bool {
    rules.uses.friction && map.has_values(LayerKind::Friction)
        || rules.uses.trails && map.has_values(LayerKind::Trails)
}

/// The same, with all else that it takes to work out the key's own answer on paper.
pub fn sheet_rules(scene: &Scene, passes: &[Phase]) -> Vec<(&'static str, String)> {
    let (method, mut rules) = (method_of(scene), rules_in_words(scene, passes));
    if passes.iter().any(|pass| pass.ranking.goal.is_some()) {
        rules.push(("Estimate", estimate(scene, method)));
    }
    let ties = Vec::from_iter(passes.iter().map(|pass| tie_break(scene, method, pass)));
    match &ties[..] {
        [first, second] if first != second => {
            rules.push(("Ties", format!("First pass: {first} Second pass: {second}")));
        }
        [only, ..] if !only.is_empty() => rules.push(("Ties", only.clone())),
        _ => {}
    }
    rules
}

/// Whether h has no formula simple enough to state, and is printed on every cell instead.
pub fn shows_every_estimate(scene: &Scene) -> bool {
    let scale = WeightScale::of(&scene.map);
    match scene.scenario {
        Scenario::Grid => {
            scene.measures_metres()
                || scene.rules.moves == Moves::Sixteen
                || !(scale.is_blank() || scale.has_digits())
        }
        scenario => scenario != Scenario::Roads,
    }
}

fn moves(scene: &Scene) -> String {
    let Scene { scenario, rules, map, .. } = scene;
    let directions = match (scenario, rules.moves, rules.corner_rule(*scenario, map)) {
        (Scenario::Knight, ..) => {
            return "A knight's moves. It may jump over a dark cell, but not land on one.".into();
        }
        (Scenario::Roads, ..) => {
            return "Up, down, left or right, and never into water (≈).".into();
        }
        (_, Moves::Four, _) => "Up, down, left or right.",
        (_, _, Corners::Cut) => {
            "Straight or diagonal. A diagonal needs one of the two cells beside it to be free."
        }
        (_, _, Corners::Squeeze) => {
            "Straight or diagonal. A diagonal may pass between two blocked cells."
        }
        _ => "Straight or diagonal. A diagonal needs both cells beside it to be free.",
    };
    let directions = match rules.moves {
        Moves::Sixteen => {
            format!("{directions} A knight's move needs both cells that it crosses to be free.")
        }
        _ => directions.into(),
    };
    if *scenario != Scenario::Mountains {
        return format!("{directions} Dark cells are walls.");
    }
    let grade = Ground::new(map, *rules).greatest_grade();
    let grade = grade.map_or_default(|it| format!(" No move may be steeper than {}.", angle(it)));
    format!("{directions} Dark cells and water (≈) are blocked.{grade}")
}

fn costs(scene: &Scene) -> String {
    let Scene { rules, map, .. } = scene;
    let cell_size = || Ground::new(map, *rules).describe_cell_size();
    let climb = || format!("plus {} for each metre up or down", amount(rules.climb));
    match scene.scenario {
        Scenario::Knight => "A move's capacity is the mean of its two cells' numbers, and a path's flow is its smallest. The best path has the greatest flow, and then the fewest moves.".into(),
        Scenario::Roads => "A move has the length 1. It costs $1, or nothing along a grey road. The best path is the shortest, and then the cheapest.".into(),
        Scenario::Mountains => "Numbers are heights in metres. A move costs ".to_string() + &match rules.cost_model(map) {
            CostModel::Classic => format!("1840 straight or 2601 diagonally, {}.", climb()),
            CostModel::Ground => format!("its length in metres, {}. Cells are {}.", climb(), cell_size()),
            CostModel::Naismith => format!("seconds: 0.72 a metre, plus 6 a metre of ascent, less 1.9998 a metre of descent gentler than 0.2125, plus 1.9998 a metre of steeper descent. Cells are {}.", cell_size()),
            CostModel::Hiking => format!("the seconds that it takes to walk, at 6 exp(−3.5 |rise / length + 0.05|) km/h. Cells are {}.", cell_size()),
        },
        Scenario::Grid => {
            let lengths = match (rules.moves, diagonal(scene)) {
                _ if scene.measures_metres() => format!("A move costs its length in metres. Cells are {}.", cell_size()),
                (Moves::Sixteen, length) => format!("A straight move costs 1, a diagonal {length}, and a knight's move √5 ≈ 2.236. That has the mean weight of its four cells."),
                (Moves::Four, _) | (_, "1") => "A move costs 1.".into(),
                (_, "√2") => "A straight move costs 1, and a diagonal √2 ≈ 1.414.".into(),
                (_, length) => format!("A straight move costs 1, and a diagonal {length}."),
            };
            lengths + match rules.weights {
                _ if WeightScale::of(map).is_blank() => "",
                WeightRule::Mean => " Multiply that by the mean of its two cells' weights (×1 unless marked).",
                WeightRule::Enter => " Multiply that by the weight of the cell entered (×1 unless marked).",
            }
        }
    }
}

fn diagonal(scene: &Scene) -> &'static str {
    match scene.rules.diagonal {
        Diagonal::Sqrt2 => "√2",
        Diagonal::OnePointFour => "1.4",
        Diagonal::One => "1",
    }
}

fn how_it_works(scene: &Scene, method: Method, passes: &[Phase]) -> String {
    let weight = if method.weight == 1.0 { String::new() } else { amount(method.weight) + " × " };
    let again = match method.reopens() {
        true => "An expanded cell is opened again if a cheaper path to it is found.",
        false => "No cell is expanded twice.",
    };
    let ending = if scene.goal.is_some() { " Stop when the goal is expanded." } else { "" };
    let is_plain = passes.len() == 1 && scene.scenario != Scenario::Knight;
    let rule = match method.algorithm {
        Algorithm::Dijkstra if is_plain => {
            "Expand the open cell with the lowest cost so far, g.".into()
        }
        Algorithm::Astar if is_plain => format!(
            "Expand the open cell with the lowest {}, where g is the cost so far.",
            unbroken(&format!("f = g + {weight}h"))
        ),
        Algorithm::Greedy => {
            "Expand the open cell with the lowest h. A cell keeps the first path found to it."
                .into()
        }
        Algorithm::Bfs => {
            "Expand the cell at the front of the queue, and add its new neighbours at the back."
                .into()
        }
        Algorithm::Dfs => {
            "Go on to the first neighbour that has not been expanded. Where there is none, back up."
                .into()
        }
        Algorithm::Ida => {
            return format!(
                "Go depth first, never onto the path itself, and cut off any cell whose {} is over the bound. The first bound is the start's f, and each later one is the lowest f that was cut off.{ending}",
                unbroken(&format!("f = g + {weight}h"))
            );
        }
        Algorithm::Iddfs => {
            return format!(
                "Go depth first, never onto the path itself, for at most 0 moves, then 1, and so on.{ending}"
            );
        }
        other => return other.working_in(scene.scenario).into(),
    };
    format!("{rule} {again}{ending}")
}

fn unbroken(formula: &str) -> String {
    formula.replace(' ', "\u{a0}")
}

fn estimate(scene: &Scene, method: Method) -> String {
    if shows_every_estimate(scene) {
        return "Each cell's h is at its top right.".into();
    }
    let is_straight = scene.rules.moves == Moves::Four;
    let formula = match method.heuristic {
        Heuristic::Zero => "0".into(),
        Heuristic::Manhattan => "dx + dy".into(),
        Heuristic::Auto if is_straight => "dx + dy".into(),
        Heuristic::Euclidean => "√(dx² + dy²)".into(),
        Heuristic::Chebyshev => "max(dx, dy)".into(),
        _ if diagonal(scene) == "1" => "max(dx, dy)".into(),
        _ => format!("{} × min(dx, dy) + |dx − dy|", diagonal(scene)),
    };
    let given = if scene.estimates.is_empty() { "" } else { " Where a cell shows an h, use that." };
    format!("h = {formula}, where G is dx columns and dy rows away.{given}")
}

fn tie_break(scene: &Scene, method: Method, pass: &Phase) -> String {
    const READING_ORDER: &str = "the first in reading order (nearer the top, and then the left)";
    let neighbours = neighbour_order(scene, method.order);
    let first = match (pass.policy(), pass.ties()) {
        (Policy::Walk | Policy::Sweep, _) => return String::new(),
        (Policy::CostAndEstimate, Ties::LowestH) => {
            return format!("Among equals, take the lowest h, and then {READING_ORDER}.");
        }
        (Policy::Cost, Ties::LowestH) => format!("{READING_ORDER}."),
        (Policy::Cost | Policy::CostAndEstimate | Policy::Estimate, Ties::Newest) => {
            format!("the one that was given its path last. {neighbours}")
        }
        (Policy::Cost | Policy::CostAndEstimate | Policy::Estimate, _) => {
            format!("the one that was given its path first. {neighbours}")
        }
        _ => return neighbours,
    };
    let side = if pass.is_bidirectional { "one reached from S, and then " } else { "" };
    format!("Among equals, take {side}{first}")
}

fn neighbour_order(scene: &Scene, order: NeighbourOrder) -> String {
    let is_knight = scene.scenario == Scenario::Knight;
    let is_move = |direction: &Direction| {
        let (dx, dy) = direction.offset();
        is_knight || scene.rules.moves != Moves::Four || dx * dy == 0
    };
    // A knight's move has the place of the direction just before it, going clockwise.
    let name = |direction: Direction| match is_knight {
        true => ["NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW", "NNW"][direction as usize].into(),
        false => direction.to_string(),
    };
    let names = Vec::from_iter(order.directions().into_iter().filter(is_move).map(name));
    let leaps = if scene.rules.moves == Moves::Sixteen {
        " Then try the knight's moves, clockwise from N."
    } else {
        ""
    };
    format!("Try neighbours in the order {}, where N is up.{leaps}", names.join(", "))
}
