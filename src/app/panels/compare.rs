//! The result beside others: a race's, the walker's, the knight's hand method's, a benchmark's.

use crate::document::Solution;
use crate::number::{amount, count, elapsed, grouped};
use crate::scenario::{HandMethod, Route, Verdict};
use crate::search::Algorithm;
use egui::{RichText, Ui};

use super::Panel;
use crate::app::search::Transport;
use crate::app::ui::widgets::{button, fact_ui, note_ui, section_ui, table_row_ui};

pub fn compare_ui(ui: &mut Ui, panel: &mut Panel) {
    let solution = panel.solution();
    if let Some(solution) = solution.filter(|solution| solution.runs.len() > 1) {
        section_ui(ui, "Race", true, |ui| race_ui(ui, solution, panel.search.step()));
    }
    let studies = solution.and_then(|solution| solution.studies.as_ref());
    if let Some((walk, verdict)) = studies.and_then(|studies| studies.walker.as_ref()) {
        section_ui(ui, "Walker", true, |ui| walker_ui(ui, panel, walk, verdict));
    }
    if let Some((hand, exact)) = studies.and_then(|studies| studies.knight.as_ref()) {
        section_ui(ui, "By hand", true, |ui| hand_ui(ui, panel, hand, exact.as_ref()));
    }
}

fn race_ui(ui: &mut Ui, solution: &Solution, step: u64) {
    let visuals = ui.visuals().clone();
    let heading =
        [solution.scene.scenario.measure(), "explored", "frontier", "time"].map(String::from);
    table_row_ui(ui, 52.0, &heading, visuals.weak_text_color())
        .on_hover_text("The result, the cells explored, the frontier (at the end, its largest) and the search time. \
         Dijkstra settles many cells at once, so it can explore more in less time");
    for (pane, run) in solution.runs.iter().enumerate() {
        let Ok(journey) = &run.answer else { continue };
        let is_over = step >= run.steps() && !solution.is_preview;
        let verdict = solution
            .studies
            .as_ref()
            .and_then(|studies| studies.verdicts[pane].as_ref())
            .filter(|_| is_over);
        let (said, colour) = match verdict {
            Some(Verdict::Missed { .. }) => ("not optimal", visuals.warn_fg_color),
            Some(Verdict::Optimal) => ("optimal", visuals.hyperlink_color),
            Some(Verdict::AnyAngle { .. }) => ("any angle", visuals.hyperlink_color),
            None => ("", visuals.text_color()),
        };
        ui.add_space(2.0);
        let name = table_row_ui(ui, 150.0, &[run.method.title(), said.into()], colour);
        verdict.map(|verdict| name.on_hover_text(verdict.to_string()));
        let figures = match is_over {
            true => [
                run.route().map_or(solution.without_route().into(), |route| amount(route.cost)),
                count(journey.whole.expanded),
                if run.is_too_long_to_trace() {
                    "–".into()
                } else {
                    count(run.largest_frontier())
                },
                elapsed(journey.whole.time),
            ],
            false => {
                let open = run
                    .traces_at(step)
                    .pop()
                    .map(|(trace, step)| trace.phase_at(step).open_count(step));
                ["…".into(), count(step as usize), open.map_or("…".into(), count), "…".into()]
            }
        };
        table_row_ui(ui, 52.0, &figures, visuals.strong_text_color());
    }
}

fn walker_ui(ui: &mut Ui, panel: &mut Panel, walk: &Route, verdict: &Verdict) {
    let best = if let Verdict::Missed { best, .. } = verdict { best } else { walk };
    fact_ui(ui, "Walker's cost", amount(walk.cost));
    fact_ui(ui, "Best to the same cell", amount(best.cost));
    fact_ui(
        ui,
        "Lost to greed",
        format!("{}%", grouped(100.0 * (walk.cost - best.cost) / best.cost.max(1e-9), 1)),
    );
    let end = walk.cells.last().copied();
    if end != panel.draft.goal
        && button(ui, "Put the goal where it stops", "So that both routes join the same two cells")
    {
        panel.draft.goal = end;
    }
}

