//! Cut and altered files give a map or a message, never a panic.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::map::Size;

const ROUNDS: usize = 400;

fn altered(original: &[u8], rng: &mut Pcg64) -> Vec<u8> {
    let words =
        ["-", "0", "1e308", "99999999999", "nan", "\n", "\r", ",", ";", "\"", "[", "]", "é", " "];
    let mut bytes = original.to_vec();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..bytes.len());
        match rng.random_range(0..8) {
            0 => bytes.truncate(at + 1),
            1 if at > 0 => drop(bytes.remove(at)),
            2 | 3 => drop(bytes.splice(at..at, words.choose(rng).unwrap().bytes())),
            4 => bytes[at] = *[0, 1, 0x7f, 0xff].choose(rng).unwrap(),
            _ => bytes[at] = rng.random(),
        }
    }
    bytes
}

/// Whatever opens must also convert, save and open again.
fn assert_usable_or_named(name: &str, outcome: Result<Opened, FileError>) {
    match outcome {
        Ok(Opened { scene, .. }) => {
            let corner = Projection::new(&scene.map).ok().and_then(|p| p.lat_lon(Cell::new(0, 0)));
            assert!(corner.is_none_or(|place| place.longitude.abs() <= 180.0));
            let mut json = Vec::new();
            write_scene(&mut json, &scene).unwrap();
            assert!(open(json).scene == scene, "{name}");
        }
        Err(error) => assert!(error.to_string().contains(name), "{error}"),
    }
}

#[test]
fn no_reader_panics() {
    let mut rng = Pcg64::seed_from_u64(3);
    let mut scene = Vec::new();
    write_scene(&mut scene, &scenes::full_scene(Scenario::Roads, Size::of(3, 2), &mut rng))
        .unwrap();
    let mut samples = vec![
        ("full.json".to_owned(), scene),
        ("a.dat".into(), b"4 2\n1 22 333 4444\n-5 6.5 7e1 8\n".into()),
        ("a_3x4.csv".into(), b"0;0;1,5\n1;0;2\n0;1;3\n2;1;4\n".into()),
        (
            "a.asc".into(),
            b"ncols 2\nnrows 1\nxllcenter 7\nyllcorner 8\ncellsize .5\n1 nan\n".into(),
        ),
        ("a.map".into(), b"type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n".into()),
        ("a.scen".into(), b"version 1\n0\ta.map\t3\t2\t0\t0\t1\t1\t2.0\n".into()),
        ("maze.txt".into(), "3 4\n# start 1,1\n█A██\n█  █\n██B█\n".into()),
        ("digits.txt".into(), b"1191\n1#1S\n".into()),
        ("marked.csv".into(), b"# costs\nS,2,3\n4,-1,G\n".into()),
        ("array.c".into(), b"int a[2][2] = {{0, 'S'}, /* b */ {1, 0.5f}}; // c\n".into()),
        ("rows.py".into(), b"a = [\n \"#S#\",\n '# G'\n]".into()),
        ("labelled.csv".into(), b",0,1,2\n0,5,,7\n1,8,9,10\n".into()),
        ("points.xyz".into(), b"x y z\n0 0 7\n30 0 8\n0 30 9\n30 30 5\n".into()),
        ("a.tmx".into(), levels::tmx(&levels::layer("Walls", "0,1,0,0,0,2")).into()),
        ("a.tmj".into(), levels::TMJ.into()),
        ("a.ldtk".into(), levels::LDTK.into()),
        ("a.pgm".into(), b"P2 3 1 9\n1 5 9\n".into()),
        ("a.bmp".into(), pictures::saved(pictures::plan(), image::ImageFormat::Bmp)),
        ("a.jpg".into(), pictures::saved(pictures::plan(), image::ImageFormat::Jpeg)),
        ("a.r16".into(), vec![1; 18]),
        ("a.zip".into(), mosaics::zip(&[("a.csv", b"0,1,0")])),
        ("a.gz".into(), mosaics::gzip(b"0,1,0")),
        ("N01E002.hgt".into(), vec![1; 18]),
        (
            "a.png".into(),
            pictures::png(png::ColorType::Grayscale, png::BitDepth::Eight, &[0, 9, 200]),
        ),
    ];
    let mut kept: Vec<_> =
        fixture("").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    kept.retain(|path| path.is_file());
    kept.sort();
    samples
        .extend(kept.iter().map(|path| (path.display().to_string(), std::fs::read(path).unwrap())));
    for (name, original) in samples {
        for round in 0..ROUNDS {
            let options = ReadOptions {
                scenario: (round % 9 == 0).then_some(Scenario::Knight),
                reading: (round % 7 == 1).then_some(Reading::Costs),
                crop: corners("1,0", "20,20").filter(|_| round % 5 == 2),
                ..<_>::default()
            };
            assert_usable_or_named(&name, try_open(&name, altered(&original, &mut rng), &options));
        }
    }
}

#[test]
fn no_header_beside_a_file_panics() {
    let mut rng = Pcg64::seed_from_u64(7);
    let folder = tempfile::tempdir().unwrap();
    let [raster, picture] = ["a.bil", "lab.pgm"].map(|name| folder.path().join(name));
    std::fs::write(&raster, [1; 24]).unwrap();
    std::fs::write(&picture, "P2 3 1 255\n0 205 254\n").unwrap();
    let headers = [
        (&raster, "hdr", binary::ESRI),
        (&raster, "hdr", binary::ENVI),
        (&picture, "yaml", levels::ROS),
    ];
    for (path, extension, original) in headers {
        for _ in 0..ROUNDS {
            std::fs::write(path.with_extension(extension), altered(original.as_bytes(), &mut rng))
                .unwrap();
            assert_usable_or_named(
                &path.to_string_lossy(),
                read(path, &<_>::default(), &<_>::default()),
            );
        }
    }
}

#[test]
fn no_legend_panics() {
    let mut rng = Pcg64::seed_from_u64(8);
    for _ in 0..5 * ROUNDS {
        let text = altered(b"1-5=2.5,a-z=wall,#00ff00=0,..-3=4,U+41=1,*=1", &mut rng);
        let Ok(legend) = String::from_utf8_lossy(&text).parse::<Legend>() else { continue };
        for map in ["1 2 3", "a#~", "P3 1 1 255 0 255 0"] {
            assert_usable_or_named("map", try_open("map", map, &reading(legend.clone())));
        }
    }
}

#[test]
fn no_prj_panics() {
    let mut rng = Pcg64::seed_from_u64(4);
    let folder = tempfile::tempdir().unwrap();
    let grid = folder.path().join("a.asc");
    std::fs::write(&grid, "ncols 1\nnrows 1\nxllcorner 7\nyllcorner 8\ncellsize .5\n1\n").unwrap();
    let keywords = "Projection ALBERS\nDatum NAD83\nUnits FEET\nParameters\n29 30 0\n45 30 0\n-96 0 0\n23 0 0\n0\n0\n";
    for original in [&*grids::wkt(27700), &grids::wkt(4267), keywords] {
        for _ in 0..ROUNDS {
            std::fs::write(grid.with_extension("prj"), altered(original.as_bytes(), &mut rng))
                .unwrap();
            assert_usable_or_named("a.asc", read(&grid, &<_>::default(), &Progress::default()));
        }
    }
}
