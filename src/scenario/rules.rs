//! The rules that say which moves are allowed and what they cost.

use std::sync::Arc;

use crate::choices::choices;
use crate::map::{Cell, CellSizes, Layer, Map, Runs, Spacing};

/// Every scenario's rules. A scenario ignores those of the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rules {
    /// Grid and mountains: which neighbours can be moved to.
    pub moves: Moves,
    /// Grid and mountains: what a diagonal move needs beside it.
    pub corners: Corners,
    /// Grid: the length of a diagonal move.
    pub diagonal: Diagonal,
    /// Grid: whose weight a move pays.
    pub weights: WeightRule,
    /// Grid: what lengths are measured in, where the cell size is known.
    #[cfg_attr(feature = "serde", serde(default))]
    pub lengths: LengthUnit,
    /// Grid: the side of the unit in cells. See [`Map::for_unit`].
    #[cfg_attr(feature = "serde", serde(default = "one_cell"))]
    pub unit_size: u32,
    /// Mountains: the cost model, or `None` for the map's default. See [`Rules::cost_model`].
    pub cost: Option<CostModel>,
    /// Mountains: what a metre up or down adds under `classic` and `ground`.
    pub climb: f64,
    /// Mountains: which water is looked for, except under `classic`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub water: Water,
    /// Mountains: every cell below this many metres is water. With `None`, `classic` takes 0, and
    /// the other cost models tell a sea bed from low dry land.
    pub sea_level: Option<f64>,
    /// Mountains: the steepest move allowed, in degrees. With `None` it is 60, except under `classic`.
    pub max_grade: Option<f64>,
    /// Mountains: the steepest ground that may be entered, in degrees.
    pub max_slope: Option<f64>,
    /// Mountains: what multiplies the friction of a cell on a trail.
    #[cfg_attr(feature = "serde", serde(default = "usual_trail_factor"))]
    pub trail_factor: f64,
    /// Mountains: which of the map's layers apply.
    #[cfg_attr(feature = "serde", serde(default))]
    pub uses: Uses,
    /// Grid and mountains: the side of a cell in metres, in place of what the map states.
    pub cell_size: Option<f64>,
}

/// A switch for each layer that lies over terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Uses {
    /// [`Map::friction`].
    pub friction: bool,
    /// [`Map::barriers`].
    pub barriers: bool,
    /// [`Map::trails`].
    pub trails: bool,
}

/// A layer, if the map has it and it is switched on.
type Used<'a, T> = Option<&'a Layer<T>>;

impl Uses {
    const ALL: Self = Self { friction: true, barriers: true, trails: true };

    /// A map's friction, barriers and trails, as far as they are switched on.
    pub(crate) fn layers_of(self, map: &Map) -> (Used<'_, f32>, Used<'_, bool>, Used<'_, bool>) {
        (
            map.friction().filter(|_| self.friction),
            map.barriers().filter(|_| self.barriers),
            map.trails().filter(|_| self.trails),
        )
    }
}

impl Default for Uses {
    fn default() -> Self {
        Self::ALL
    }
}

const fn usual_trail_factor() -> f64 {
    0.6
}

#[cfg(feature = "serde")]
fn one_cell() -> u32 {
    1
}

impl Rules {
    /// What a scenario's default rules start from.
    pub(super) const USUAL: Self = Self {
        moves: Moves::Four,
        corners: Corners::Strict,
        diagonal: Diagonal::Sqrt2,
        weights: WeightRule::Mean,
        lengths: LengthUnit::Metres,
        unit_size: 1,
        cost: None,
        climb: 20.0,
        water: Water::All,
        sea_level: None,
        max_grade: None,
        max_slope: None,
        trail_factor: usual_trail_factor(),
        uses: Uses::ALL,
        cell_size: None,
    };

    /// With the moves that a grid has by default once it has a cell size, which are those of real terrain.
    pub(crate) fn with_moves_over_ground(self) -> Self {
        Self { moves: Moves::Eight, corners: Corners::Cut, ..self }
    }

