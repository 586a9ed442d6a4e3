//! Short messages over the map. News fades, and a warning stays until it is dismissed.

use bevy::prelude::*;
use egui::Ui;
use egui_phosphor::regular as icon;

use super::widgets::card_ui;
use crate::app::schedule::Pace;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .allow_ambiguous_resource::<Notices>()
        .add_systems(PostUpdate, wake_to_fade);
}

fn wake_to_fade(notices: Res<Notices>, mut pace: ResMut<Pace>) {
    if notices.0.iter().any(|notice| !notice.is_warning) {
        pace.at_least(Pace::Dozing);
    }
}

struct Notice {
    text: String,
    is_warning: bool,
    first_shown: Option<f64>,
}

#[derive(Resource, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    const SECONDS: f64 = 4.5;
    const MOST_WARNINGS: usize = 6;

    /// Shows news, in place of any before it.
    pub fn tell(&mut self, text: impl ToString) {
        self.0.retain(|notice| notice.is_warning);
        self.0.push(Notice { text: text.to_string(), is_warning: false, first_shown: None });
    }

    pub fn warn(&mut self, text: impl ToString) {
        let text = text.to_string();
        self.0.retain(|notice| notice.text != text);
        self.0.drain(..self.0.len().saturating_sub(Self::MOST_WARNINGS - 1));
        self.0.push(Notice { text, is_warning: true, first_shown: None });
    }

    /// Takes down the warnings that begin so.
    pub fn withdraw(&mut self, beginning: &str) {
        self.0.retain(|notice| !notice.text.starts_with(beginning));
    }

    #[cfg(test)]
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| notice.text.as_str())
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        self.0.retain_mut(|notice| {
            let age = now - *notice.first_shown.get_or_insert(now);
            let (symbol, colour) = if notice.is_warning {
                (icon::WARNING, ui.visuals().warn_fg_color)
            } else {
                (icon::INFO, ui.visuals().hyperlink_color)
            };
            let is_dismissed = card_ui(ui, symbol, colour, &notice.text, "Dismiss this message");
            !is_dismissed && (notice.is_warning || age < Self::SECONDS)
        });
    }
}
