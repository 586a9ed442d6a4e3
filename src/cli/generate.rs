//! `pathscope generate`: a random scene.

use std::io::Write;
use std::path::PathBuf;

use crate::formats::{FileError, GridTable};
use crate::map::Size;
use crate::map::generate::Obstacles;
use crate::map::typed::parse_size;
use crate::memory;
use crate::scenario::{Recipe, Scenario};
use clap::Args;
use serde_json::json;

use super::failure::about;
use super::options::{RACE_LIMIT, one_of};
use super::settings::Settings;
use super::{Failure, Result, Status, map_file, write_json};

#[derive(Args)]
pub struct Generate {
    /// The kind of map
    #[arg(value_parser = one_of::<Scenario>())]
    scenario: Scenario,
    /// The scene to write; for a grid, also a .txt or a .csv
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Columns and rows [default: 100x100 grid, 480x360 mountains, 10x10 knight, 1000x1000 roads]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The same seed gives the same map, here and in the window
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The walls to add
    #[arg(long, value_name = "KIND", default_value_t, value_parser = one_of::<Obstacles>())]
    obstacles: Obstacles,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

impl Generate {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let Self { scenario, seed, obstacles, .. } = self;
        let size = self.size.unwrap_or(Recipe::new(scenario).size);
        map_file::check(&self.output)?;
        memory::check(size, memory::TO_LOAD + memory::TO_SEARCH).map_err(about(&self.output))?;
        let mut scene = Recipe { scenario, size, seed, obstacles }.scene();
        let usual = scene.clone();
        self.settings.apply(&mut scene).map_err(Failure::Usage)?;
        scene.rules.check().map_err(about(&self.output))?;
        if scene.rivals.len() > crate::scenario::Scene::MAX_RIVALS {
            return Err(Failure::Usage(RACE_LIMIT.into()));
        }
        if GridTable::of(&self.output).is_some() && scene != usual {
            let cause = "text and CSV hold no rules or methods; give those to solve, or save a scene (.json)";
            return Err(FileError::new(&self.output, cause).into());
        }
        map_file::save(&self.output, &scene)?;
        if self.json {
            write_json(
                out,
                &json!({ "width": size.width(), "height": size.height(), "seed": seed, "start": scene.start, "goal": scene.goal }),
            )?;
        } else {
            writeln!(out, "wrote {}: {scenario}, {size}, seed {seed}", self.output.display())?;
        }
        Ok(Status::Done)
    }
}
