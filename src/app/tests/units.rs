//! Units, sent from their panel.

use bevy::prelude::*;

use super::rig::{Rig, blank};
use crate::app::ends::{End, PlaceEnd};
use crate::app::units::{UnitReport, UnitSettings};
use crate::app::workspace::Work;
use crate::map::Cell;
use crate::plugin::{Belief, GridPosition, NavGrid};
use crate::scenario::{Scenario, Scene};

impl Rig {
    /// A corridor along row 4, from end to end, with the panel open.
    fn for_units() -> Self {
        let (start, goal) = (Some(Cell::new(0, 4)), Some(Cell::new(29, 4)));
        let mut rig = Self::showing(Scene { start, goal, ..blank(Scenario::Grid, 30, 9) });
        rig.click("Units");
        rig
    }

    fn build(&mut self, column: u32, rows: std::ops::Range<u32>) {
        self.resource::<Work>().document_mut().edit("drawing", |scene| {
            rows.for_each(|y| scene.map.set_wall(Cell::new(column, y), true));
        });
    }

    fn unit_cells(&mut self) -> Vec<Cell> {
        let world = self.app.world_mut();
        world.query::<&GridPosition>().iter(world).map(|position| position.cell()).collect()
    }

    fn report(&self) -> &UnitReport {
        self.app.world().resource()
    }
}

#[test]
fn a_unit_turns_aside_for_a_new_wall_and_leaves_with_its_scene() {
    let mut rig = Rig::for_units();
    rig.click("Send a unit");
    rig.build(20, 1..9);
    let mut visited = Vec::new();
    while rig.report().arrived == 0 {
        rig.idle(2);
        visited.extend(rig.unit_cells());
        assert!(visited.len() < 1000);
    }
    assert!(
        visited.contains(&Cell::new(20, 0)) && !rig.walls().iter().any(|it| visited.contains(it))
    );

    rig.open(blank(Scenario::Grid, 5, 5));
    assert_eq!((rig.count::<GridPosition>(), rig.count::<NavGrid>()), (0, 0));
}

#[test]
fn a_unit_in_fog_says_that_it_is_shut_in_and_keeps_its_beliefs_when_the_start_moves() {
    let mut rig = Rig::for_units();
    rig.build(12, 0..9);
    *rig.resource() = UnitSettings { vision: Some(3.0), speed: 40.0, ..default() };
    rig.click("Send a unit");
    rig.wait(|rig| rig.report().stuck.is_some() && rig.report().repair.is_some());
    rig.idle(1);
    assert!(rig.shows("shut in") && rig.shows("A unit has stopped") && rig.shows("unseen"));

    rig.act(PlaceEnd(End::Start, Cell::new(25, 4)));
    rig.wait(|rig| rig.report().arrived == 1);
    let world = rig.app.world_mut();
    assert!(world.query::<&Belief>().single(world).unwrap().has_seen(Cell::new(12, 0)));
}

#[test]
fn a_crowd_fills_at_most_half_of_the_room_and_the_overlays_count_regions() {
    let mut rig = Rig::for_units();
    rig.build(20, 0..9);
    rig.click("Release");
    assert_eq!(rig.unit_cells().len(), 41);
    assert!(rig.notices().contains("room for 41"));

    rig.click("Cut off from the start");
    rig.wait(|rig| rig.report().cut_off_regions == Some(1));
}
