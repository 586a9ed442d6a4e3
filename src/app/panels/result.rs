//! What the search found, and whether that is the best.

use crate::document::{Run, Solution, describe};
use crate::map::typed::cell_name;
use crate::number::{amount, count, elapsed, walking_time};
use crate::scenario::{CostModel, Graph, Ground, Journey, Route, Scenario, Scene, Verdict};
use crate::search::Algorithm;
use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::{Panel, profile};
use crate::app::ui::widgets::{fact_ui, note_ui, section_ui};

/// The result, or how far the search has come, in a line of steady height.
pub fn headline_ui(ui: &mut Ui, panel: &Panel) {
    let (headline, aside) = headline(panel);
    ui.horizontal(|ui| {
        ui.set_height(30.0);
        ui.label(RichText::new(headline).size(21.0).strong());
        ui.add(egui::Label::new(RichText::new(aside).small().weak()).truncate());
    });
}

fn headline(panel: &Panel) -> (String, String) {
    const SET_AN_END: &str = "Click the map, or type one";
    let said = |headline: &str, aside: &str| (headline.into(), aside.into());
    let Some(solution) = panel.solution() else { return said("Searching…", "") };
    let has_goal = panel.draft.stops().count() > 1;
    let (step, is_playing) = (panel.search.step(), panel.search.playback.is_playing());
    let Some(run) = solution.runs.get(panel.focus.pane) else {
        return if solution.graph.is_ok() {
            said("No start", SET_AN_END)
        } else {
            said("No search", "")
        };
    };
    let title = run.method.title();
    match run.route() {
        _ if run.answer.is_err() => said("No answer", &title),
        _ if step == 0 && !is_playing && !has_goal => said("No goal", SET_AN_END),
        _ if step == 0 && !is_playing => said("Ready", &format!("{title}: play, or step")),
        _ if !panel.search.has_ended(run) => {
            said(&format!("{}%", step * 100 / run.steps()), &title)
        }
        None => said(if has_goal { "No path" } else { "Within reach" }, &title),
        Some(route) => {
            let (value, unit) = valued(&solution.scene, route);
            let verdict =
                solution.studies.as_ref().and_then(|it| it.verdicts[panel.focus.pane].as_ref());
            let has_missed = matches!(verdict, Some(Verdict::Missed { .. }));
            let warning = if has_missed { format!("{} ", icon::WARNING) } else { String::new() };
            (warning + &value, format!("{unit}, by {title}"))
        }
    }
}

pub fn result_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "Result", true, |ui| {
        let Some(solution) = panel.solution() else { return };
        let pane = panel.focus.pane;
        match (&solution.graph, solution.runs.get(pane).map(|run| (run, &run.answer))) {
            (Err(error), _) => problem_ui(ui, error),
            (_, Some((_, Err(error)))) => problem_ui(ui, error),
            (_, None) => {}
            (_, Some((run, Ok(journey)))) if !panel.search.has_ended(run) => {
                progress_ui(ui, panel, run, journey)
            }
            (_, Some((_, Ok(journey)))) => {
                if journey.whole.route.is_some() {
                    verdicts_ui(ui, solution);
                }
                if solution.scene.scenario == Scenario::Mountains && panel.preferences.shows_profile
                {
                    ui.scope(|ui| profile::profile_ui(ui, panel));
                }
                outcome_ui(ui, solution, journey);
                if !solution.is_preview {
                    fact_ui(ui, "Cells explored", count(journey.whole.expanded));
                    fact_ui(ui, "Search time", elapsed(journey.whole.time))
                        .on_hover_text("How long the search takes when nobody watches it");
                    animation_time_ui(ui, panel);
                }
            }
        }
        let scene = &solution.scene;
        if scene.scenario == Scenario::Mountains || scene.measures_metres() {
            fact_ui(ui, "Cell size", Ground::new(&scene.map, scene.rules).describe_cell_size())
                .on_hover_text("East to west, then north to south, in the middle of the map");
        }
        if let Some(cells) = panel.graph().and_then(Graph::water_cells) {
            fact_ui(ui, "Cells of water", count(cells))
                .on_hover_text("Seas and lakes, which block the way");
        }
    });
}

fn problem_ui(ui: &mut Ui, problem: impl std::fmt::Display) {
    ui.add(
        egui::Label::new(
            RichText::new(format!("{}  {problem}.", icon::WARNING))
                .color(ui.visuals().warn_fg_color),
        )
        .wrap(),
    );
}

fn progress_ui(ui: &mut Ui, panel: &Panel, run: &Run, journey: &Journey) {
    let step = panel.search.step();
    let traces = run.traces_at(step);
    fact_ui(ui, "Cells explored", count((step as usize).min(journey.whole.expanded)));
    if let Some(&(trace, step)) = traces.last() {
        fact_ui(ui, "Cells open", count(trace.phase_at(step).open_count(step)));
        if panel.draft.scenario == Scenario::Knight || run.method.algorithm == Algorithm::ZeroOne {
            fact_ui(ui, "This pass finds the", trace.phase_at(step).measure());
        }
    }
    animation_time_ui(ui, panel);
}

