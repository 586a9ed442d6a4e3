//! Levels from the Tiled editor.

mod canvas;
mod json;
mod level;
mod xml;

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use self::canvas::Canvas;
use self::level::{Layer, Level, Tileset};
use crate::formats::error::{Result, refuse};
use crate::formats::raster::{Dataset, Description, PartKind, Parts, ValueKind, Values};
use crate::formats::source::Source;
use crate::formats::{Format, Legend, Reading};

/// Whether a layer is named as people name the one that blocks the way.
pub fn is_named_for_walls(name: &str) -> bool {
    let name = name.to_lowercase().replace([' ', '_', '-'], "");
    let denies = ["wallpaper", "nocolli", "noncolli", "nonblock", "unblock"];
    ["colli", "wall", "block", "obstacle"].iter().any(|word| name.contains(word))
        && !denies.iter().any(|word| name.contains(word))
}

pub fn decode(mut source: Source, wanted: &[String]) -> Result<Dataset> {
    let bytes = source.rest()?;
    let text = String::from_utf8_lossy(&bytes);
    let mut level = if is_xml(&text) { xml::parse(&text) } else { json::parse_level(&text) }?;
    if matches!(&*level.orientation, "hexagonal" | "staggered") {
        refuse!("its tiles are {}, and only squares can be searched", level.orientation);
    }
    // In an infinite level, the layer's own size is only the editor's guess.
    for layer in &mut level.layers {
        layer.chunks.retain(|chunk| !chunk.tiles.is_empty() || !chunk.text.is_empty());
    }
    let mut description = Description::new(Format::Tiled, ValueKind::Tile);
    let solid = solid_tiles(&level, &source, &mut description.companions)?;

    let names: Vec<String> = level.layers.iter().map(|layer| layer.name.clone()).collect();
    let tile_layers = |test: &dyn Fn(&Layer) -> bool| -> Vec<usize> {
        let is_wanted = |layer: &Layer| !layer.has_objects && test(layer);
        (0..names.len()).filter(|&index| is_wanted(&level.layers[index])).collect()
    };
    let mut choice = Parts::choose(PartKind::Layer, names.clone(), wanted, tile_layers(&|_| true))?;
    let mut values = flatten(&level, &choice.chosen, &solid)?;

    let solid_here: FxHashSet<u32> =
        values.runs().map(|(id, _)| id as u32).filter(|id| solid.contains(id)).collect();
    let has_objects = choice.chosen.iter().any(|&index| level.layers[index].has_objects);
    let of_walls = tile_layers(&|layer| is_named_for_walls(&layer.name));
    let legend = if !solid_here.is_empty() && !has_objects {
        let mut ids = Vec::from_iter(solid_here);
        ids.sort_unstable();
        let key = |run: &[u32]| match run {
            [first, .., last] => format!("{first}..{last}"),
            _ => run[0].to_string(),
        };
        Some(Legend::walls(&Vec::from_iter(ids.chunk_by(|a, b| a + 1 == *b).map(key)).join(",")))
    } else if !wanted.is_empty() {
        Some(Legend::free("0"))
    } else if !of_walls.is_empty() {
        values = flatten(&level, &of_walls, &solid)?;
        choice.chosen = of_walls;
        Some(Legend::free("0"))
    } else {
        None
    };
    for layer in level.layers.iter().filter(|layer| layer.has_objects && wanted.is_empty()) {
        if is_named_for_walls(&layer.name) && !layer.objects.is_empty() {
            description
                .notes
                .push(format!("the objects of {} count only with --layer", layer.name));
        }
    }
    description.parts.push(choice);
    Ok(Dataset::decoded(values, description.meaning(legend.map(Reading::Legend))))
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn flatten(level: &Level, layers: &[usize], solid: &FxHashSet<u32>) -> Result<Values> {
    let mut canvas = Canvas::new(level, solid)?;
    for layer in layers.iter().map(|&index| &level.layers[index]) {
        canvas.draw(layer).map_err(|fault| fault.within(format_args!("layer {}", layer.name)))?;
    }
    Ok(canvas.into_values())
}

/// A tileset whose file is absent has none.
fn solid_tiles(level: &Level, source: &Source, read: &mut Vec<PathBuf>) -> Result<FxHashSet<u32>> {
    let parse = |text: &str| match is_xml(text) {
        true => Ok(xml::parse(text)?.tilesets.pop().unwrap_or_default()),
        false => json::parse_tileset(text),
    };
    let mut solid = FxHashSet::default();
    for tileset in &level.tilesets {
        let path = tileset.source.as_ref().map(|name| source.path.with_file_name(name));
        let path = source.folder.find(path);
        let kept_apart: Option<Tileset> =
            path.as_ref().map(|path| source.folder.parse(path, parse)).transpose()?;
        let own = &kept_apart.as_ref().unwrap_or(tileset).solid;
        solid.extend(own.iter().map(|id| id.saturating_add(tileset.first_id)));
        read.extend(path);
    }
    Ok(solid)
}
