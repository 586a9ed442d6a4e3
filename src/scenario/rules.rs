//! The rules that say which moves are allowed and what they cost.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::{RuleError, Scenario};
use crate::map::{Cell, CellSizes, Map, Spacing};

/// Every scenario's rules. A scenario ignores those of the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Grid and mountains: whether diagonal moves are allowed.
    pub moves: Moves,
    /// Grid and mountains: what a diagonal move needs beside it.
    pub corners: Corners,
    /// Grid: the length of a diagonal move.
    pub diagonal: Diagonal,
    /// Grid: whose weight a move pays.
    pub weights: WeightRule,
    /// Mountains: the cost model, or `None` for the map's default. See [`Rules::cost_model`].
    pub cost: Option<CostModel>,
    /// Mountains: what a metre up or down adds under `classic` and `ground`.
    pub climb: f64,
    /// Mountains: which water is looked for, except under `classic`.
    #[serde(default)]
    pub water: Water,
    /// Mountains: every cell below this many metres is water. With `None`, `classic` takes 0, and
    /// the other cost models tell a sea bed from low dry land.
    pub sea_level: Option<f64>,
    /// Mountains: the steepest move allowed, in degrees. With `None` it is 60, except under `classic`.
    pub max_grade: Option<f64>,
    /// Mountains: the steepest ground that may be entered, in degrees.
    pub max_slope: Option<f64>,
    /// Mountains: the side of a cell in metres, in place of what the map states.
    pub cell_size: Option<f64>,
}

impl Rules {
    /// A scenario's default rules.
    pub fn new(scenario: Scenario) -> Self {
        let (moves, corners) = match scenario {
            Scenario::Mountains => (Moves::Eight, Corners::Auto),
            _ => (Moves::Four, Corners::Strict),
        };
        Self {
            moves,
            corners,
            diagonal: Diagonal::Sqrt2,
            weights: WeightRule::Mean,
            cost: None,
            climb: 20.0,
            water: Water::All,
            sea_level: None,
            max_grade: None,
            max_slope: None,
            cell_size: None,
        }
    }

    /// Whether every number is in its range.
    pub fn check(&self) -> Result<(), RuleError> {
        let settings = [
            ("the climb weight", Some(self.climb), 0.0..=1e6, "from 0 to 1,000,000"),
            ("the sea level", self.sea_level, -1e30..=1e30, "a number of metres"),
            ("the greatest grade", self.max_grade, 0.0..=90.0, "from 0 to 90 degrees"),
            ("the greatest slope", self.max_slope, 0.0..=90.0, "from 0 to 90 degrees"),
            ("the cell size", self.cell_size, 1e-6..=1e7, "from 0.000001 to 10,000,000 metres"),
        ];
        settings.into_iter().try_for_each(|(name, value, allowed, range)| match value {
            Some(value) if !allowed.contains(&value) => {
                Err(RuleError::OutOfRange { name, value, range })
            }
            _ => Ok(()),
        })
    }

    /// The size of cells as it is given or [stated](crate::map::Georeference::spacing), `rows_down`
    /// rows below the map's north edge.
    pub fn spacing(&self, map: &Map, rows_down: f64) -> Option<Spacing> {
        let given = self.cell_size.map(|side| Spacing { east: side, south: side });
        given.or_else(|| Some(map.georeference.as_ref()?.spacing(rows_down)))
    }

    /// The ground size of the cell in the middle of the map, if it is known.
    pub fn middle_spacing(&self, map: &Map) -> Option<Spacing> {
        let size = map.size();
        match &map.georeference {
            Some(place) if self.cell_size.is_none() => Some(
                CellSizes::of(place, size).spacing(Cell::new(size.width() / 2, size.height() / 2)),
            ),
            _ => self.spacing(map, 0.0),
        }
    }

    /// The corner rule that applies in a scenario, which is never [`Corners::Auto`].
    pub fn corner_rule(&self, scenario: Scenario, map: &Map) -> Corners {
        match (self.corners, scenario, self.cost_model(map)) {
            (Corners::Auto, Scenario::Mountains, CostModel::Classic) => Corners::Squeeze,
            (Corners::Auto, Scenario::Mountains, _) => Corners::Cut,
            (Corners::Auto, ..) => Corners::Strict,
            (chosen, ..) => chosen,
        }
    }

    /// The cost model chosen, else `ground` where the cell size is known, else `classic`.
    pub fn cost_model(&self, map: &Map) -> CostModel {
        let known = self.cell_size.is_some() || map.georeference.is_some();
        self.cost.unwrap_or(if known { CostModel::Ground } else { CostModel::Classic })
    }
}

/// Which neighbours can be moved to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
pub enum Moves {
    /// Along rows and columns.
    #[serde(rename = "4")]
    #[strum(serialize = "4")]
    Four,
    /// Diagonally too.
    #[serde(rename = "8")]
    #[strum(serialize = "8")]
    Eight,
}

/// What a diagonal move needs of the two cells beside it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Corners {
    /// Both must be free.
    Strict,
    /// One is enough.
    Cut,
    /// Neither is needed.
    Squeeze,
    /// `cut` on real terrain, `squeeze` under `classic`, and `strict` on a grid.
    Auto,
}

/// Which water is looked for in real terrain.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Water {
    /// Seas and lakes.
    #[default]
    All,
    /// Seas alone, as if the lakes were frozen.
    Sea,
    /// No water but what lies below a sea level that is given.
    None,
}

/// The length of a diagonal move on a grid.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
pub enum Diagonal {
    /// Its true length, √2.
    #[serde(rename = "sqrt2")]
    #[strum(serialize = "sqrt2")]
    Sqrt2,
    /// 1.4, as in the textbooks that count 10 and 14.
    #[serde(rename = "1.4")]
    #[strum(serialize = "1.4")]
    OnePointFour,
    /// The same as a straight move.
    #[serde(rename = "1")]
    #[strum(serialize = "1")]
    One,
}

/// Whose terrain weight a grid move pays.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum WeightRule {
    /// The mean of its two cells'.
    Mean,
    /// The entered cell's.
    Enter,
}

/// What a move over mountains costs.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum CostModel {
    /// 1840 straight or 2601 diagonal, plus the climb.
    Classic,
    /// Its ground length in metres, plus the climb.
    Ground,
    /// Seconds, at the speed of Tobler's hiking function.
    Hiking,
}
