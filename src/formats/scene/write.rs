//! Writes a scene with a key, or a row of a layer, on each line.

use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use super::glyphs::Glyph;
use super::number_layer::Number;
use super::{packing, version_of};
use crate::formats::{FileError, write_atomically};
use crate::map::{Layer, is_digit, with_layers};
use crate::scenario::{Drape, LandCover, Scenario, Scene};

/// Numbers beyond this many cells are packed, since nobody reads them.
const MOST_READABLE_CELLS: usize = 128 * 128;

/// Replaces the file at `path` with a scene, whole or not at all.
pub fn save_scene(path: &Path, scene: &Scene) -> Result<(), FileError> {
    write_atomically(path, |out| write_scene(out, scene))
}

/// Writes a scene as JSON, which reads back to an equal scene.
pub fn write_scene(out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
    // Naming every field makes a new one an error here until it is saved.
    let Scene {
        scenario,
        map,
        start,
        other_starts,
        via,
        goal,
        rules,
        method,
        rivals,
        estimates,
        seed,
        note,
        names,
        cover,
        drape,
        track,
        isochrones,
        overlays,
    } = scene;
    write!(out, "{{\n  \"version\": {}", version_of(scene))?;
    let mut object = Object(out);
    object.value("scenario", scenario)?;
    object.value_if(!note.is_empty(), "note", note)?;
    object.value("size", &[map.size().width(), map.size().height()])?;
    object.value_if(start.is_some(), "start", start)?;
    object.value_if(!other_starts.is_empty(), "other_starts", other_starts)?;
    object.value_if(!via.is_empty(), "via", via)?;
    object.value_if(goal.is_some(), "goal", goal)?;
    object.value("rules", rules)?;
    object.value("method", method)?;
    object.value_if(!rivals.is_empty(), "rivals", rivals)?;
    object.value_if(!estimates.is_empty(), "estimates", estimates)?;
    object.value("seed", seed)?;
    object.value("overlays", overlays)?;
    object.value_if(!names.is_empty(), "names", names)?;
    object.value_if(!isochrones.is_empty(), "isochrones", isochrones)?;
    object.value_if(track.is_some(), "track", track)?;
    object.value_if(map.georeference.is_some(), "georeference", &map.georeference)?;

    // A small blank grid keeps its rows, to draw on in an editor.
    let is_small_grid = *scenario == Scenario::Grid && map.size().area() <= MOST_READABLE_CELLS;
    let walls = Some(map.walls()).filter(|walls| is_small_grid || walls.differs_from(false));
    object.glyphs("walls", walls)?;
    let mut map = map.clone();
    if *scenario == Scenario::Knight && map.capacity().is_none() {
        // A board saved without capacities would open with random ones.
        map = map.clone().with_capacity(Layer::filled(map.size(), 0));
    }
    macro_rules! write_layers {
        ($($(#[$doc:meta])* $kind:ident, $layer:ident, $with:ident; $field:ident: $value:ty = $blank:expr; $storage:ident;)*) => {
            $(object.$storage(stringify!($layer), map.$layer())?;)*
        };
    }
    with_layers!(write_layers);
    if let Some(LandCover { cells, classes }) = cover {
        object.value("classes", classes)?;
        let widened = cells.iter().map(|&class| u32::from(class)).collect();
        object.numbers("cover", Some(&Layer::new(cells.size(), widened)))?;
    }
    if let Some(Drape { colours, corner, scale }) = drape {
        object.value("drape_corner", corner)?;
        object.value("drape_scale", scale)?;
        object.numbers("drape", Some(colours))?;
    }
    writeln!(out, "\n}}")
}

/// An open JSON object that has its first key.
struct Object<'a>(&'a mut dyn Write);

impl Object<'_> {
    fn key(&mut self, key: &str) -> io::Result<()> {
        write!(self.0, ",\n  \"{key}\": ")
    }

    fn value(&mut self, key: &str, value: &impl Serialize) -> io::Result<()> {
        self.key(key)?;
        Ok(serde_json::to_writer(&mut *self.0, value)?)
    }

    fn value_if(&mut self, wanted: bool, key: &str, value: &impl Serialize) -> io::Result<()> {
        if wanted { self.value(key, value) } else { Ok(()) }
    }

    fn glyphs<T: Glyph>(&mut self, key: &str, layer: Option<&Layer<T>>) -> io::Result<()> {
        let Some(layer) = layer else { return Ok(()) };
        self.key(key)?;
        self.list(layer.rows(), "\"", "\"", |row| row.iter().map(|value| value.glyph()).collect())
    }

    fn digits_or_numbers(&mut self, key: &str, layer: Option<&Layer<f32>>) -> io::Result<()> {
        if layer.is_some_and(|layer| layer.iter().copied().all(is_digit)) {
            self.glyphs(key, layer)
        } else {
            self.numbers(key, layer)
        }
    }

    fn numbers<T: Number>(&mut self, key: &str, layer: Option<&Layer<T>>) -> io::Result<()> {
        let Some(layer) = layer else { return Ok(()) };
        self.key(key)?;
        let size = layer.size();
        if size.area() <= MOST_READABLE_CELLS {
            let text = |value: &T| if value.is_null() { "null".into() } else { value.to_string() };
            return self.list(layer.rows(), "[", "]", |row| {
                row.iter().map(text).collect::<Vec<String>>().join(", ").into()
            });
        }
        let (name, width, height) = (packing::NAME, size.width(), size.height());
        write!(self.0, r#"{{"packing": "{name}", "size": [{width}, {height}], "bands": "#)?;
        let mut values = layer.iter().copied();
        // A few bands for each core at a time, so that the layer's text is never whole in memory.
        let values_at_once = 4 * rayon::current_num_threads() * packing::BAND;
        let groups = std::iter::from_fn(|| {
            let group: Vec<T> = values.by_ref().take(values_at_once).collect();
            let bands = bytemuck::cast_slice(&group).par_chunks(packing::BAND);
            (!group.is_empty()).then(|| bands.map(packing::pack).collect::<Vec<_>>())
        });
        self.list(groups.flatten(), "\"", "\"", String::into_bytes)?;
        write!(self.0, "}}")
    }

    /// Writes an array with each item on a line, between `open` and `close`.
    fn list<I>(
        &mut self,
        items: impl Iterator<Item = I>,
        open: &str,
        close: &str,
        text: impl Fn(I) -> Vec<u8>,
    ) -> io::Result<()> {
        for (index, item) in items.enumerate() {
            write!(self.0, "{}\n    {open}", if index == 0 { '[' } else { ',' })?;
            self.0.write_all(&text(item))?;
            self.0.write_all(close.as_bytes())?;
        }
        write!(self.0, "\n  ]")
    }
}
