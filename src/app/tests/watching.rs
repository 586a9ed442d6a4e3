//! Playback, the numbers on the screen, races and the camera.

use std::collections::HashMap;

use crate::map::Cell;
use crate::scenario::{Scenario, Scene};
use crate::search::Algorithm;
use egui::{Key, Rect, Vec2};

use super::rig::{Rig, blank};
use crate::app::schedule::Pace;
use crate::app::search::Transport;
use crate::app::view::{MapArea, Pane};
use crate::app::workspace::Show;

#[test]
fn a_run_lasts_eight_seconds_whatever_the_map() {
    for side in [6, 120] {
        let mut rig = Rig::showing(blank(Scenario::Grid, side, side));
        rig.wait(|rig| rig.search().playback.is_finished());
        assert_eq!(rig.fact("Animation time"), "8.0 s");
    }
}

/// A* as a textbook has it, in tenths, beside each number that the window writes on a cell.
#[test]
fn every_number_on_the_textbook_grid_is_right_at_every_step() {
    let mut rig = Rig::launch(None);
    rig.act(Show::Example(0));
    rig.keys(&[Key::Home]);
    let is_free = |x: i32, y: i32| {
        (0..7).contains(&x) && (0..5).contains(&y) && !(x == 3 && (1..4).contains(&y))
    };
    let h = |(x, y): (i32, i32)| {
        10 * (x - 5).abs().max((y - 2).abs()) + 4 * (x - 5).abs().min((y - 2).abs())
    };
    let (mut g, mut closed) = (HashMap::from([((1, 2), 0)]), Vec::new());
    loop {
        for (x, y) in (0..35).map(|index| (index % 7, index / 7)) {
            let middle = rig.at(x as u32, y as u32);
            let side = rig.at(1, 0).x - rig.at(0, 0).x;
            let shown = rig.texts_in(Rect::from_center_size(middle, Vec2::splat(side)));
            let worked = g.get(&(x, y)).map(|&g| {
                [g, h((x, y)), g + h((x, y))].map(|tenths| (f64::from(tenths) / 10.0).to_string())
            });
            assert_eq!(
                shown,
                worked.iter().flatten().collect::<Vec<_>>(),
                "{x},{y} after {closed:?}"
            );
        }
        if closed.last() == Some(&(5, 2)) {
            break assert!(rig.search().playback.is_finished());
        }
        let open = g.keys().copied().filter(|cell| !closed.contains(cell));
        let (x, y) =
            open.min_by_key(|&cell| (g[&cell] + h(cell), h(cell), cell.1, cell.0)).unwrap();
        closed.push((x, y));
        for (dx, dy) in
            (0..9).map(|index| (index % 3 - 1, index / 3 - 1)).filter(|_| (x, y) != (5, 2))
        {
            if is_free(x + dx, y + dy) && is_free(x + dx, y) && is_free(x, y + dy) {
                let offered = g[&(x, y)] + if dx != 0 && dy != 0 { 14 } else { 10 };
                g.entry((x + dx, y + dy))
                    .and_modify(|held| *held = offered.min(*held))
                    .or_insert(offered);
            }
        }
        rig.keys(&[Key::Period]);
        assert!(rig.shows(&format!("Settled {}{}:", char::from(b'A' + x as u8), y + 1)));
    }
}

#[test]
fn pointing_at_a_cell_inspects_it_and_j_goes_to_its_step() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 9, 1));
    rig.click("Steps");
    rig.finish();
    rig.point_at(4, 0);
    rig.keys(&[Key::J]);
    assert_eq!((rig.search().step(), rig.fact("State")), (5, "settled, from D1"));
    rig.keys(&[Key::Comma]);
    assert_eq!((rig.fact("State"), rig.fact("g, the cost so far")), ("open, from D1", "4"));
}

#[test]
fn an_edit_in_a_race_reaches_every_pane() {
    let rivals = [Algorithm::Astar, Algorithm::Bfs, Algorithm::Jps].map(Into::into).into();
    let mut rig = Rig::showing(Scene {
        rivals,
        goal: Some(Cell::new(9, 0)),
        ..blank(Scenario::Grid, 10, 10)
    });
    rig.drag(&[(4, 0), (4, 6)]);
    rig.finish();
    let costs: Vec<f64> = rig.solution().runs.iter().map(|run| run.route().unwrap().cost).collect();
    assert_eq!((costs, rig.count::<Pane>()), (vec![23.0; 4], 4));
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_f_fits_again() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 50, 50));
    let (pointer, corner) = (rig.at(20, 30), rig.at(0, 0));
    rig.point(pointer);
    rig.turn_wheel(3.0);
    assert!(rig.at(20, 30).distance(pointer) < 0.01 && rig.at(0, 0).distance(corner) > 100.0);
    rig.keys(&[Key::F]);
    assert_eq!(rig.at(0, 0), corner);
}

#[test]
fn a_finished_untouched_window_goes_to_sleep() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 20, 20));
    rig.finish();
    rig.idle(3);
    assert_eq!(*rig.resource::<Pace>(), Pace::Asleep);
}

#[test]
fn many_queries_are_added_up_until_the_map_changes() {
    let mut rig = Rig::showing(blank(Scenario::Grid, 9, 9));
    rig.click("Map");
    rig.click("MANY QUERIES");
    rig.idle(30);
    rig.click("Run 100 random queries");
    rig.wait(|rig| rig.shows("all 100 optimal"));
    rig.drag(&[(4, 4)]);
    assert!(rig.shows("Run 100 random queries") && !rig.shows("all 100 optimal"));
}

#[test]
fn the_first_map_has_most_of_the_window_and_a_result_moves_no_control() {
    let mut rig = Rig::launch(None);
    rig.resize(1280.0, 720.0);
    rig.act(Transport::Seek(0));
    let size = rig.scene().map.size();
    let drawn = rig.at(size.width() - 1, size.height() - 1) - rig.at(0, 0);
    assert!(drawn.x * drawn.y >= 0.6 * 1280.0 * 720.0, "{drawn}");

    let places =
        |rig: &mut Rig| (**rig.resource::<MapArea>(), ["Rules", "ENDS"].map(|it| rig.place_of(it)));
    let before = places(&mut rig);
    rig.finish();
    assert_eq!(places(&mut rig), before);
}
