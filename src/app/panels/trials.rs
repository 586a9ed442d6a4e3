//! The scene's algorithms compared over many queries.

use crate::document::{Job, Summary, random_queries};
use crate::formats::Query;
use crate::number::{count, elapsed, grouped};
use crate::scenario::{Graph, Scene, SearchError};
use egui::Ui;

use super::Panel;
use crate::app::ui::widgets::{button, mistake_ui, note_ui, progress_ui, section_ui, table_row_ui};

const RANDOM_QUERIES: usize = 100;

type Totals = Result<Vec<Summary>, SearchError>;

/// A comparison, and the scene that it is of.
pub struct Trials {
    scene: Scene,
    job: Job<Totals>,
    totals: Option<Totals>,
}

impl Trials {
    fn start(scene: &Scene, graph: &Graph, listed: &[Query]) -> Self {
        let (own, shown, listed) = (scene.clone(), graph.clone(), listed.to_vec());
        let methods: Vec<_> = scene.methods().collect();
        let job = Job::spawn(move |progress| {
            // The tables that a batch builds could change which of several best routes the window shows.
            let graph = Graph::new(&own).unwrap_or(shown);
            let random =
                random_queries(&graph, RANDOM_QUERIES, own.seed).filter(|_| listed.is_empty());
            Summary::of_each(&graph, &random.map_or(listed, Vec::from_iter), &methods, progress)
        });
        Self { scene: scene.clone(), job, totals: None }
    }

    pub fn is_running(&self) -> bool {
        self.totals.is_none()
    }

    /// Takes the totals, if they are ready.
    pub fn receive(&mut self) {
        self.totals = self.totals.take().or_else(|| self.job.take(Default::default()));
    }

    fn is_of(&self, scene: &Scene) -> bool {
        let own = &self.scene;
        own.rules == scene.rules && own.methods().eq(scene.methods()) && own.map == scene.map
    }
}

pub fn trials_ui(ui: &mut Ui, panel: &mut Panel) {
    let (document, scene) = (panel.work.document(), panel.work.scene());
    let listed = document.origin().import.as_ref().map_or(&[][..], |import| &import.queries);
    let graph = panel.search.current(document).and_then(|solution| solution.graph.as_ref().ok());
    let trials = &mut panel.state.trials;
    trials.take_if(|trials| !trials.is_of(scene));
    let title = if listed.is_empty() { "Many queries" } else { "All the queries" };
    section_ui(ui, title, !listed.is_empty(), |ui| match trials {
        None => {
            let label = match listed.len() {
                0 => format!("Run {RANDOM_QUERIES} random queries"),
                all => format!("Run all {} queries", count(all)),
            };
            let tip =
                "Add up what each algorithm explores and misses, under the rules as they are set";
            if ui.add_enabled_ui(graph.is_some(), |ui| button(ui, &label, tip)).inner {
                *trials = graph.map(|graph| Trials::start(scene, graph, listed));
            }
            if scene.rivals.is_empty() {
                note_ui(ui, "Add algorithms to compare with + under Search.");
            }
        }
        Some(Trials { totals: None, job, .. }) => {
            if progress_ui(ui, job.fraction(), 150.0) {
                *trials = None;
            }
        }
        Some(Trials { totals: Some(Err(error)), .. }) => mistake_ui(ui, &Some(error.to_string())),
        Some(Trials { totals: Some(Ok(totals)), .. }) => totals_ui(ui, scene, totals),
    });
}

fn totals_ui(ui: &mut Ui, scene: &Scene, totals: &[Summary]) {
    let visuals = ui.visuals().clone();
    table_row_ui(ui, 76.0, &["explored", "time", "worst miss"].map(String::from), visuals.weak_text_color())
        .on_hover_text("The cells explored and the search time in all, and the most by which a route missed the best");
    for (method, summary) in scene.methods().zip(totals) {
        let (said, colour) = match summary.not_optimal {
            0 => (format!("all {} optimal", count(summary.found)), visuals.hyperlink_color),
            missed => (format!("{} not optimal", count(missed)), visuals.warn_fg_color),
        };
        ui.add_space(2.0);
        table_row_ui(ui, 120.0, &[method.title(), said], colour);
        let worst = grouped(summary.worst_excess_percent, 1) + "%";
        table_row_ui(
            ui,
            76.0,
            &[count(summary.expanded), elapsed(summary.time()), worst],
            visuals.strong_text_color(),
        );
    }
}
