//! Rasters, lines, polygons and points that are laid over a map.

use std::fmt::Write;

use rand::RngExt;
use serde_json::json;

use super::*;
use crate::map::generate::seeded;
use crate::map::{Crs, Layer, Size, Unit};
use crate::scenario::{CostModel, Graph, Moves, Scene};
use crate::search::Algorithm;

/// Level ground of 100 m cells, near Mount Washington in UTM zone 19N.
fn ground(size: Size) -> Scene {
    let mut map = Map::new(size).with_elevation(Layer::filled(size, 10.0));
    let (unit, crs) = (Unit::Length(1.0), Some(Crs::Epsg(32619)));
    map.georeference = Some(Georeference {
        west: 310_000.0,
        north: 4_910_000.0,
        cell_width: 100.0,
        cell_height: 100.0,
        unit,
        crs,
    });
    Scene::new(Scenario::Mountains, map)
}

fn with_file<T>(name: &str, bytes: impl AsRef<[u8]>, read: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    std::fs::write(folder.path().join(name).with_extension("prj"), "EPSG:4326").unwrap();
    read(&folder.path().join(name))
}

fn barriers(geometry: serde_json::Value, size: Size) -> Result<Layer<bool>, FileError> {
    let mut scene = ground(size);
    with_file("a.geojson", geometry.to_string(), |path| {
        add_barriers(&mut scene, &[path], &Progress::default())
    })?;
    Ok(scene.map.barriers().unwrap().clone())
}

#[test]
fn friction_in_another_system_is_that_under_each_cell_s_centre() {
    let mut grid =
        "ncols 500\nnrows 200\nxllcorner -71.5\nyllcorner 44.25\ncellsize 0.0005\n".to_string();
    (0..100_000).for_each(|index| write!(grid, "{index}.5 ").unwrap());
    let mut scene = ground(Size::of(150, 40));
    let added = with_file("a.asc", grid, |path| {
        add_friction(&mut scene, path, Pricing::Values, &Progress::default())
    });
    let (projection, mut beyond) = (Projection::new(&scene.map).unwrap(), 0);
    for cell in scene.map.size().cells() {
        let place = projection.lat_lon(cell).unwrap();
        let [column, row] =
            [place.longitude + 71.5, 44.35 - place.latitude].map(|it| (it / 0.0005).floor());
        let found = scene.map.tile(cell).friction;
        beyond += usize::from(column >= 500.0);
        assert!(
            if column < 500.0 {
                f64::from(found) == row * 500.0 + column + 0.5
            } else {
                found.is_nan()
            },
            "{cell}"
        );
    }
    assert!(beyond > 0 && added.unwrap().notes[0].starts_with(&crate::number::count(beyond)));
}

#[test]
fn a_polygon_blocks_what_it_touches_and_not_its_holes() {
    let (mut rng, size) = (seeded(3), Size::of(12, 9));
    let crs = json!({"type": "name", "properties": {"name": "EPSG:32619"}});
    for _ in 0..200 {
        let outer = [[-3.0, -3.0], [15.0, -3.0], [15.0, 12.0], [-3.0, 12.0]];
        let hole = [(); 3].map(|()| [rng.random_range(-2.0..14.0), rng.random_range(-2.0..11.0)]);
        let placed = |ring: &[[f64; 2]]| {
            Vec::from_iter(
                ring.iter().map(|[x, y]| [310_000.0 + 100.0 * x, 4_910_000.0 - 100.0 * y]),
            )
        };
        let polygon =
            json!({"type": "Polygon", "crs": crs, "coordinates": [placed(&outer), placed(&hole)]});
        let blocked = barriers(polygon, size).unwrap();
        // A triangle is convex, so it holds a whole cell if it holds the cell's corners.
        let is_in_hole = |[x, y]: [f64; 2]| {
            let sides = [0, 1, 2].map(|index| {
                let (a, b) = (hole[index], hole[(index + 1) % 3]);
                (b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0])
            });
            sides == [true; 3] || sides == [false; 3]
        };
        for cell in size.cells() {
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(x, y)| [cell.x + x, cell.y + y].map(f64::from));
            assert_eq!(blocked[cell], !corners.into_iter().all(is_in_hole), "{cell} {hole:?}");
        }
    }
}

