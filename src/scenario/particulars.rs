//! What each scenario has to say about a route, beyond its cost and moves.

use super::{Ground, Quote, Route, Scenario, Scene, bottleneck};
use crate::map::typed::cell_name;
use crate::number::{count, distance, grouped, walking_time};

impl Scene {
    /// Names and values, ready to show.
    pub fn particulars(&self, route: &Route) -> Vec<(&'static str, String)> {
        match self.scenario {
            Scenario::Grid => Vec::new(),
            Scenario::Mountains => {
                let survey = Ground::new(&self.map, self.rules).survey(&route.cells);
                vec![
                    ("Distance", distance(survey.distance)),
                    ("Ascent", format!("{} m", grouped(survey.ascent, 0))),
                    ("Descent", format!("{} m", grouped(survey.descent, 0))),
                    ("Steepest grade", format!("{}°", grouped(survey.steepest_grade, 1))),
                    ("Walking time", walking_time(survey.walking_time)),
                ]
            }
            Scenario::Knight => {
                let name = |cell| cell_name(cell, self.map.size());
                Vec::from_iter(
                    bottleneck(&self.map, &route.cells).map(|[from, to]| {
                        ("Bottleneck", format!("{} to {}", name(from), name(to)))
                    }),
                )
            }
            Scenario::Roads => {
                let quote = Quote::of(route);
                vec![
                    ("Reused segments", count(quote.reused as usize)),
                    ("New segments", count(quote.new as usize)),
                ]
            }
        }
    }
}
