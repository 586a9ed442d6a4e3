//! What shows while a student works: the feedback and its buttons, the rules, and the open cells.

use crate::classroom::{StudentWork, rules_in_words};
use crate::map::cell_name;
use crate::number::amount;
use egui::{Label, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{Panel, margins, sidebar};
use crate::app::classroom::{Exercise, Respond};
use crate::app::search::Transport;
use crate::app::ui::widgets::{button, note_ui, section_ui, table_row_ui};
use crate::app::view::MoveCamera;

/// In place of the controls, which would give the answers away.
pub fn answering_ui(ui: &mut Ui, panel: &mut Panel, student: &StudentWork) {
    let is_projecting = panel.visibility.is_projecting;
    feedback_ui(ui, panel, student);
    let side = egui::Panel::right("exercise").resizable(false);
    let width = if is_projecting { 210.0 } else { sidebar::WIDTH };
    side.exact_size(width).frame(margins(12, 6)).show(ui, |ui| {
        let heading = match student {
            StudentWork::Quiz(quiz) => {
                let (right, steps) = quiz.score();
                format!("Quiz · {right} of {steps} right")
            }
            _ => "A best path".into(),
        };
        ui.label(RichText::new(heading).size(15.0).strong());
        ui.horizontal_wrapped(|ui| buttons_ui(ui, panel, student));
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let is_quiz = matches!(student, StudentWork::Quiz(_));
            if !(is_projecting && is_quiz) {
                section_ui(ui, "Rules", true, |ui| rules_ui(ui, panel, student));
            }
            if is_quiz {
                section_ui(ui, "Open cells", true, |ui| open_cells_ui(ui, panel, student));
            }
        });
    });
}

/// A strip above the map. Its height is steady, so that the cells stay under the pointer.
pub fn feedback_ui(ui: &mut Ui, panel: &mut Panel, student: &StudentWork) {
    let feedback = student.feedback();
    let (symbol, ink) = match feedback.is_right {
        Some(true) => (icon::CHECK_CIRCLE, ui.visuals().hyperlink_color),
        Some(false) => (icon::X_CIRCLE, ui.visuals().error_fg_color),
        None => (icon::QUESTION, ui.visuals().weak_text_color()),
    };
    let size = if student.takes_clicks() { 16.0 } else { 13.5 };
    let strip = egui::Panel::top("feedback").resizable(false).exact_size(56.0);
    strip.frame(margins(12, 2)).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(RichText::new(symbol).size(26.0).color(ink));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if button(ui, "Close", "End the exercise (Esc)") {
                    panel.send(Exercise::End);
                }
                if let StudentWork::Trace(replay) = student {
                    if button(ui, "Reload", "Read the file again") {
                        panel.send(Exercise::Repeat);
                    }
                    if let Some(step) = replay.wrong_step
                        && button(ui, "Show the step", "Go to the first wrong step")
                    {
                        panel.send(Transport::Seek(step));
                        feedback.wrong_cell.inspect(|&cell| panel.send(MoveCamera::Reveal(cell)));
                    }
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(&feedback.text).size(size).strong()).wrap());
                });
            });
        });
    });
}

fn buttons_ui(ui: &mut Ui, panel: &mut Panel, student: &StudentWork) {
    let reveal = match student {
        StudentWork::Quiz(_) => "Take the next step for me (Page Down)",
        _ => "Draw a best path beside mine (Page Down)",
    };
    for (name, tip, response) in [
        ("Back", "Take the last one back (Page Up)", Respond::Undo),
        ("Show me", reveal, Respond::Reveal),
    ] {
        if button(ui, name, tip) {
            panel.send(response);
        }
    }
    if button(ui, "Restart", "Begin again") {
        panel.send(Exercise::Repeat);
    }
    if matches!(student, StudentWork::Path(_))
        && button(ui, "There is no path", "Give that as the answer")
    {
        panel.send(Respond::NoPath);
    }
}

fn rules_ui(ui: &mut Ui, panel: &Panel, student: &StudentWork) {
    let moment = student.moment(panel.work.scene(), 0);
    let passes = moment.traces.first().map_or(&[][..], |(trace, _)| trace.phases());
    for (heading, rule) in rules_in_words(moment.scene, passes) {
        note_ui(ui, heading);
        ui.add(Label::new(rule).wrap());
    }
}

/// In reading order, which gives nothing away.
fn open_cells_ui(ui: &mut Ui, panel: &mut Panel, student: &StudentWork) {
    const MOST: usize = 200;
    let (scene, weak) = (panel.work.scene(), ui.visuals().weak_text_color());
    let Some(&(trace, step)) = student.moment(scene, 0).traces.first() else { return };
    if !trace.phase_at(step).policy().has_open_list() {
        return note_ui(ui, "This method keeps no open list.");
    } else if trace.phase_at(step).open_count(step) > MOST {
        return note_ui(ui, "Too many cells are open to list.");
    }
    if panel.visibility.is_projecting {
        ui.style_mut().text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(15.0));
    }
    let mut open = trace.open_at(step, MOST);
    open.sort_by_key(|state| scene.map.size().index(state.cell));
    let columns = if open.iter().any(|state| state.h.is_some()) { 4 } else { 2 };
    let score = if columns == 4 { "g" } else { trace.phase_at(step).measure() };
    table_row_ui(ui, 46.0, &["cell", score, "h", "f"].map(String::from)[..columns], weak);
    for state in open {
        let state = panel.unrounded(state, trace, step);
        let scores = [Some(state.g.value), state.h, state.f].into_iter().flatten().map(amount);
        let row =
            Vec::from_iter([cell_name(state.cell, scene.map.size())].into_iter().chain(scores));
        if table_row_ui(ui, 46.0, &row, ui.visuals().text_color())
            .on_hover_text("Answer with this cell")
            .clicked()
        {
            panel.send(Respond::Click(state.cell));
        }
    }
}
