//! What one method found, as text and as JSON.

use std::io::{self, Write};
use std::sync::Arc;

use crate::Progress;
use crate::document::describe;
use crate::formats::rounded;
use crate::map::{Cell, Projection};
use crate::number::{amount, count, elapsed};
use crate::scenario::{
    Graph, HandMethod, Journey, Outcome, Quote, Route, Scenario, Scene, SearchError, Verdict,
};
use crate::search::{Algorithm, Method};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::cli::facts::Facts;
use crate::cli::write_facts;

/// An answer as JSON. The path can have millions of cells, so it is written from where it is.
#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    pub facts: Value,
    pub path: &'a [Cell],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coordinates: Option<Coordinates<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<Self>,
}

/// The longitude and latitude of each cell of a path.
pub struct Coordinates<'a>(Projection, &'a [Cell]);

impl Serialize for Coordinates<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let places = self.1.iter().map(|&cell| self.0.lat_lon(cell).map(rounded));
        out.collect_seq(places.map(|place| place.map(|it| [it.longitude, it.latitude])))
    }
}

/// What one method found.
pub struct Answer<'a> {
    scene: &'a Scene,
    graph: &'a Graph,
    method: Method,
    stops: Vec<Cell>,
    journey: Arc<Journey>,
    verdict: Option<Verdict>,
    /// Where there is no path, the rule that is the cause.
    barrier: Option<String>,
    assumed: &'a Facts,
    hand: Option<HandMethod>,
}

impl<'a> Answer<'a> {
    /// `searched` is what the search for a picture or a surface found, if no other is wanted.
    pub fn new(
        scene: &'a Scene,
        graph: &'a Graph,
        method: Method,
        assumed: &'a Facts,
        searched: Option<Arc<Journey>>,
    ) -> Result<Self, SearchError> {
        let progress = Progress::default();
        let stops = graph.stops_of(scene, &progress)?;
        let journey = match searched {
            Some(journey) => journey,
            None => Arc::new(graph.journey(&stops, method, &progress)?),
        };
        let judge = |route| {
            if graph.is_exact(method) {
                Ok(Verdict::Optimal)
            } else {
                graph.verdict(&stops, method, route, &progress)
            }
        };
        let verdict = journey.whole.route.as_ref().map(judge).transpose()?;
        let failed_leg = journey.legs().iter().position(|leg| leg.route.is_none());
        let barrier =
            failed_leg.and_then(|leg| graph.barrier(*stops.get(leg)?, *stops.get(leg + 1)?));
        let hand = matches!(method.algorithm, Algorithm::Quick | Algorithm::PrunedDfs)
            .then(|| graph.hand_method(stops[0], stops[1]))
            .flatten();
        Ok(Self { scene, graph, method, stops, journey, verdict, barrier, assumed, hand })
    }

    pub fn route(&self) -> Option<&Route> {
        self.journey.whole.route.as_ref()
    }

    pub fn has_goal(&self) -> bool {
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
        if let Some(route) = route.filter(|route| !route.waypoints.is_empty()) {
            figures["waypoints"] = json!(route.waypoints);
        }
        match (route, self.scene.scenario) {
            (Some(route), Scenario::Mountains) => {
                figures["ground"] = json!(self.graph.survey(&route.cells))
            }
            (Some(route), Scenario::Grid) if self.scene.measures_metres() => {
                figures["distance_m"] = json!(self.graph.distance_of(route))
            }
            (Some(route), Scenario::Knight) => {
                figures["bottleneck"] = json!(self.graph.bottleneck(&route.cells))
            }
            (Some(route), Scenario::Roads) => figures["quote"] = json!(Quote::of(route)),
            _ => {}
        }
        figures
    }

    pub fn report(&self) -> Report<'_> {
        let (mut report, whole) = (self.figures(&self.journey.whole), &self.journey.whole);
        report["scenario"] = json!(self.scene.scenario);
        report["algorithm"] = json!(self.method.algorithm);
        report["verdict"] = json!(self.verdict.as_ref().map(Verdict::to_string));
        if self.journey.legs().len() > 1 {
            report["legs"] = self.journey.legs().iter().map(|leg| self.figures(leg)).collect();
        }
        if let Some(number) = self.nearest_start() {
            report["nearest"] =
                json!({ "number": number, "name": self.scene.name_of(self.stops[0]) });
        }
        if let Some(barrier) = &self.barrier {
            report["reason"] = json!(barrier);
        }
        for (key, value) in &self.assumed.keys {
            report[key] = value.clone();
        }
        if let Some(hand) = &self.hand {
            let reference = hand.quick.as_ref().map(|quick| quick.cost);
            report["hand_method"] = json!({ "ceiling": hand.ceiling(), "bound": hand.bound(), "reference_flow": reference });
        }
        let path = whole.route.as_ref().map_or(&[][..], |route| &route.cells);
        let coordinates = Projection::new(&self.scene.map).ok().map(|it| Coordinates(it, path));
        Report { facts: report, path, coordinates, rivals: Vec::new() }
    }

    /// The number of the start that the route takes, from 1, where there are several.
    fn nearest_start(&self) -> Option<usize> {
        let start = self.route().filter(|_| !self.scene.other_starts.is_empty())?.cells[0];
        Some(self.scene.starts().position(|other| other == start)? + 1)
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (scenario, whole) = (self.scene.scenario, &self.journey.whole);
        let result = |outcome: &Outcome| {
            outcome.route.as_ref().map_or("no path".into(), |route| describe(scenario, route))
        };
        let mut facts = vec![("algorithm".to_string(), self.method.title())];
        let mut add = |name: &str, value: String| facts.push((name.into(), value));
        if self.has_goal() || whole.route.is_some() {
            let reason = self.barrier.as_ref().map_or_default(|barrier| format!(": {barrier}"));
            add("result", result(whole) + &reason);
        }
        for (index, leg) in
            self.journey.legs().iter().enumerate().filter(|_| self.journey.legs().len() > 1)
        {
            add(&format!("  {} to {}", self.stops[index], self.stops[index + 1]), result(leg));
        }
        if let Some(number) = self.nearest_start() {
            let name =
                self.scene.name_of(self.stops[0]).map_or(self.stops[0].to_string(), String::from);
            add("nearest", format!("start {number}, {}", name.replace(char::is_control, " ")));
        }
        self.verdict.iter().for_each(|verdict| add("verdict", verdict.to_string()));
        for (name, value) in whole.route.iter().flat_map(|route| self.graph.route_facts(route)) {
            add(&name.to_lowercase(), value);
        }
        self.assumed.lines.iter().for_each(|(name, value)| add(name, value.clone()));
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
            add(
                if route.waypoints.is_empty() { "path" } else { "waypoints" },
                abridged(route.points()),
            );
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
            "{} … {} (--json or --output x.csv lists them all)",
            listed(&path[..2]),
            listed(&path[len - 2..])
        ),
    }
}
