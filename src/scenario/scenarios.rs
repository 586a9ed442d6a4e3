//! The list of scenarios.

use std::sync::LazyLock;

use strum::VariantArray;

use super::declaration::Declaration;
use super::rules::{Corners, Rules};
use crate::choices::choices;
use crate::map::Map;
use crate::search::Algorithm;

choices! {
    /// A kind of map, with its own moves and costs.
    pub enum Scenario {
        /// Walls and terrain weights.
        Grid = "grid",
        /// Elevations.
        Mountains = "mountains",
        /// A knight seeking the path of greatest flow.
        Knight = "knight",
        /// The cheapest of the shortest roads.
        Roads = "roads",
    }
}

impl Scenario {
    pub(crate) fn declaration(self) -> &'static Declaration {
        match self {
            Self::Grid => &super::grid::DECLARATION,
            Self::Mountains => &super::mountains::DECLARATION,
            Self::Knight => &super::knight::DECLARATION,
            Self::Roads => &super::roads::DECLARATION,
        }
    }

    /// The algorithms that can be watched in this scenario. [`Algorithm::Auto`] works in all.
    pub fn algorithms(self) -> &'static [Algorithm] {
        static LISTS: LazyLock<Vec<Vec<Algorithm>>> = LazyLock::new(|| {
            let is_general =
                |it: &&Algorithm| **it != Algorithm::Auto && it.about().only_for.is_none();
            let general = Algorithm::VARIANTS.iter().filter(is_general);
            let offered = |it: &Scenario| general.clone().chain(it.declaration().own_algorithms);
            Scenario::VARIANTS.iter().map(|it| offered(it).copied().collect()).collect()
        });
        &LISTS[self as usize]
    }

    /// Whether costs add up to one number, which stops on the way and cost surfaces need.
    pub fn adds_costs(self) -> bool {
        self.declaration().adds_costs
    }

    /// The name with a capital.
    pub fn title(self) -> &'static str {
        self.declaration().title
    }

    /// What a route's value is called.
    pub fn measure(self) -> &'static str {
        self.declaration().measure
    }
}

impl Algorithm {
    /// Its [description](Algorithm::description) in one scenario's terms.
    pub fn description_in(self, scenario: Scenario) -> &'static str {
        let own = scenario.declaration().descriptions.iter().find(|(of, _)| *of == self);
        own.map_or(self.description(), |(_, description)| description)
    }

    /// The first sentence of that, which says how it works and not what it guarantees.
    pub(crate) fn working_in(self, scenario: Scenario) -> &'static str {
        self.description_in(scenario).split_inclusive('.').next().unwrap_or_default()
    }
}

impl Rules {
    /// A scenario's default rules.
    pub fn new(scenario: Scenario) -> Self {
        scenario.declaration().rules
    }

    /// The corner rule that applies in a scenario, which is never [`Corners::Auto`].
    pub fn corner_rule(&self, scenario: Scenario, map: &Map) -> Corners {
        match self.corners {
            Corners::Auto => (scenario.declaration().auto_corners)(self, map),
            chosen => chosen,
        }
    }
}
