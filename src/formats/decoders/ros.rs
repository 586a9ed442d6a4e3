//! A robot's occupancy map, as ROS saves it: a `.yaml`, and the picture that it names.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::picture::decode_pixels;
use crate::formats::coordinates::{Stated, Statement};
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::identify::picture_format;
use crate::formats::metadata::{Metadata, north_up};
use crate::formats::raster::{Dataset, Description, ValueKind};
use crate::formats::source::Source;
use crate::formats::{Format, Legend, Reading};
use crate::map::Unit;

/// What ROS saves for ground that the robot has not seen.
const UNKNOWN_GREY: u32 = 205;

#[derive(Deserialize)]
struct MapFile {
    image: String,
    resolution: f64,
    /// The bottom left corner, and a yaw.
    #[serde(default)]
    origin: [f64; 3],
    #[serde(default)]
    negate: serde_json::Value,
    free_thresh: f64,
    #[serde(default)]
    mode: String,
}

pub fn is_description(head: &[u8]) -> bool {
    let has_key = |key: &[u8]| {
        let mut lines = head.split(|byte| b"\r\n{,".contains(byte));
        lines.any(|line| line.trim_ascii_start().starts_with(key))
    };
    memchr::memmem::find(head, b"image:").is_some() && has_key(b"image:")
}

/// The `.yaml` beside a picture, if it has the picture's name and describes it.
pub fn description_of(picture: &Source) -> Option<Source> {
    let path = picture.folder.find(["yaml", "yml"].map(|it| picture.path.with_extension(it)))?;
    let source = picture.open_beside(&path).and_then(Source::into_text).ok()?;
    let name = picture.path.file_name()?.as_encoded_bytes();
    let names_it = memchr::memmem::find(source.head(), name).is_some();
    (names_it && is_description(source.head())).then_some(source)
}

pub fn decode(mut source: Source) -> Result<Dataset> {
    let file: MapFile = serde_saphyr::from_slice(&source.rest()?).map_err(|error| {
        Fault::new(error.without_snippet()).within("the ROS map's description cannot be read")
    })?;
    let path = picture_path(&source, file.image.as_ref());
    let pixels = source.open_beside(&path).and_then(|mut picture| {
        let Some(format) = picture_format(picture.head()) else { refuse!("it is not a picture") };
        decode_pixels(&mut picture, format)
    });
    let (mut values, mut kind) =
        pixels.map_err(|fault| fault.within(format_args!("its image {}", path.display())))?;
    if kind == ValueKind::Colour {
        let mean = |colour: u32| colour.to_be_bytes().map(f32::from).iter().sum::<f32>() / 3.0;
        values.convert(|colour| kind.colour(colour).map_or(f32::NAN, |it| mean(it).round()));
        kind = ValueKind::Grey { white: 255.0 };
    }

    let [west, south, yaw] = file.origin;
    let north = south + f64::from(values.size().height()) * file.resolution;
    let metadata = Metadata {
        transform: Some(north_up(west, north, file.resolution, file.resolution)),
        stated: Stated { unit: Statement::Understood(Unit::Length(1.0)), ..Stated::default() },
        sidecars: vec![source.path, path],
        ..Metadata::default()
    };
    let mut description = Description::new(Format::Ros, kind).meaning(file.reading(kind.white()));
    let frees_unknown = file.occupancy(UNKNOWN_GREY, 255) < file.free_thresh;
    if frees_unknown && values.count(|grey| grey == UNKNOWN_GREY as f32) > 0 {
        let note = "its free_thresh makes unexplored ground free, which --free 254..255 does not";
        description.notes.push(note.into());
    }
    if yaw != 0.0 {
        description.notes.push("the yaw of its origin is not applied to its coordinates".into());
    }
    Ok(Dataset::decoded(values, description).with(metadata))
}

/// The path may be one on the robot, so a picture of that name beside the `.yaml` counts too.
fn picture_path(source: &Source, image: &Path) -> PathBuf {
    let named = source.path.parent().unwrap_or("".as_ref()).join(image);
    let beside = source.path.with_file_name(image.file_name().unwrap_or_default());
    source.folder.find([named.clone(), beside]).unwrap_or(named)
}

impl MapFile {
    fn occupancy(&self, grey: u32, white: u32) -> f64 {
        match &*self.mode {
            "raw" => f64::from(grey) / 100.0,
            _ if self.negate == 1 || self.negate == true => f64::from(grey) / f64::from(white),
            _ => f64::from(white - grey) / f64::from(white),
        }
    }

    /// Ground that is not known to be free is a wall.
    fn reading(&self, white: f32) -> Reading {
        let is_free = |&grey: &u32| self.occupancy(grey, white as u32) < self.free_thresh;
        let free: Vec<u32> = (0..=white as u32).filter(is_free).collect();
        let range = free.first().zip(free.last()).map(|(low, high)| format!("{low}..{high}"));
        Reading::Legend(Legend::free(&range.unwrap_or_default()))
    }
}
