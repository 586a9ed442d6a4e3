//! The few widgets that panels are made of. Each control takes its tooltip, so none can lack one.

use std::ops::RangeInclusive;

use egui::collapsing_header::CollapsingState;
use egui::emath::Numeric;
use egui::{
    Align, Button, Color32, DragValue, Layout, Response, RichText, Sense, TextEdit, Ui, vec2,
};
use egui_phosphor::regular as icon;

const LABEL_WIDTH: f32 = 68.0;
/// The room that a table leaves for one.
const SCROLL_BAR: f32 = 6.0;
const MODAL_MARK: &str = "is a dialog open";

/// A titled part of a side panel that can be folded away.
pub fn section_ui(
    ui: &mut Ui,
    title: &str,
    is_open_at_first: bool,
    contents: impl FnOnce(&mut Ui),
) {
    ui.add_space(5.0);
    fold_ui(ui, heading(title), is_open_at_first, contents);
    ui.add_space(2.0);
}

/// Opens a section that the user has folded away.
pub fn unfold(ui: &Ui, title: &str) {
    let mut state = fold_state(ui, &heading(title), true);
    state.set_open(true);
    state.store(ui.ctx());
}

/// Controls that are seldom needed.
pub fn more_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    fold_ui(ui, RichText::new(title).small(), false, contents);
}

fn heading(title: &str) -> RichText {
    RichText::new(title.to_uppercase()).size(10.5).extra_letter_spacing(0.8)
}

fn fold_state(ui: &Ui, title: &RichText, is_open_at_first: bool) -> CollapsingState {
    CollapsingState::load_with_default_open(ui.ctx(), egui::Id::new(title.text()), is_open_at_first)
}

fn fold_ui(ui: &mut Ui, title: RichText, is_open_at_first: bool, contents: impl FnOnce(&mut Ui)) {
    let mut state = fold_state(ui, &title, is_open_at_first);
    let caret = RichText::new(if state.is_open() { icon::CARET_DOWN } else { icon::CARET_RIGHT })
        .small()
        .weak();
    let header = Button::new(title.weak())
        .right_text(caret)
        .frame(false)
        .small()
        .min_size(vec2(ui.available_width(), 17.0));
    if ui.add(header).on_hover_text("Show or hide this part").clicked() {
        state.toggle(ui);
    }
    state.store(ui.ctx());
    if state.is_open() {
        ui.push_id(state.id(), contents);
    }
}

/// A name, then controls.
pub fn row_ui<T>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(
            vec2(LABEL_WIDTH, 22.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.label(name);
            },
        );
        ui.push_id(name, controls).inner
    })
    .inner
}

/// A name on the left, and its value on the right.
pub fn fact_ui(ui: &mut Ui, name: &str, value: impl Into<String>) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 15.0), Sense::hover());
    let (font, visuals) = (egui::TextStyle::Body.resolve(ui.style()), ui.visuals());
    if ui.is_rect_visible(rect) {
        ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            name,
            font.clone(),
            visuals.weak_text_color(),
        );
        ui.painter().text(
            rect.right_center(),
            egui::Align2::RIGHT_CENTER,
            value.into(),
            font,
            visuals.strong_text_color(),
        );
    }
    response
}

