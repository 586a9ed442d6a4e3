//! ASCII grids, and the Moving AI files.

use std::fs;

use super::*;
use crate::map::{Crs, Unit, UnknownPlace};
use crate::scenario::{Corners, Moves};

pub(super) fn grid(west: f64, south: f64, cell: f64) -> String {
    format!(
        "ncols 2\nnrows 2\nxllcorner {west}\nyllcorner {south}\ncellsize {cell}\n100 200\n300 400\n"
    )
}

pub(super) fn open_with_prj(grid: &str, prj: &str, options: &ReadOptions) -> Opened {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.asc"), grid).unwrap();
    fs::write(folder.path().join("a.prj"), prj).unwrap();
    read(&folder.path().join("a.asc"), options, &Progress::default()).unwrap()
}

pub(super) fn wkt(code: u16) -> String {
    Crs::Epsg(code).wkt().unwrap().to_owned()
}

#[test]
fn ascii_headers_come_in_any_case_and_order() {
    let opened = open(
        "DY 20\r\nNRows 2\r\nyllcenter 510\r\nXLLCENTER 1,005E3\r\nncols 3\r\ndx 10\r\n\
         nodata_value -3.4028235e38\r\nnan ,5 null 1e2\r\n-3.4028235e38 -9999\r\n",
    );
    assert_eq!(heights(&opened), "NaN 0.5 NaN / 100 NaN -9999");
    let &Georeference { west, north, cell_width, cell_height, .. } = place(&opened);
    assert_eq!([west, north, cell_width, cell_height], [1000.0, 540.0, 10.0, 20.0]);
    assert_eq!(heights(&open(grid(0.0, 0.0, 1.0).replace("200", "-9999"))), "100 NaN / 300 400");
}

#[test]
fn bad_ascii_grids_are_refused() {
    let good = grid(0.0, 0.0, 1.0);
    assert_refused(
        good.replace("ncols 2", "ncols 16000").replace("nrows 2", "nrows 16000"),
        "found 4",
    );
    assert_refused(good.replace("nrows 2\n", ""), "no nrows");
    assert_refused(good.replace("nrows 2", "nrows two"), "line 2: nrows is “two”");
    assert_refused(grid(0.0, 0.0, -1.0), "cell size");
    assert_refused(grid(f64::NAN, 0.0, 1.0), "finite");
    assert_refused(good + "500", "expected 4 values for 2×2 cells, found 5");
}

#[test]
fn a_grid_with_no_stated_unit_is_judged_by_its_numbers() {
    let judged = |text: String, options: ReadOptions| {
        let opened = try_open("a.asc", text, &options).unwrap();
        (place(&opened).unit, opened.question)
    };
    let (metres, none) = (Unit::Length(1.0), ReadOptions::default);
    assert_eq!(judged(grid(0.0, 0.0, 0.5), none()), (metres, None));
    assert_eq!(judged(grid(5e5, 4e6, 0.5), none()), (metres, None));
    assert_eq!(judged(grid(-105.0, 40.0, 0.001), none()), (Unit::Degrees, None));
    assert_eq!(judged(grid(-105.0, 40.0, 0.016_666_667), none()), (Unit::Degrees, None));
    assert_eq!(judged(grid(20.0, 40.0, 0.5), none()), (metres, Some(Question::Units)));
    assert_eq!(judged(grid(0.0, 0.0, 1.0 / 1200.0), none()), (metres, Some(Question::Units)));
    assert_eq!(judged(grid(10.0, 40.0, 2.0), none()), (metres, Some(Question::Units)));
    let sized = ReadOptions { cell_size: Some(30.0), ..none() };
    assert_eq!(judged(grid(10.0, 40.0, 2.0), sized), (metres, None));
    let degrees = ReadOptions { units: Some(GridUnit::Degrees), ..none() };
    assert!(try_open("a.asc", grid(5e5, 4e6, 30.0), &degrees).is_err());
    assert_eq!(judged(grid(10.0, 40.0, 2.0), degrees), (Unit::Degrees, None));
}

#[test]
fn a_prj_places_the_grid_unless_the_user_overrules_it() {
    let (utm, none) = (grid(499_985.0, -45.0, 30.0), ReadOptions::default());
    let keywords = "Projection UTM\r\nZone 11\r\nDatum WGS84\r\nUnits METERS\r\nParameters\r\n";
    for prj in [&*wkt(32611), keywords, "EPSG:32611"] {
        assert_corner_at(&open_with_prj(&utm, prj, &none).scene.map, 0.0, -117.0, 1e-9);
    }
    let unplaced = |opened: Opened| Projection::new(&opened.scene.map).unwrap_err();
    assert_eq!(unplaced(open_with_prj(&utm, &wkt(32611)[..90], &none)), UnknownPlace::Unsupported);
    let feet = ReadOptions { units: Some(GridUnit::Feet), ..none };
    assert_eq!(unplaced(open_with_prj(&utm, &wkt(32611), &feet)), UnknownPlace::NoSystem);
}

