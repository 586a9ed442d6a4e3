//! Roads drawn by hand, and roads built and paid for.

use std::collections::HashSet;

use crate::map::{Cell, Roads};
use crate::number::grouped;
use crate::scenario::Scenario;
use bevy::prelude::*;

use super::Tool;
use crate::app::search::Searches;
use crate::app::tiles::{Paint, TileEditor};
use crate::app::ui::Notices;
use crate::app::workspace::Work;

/// Builds the route that was found, if the builder can pay for it.
#[derive(Message)]
pub struct BuildRoad;

/// A line's roads follow it, an area's join all its neighbours, and erasing takes any that touch it.
pub fn draw(tiles: &mut TileEditor, tool: Tool, cells: &[Cell], erases: bool) {
    let size = tiles.scene().map.size();
    for (road, dx, dy) in [(Roads::EAST, 1, 0), (Roads::SOUTH, 0, 1)] {
        let holders: Vec<Cell> = if erases {
            let before = cells.iter().filter_map(|&cell| size.offset(cell, -dx, -dy));
            cells.iter().copied().chain(before).collect()
        } else if tool.has_width() {
            let steps = cells.array_windows().filter_map(|&[from, to]| Roads::between(from, to));
            steps.filter(|&(_, own)| own == road).map(|(holder, _)| holder).collect()
        } else {
            let covered: HashSet<Cell> = cells.iter().copied().collect();
            let leads_within = |&cell: &Cell| {
                size.offset(cell, dx, dy).is_some_and(|next| covered.contains(&next))
            };
            cells.iter().copied().filter(leads_within).collect()
        };
        tiles.paint(&holders, |_| Some(Paint::Road(road, !erases)));
    }
}

/// It edits the document itself, so that the roads and their price are undone together.
pub fn build_road(
    mut requests: MessageReader<BuildRoad>,
    mut work: ResMut<Work>,
    mut notices: ResMut<Notices>,
    searches: Res<Searches>,
) {
    for BuildRoad in requests.read() {
        let solution = searches[work.active()].current(work.document());
        let route = solution
            .filter(|solution| solution.scene.scenario == Scenario::Roads)
            .and_then(|solution| solution.runs.first()?.route());
        match route.map(|route| work.build(route)) {
            Some(Ok(quote)) => {
                let price = grouped(quote.price as f64, 0);
                notices.tell(format!("{} built a road for ${price}.", work.builder().name));
            }
            Some(Err(short)) => notices.warn(format!("Nothing was built: {short}.")),
            None => {}
        }
    }
}
