//! Pictures, as drawings and as heights.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat, Luma};
use png::{BitDepth, ColorType};

use super::*;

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

pub(super) fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Black squares on white, with a grey line that is lighter than half.
pub(super) fn plan() -> GrayImage {
    GrayImage::from_fn(32, 24, |x, y| match (x / 8 + y / 8) % 2 {
        0 => Luma([0]),
        _ => Luma([if y == 3 { 200 } else { 255 }]),
    })
}

#[test]
fn a_drawing_has_the_same_walls_in_every_format() {
    let expected = Vec::from_iter(plan().pixels().map(|pixel| pixel[0] == 0));
    for format in [ImageFormat::Bmp, ImageFormat::Jpeg, ImageFormat::Pnm, ImageFormat::WebP] {
        for picture in [DynamicImage::from(plan()), DynamicImage::from(plan()).to_rgb8().into()] {
            let opened = open(saved(picture, format));
            assert!(
                opened.question.is_none() && *opened.scene.map.walls().values() == expected,
                "{format:?}"
            );
        }
    }
    let jpeg = saved(plan(), ImageFormat::Jpeg);
    assert_refused(&jpeg[..jpeg.len() - 20], "cut short");
    assert_refused("P5 16000 16000 255\n0123456789", "cannot hold");
}

#[test]
fn other_greys_are_heights_as_they_were_stored() {
    let (grey, eight) = (ColorType::Grayscale, BitDepth::Eight);
    assert_eq!(
        heights(&open(png(grey, BitDepth::Sixteen, &[0, 7, 1, 0, 255, 255]))),
        "7 256 65535"
    );
    assert_eq!(heights(&open(png(grey, BitDepth::Four, &[0x17, 0xf0]))), "1 7 15");
    assert_eq!(heights(&open(png(grey, BitDepth::Two, &[0b01_10_11_00]))), "1 2 3");
    assert_eq!(
        heights(&open(png(ColorType::Rgb, eight, &[9, 9, 9, 50, 50, 50, 70, 70, 70]))),
        "9 50 70"
    );
    assert_eq!(heights(&open("P2\n3 1\n4334\n1010 2999 4333\n")), "1010 2999 4333");

    let shades = png(grey, eight, &[10, 100, 200]);
    assert_eq!(walls(&try_open("p", &shades, &as_scenario(Scenario::Grid)).unwrap()), "##.");
    assert_refused(&shades[..45], "cut short");
}

#[test]
fn of_two_values_the_darker_is_the_wall_and_what_is_transparent_is_free() {
    let (grey, eight) = (ColorType::Grayscale, BitDepth::Eight);
    assert_eq!(walls(&open(png(grey, eight, &[0, 255, 0]))), "#.#");
    assert_eq!(walls(&open(png(grey, eight, &[0, 1, 0]))), "#.#");
    assert_eq!(walls(&open(png(grey, BitDepth::One, &[0b0100_0000]))), "#.#");
    assert_eq!(walls(&open(png(ColorType::Indexed, BitDepth::One, &[0b0100_0000]))), ".#.");
    assert_eq!(walls(&open_path(&fixture("one-bit.bmp"))), "#.#......#.");
    let transparent_black_yellow = [0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 0, 255];
    assert_eq!(walls(&open(png(ColorType::Rgba, eight, &transparent_black_yellow))), ".#.");
}

#[test]
fn other_colours_are_asked_about_and_can_be_priced_or_decoded() {
    let picture = png(ColorType::Rgb, BitDepth::Eight, &[1, 134, 160, 1, 138, 136, 128, 100, 64]);
    assert!(open(&picture).question.unwrap().to_string().contains("#0186a0 (1)"));
    assert!(heights(&open_as(&picture, Reading::TerrainRgb)).starts_with("0 100 "));
    assert!(heights(&open_as(&picture, Reading::Terrarium)).ends_with(" 100.25"));
    let legend: Legend = "#0186A0=3,#806440=wall,*=1".parse().unwrap();
    assert_eq!(weights(&open_as(&picture, legend)), "3 1 #");
}