    /// The size of cells as it is given or [stated](crate::map::Georeference::spacing), `rows_down`
    /// rows below the map's north edge.
    pub fn spacing(&self, map: &Map, rows_down: f64) -> Option<Spacing> {
        let given = self.cell_size.map(|side| Spacing { east: side, south: side });
        given.or_else(|| Some(map.georeference.as_ref()?.spacing(rows_down)))
    }

    /// The ground size of the cell in the middle of the map, if it is known.
    pub fn middle_spacing(&self, map: &Map) -> Option<Spacing> {
        let middle = Cell::new(map.size().width() / 2, map.size().height() / 2);
        Some(self.cell_sizes(map)?.spacing(middle))
    }

    /// The cost model chosen, else `ground` where the cell size is known, else `classic`.
    pub fn cost_model(&self, map: &Map) -> CostModel {
        self.cost.unwrap_or(if self.knows_cell_size(map) {
            CostModel::Ground
        } else {
            CostModel::Classic
        })
    }

    pub(crate) fn knows_cell_size(&self, map: &Map) -> bool {
        self.cell_size.is_some() || map.georeference.is_some()
    }

    pub(super) fn cell_sizes(&self, map: &Map) -> Option<Arc<CellSizes>> {
        let Some(side) = self.cell_size else {
            return Some(CellSizes::of(map.georeference.as_ref()?, map.size()));
        };
        let runs = Runs::of(Spacing { east: side, south: side });
        Some(Arc::new(CellSizes::uniform(map.size(), runs)))
    }
}

choices! {
    /// Which neighbours can be moved to.
    pub enum Moves {
        /// Along rows and columns.
        Four = "4",
        /// Diagonally too.
        Eight = "8",
        /// A knight's moves too, where both cells that they cross are free.
        Sixteen = "16",
    }
}

choices! {
    /// What a diagonal move needs of the two cells beside it.
    pub enum Corners {
        /// Both must be free.
        Strict = "strict",
        /// One is enough.
        Cut = "cut",
        /// Neither is needed.
        Squeeze = "squeeze",
        /// `cut` on real terrain, `squeeze` under `classic`, and `strict` on a grid.
        Auto = "auto",
    }
}

choices! {
    /// Which water is looked for in real terrain.
    #[derive(Default)]
    pub enum Water {
        /// Seas and lakes.
        #[default]
        All = "all",
        /// Seas alone, as if the lakes were frozen.
        Sea = "sea",
        /// No water but what lies below a sea level that is given.
        None = "none",
    }
}

choices! {
    /// The length of a diagonal move on a grid.
    pub enum Diagonal {
        /// Its true length, √2.
        Sqrt2 = "sqrt2",
        /// 1.4, as in the textbooks that count 10 and 14.
        OnePointFour = "1.4",
        /// The same as a straight move.
        One = "1",
    }
}

choices! {
    /// Whose terrain weight a grid move pays.
    pub enum WeightRule {
        /// The mean of its two cells'.
        Mean = "mean",
        /// The entered cell's.
        Enter = "enter",
    }
}

choices! {
    /// What a grid measures lengths in, where its cell size is known.
    #[derive(Default)]
    pub enum LengthUnit {
        /// True metres on the ground.
        #[default]
        Metres = "metres",
        /// Cells, as where it is not.
        Cells = "cells",
    }
}

choices! {
    /// What a move over mountains costs.
    pub enum CostModel {
        /// 1840 straight or 2601 diagonal, plus the climb.
        Classic = "classic",
        /// Its ground length in metres, plus the climb.
        Ground = "ground",
        /// Seconds, at the speed of Tobler's hiking function.
        Hiking = "hiking",
        /// Seconds, by Naismith's rule with Langmuir's corrections, as GRASS's `r.walk` has it.
        Naismith = "naismith",
    }
}

impl CostModel {
    /// Whether its costs are seconds.
    pub fn is_time(self) -> bool {
        matches!(self, Self::Hiking | Self::Naismith)
    }
}
