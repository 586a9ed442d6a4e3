//! What each algorithm declares about itself.

use super::Algorithm;
use super::pseudocode::Line;

pub(crate) struct About {
    pub title: &'static str,
    /// Two sentences: how it works, and what it guarantees.
    pub description: &'static str,
    pub guarantee: Guarantee,
    pub needs_goal: bool,
    pub uses_heuristic: bool,
    /// Why it applies only where a scenario offers it, unless it applies to any space.
    pub only_for: Option<&'static str>,
    pub pseudocode: &'static [Line],
}

/// When an algorithm is sure to find a best path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guarantee {
    Always,
    /// If its weighted estimate is never too high.
    IfAdmissible,
    /// Never, for this reason.
    Never(&'static str),
}

pub(super) const AUTO: About = About {
    title: "Fastest exact",
    description: "Picks the fastest method for the map. It always finds a best path.",
    guarantee: Guarantee::Always,
    needs_goal: false,
    uses_heuristic: false,
    only_for: None,
    pseudocode: &[],
};

impl Algorithm {
    /// The name that people know it by.
    pub fn title(self) -> &'static str {
        self.about().title
    }

    /// Two sentences: how it works, and what it guarantees.
    pub fn description(self) -> &'static str {
        self.about().description
    }

    /// Whether it needs a goal.
    pub fn needs_goal(self) -> bool {
        self.about().needs_goal
    }

    /// Whether it uses [`Method::heuristic`](crate::search::Method::heuristic).
    pub fn uses_heuristic(self) -> bool {
        self.about().uses_heuristic
    }

    /// Whether it uses [`Method::weight`](crate::search::Method::weight).
    pub fn uses_weight(self) -> bool {
        self.about().guarantee == Guarantee::IfAdmissible
    }
}