/// One row of a table: the first column on the left, and the rest right-aligned in equal shares.
pub fn table_row_ui(ui: &mut Ui, first_width: f32, cells: &[String], colour: Color32) -> Response {
    let height = ui.text_style_height(&egui::TextStyle::Small).max(14.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let (font, share) = (
        egui::TextStyle::Small.resolve(ui.style()),
        (rect.width() - first_width - SCROLL_BAR) / (cells.len() - 1).max(1) as f32,
    );
    for (cell, column) in cells.iter().zip(0_u8..).filter(|_| ui.is_rect_visible(rect)) {
        let (x, anchor) = if column == 0 {
            (0.0, egui::Align2::LEFT_CENTER)
        } else {
            (first_width + share * f32::from(column), egui::Align2::RIGHT_CENTER)
        };
        ui.painter().text(rect.left_center() + vec2(x, 0.0), anchor, cell, font.clone(), colour);
    }
    response
}

pub fn note_ui(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn mistake_ui(ui: &mut Ui, mistake: &Option<String>) {
    if let Some(mistake) = mistake {
        ui.add(
            egui::Label::new(RichText::new(mistake).small().color(ui.visuals().error_fg_color))
                .wrap(),
        );
    }
}

pub fn button(ui: &mut Ui, text: impl Into<egui::WidgetText>, tip: &str) -> bool {
    ui.button(text).on_hover_text(tip).clicked()
}

/// A square button that has a frame only when it is selected or pointed at.
pub fn icon_button(ui: &mut Ui, symbol: &str, is_selected: bool, tip: &str) -> bool {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 2.0);
        let button = Button::selectable(is_selected, RichText::new(symbol).size(16.0))
            .min_size(vec2(24.0, 22.0));
        ui.add(button).on_hover_text(tip).on_disabled_hover_text(tip).clicked()
    })
    .inner
}

/// A button with its name under its icon. `words` are its icon, its name and its tooltip.
pub fn tile_button(ui: &mut Ui, size: egui::Vec2, words: [&str; 3], is_selected: bool) -> bool {
    let [symbol, name, tip] = words;
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let look = ui.style().interact_selectable(&response, is_selected);
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5.0, look.weak_bg_fill);
    }
    for (text, size, down) in [(symbol, 17.0, -6.0), (name, 10.5, 10.0)] {
        let (at, font) = (rect.center() + vec2(0.0, down), egui::FontId::proportional(size));
        ui.painter().text(at, egui::Align2::CENTER_CENTER, text, font, look.text_color());
    }
    response.on_hover_text(tip).clicked()
}

/// A few options side by side, filling the row: each one's value, name and tooltip.
pub fn choice_ui<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str, &str)]) {
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 2.0);
        // Longer names get more of the row.
        let need = |name: &str| name.chars().count() as f32 + 4.0;
        let room =
            (ui.available_width() + 2.0) / options.iter().map(|option| need(option.1)).sum::<f32>();
        for &(option, name, tip) in options {
            let button = Button::new(RichText::new(name).size(11.5)).selected(*value == option);
            let width = (room * need(name) - 2.0).floor().max(1.0);
            if ui.add_sized([width, 22.0], button).on_hover_text(tip).clicked() {
                *value = option;
            }
        }
    });
}

/// A drop-down list, so wide. `describe` gives each option's name and tooltip, or why it is refused.
pub fn list_ui<T: PartialEq + Copy>(
    ui: &mut Ui,
    value: &mut T,
    options: &[T],
    width: f32,
    tip: &str,
    describe: impl Fn(T) -> (String, Result<String, String>),
) {
    let list = egui::ComboBox::from_id_salt(ui.next_auto_id())
        .width(width)
        .truncate()
        .selected_text(describe(*value).0)
        .show_ui(ui, |ui| {
            for &option in options {
                let (name, said) = describe(option);
                let (Ok(text) | Err(text)) = &said;
                if ui
                    .add_enabled(said.is_ok(), Button::selectable(*value == option, name))
                    .on_hover_text(text)
                    .on_disabled_hover_text(text)
                    .clicked()
                {
                    *value = option;
                }
            }
        });
    list.response.on_hover_text(tip);
}

/// A number to drag or type. One outside the range, as a file may give, stays until it is changed.
pub fn number_ui<T: Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: RangeInclusive<T>,
    speed: f64,
    suffix: &str,
    tip: &str,
) -> Response {
    let mut field = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .suffix(suffix)
        .custom_parser(crate::number::parse_decimal)
        .update_while_editing(false);
    if suffix == "°" {
        field = field.custom_parser(crate::number::parse_angle);
    }
    ui.add_sized([72.0, 22.0], field).on_hover_text(tip)
}

