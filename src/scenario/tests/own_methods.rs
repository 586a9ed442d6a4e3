//! The rules and methods that belong to one scenario.

use super::oracle;
use super::random::cases;
use crate::map::{Cell, Layer, Map, Size};
use crate::scenario::*;
use crate::search::Algorithm;

pub fn terrain(width: u32, heights: &[f32]) -> Scene {
    let size = Size::of(width, heights.len() as u32 / width);
    Scene::new(
        Scenario::Mountains,
        Map::new(size).with_elevation(Layer::new(size, heights.to_vec())),
    )
}

fn path(cells: &[[u32; 2]]) -> Vec<Cell> {
    cells.iter().map(|&cell| cell.into()).collect()
}

#[test]
fn the_walker_prefers_straight_then_north_and_stops_when_shut_in() {
    let heights = [[9.0, 5.0, 6.0, -1.0], [5.0, 5.0, 9.0, -1.0], [9.0, 5.0, 4.0, 4.0]];
    let graph = Graph::new(&terrain(4, heights.as_flattened())).unwrap();
    let route = graph.solve(Cell::new(0, 1), None, Algorithm::Walker).unwrap().route.unwrap();
    assert_eq!(route, Route::new(path(&[[0, 1], [1, 1], [2, 0]]), 1840.0 + 2601.0 + 20.0));
}

#[test]
fn a_square_kilometre_at_sea_level_is_water_except_under_classic() {
    let mut scene = terrain(4, &[0.0, 0.0, 5.0, 0.0, 0.0, 0.0, 5.0, 0.0]);
    scene.rules.cell_size = Some(500.0);
    let blocked =
        |scene: &Scene| [0, 3].map(|x| Graph::new(scene).unwrap().blocked(Cell::new(x, 0)));
    assert_eq!(blocked(&scene), [Some(Blocked::Water), None]);
    scene.rules.cost = Some(CostModel::Classic);
    assert_eq!(blocked(&scene), [None, None]);
}

#[test]
fn a_slope_limit_blocks_steep_ground_even_for_a_level_route() {
    let mut scene = terrain(3, &[1.0, 1.0, 1.0, 11.0, 11.0, 11.0, 21.0, 21.0, 21.0]);
    scene.rules.cell_size = Some(10.0);
    for (limit, blocked) in [(45.0, None), (44.9, Some(Blocked::Steep))] {
        scene.rules.max_slope = Some(limit);
        assert_eq!(Graph::new(&scene).unwrap().blocked(Cell::new(1, 1)), blocked);
    }
}

#[test]
fn a_survey_adds_up_distance_and_climb() {
    let mut scene = terrain(3, &[10.0, 110.0, 60.0]);
    scene.rules.cell_size = Some(100.0);
    let survey = Ground::new(&scene.map, scene.rules).survey(&path(&[[0, 0], [1, 0], [2, 0]]));
    assert_eq!(
        [survey.distance, survey.ascent, survey.descent, survey.steepest_grade],
        [200.0, 100.0, 50.0, 45.0]
    );
    assert!(oracle::is_close(
        survey.walking_time,
        60.0 * (3.675_f64.exp() + 1.575_f64.exp()),
        1e-12
    ));
}

#[test]
fn an_undeclared_no_data_value_is_refused_not_overflowed() {
    assert!(matches!(Graph::new(&terrain(2, &[5.0, 3e38])), Err(RuleError::Extreme(..))));
}

#[test]
fn the_quick_path_takes_the_textbook_moves() {
    let graph = Graph::new(&Recipe::new(Scenario::Knight).scene()).unwrap();
    let quick =
        |x, y| graph.hand_method(Cell::new(x, y), Cell::new(7, 5)).unwrap().quick.unwrap().cells;
    assert_eq!(quick(3, 3), path(&[[3, 3], [5, 4], [7, 5]]));
    assert_eq!(quick(6, 4), path(&[[6, 4], [8, 3], [7, 5]]));
}

#[test]
fn the_hand_method_lies_between_its_reference_and_the_exact_flow() {
    let mut misses = 0;
    for case in cases(400, 12)
        .filter(|case| case.scene.scenario == Scenario::Knight && case.start != case.goal)
    {
        let hand = case.graph.hand_method(case.start, case.goal).unwrap();
        let Some((flow, _)) = oracle::best(&case.scene, case.start, case.goal) else {
            assert!(hand.quick.is_none() && hand.pruned.is_none());
            continue;
        };
        let (quick, pruned) = (hand.quick.as_ref().unwrap(), hand.pruned.as_ref().unwrap());
        assert!(
            [quick.cost, pruned.cost, flow, hand.bound().unwrap(), hand.ceiling().unwrap()]
                .is_sorted()
        );
        let [from, to] = case.graph.bottleneck(&pruned.cells).unwrap();
        assert_eq!(oracle::value(&case.scene, from, to), Some(pruned.cost));
        misses += usize::from(pruned.cost < flow);
    }
    assert!(misses > 0);
}

#[test]
fn a_builder_pays_in_full_or_not_at_all() {
    let mut builder = Builder { balance: 5, ..Builder::default() };
    let quote = Quote { length: 9, reused: 6, new: 3, price: 3 };
    assert_eq!(
        (builder.pay(quote).is_ok(), builder.pay(quote).is_ok(), builder.balance),
        (true, false, 2)
    );
}
