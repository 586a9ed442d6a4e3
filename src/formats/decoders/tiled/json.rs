//! Tiled's `.tmj` and `.tsj` files.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::level::{Chunk, Layer, Level, Object, Tileset, makes_solid};
use crate::formats::error::{Fault, Result, refuse};

#[derive(Default, Deserialize)]
#[serde(default)]
struct MapJson<'a> {
    orientation: String,
    tilewidth: f64,
    tileheight: f64,
    tilesets: Vec<TilesetJson>,
    #[serde(borrow)]
    layers: Vec<LayerJson<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TilesetJson {
    firstgid: u32,
    source: Option<String>,
    /// A list, or before Tiled 1.2 an object that has no properties.
    tiles: Value,
    /// Where they were before Tiled 1.2.
    tileproperties: BTreeMap<u32, BTreeMap<String, Value>>,
}

/// A layer of any type, or a chunk of one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct LayerJson<'a> {
    #[serde(rename = "type")]
    layer_type: String,
    name: String,
    x: i32,
    y: i32,
    width: u64,
    height: u64,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    encoding: String,
    compression: String,
    chunks: Vec<LayerJson<'a>>,
    layers: Vec<LayerJson<'a>>,
    objects: Vec<Value>,
}

pub fn parse_level(text: &str) -> Result<Level> {
    let map: MapJson = serde_json::from_str(text).map_err(Fault::new)?;
    if map.tilewidth == 0.0 && map.orientation.is_empty() {
        refuse!("this JSON is not a Tiled level, nor a scene, which has a “scenario”");
    }
    let mut level = Level {
        orientation: map.orientation,
        tile_size: [map.tilewidth, map.tileheight],
        tilesets: map.tilesets.into_iter().map(Tileset::from).collect(),
        layers: Vec::new(),
    };
    add_layers(map.layers, "", &mut level)?;
    Ok(level)
}

pub fn parse_tileset(text: &str) -> Result<Tileset> {
    Ok(serde_json::from_str::<TilesetJson>(text).map_err(Fault::new)?.into())
}

fn add_layers(layers: Vec<LayerJson>, group: &str, level: &mut Level) -> Result<()> {
    for layer in layers {
        let name = format!("{group}{}", layer.name);
        match &*layer.layer_type {
            "group" => add_layers(layer.layers, &format!("{name}/"), level)?,
            "objectgroup" => {
                let objects =
                    layer.objects.iter().map(|json| object(json, level.tile_size)).collect();
                level.layers.push(Layer { name, has_objects: true, objects, ..Layer::default() });
            }
            "tilelayer" => {
                let chunks = std::iter::once(&layer).chain(&layer.chunks).map(chunk);
                let chunks = chunks.collect::<Result<_>>();
                let chunks = chunks.map_err(|fault| fault.within(format_args!("layer {name}")))?;
                let LayerJson { encoding, compression, .. } = layer;
                level.layers.push(Layer {
                    name,
                    chunks,
                    encoding,
                    compression,
                    ..Layer::default()
                });
            }
            _ => {}
        }
    }
    Ok(())
}

fn chunk(json: &LayerJson) -> Result<Chunk> {
    let mut chunk =
        Chunk { corner: [json.x, json.y], sides: [json.width, json.height], ..Chunk::default() };
    match json.data.map(RawValue::get) {
        Some(text) if text.starts_with('"') => {
            chunk.text = serde_json::from_str(text).map_err(Fault::new)?;
        }
        Some(list) => chunk.tiles = serde_json::from_str(list).map_err(Fault::new)?,
        None => {}
    }
    Ok(chunk)
}

fn object(json: &Value, tile_size: [f64; 2]) -> Object {
    let shape =
        ["x", "y", "width", "height", "rotation"].map(|key| json[key].as_f64().unwrap_or(0.0));
    let mut object = Object::new(shape, json.get("gid").map(|_| tile_size));
    let other_shapes = ["ellipse", "polygon", "polyline", "capsule"];
    object.is_upright_rectangle &=
        other_shapes.iter().all(|&key| json[key].is_null() || json[key] == false);
    object
}

impl From<TilesetJson> for Tileset {
    fn from(json: TilesetJson) -> Self {
        let is_solid =
            |name: &str, value: &Value| makes_solid(name, value.to_string().trim_matches('"'));
        let has_solid = |tile: &&Value| {
            let mut properties = tile["properties"].as_array().into_iter().flatten();
            properties.any(|it| is_solid(it["name"].as_str().unwrap_or_default(), &it["value"]))
        };
        let tiles = json.tiles.as_array().into_iter().flatten().filter(has_solid);
        let ids = tiles.filter_map(|tile| tile["id"].as_u64()?.try_into().ok());
        let older = json.tileproperties.iter();
        let older = older.filter(|(_, all)| all.iter().any(|(name, value)| is_solid(name, value)));
        let solid = ids.chain(older.map(|(&id, _)| id)).collect();
        Self { first_id: json.firstgid, source: json.source, solid }
    }
}
