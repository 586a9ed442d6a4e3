//! Moves and costs.

use crate::map::Map;
use crate::scenario::{
    Corners, CostModel, Diagonal, LengthUnit, Moves, Rules, Scenario, Scene, Water, WeightRule,
};
use egui::Ui;

use super::Panel;
use crate::app::ui::widgets::{
    choice_ui, list_ui, more_ui, number_ui, optional_number_ui, row_ui, section_ui,
};

pub fn rules_ui(ui: &mut Ui, panel: &mut Panel) {
    let scene = &mut panel.draft;
    match scene.scenario {
        Scenario::Grid => section_ui(ui, "Rules", true, |ui| grid_ui(ui, scene)),
        Scenario::Mountains => section_ui(ui, "Rules", true, |ui| mountains_ui(ui, scene)),
        _ => {}
    }
}

/// `applied` is the corner rule that holds now, which the rules may leave to the cost model.
fn moves_ui(ui: &mut Ui, rules: &mut Rules, applied: Corners) {
    row_ui(ui, "Moves", |ui| {
        choice_ui(
            ui,
            &mut rules.moves,
            &[
                (Moves::Four, "4-way", "Along rows and columns"),
                (Moves::Eight, "8-way", "Diagonally too"),
                (
                    Moves::Sixteen,
                    "16-way",
                    "A knight's moves too, which bring lengths within 3% of the truth",
                ),
            ],
        )
    });
    let corners = [
        (Corners::Strict, "Strict", "A diagonal needs both cells beside it free"),
        (Corners::Cut, "Cut", "A diagonal needs one cell beside it free"),
        (Corners::Squeeze, "Squeeze", "A diagonal can pass between two blocked cells"),
    ];
    if rules.moves != Moves::Four {
        let mut chosen = applied;
        row_ui(ui, "Corners", |ui| choice_ui(ui, &mut chosen, &corners));
        if chosen != applied {
            rules.corners = chosen;
        }
    }
}

fn grid_ui(ui: &mut Ui, Scene { rules, map, .. }: &mut Scene) {
    let moves_before = rules.moves;
    moves_ui(ui, rules, rules.corner_rule(Scenario::Grid, map));
    let lengths = [
        (Diagonal::Sqrt2, "√2", "Its true length"),
        (Diagonal::OnePointFour, "1.4", "As in textbooks that count 10 and 14"),
        (Diagonal::One, "1", "The same as a straight move"),
    ];
    if rules.moves == Moves::Eight {
        row_ui(ui, "Diagonal", |ui| choice_ui(ui, &mut rules.diagonal, &lengths));
    } else if rules.moves == Moves::Sixteen && moves_before != Moves::Sixteen {
        rules.diagonal = Diagonal::Sqrt2;
    }
    let payers = [
        (WeightRule::Mean, "Mean", "A move pays the mean of its two cells' costs"),
        (WeightRule::Enter, "Entered", "A move pays the entered cell's cost"),
    ];
    row_ui(ui, "Cell costs", |ui| choice_ui(ui, &mut rules.weights, &payers));
    let units = [
        (LengthUnit::Metres, "Metres", "A move's length is its true length on the ground"),
        (LengthUnit::Cells, "Cells", "A straight move has the length 1, whatever the cell size"),
    ];
    if rules.knows_cell_size(map) {
        row_ui(ui, "Lengths", |ui| choice_ui(ui, &mut rules.lengths, &units));
    }
    more_ui(ui, "Size on the ground", |ui| cell_size_ui(ui, rules, map));
}

fn mountains_ui(ui: &mut Ui, Scene { rules, map, .. }: &mut Scene) {
    let mut model = rules.cost_model(map);
    let models = [
        (CostModel::Classic, "Classic", "1840 straight or 2601 diagonal, plus the climb"),
        (CostModel::Ground, "Ground", "Metres on the ground, plus the climb"),
        (CostModel::Hiking, "Hiking", "Seconds, by Tobler's hiking function"),
        (CostModel::Naismith, "Naismith", "Seconds, by Naismith's rule as GRASS's r.walk has it"),
    ];
    let describe = |model| {
        let (_, name, tip) = models.iter().find(|it| it.0 == model).expect("every model is listed");
        (name.to_string(), Ok(tip.to_string()))
    };
    row_ui(ui, "Cost", |ui| {
        list_ui(
            ui,
            &mut model,
            &models.map(|it| it.0),
            ui.available_width(),
            "What a move costs",
            describe,
        )
    });
    if model != rules.cost_model(map) {
        rules.cost = Some(model);
        if model == CostModel::Classic && rules.moves == Moves::Sixteen {
            rules.moves = Moves::Eight;
        }
    }
    if !model.is_time() {
        row_ui(ui, "Climb", |ui| {
            number_ui(
                ui,
                &mut rules.climb,
                0.0..=1e6,
                0.25,
                " /m",
                "What each metre up or down adds to the cost",
            )
        });
    }
    if model != CostModel::Classic {
        let kinds = [
            (Water::All, "All", "Seas and lakes block the way"),
            (Water::Sea, "Sea", "Seas block the way, and lakes can be crossed"),
            (Water::None, "None", "No water blocks the way"),
        ];
        let before = rules.water;
        row_ui(ui, "Water", |ui| choice_ui(ui, &mut rules.water, &kinds));
        rules.sea_level.take_if(|_| rules.water == Water::None && before != Water::None);
    }
    row_ui(ui, "Sea level", |ui| {
        let tip = "Take every cell below this for water. Classic otherwise takes 0";
        optional_number_ui(ui, &mut rules.sea_level, 0.0, -20_000.0..=20_000.0, " m", tip)
    });
    row_ui(ui, "Max grade", |ui| {
        optional_number_ui(
            ui,
            &mut rules.max_grade,
            15.0,
            0.0..=90.0,
            "°",
            "Forbid steeper moves, up or down. Type degrees, or 8%. Real terrain otherwise allows 60°",
        )
    });
    row_ui(ui, "Max slope", |ui| {
        optional_number_ui(
            ui,
            &mut rules.max_slope,
            25.0,
            0.0..=90.0,
            "°",
            "Block cells on steeper ground, even for a route that crosses it level",
        )
    });
    moves_ui(ui, rules, rules.corner_rule(Scenario::Mountains, map));
    more_ui(ui, "Size on the ground", |ui| cell_size_ui(ui, rules, map));
}

fn cell_size_ui(ui: &mut Ui, rules: &mut Rules, map: &Map) {
    let stated =
        rules.middle_spacing(map).map_or(30.0, |spacing| spacing.south.round().clamp(1.0, 1e6));
    row_ui(ui, "Cell size", |ui| {
        optional_number_ui(
            ui,
            &mut rules.cell_size,
            stated,
            0.001..=1e6,
            " m",
            "The side of a cell, in place of what the file states",
        )
    });
}
