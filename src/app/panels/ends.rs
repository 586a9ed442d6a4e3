//! The boxes for typing the start and the goal, and the list of stops.

use crate::map::typed::{cell_name, parse_cell};
use crate::map::{Cell, Size};
use crate::number::count;
use crate::scenario::Scenario;
use egui::Ui;
use egui_phosphor::regular as icon;

use super::{Panel, roads};
use crate::app::search::Transport;
use crate::app::ui::widgets::{
    icon_button, is_entered, mistake_ui, row_ui, section_ui, text_ui, unfold,
};

#[derive(Default)]
struct Field {
    text: String,
    /// The cell that the box showed last.
    shown: Option<Cell>,
    mistake: Option<String>,
}

impl Field {
    fn showing(cell: Option<Cell>, size: Size) -> Self {
        Self {
            text: cell.map_or(String::new(), |cell| cell_name(cell, size)),
            shown: cell,
            mistake: None,
        }
    }
}

#[derive(Default)]
pub struct Form([Field; 2]);

pub fn ends_ui(ui: &mut Ui, panel: &mut Panel) {
    if panel.state.wants_ends {
        unfold(ui, "Ends");
    }
    section_ui(ui, "Ends", true, |ui| {
        let (mut start, mut goal) = (panel.draft.start, panel.draft.goal);
        let first = end_ui(ui, panel, 0, "Start", &mut start);
        let scene = &panel.draft;
        let label = |cell| {
            scene.name_of(cell).map_or_else(|| cell_name(cell, scene.map.size()), String::from)
        };
        let other_starts = if scene.other_starts.len() > MOST_LISTED {
            summary_ui(ui, &scene.other_starts)
        } else {
            list_ui(ui, &scene.other_starts, "Start", 2, label)
        };
        let via = list_ui(ui, &scene.via, "Stop", 1, label);
        let second = end_ui(ui, panel, 1, "Goal", &mut goal);
        panel.draft.set_starts(start.into_iter().chain(other_starts));
        (panel.draft.via, panel.draft.goal) = (via, goal);

        if std::mem::take(&mut panel.state.wants_ends) {
            focus(ui, &first);
        }
        for (index, response) in [&first, &second]
            .into_iter()
            .enumerate()
            .filter(|(_, response)| is_entered(ui, response))
        {
            match (panel.draft.start, goal) {
                _ if panel.state.ends.0[index].mistake.is_some() => focus(ui, response),
                (None, _) => focus(ui, &first),
                (_, None) if index == 0 => focus(ui, &second),
                _ => panel.send(Transport::Restart),
            }
        }
    });
}

/// A file can give more starts than are worth listing.
const MOST_LISTED: usize = 12;

/// Returns the starts that stay.
fn summary_ui(ui: &mut Ui, starts: &[Cell]) -> Vec<Cell> {
    let text = format!("{} starts", count(starts.len()));
    let are_removed = row_ui(ui, "And", |ui| removable_ui(ui, text, "Remove them all"));
    if are_removed { Vec::new() } else { starts.to_vec() }
}

/// Cells that can be removed, numbered from `first`. Returns those that stay.
fn list_ui(
    ui: &mut Ui,
    cells: &[Cell],
    name: &str,
    first: usize,
    label: impl Fn(Cell) -> String,
) -> Vec<Cell> {
    let tip = format!("Remove this {}", name.to_lowercase());
    let kept = cells.iter().zip(first..).filter(|&(&cell, number)| {
        !row_ui(ui, &format!("{name} {number}"), |ui| removable_ui(ui, label(cell), &tip))
    });
    kept.map(|(&cell, _)| cell).collect()
}

fn removable_ui(ui: &mut Ui, text: String, tip: &str) -> bool {
    ui.add_sized([ui.available_width() - 30.0, 22.0], egui::Label::new(text).truncate());
    icon_button(ui, icon::X, false, tip)
}

fn end_ui(
    ui: &mut Ui,
    panel: &mut Panel,
    index: usize,
    name: &str,
    end: &mut Option<Cell>,
) -> egui::Response {
    let (map, graph) = (panel.draft.map.clone(), panel.graph());
    let (hint, tip) = match () {
        () if map.size().is_lettered() => {
            ("B3 or 1,2", "A letter and a number as on the axes, or column,row from 0. Enter runs.")
        }
        () if map.georeference.is_some() => (
            "X,Y or lat, lon",
            "Column,row from 0; 40.12, -105.4; or 376500E 3798000N. Enter runs.",
        ),
        () => ("X,Y", "Column,row from 0 at the top left. Enter runs."),
    };
    let field = &mut panel.state.ends.0[index];
    let is_escape = ui.input(|input| input.key_pressed(egui::Key::Escape));
    if field.shown != *end || is_escape && field.mistake.is_some() {
        *field = Field::showing(*end, map.size());
    }
    let has_places = panel.draft.scenario == Scenario::Roads && map.places().is_some();
    let other = if index == 0 { panel.draft.goal } else { panel.draft.start };
    let response = row_ui(ui, name, |ui| {
        let response = text_ui(
            ui,
            &mut field.text,
            ui.available_width() - if has_places { 36.0 } else { 0.0 },
            hint,
            tip,
        );
        if has_places {
            roads::place_menu_ui(ui, &map, other, end);
        }
        response
    });
    field.mistake.take_if(|_| response.changed());
    if response.gained_focus() && !response.changed() {
        select_all(ui, &response);
    }
    if response.lost_focus() && is_escape {
        *field = Field::showing(*end, map.size());
    } else if response.lost_focus() {
        let free_cell = |text: &str| match (
            parse_cell(text, &map).map_err(|mistake| mistake.to_string())?,
            graph,
        ) {
            (cell, Some(graph)) => {
                graph.check_end(cell).map(|()| cell).map_err(|refusal| refusal.to_string())
            }
            (cell, None) => map
                .size()
                .contains(cell)
                .then_some(cell)
                .ok_or(format!("{cell} is off the {} map", map.size())),
        };
        match (!field.text.trim().is_empty()).then(|| free_cell(&field.text)).transpose() {
            // A place stays as it was typed.
            Ok(cell) => (*end, field.shown) = (cell, cell),
            Err(mistake) => {
                field.mistake = Some(mistake);
                select_all(ui, &response);
            }
        }
    }
    mistake_ui(ui, &field.mistake);
    response
}

fn focus(ui: &Ui, response: &egui::Response) {
    response.request_focus();
    select_all(ui, response);
}

/// So that typing replaces what the box held.
fn select_all(ui: &Ui, response: &egui::Response) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(ui.ctx(), response.id);
}
