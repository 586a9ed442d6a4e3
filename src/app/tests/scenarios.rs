//! What each scenario adds to the window.

use crate::document::{EXAMPLES, Slot};
use crate::map::Cell;
use crate::scenario::{Builder, Scenario};
use crate::search::Algorithm;
use egui::Key;

use super::rig::{Rig, blank};
use crate::app::editing::{BuildRoad, Toolbox};
use crate::app::workspace::{History, SetBuilder};

fn example(rig: &mut Rig, part: &str) {
    rig.click("Examples");
    rig.click(EXAMPLES.iter().find(|example| example.title.contains(part)).unwrap().title);
    rig.finish();
}

#[test]
fn every_tab_has_a_route_and_keeps_its_state() {
    let mut rig = Rig::launch(None);
    assert!(rig.search().playback.is_playing(), "the first launch shows a search running");
    let tabs = ["Grid", "Mountains", "Knight", "Roads"];
    let routes = tabs.map(|tab| {
        rig.click(tab);
        assert_eq!(rig.scene().scenario.title(), tab);
        let route = rig.finish().unwrap();
        assert!(rig.shows("Optimal") && rig.shows("Search time") && rig.shows("Animation time"));
        route
    });
    rig.wait(|rig| rig.app.world().entities().count_spawned() > 1_000_000);
    for (tab, route) in tabs.into_iter().zip(routes) {
        rig.click(tab);
        assert!(rig.search().playback.is_finished());
        assert_eq!(rig.solution().runs[0].route(), Some(&route));
    }
}

#[test]
fn the_board_takes_two_typed_ends_and_resets() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 5, 5));
    rig.click("Map");
    rig.click("8×8 board");
    let wall = rig.walls()[0];
    rig.enter(&wall.to_string());
    assert!(rig.shows("is a wall; the nearest free cell is") && rig.scene().start.is_none());
    rig.enter("a1");
    rig.enter("H,8");
    assert!(rig.search().playback.is_playing() && rig.scene().method.algorithm == Algorithm::Astar);
    assert_eq!(rig.finish().unwrap().cells.last(), Some(&Cell::new(7, 7)));
    rig.keys(&[Key::R]);
    assert_eq!((rig.scene().stops().count(), rig.walls()[0]), (0, wall));
}

#[test]
fn grid_rules_and_weights_change_the_cost() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 3, 3));
    rig.click("Rules");
    rig.click("8-way");
    rig.click("1.4");
    assert_eq!(rig.finish().unwrap().cost, 2.8);
    rig.open(blank(Scenario::Grid, 4, 1));
    rig.click("Cost");
    rig.drag(&[(2, 0), (3, 0)]);
    assert_eq!(rig.finish().unwrap().cost, 1.0 + 3.0 + 5.0);
    rig.click("Entered");
    assert_eq!(rig.finish().unwrap().cost, 1.0 + 5.0 + 5.0);
}

#[test]
fn any_weight_is_painted_named_in_the_legend_and_undone() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 4, 1));
    rig.click("Cost");
    rig.resource::<Toolbox>().weight = 0.25;
    rig.drag(&[(1, 0), (2, 0)]);
    assert_eq!(rig.finish().unwrap().cost, 0.625 + 0.25 + 0.625);
    assert!(rig.shows("cell cost 0.25 to 1"));
    rig.act(History::Undo);
    assert_eq!(rig.finish().unwrap().cost, 3.0);
    assert!(!rig.shows("cell cost 0.25"));
}

#[test]
fn the_walker_and_the_hand_method_are_shown_with_what_they_lose() {
    let mut rig = Rig::launch(None);
    example(&mut rig, "walker");
    assert_ne!(rig.fact("Walker's cost"), rig.fact("Best to the same cell"));
    example(&mut rig, "knight");
    assert!(rig.shows("The hand method missed the best flow") && rig.shows("Not optimal"));
    rig.click("Exact");
    let route = rig.finish().unwrap();
    assert!(rig.shows("Optimal"));

    rig.click("Capacity");
    rig.resource::<crate::app::editing::Toolbox>().capacity = 90;
    rig.keys(&[Key::M]);
    rig.drag(&[(0, 0), (9, 9)]);
    assert!(route.cost < 29.0 && rig.finish().unwrap().cost == 90.0);
}

#[test]
fn building_takes_the_money_once_and_is_refused_whole() {
    let mut rig = Rig::showing(blank(Scenario::Roads, 8, 6));
    rig.click("Road");
    rig.drag(&[(2, 0), (5, 0)]);
    rig.click("Build for $9");
    assert_eq!((rig.work().builder().balance, rig.finish().unwrap().cost), (99_991, 0.0));
    assert!(rig.shows("Nothing to build"));
    rig.act(History::Undo);
    assert_eq!((rig.work().builder().balance, rig.finish().unwrap().cost), (100_000, 9.0));

    rig.act(SetBuilder(Builder { balance: 8, ..Default::default() }));
    let before = rig.scene().clone();
    rig.act(BuildRoad);
    assert!(rig.notices().contains("Nothing was built") && *rig.scene() == before);
    rig.click("Medium");
    assert_eq!((rig.work().active(), rig.work().builder().balance), (Slot::MediumRoads, 8));
}

#[test]
fn stops_are_visited_in_order_and_each_leg_is_listed() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 10, 10));
    rig.keys(&[Key::V]);
    rig.drag(&[(9, 0)]);
    rig.drag(&[(0, 9)]);
    assert_eq!(rig.finish().unwrap().cost, 9.0 + 18.0 + 9.0);
    assert_eq!(rig.fact("Leg 2"), "18 · 18 moves");
}
