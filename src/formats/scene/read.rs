//! Reads a scene. Keys may be missing or unknown; those that are present must be right.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use strum::VariantArray;

use super::glyphs::{GlyphRows, Row};
use super::number_layer::NumberLayer;
use super::weight_layer::WeightLayer;
use super::{VERSION, check};
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::source::Source;
use crate::formats::{Format, Opened, ReadOptions};
use crate::map::{Cell, Georeference, Layer, Map, Roads, Size, with_layers};
use crate::scenario::{
    Class, Drape, LandCover, LengthUnit, Overlays, Recipe, Rules, Scenario, Scene, Track,
};
use crate::search::{Estimate, Method};
use crate::{Progress, memory};

/// How a layer of some storage is held in the file.
macro_rules! stored {
    (glyphs, $value:ty) => { Vec<Row<'a>> };
    (numbers, $value:ty) => { NumberLayer<'a, $value> };
    (digits_or_numbers, $value:ty) => { WeightLayer<'a> };
}

macro_rules! declare_scene_file {
    ($($(#[$doc:meta])* $kind:ident, $layer:ident, $with:ident; $field:ident: $value:ty = $blank:expr; $storage:ident;)*) => {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct SceneFile<'a> {
            version: Option<Value>,
            scenario: Option<Scenario>,
            size: Option<[u64; 2]>,
            start: Option<Cell>,
            other_starts: Vec<Cell>,
            via: Vec<Cell>,
            goal: Option<Cell>,
            rules: serde_json::Map<String, Value>,
            method: Method,
            rivals: Vec<Method>,
            estimates: Vec<Estimate>,
            seed: Option<u64>,
            note: String,
            overlays: Overlays,
            names: Vec<(Cell, String)>,
            isochrones: Vec<f64>,
            track: Option<Arc<Track>>,
            classes: Vec<Class>,
            cover: Option<NumberLayer<'a, u32>>,
            drape: Option<NumberLayer<'a, u32>>,
            drape_corner: Option<Cell>,
            drape_scale: Option<u32>,
            georeference: Option<Georeference>,
            #[serde(borrow)]
            walls: Option<Vec<Row<'a>>>,
            $($layer: Option<stored!($storage, $value)>,)*
        }

        impl SceneFile<'_> {
            fn take_layers(&mut self, mut sizes: Agreement, progress: &Progress) -> Result<Map> {
                let walls = sizes.admit("walls", self.walls.take().map(|it| it.read(progress)))?;
                $(
                    let $layer = self.$layer.take().map(|it| it.read(progress));
                    let $layer = sizes.admit(stringify!($layer), $layer)?;
                )*
                let Some((_, size)) = sizes.0 else {
                    refuse!("the scene needs a layer, such as “walls”, or a “size” of [width, height]");
                };
                Ok(walls.into_iter().fold(Map::new(size), Map::with_walls)$(.$with($layer))*)
            }
        }
    };
}

with_layers!(declare_scene_file);

pub(in crate::formats) fn read(mut source: Source, options: &ReadOptions) -> Result<Opened> {
    let json = source.rest()?;
    let mut file: SceneFile =
        serde_json::from_slice(&json).map_err(|error| explain(&json, error))?;
    check_version(file.version.as_ref())?;
    let Some(saved_as) = file.scenario.or(options.scenario) else {
        refuse!(
            "this JSON is not a scene: it has no “scenario” (grid, mountains, knight or roads)"
        );
    };
    let map = file.take_map(&source.progress)?;

    let fits = |&scenario: &Scenario| match scenario {
        Scenario::Mountains => scenario == saved_as || map.elevation().is_some(),
        Scenario::Knight => scenario == saved_as || map.capacity().is_some(),
        _ => true,
    };
    let opens_as: Vec<Scenario> = Scenario::VARIANTS.iter().copied().filter(fits).collect();
    let scenario = options.scenario.filter(fits).unwrap_or(saved_as);
    let blank = Scene::new(scenario, map);
    let read = |key, layer: Option<NumberLayer<u32>>| {
        layer.map(|it| it.read(&source.progress).map_err(|fault| fault.within(key))).transpose()
    };
    let cover = read("cover", file.cover)?.map(|cells| {
        let narrowed = cells.iter().map(|&class| class.try_into().unwrap_or(u8::MAX)).collect();
        LandCover { cells: Layer::new(cells.size(), narrowed), classes: file.classes }
    });
    let mut scene = Scene {
        start: file.start,
        other_starts: file.other_starts,
        via: file.via,
        goal: file.goal,
        seed: file.seed.unwrap_or(blank.seed),
        note: file.note,
        names: file.names,
        cover,
        drape: read("drape", file.drape)?.map(|colours| Drape {
            colours,
            corner: file.drape_corner.unwrap_or(Cell::new(0, 0)),
            scale: file.drape_scale.unwrap_or(1),
        }),
        track: file.track,
        isochrones: file.isochrones,
        ..blank
    };
    // One scenario's rules and methods mean something else, or nothing, in another.
    let is_own = scenario == saved_as;
    let given = if is_own { file.rules } else { Default::default() };
    scene.rules = merge_rules(scene.rules, given.clone())?;
    if is_own {
        (scene.method, scene.rivals, scene.overlays) = (file.method, file.rivals, file.overlays);
        scene.estimates = file.estimates;
    }
    if scenario == Scenario::Grid {
        let has_cell_size = scene.rules.knows_cell_size(&scene.map);
        if options.cell_size.is_some() {
            scene.rules.lengths = LengthUnit::Metres;
        } else if is_own && has_cell_size && !given.contains_key("lengths") {
            // Grids were once measured in cells whatever their scene held, and a scene keeps its result.
            scene.rules.lengths = LengthUnit::Cells;
        }
        if scene.measures_metres() || options.cell_size.is_some() {
            let usual = scene.rules.with_moves_over_ground();
            let Rules { moves, corners, .. } = merge_rules(usual, given)?;
            (scene.rules.moves, scene.rules.corners) = (moves, corners);
        }
    }
    check::check(&scene)?;
    scene.check_estimates().map_err(Fault::new)?;
    let notes = scene
        .idle_layers()
        .map(|(layer, own)| format!("its {layer} layer is for {own}, and is not used"));
    Ok(Opened {
        opens_as,
        notes: notes.collect(),
        ..Opened::new(Format::Scene, with_own_layer(scene))
    })
}

fn check_version(version: Option<&Value>) -> Result<()> {
    match version {
        Some(version) if !(1..=VERSION).any(|known| version.as_f64() == Some(known as f64)) => {
            refuse!(
                "version {version} is not supported: this Pathscope reads scenes up to version {VERSION}"
            )
        }
        _ => Ok(()),
    }
}

/// Reads a file that failed again, for its version and for the key at fault.
fn explain(json: &[u8], error: serde_json::Error) -> Fault {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<Value>,
    }
    let version = serde_json::from_slice::<Versioned>(json).ok().and_then(|file| file.version);
    check_version(version.as_ref()).err().unwrap_or_else(|| {
        let json = &mut serde_json::Deserializer::from_slice(json);
        match serde_path_to_error::deserialize::<_, SceneFile>(json) {
            Err(traced) if traced.inner().is_data() => Fault::new(traced),
            _ => Fault::new(error).within("not valid JSON"),
        }
    })
}

/// The defaults depend on the scenario, so serde cannot fill them in.
fn merge_rules(defaults: Rules, given: serde_json::Map<String, Value>) -> Result<Rules> {
    let mut rules = serde_json::to_value(defaults).map_err(Fault::new)?;
    for (key, value) in given {
        // People write `"moves": 8` for the choice named "8".
        let is_choice = rules[&key].is_string() && value.is_number();
        rules[key] = if is_choice { value.to_string().into() } else { value };
    }
    serde_path_to_error::deserialize(rules)
        .map_err(|error| Fault::new(format_args!("rules.{error}")))
}

impl SceneFile<'_> {
    fn take_map(&mut self, progress: &Progress) -> Result<Map> {
        let stated = self.size.map(|[width, height]| Size::new(width, height)).transpose();
        let stated = stated.map_err(|error| Fault::new(error).within("size"))?;
        stated.map_or(Ok(()), |size| memory::check(size, memory::TO_LOAD))?;
        let mut map = self.take_layers(Agreement(stated.map(|size| ("size", size))), progress)?;
        map.georeference = self.georeference.take();
        Ok(map)
    }
}

/// The first key that gave a size, which every later layer must share.
struct Agreement(Option<(&'static str, Size)>);

impl Agreement {
    fn admit<T: Clone>(
        &mut self,
        key: &'static str,
        layer: Option<Result<Layer<T>>>,
    ) -> Result<Option<Layer<T>>> {
        let layer = layer.transpose().map_err(|fault| fault.within(key))?;
        if let Some(found) = layer.as_ref().map(Layer::size) {
            let (first, size) = *self.0.get_or_insert((key, found));
            if found != size {
                refuse!("{key}: expected {size} cells as in {first}, found {found}");
            }
        }
        Ok(layer)
    }
}

/// Adds the layer that the scenario cannot do without where the file left it out: flat ground, no
/// roads, or the seed's random capacities.
fn with_own_layer(mut scene: Scene) -> Scene {
    let (size, map) = (scene.map.size(), scene.map);
    scene.map = match scene.scenario {
        Scenario::Mountains if map.elevation().is_none() => {
            map.with_elevation(Layer::filled(size, 0.0))
        }
        Scenario::Knight if map.capacity().is_none() => {
            let board = Recipe { size, seed: scene.seed, ..Recipe::new(Scenario::Knight) }.scene();
            map.with_capacity(board.map.capacity().cloned())
        }
        Scenario::Roads if map.roads().is_none() => {
            map.with_roads(Layer::filled(size, Roads::NONE))
        }
        _ => map,
    };
    scene
}
