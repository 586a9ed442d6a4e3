//! One coordinate system gives one place, and one that is not understood gives none.

use super::grids::{grid, open_with_prj, wkt};
use super::*;
use crate::map::Unit;

fn with_prj(easting: f64, northing: f64, prj: &str) -> Opened {
    open_with_prj(&grid(easting - 5.0, northing - 15.0, 10.0), prj, &ReadOptions::default())
}

/// Each line has a code, an easting and a northing, where PROJ puts them, and ArcGIS's text.
#[test]
fn a_code_and_the_texts_of_gdal_and_arcgis_agree_with_proj() {
    let table = std::fs::read_to_string(fixture("systems.tsv")).unwrap();
    assert!(table.lines().count() > 10);
    for line in table.lines() {
        let (numbers, esri) = line.rsplit_once('\t').unwrap();
        let numbers: Vec<f64> = numbers.split('\t').map(|number| number.parse().unwrap()).collect();
        let [code, easting, northing, latitude, longitude] = numbers[..] else { panic!("{line}") };
        for prj in [&format!("EPSG:{code}"), &wkt(code as u16), esri] {
            let opened = with_prj(easting, northing, prj);
            assert!(opened.notes.is_empty(), "{:?}", opened.notes);
            assert_corner_at(&opened.scene.map, latitude, longitude, 1e-5);
        }
    }
}

#[test]
fn an_edited_system_is_not_the_one_that_it_is_still_named() {
    let moved = wkt(32611).replace("-117", "-110");
    assert_corner_at(&with_prj(500_000.0, 0.0, &moved).scene.map, 0.0, -110.0, 1e-9);
}

#[test]
fn web_mercator_is_known_by_its_old_name() {
    let text = r#"PROJCS["WGS_84_Pseudo_Mercator",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["Degree",0.017453292519943295]],PROJECTION["Mercator"],PARAMETER["central_meridian",0],PARAMETER["false_easting",0],PARAMETER["false_northing",0],UNIT["Meter",1],PARAMETER["standard_parallel_1",0.0]]"#;
    assert_corner_at(&with_prj(0.0, 8_399_737.89, text).scene.map, 60.0, 0.0, 1e-6);
}

#[test]
fn what_is_not_understood_is_reported_and_never_guessed() {
    let polyconic = with_prj(50.0, 40.0, "Projection POLYCONIC\nDatum NAD83\nUnits METERS");
    assert_eq!((place(&polyconic).unit, polyconic.question.clone()), (Unit::Length(1.0), None));
    let odd_datum = open_with_prj(
        &grid(5.0, 5.0, 0.001),
        "Projection GEOGRAPHIC\nDatum XYZ",
        &ReadOptions::default(),
    );
    let garbage = with_prj(5e5, 4e6, "no idea [");
    assert_eq!(garbage.question, Some(Question::Units));
    for (opened, name) in [(polyconic, "POLYCONIC"), (odd_datum, "XYZ"), (garbage, "no idea")] {
        assert!(Projection::new(&opened.scene.map).is_err());
        assert!(opened.notes.iter().any(|note| note.contains(name)), "{:?}", opened.notes);
        let mut saved = Vec::new();
        write_scene(&mut saved, &opened.scene).unwrap();
        assert_eq!(open(saved).scene, opened.scene);
    }
}

#[test]
fn units_are_read_by_name_or_asked_about() {
    let keywords = |units: &str, heights: &str| {
        with_prj(
            5e5,
            4e6,
            &format!("Projection UTM\nZone 11\nDatum WGS84\nUnits {units}\nZunits {heights}"),
        )
    };
    let in_yards = keywords("YARDS", "FATHOMS");
    assert_eq!(
        (place(&in_yards).unit, &*heights(&in_yards)),
        (Unit::Length(0.9144), "182.88 365.76 / 548.64 731.52")
    );
    assert_eq!(keywords("CUBITS", "NO").question, Some(Question::Units));
    assert_eq!(keywords("METERS", "CUBITS").question, Some(Question::VerticalUnit));
}

#[test]
fn a_depth_is_known_in_each_dialect() {
    let gdal = r#",VERT_CS["MSL depth",VERT_DATUM["Mean Sea Level",2005],UNIT["metre",1],AXIS["Depth",DOWN]]"#;
    let esri = r#",VERTCS["MSL_Depth",VDATUM["Mean_Sea_Level"],PARAMETER["Direction",-1.0],UNIT["Meter",1.0]]"#;
    for vertical in [gdal, esri] {
        assert_eq!(heights(&with_prj(5e5, 4e6, &(wkt(32611) + vertical))), "-100 -200 / -300 -400");
    }
}
