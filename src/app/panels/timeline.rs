//! Play, step, scrub and speed, and one line on what the last step did.

use crate::document::{Narration, Run, Simulation, Speed};
use crate::number::{count, grouped};
use egui::{Align, Layout, RichText, Slider, Ui};
use egui_phosphor::regular as icon;

use super::{Panel, view_buttons};
use crate::app::editing::{Material, Tool};
use crate::app::search::Transport;
use crate::app::ui::widgets::icon_button;

pub fn timeline_ui(ui: &mut Ui, panel: &mut Panel, is_narrow: bool) {
    let (playback, steps) = (panel.search.playback, panel.search.steps());
    ui.horizontal(|ui| {
        let toggle = if playback.is_playing() && steps > 0 {
            (icon::PAUSE, "Pause (Space)")
        } else {
            (icon::PLAY, "Play (Space)")
        };
        let buttons = [
            ((icon::ARROW_COUNTER_CLOCKWISE, "Run from the beginning (Enter)"), Transport::Restart),
            ((icon::CARET_LINE_LEFT, "Step back (,)"), Transport::StepBy(-1)),
            (toggle, Transport::Toggle),
            ((icon::CARET_LINE_RIGHT, "Step forward (.)"), Transport::StepBy(1)),
            ((icon::FAST_FORWARD, "Finish (End)"), Transport::Finish),
        ];
        for ((symbol, tip), transport) in buttons {
            if icon_button(ui, symbol, transport == Transport::Toggle, tip) {
                panel.send(transport);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !is_narrow {
                ui.scope(|ui| view_buttons::view_buttons_ui(ui, panel));
                ui.separator();
            }
            speed_ui(ui, panel, is_narrow);
            ui.separator();
            let (mut step, total) = (panel.search.step(), count(steps as usize));
            ui.add_sized(
                [
                    (56.0 + 15.0 * total.len() as f32).min(ui.available_width() - 40.0).max(0.0),
                    22.0,
                ],
                egui::Label::new(position(panel.search)).truncate(),
            );
            ui.spacing_mut().slider_width = (ui.available_width() - 6.0).max(20.0);
            let scrubber =
                Slider::new(&mut step, 0..=steps.max(1)).show_value(false).smart_aim(false);
            if ui
                .add_enabled(steps > 0, scrubber)
                .on_hover_text("Drag to any step of the search")
                .changed()
            {
                panel.send(Transport::Seek(step));
            }
        });
    });
    egui::Sides::new().height(16.0).shrink_left().truncate().show(
        ui,
        {
            let narration = narration(panel);
            |ui| ui.label(narration)
        },
        |ui| match is_narrow {
            true => view_buttons::view_buttons_ui(ui, panel),
            // A step that has been paused at needs the whole line.
            false if is_paused_midway(panel.search) => {}
            false => {
                let hint = RichText::new(format!("{} {}", icon::LIGHTBULB, hint(panel)));
                ui.label(hint.small().color(ui.visuals().hyperlink_color));
            }
        },
    );
}

fn is_paused_midway(search: &Simulation) -> bool {
    let playback = search.playback;
    !playback.is_playing() && !playback.is_finished() && playback.step() > 0
}

pub fn position(search: &Simulation) -> String {
    if search.solution().is_some_and(|solution| solution.is_preview) {
        return String::new();
    }
    format!("step {} of {}", count(search.step() as usize), count(search.steps() as usize))
}

/// What a click on the map does now.
fn hint(panel: &Panel) -> &'static str {
    let is_relief = panel.view.terrain.field.is_some();
    match panel.toolbox.tool_for(&panel.draft) {
        Tool::OtherStart => "Click the map to add another start",
        Tool::Start => "Click the map to place the start",
        Tool::Goal => "Click the map to place the goal",
        Tool::Via => "Click the map to add a stop",
        Tool::Estimate => "Click a cell to set its h; the right button takes that away",
        Tool::Answer => "Click a cell to answer with it",
        Tool::RunTo => "Click a cell to go to the step that expands it",
        Tool::Hand if is_relief => "Drag to orbit, or drag the start or the goal",
        Tool::Hand => "Drag to pan, or click a cell to inspect it",
        tool if panel.toolbox.sculpts(tool) => match panel.toolbox.material {
            Material::Raise => "Draw to raise the ground; the right button lowers it",
            Material::Lower => "Draw to lower the ground; the right button raises it",
            _ => "Draw to level the ground with the place where you begin",
        },
        Tool::Brush | Tool::Line | Tool::Rectangle if is_relief => {
            "Draw on the relief; drag beside it to orbit"
        }
        Tool::Fill | Tool::Stamp => "Click to paint; the right button erases",
        Tool::Eraser => "Drag to erase",
        Tool::Brush | Tool::Line | Tool::Rectangle => {
            "Drag the start or the goal, or draw on the map; the right button erases"
        }
    }
}

fn speed_ui(ui: &mut Ui, panel: &mut Panel, is_narrow: bool) {
    let playback = panel.search.playback;
    let mut rate = playback.rate(panel.search.steps()).min(Speed::FASTEST);
    let is_auto = playback.speed == Speed::Auto;
    if ui
        .selectable_label(is_auto, "Auto")
        .on_hover_text("Make every run last about eight seconds")
        .clicked()
    {
        panel.send(Transport::SetSpeed(if is_auto { Speed::of_rate(rate) } else { Speed::Auto }));
    }
    let shown = match rate {
        _ if playback.speed == Speed::Instant => "instant".into(),
        1e6.. => format!("{}M/s", grouped(rate / 1e6, 1)),
        1e5.. => format!("{}k/s", grouped(rate / 1e3, 0)),
        _ => format!("{}/s", grouped(rate, usize::from(rate < 10.0))),
    };
    ui.add_sized([62.0, 22.0], egui::Label::new(shown).truncate());
    ui.spacing_mut().slider_width = if is_narrow { 60.0 } else { 80.0 };
    let slider = Slider::new(&mut rate, 1.0..=Speed::FASTEST)
        .logarithmic(true)
        .show_value(false)
        .clamping(egui::SliderClamping::Edits);
    if ui.add(slider).on_hover_text("Speed, from one cell a second to instant ([ and ])").changed()
    {
        panel.send(Transport::SetSpeed(Speed::of_rate(rate)));
    }
    ui.label(RichText::new(icon::GAUGE).size(16.0).weak());
}

/// What the last step of the pane in focus did, and why.
pub fn narration(panel: &Panel) -> String {
    let run = panel.solution().and_then(|solution| solution.runs.get(panel.focus.pane));
    if run.is_some_and(Run::is_too_long_to_trace) {
        return "This search is too long to follow cell by cell. Bring the ends closer to do that."
            .into();
    }
    let traces = run.map_or_default(|run| run.traces_at(panel.search.step()));
    let (Some(graph), Some(&(trace, step))) = (panel.graph(), traces.last()) else {
        return " ".into();
    };
    let playback = panel.search.playback;
    let (names_ties, is_partway) = (!playback.is_playing(), playback.line().is_some());
    let text = Narration { graph, trace, step, names_ties, is_partway }.text();
    match run.filter(|_| panel.search.pane_count(&panel.draft) > 1) {
        Some(run) => format!("{} · {text}", run.method.title()),
        None => text,
    }
}
