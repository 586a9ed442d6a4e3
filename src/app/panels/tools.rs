//! The column of tools, and the row of the chosen one's settings.

use crate::map::Tile;
use crate::map::shapes::Letter;
use crate::number::exact;
use crate::scenario::Scenario;
use crate::search::Estimate;
use egui::{DragValue, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use strum::VariantArray;

use super::Panel;
use crate::app::editing::{Material, Tool, Toolbox};
use crate::app::ui::widgets::{icon_button, number_ui, tile_button};

pub const WIDTH: f32 = 52.0;

/// Its icon, name and tooltip.
fn describe(tool: Tool) -> [&'static str; 3] {
    match tool {
        Tool::Hand => [icon::HAND, "Hand", "Drag to pan or orbit, click to inspect a cell (H)"],
        Tool::Start => [icon::CIRCLE, "Start", "Click to place the start (S)"],
        Tool::OtherStart => {
            [icon::PLUS_CIRCLE, "Starts", "Click to add another start. Costs are from the nearest"]
        }
        Tool::Goal => [icon::DIAMOND, "Goal", "Click to place the goal (G)"],
        Tool::Via => [icon::MAP_PIN_PLUS, "Stop", "Click to add a stop on the way (V)"],
        Tool::Brush => [icon::PAINT_BRUSH, "Brush", "Drag to paint; the right button erases (B)"],
        Tool::Line => [icon::LINE_SEGMENT, "Line", "Drag from end to end (L)"],
        Tool::Rectangle => [icon::RECTANGLE, "Box", "Drag from corner to corner (M)"],
        Tool::Fill => {
            [icon::PAINT_BUCKET, "Fill", "Click an area of like cells, such as a lake (K)"]
        }
        Tool::Stamp => [icon::STAMP, "Stamp", "Click to place a T, L or I (T)"],
        Tool::Eraser => [icon::ERASER, "Eraser", "Drag to erase (E)"],
        Tool::Estimate => {
            [icon::PENCIL_SIMPLE_LINE, "Set h", "Click a cell to set its estimate by hand"]
        }
        Tool::Answer => [icon::CURSOR_CLICK, "Answer", "Click a cell to answer with it"],
        Tool::RunTo => {
            [icon::CROSSHAIR, "Run to", "Click a cell to go to the step that expands it (J)"]
        }
    }
}

pub fn tools_ui(ui: &mut Ui, panel: &mut Panel) {
    let current = panel.toolbox.tool_for(&panel.draft);
    egui::ScrollArea::vertical().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for &tool in Tool::VARIANTS.iter().filter(|tool| tool.applies_to(&panel.draft)) {
            if tile_button(ui, vec2(WIDTH - 6.0, 40.0), describe(tool), tool == current) {
                panel.toolbox.tool = tool;
            }
        }
    });
}

fn describe_material(material: Material, scenario: Scenario) -> (&'static str, &'static str) {
    match material {
        Material::Wall => scenario.declaration().wall,
        Material::Weight => ("Cost", "Makes the cell dearer to cross"),
        Material::Friction => {
            ("Friction", "Multiplies the cost of crossing; the right button takes it away")
        }
        Material::Capacity => ("Capacity", "Sets the cell's capacity"),
        Material::Road => ("Road", "Draws a road by hand, free of charge"),
        Material::Raise => ("Raise", "Raises the ground; the right button lowers it"),
        Material::Lower => ("Lower", "Lowers the ground; the right button raises it"),
        Material::Level => ("Level", "Levels the ground with the place where a stroke begins"),
    }
}

/// Goes in a horizontal layout.
pub fn settings_ui(ui: &mut Ui, panel: &mut Panel) {
    let (tool, toolbox) = (panel.toolbox.tool_for(&panel.draft), &mut *panel.toolbox);
    ui.set_min_height(22.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    if tool.draws() {
        material_ui(ui, toolbox, panel.draft.scenario, tool);
    }
    match tool {
        _ if tool.has_width() => {
            let width = if toolbox.sculpts(tool) || toolbox.material == Material::Friction {
                &mut toolbox.terrain_width
            } else {
                &mut toolbox.width
            };
            name_ui(ui, "Size");
            ui.add(DragValue::new(width).range(1..=100).speed(0.2))
                .on_hover_text("The stroke's width in cells. Drag it, or type");
        }
        Tool::Stamp => {
            let stamp = &mut toolbox.stamp;
            name_ui(ui, "");
            for (letter, name) in [(Letter::T, "T"), (Letter::L, "L"), (Letter::I, "I")] {
                ui.selectable_value(&mut stamp.letter, letter, name)
                    .on_hover_text("The stamp's shape");
            }
            let is_turned = icon_button(ui, icon::ARROW_CLOCKWISE, false, "Turn it a quarter (Q)");
            stamp.turns += u32::from(is_turned);
            ui.add(DragValue::new(&mut stamp.length).range(3..=99).speed(0.2))
                .on_hover_text("The stamp's height in cells");
        }
        Tool::Estimate => {
            name_ui(ui, "Set h to");
            let tip = "The estimate that a click gives a cell. The right button takes it away";
            number_ui(ui, &mut toolbox.estimate, 0.0..=Estimate::GREATEST, 0.1, "", tip);
        }
        _ => {}
    }
}

fn name_ui(ui: &mut Ui, name: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(name).weak());
}

fn material_ui(ui: &mut Ui, toolbox: &mut Toolbox, scenario: Scenario, tool: Tool) {
    name_ui(ui, if tool == Tool::Eraser { "Erase" } else { "Paint" });
    ui.spacing_mut().button_padding.x = 5.0;
    for material in Material::offered_by(scenario) {
        let (name, tip) = describe_material(material, scenario);
        ui.selectable_value(&mut toolbox.material, material, name).on_hover_text(tip);
    }
    match toolbox.material {
        _ if tool == Tool::Eraser => {}
        Material::Weight | Material::Friction => {
            let field = DragValue::new(&mut toolbox.weight)
                .range(0.0..=f32::MAX)
                .speed(0.05)
                .custom_parser(crate::number::parse_decimal);
            let field =
                field.prefix("×").max_decimals(0).custom_formatter(|it, _| exact(it as f32));
            ui.add_sized([56.0, 22.0], field).on_hover_text(
                "How many times dearer than open ground. Drag it, or type any number from 0 up",
            );
        }
        Material::Capacity => {
            let (range, tip) = (0..=Tile::MAX_CAPACITY, "The capacity to paint");
            number_ui(ui, &mut toolbox.capacity, range, 0.2, "", tip);
        }
        Material::Raise | Material::Lower => {
            let tip = "How far one stroke raises or lowers the ground, along its middle";
            number_ui(ui, &mut toolbox.height, 0.1..=5000.0, 1.0, " m", tip);
        }
        Material::Wall | Material::Road | Material::Level => {}
    }
}
