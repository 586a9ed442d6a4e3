//! GeoTIFF, SRTM and PNG. GDAL wrote the GeoTIFFs, and gave the places expected of them.

use png::{BitDepth, ColorType};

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

/// A picture of three pixels in a row.
pub(super) fn png(colour_type: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(colour_type);
    encoder.set_depth(depth);
    if colour_type == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 90]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

#[test]
fn a_png_is_mountains_only_if_grey_with_more_than_two_values() {
    let (grey, eight) = (ColorType::Grayscale, BitDepth::Eight);
    assert_eq!(
        heights(&open(png(grey, BitDepth::Sixteen, &[0, 7, 1, 0, 255, 255]))),
        "7 256 65535"
    );
    assert_eq!(heights(&open(png(grey, BitDepth::Four, &[0x17, 0xf0]))), "1 7 15");
    assert_eq!(heights(&open(png(grey, BitDepth::Two, &[0b00_01_11_00]))), "0 1 3");
    assert_eq!(walls(&open(png(grey, eight, &[0, 255, 0]))), "#.#");
    assert_eq!(walls(&open(png(grey, BitDepth::One, &[0b0100_0000]))), "#.#");
    assert_eq!(walls(&open(png(ColorType::Indexed, BitDepth::One, &[0b0100_0000]))), ".#.");
    let transparent_black_yellow = [0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 0, 255];
    let coloured = open(png(ColorType::Rgba, eight, &transparent_black_yellow));
    assert_eq!((&*walls(&coloured), &coloured.opens_as[..]), (".#.", &[Scenario::Grid][..]));

    let shades = png(grey, eight, &[10, 100, 200]);
    assert_eq!(walls(&try_open("p", &shades, &as_scenario(Scenario::Grid)).unwrap()), "##.");
    assert_refused(&shades[..45], "cut short");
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
