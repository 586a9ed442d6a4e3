//! The builder's quote and balance, and picking an end by its place.

use crate::document::Workspace;
use crate::map::typed::cell_name;
use crate::map::{Cell, Map, Place};
use crate::number::{count, grouped};
use crate::scenario::{Builder, Quote, Scenario};
use egui::{Button, Ui};
use egui_phosphor::regular as icon;
use strum::VariantArray;

use super::Panel;
use crate::app::editing::BuildRoad;
use crate::app::ui::widgets::{fact_ui, icon_button, note_ui, row_ui, section_ui, text_ui};
use crate::app::workspace::SetBuilder;

fn dollars(amount: f64) -> String {
    format!("${}", grouped(amount, 0))
}

pub fn builder_ui(ui: &mut Ui, panel: &mut Panel) {
    if panel.draft.scenario != Scenario::Roads {
        return;
    }
    section_ui(ui, "Builder", true, |ui| {
        let mut builder = panel.work.builder().clone();
        row_ui(ui, "Name", |ui| {
            text_ui(
                ui,
                &mut builder.name,
                ui.available_width() - 30.0,
                "Builder",
                "Who builds the roads",
            );
            if icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, false, "Reset the name") {
                builder.name = Builder::default().name;
            }
        });
        row_ui(ui, "Balance", |ui| {
            let field = egui::DragValue::new(&mut builder.balance)
                .range(0..=Workspace::MOST_MONEY)
                .clamp_existing_to_range(false)
                .speed(10.0)
                .update_while_editing(false);
            let field = field
                .custom_formatter(|amount, _| dollars(amount))
                .custom_parser(|text| text.replace(['$', ',', ' '], "").parse().ok());
            ui.add_sized([ui.available_width() - 30.0, 22.0], field)
                .on_hover_text("One balance pays for all three maps. Click to change it");
            if icon_button(
                ui,
                icon::ARROW_COUNTER_CLOCKWISE,
                false,
                "Reset the balance to $100,000",
            ) {
                builder.balance = Builder::default().balance;
            }
        });
        if builder != *panel.work.builder() {
            panel.send(SetBuilder(builder.clone()));
        }

        let Some(quote) =
            panel.solution().and_then(|solution| solution.runs.first()?.route()).map(Quote::of)
        else {
            return note_ui(ui, "Choose two ends that can be joined to get a quote.");
        };
        fact_ui(ui, "Quote", format!("{} long", count(quote.length as usize)));
        fact_ui(
            ui,
            "",
            format!("{} reused + {} new", count(quote.reused as usize), count(quote.new as usize)),
        );
        let (name, refusal) = match quote.new {
            0 => ("Nothing to build".into(), Some("The whole route is road already".into())),
            _ => (
                format!("{}  Build for {}", icon::HAMMER, dollars(quote.price as f64)),
                builder.pay(quote).err().map(|short| format!("Not enough money: {short}.")),
            ),
        };
        let build = ui
            .add_enabled_ui(refusal.is_none(), |ui| {
                ui.add_sized(
                    [ui.available_width(), 26.0],
                    Button::new(name).selected(refusal.is_none()),
                )
            })
            .inner;
        if build
            .on_hover_text("Lay the new segments and pay for them")
            .on_disabled_hover_text(refusal.clone().unwrap_or_default())
            .clicked()
        {
            panel.send(BuildRoad);
        }
        refusal.filter(|_| quote.new > 0).into_iter().for_each(|refusal| note_ui(ui, refusal));
    });
}

/// A menu of each kind of place, nearest to the other end first.
pub fn place_menu_ui(ui: &mut Ui, map: &Map, other_end: Option<Cell>, end: &mut Option<Cell>) {
    let menu = ui.menu_button(icon::MAP_PIN, |ui| {
        for &place in Place::VARIANTS {
            ui.menu_button(place.to_string(), |ui| {
                let sites = sites(map, place, other_end.unwrap_or_default());
                if sites.is_empty() {
                    note_ui(ui, "This map has none.");
                }
                for cell in sites {
                    let distance = other_end.map_or(String::new(), |other| {
                        format!("{} away", count(other.manhattan(cell) as usize))
                    });
                    let item = Button::new(cell_name(cell, map.size()))
                        .shortcut_text(distance)
                        .wrap_mode(egui::TextWrapMode::Extend);
                    *end = ui
                        .add(item)
                        .on_hover_text("Put this end here")
                        .clicked()
                        .then_some(cell)
                        .or(*end);
                }
            });
        }
    });
    menu.response.on_hover_text("Choose a place");
}

/// Up to a dozen, spread out so that one wood or one town does not fill the list.
fn sites(map: &Map, place: Place, near: Cell) -> Vec<Cell> {
    let size = map.size();
    let district = (size.width().max(size.height()) / 12).max(1);
    let mut nearest = std::collections::HashMap::new();
    for cell in map
        .places()
        .into_iter()
        .flat_map(|places| places.iter())
        .enumerate()
        .filter(|&(_, &other)| other == Some(place))
        .map(|(index, _)| size.cell_at(index))
        .filter(|&cell| !map.walls()[cell])
    {
        let held = nearest.entry((cell.x / district, cell.y / district)).or_insert(cell);
        *held = std::cmp::min_by_key(*held, cell, |cell| cell.manhattan(near));
    }
    let mut sites: Vec<Cell> = nearest.into_values().collect();
    sites.sort_by_key(|&cell| (cell.manhattan(near), cell));
    sites.truncate(12);
    sites
}
