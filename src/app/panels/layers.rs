//! What lies over the terrain, each with its switch; the prices of land cover; and the isochrones.

use bevy::prelude::{MessageReader, ResMut};
use egui::{DragValue, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use strum::VariantArray;

use super::sidebar::Page;
use super::{Panel, PanelState};
use crate::app::files::{ChangeLayer, ChooseFile, LayerAdded};
use crate::app::ui::widgets::{
    button, icon_button, mistake_ui, note_ui, number_ui, row_ui, section_ui, text_ui,
};
use crate::document::{LandLayer, parse_isochrones};
use crate::number::{exact, parse_decimal, walking_time};
use crate::picture::class_colour;
use crate::scenario::{LandCover, Scene};

/// The box of isochrones.
#[derive(Default)]
pub struct Form {
    text: String,
    /// The limits that it showed last, and whether they were times.
    shown: (Vec<f64>, bool),
    mistake: Option<String>,
}

pub fn turn_to_page(mut additions: MessageReader<LayerAdded>, mut state: ResMut<PanelState>) {
    if additions.read().count() > 0 {
        state.page = Page::Layers;
    }
}

pub fn layers_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "Over the terrain", true, |ui| {
        if !LandLayer::VARIANTS.iter().any(|layer| layer.is_in(&panel.draft)) {
            note_ui(ui, "Drop a raster, GeoJSON or GPX on the map, or choose one here.");
        }
        for &layer in LandLayer::VARIANTS {
            if layer_ui(ui, panel, layer) {
                ui.indent(layer.describe()[0], |ui| details_ui(ui, panel, layer));
            }
        }
    });
    section_ui(ui, "Catchments", true, |ui| {
        isochrones_ui(ui, &mut panel.state.layers, &mut panel.draft);
        let tip = "A table, GeoJSON or GPX of points. The Starts tool adds them one by one";
        if row_ui(ui, "Starts", |ui| button(ui, "From a file…", tip)) {
            panel.send(ChooseFile::OfStarts);
        }
    });
}

/// Returns whether the scene has the layer, switched on.
fn layer_ui(ui: &mut Ui, panel: &mut Panel, layer: LandLayer) -> bool {
    let ([name, meaning], is_present) = (layer.describe(), layer.is_in(&panel.draft));
    ui.horizontal(|ui| {
        let mut absent = false;
        let is_on = if is_present { layer.switch(&mut panel.draft) } else { &mut absent };
        let switch = ui.add_enabled(is_present, egui::Checkbox::new(is_on, name));
        switch.on_hover_text(meaning).on_disabled_hover_text(meaning);
        ui.with_layout(Layout::right_to_left(egui::Align::Center), |ui| {
            let adds = !is_present || matches!(layer, LandLayer::Barriers | LandLayer::Trails);
            if button(ui, if adds { "Add…" } else { "Replace…" }, meaning) {
                panel.send(ChooseFile::ToAdd(layer));
            }
            if is_present && icon_button(ui, icon::TRASH, false, "Remove this layer") {
                panel.send(ChangeLayer::Remove(layer));
            }
        });
    });
    is_present
        && *layer.switch(&mut panel.draft)
        && layer != LandLayer::Barriers
        && layer != LandLayer::Picture
}

fn details_ui(ui: &mut Ui, panel: &mut Panel, layer: LandLayer) {
    match layer {
        LandLayer::Friction => {
            match panel.draft.cover.as_ref().map(|cover| classes_ui(ui, cover)) {
                Some(change) => change.into_iter().for_each(|change| panel.send(change)),
                None => note_ui(ui, "Each cell has its own number."),
            }
        }
        LandLayer::Trails => {
            let (factor, tip) =
                (&mut panel.draft.rules.trail_factor, "What a trail multiplies the friction by");
            row_ui(ui, "Factor", |ui| number_ui(ui, factor, 0.0..=1e6, 0.01, "", tip));
        }
        LandLayer::Track => {
            if let Some(solution) = panel.solution()
                && let Some((track, price)) =
                    solution.scene.track.as_ref().zip(solution.track_price)
            {
                ui.add(egui::Label::new(&track.name).truncate());
                note_ui(ui, price.describe(&solution.scene) + ".");
                if button(
                    ui,
                    "Route between its ends",
                    "Put the start and the goal where the track has them",
                ) {
                    let scene = &mut panel.draft;
                    (scene.start, scene.goal) =
                        (track.cells.first().copied(), track.cells.last().copied());
                    (scene.other_starts, scene.via) = Default::default();
                }
            }
        }
        LandLayer::Barriers | LandLayer::Picture => {}
    }
}