fn hand_ui(ui: &mut Ui, panel: &mut Panel, hand: &HandMethod, exact: Option<&Route>) {
    let flow = |flow: Option<f64>| flow.map_or("none".into(), amount);
    fact_ui(
        ui,
        "Best at start, at goal",
        format!("{}, {}", flow(hand.best_at_source), flow(hand.best_at_sink)),
    )
    .on_hover_text("The capacity of each end's best move");
    fact_ui(ui, "Maximum flow, as guessed", flow(hand.ceiling()))
        .on_hover_text("The hand method takes the larger of the two as the maximum possible flow");
    fact_ui(ui, "No path can beat", flow(hand.bound()))
        .on_hover_text("The smaller of the two: every path makes a move at each end");
    let methods = [
        (
            "Quick path",
            Algorithm::Quick,
            hand.quick.as_ref(),
            "Its flow is the reference flow. Click to watch it",
        ),
        (
            "Pruned search",
            Algorithm::PrunedDfs,
            hand.pruned.as_ref(),
            "Click to watch it, backtracking and all",
        ),
        (
            "Exact",
            Algorithm::Dijkstra,
            exact,
            "The greatest flow, in the fewest moves. Click to watch it",
        ),
    ];
    for (name, algorithm, route, tip) in methods {
        let found = route.map_or("no path".into(), |route| {
            format!("{} in {} moves", amount(route.cost), count(route.moves()))
        });
        let row = egui::Button::new(name)
            .right_text(found)
            .selected(panel.draft.method.algorithm == algorithm)
            .min_size(egui::vec2(ui.available_width(), 22.0));
        if ui.add(row).on_hover_text(tip).clicked() {
            panel.draft.method.algorithm = algorithm;
            panel.send(Transport::Restart);
        }
    }
    match hand.pruned.as_ref().zip(exact) {
        Some((pruned, exact)) if pruned.cost < exact.cost => {
            let text = format!(
                "The hand method missed the best flow by {}.",
                amount(exact.cost - pruned.cost)
            );
            ui.add(
                egui::Label::new(RichText::new(text).small().color(ui.visuals().warn_fg_color))
                    .wrap(),
            );
        }
        Some((pruned, exact)) if pruned.moves() > exact.moves() => {
            note_ui(ui, "The hand method found the best flow, but not in the fewest moves.")
        }
        Some(_) => note_ui(ui, "The hand method found the best path."),
        None => {}
    }
}

pub fn benchmark_ui(ui: &mut Ui, panel: &mut Panel) {
    let Some(queries) = panel
        .work
        .document()
        .origin()
        .import
        .as_ref()
        .map(|import| &import.queries)
        .filter(|queries| !queries.is_empty())
    else {
        return;
    };
    section_ui(ui, "Benchmark", true, |ui| {
        let is_open = |index: &usize| {
            (Some(queries[*index].start), Some(queries[*index].goal))
                == (panel.draft.start, panel.draft.goal)
        };
        let open = (0..queries.len()).find(is_open);
        if let Some((query, run)) = open.map(|index| queries[index]).zip(
            panel.search.current(panel.work.document()).and_then(|solution| solution.runs.first()),
        ) {
            let ours = run.route().map(|route| route.cost);
            fact_ui(ui, "Published length", query.published.map_or("none".into(), amount));
            fact_ui(
                ui,
                if query.matches(ours) { "Ours, which matches" } else { "Ours, which differs" },
                ours.map_or("no path".into(), amount),
            );
        }
        egui::ScrollArea::vertical()
            .max_height(132.0)
            .min_scrolled_height(132.0)
            .stick_to_bottom(true)
            .show_rows(ui, 22.0, queries.len(), |ui, rows| {
                for (index, query) in rows.map(|index| (index, queries[index])) {
                    let name = RichText::new(format!("{} to {}", query.start, query.goal)).small();
                    let row = egui::Button::selectable(open == Some(index), name).right_text(
                        RichText::new(
                            query.published.map_or(String::new(), |length| grouped(length, 2)),
                        )
                        .small(),
                    );
                    let is_on_map = [query.start, query.goal]
                        .iter()
                        .all(|&end| panel.draft.map.size().contains(end));
                    if ui
                        .add_enabled(
                            is_on_map,
                            row.min_size(egui::vec2(ui.available_width(), 22.0)),
                        )
                        .on_hover_text(format!("Play the query on line {}", query.line))
                        .clicked()
                    {
                        (panel.draft.start, panel.draft.goal, panel.draft.via) =
                            (Some(query.start), Some(query.goal), Vec::new());
                        panel.send(Transport::Restart);
                    }
                }
            });
    });
}
