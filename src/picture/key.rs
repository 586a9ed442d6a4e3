//! The entries of a legend, in the window and under an exported picture.

use super::Moment;
use super::land::{CLASS_COVER, FrictionCounts, class_colour, with_friction};
use super::palette::{self, Rgba, mix};
use super::{Backdrop, Canvas, WeightScale, draw_goal, draw_start};
use crate::map::LayerKind;
use crate::number::{exact, grouped};
use crate::scenario::{Scenario, Scene};

type Symbol = Box<dyn Fn(&mut dyn Canvas)>;

/// A symbol, 14 points high, and what it means.
pub struct Key {
    pub name: String,
    pub width: f32,
    pub draw: Symbol,
}

impl Key {
    pub fn new(
        name: impl Into<String>,
        width: f32,
        draw: impl Fn(&mut dyn Canvas) + 'static,
    ) -> Self {
        Self { name: name.into(), width, draw: Box::new(draw) }
    }

    pub fn swatch(name: impl Into<String>, colour: Rgba) -> Self {
        Self::new(name, 12.0, move |canvas| {
            canvas.rectangle([0.0, 1.0], [12.0, 13.0], 2.5, palette::AXIS);
            canvas.rectangle([1.0, 2.0], [11.0, 12.0], 2.0, colour);
        })
    }

    pub fn line(name: impl Into<String>, colour: Rgba, is_dashed: bool) -> Self {
        Self::new(name, 18.0, move |canvas| {
            canvas.line(&[[0.0, 7.0], [18.0, 7.0]], 5.5, palette::CASING);
            let spans: &[_] = if is_dashed { &[(1.0, 7.0), (11.0, 17.0)] } else { &[(1.0, 17.0)] };
            spans
                .iter()
                .for_each(|&(from, to)| canvas.line(&[[from, 7.0], [to, 7.0]], 3.0, colour));
        })
    }

    pub fn weights(scale: WeightScale) -> Self {
        Self::new(scale.describe(), 32.0, move |canvas| {
            scale.draw_ramp(canvas, [0.0, 3.0], [32.0, 11.0])
        })
    }

    pub fn start() -> Self {
        Self::new("start", 13.0, |canvas| draw_start(canvas, [6.0, 7.0], 4.0))
    }

    pub fn goal() -> Self {
        Self::new("goal", 15.0, |canvas| draw_goal(canvas, [7.0, 7.0], 3.4))
    }

    pub fn settled(scenario: Scenario) -> Self {
        Self::ramp("settled, near to far", move |place| {
            mix(palette::CASING, palette::explored(scenario)[place], 150)
        })
    }

    /// The colours of a scene's catchments or contours, if it has either.
    pub fn reach(scene: &Scene) -> Option<Self> {
        let starts = scene.starts().count();
        if starts > 1 {
            let colour =
                move |place: usize| palette::of_catchment((place * starts.min(8) / 256) as u32 + 1);
            return Some(Self::ramp(format!("nearest start, 1 to {starts}"), colour));
        }
        let tint = |place: usize| mix(palette::CASING, palette::EXPLORED[place], 150);
        scene.overlays.reach.then(|| Self::ramp("reach, near to far", tint))
    }

    /// `colour` takes a place on the ramp.
    pub fn ramp(name: impl Into<String>, colour: impl Fn(usize) -> Rgba + 'static) -> Self {
        Self::new(name, 32.0, move |canvas| {
            for band in 0..8_u8 {
                let left = f32::from(band) * 4.0;
                canvas.rectangle(
                    [left, 3.0],
                    [left + 4.0, 11.0],
                    0.0,
                    colour(usize::from(band) * 36),
                );
            }
        })
    }
}

/// The colours of terrain, and of what lies over it.
pub fn terrain_keys(scene: &Scene, backdrop: Option<&Backdrop>) -> Vec<Key> {
    let mut keys =
        Vec::from_iter(backdrop.and_then(Backdrop::land_range).map(|(lowest, highest)| {
            let [lowest, highest] = [lowest, highest].map(|height| grouped(height.into(), 0));
            Key::ramp(format!("{lowest} to {highest} m"), |place| palette::RELIEF[place])
        }));
    keys.push(Key::swatch("water", palette::WATER));
    keys.extend(scene.rules.max_slope.map(|_| Key::swatch("too steep", palette::STEEP)));
    let has_gaps = backdrop.is_some_and(Backdrop::has_missing_cells);
    keys.extend(has_gaps.then(|| Key::swatch("no data", palette::NO_DATA)));
    keys.extend(land_keys(scene, backdrop.map_or_default(|it| it.friction)));
    keys
}

fn land_keys(scene: &Scene, friction: FrictionCounts) -> Vec<Key> {
    const MOST_CLASSES: usize = 24;
    let (uses, ground) = (scene.rules.uses, palette::RELIEF[128]);
    let has = |layer, is_on: bool| is_on && scene.map.has_values(layer);
    let mut keys = Vec::new();
    let mut add = |is_wanted: bool, key: Key| keys.extend(is_wanted.then_some(key));
    add(scene.track.is_some() && scene.overlays.track, Key::line("track", palette::TRACK, false));
    add(has(LayerKind::Barriers, uses.barriers), Key::swatch("to avoid", palette::BARRIER));
    add(has(LayerKind::Trails, uses.trails), Key::swatch("trail", palette::FOOTPATH));
    add(friction.impassable > 0, Key::swatch("impassable", palette::IMPASSABLE));
    let by_friction = move |place: usize| with_friction(ground, (place as f32 / 36.0 - 3.0).exp2());
    // A land cover's classes have their own keys, and the ramp is then only for what is painted.
    let name =
        if scene.cover.is_some() { "painted ×0.1 to ×16" } else { "friction ×0.1 to ×16" };
    add(friction.tinted > 0, Key::ramp(name, by_friction));

    if let Some(cover) = scene.cover.as_ref().filter(|_| uses.friction) {
        for (index, class) in cover.classes.iter().enumerate().take(MOST_CLASSES) {
            let Some(friction) = class.friction else { continue };
            let colour = mix(ground, class_colour(cover, index), CLASS_COVER);
            keys.push(Key::swatch(format!("class {} ×{}", class.name, exact(friction)), colour));
        }
    }
    keys
}

/// What an exported picture of terrain needs to stand by itself.
pub(super) fn figure_keys(moment: &Moment, backdrop: &Backdrop) -> Vec<Key> {
    let scene = moment.scene;
    let mut keys = vec![Key::start()];
    let mut add = |is_wanted: bool, key: Key| keys.extend(is_wanted.then_some(key));
    let has_study =
        scene.overlays.reach || scene.overlays.corridor.is_some() || !scene.other_starts.is_empty();
    let shows_search = !has_study && (!moment.traces.is_empty() || moment.times.is_some());
    add(scene.goal.is_some(), Key::goal());
    add(scene.goal.is_some(), Key::line("route", palette::ROUTE, false));
    add(shows_search, Key::swatch("open", palette::FRONTIER));
    add(shows_search, Key::settled(scene.scenario));
    add(scene.overlays.corridor.is_some(), Key::swatch("near-best routes", palette::CORRIDOR));
    keys.extend(Key::reach(scene));
    keys.extend(terrain_keys(scene, Some(backdrop)));
    keys.extend(scene.map.walls().differs_from(false).then(|| Key::swatch("wall", palette::WALL)));
    keys
}
