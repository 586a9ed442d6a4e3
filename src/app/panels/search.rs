//! The algorithm, its rivals in a race, and how they break ties.

use crate::scenario::{Graph, Scenario, Scene};
use crate::search::{Algorithm, Heuristic, Method, NeighbourOrder, Ties};
use egui::Ui;
use egui_phosphor::regular as icon;
use strum::VariantArray;

use super::Panel;
use crate::app::ui::widgets::{
    choice_ui, icon_button, list_ui, more_ui, note_ui, number_ui, row_ui, section_ui,
};

pub fn search_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "Algorithm", true, |ui| {
        let (graph, scene) = (panel.graph(), &mut panel.draft);
        let scenario = scene.scenario;
        let is_hand_set = !scene.estimates.is_empty();
        let has_room = scene.rivals.len() < Scene::MAX_RIVALS;
        let wants_rival = method_ui(ui, &mut scene.method, (scenario, is_hand_set), graph, |ui| {
            ui.add_enabled_ui(has_room, |ui| {
                icon_button(
                    ui,
                    icon::PLUS,
                    false,
                    "Race another algorithm beside it, up to four in all",
                )
            })
            .inner
        });
        if scene.rivals.is_empty() {
            note_ui(ui, scene.method.algorithm.description_in(scenario));
        }
        let mut place = 0;
        scene.rivals.retain_mut(|rival| {
            place += 1;
            !ui.push_id(place, |ui| {
                method_ui(ui, rival, (scenario, is_hand_set), graph, |ui| {
                    icon_button(ui, icon::X, false, "Take it out of the race")
                })
            })
            .inner
        });
        if wants_rival {
            let unused = scenario
                .algorithms()
                .iter()
                .find(|&&algorithm| scene.methods().all(|method| method.algorithm != algorithm));
            scene.rivals.extend(unused.map(|&algorithm| Method {
                ties: scene.method.ties,
                order: scene.method.order,
                ..algorithm.into()
            }));
        }
        more_ui(ui, "Ties and neighbour order", |ui| ties_ui(ui, scene));
    });
}

/// Returns whether the button beside the algorithm was clicked.
fn method_ui(
    ui: &mut Ui,
    method: &mut Method,
    (scenario, is_hand_set): (Scenario, bool),
    graph: Option<&Graph>,
    beside: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let describe = |algorithm: Algorithm| {
        let refusal = graph.and_then(|graph| graph.refusal(algorithm));
        (
            algorithm.title().into(),
            refusal.map_or(Ok(algorithm.description_in(scenario).into()), |reason| {
                Err(format!("Not here: {reason}."))
            }),
        )
    };
    let mut offered = scenario.algorithms().to_vec();
    offered.extend((!offered.contains(&Algorithm::Jps)).then_some(Algorithm::Jps));
    let is_clicked = ui
        .horizontal(|ui| {
            let tip = method.algorithm.description_in(scenario);
            list_ui(
                ui,
                &mut method.algorithm,
                &offered,
                ui.available_width() - 30.0,
                tip,
                describe,
            );
            beside(ui)
        })
        .inner;
    if method.algorithm.uses_heuristic() && scenario != Scenario::Knight {
        let describe = |heuristic: Heuristic| {
            let (name, tip) = match heuristic {
                Heuristic::Auto => {
                    ("Best admissible", "The closest estimate that is never too high")
                }
                Heuristic::Manhattan => ("Manhattan", "Columns plus rows"),
                Heuristic::Octile => ("Octile", "Diagonals as far as they help, then straight"),
                Heuristic::Euclidean => ("Euclidean", "The straight line"),
                Heuristic::Chebyshev => ("Chebyshev", "The larger of columns and rows"),
                Heuristic::Zero => ("None", "No estimate, which makes A* Dijkstra"),
            };
            match graph.is_some_and(|graph| graph.overestimates(heuristic)) {
                true => (
                    format!("{name} {}", icon::WARNING),
                    Ok(format!("{tip}. It overestimates with these moves.")),
                ),
                false => (name.into(), Ok(tip.into())),
            }
        };
        row_ui(ui, "Heuristic", |ui| {
            list_ui(
                ui,
                &mut method.heuristic,
                Heuristic::VARIANTS,
                ui.available_width(),
                "The estimate of the cost to the goal",
                describe,
            )
        });
    }
    if method.algorithm.uses_weight() {
        row_ui(ui, "Weight", |ui| {
            number_ui(
                ui,
                &mut method.weight,
                0.0..=100.0,
                0.02,
                "×",
                "Above 1 it explores less, and may miss the best path",
            )
        });
    }
    // With the default estimate, no settled cell is ever reached more cheaply.
    let can_improve = method.heuristic != Heuristic::Auto || method.weight > 1.0;
    if method.algorithm == Algorithm::Astar && (can_improve || is_hand_set || method.reopen) {
        let choices = [
            (false, "Stay", "A settled cell is never opened again"),
            (true, "Reopen", "A settled cell is opened again when a cheaper path to it is found"),
        ];
        row_ui(ui, "Settled", |ui| choice_ui(ui, &mut method.reopen, &choices));
    }
    if scenario == Scenario::Grid && method.algorithm != Algorithm::Theta || method.smooth {
        let tip = "Straighten the route into lines that touch no wall. The search then takes eight moves that cut no corner";
        ui.checkbox(&mut method.smooth, "Smooth the route").on_hover_text(tip);
    }
    is_clicked
}

fn ties_ui(ui: &mut Ui, scene: &mut Scene) {
    const ORDERS: [(&str, &str); 6] = [
        ("Clockwise from north", "N,NE,E,SE,S,SW,W,NW"),
        ("Clockwise from east", "E,SE,S,SW,W,NW,N,NE"),
        ("Anticlockwise from east", "E,NE,N,NW,W,SW,S,SE"),
        ("Reading order", "NW,N,NE,W,E,SW,S,SE"),
        ("Up, down, left, right", "N,S,W,E,NW,NE,SW,SE"),
        ("Left, right, up, down", "W,E,N,S,NW,NE,SW,SE"),
    ];
    let (mut ties, mut order) = (scene.method.ties, scene.method.order);
    let rules = [
        (
            Ties::LowestH,
            "Lowest h",
            "Of equally good cells, the one estimated nearest the goal; then the first in reading order",
        ),
        (Ties::Oldest, "Oldest", "Of equally good cells, the one that has waited longest"),
        (Ties::Newest, "Newest", "Of equally good cells, the one added last"),
    ];
    choice_ui(ui, &mut ties, &rules);
    let orders: Vec<NeighbourOrder> =
        ORDERS.iter().filter_map(|(_, directions)| directions.parse().ok()).collect();
    let describe = |order: NeighbourOrder| {
        let name = ORDERS
            .iter()
            .zip(&orders)
            .find(|(_, known)| **known == order)
            .map(|((name, _), _)| name.to_string());
        (name.unwrap_or(order.to_string()), Ok(order.to_string()))
    };
    list_ui(
        ui,
        &mut order,
        &orders,
        ui.available_width(),
        "The order in which a cell's neighbours join the open list",
        describe,
    );
    if (ties, order) != (scene.method.ties, scene.method.order) {
        std::iter::once(&mut scene.method)
            .chain(&mut scene.rivals)
            .for_each(|method| (method.ties, method.order) = (ties, order));
    }
}
