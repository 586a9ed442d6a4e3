//! `pathscope solve`: one route.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use pathscope::Progress;
use pathscope::document::{Export, describe, spare_input};
use pathscope::formats::FileError;
use pathscope::map::Cell;
use pathscope::number::{amount, count, elapsed};
use pathscope::scenario::{
    Graph, Ground, HandMethod, Journey, Outcome, Quote, Scenario, Scene, SearchError, Verdict,
};
use pathscope::search::{Algorithm, Method};
use serde::Serialize;
use serde_json::{Value, json};

use super::failure::about;
use super::options::{RACE_LIMIT, Reading, Settings, Stops};
use super::{Failure, Result, Status, shed, write_facts, write_json};

#[derive(Args)]
pub struct Solve {
    /// A map or a scene
    file: PathBuf,
    /// Also write a .png, .gif, .geojson, .gpx, .csv, .txt or .asc; repeat it for more
    #[arg(long, short, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// In a picture, draw the walker's route too
    #[arg(long)]
    walker: bool,
    /// In a picture, shade the cells on some route this close to the best
    #[arg(long, value_name = "PERCENT")]
    corridor: Option<f64>,
    /// In a picture, draw contours of equal cost from the start
    #[arg(long)]
    reach: bool,
    #[command(flatten)]
    stops: Stops,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reading: Reading,
}

impl Solve {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let exports = self
            .output
            .iter()
            .map(|path| spare_input(&self.file, path).and(Export::of(path)))
            .collect::<std::result::Result<Vec<_>, _>>()?;
        let mut scene = self.scene(&exports)?;
        let graph = Graph::new(&scene).map_err(about(&self.file))?;
        if !exports.iter().any(|export| export.shows_map()) {
            shed(&mut scene.map);
        }
        let answers = scene.methods().map(|method| Answer::new(&scene, &graph, method));
        let answers =
            answers.collect::<std::result::Result<Vec<_>, _>>().map_err(about(&self.file))?;
        let route = answers[0].journey.whole.route.as_ref();
        for (export, path) in exports
            .iter()
            .zip(&self.output)
            .filter(|(export, _)| route.is_some() || !export.needs_route())
        {
            export.write(path, &scene, &graph, route, &Progress::default())?;
        }

        if self.json {
            let rivals = answers[1..].iter().map(Answer::report).collect();
            write_json(out, &Report { rivals, ..answers[0].report() })?;
        } else {
            for (answer, gap) in
                answers.iter().zip(std::iter::once("").chain(std::iter::repeat("\n")))
            {
                write!(out, "{gap}")?;
                answer.write_text(out)?;
            }
        }
        Ok(if route.is_none() && answers[0].has_goal() { Status::NotFound } else { Status::Done })
    }

    fn scene(&self, exports: &[Export]) -> Result<Scene> {
        let mut scene = self.reading.open_for_routing(&self.file)?;
        self.stops.apply(&mut scene, &self.file)?;
        self.settings.apply(&mut scene);
        scene.overlays.walker |= self.walker;
        scene.overlays.reach |= self.reach;
        scene.overlays.corridor = self.corridor.or(scene.overlays.corridor);
        if self.corridor.is_some_and(|percent| !(0.0..=1000.0).contains(&percent)) {
            return Err(Failure::Usage("--corridor must be a percentage from 0 to 1000".into()));
        } else if !exports.iter().any(|export| export.is_picture()) {
            self.settings.prefer_auto(&mut scene);
        } else if scene.rivals.len() > Scene::MAX_RIVALS {
            return Err(Failure::Usage(RACE_LIMIT.into()));
        } else {
            // What is printed is then what is drawn.
            scene.method = scene.method.watchable(scene.stops().count() > 1);
        }

        let needs_no_goal = scene.method.algorithm == Algorithm::Walker
            || scene.overlays.reach
            || exports.contains(&Export::Asc);
        if scene.start.is_none() {
            return Err(
                FileError::new(&self.file, "it has no start; give one with --from X,Y").into()
            );
        } else if scene.goal.is_none() && !needs_no_goal {
            return Err(FileError::new(&self.file, "it has no goal; give one with --to X,Y").into());
        }
        for (export, path) in exports.iter().zip(&self.output) {
            let has_no_route = export.needs_route()
                && scene.goal.is_none()
                && scene.method.algorithm != Algorithm::Walker;
            export
                .refusal(&scene)
                .or(has_no_route.then(|| "a route needs a goal".into()))
                .map_or(Ok(()), |reason| Err(FileError::new(path, reason)))?;
        }
        Ok(scene)
    }
}

/// An answer as JSON. The path can have millions of cells, so it is written from where it is.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    facts: Value,
    path: &'a [Cell],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rivals: Vec<Self>,
}

/// What one method found.
struct Answer<'a> {
    scene: &'a Scene,
    graph: &'a Graph,
    method: Method,
    stops: Vec<Cell>,
    journey: Journey,
    verdict: Option<Verdict>,
    ground: Option<Ground>,
    hand: Option<HandMethod>,
}