fn classes_ui(ui: &mut Ui, cover: &LandCover) -> Option<ChangeLayer> {
    let mut change = None;
    ui.spacing_mut().item_spacing.y = 2.0;
    for (index, class) in cover.classes.iter().enumerate() {
        // A class that blocks remembers its price, for when it no longer does.
        let mut friction = ui.data_mut(|data| {
            let last = data.get_temp_mut_or(egui::Id::new(("price", &class.name)), 1.0);
            *last = class.friction.unwrap_or(*last);
            *last
        });
        let mut blocks = class.friction.is_none();
        ui.horizontal(|ui| {
            let [red, green, blue, _] = class_colour(cover, index);
            let (swatch, _) = ui.allocate_exact_size(vec2(12.0, 12.0), egui::Sense::hover());
            ui.painter().rect_filled(swatch, 2.5, egui::Color32::from_rgb(red, green, blue));
            ui.add_sized([46.0, 22.0], egui::Label::new(&class.name).truncate());
            let field = DragValue::new(&mut friction)
                .range(0.0..=1e15)
                .speed(0.02)
                .custom_parser(parse_decimal)
                .update_while_editing(false);
            let field =
                field.prefix("×").max_decimals(2).custom_formatter(|it, _| exact(it as f32));
            let tip = "How many times dearer this class is to cross. Drag it, or type";
            ui.add_enabled_ui(!blocks, |ui| ui.add_sized([58.0, 22.0], field).on_hover_text(tip));
            ui.checkbox(&mut blocks, RichText::new("Blocks").small())
                .on_hover_text("It cannot be crossed");
        });
        let price = (!blocks).then_some(friction);
        change = change.or((price != class.friction).then_some(ChangeLayer::Price(index, price)));
    }
    change
}

fn isochrones_ui(ui: &mut Ui, form: &mut Form, scene: &mut Scene) {
    let are_times = scene.measures_seconds();
    if (&form.shown.0, form.shown.1) != (&scene.isochrones, are_times) {
        let name = |&limit: &f64| {
            if are_times && limit % 60.0 == 0.0 { walking_time(limit) } else { limit.to_string() }
        };
        // A time that was refused is taken once costs are times.
        let retried = parse_isochrones(&form.text, scene).ok().filter(|_| form.mistake.is_some());
        if let Some(limits) = retried.filter(|_| are_times && !form.shown.1) {
            (scene.overlays.reach, scene.isochrones) = (true, limits);
        }
        let text = Vec::from_iter(scene.isochrones.iter().map(name)).join(", ");
        *form = Form { text, shown: (scene.isochrones.clone(), are_times), mistake: None };
    }
    let hint = if are_times { "such as 30min, 1h" } else { "such as 5000, 10000" };
    let tip =
        "The costs at which to draw contours round the starts. They can be exported as polygons";
    let response =
        row_ui(ui, "Isochrones", |ui| text_ui(ui, &mut form.text, ui.available_width(), hint, tip));
    form.mistake.take_if(|_| response.changed());
    if response.lost_focus() {
        match parse_isochrones(&form.text, scene) {
            Ok(limits) if limits == scene.isochrones => {}
            Ok(limits) => (scene.overlays.reach, scene.isochrones) = (!limits.is_empty(), limits),
            Err(mistake) => form.mistake = Some(mistake),
        }
    }
    mistake_ui(ui, &form.mistake);
    if !are_times {
        note_ui(ui, "For walking times, choose Hiking or Naismith on the Rules page.");
    }
}
