//! LDtk's projects and levels, whose IntGrid layers say what is where.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::tiled::is_named_for_walls;
use crate::formats::error::{Fault, Result, refuse};
use crate::formats::raster::{Dataset, Description, PartKind, Parts, ValueKind, Values};
use crate::formats::source::Source;
use crate::formats::{Format, Legend, Reading};
use crate::map::Size;

/// A project, one of its worlds or one of their levels.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node<'a> {
    identifier: String,
    #[serde(borrow)]
    worlds: Vec<Node<'a>>,
    levels: Vec<Node<'a>>,
    layer_instances: Option<Vec<Layer<'a>>>,
    /// The file of a level that is saved apart from its project.
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
struct Layer<'a> {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    layer_type: String,
    #[serde(rename = "__cWid")]
    width: u64,
    #[serde(rename = "__cHei")]
    height: u64,
    /// Only the layer that is chosen is worth parsing.
    #[serde(rename = "intGridCsv", borrow)]
    cells: Option<&'a RawValue>,
}

pub fn decode(mut source: Source, level: Option<&str>, layers: &[String]) -> Result<Dataset> {
    let json = source.rest()?;
    let mut project = parse(&json)?;
    let mut levels = std::mem::take(&mut project.levels);
    for world in project.worlds.drain(..) {
        let in_world = |level: &Node| format!("{}/{}", world.identifier, level.identifier);
        levels.extend(world.levels.into_iter().map(|it| Node { identifier: in_world(&it), ..it }));
    }
    if project.layer_instances.is_some() {
        levels.push(project);
    }
    let names = levels.iter().map(|level| level.identifier.clone()).collect();
    let choice = Parts::choose(PartKind::Level, names, level, Vec::new())?;
    let level = &levels[choice.only()?];

    let mut dataset = match &level.external_rel_path {
        Some(file) if level.layer_instances.is_none() => {
            let path = source.path.with_file_name(file);
            let read =
                source.folder.parse(&path, |text| decode_level(&parse(text.as_bytes())?, layers));
            read.map(|mut dataset| {
                dataset.description.companions.push(path);
                dataset
            })
        }
        _ => decode_level(level, layers),
    }
    .map_err(|fault| fault.within(format_args!("level {}", level.identifier)))?;
    dataset.description.parts.insert(0, choice);
    Ok(dataset)
}

fn parse(json: &[u8]) -> Result<Node<'_>> {
    serde_json::from_slice(json).map_err(Fault::new)
}

fn decode_level(level: &Node, wanted: &[String]) -> Result<Dataset> {
    let layers = level.layer_instances.iter().flatten();
    let layers: Vec<&Layer> = layers.filter(|layer| layer.layer_type == "IntGrid").collect();
    if layers.is_empty() {
        refuse!("it has no IntGrid layer");
    }
    let mut usual: Vec<usize> = (0..layers.len()).collect();
    usual.retain(|&index| is_named_for_walls(&layers[index].name));
    if usual.len() > 1 {
        usual.clear();
    }
    let names = layers.iter().map(|layer| layer.name.clone()).collect();
    let choice = Parts::choose(PartKind::Layer, names, wanted, usual)?;
    let layer = layers[choice.only()?];
    let values =
        layer.values().map_err(|fault| fault.within(format_args!("layer {}", layer.name)))?;
    let description = Description::new(Format::Ldtk, ValueKind::Number);
    let description = description.meaning(Reading::Legend(Legend::free("0")));
    Ok(Dataset::decoded(values, Description { parts: vec![choice], ..description }))
}

impl Layer<'_> {
    fn values(&self) -> Result<Values> {
        let size = Size::new(self.width, self.height)?;
        let Some(cells) = self.cells else {
            refuse!("it has no intGridCsv: save it again with LDtk 0.8 or later");
        };
        let cells: Vec<f32> = serde_json::from_str(cells.get()).map_err(Fault::new)?;
        if cells.len() != size.area() {
            return Err(Fault::wrong_count(size, cells.len()));
        }
        Ok(Values::plain(size, cells))
    }
}