#[test]
fn shapes_that_reach_round_the_world_are_right_over_the_map() {
    let size = Size::of(30, 30);
    let south_of = |latitude: f64| {
        json!([[[-179.9, -80], [179.9, -80], [179.9, latitude], [-179.9, latitude]]])
    };
    let blocked =
        barriers(json!({"type": "Polygon", "coordinates": south_of(44.305)}), size).unwrap();
    let projection = Projection::new(&ground(size).map).unwrap();
    for cell in size.cells() {
        let north = projection.lat_lon(cell).unwrap().latitude - 44.305;
        assert!(north.abs() < 0.0005 || blocked[cell] == (north < 0.0), "{cell}");
    }
    let refusals = [
        (json!({"type": "Polygon", "coordinates": south_of(44.0)}), "does not overlap"),
        (
            json!({"type": "LineString", "coordinates": [[310_500, 4_909_000], [0, 0]]}),
            "no coordinate system",
        ),
        (json!({"type": "LineString", "coordinates": [[1]]}), "wrong shape"),
        (json!({"type": "Point", "coordinates": [-71.37, 44.3]}), "no lines or polygons"),
    ];
    for (geometry, cause) in refusals {
        let message = barriers(geometry, size).unwrap_err().to_string();
        assert!(message.contains("a.geojson") && message.contains(cause), "{message}");
    }
}

