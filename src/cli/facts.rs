//! Facts about a file, each once for people and once for programs.

use crate::formats::Opened;
use crate::number::count;
use crate::scenario::{Graph, Ground, Scenario, Scene};
use serde_json::{Map, Value, json};

#[derive(Default)]
pub struct Facts {
    pub lines: Vec<(&'static str, String)>,
    pub keys: Map<String, Value>,
}

impl Facts {
    pub fn add(&mut self, name: &'static str, text: impl ToString, keys: Value) {
        self.lines.push((name, text.to_string()));
        self.keys.extend(keys.as_object().cloned().unwrap_or_default());
    }

    /// What a result over a file rests on.
    pub fn assumed(opened: &Opened, graph: &Graph) -> Self {
        let (mut facts, scene) = (Self::default(), &opened.scene);
        let read_as = format!("{}, from a {} {}", scene.scenario, scene.map.size(), opened.format);
        facts.add("read as", read_as, json!({ "format": opened.format.to_string() }));
        facts.add_reading(opened);
        if scene.scenario == Scenario::Mountains {
            let model = scene.rules.cost_model(&scene.map);
            facts.add("cost model", model, json!({ "cost_model": model }));
        }
        if scene.scenario == Scenario::Mountains || scene.measures_metres() {
            let ground = Ground::new(&scene.map, scene.rules);
            let sides = [ground.cell_size().east, ground.cell_size().south];
            facts.add("cell size", ground.describe_cell_size(), json!({ "cell_size_m": sides }));
        } else if scene.scenario == Scenario::Grid && scene.rules.knows_cell_size(&scene.map) {
            let text = "not used: lengths are in cells, unless --lengths metres is given";
            facts.add("cell size", text, json!({ "lengths": scene.rules.lengths }));
        }
        if let (Scenario::Grid, side @ 2..) = (scene.scenario, scene.rules.unit_size) {
            facts.add("unit", format!("{side}×{side} cells"), json!({ "unit_size": side }));
        }
        if let Some(cells) = graph.water_cells() {
            facts.add(
                "water",
                format!("{} cell{}", count(cells), if cells == 1 { "" } else { "s" }),
                json!({ "water_cells": cells }),
            );
        }
        let (friction, barriers, trails) = scene.rules.uses.layers_of(&scene.map);
        let layers = [
            ("friction", friction.is_some()),
            ("barriers", barriers.is_some()),
            ("trails", trails.is_some()),
        ];
        let layers = Vec::from_iter(layers.into_iter().filter(|it| it.1).map(|it| it.0));
        if scene.scenario == Scenario::Mountains && !layers.is_empty() {
            facts.add("layers", layers.join(", "), json!({ "layers": layers }));
        }
        facts.add_notes(opened);
        facts
    }

    pub fn add_track(&mut self, scene: &Scene, graph: &Graph) {
        if let Some(price) = graph.track_price(scene) {
            self.add("track", price.describe(scene), json!({ "track": price }));
        }
    }

    pub fn add_reading(&mut self, opened: &Opened) {
        const LONGEST: usize = 70;
        let mut add = |name, key: &str, text: String| {
            let shown: String = text.replace(char::is_control, " ").chars().take(LONGEST).collect();
            let cut = if text.chars().count() > LONGEST { "…" } else { "" };
            self.add(name, shown + cut, json!({ key: text }));
        };
        for parts in opened.parts.iter().filter(|parts| parts.names.len() > 1) {
            let names = Vec::from_iter(parts.chosen.iter().map(|&index| &*parts.names[index]));
            add(parts.kind.into(), parts.kind.into(), names.join(", "));
        }
        opened.reading.as_ref().inspect(|reading| add("values", "reading", reading.to_string()));
    }

    pub fn add_notes(&mut self, opened: &Opened) {
        for note in &opened.notes {
            self.add(
                "warning",
                note.replace(char::is_control, " "),
                json!({ "warnings": opened.notes }),
            );
        }
    }
}