#[test]
fn a_map_in_feet_needs_a_vertical_unit() {
    let (text, none) = (grid(6e6, 2e6, 10.0), ReadOptions::default());
    let unsure = open_with_prj(&text, &wkt(2227), &none);
    assert_eq!(unsure.question, Some(Question::VerticalUnit));
    assert!((place(&unsure).spacing(0.0).east - 3.048_006).abs() < 1e-6);

    let vertical = r#",VERTCS["NAVD_1988",VDATUM["NAVD_1988"],UNIT["Foot",0.3048]]"#;
    let stated = open_with_prj(&text, &(wkt(2227) + vertical), &none);
    let told = ReadOptions { z_unit: Some(VerticalUnit::Feet), ..none };
    for opened in [stated, open_with_prj(&text, &wkt(2227), &told)] {
        assert_eq!((&*heights(&opened), opened.question), ("30.48 60.96 / 91.44 121.92", None));
    }
}

#[test]
fn a_datum_named_without_its_shift_is_still_shifted() {
    let esri = r#"GEOGCS["GCS_OSGB_1936",DATUM["D_OSGB_1936",SPHEROID["Airy_1830",6377563.396,299.3249646]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]"#;
    let greenwich = open_with_prj(&grid(-0.0005, 51.4758, 0.001), esri, &ReadOptions::default());
    // The Airy meridian lies about 110 m west of WGS84's.
    assert_corner_at(&greenwich.scene.map, 51.4778, -0.0016, 5e-5);
}

#[test]
fn longitudes_from_0_to_360_wrap() {
    let map =
        open_with_prj(&grid(200.0, 10.0, 0.5), "EPSG:4326", &ReadOptions::default()).scene.map;
    assert_corner_at(&map, 10.75, -159.75, 1e-9);
    let cell_at =
        |longitude| Projection::new(&map).unwrap().cell_at(LatLon { latitude: 10.2, longitude });
    assert_eq!([200.7, 20.7, f64::NAN].map(cell_at), [Some(Cell::new(1, 1)), None, None]);
}

const MAP: &str = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nTWO.\r\n";

#[test]
fn a_scen_opens_the_map_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let scen = folder.path().join("any.scen");
    let rows = "version 1\n0\tmaps\\old town.map\t4\t2\t0\t0\t2\t0\t2.00\n\n0 a/old town.map 4 2 0 0 3 1 0\n";
    fs::write(&scen, rows).unwrap();
    let missing = read(&scen, &ReadOptions::default(), &Progress::default()).unwrap_err();
    assert!(missing.to_string().contains("old town.map"), "{missing}");

    fs::write(folder.path().join("old town.map"), MAP).unwrap();
    let opened = open_path(&scen);
    assert_eq!(walls(&opened), "...# / ###.");
    assert_eq!(
        (opened.scene.rules.moves, opened.scene.rules.corners),
        (Moves::Eight, Corners::Strict)
    );
    let [near, cut_off] = opened.queries[..] else { panic!("{:?}", opened.queries) };
    assert_eq!((cut_off.goal, cut_off.line), (Cell::new(3, 1), 4));
    assert_eq!(
        [Some(2.005), Some(2.006), None].map(|cost| near.matches(cost)),
        [true, false, false]
    );
    assert_eq!([None, Some(0.0)].map(|cost| cut_off.matches(cost)), [true, false]);

    fs::write(&scen, "0 old town.map 8 4 0 0 2 0 2\n").unwrap();
    let scaled = read(&scen, &ReadOptions::default(), &Progress::default()).unwrap_err();
    assert!(scaled.to_string().ends_with("for a map of 8×4, but the map is 4×2"), "{scaled}");
}

#[test]
fn plain_queries_have_no_map_and_match_anything() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "x1,y1,x2,y2\n1,2,3,4\n\n5 6\t7 8\n").unwrap();
    let Queries { list, map, .. } = read_queries(file.path()).unwrap();
    assert_eq!((list.len(), list[1].start, map), (2, Cell::new(5, 6), None));
    assert!(list[0].matches(None));
    fs::write(&file, "1 2 3 4\n1 -2 3 4\n").unwrap();
    assert!(read_queries(file.path()).unwrap_err().to_string().contains("line 2: “-2”"));
}

#[test]
fn bad_maps_are_refused() {
    assert_refused(MAP.replace("TWO.", "TWO"), "line 6: expected 4 cells, found 3");
    assert_refused(MAP.replace("height 2", "height 3"), "expected 3 rows, found 2");
    assert_refused(MAP.replace("height 2", "height 900000000"), "over the limit");
}
