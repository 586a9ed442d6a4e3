//! `solve`, `info` and `generate`.

use serde_json::json;

use super::{Desk, ROOM};

/// Three cells a side of 0.001°, whose north-west corner is at 46.003 N, 7 E.
const HILL: &str =
    "ncols 3\nnrows 3\nxllcorner 7\nyllcorner 46\ncellsize 0.001\n10 10 10\n10 90 10\n10 10 20\n";

#[test]
fn a_route_no_path_and_a_blocked_end_each_have_their_status() {
    let desk = Desk::new().with("room.json", ROOM).with("shut.txt", "0 1 0\n0 1 0\n");
    let found = desk.json("solve room.json --moves 8 --corners cut --diagonal 1.4");
    assert_eq!((&found["cost"], &found["path"][2]), (&json!(5.6), &json!([2, 2])));
    assert!(desk.run("solve room.json").out.contains("cost 8 in 8 moves"));
    let shut = desk.run("solve shut.txt --from A1 --to C1");
    assert!(shut.status == 1 && shut.out.contains("no path"));
    desk.run("solve room.json --to 2,0").refused(&["room.json", "2,0 is a wall", "nearest free"]);
    desk.run("solve room.json --algorithm walker").refused(&["walker does not apply"]);
}

#[test]
fn stops_add_up_and_a_flawed_method_gets_its_verdict() {
    let desk = Desk::new().with("room.json", ROOM);
    let journey = desk.json("solve room.json --via 0,2 --via 4,2");
    assert_eq!(
        journey["legs"].as_array().unwrap().iter().map(|leg| &leg["cost"]).collect::<Vec<_>>(),
        [2.0, 4.0, 2.0]
    );
    let missed = desk.json("solve room.json --to 1,0 --algorithm dfs --order S,E,N,W");
    assert!(
        missed["cost"] == 5.0 && missed["verdict"].to_string().contains("ignores costs"),
        "{missed}"
    );
}

#[test]
fn places_on_earth_go_in_and_come_out() {
    let desk = Desk::new().with("hill.asc", HILL);
    let info = desk.json("info hill.asc");
    assert_eq!(
        [&info["width"], &info["min"], &info["max"], &info["nodata"]]
            .map(|value| value.as_f64().unwrap()),
        [3.0, 10.0, 90.0, 0.0]
    );
    desk.json("solve hill.asc --from 46.0025,7.0005 --to 46.0005N,7.0025E -o r.geojson -o r.gpx -o r.csv -o cost.asc");
    let collection: serde_json::Value = serde_json::from_str(&desk.read("r.geojson")).unwrap();
    let line = collection["features"][0]["geometry"]["coordinates"].as_array().unwrap();
    assert_eq!(
        line[line.len() - 1]
            .as_array()
            .unwrap()
            .iter()
            .map(|value| value.as_f64().unwrap())
            .collect::<Vec<_>>(),
        [7.0025, 46.0005, 20.0]
    );
    assert_eq!(
        (desk.read("r.gpx").matches("</ele></trkpt>").count(), desk.read("r.csv").lines().count()),
        (4, 5)
    );
    assert_eq!(desk.json("info cost.asc")["min"], 0.0);
    desk.run("solve hill.asc --from 0,0 -o hill.asc").refused(&["never overwritten"]);
    assert_eq!(desk.read("hill.asc"), HILL);
}

#[test]
fn a_map_with_no_place_gets_no_coordinates() {
    let desk = Desk::new().with("room.json", ROOM);
    desk.run("solve room.json -o r.gpx").refused(&["r.gpx"]);
    assert!(!desk.path("r.gpx").exists());
}

#[test]
fn pictures_show_a_red_route_and_a_gif_has_a_frame_for_each_step() {
    let desk = Desk::new().with("room.json", ROOM);
    let steps =
        desk.json("solve room.json -o r.png -o r.gif -o r.txt")["expanded"].as_u64().unwrap();
    let open = |name| std::io::BufReader::new(std::fs::File::open(desk.path(name)).unwrap());
    let mut png = png::Decoder::new(open("r.png")).read_info().unwrap();
    let mut bytes = vec![0; png.output_buffer_size().unwrap()];
    let channels = png.next_frame(&mut bytes).unwrap().color_type.samples();
    assert!(bytes.chunks(channels).filter(|pixel| pixel[..3] == [0xe0, 0x1f, 0x2d]).count() > 1000);
    assert_eq!(gif::Decoder::new(open("r.gif")).unwrap().into_iter().count() as u64, steps + 1);
    assert!(desk.read("r.txt").contains('#'));
}

#[test]
fn a_seed_gives_one_scene_whose_ends_are_joined() {
    let desk = Desk::new();
    for scenario in ["grid", "mountains", "knight", "roads"] {
        let [first, again, other] = [5, 5, 6].map(|seed| {
            desk.json(&format!(
                "generate {scenario} --size 31x24 --obstacles shapes --seed {seed} -o s.json"
            ));
            assert_eq!(desk.json("solve s.json")["found"], true);
            desk.read("s.json")
        });
        assert!(first == again && first != other, "{scenario}");
    }
}
