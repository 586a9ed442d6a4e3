//! The part of `pathscope info` that lists the regions of a grid, to check a level.

use std::path::Path;

use crate::formats::Opened;
use crate::number::count;
use crate::scenario::{Corners, Moves, Region, Scenario, Scene};
use clap::Args;
use serde_json::json;

use super::facts::Facts;
use super::failure::about;
use super::options::{Stops, one_of, refuse_unused};
use super::{Failure, Result, Status};

const MOST_PRINTED: usize = 10;
const MOST_IN_JSON: usize = 1000;

#[derive(Args)]
#[command(next_help_heading = "Regions of a grid")]
pub struct LevelArgs {
    /// End with status 1 if any region is cut off, or an end cannot be reached
    #[arg(long)]
    connected: bool,
    /// The side in cells of a square unit [default: 1]
    #[arg(long, value_name = "CELLS")]
    unit_size: Option<u32>,
    /// Straight moves only, or diagonal ones too
    #[arg(long, value_parser = one_of::<Moves>())]
    moves: Option<Moves>,
    /// How many cells beside a diagonal must be free: both, one or neither
    #[arg(long, value_parser = one_of::<Corners>())]
    corners: Option<Corners>,
    #[command(flatten)]
    stops: Stops,
}

impl LevelArgs {
    pub fn apply(&self, opened: &mut Opened, file: &Path) -> Result<()> {
        let (is_grid, rules) = (is_plain_grid(opened), &mut opened.scene.rules);
        rules.unit_size = self.unit_size.unwrap_or(rules.unit_size);
        rules.moves = self.moves.unwrap_or(rules.moves);
        rules.corners = self.corners.unwrap_or(rules.corners);
        let has_corners =
            is_grid && (rules.moves != Moves::Four || rules.corners == Corners::Strict);
        let purpose = "grids whose walls are known";
        refuse_unused(&[
            ("--connected", self.connected, is_grid, purpose),
            ("--unit-size", self.unit_size.is_some(), is_grid, purpose),
            ("--moves", self.moves.is_some(), is_grid, purpose),
            ("--corners", self.corners.is_some(), has_corners, "grids with --moves 8"),
        ])
        .map_err(Failure::Usage)?;
        self.unit_size.map(|_| rules.check()).transpose().map_err(about(file))?;
        Ok(self.stops.apply(&mut opened.scene, file)?)
    }

    pub fn check(&self, opened: &Opened, facts: &mut Facts) -> Status {
        let is_sound = is_plain_grid(opened) && add_regions(facts, &opened.scene) == Some(true);
        if self.connected && !is_sound { Status::NotFound } else { Status::Done }
    }
}

fn is_plain_grid(opened: &Opened) -> bool {
    opened.scene.scenario == Scenario::Grid && opened.question.is_none()
}

/// Adds the regions that are cut off from the start or, without one, from the largest. Says whether
/// there are none and every stop can be reached. `None` except on a grid.
fn add_regions(facts: &mut Facts, scene: &Scene) -> Option<bool> {
    let connectivity = scene.connectivity()?;
    let mut regions = connectivity.regions();
    let side = scene.rules.unit_size;
    let unit = if side > 1 { format!(" for a unit of {side}×{side}") } else { String::new() };
    facts.add("regions", count(regions.len()) + &unit, json!({ "regions": regions.len() }));

    let Some(origin) = scene.start.or(regions.first().map(|largest| largest.first)) else {
        return Some(false);
    };
    regions.retain(|region| !connectivity.joins(origin, region.first));
    let from = if scene.start.is_some() { "the start" } else { "the largest" };
    let cells: usize = regions.iter().map(|region| region.cells).sum();
    let summary = match regions.len() {
        0 => "none".into(),
        _ => format!("{} from {from}, with {}", count(regions.len()), some_cells(cells)),
    };
    let listed = &regions[..regions.len().min(MOST_IN_JSON)];
    let keys =
        json!({ "cut_off": listed, "cut_off_regions": regions.len(), "cut_off_cells": cells });
    facts.add("cut off", summary, keys);
    for Region { first, cells, bounds: [top_left, bottom_right] } in
        regions.iter().take(MOST_PRINTED)
    {
        let text =
            format!("{} at {first}, within {top_left} to {bottom_right}", some_cells(*cells));
        facts.add("", text, json!({}));
    }
    if regions.len() > MOST_PRINTED {
        facts.add("", format!("and {} more", count(regions.len() - MOST_PRINTED)), json!({}));
    }

    let missed = scene.stops().find(|&stop| !connectivity.joins(origin, stop));
    if scene.stops().count() > 1 || missed.is_some() {
        let text = match missed {
            None => "yes".into(),
            Some(stop) if connectivity.is_free(stop) => format!("no: {stop} is cut off"),
            Some(stop) => format!("no: the unit cannot stand on {stop}"),
        };
        facts.add("reachable", text, json!({ "reachable": missed.is_none() }));
    }
    Some(regions.is_empty() && missed.is_none())
}

fn some_cells(cells: usize) -> String {
    format!("{} cell{}", count(cells), if cells == 1 { "" } else { "s" })
}
