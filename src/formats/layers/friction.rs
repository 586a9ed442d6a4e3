//! A raster of friction, or of classes that a legend prices.

use std::path::Path;

use super::alignment::Rectangle;
use super::underlay::{Samples, Underlay};
use super::{Added, check_scenario};
use crate::Progress;
use crate::formats::error::{Fault, Result, listed, refuse};
use crate::formats::raster::{Description, ValueKind, Values};
use crate::formats::reading::{Prices, check_covered};
use crate::formats::{FileError, Legend, Price};
use crate::map::{Layer, LayerKind, is_weight};
use crate::number::count;
use crate::scenario::{Class, LandCover, Scenario, Scene};

/// A land cover has no more classes than this. CORINE has 44.
const MOST_CODES: usize = 50;

/// What the values of a friction raster are.
#[derive(Clone, Copy, Debug)]
pub enum Pricing<'a> {
    /// The friction itself. A raster that is plainly of classes is refused.
    Values,
    /// Classes, or ranges of numbers. A value that the legend does not cover is refused.
    Legend(&'a Legend),
    /// As [`Pricing::Values`], but a raster with few values keeps them as classes, for
    /// [`Scene::price_class`] to change. Those that are plainly not friction begin at 1.
    Later,
}

/// Gives a scene the friction in a raster, sampled at the centre of each cell. Where it has no data,
/// or a negative value, it blocks. A grid takes it for its weights, and must have none of its own.
pub fn add_friction(
    scene: &mut Scene,
    path: &Path,
    pricing: Pricing,
    progress: &Progress,
) -> Result<Added, FileError> {
    add(scene, path, pricing, progress).map_err(|fault| fault.in_file(path))
}

fn add(scene: &mut Scene, path: &Path, pricing: Pricing, progress: &Progress) -> Result<Added> {
    check_scenario(scene)?;
    let is_grid = scene.scenario == Scenario::Grid;
    if is_grid && scene.map.has_values(LayerKind::Weights) {
        refuse!("--friction does not apply: this grid's weights are its friction already");
    }
    let underlay = Underlay::open(path, &scene.map, progress)?;
    let Samples { values, beyond, description } =
        underlay.sample(&Rectangle::whole(scene.map.size()), 1, progress)?;
    let mut values = Values::Plain(values);
    let (kind, classes) = (description.kind, classes(&values));

    let all_free = Legend { otherwise: Some(Price::FREE), ..Legend::default() };
    let legend = match pricing {
        Pricing::Legend(legend) => Some(legend),
        _ if !are_codes(&description, classes.as_deref()) => None,
        Pricing::Later if classes.is_some() => Some(&all_free),
        _ => {
            let found =
                classes.map_or("colours".into(), |all| format!("classes ({})", named(&all, kind)));
            refuse!("its values are {found}, not friction: price them with --friction-legend");
        }
    };
    let (mut cover, mut doubts) = (None, Vec::new());
    if let Some(legend) = legend {
        let prices = Prices::new(legend, kind).map_err(Fault::new)?;
        check_covered(legend, &prices, &values, kind, "--friction-legend")?;
        let friction_of = |class| match prices.of(class) {
            Some(Price::Cost(cost)) => Some(cost),
            _ => None,
        };
        cover = classes.map(|classes| land_cover(&values, &classes, friction_of, &description));
        prices.apply(values.stored_mut());
    } else {
        let few = classes.as_deref().filter(|classes| classes.len() <= MOST_CODES);
        if let Some(classes) = few.filter(|_| matches!(pricing, Pricing::Later)) {
            let friction_of = |class| Some(class).filter(|&it| is_weight(it));
            cover = Some(land_cover(&values, classes, friction_of, &description));
        } else {
            doubts.extend(may_be_codes(classes.as_deref(), kind));
        }
        doubts.extend(may_be_missing(values.stored_mut()));
    }
    values.convert(|value| if is_weight(value) { value } else { f32::NAN });

    let map = scene.map.clone();
    if is_grid {
        let mut walls = values.map(f32::is_nan);
        walls.values_mut().iter_mut().zip(map.walls().iter()).for_each(|(wall, old)| *wall |= old);
        values.convert(|value| if value.is_nan() { 1.0 } else { value });
        scene.map = map.with_walls(walls).with_weights(values.into_layer());
    } else {
        (scene.map, scene.cover) = (map.with_friction(values.into_layer()), cover);
        scene.rules.uses.friction = true;
    }
    let Description { mut notes, companions, .. } = description;
    notes.extend(doubts);
    if beyond > 0 {
        notes.push(format!("{} of the map's cells lie beyond it, and have no data", count(beyond)));
    }
    Ok(Added { notes, companions })
}

/// Each value, lowest first, unless there are too many to be classes.
fn classes(values: &Values) -> Option<Vec<f32>> {
    let mut classes =
        Vec::from_iter(values.counts(LandCover::MAX_CLASSES)?.into_iter().map(|it| it.0));
    classes.sort_by(f32::total_cmp);
    Some(classes)
}

fn named(classes: &[f32], kind: ValueKind) -> String {
    listed(&Vec::from_iter(classes.iter().map(|&class| kind.name(class))))
}

/// The usual land covers number their classes from 10 or 100, where friction is mostly near 1.
fn is_code(&value: &f32) -> bool {
    value >= 10.0 && value.fract() == 0.0
}

/// A warning about values that are taken for friction, but look like classes.
fn may_be_codes(classes: Option<&[f32]>, kind: ValueKind) -> Option<String> {
    let classes = classes.filter(|classes| !classes.is_empty())?;
    let are_few_and_whole =
        (2..=MOST_CODES).contains(&classes.len()) && classes.iter().all(|it| it.fract() == 0.0);
    (are_few_and_whole || classes.iter().all(is_code)).then(|| {
        let found = named(classes, kind);
        format!(
            "its values ({found}) are taken for friction. If they are classes, price them with --friction-legend"
        )
    })
}

/// A warning about zeros, which a clipped raster has in place of no data unless it is told otherwise.
fn may_be_missing(values: &[f32]) -> Option<String> {
    let zeros = values.iter().filter(|&&value| value == 0.0).count();
    (zeros > 0).then(|| {
        format!(
            "{} of the map's cells have a friction of 0, and cost nothing to cross. If 0 means no data, set that in the raster",
            count(zeros)
        )
    })
}

fn are_codes(description: &Description, classes: Option<&[f32]>) -> bool {
    let are_few_and_high =
        |all: &[f32]| (2..=MOST_CODES).contains(&all.len()) && all.iter().all(is_code);
    matches!(description.kind, ValueKind::Colour | ValueKind::Character | ValueKind::Tile)
        || !description.colour_table.is_empty()
        || classes.is_some_and(are_few_and_high)
}

fn land_cover(
    values: &Values,
    classes: &[f32],
    friction_of: impl Fn(f32) -> Option<f32>,
    description: &Description,
) -> LandCover {
    let class = |&value: &f32| Class {
        name: description.kind.name(value),
        colour: description
            .kind
            .colour(value)
            .or(description.colour_table.get(value as usize).copied()),
        friction: friction_of(value),
    };
    let cells: Layer<u8> = values.map(|value| match value {
        _ if value.is_nan() => u8::MAX,
        _ => classes.partition_point(|&class| class < value) as u8,
    });
    LandCover { cells, classes: classes.iter().map(class).collect() }
}
