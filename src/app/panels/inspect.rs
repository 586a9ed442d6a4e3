//! One cell's state, and the open list.

use crate::document::{Appearance, Version};
use crate::map::typed::cell_name;
use crate::map::{Cell, Projection};
use crate::number::{amount, brief, count, exact, grouped};
use crate::scenario::Scenario;
use crate::search::CellState;
use egui::Ui;

use super::Panel;
use crate::app::search::Transport;
use crate::app::ui::widgets::{button, fact_ui, note_ui, section_ui, table_row_ui};
use crate::app::view::MoveCamera;

/// What is costly to work out again every frame.
#[derive(Default)]
pub struct OpenList {
    of: Option<(Version, usize, Appearance)>,
    first: Vec<CellState>,
    projection: Option<(Version, Option<Projection>)>,
}

pub fn inspect_ui(ui: &mut Ui, panel: &mut Panel) {
    section_ui(ui, "Open list", true, |ui| {
        // A steady height keeps what follows from jumping at each step.
        let list = egui::ScrollArea::vertical().max_height(128.0).min_scrolled_height(128.0);
        list.auto_shrink(false).show(ui, |ui| open_list_ui(ui, panel));
    });
    section_ui(ui, "Cell", true, |ui| {
        match panel.focus.cell().filter(|&cell| panel.draft.map.size().contains(cell)) {
            Some(cell) => cell_ui(ui, panel, cell),
            None => note_ui(
                ui,
                "Point at a cell to see its state and the best path to it so far. The hand, or the arrow keys, keep one chosen.",
            ),
        }
    });
}

fn cell_ui(ui: &mut Ui, panel: &mut Panel, cell: Cell) {
    let (scene, lineage) = (panel.work.scene(), panel.work.document().lineage());
    let (tile, size) = (scene.map.tile(cell), scene.map.size());
    let holds = match (panel.graph().and_then(|graph| graph.blocked(cell)), scene.scenario) {
        (blocked, Scenario::Mountains) if tile.elevation.is_finite() => format!(
            "{} m{}",
            grouped(tile.elevation.into(), 1),
            blocked.map_or(String::new(), |why| format!(", {why}"))
        ),
        (Some(why), _) => why.to_string(),
        (_, Scenario::Knight) => format!("capacity {}", tile.capacity),
        (_, Scenario::Roads) => tile.place.map_or("Grassland".into(), |place| place.to_string()),
        _ => format!("cell cost {}", exact(tile.weight)),
    };
    fact_ui(
        ui,
        &if size.is_lettered() {
            format!("{} ({cell})", cell_name(cell, size))
        } else {
            cell.to_string()
        },
        holds,
    );
    let cached = &mut panel.state.open_list.projection;
    cached.take_if(|(of, _)| *of != lineage);
    if let Some(place) = cached
        .get_or_insert_with(|| (lineage, Projection::new(&scene.map).ok()))
        .1
        .as_ref()
        .and_then(|projection| projection.lat_lon(cell))
    {
        fact_ui(ui, "Lat, lon", format!("{:.5}, {:.5}", place.latitude, place.longitude));
    }

    let Some(run) = panel.solution().and_then(|solution| solution.runs.get(panel.focus.pane))
    else {
        return;
    };
    let Some(&(trace, step)) = run.traces_at(panel.search.step()).last() else { return };
    let state = panel
        .search
        .moment(scene, panel.focus.pane)
        .state(cell)
        .map(|state| panel.unrounded(state, trace, step));
    let via = state
        .and_then(|state| state.parent)
        .map_or(String::new(), |parent| format!(", from {}", cell_name(parent, size)));
    fact_ui(
        ui,
        "State",
        state.map_or("not reached".into(), |state| {
            format!("{}{via}", if state.settled { "settled" } else { "open" })
        }),
    );
    if let Some(state) = state {
        let price = state.g.price.map_or(String::new(), |price| format!(" for ${price}"));
        fact_ui(
            ui,
            &format!("g, the {} so far", trace.phase_at(step).measure()),
            format!("{}{price}", amount(state.g.value)),
        );
        state.h.map(|h| fact_ui(ui, "h, the estimate", amount(h)));
        state.f.map(|f| fact_ui(ui, "f, its place in line", amount(f)));
    }
    if let Some(settled) = run.step_that_settled(cell)
        && button(
            ui,
            format!("Run to step {} (J)", count(settled as usize)),
            "The moment this cell was settled",
        )
    {
        panel.send(Transport::Seek(settled));
    }
}

pub fn open_list_ui(ui: &mut Ui, panel: &mut Panel) {
    const LISTED: usize = 40;
    /// On a larger map, listing would slow the animation.
    const LIVE_UP_TO: usize = 40_000;
    /// To put more cells in order would hold up the window.
    const MOST_OPEN: usize = 150_000;
    let (scene, search) = (panel.work.scene(), panel.search);
    let moment = search.moment(scene, panel.focus.pane);
    let Some(&(trace, step)) = moment.traces.last() else { return };
    let graph = panel.graph();
    let (phase, list) = (trace.phase_at(step), &mut panel.state.open_list);
    let of = Some((panel.work.document().lineage(), panel.focus.pane, search.appearance()));
    let is_moving = search.playback.is_playing()
        || search.is_busy()
        || ui.input(|input| input.pointer.any_down());
    let open = phase.open_count(step);
    if !phase.policy().has_open_list() {
        return note_ui(ui, "This method keeps no open list.");
    } else if open > MOST_OPEN {
        return note_ui(ui, format!("{} cells are open: too many to list.", count(open)));
    } else if list.of != of && is_moving && scene.map.size().area() > LIVE_UP_TO {
        return note_ui(ui, format!("{} cells are open. Pause to list them.", count(open)));
    } else if list.of != of {
        let unrounded = |state| graph.map_or(state, |graph| graph.unrounded(state, trace, step));
        let open = trace.open_at(step, LISTED).into_iter().filter_map(|it| moment.state(it.cell));
        list.first = open.filter(|state| !state.settled).map(unrounded).collect();
        list.of = of;
    }

    let (weak, has_estimate) =
        (ui.visuals().weak_text_color(), list.first.first().is_some_and(|state| state.h.is_some()));
    // Large figures have room for few digits.
    let written = if panel.visibility.is_projecting { brief } else { amount };
    let heading =
        ["next", if has_estimate { "g" } else { phase.measure() }, "h", "f"].map(String::from);
    table_row_ui(ui, 58.0, &heading[..if has_estimate { 4 } else { 2 }], weak);
    for (state, rank) in list.first.iter().zip(0..) {
        let scores = [Some(state.g.value), state.h, state.f].into_iter().flatten().map(written);
        let cells: Vec<String> =
            std::iter::once(cell_name(state.cell, scene.map.size())).chain(scores).collect();
        let colour =
            if rank == 0 { ui.visuals().hyperlink_color } else { ui.visuals().text_color() };
        if table_row_ui(ui, 58.0, &cells, colour).on_hover_text("Show this cell").clicked() {
            panel.focus.cursor = Some(state.cell);
            panel.commands.write_message(MoveCamera::Reveal(state.cell));
        }
    }
    if let Some(more @ 1..) = open.checked_sub(LISTED) {
        note_ui(ui, format!("and {} more", count(more)));
    }
}
