//! Tiled, LDtk and ROS maps.

use std::fs;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::*;

pub(super) fn tmx(contents: &str) -> String {
    let sizes = r#"width="3" height="2" tilewidth="16" tileheight="16""#;
    format!("<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" {sizes}>\n{contents}</map>")
}

pub(super) fn layer(name: &str, tiles: &str) -> String {
    format!(
        "<layer name=\"{name}\" width=\"3\" height=\"2\"><data encoding=\"csv\">{tiles}</data></layer>\n"
    )
}

pub(super) const TMJ: &str = r#"{"infinite": true, "layers": [{"type": "group", "name": "Obstacles", "layers": [
    {"type": "tilelayer", "name": "Trees", "width": 16, "height": 16, "chunks": [
        {"x": -2, "y": 0, "width": 2, "height": 1, "data": [0, 7]},
        {"x": 0, "y": 1, "width": 1, "height": 1, "data": [2147483655]}]}]},
    {"type": "objectgroup", "name": "Fence", "objects": [{"x": -32, "y": 17, "width": 33, "height": 4}]}],
    "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}"#;

pub(super) const LDTK: &str = r#"{"jsonVersion": "1.5.3", "levels": [
    {"identifier": "Cave", "layerInstances": [
        {"__identifier": "Enemies", "__type": "Entities", "__cWid": 3, "__cHei": 1, "intGridCsv": []},
        {"__identifier": "Water", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "intGridCsv": [1, 0, 0]},
        {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "intGridCsv": [0, 2, 1]}]},
    {"identifier": "Town", "layerInstances": null, "externalRelPath": "world/Town.ldtkl"}]}"#;

fn with_layers(names: &[&str]) -> ReadOptions {
    ReadOptions {
        layers: names.iter().map(|&name| name.into()).collect(),
        ..ReadOptions::default()
    }
}

#[test]
fn walls_are_solid_tiles_or_else_the_layers_named_so_or_else_asked_about() {
    let layers = layer("Ground", "1,2,1,1,1,1") + &layer("Flowers", "0,3,3,0,0,0");
    let question = open(tmx(&layers)).question.unwrap().to_string();
    assert!(question.contains("--layer (one of Ground, Flowers)"), "{question}");
    let chosen = try_open("a", tmx(&layers), &with_layers(&["flowers"])).unwrap();
    assert_eq!((&*walls(&chosen), chosen.question), (".## / ...", None));
    assert!(
        try_open("a", tmx(&layers), &with_layers(&["Sky"]))
            .unwrap_err()
            .to_string()
            .contains("Ground, Flowers")
    );

    let named = layers + &layer("Walls", "0,0,0,5,0,0") + &layer("collision 2", "0,0,0,0,0,6");
    let absent = r#"<tileset firstgid="1" source="absent.tsx"/>"#;
    assert_eq!(walls(&open(tmx(&(absent.to_owned() + &named)))), "... / #.#");

    let folder = tempfile::tempdir().unwrap();
    let solid = r#"<tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
        <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile>"#;
    fs::write(folder.path().join("absent.tsx"), format!("<tileset>{solid}</tileset>")).unwrap();
    fs::write(folder.path().join("a.tmx"), tmx(&(absent.to_owned() + &named))).unwrap();
    assert_eq!(walls(&open_path(&folder.path().join("a.tmx"))), ".#. / ...");
}

