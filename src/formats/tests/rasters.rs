//! GeoTIFF and SRTM. GDAL wrote the GeoTIFFs, and gave the places expected of them.

use super::*;
use crate::map::{Size, Unit};

#[test]
fn a_pixel_is_point_origin_moves_to_the_corner() {
    let opened = open_path(&fixture("point.tif"));
    assert_eq!((opened.format, &*heights(&opened)), (Format::GeoTiff, "10 20 30 / 40 NaN 60"));
    assert_corner_at(&opened.scene.map, 46.75, 7.25, 1e-9);
}

#[test]
fn the_vertical_scale_offset_and_unit_apply() {
    let opened = open_path(&fixture("feet.tif"));
    let elevation = opened.scene.map.elevation().unwrap();
    assert!((elevation[Cell::new(0, 0)] - 105.0 * 0.304_800_6).abs() < 1e-4);
    assert!(elevation[Cell::new(1, 1)].is_nan());
    assert_eq!(opened.question, None);
    assert_corner_at(&opened.scene.map, 37.746_185_79, -122.442_707_95, 2e-5);
}

#[test]
fn a_user_defined_system_is_put_together_from_its_keys() {
    assert_corner_at(
        &open_path(&fixture("albers.tif")).scene.map,
        33.560_929_89,
        -95.678_196_16,
        1e-7,
    );
}

#[test]
fn a_south_up_raster_is_turned_over() {
    let opened = open_path(&fixture("south-up.tif"));
    assert_eq!(
        (&*heights(&opened), place(&opened).unit),
        ("40 NaN 60 / 10 20 30", Unit::WebMercator)
    );
    assert_corner_at(&opened.scene.map, 60.000_031_94, 8.983_287_59, 1e-7);
}

#[test]
fn a_tiff_with_no_geography_has_no_place() {
    let opened = open_path(&fixture("plain.tif"));
    assert_eq!(heights(&opened), "10 20 30 / 40 NaN 60");
    assert_eq!(opened.scene.map.georeference, None);
}

#[test]
fn blocks_left_out_of_a_sparse_file_have_no_data() {
    assert_eq!(heights(&open_path(&fixture("sparse.tif"))), "NaN NaN NaN / 10 20 30 / 40 NaN 60");
}

#[test]
fn a_cut_geotiff_is_refused() {
    let bytes = std::fs::read(fixture("point.tif")).unwrap();
    assert_refused(&bytes[..bytes.len() - 4], "cut short");
}

#[test]
fn the_default_terrain_is_placed_and_credited() {
    let scene = default_terrain();
    assert_eq!(scene.map.size(), Size::of(403, 344));
    let heights = scene.map.elevation().unwrap().iter().copied();
    assert_eq!(
        (heights.clone().reduce(f32::min), heights.reduce(f32::max)),
        (Some(236.0), Some(1076.0))
    );
    assert_corner_at(&scene.map, 36.7325, -84.413_333_33, 1e-7);
    assert!(scene.note.contains("SRTM"));
}

#[test]
fn an_srtm_tile_is_placed_by_its_name() {
    // The first sample, -2, has the bytes of a UTF-16 byte-order mark.
    let bytes = [-2, 300, i16::MIN, 8848].map(i16::to_be_bytes).concat();
    let named = |name, bytes| try_open(name, bytes, &ReadOptions::default());
    let opened = named("s34w071.SRTMGL1.HGT", &bytes[..]).unwrap();
    assert_eq!(heights(&opened), "-2 300 / NaN 8848");
    assert_corner_at(&opened.scene.map, -33.0, -71.0, 1e-9);
    assert!(named("andes.hgt", &bytes).unwrap_err().to_string().contains("N44W072"));
    assert!(named("S34W071.hgt", &bytes[..6]).unwrap_err().to_string().contains("found 6"));
}

#[test]
fn a_plain_tiff_keeps_its_scale_and_a_mask_marks_no_data() {
    assert_eq!(heights(&open_path(&fixture("scaled.tif"))), "105 110 115 / 120 NaN 130");
    for name in ["masked.tif", "masked-beside.tif"] {
        assert_eq!(heights(&open_path(&fixture(name))), "10 NaN 30 / NaN 50 60", "{name}");
    }
}

#[test]
fn depths_count_downward_and_a_yard_is_no_metre() {
    assert_eq!(heights(&open_path(&fixture("depths.tif"))), "-10 -20 -30 / -40 -50 -60");
    assert_eq!(
        heights(&open_path(&fixture("yards.tif"))),
        "9.144 18.288 27.432 / 36.576 45.72 54.864"
    );
}

#[test]
fn any_crop_of_any_band_is_read_from_lzma_and_from_half_floats() {
    for name in ["lzma.tif", "half.tif", "planes.tif"] {
        assert!(matches!(open_path(&fixture(name)).question, Some(Question::Part(_))));
        for [left, top, right, bottom] in [[0, 0, 34, 19], [15, 7, 32, 16], [34, 19, 34, 19]] {
            let crop = corners(&format!("{left},{top}"), &format!("{right},{bottom}"));
            let options = ReadOptions { band: Some(2), crop, ..ReadOptions::default() };
            let map = read(&fixture(name), &options, &Progress::default()).unwrap().scene.map;
            let size = Size::of(right - left + 1, bottom - top + 1);
            let expected = size.cells().map(|cell| (20 * (cell.x + left) + cell.y + top) as f32);
            assert!(map.elevation().unwrap().iter().copied().eq(expected), "{name}");
        }
    }
}

#[test]
fn a_crop_decodes_only_its_own_tiles() {
    let mut bytes = std::fs::read(fixture("half.tif")).unwrap();
    // The last tile ends the file.
    bytes.iter_mut().rev().take(12).for_each(|byte| *byte = !*byte);
    let band = ReadOptions { band: Some(1), ..ReadOptions::default() };
    assert!(try_open("a.tif", &bytes, &band).is_err());
    assert!(
        try_open("a.tif", &bytes, &ReadOptions { crop: corners("0,0", "31,19"), ..band }).is_ok()
    );
}

#[test]
fn an_alpha_band_marks_no_data_and_colours_are_asked_about() {
    let opened = open_path(&fixture("alpha.tif"));
    assert_eq!((&*heights(&opened), opened.question), ("10 20 30 / 40 NaN 60", None));
    let question = |name| open_path(&fixture(name)).question.unwrap().to_string();
    assert!(question("classes.tif").contains("colour table"));
    assert!(question("photograph.tif").contains("photograph"));
    let encoded = read(&fixture("photograph.tif"), &reading(Reading::TerrainRgb), &<_>::default());
    assert!(heights(&encoded.unwrap()).starts_with("0 100 "));
}