impl<'a> Answer<'a> {
    fn new(
        scene: &'a Scene,
        graph: &'a Graph,
        method: Method,
    ) -> std::result::Result<Self, SearchError> {
        let (stops, progress): (Vec<Cell>, _) = (scene.stops().collect(), Progress::default());
        let journey = graph.journey(&stops, method, &progress)?;
        let judge = |route| {
            if graph.is_exact(method) {
                Ok(Verdict::Optimal)
            } else {
                graph.verdict(&stops, method, route, &progress)
            }
        };
        let verdict = journey.whole.route.as_ref().map(judge).transpose()?;
        let ground =
            (scene.scenario == Scenario::Mountains).then(|| Ground::new(&scene.map, scene.rules));
        let hand = matches!(method.algorithm, Algorithm::Quick | Algorithm::PrunedDfs)
            .then(|| graph.hand_method(stops[0], stops[1]))
            .flatten();
        Ok(Self { scene, graph, method, stops, journey, verdict, ground, hand })
    }

    fn has_goal(&self) -> bool {
        self.stops.len() > 1
    }

    fn figures(&self, outcome: &Outcome) -> Value {
        let route = outcome.route.as_ref();
        let mut figures = json!({
            "found": route.is_some(),
            self.scene.scenario.measure(): route.map(|route| route.cost),
            "moves": route.map(|route| route.moves()),
            "expanded": outcome.expanded,
            "search_ms": outcome.time.as_secs_f64() * 1e3,
        });
        match (route, self.scene.scenario) {
            (Some(route), Scenario::Mountains) => {
                figures["ground"] = json!(self.graph.survey(&route.cells))
            }
            (Some(route), Scenario::Knight) => {
                figures["bottleneck"] = json!(self.graph.bottleneck(&route.cells))
            }
            (Some(route), Scenario::Roads) => figures["quote"] = json!(Quote::of(route)),
            _ => {}
        }
        figures
    }

    fn report(&self) -> Report<'_> {
        let (mut report, whole) = (self.figures(&self.journey.whole), &self.journey.whole);
        report["scenario"] = json!(self.scene.scenario);
        report["algorithm"] = json!(self.method.algorithm);
        report["verdict"] = json!(self.verdict.as_ref().map(Verdict::to_string));
        if self.journey.legs().len() > 1 {
            report["legs"] = self.journey.legs().iter().map(|leg| self.figures(leg)).collect();
        }
        if let Some(ground) = &self.ground {
            report["cost_model"] = json!(self.scene.rules.cost_model(&self.scene.map));
            report["cell_size_m"] = json!([ground.cell_size().east, ground.cell_size().south]);
        }
        if let Some(hand) = &self.hand {
            let reference = hand.quick.as_ref().map(|quick| quick.cost);
            report["hand_method"] = json!({ "ceiling": hand.ceiling(), "bound": hand.bound(), "reference_flow": reference });
        }
        let path = whole.route.as_ref().map_or(&[][..], |route| &route.cells);
        Report { facts: report, path, rivals: Vec::new() }
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (scenario, whole) = (self.scene.scenario, &self.journey.whole);
        let result = |outcome: &Outcome| {
            outcome.route.as_ref().map_or("no path".into(), |route| describe(scenario, route))
        };
        let mut facts = vec![("algorithm".to_string(), self.method.title())];
        let mut add = |name: &str, value: String| facts.push((name.into(), value));
        if self.has_goal() || whole.route.is_some() {
            add("result", result(whole));
        }
        for (index, leg) in
            self.journey.legs().iter().enumerate().filter(|_| self.journey.legs().len() > 1)
        {
            add(&format!("  {} to {}", self.stops[index], self.stops[index + 1]), result(leg));
        }
        self.verdict.iter().for_each(|verdict| add("verdict", verdict.to_string()));
        for (name, value) in whole.route.iter().flat_map(|route| self.graph.particulars(route)) {
            add(&name.to_lowercase(), value);
        }
        if let Some(ground) = &self.ground {
            add("cost model", self.scene.rules.cost_model(&self.scene.map).to_string());
            add("cell size", ground.describe_cell_size());
        }
        for (name, flow) in self.hand.iter().flat_map(|hand| {
            [
                ("ceiling", hand.ceiling()),
                ("upper bound", hand.bound()),
                ("reference flow", hand.quick.as_ref().map(|quick| quick.cost)),
            ]
        }) {
            add(name, flow.map_or("none".into(), amount));
        }
        add("explored", format!("{} cells in {}", count(whole.expanded), elapsed(whole.time)));
        if let Some(route) = &whole.route {
            add("path", abridged(&route.cells));
        }
        write_facts(out, &facts)
    }
}

/// A short path whole, and a long one's two ends.
fn abridged(path: &[Cell]) -> String {
    let listed = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
    match path.len() {
        ..=24 => listed(path),
        len => format!(
            "{} … {} (--json or --output x.csv lists every cell)",
            listed(&path[..2]),
            listed(&path[len - 2..])
        ),
    }
}
