//! Archives, several tiles as one map, and crops.

use std::fs;
use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

pub(super) fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

#[test]
fn an_archive_opens_as_its_one_map_with_the_files_beside_that() {
    let grid = grids::grid(499_985.0, -45.0, 30.0);
    let download = zip(&[
        ("readme.txt", b"A download"),
        ("preview.png", b"never read"),
        ("__MACOSX/tile/._dem.asc", b"never read"),
        ("tile/dem.asc", grid.as_bytes()),
        ("tile/dem.prj", b"EPSG:32611"),
    ]);
    let opened = open(download);
    assert_eq!((&*heights(&opened), &opened.question), ("100 200 / 300 400", &None));
    assert_corner_at(&opened.scene.map, 0.0, -117.0, 1e-9);
    let tile = try_open("N44W072.hgt.gz", gzip(&[0, 1, 0, 2, 0, 3, 0, 4]), &ReadOptions::default());
    assert_eq!(heights(&tile.unwrap()), "1 2 / 3 4");

    let two = zip(&[("a.csv", b"0,1,0"), ("b.csv", b"1,0,0")]);
    assert!(open(&two).question.unwrap().to_string().contains("--entry among a.csv, b.csv"));
    let second = ReadOptions { entry: Some("b.csv".into()), ..ReadOptions::default() };
    assert_eq!(walls(&try_open("two.zip", &two, &second).unwrap()), "#..");
}

#[test]
fn bad_archives_are_refused() {
    let good = zip(&[("a.csv", b"5,6,7\n8,nine,10")]);
    assert_refused(&good, "a.csv: line 2");
    assert_refused(&good[..good.len() - 9], "cannot be unpacked");
    assert_refused(&gzip(b"0,1,0")[..14], "cannot be unpacked");
    assert_refused(zip(&[("inner.zip", &good)]), "inside an archive");
    assert_refused(gzip(&gzip(b"0,1,0")), "inside an archive");
    assert_refused(zip(&[("notes.pdf", b"")]), "no entry that holds a map");

    let mut huge = good.clone();
    let directory = memchr::memmem::find(&huge, b"PK\x01\x02").unwrap();
    huge[directory + 24..][..4].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    assert_refused(huge, "limit of 512 MiB");
}

/// The part of a plane of 30 m cells, whose heights are `100 × column + row`.
fn tile([left, top, width, height]: [u32; 4]) -> String {
    let cells = (top..top + height).flat_map(|y| (left..left + width).map(move |x| 100 * x + y));
    let (west, south) = (500_000 + 30 * left, 4_000_000 - 30 * (top + height));
    let values: String = cells.map(|height| format!("{height} ")).collect();
    format!(
        "ncols {width}\nnrows {height}\nxllcorner {west}\nyllcorner {south}\ncellsize 30\n{values}"
    )
}

fn open_tiles(tiles: &[String], options: &ReadOptions) -> Result<Opened, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let paths = Vec::from_iter((0..tiles.len()).map(|at| folder.path().join(format!("{at}.asc"))));
    paths.iter().zip(tiles).for_each(|(path, tile)| fs::write(path, tile).unwrap());
    read_mosaic(&paths, options, &Progress::default())
}

#[test]
fn any_crop_of_tiles_in_any_order_is_that_part_of_the_whole() {
    let mut rng = Pcg64::seed_from_u64(6);
    for _ in 0..40 {
        let [x, y] = [(); 2].map(|()| rng.random_range(1..7));
        let overlap = rng.random_range(0..2);
        let mut tiles =
            [[0, 0, x + overlap, y], [x, 0, 8 - x, y], [0, y, x, 8 - y], [x, y, 8 - x, 8 - y]]
                .map(tile);
        tiles.shuffle(&mut rng);
        assert!(
            open_tiles(&tiles, &<_>::default()).unwrap().scene == open(tile([0, 0, 8, 8])).scene
        );

        let [a, b, c, d] = [(); 4].map(|()| rng.random_range(0..8_u32));
        let by_place = format!("{}E {}N", 500_010 + 30 * c, 3_999_990 - 30 * d);
        let options =
            ReadOptions { crop: corners(&format!("{a},{b}"), &by_place), ..<_>::default() };
        let part = tile([a.min(c), b.min(d), a.abs_diff(c) + 1, b.abs_diff(d) + 1]);
        assert!(open_tiles(&tiles, &options).unwrap().scene == open(part).scene);
    }
    let corner = open_tiles(&[tile([0, 0, 1, 1]), tile([1, 1, 1, 1])], &<_>::default());
    assert_eq!(heights(&corner.unwrap()), "0 NaN / NaN 101");
}

#[test]
fn tiles_that_do_not_fit_together_are_refused() {
    let east = tile([2, 0, 2, 2]);
    let cases = [
        (east.replace("cellsize 30", "cellsize 10"), "its cell size, 10×10, is not that of"),
        (east.replace("500060", "500070"), "do not line up"),
        (tile([3, 0, 2, 2]), "does not adjoin"),
        (grids::grid(7.0, 46.0, 0.001), "its coordinate system"),
        ("0 1 0".into(), "unless both have coordinates"),
    ];
    for (other, cause) in cases {
        let message =
            open_tiles(&[tile([0, 0, 2, 2]), other], &<_>::default()).unwrap_err().to_string();
        assert!(message.contains("1.asc: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_crop_keeps_the_ends_in_it_and_stops_at_the_edge() {
    let cropped =
        |text, a, b| try_open("a", text, &ReadOptions { crop: corners(a, b), ..<_>::default() });
    let scene = cropped("S,0,1\n0,0,G", "1,0", "99,99").unwrap().scene;
    assert_eq!(
        (scene.map.size().width(), scene.start, scene.goal),
        (2, None, Some(Cell::new(1, 1)))
    );
    assert!(cropped("0 1 0", "5,0", "9,0").unwrap_err().to_string().contains("off the 3×1 map"));

    let options = ReadOptions { crop: corners("47.5, 6.0", "46.6, 7.9"), ..<_>::default() };
    let opened = read(&fixture("point.tif"), &options, &Progress::default()).unwrap();
    assert_eq!(heights(&opened), "10 20");
    let options = ReadOptions { crop: corners("1,0", "2,0"), ..<_>::default() };
    assert_eq!(
        heights(&read(&fixture("south-up.tif"), &options, &Progress::default()).unwrap()),
        "NaN 60"
    );
}