/// A number that can be switched off.
pub fn optional_number_ui(
    ui: &mut Ui,
    value: &mut Option<f64>,
    usual: f64,
    range: RangeInclusive<f64>,
    suffix: &str,
    tip: &str,
) {
    let mut is_on = value.is_some();
    ui.checkbox(&mut is_on, "").on_hover_text(tip);
    *value = is_on.then(|| value.unwrap_or(usual));
    if let Some(value) = value {
        number_ui(ui, value, range, 0.2, suffix, tip);
    }
}

/// A one-line box, so wide.
pub fn text_ui(ui: &mut Ui, text: &mut String, width: f32, hint: &str, tip: &str) -> Response {
    ui.add_sized(
        [width, 22.0],
        TextEdit::singleline(text).hint_text(hint).char_limit(400).vertical_align(Align::Center),
    )
    .on_hover_text(tip)
}

pub fn is_entered(ui: &Ui, response: &Response) -> bool {
    response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A seed's box, and its re-roll. True if it was re-rolled.
pub fn seed_ui(ui: &mut Ui, seed: &mut u64, tip: &str) -> bool {
    let mut text = seed.to_string();
    if text_ui(ui, &mut text, 72.0, "0", "The same seed always gives the same result").changed() {
        *seed = if text.is_empty() { 0 } else { text.parse().unwrap_or(*seed) };
    }
    let is_rerolled = icon_button(ui, icon::DICE_FIVE, false, tip);
    if is_rerolled {
        use std::hash::BuildHasher;
        *seed = std::hash::RandomState::new().hash_one(*seed) % 100_000;
    }
    is_rerolled
}

/// A menu of settings, which stays open while they are changed.
pub fn settings_menu_ui(
    ui: &mut Ui,
    title: impl Into<RichText>,
    tip: &str,
    contents: impl FnOnce(&mut Ui),
) {
    let response = ui.button(title.into()).on_hover_text(tip);
    egui::Popup::from_toggle_button_response(&response)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(contents);
}

/// A floating message. True if it was dismissed.
pub fn card_ui(ui: &mut Ui, symbol: &str, colour: Color32, text: &str, tip: &str) -> bool {
    let card =
        egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(9, 4)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(symbol).size(15.0).color(colour));
                ui.scope(|ui| {
                    ui.set_max_width((ui.available_width() - 32.0).max(40.0));
                    ui.add(egui::Label::new(text).wrap());
                });
                icon_button(ui, icon::X, false, tip)
            })
            .inner
        });
    card.inner
}

/// A progress bar. Returns whether its Cancel was clicked.
pub fn progress_ui(ui: &mut Ui, fraction: f32, width: f32) -> bool {
    let row = |ui: &mut Ui| {
        // Its usual track has the colour of a light card.
        ui.visuals_mut().extreme_bg_color = ui.visuals().widgets.inactive.bg_fill;
        ui.add(egui::ProgressBar::new(fraction).desired_width(width).desired_height(6.0));
        button(ui, "Cancel", "Stop, and leave everything as it was")
    };
    ui.horizontal(row).inner
}

/// A dialog in the middle of the window, which has all input.
pub fn modal_ui<T>(
    egui: &egui::Context,
    id: &str,
    contents: impl FnOnce(&mut Ui) -> T,
) -> egui::ModalResponse<T> {
    mark_modal(egui);
    egui::Modal::new(egui::Id::new(id)).show(egui, contents)
}

/// Says that a dialog has all input in this pass.
pub fn mark_modal(egui: &egui::Context) {
    egui.data_mut(|data| data.insert_temp(egui::Id::new(MODAL_MARK), true));
}

pub(super) fn take_modal_mark(egui: &egui::Context) -> bool {
    egui.data_mut(|data| data.remove_temp(egui::Id::new(MODAL_MARK))).unwrap_or(false)
}
