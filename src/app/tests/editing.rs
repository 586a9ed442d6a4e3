//! Tools, typed cells and undo.

use crate::document::Slot;
use crate::map::{Cell, Layer, Size};
use crate::scenario::{Recipe, Rules, Scenario, Scene};
use bevy::prelude::MouseButton;
use egui::{Key, Modifiers, vec2};
use strum::VariantArray;

use super::rig::{Rig, blank};
use crate::app::editing::{AddObstacles, ClearMap, Toolbox};
use crate::app::files::Generate;
use crate::app::workspace::{History, Show};

fn cells(points: &[(u32, u32)]) -> Vec<Cell> {
    points.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

#[test]
fn a_quick_diagonal_stroke_leaves_no_gap_and_is_undone_whole() {
    let mut scene = blank(Scenario::Grid, 20, 20);
    scene.rules = Rules::new(Scenario::Mountains);
    let mut rig = Rig::showing(scene);
    rig.drag(&[(0, 19), (9, 11), (19, 0)]);
    assert_eq!(rig.finish(), None, "even a squeeze cannot pass");
    assert!(rig.shows("No path") && rig.shows("closest cell to the goal"));

    let walls = rig.walls();
    rig.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.finish().unwrap().moves(), 19);
    assert_eq!((rig.walls(), rig.check_tiles()), (vec![], 400));
    rig.press(Modifiers::COMMAND, Key::Y);
    assert_eq!(rig.walls(), walls);
}

#[test]
fn each_tool_covers_its_own_cells() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 12, 12));
    rig.keys(&[Key::M]);
    rig.drag(&[(5, 4), (9, 9), (3, 2)]);
    assert_eq!(rig.walls().len(), 9);
    rig.keys(&[Key::E]);
    rig.drag(&[(4, 1), (4, 5)]);
    assert_eq!(rig.walls(), cells(&[(3, 2), (5, 2), (3, 3), (5, 3), (3, 4), (5, 4)]));
    rig.click("Map");
    rig.click("Clear");

    rig.keys(&[Key::L]);
    rig.drag(&[(0, 9), (5, 5), (11, 9)]);
    assert_eq!(rig.walls(), (0..12).map(|x| Cell::new(x, 9)).collect::<Vec<_>>());
    rig.keys(&[Key::K]);
    rig.drag(&[(2, 10)]);
    assert_eq!(rig.walls().len(), 3 * 12 - 1, "all below the line but the goal");
    rig.drag_with(MouseButton::Right, &[(2, 10)]);
    assert_eq!(rig.walls(), []);

    rig.resource::<Toolbox>().stamp.length = 3;
    rig.keys(&[Key::T]);
    rig.drag(&[(5, 5)]);
    assert_eq!(rig.walls(), cells(&[(4, 4), (5, 4), (6, 4), (5, 5), (5, 6)]));
    rig.click("Clear");
    rig.keys(&[Key::Q]);
    rig.drag(&[(5, 5)]);
    assert_eq!(rig.walls(), cells(&[(6, 4), (4, 5), (5, 5), (6, 5), (6, 6)]));
}

#[test]
fn a_fill_on_terrain_takes_one_lake() {
    let scene = blank(Scenario::Mountains, 9, 9);
    let is_lake = |cell: Cell| (2..7).contains(&cell.y) && [2, 3, 6].contains(&cell.x);
    let heights = Layer::from_fn(scene.map.size(), |cell| if is_lake(cell) { 5.0 } else { 9.0 });
    let mut rig = Rig::showing(Scene { map: scene.map.clone().with_elevation(heights), ..scene });
    rig.keys(&[Key::K]);
    rig.drag(&[(3, 4)]);
    assert!(rig.walls().len() == 10 && rig.walls().iter().all(|&cell| is_lake(cell) && cell.x < 4));
}

#[test]
fn two_clicks_set_the_ends_and_a_finished_answer_follows_a_drag() {
    let mut rig = Rig::showing(Scene { start: None, goal: None, ..blank(Scenario::Grid, 10, 10) });
    rig.drag(&[(1, 1)]);
    rig.drag(&[(8, 1)]);
    assert!(rig.search().playback.is_playing());
    assert_eq!(rig.finish().unwrap().cost, 7.0);

    rig.point_at(8, 1);
    rig.button(MouseButton::Left, true);
    rig.point_at(8, 6);
    rig.settle();
    assert_eq!((rig.fact("12"), rig.walls()), ("cost, by Dijkstra", vec![]));
}

#[test]
fn nothing_done_on_a_panel_or_before_a_switch_reaches_a_map() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 10, 10));
    let (panel, menu) = (rig.place_of("Cells open"), rig.place_of("Examples"));
    let onto_the_map = [panel, rig.at(5, 5), rig.at(3, 3)];
    rig.stroke(MouseButton::Left, &onto_the_map);
    rig.stroke(MouseButton::Left, &[menu]);
    rig.drag(&[(2, 7)]);
    assert_eq!(rig.walls(), [], "the click only closed the menu");

    rig.point_at(4, 4);
    rig.button(MouseButton::Left, true);
    rig.send(Show::Slot(Slot::Knight));
    rig.point_at(6, 6);
    rig.point_at(7, 7);
    assert_eq!((rig.work().active(), rig.walls()), (Slot::Knight, vec![]));
}

#[test]
fn typed_walls_are_built_and_a_mistake_changes_nothing() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 30, 30));
    rig.click("Map");
    rig.stroke(MouseButton::Left, &[rig.place_of("Walls at") + vec2(120.0, 0.0)]);
    rig.enter("2,3 4,4");
    rig.enter("10,1 12,1 14,1");
    assert_eq!(rig.walls().len(), 6 + 3);
    rig.enter("5,5 99,5");
    assert!(rig.shows("99,5 is off") && rig.walls().len() == 9);
}

#[test]
fn ends_and_walls_can_be_placed_by_keyboard_alone() {
    use Key::*;
    let mut rig = Rig::showing(blank(Scenario::Grid, 6, 6));
    rig.keys(&[ArrowDown, ArrowDown, S, ArrowRight, W, ArrowRight, G]);
    assert_eq!(rig.scene().stops().collect::<Vec<_>>(), cells(&[(0, 1), (2, 1)]));
    assert_eq!((rig.walls(), rig.finish().unwrap().cost), (cells(&[(1, 1)]), 4.0));
}

#[test]
fn random_walls_clearing_and_new_maps_are_undone_in_every_scenario() {
    let mut rig = Rig::launch(None);
    for &scenario in Scenario::VARIANTS {
        let recipe = Recipe { size: Size::of(40, 33), ..Recipe::new(scenario) };
        rig.open(recipe.scene());
        let edits: [&dyn Fn(&mut Rig); 4] = [
            &|rig| rig.act(AddObstacles::Shapes(1)),
            &|rig| rig.act(AddObstacles::Blocks(2)),
            &|rig| rig.act(ClearMap),
            &|rig| rig.act(Generate(Recipe { seed: 9, ..recipe })),
        ];
        let mut earlier = Vec::new();
        for edit in edits {
            earlier.push(rig.scene().clone());
            edit(&mut rig);
            assert_ne!(Some(rig.scene()), earlier.last());
            assert!(rig.scene().stops().all(|stop| !rig.scene().map.walls()[stop]));
        }
        while let Some(scene) = earlier.pop() {
            rig.act(History::Undo);
            assert_eq!((rig.check_tiles(), rig.scene()), (40 * 33, &scene));
        }
    }
}
