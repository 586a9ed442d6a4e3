//! The key to every colour on the map. It depends on the scene alone, so a result moves nothing.

use crate::classroom::StudentWork;
use crate::map::Place;
use crate::picture::palette;
use crate::picture::{
    Backdrop, DASHED_ROADS_FROM, Key, describe_numbers, draw_fault, draw_place, terrain_keys,
};
use crate::scenario::Scenario;
use crate::search::{Algorithm, HeuristicFault};
use egui::{RichText, Sense, Ui, vec2};
use strum::VariantArray;

use super::Panel;
use crate::app::ui::EguiCanvas;

const SYMBOL_GAP: f32 = 4.0;
const KEY_GAP: f32 = 11.0;

impl Key {
    fn room(&self, ui: &Ui) -> f32 {
        let font = egui::TextStyle::Small.resolve(ui.style());
        let text = ui.painter().layout_no_wrap(self.name.clone(), font, egui::Color32::WHITE);
        self.width + SYMBOL_GAP + text.size().x + KEY_GAP
    }

    fn ui(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 0.0;
        let (rect, _) = ui.allocate_exact_size(vec2(self.width + SYMBOL_GAP, 14.0), Sense::hover());
        (self.draw)(&mut EguiCanvas(ui.painter().clone(), rect.min));
        ui.add(egui::Label::new(RichText::new(&self.name).small().weak()).extend());
        ui.add_space(KEY_GAP);
    }
}

/// In up to two rows. Any keys that are left are in a menu.
pub fn legend_ui(ui: &mut Ui, panel: &Panel, backdrop: Option<&Backdrop>) {
    const MENU_WIDTH: f32 = 64.0;
    let side = panel.view.flat.viewport().cell_side();
    let keys = search_keys(panel, side).into_iter().chain(map_keys(panel, backdrop));
    let mut keys = keys.peekable();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 18.0;
    for is_last in [false, true] {
        ui.horizontal(|ui| {
            let reserved = if is_last { MENU_WIDTH } else { 0.0 };
            while let Some(key) = keys.next_if(|key| key.room(ui) + reserved < ui.available_width())
            {
                key.ui(ui);
            }
            if is_last && keys.peek().is_some() {
                let rest = Vec::from_iter(keys.by_ref());
                ui.menu_button(RichText::new(format!("{} more", rest.len())).small(), |ui| {
                    rest.iter().for_each(|key| drop(ui.horizontal(|ui| key.ui(ui))));
                });
            }
        });
        if keys.peek().is_none() {
            break;
        }
    }
}

fn search_keys(panel: &Panel, side: f32) -> Vec<Key> {
    let scene = &panel.draft;
    let (scenario, overlays) = (scene.scenario, scene.overlays);
    let method = scene.methods().nth(panel.focus.pane).unwrap_or_default();
    let open = match method.algorithm {
        Algorithm::Ida | Algorithm::Iddfs => "next, or cut off",
        Algorithm::BellmanFord => "just improved",
        _ => "open",
    };
    let mut keys = vec![
        Key::start(),
        Key::goal(),
        Key::swatch(open, palette::FRONTIER),
        Key::settled(scenario),
        Key::line("route", palette::ROUTE, false),
    ];
    keys.extend(Key::reach(scene));
    let mut add = |is_wanted: bool, key: Key| keys.extend(is_wanted.then_some(key));
    let uses = |algorithm| scene.methods().any(|method| method.algorithm == algorithm);
    let is_dashed = scenario == Scenario::Roads && side >= DASHED_ROADS_FROM;
    let can_miss = panel.graph().is_some_and(|graph| !scene.methods().all(|it| graph.is_exact(it)));
    add(is_dashed, Key::line("to build", palette::ROUTE, true));
    add(true, Key::line("path so far", palette::TRAIL, false));
    let is_drawing = matches!(panel.search.student(), Some(StudentWork::Path(_)));
    add(can_miss || is_drawing, Key::line("best route", palette::COMPARISON, true));
    add(overlays.walker, Key::line("walker", palette::COMPARISON, true));
    add(scenario == Scenario::Knight, Key::line("bottleneck", palette::BOTTLENECK, false));
    add(uses(Algorithm::Jps), Key::line("scan", palette::SCAN, false));
    add(overlays.corridor.is_some(), Key::swatch("near-best routes", palette::CORRIDOR));
    add(
        !scene.via.is_empty(),
        Key::new("stop", 13.0, |canvas| {
            canvas.disc([6.0, 7.0], 6.0, palette::CASING);
            canvas.disc([6.0, 7.0], 4.5, palette::COMPARISON);
        }),
    );
    add(!scene.estimates.is_empty(), Key::swatch("h set by hand", palette::HAND_SET));
    let faults = [
        (HeuristicFault::Overestimates, "h too high"),
        (HeuristicFault::Inconsistent, "h inconsistent"),
    ];
    for (fault, name) in faults {
        add(
            overlays.faults,
            Key::new(name, 14.0, move |canvas| {
                canvas.rectangle([0.0, 0.0], [14.0, 14.0], 2.0, palette::CASING);
                draw_fault(canvas, fault, [2.0, 2.0], [12.0, 12.0], 1.8);
            }),
        );
    }
    let numbers = describe_numbers(scene, method, side);
    keys.extend(numbers.map(|meaning| Key::new(format!("numbers: {meaning}"), 0.0, |_| {})));
    keys
}

fn map_keys(panel: &Panel, backdrop: Option<&Backdrop>) -> Vec<Key> {
    let scene = &panel.draft;
    let mut keys = match scene.scenario {
        Scenario::Roads => return road_keys(),
        Scenario::Mountains => terrain_keys(scene, backdrop),
        Scenario::Knight => {
            vec![Key::ramp("capacity in the middle", |place| palette::SQUARES[place / 128])]
        }
        Scenario::Grid => Vec::new(),
    };
    keys.extend(backdrop.and_then(Backdrop::weight_scale).map(Key::weights));
    keys.push(Key::swatch("wall", palette::WALL));
    keys.extend(panel.unit_report.legend.iter().map(|&(colour, name)| Key::swatch(name, colour)));
    keys
}

fn road_keys() -> Vec<Key> {
    let grounds =
        [("road", palette::ROAD), ("grass", palette::GRASS[0]), ("water", palette::WATER)];
    let places = Place::VARIANTS.iter().map(|&place| {
        Key::new(place.to_string().to_lowercase(), 14.0, move |canvas| {
            canvas.rectangle([0.0; 2], [14.0; 2], 3.0, palette::of_place(place));
            draw_place(canvas, place, [7.0, 7.0], 14.0);
        })
    });
    grounds.into_iter().map(|(name, colour)| Key::swatch(name, colour)).chain(places).collect()
}
