//! Reads values as the walls and weights of a grid.

use std::collections::BTreeSet;

use super::infer::character_costs;
use super::{Legend, Price, Prices, Reading};
use crate::formats::error::{Fault, Result, listed, refuse};
use crate::formats::raster::{Description, Raster, ValueKind, Values};
use crate::formats::{Format, ReadOptions};
use crate::map::{Map, Tile, is_weight};
use crate::scenario::{Corners, Moves, Scenario, Scene};

pub fn scene(
    mut raster: Raster,
    reading: &Reading,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Scene> {
    let Description { kind, format, start, goal, .. } = raster.description;
    let (mut ends, lettered) = ([start, goal], Vec::from_iter(raster.lettered_ends()));
    let georeference = raster.description.georeference.clone();

    let legend = match (reading, kind) {
        (Reading::Legend(legend), _) => Some(legend),
        (_, ValueKind::Character) => Some(&character_costs()),
        (_, ValueKind::Colour) => refuse!("its values are colours: price them with --legend"),
        _ => None,
    };
    if let Some(legend) = legend {
        let mut prices = Prices::new(legend, kind).map_err(Fault::new)?;
        if options.reading.as_ref() == Some(reading)
            && names_nothing(legend, &prices, &raster.values)
        {
            notes.push(format!("no cell has a value that {legend} names"));
        }
        for (end, letter) in ends.iter_mut().zip(raster.end_letters(&prices)) {
            letter.inspect(|&letter| prices.add(letter, Price::FREE));
            *end = letter.and_then(|letter| raster.values.find(letter)).or(*end);
        }
        check_covered(legend, &prices, &raster.values, kind, "--legend")?;
        prices.apply(raster.values.stored_mut());
    }
    let mut map = of_costs(raster.values, legend.is_none_or(Legend::has_weights));
    lettered.into_iter().for_each(|cell| map.set_tile(cell, Tile::default()));

    let has_cell_size = georeference.is_some() || options.cell_size.is_some();
    map.georeference = georeference;
    let mut scene = Scene { start: ends[0], goal: ends[1], ..Scene::new(Scenario::Grid, map) };
    if matches!(format, Format::MovingAiMap | Format::MovingAiScenario) {
        (scene.rules.moves, scene.rules.corners) = (Moves::Eight, Corners::Strict);
    } else if has_cell_size {
        scene.rules = scene.rules.with_moves_over_ground();
    }
    Ok(scene)
}

fn of_costs(mut values: Values, has_weights: bool) -> Map {
    let is_wall = |value: f32| !is_weight(value);
    let map = Map::new(values.size()).with_walls(values.map(is_wall));
    map.with_weights(has_weights.then(|| {
        values.convert(|value| if is_wall(value) { 1.0 } else { value + 0.0 });
        values.into_layer()
    }))
}

/// A slip in typing would otherwise give a map with no walls, or nothing but.
fn names_nothing(legend: &Legend, prices: &Prices, values: &Values) -> bool {
    !legend.entries.is_empty()
        && prices.named(f32::NAN).is_none()
        && values.runs().all(|(value, _)| prices.named(value).is_none())
}

/// `option` is the one that gave the legend.
pub fn check_covered(
    legend: &Legend,
    prices: &Prices,
    values: &Values,
    kind: ValueKind,
    option: &str,
) -> Result<()> {
    const MOST_NAMED: usize = 100;
    if legend.otherwise.is_some() {
        return Ok(());
    }
    let mut uncovered = BTreeSet::new();
    for (value, _) in values.runs().filter(|&(value, _)| prices.of(value).is_none()) {
        if uncovered.insert(value.to_bits()) && uncovered.len() == MOST_NAMED {
            break;
        }
    }
    if uncovered.is_empty() {
        return Ok(());
    }
    let names: Vec<_> = uncovered.into_iter().map(|it| kind.name(f32::from_bits(it))).collect();
    refuse!(
        "no cost is given for {}: name each in {option}, or end that with *=1 or *=wall",
        listed(&names)
    )
}