fn animation_time_ui(ui: &mut Ui, panel: &Panel) {
    let seconds = panel.search.playback.played_for().as_secs_f64();
    fact_ui(ui, "Animation time", format!("{seconds:.1} s"));
}

/// A route's value, and what that counts.
fn valued(scene: &Scene, route: &Route) -> (String, &'static str) {
    match (scene.scenario, scene.rules.cost_model(&scene.map)) {
        (Scenario::Mountains, CostModel::Hiking | CostModel::Naismith) => {
            (walking_time(route.cost), "on foot")
        }
        (Scenario::Mountains, CostModel::Ground) => {
            (format!("{} m", amount(route.cost)), "as if level")
        }
        (Scenario::Roads, _) => (format!("${}", amount(route.cost)), "to build"),
        (scenario, _) => (amount(route.cost), scenario.measure()),
    }
}

fn outcome_ui(ui: &mut Ui, solution: &Solution, journey: &Journey) {
    let (scene, studies) = (&solution.scene, solution.studies.as_ref());
    let Some(route) = &journey.whole.route else {
        if let Some(barrier) = studies.and_then(|studies| studies.barrier.as_ref()) {
            problem_ui(ui, barrier[..1].to_uppercase() + &barrier[1..]);
        }
        let closest = studies.and_then(|studies| studies.closest).map(|cell| {
            format!(" Its closest cell to the goal is {}.", cell_name(cell, scene.map.size()))
        });
        return note_ui(
            ui,
            format!(
                "The coloured region is all that can be reached.{}",
                closest.unwrap_or_default()
            ),
        );
    };
    if !scene.other_starts.is_empty()
        && let Some(index) = scene.starts().position(|start| start == route.cells[0])
    {
        let name = scene.name_of(route.cells[0]).map_or_default(|name| format!(", {name}"));
        fact_ui(ui, "Nearest start", format!("{}{name}", index + 1));
    }
    if let Some(price) = solution.track_price {
        fact_ui(ui, "The track", scene.cost_label(price.cost)).on_hover_text(price.describe(scene));
    }
    let steps = if route.waypoints.is_empty() { "Moves" } else { "Straight lines" };
    fact_ui(ui, steps, count(route.points().len() - 1));
    let route_facts = |route| solution.graph.iter().flat_map(move |graph| graph.route_facts(route));
    for (name, value) in route_facts(route) {
        fact_ui(ui, name, value);
    }
    if scene.scenario == Scenario::Mountains
        && scene.rules.max_slope.is_some()
        && scene.rules.max_grade.is_none()
    {
        note_ui(
            ui,
            "Max slope limits the ground round a cell, so one move can be steeper. Max grade limits each move.",
        );
    }
    for (leg, number) in journey
        .legs()
        .iter()
        .filter(|_| journey.legs().len() > 1)
        .filter_map(|leg| leg.route.as_ref())
        .zip(1..)
    {
        let details: Vec<String> =
            route_facts(leg).map(|(name, value)| format!("{name}: {value}")).collect();
        let (value, _) = valued(scene, leg);
        fact_ui(ui, &format!("Leg {number}"), format!("{value} · {} moves", count(leg.moves())))
            .on_hover_text([describe(scene.scenario, leg), details.join("\n")].join("\n"));
    }
}

/// A race has one for each pane, with its method's name, and those that missed come first.
fn verdicts_ui(ui: &mut Ui, solution: &Solution) {
    let Some(studies) = &solution.studies else {
        ui.label(RichText::new("Checking against the exact answer…").weak());
        return;
    };
    let judged = solution.runs.iter().zip(&studies.verdicts);
    let (optimal, missed): (Vec<_>, Vec<_>) = judged
        .filter_map(|(run, verdict)| Some((run.method.title(), verdict.as_ref()?)))
        .partition(|(_, verdict)| **verdict == Verdict::Optimal);
    let is_race = solution.runs.len() > 1;
    for (name, verdict) in missed {
        if let Verdict::AnyAngle { .. } = verdict {
            let text = RichText::new(format!("{}  {name}: {verdict}", icon::CHECK_CIRCLE));
            ui.add(egui::Label::new(text.color(ui.visuals().hyperlink_color)).wrap());
            continue;
        }
        let subject = if is_race { format!("{name} is not optimal") } else { "Not optimal".into() };
        problem_ui(ui, format!("{subject}: {verdict}"));
    }
    let names: Vec<String> = optimal.into_iter().map(|(name, _)| name).collect();
    if !names.is_empty() {
        let which = if is_race { format!(": {}", names.join(", ")) } else { String::new() };
        let text = RichText::new(format!("{}  Optimal{which}", icon::CHECK_CIRCLE));
        ui.add(egui::Label::new(text.color(ui.visuals().hyperlink_color)).wrap());
    }
}