#[test]
fn every_way_of_listing_points_gives_the_same_ones() {
    let map = ground(Size::of(30, 30)).map;
    let LatLon { latitude, longitude } =
        Projection::new(&map).unwrap().lat_lon(Cell::new(3, 7)).unwrap();
    let feature = json!({"type": "Feature", "properties": {"Name": "Café"}, "geometry": {"type": "Point", "coordinates": [longitude, latitude, 5]}});
    let texts = [
        format!("Name,Lat,Lon\r\nCafé,{latitude},{longitude}\r\n"),
        format!("Our huts\n\nX;Y;hut\n{longitude};{latitude};Café\n").replace('.', ","),
        format!("Café {latitude} {longitude}"),
        format!("<gpx><wpt lat='{latitude}' lon='{longitude}'><name>Caf&#233;</name></wpt></gpx>"),
        json!({"type": "FeatureCollection", "features": [feature]}).to_string(),
        "\u{feff}id\teasting\tnorthing\tname\n1\t310350\t4909250\tCafé".into(),
        format!("name,lat,lon\rCafé,{latitude}° N,{}° W\r", -longitude),
        "```\nname;easting;northing\nCafé;310.350,5;4 909 250\n```".into(),
        "name,easting,northing\nCafé,\"310,350.5\",\"4,909,250\"".into(),
        "x,y,name\n3,7,Café\n,,\n".into(),
        "3,7,Café".into(),
        "Café;3,7".into(),
        "name,X (px),Y (px),X,Y\nCafé,1,1,310350,4909250".into(),
        "# Plots\nsite,row,column,X,Y\nCafé,1,1,310350,4909250".into(),
        "name,easting,northing\nCafé,\"310,350\",\"4,909,250\"".into(),
        format!("Latitude (°), Longitude (°), Name\n{latitude}°, {longitude}°, \"Café\""),
        format!("name,lat,lon\nCafé,44°{}′,-71°{}′", (latitude - 44.0) * 60.0, (-71.0 - longitude) * 60.0),
        json!({"type": "GeometryCollection", "crs": {"properties": {"name": "urn:ogc:def:crs,crs:EPSG::32619,crs:EPSG::5703"}}, "geometries": [
            {"type": "Point", "coordinates": []},
            {"type": "Feature", "id": "Café", "geometry": {"type": "Point", "coordinates": [310_350, 4_909_250, null]}},
        ]}).to_string(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([b"Caf\xe9,3,7".into()]) {
        let points = with_file("a.txt", &bytes, |path| read_points(path, &map));
        assert_eq!(points, Ok(vec![Point { name: "Café".into(), cell: Cell::new(3, 7) }]));
    }
    for (text, cause) in [
        ("1,3,7", "ambiguous"),
        ("name,x,y\nFar,3,70", "“Far” is off"),
        ("x,y", "no points"),
        ("name,x,y\n# 1 hut,3,7\nB,4,4", "begins with #"),
        ("x,y,name\n3,7,\"Old camp\n4,4,B", "never closed"),
        ("x,y,name\n3,7,\"Old camp\n4,4,\"B\"\n5,5,C", "not closed"),
    ] {
        let message =
            with_file("a.txt", text, |path| read_points(path, &map)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_scene_keeps_its_land_cover_its_picture_and_its_track() {
    let (mut scene, progress) = (ground(Size::of(9, 7)), &Progress::default());
    let classes = "ncols 2\nnrows 1\nxllcorner -72.378\nyllcorner 44\ncellsize 1\n10 30\n";
    let legend = "10=2.5,30=wall".parse().unwrap();
    with_file("a.asc", classes, |path| {
        add_friction(&mut scene, path, Pricing::Legend(&legend), progress).unwrap();
        add_drape(&mut scene, path, progress).unwrap();
    });
    let walk = r#"{"type": "LineString", "coordinates": [[-71.381, 44.316], [-71.374, 44.314]]}"#;
    with_file("a.geojson", walk, |path| add_track(&mut scene, path, progress)).unwrap();
    (scene.isochrones, scene.names) = (vec![60.0], vec![(Cell::new(1, 1), "Hut".into())]);
    assert_eq!(scene.cover.as_ref().unwrap().classes.len(), 2);

    let mut saved = Vec::new();
    write_scene(&mut saved, &scene).unwrap();
    assert!(saved.starts_with(b"{\n  \"version\": 2"));
    assert_eq!(open(saved).scene, scene);
}

#[test]
fn a_few_low_values_are_friction_with_a_doubt_or_classes_to_price_later() {
    let grid = "ncols 2\nnrows 1\nxllcorner -72.378\nyllcorner 44\ncellsize 1\n2 7\n";
    let add = |pricing| {
        let mut scene = ground(Size::of(9, 7));
        let added = with_file("a.asc", grid, |path| {
            add_friction(&mut scene, path, pricing, &Progress::default()).unwrap()
        });
        assert_eq!([0, 8].map(|x| scene.map.tile(Cell::new(x, 3)).friction), [2.0, 7.0]);
        (scene, added.notes)
    };
    let (scene, notes) = add(Pricing::Values);
    assert!(scene.cover.is_none() && notes[0].contains("(2, 7)"), "{notes:?}");

    let (mut scene, notes) = add(Pricing::Later);
    scene.price_class(1, Some(0.5));
    assert_eq!([0, 8].map(|x| scene.map.tile(Cell::new(x, 3)).friction), [2.0, 0.5]);
    assert!(notes.is_empty());
}

#[test]
fn a_small_picture_on_a_large_map_keeps_its_detail_and_its_place() {
    let mut scene = ground(Size::of(1100, 1000));
    // Five pixels to a cell, over the four cells from 700,300. One pixel is white.
    let mut grid =
        "ncols 10\nnrows 10\nxllcorner 380000\nyllcorner 4879800\ncellsize 20\n".to_string();
    (0..100).for_each(|index| write!(grid, "{} ", u8::from(index == 27)).unwrap());
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.asc"), grid).unwrap();
    std::fs::write(folder.path().join("a.prj"), "EPSG:32619").unwrap();
    add_drape(&mut scene, &folder.path().join("a.asc"), &Progress::default()).unwrap();

    let mut saved = Vec::new();
    write_scene(&mut saved, &scene).unwrap();
    let drape = open(saved).scene.drape.unwrap();
    let white = drape.colours.size().cells().filter(|&it| drape.colours[it] == 0xff_ff_ff);
    let on_map = white.map(|it| [drape.corner.x * 5 + it.x, drape.corner.y * 5 + it.y]);
    assert_eq!((drape.scale, Vec::from_iter(on_map)), (5, vec![[3507, 1502]]));
}

/// The track of a GPX file whose lines go through positions on the map, and its notes.
fn track_of(scene: &mut Scene, lines: &[(&str, &[[f64; 2]])]) -> (Vec<Cell>, Vec<String>) {
    let (projection, mut text) = (Projection::new(&scene.map).unwrap(), "<gpx>".to_string());
    for &(kind, positions) in lines {
        let point = |&position| {
            let LatLon { latitude, longitude } = projection.lat_lon_at(position).unwrap();
            format!("<{kind}pt lat='{latitude:.7}' lon='{longitude:.7}'/>")
        };
        let points = String::from_iter(positions.iter().map(point));
        match kind {
            "trk" => write!(text, "<trk><trkseg/><extensions/><trkseg>{points}</trkseg></trk>"),
            _ => write!(text, "<rte>{points}</rte>"),
        }
        .unwrap();
    }
    let read = |path: &Path| add_track(scene, path, &Progress::default());
    let added = with_file("a.gpx", text + "</gpx>", read).unwrap();
    (scene.track.as_ref().unwrap().cells.clone(), added.notes)
}

#[test]
fn a_route_read_back_as_a_track_has_its_cells_and_its_cost() {
    let mut scene = default_terrain();
    scene.rules.cost = Some(CostModel::Hiking);
    scene.rules.max_grade = Some(20.0);
    for moves in [Moves::Eight, Moves::Sixteen] {
        scene.rules.moves = moves;
        let graph = Graph::new(&scene).unwrap();
        let outcome = graph.solve(Cell::new(60, 50), Cell::new(362, 241), Algorithm::Auto).unwrap();
        let route = outcome.route.unwrap();
        let centre = |cell: &Cell| [cell.x, cell.y].map(|at| f64::from(at) + 0.5);
        let centres = Vec::from_iter(route.cells.iter().map(centre));
        let (cells, notes) = track_of(&mut scene, &[("trk", &centres)]);
        assert!(notes.is_empty() && route.cells.iter().all(|cell| cells.contains(cell)));
        let price = graph.track_price(&scene).unwrap();
        assert!(
            (price.cost / route.cost - 1.0).abs() < 1e-3 && price.blocked_cells == 0,
            "{price:?}"
        );
    }
}

#[test]
fn a_track_keeps_to_the_cells_that_its_line_touches_and_is_no_staircase() {
    let (mut rng, mut scene) = (seeded(5), ground(Size::of(40, 40)));
    for fixes in (2..120).step_by(3) {
        let [from, to] = [(); 2].map(|()| [(); 2].map(|()| rng.random_range(0.1..39.9)));
        let at = |part: f64| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part);
        let walk = Vec::from_iter((0..fixes).map(|fix| at(f64::from(fix) / f64::from(fixes - 1))));
        let (cells, _) = track_of(&mut scene, &[("trk", &walk)]);
        let direction = [to[0] - from[0], to[1] - from[1]];
        for cell in &cells {
            let [x, y] = [f64::from(cell.x) + 0.5 - from[0], f64::from(cell.y) + 0.5 - from[1]];
            let reach = (direction[0].abs() + direction[1].abs()) * 0.501;
            assert!((x * direction[1] - y * direction[0]).abs() <= reach, "{cell} of {walk:?}");
        }
        assert!(cells.array_windows().all(|[a, b]| matches!(a.distance_squared(*b), 1 | 2)));
        let (columns, rows) = cells[0].span(cells[cells.len() - 1]);
        assert!(cells.len() as f64 <= 1.25 * f64::from(columns.max(rows)) + 2.0, "{walk:?}");
    }
}

#[test]
fn lines_make_one_track_only_where_they_join_up() {
    let mut scene = ground(Size::of(40, 40));
    let mut length = |lines: &[(&str, &[[f64; 2]])]| {
        let (cells, notes) = track_of(&mut scene, lines);
        (cells.len() - 1, notes.len())
    };
    let (out, onward) = ([[0.5, 0.5], [20.5, 0.5]], [[22.5, 0.5], [30.5, 0.5]]);
    assert_eq!(length(&[("trk", &out), ("trk", &onward)]), (30, 0));
    assert_eq!(length(&[("trk", &out), ("trk", &[[24.5, 0.5], [25.5, 0.5]])]), (25, 0));
    assert_eq!(length(&[("trk", &onward), ("trk", &out)]), (20, 1));
    assert_eq!(length(&[("rte", &[out[1], out[0]]), ("trk", &out)]), (20, 0));
    let after_a_rest = [&[[5.5, 5.5]; 50][..], &[[-3.0, 5.0]], &out].concat();
    assert_eq!(length(&[("trk", &after_a_rest)]), (20, 1));
}

#[test]
fn friction_that_may_be_a_class_or_missing_data_is_warned_of() {
    for (values, warning) in [("41 41", "(41) are taken for friction"), ("0 1.5", "friction of 0")]
    {
        let grid =
            format!("ncols 2\nnrows 1\nxllcorner -72.378\nyllcorner 44\ncellsize 1\n{values}");
        let added = with_file("a.asc", grid, |path| {
            add_friction(&mut ground(Size::of(9, 7)), path, Pricing::Values, &Progress::default())
        });
        assert!(added.unwrap().notes[0].contains(warning), "{values}");
    }
}

#[test]
fn layers_wrap_round_the_world() {
    let progress = &Progress::default();
    // Each of the raster's columns holds its own western longitude, from 0 to 360, and a half.
    for (map_west, columns, raster_west) in
        [(178, 4, -180), (-73, 4, 0), (287, 4, -180), (-180, 360, 0)]
    {
        let mut scene = ground(Size::of(columns, 2));
        let (unit, crs) = (Unit::Degrees, Some(Crs::WGS84));
        let (west, north, cell_width, cell_height) = (map_west.into(), 2.0, 1.0, 1.0);
        scene.map.georeference =
            Some(Georeference { west, north, cell_width, cell_height, unit, crs });
        let value = |longitude: i32| longitude.rem_euclid(360) as f32 + 0.5;
        let row = String::from_iter((0..360).map(|x| format!("{} ", value(raster_west + x))));
        let grid = format!(
            "ncols 360\nnrows 2\nxllcorner {raster_west}\nyllcorner 0\ncellsize 1\n{row}\n{row}"
        );
        with_file("a.asc", grid, |path| add_friction(&mut scene, path, Pricing::Values, progress))
            .unwrap();
        let found = scene.map.friction().unwrap().row(0).to_vec();
        assert_eq!(found, Vec::from_iter((0..columns as i32).map(|x| value(map_west + x))));

        if map_west == 178 {
            let line = r#"{"type": "LineString", "coordinates": [[179.7, 1.5], [180, 1.5], [-180, 1.5], [-179.7, 1.5]]}"#;
            with_file("a.geojson", line, |path| add_barriers(&mut scene, &[path], progress))
                .unwrap();
            assert_eq!(scene.map.barriers().unwrap().row(0), [false, true, true, false]);
        }
    }
}

#[test]
fn a_long_line_is_straight_in_its_own_system() {
    // A straight line of zone 18 is a curve in degrees.
    let crs = json!({"type": "name", "properties": {"name": "EPSG:32618"}});
    let line = |pieces: u32| {
        let point =
            |piece| [730_000.0 + 120_000.0 * f64::from(piece) / f64::from(pieces), 4_912_345.0];
        let points = Vec::from_iter((0..=pieces).map(point));
        barriers(json!({"type": "LineString", "crs": crs, "coordinates": points}), Size::of(30, 30))
    };
    assert_eq!(line(1).unwrap(), line(60).unwrap());
}
