//! The tools, their settings, and typed and random walls.

use crate::map::Tile;
use crate::map::shapes::Letter;
use crate::map::typed::parse_walls;
use crate::number::exact;
use crate::scenario::Scenario;
use egui::{DragValue, RichText, Slider, SliderClamping, Ui, vec2};
use egui_phosphor::regular as icon;
use strum::VariantArray;

use super::Panel;
use crate::app::editing::{AddObstacles, Material, PaintCells, Tool, Toolbox};
use crate::app::tiles::Paint;
use crate::app::ui::widgets::{
    button, choice_ui, icon_button, is_entered, mistake_ui, more_ui, number_ui, row_ui, section_ui,
    seed_ui, text_ui,
};

#[derive(Default)]
pub struct Form {
    typed: String,
    mistake: Option<String>,
    seed: u64,
}

fn describe(tool: Tool) -> (&'static str, &'static str) {
    match tool {
        Tool::Hand => (icon::HAND, "Hand (H): drag to pan or orbit, click to inspect a cell"),
        Tool::Start => (icon::CIRCLE, "Start (S): click to place it"),
        Tool::Goal => (icon::DIAMOND, "Goal (G): click to place it"),
        Tool::Via => (icon::MAP_PIN_PLUS, "Stop (V): click to add one on the way"),
        Tool::Brush => (icon::PAINT_BRUSH, "Brush (B): drag to paint; the right button erases"),
        Tool::Line => (icon::LINE_SEGMENT, "Line (L): drag from end to end"),
        Tool::Rectangle => (icon::RECTANGLE, "Rectangle (M): drag from corner to corner"),
        Tool::Fill => (icon::PAINT_BUCKET, "Fill (K): click an area of like cells, such as a lake"),
        Tool::Stamp => (icon::STAMP, "Stamp (T): click to place a T, L or I"),
        Tool::Eraser => (icon::ERASER, "Eraser (E): drag to erase"),
    }
}

pub fn tools_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "Tools", true, |ui| {
        let current = panel.toolbox.tool_for(&panel.draft);
        for tools in Tool::VARIANTS.chunks(5) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for &tool in tools {
                    let ((symbol, tip), is_offered) =
                        (describe(tool), tool != Tool::Via || panel.draft.scenario.adds_costs());
                    let tile = egui::Button::new(RichText::new(symbol).size(17.0))
                        .selected(tool == current);
                    let response = ui
                        .add_enabled_ui(is_offered, |ui| ui.add_sized(vec2(42.0, 27.0), tile))
                        .inner;
                    if response
                        .on_hover_text(tip)
                        .on_disabled_hover_text("Stops are for grids and mountains")
                        .clicked()
                    {
                        panel.toolbox.tool = tool;
                    }
                }
            });
        }
        if current.draws() {
            settings_ui(ui, panel, current);
        }
        more_ui(ui, "Typed and random walls", |ui| walls_ui(ui, panel));
    });
}

fn describe_material(material: Material, scenario: Scenario) -> (&'static str, &'static str) {
    match material {
        Material::Wall => scenario.declaration().wall,
        Material::Weight => ("Weight", "Makes the cell dearer to cross"),
        Material::Capacity => ("Capacity", "Sets the cell's capacity"),
        Material::Road => ("Road", "Draws a road by hand, free of charge"),
        Material::Raise => ("Raise", "Raises the ground; the right button lowers it"),
        Material::Lower => ("Lower", "Lowers the ground; the right button raises it"),
        Material::Level => ("Level", "Levels the ground with the place where a stroke begins"),
    }
}

