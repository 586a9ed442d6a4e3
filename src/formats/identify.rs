//! Knows a file's format by its first bytes, or by its name where it has no header.

use std::path::Path;

use super::decoders::{array, ascii_grid, bil, characters, ros};
use super::error::{Result, refuse};
use super::source::Source;
use super::{Format, queries};

pub(super) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn is_zip(head: &[u8]) -> bool {
    matches!(head, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

pub(super) fn is_gzip(head: &[u8]) -> bool {
    head.starts_with(&[0x1f, 0x8b, 8])
}

pub(super) fn is_archive(head: &[u8]) -> bool {
    let is_tar = head.get(257..).is_some_and(|rest| rest.starts_with(b"ustar"));
    is_zip(head) || is_gzip(head) || is_tar
}

/// Text comes back as UTF-8.
pub(super) fn identify(source: Source) -> Result<(Format, Source)> {
    let format = match (source.head(), &*extension_of(&source.path)) {
        ([], _) => refuse!("the file is empty"),
        ([b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..], _) => Format::GeoTiff,
        ([0x89, b'P', b'N', b'G', ..], _) => Format::Png,
        (_, "hgt") => Format::Hgt,
        (_, "hdr") => refuse!("this is a header: open the file beside it, such as its .bil"),
        _ if bil::is_named(&source) => Format::Bil,
        (head, "r16" | "raw") if !is_text(head) => Format::Raw,
        (head, _) if let Some(format) = picture_format(head) => format,
        (head, _) if is_archive(head) => refuse!("this is a tar archive: unpack it first"),
        _ => {
            let source = source.into_text()?;
            return Ok((identify_text(&source)?, source));
        }
    };
    Ok((format, source))
}

pub(super) fn picture_format(head: &[u8]) -> Option<Format> {
    Some(match head {
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
        [b'B', b'M', _, _, _, _, _, _, _, _, _, _, 0, 0, ..] => Format::Bmp,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Format::WebP,
        [b'P', b'1'..=b'7', b' ' | b'\t' | b'\r' | b'\n', ..] => Format::Netpbm,
        _ => return None,
    })
}

/// Whether it is plainly text. Heights could only be if they kept to a narrow range.
pub(super) fn is_text(head: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    head.iter().all(is_plain) && head.contains(&b'\n')
}

fn identify_text(source: &Source) -> Result<Format> {
    let head = source.head().trim_ascii_start();
    let opening = &head[..head.len().min(1024)];
    let first_line = head.split(|byte| b"\r\n".contains(byte)).next().unwrap_or(head);
    let keyword_length = first_line.iter().take_while(|b| b.is_ascii_alphabetic()).count();
    let first_brace = opening.iter().position(|&byte| byte == b'{');
    Ok(match &first_line[..keyword_length].to_ascii_lowercase()[..] {
        _ if has_features(head) => refuse!(
            "this has lines or points, and is no map. Open terrain first, and then drop this on it, \
             or give it as --avoid, --trails, --track or --from"
        ),
        _ if first_brace == Some(0) && !array::is_array(head) || is_json_object(head) => {
            identify_json(head)
        }
        _ if (head.starts_with(b"/") || head.starts_with(b"```"))
            && first_brace.is_some_and(|at| is_json_object(&head[at..])) =>
        {
            refuse!(
                "line 1: a scene is plain JSON, and must begin with {{; take out its comments or Markdown fences"
            );
        }
        _ if opening.iter().any(|&byte| byte < b'\t') => refuse!(
            "not a format that Pathscope reads: it takes tables and drawn mazes, PNG, JPEG, BMP and \
             PGM pictures, GeoTIFF, .asc, .hgt, .bil and .r16 rasters, Tiled, LDtk, ROS and \
             Moving AI maps, and its own scenes"
        ),
        _ if head.starts_with(b"<") && contains(head, "<map ") => Format::Tiled,
        _ if head.starts_with(b"<?xml")
            || head.starts_with(b"<!")
            || head.starts_with(b"<html") =>
        {
            refuse!("this is XML or a web page, but not a Tiled level")
        }
        _ if ascii_grid::is_header(first_line) => Format::AsciiGrid,
        _ if ros::is_description(head) => Format::Ros,
        b"type" | b"height" | b"width" => Format::MovingAiMap,
        b"version" => Format::MovingAiScenario,
        _ if queries::names_a_map(first_line) => Format::MovingAiScenario,
        _ => identify_rows(source),
    })
}

/// Whether a text begins as GPX or GeoJSON does.
pub(super) fn has_features(head: &[u8]) -> bool {
    let types = ["\"Feature", "Point\"", "LineString\"", "Polygon\""];
    match head.trim_ascii_start().first() {
        Some(b'<') => contains(head, "<gpx"),
        Some(b'{') => {
            contains(head, "\"coordinates\"")
                && types.into_iter().any(|name| contains(head, name))
                && identify_json(head) == Format::Scene
                && !contains(head, "\"scenario\"")
        }
        _ => false,
    }
}

/// Text that is nothing but its cells. An array from code counts as a table until it is unwrapped.
pub(super) fn identify_rows(source: &Source) -> Format {
    if !array::is_array(source.head()) && characters::are_rows(source) {
        Format::Characters
    } else {
        Format::Table
    }
}

/// Unlike an array from C, which also begins with a brace.
fn is_json_object(head: &[u8]) -> bool {
    let first_key =
        head.strip_prefix(b"{").and_then(|it| it.trim_ascii_start().strip_prefix(b"\""));
    let after_key = first_key.and_then(|key| key.splitn(2, |&byte| byte == b'"').nth(1));
    after_key.is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
}

fn identify_json(head: &[u8]) -> Format {
    let has_key = |key: &str| {
        let key = format!("\"{key}\"");
        let mut places = memchr::memmem::find_iter(head, &key);
        places.any(|at| head[at + key.len()..].trim_ascii_start().starts_with(b":"))
    };
    if has_key("scenario") {
        Format::Scene
    } else if ["__header__", "jsonVersion", "layerInstances"].into_iter().any(has_key) {
        Format::Ldtk
    } else if has_key("layers") || has_key("tiledversion") && has_key("orientation") {
        Format::Tiled
    } else {
        Format::Scene
    }
}

pub(super) fn contains(text: &[u8], word: &str) -> bool {
    memchr::memmem::find(text, word.as_bytes()).is_some()
}