#[test]
fn every_encoding_of_a_layer_reads_alike() {
    let bytes = [0, 9, 0, 0, 0, 0x8000_0009].map(u32::to_le_bytes).concat();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
        ("", bytes),
    ];
    let encoded = packed.map(|(compression, bytes)| {
        let text = BASE64_STANDARD.encode(bytes);
        format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>")
    });
    let listed = r#"<data><tile/><tile gid="9"/><tile/><tile/><tile/><tile gid="9"/></data>"#;
    for data in encoded.into_iter().chain([listed.into()]) {
        let level = tmx(&format!(r#"<layer name="Blocks" width="3" height="2">{data}</layer>"#));
        assert_eq!(walls(&open(level)), ".#. / ..#", "{data}");
    }
}

#[test]
fn an_infinite_level_is_as_large_as_its_chunks_and_objects_count_when_chosen() {
    assert_eq!(walls(&open(TMJ)), ".#. / ..#");
    let crate_tile = r#"<objectgroup name="Crates"><object gid="4" x="16" y="32"/></objectgroup>"#;
    let level = tmx(&(layer("Ground", "1,1,1,1,1,1") + crate_tile));
    assert_eq!(walls(&try_open("a", level, &with_layers(&["Crates"])).unwrap()), "... / .#.");
    assert_eq!(walls(&try_open("a", TMJ, &with_layers(&["Fence"])).unwrap()), "... / ##.");
}

#[test]
fn bad_levels_are_refused() {
    let good = tmx(&layer("Walls", "0,1,0,0,0,0"));
    assert_refused(good.replace("orthogonal", "hexagonal"), "hexagonal");
    assert_refused(good.replace("0,1,", "0,"), "layer Walls: expected 6 values");
    assert_refused(good.replace("\"3\"", "\"9000\"").replace("\"2\"", "\"9000\""), "cannot hold");
    assert_refused(
        good.replace("<layer name=\"Walls\" width=\"3\"", "<layer width=\"x\""),
        "line 3: width",
    );
    assert_refused(&good[..good.len() - 6], "cut short");
}

#[test]
fn an_ldtk_project_asks_which_level_and_reads_its_int_grid() {
    let question = open(LDTK).question.unwrap().to_string();
    assert!(question.contains("--level among Cave, Town"), "{question}");
    let folder = tempfile::tempdir().unwrap();
    let town = r#"{"identifier": "Town", "layerInstances": [
        {"__identifier": "Grid", "__type": "IntGrid", "__cWid": 1, "__cHei": 2, "intGridCsv": [3, 0]}]}"#;
    fs::create_dir(folder.path().join("world")).unwrap();
    fs::write(folder.path().join("world/Town.ldtkl"), town).unwrap();
    fs::write(folder.path().join("world.ldtk"), LDTK).unwrap();
    let level = |name: &str, layers| {
        let options = ReadOptions { level: Some(name.into()), ..with_layers(layers) };
        let opened =
            read(&folder.path().join("world.ldtk"), &options, &Progress::default()).unwrap();
        assert_eq!(opened.question, None);
        walls(&opened)
    };
    assert_eq!(
        [level("Cave", &[]), level("Cave", &["Water"]), level("town", &[])],
        [".##", "#..", "# / ."]
    );
    assert_eq!(walls(&open(town)), "# / .");
}

pub(super) const ROS: &str = "image: /home/robot/lab.pgm\nresolution: 0.05\norigin: [-1.0, 2.0, 0]\nnegate: 0\nfree_thresh: 0.196\n";

#[test]
fn a_robots_map_is_free_only_where_that_is_known() {
    let folder = tempfile::tempdir().unwrap();
    let [yaml, picture] = ["lab.yaml", "lab.pgm"].map(|name| folder.path().join(name));
    fs::write(&picture, b"P5\n# CREATOR: map_saver\n4 1\n255\n\x00\xcd\xcd\xfe").unwrap();
    assert!(open_path(&picture).question.is_some());
    fs::write(&yaml, ROS).unwrap();
    for opened in [open_path(&yaml), open_path(&picture)] {
        let &Georeference { west, north, cell_width, .. } = place(&opened);
        assert_eq!((&*walls(&opened), [west, north, cell_width]), ("###.", [-1.0, 2.05, 0.05]));
    }
    fs::write(&yaml, ROS.replace("negate: 0", "negate: true")).unwrap();
    assert_eq!(walls(&open_path(&yaml)), ".###");
    assert_refused(ROS, "its image /home/robot/lab.pgm");
    assert_refused(ROS.replace("resolution", "scale"), "resolution");
}
