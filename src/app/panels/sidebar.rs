//! The panel beside the map: the result in a line, and then one page of controls at a time.

use crate::scenario::{Scenario, Scene};
use egui::{Margin, Ui, vec2};
use egui_phosphor::regular as icon;
use strum::VariantArray;

use super::{
    Panel, class, compare, ends, inspect, layers, map, result, roads, rules, search, steps, trials,
    units, walls,
};
use crate::app::ui::widgets::tile_button;

pub const WIDTH: f32 = 264.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray)]
pub enum Page {
    #[default]
    Search,
    Steps,
    Rules,
    Layers,
    Map,
    Units,
    Class,
}

impl Page {
    /// Its icon, name and tooltip.
    fn describe(self) -> [&'static str; 3] {
        match self {
            Self::Search => [icon::PATH, "Search", "The algorithm, the ends and the result"],
            Self::Steps => [icon::LIST_NUMBERS, "Steps", "The pseudo-code and the open list"],
            Self::Rules => [icon::SLIDERS_HORIZONTAL, "Rules", "Moves and costs"],
            Self::Layers => [
                icon::STACK,
                "Layers",
                "Land cover, barriers, trails, a picture, a track and isochrones",
            ],
            Self::Map => [icon::MAP_TRIFOLD, "Map", "New maps, and typed and random walls"],
            Self::Class => [icon::GRADUATION_CAP, "Class", "Quizzes, worksheets and marking"],
            Self::Units => {
                [icon::PERSON_SIMPLE_WALK, "Units", "Walking units, crowds and fog of war"]
            }
        }
    }

    fn applies_to(self, scene: &Scene) -> bool {
        match self {
            Self::Rules => matches!(scene.scenario, Scenario::Grid | Scenario::Mountains),
            Self::Units => scene.scenario == Scenario::Grid,
            Self::Layers => scene.scenario == Scenario::Mountains,
            _ => true,
        }
    }

    fn ui(self, ui: &mut Ui, panel: &mut Panel) {
        match self {
            Self::Search => {
                map::introduction_ui(ui, panel);
                search::search_ui(ui, panel);
                ends::ends_ui(ui, panel);
                compare::benchmark_ui(ui, panel);
                roads::builder_ui(ui, panel);
                result::result_ui(ui, panel);
                compare::compare_ui(ui, panel);
            }
            Self::Steps => {
                steps::pseudocode_ui(ui, panel);
                inspect::inspect_ui(ui, panel);
            }
            Self::Class => class::class_ui(ui, panel),
            Self::Units => units::units_ui(ui, panel),
            Self::Rules => rules::rules_ui(ui, panel),
            Self::Layers => layers::layers_ui(ui, panel),
            Self::Map => {
                map::map_ui(ui, panel);
                walls::walls_ui(ui, panel);
                trials::trials_ui(ui, panel);
            }
        }
    }
}

pub fn sidebar_ui(ui: &mut Ui, panel: &mut Panel) {
    let padded =
        |top| egui::Frame::new().inner_margin(Margin { left: 12, right: 12, top, bottom: 0 });
    padded(6).show(ui, |ui| {
        result::headline_ui(ui, panel);
        tabs_ui(ui, panel);
    });
    ui.separator();
    let page = panel.state.page;
    egui::ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
        padded(0).show(ui, |ui| {
            ui.set_width(WIDTH - 26.0);
            page.ui(ui, panel);
        })
    });
}

fn tabs_ui(ui: &mut Ui, panel: &mut Panel) {
    let pages = Vec::from_iter(Page::VARIANTS.iter().filter(|page| page.applies_to(&panel.draft)));
    if !pages.contains(&&panel.state.page) {
        panel.state.page = Page::default();
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let size = vec2((WIDTH - 24.0) / pages.len() as f32, 38.0);
        for &page in pages {
            if tile_button(ui, size, page.describe(), page == panel.state.page) {
                panel.state.page = page;
            }
        }
    });
}
