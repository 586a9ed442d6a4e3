//! What the window says and writes is of the search that it shows.

use std::fs;

use crate::document::{EXAMPLES, Export, Slot};
use crate::scenario::Scenario;

use super::rig::{Rig, blank};
use crate::app::editing::ClearMap;
use crate::app::files::{Output, WriteFile};
use crate::app::search::Transport;
use crate::app::workspace::Show;

fn example(title: &str) -> Rig {
    let mut rig = Rig::launch(None);
    rig.act(Show::Example(EXAMPLES.iter().position(|it| it.title == title).unwrap()));
    rig
}

#[test]
fn a_verdict_names_its_method_and_a_lesson_goes_with_its_walls() {
    let mut rig = example("Manhattan with diagonals");
    rig.finish();
    assert!(rig.shows("A* manhattan is not optimal") && rig.shows("Optimal: A*"));
    rig.act(ClearMap);
    assert!(!rig.shows("commits to the wrong side"));
}

#[test]
fn the_status_line_and_the_result_give_the_goal_one_cost() {
    let mut rig = Rig::launch(None);
    let cost = crate::number::amount(rig.finish().unwrap().cost);
    assert!(rig.shows(&format!("it had the lowest cost, {cost}.")));
    rig.act(Show::Slot(Slot::Knight));
    assert!(rig.shows("the open cell with the greatest flow"));
}

#[test]
fn a_picture_is_of_the_step_that_is_shown() {
    let (folder, mut rig) =
        (tempfile::tempdir().unwrap(), Rig::showing(blank(Scenario::Grid, 5, 4)));
    let route_pixels = [Transport::Seek(0), Transport::Finish].map(|transport| {
        let path = folder.path().join("a.png");
        rig.act(transport);
        rig.act(WriteFile(Output::Export(Export::Png), path.clone()));
        let mut png =
            png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; png.output_buffer_size().unwrap()];
        png.next_frame(&mut bytes).unwrap();
        bytes.chunks(3).filter(|pixel| *pixel == [0xe0, 0x1f, 0x2d]).count()
    });
    assert!(route_pixels[0] < 100 && route_pixels[1] > 1000, "{route_pixels:?}");
}

#[test]
fn the_table_of_expansions_names_cells_as_the_board_does() {
    let (folder, mut rig) =
        (tempfile::tempdir().unwrap(), Rig::showing(blank(Scenario::Grid, 2, 1)));
    let path = folder.path().join("steps.csv");
    rig.act(WriteFile(Output::Expansions, path.clone()));
    let table = fs::read_to_string(path).unwrap();
    assert!(
        table.starts_with("algorithm,step,action,cell,g,h,f,parent,opened,improved\n"),
        "{table}"
    );
    assert!(table.ends_with("Dijkstra,2,settle,B1,1.0,,,A1,0,0\n"), "{table}");
}
