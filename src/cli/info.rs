//! `pathscope info`: what a file holds.

use std::io::Write;
use std::path::PathBuf;

use crate::formats::Question;
use crate::map::{Cell, Projection};
use crate::number::{amount, count};
use crate::scenario::{Ground, Scenario, Scene};
use clap::Args;
use serde_json::json;

use super::facts::Facts;
use super::reading::ReadingArgs;
use super::regions::LevelArgs;
use super::{Result, write_facts, write_json};

#[derive(Args)]
pub struct Info {
    /// A map or a scene, or several tiles that adjoin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Info {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let (mut opened, mut facts) = (self.reading.open(&self.files)?, Facts::default());
        self.level.apply(&mut opened, &self.files[0])?;
        let (scene, size) = (&opened.scene, opened.scene.map.size());
        facts.add("format", opened.format, json!({ "format": opened.format.to_string() }));
        facts.add("scenario", scene.scenario, json!({ "scenario": scene.scenario }));
        facts.add(
            "size",
            format!("{size} ({} cells)", count(size.area())),
            json!({ "width": size.width(), "height": size.height() }),
        );
        let walls = scene.map.walls().iter().filter(|&&wall| wall).count();
        facts.add("walls", count(walls), json!({ "walls": walls }));
        if scene.scenario == Scenario::Mountains {
            add_elevations(&mut facts, scene);
        }
        match &opened.question {
            Some(question) => add_question(&mut facts, question),
            None => {
                facts.add_reading(&opened);
                add_place(&mut facts, scene);
            }
        }
        for (name, cell) in [("start", scene.start), ("goal", scene.goal)] {
            cell.inspect(|cell| facts.add(name, cell, json!({ name: cell })));
        }
        let status = self.level.check(&opened, &mut facts);
        if !opened.queries.is_empty() {
            facts.add(
                "queries",
                count(opened.queries.len()),
                json!({ "queries": opened.queries.len() }),
            );
        }
        if !scene.note.is_empty() {
            facts.add(
                "note",
                scene.note.replace(char::is_control, " "),
                json!({ "note": scene.note }),
            );
        }
        facts.add_notes(&opened);
        if self.json {
            write_json(out, &facts.keys)?
        } else {
            write_facts(out, &facts.lines)?
        }
        Ok(status)
    }
}

fn add_question(facts: &mut Facts, question: &Question) {
    let mut keys = json!({ "question": question.to_string() });
    match question {
        Question::Meaning { values, .. } => {
            let counted =
                |(value, cells): &(String, usize)| json!({ "value": value, "cells": cells });
            keys["values"] = values.iter().map(counted).collect();
        }
        Question::Part(parts) => keys["choices"] = json!(parts.names),
        Question::Units | Question::VerticalUnit => {}
    }
    facts.add("to route", question, keys);
}

fn add_elevations(facts: &mut Facts, scene: &Scene) {
    let heights = scene.map.elevation().map_or_default(|heights| heights.values());
    let known = || heights.iter().copied().filter(|height| height.is_finite());
    let [min, max] = [f32::min, f32::max].map(|pick| known().reduce(pick).map(f64::from));
    let range = min
        .zip(max)
        .map_or("none".into(), |(min, max)| format!("{} to {} m", amount(min), amount(max)));
    facts.add("elevation", range, json!({ "min": min, "max": max }));
    let missing = heights.len() - known().count();
    facts.add("no data", format!("{} cells", count(missing)), json!({ "nodata": missing }));
}

fn add_place(facts: &mut Facts, scene: &Scene) {
    let (map, size) = (&scene.map, scene.map.size());
    let sides = scene.rules.middle_spacing(map).map(|spacing| [spacing.east, spacing.south]);
    let is_terrain = scene.scenario == Scenario::Mountains;
    if is_terrain || scene.scenario == Scenario::Grid && sides.is_some() {
        let cell_size = Ground::new(map, scene.rules).describe_cell_size();
        facts.add("cell size", cell_size, json!({ "cell_size_m": sides }));
    }
    if is_terrain {
        let model = scene.rules.cost_model(map);
        facts.add("cost model", model, json!({ "cost_model": model }));
    }
    if let Some(crs) = map.georeference.as_ref().and_then(|place| place.crs.as_ref()) {
        facts.add("system", crs, crs.epsg_code().map_or_default(|code| json!({ "epsg": code })));
    }
    let corners = [
        ("top left", "top_left", Cell::new(0, 0)),
        ("bottom right", "bottom_right", Cell::new(size.width() - 1, size.height() - 1)),
    ];
    for (name, key, cell) in corners {
        if let Some(place) =
            Projection::new(map).ok().and_then(|projection| projection.lat_lon(cell))
        {
            facts.add(
                name,
                format!("{:.6}, {:.6}", place.latitude, place.longitude),
                json!({ key: [place.latitude, place.longitude] }),
            );
        }
    }
}