fn material_ui(ui: &mut Ui, toolbox: &mut Toolbox, scenario: Scenario, tool: Tool) {
    let options: Vec<_> = Material::offered_by(scenario)
        .iter()
        .map(|&material| {
            let (name, tip) = describe_material(material, scenario);
            (material, name, tip)
        })
        .collect();
    if options.len() > 2 {
        choice_ui(ui, &mut toolbox.material, &options);
    } else {
        row_ui(ui, "Paint", |ui| choice_ui(ui, &mut toolbox.material, &options));
    }
    match toolbox.material {
        _ if tool == Tool::Eraser => {}
        Material::Weight => {
            // The slider has the usual weights, and any other can be typed.
            let mut step = toolbox.weight.round() as u8;
            let tip = "How many times dearer than open ground. Type any number from 0 up";
            row_ui(ui, "Weight", |ui| {
                ui.spacing_mut().slider_width = 72.0;
                if ui
                    .add(
                        Slider::new(&mut step, 1..=9)
                            .show_value(false)
                            .clamping(SliderClamping::Edits),
                    )
                    .changed()
                {
                    toolbox.weight = step.into();
                }
                let field = DragValue::new(&mut toolbox.weight).range(0.0..=f32::MAX).speed(0.05);
                ui.add_sized(
                    [72.0, 22.0],
                    field.custom_formatter(|weight, _| exact(weight as f32)),
                )
                .on_hover_text(tip);
            });
        }
        Material::Capacity => {
            let (range, tip) = (0..=Tile::MAX_CAPACITY, "The capacity to paint");
            row_ui(ui, "Capacity", |ui| number_ui(ui, &mut toolbox.capacity, range, 0.2, "", tip));
        }
        Material::Raise | Material::Lower => {
            let tip = "How far one stroke raises or lowers the ground, along its middle";
            row_ui(ui, "Height", |ui| {
                number_ui(ui, &mut toolbox.height, 0.1..=5000.0, 1.0, " m", tip)
            });
        }
        Material::Wall | Material::Road | Material::Level => {}
    }
}

fn settings_ui(ui: &mut Ui, panel: &mut Panel, tool: Tool) {
    let toolbox = &mut *panel.toolbox;
    ui.spacing_mut().slider_width = 104.0;
    material_ui(ui, toolbox, panel.draft.scenario, tool);
    match tool {
        _ if tool.has_width() => {
            let width =
                if toolbox.sculpts(tool) { &mut toolbox.terrain_width } else { &mut toolbox.width };
            let slider = Slider::new(width, 1..=100).logarithmic(true);
            row_ui(ui, "Size", |ui| ui.add(slider).on_hover_text("The stroke's width in cells"));
        }
        Tool::Stamp => {
            let stamp = &mut toolbox.stamp;
            let letters = [(Letter::T, "T"), (Letter::L, "L"), (Letter::I, "I")]
                .map(|(letter, name)| (letter, name, "The stamp's shape"));
            row_ui(ui, "Shape", |ui| {
                stamp.turns += u32::from(icon_button(
                    ui,
                    icon::ARROW_CLOCKWISE,
                    false,
                    "Turn it a quarter (Q)",
                ));
                choice_ui(ui, &mut stamp.letter, &letters);
            });
            row_ui(ui, "Length", |ui| {
                ui.add(Slider::new(&mut stamp.length, 3..=99).logarithmic(true))
                    .on_hover_text("The stamp's height in cells")
            });
        }
        _ => {}
    }
}

fn walls_ui(ui: &mut Ui, panel: &mut Panel) {
    let form = &mut panel.state.walls;
    let tip = "One pair is a cell, two are a rectangle's corners, more are separate cells. Enter builds them.";
    let response = row_ui(ui, "Walls at", |ui| {
        text_ui(ui, &mut form.typed, ui.available_width(), "such as 3,4  9,6", tip)
    });
    form.mistake.take_if(|_| response.changed());
    if is_entered(ui, &response) && !form.typed.trim().is_empty() {
        match parse_walls(&form.typed, &panel.draft.map) {
            Ok(cells) => {
                panel.commands.write_message(PaintCells(Paint::Wall(true), cells));
                form.typed.clear();
            }
            Err(mistake) => form.mistake = Some(mistake.to_string()),
        }
        response.request_focus();
    }
    mistake_ui(ui, &form.mistake);
    row_ui(ui, "Add", |ui| {
        let blocks = button(ui, "Blocks", "Add random squares of side 1 to 6")
            .then_some(AddObstacles::Blocks(form.seed));
        let shapes = button(ui, "Shapes", "Add random T, L and I shapes")
            .then_some(AddObstacles::Shapes(form.seed));
        if let Some(obstacles) = blocks.or(shapes) {
            panel.commands.write_message(obstacles);
            form.seed = form.seed.wrapping_add(1);
        }
    });
    row_ui(ui, "Next seed", |ui| {
        seed_ui(ui, &mut form.seed, "Pick another seed for the next walls")
    });
}
