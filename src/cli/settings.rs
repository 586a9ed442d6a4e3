//! The options that choose the search and the rules.

use crate::number::parse_angle;
use crate::scenario::{
    Corners, CostModel, Diagonal, LengthUnit, Moves, Scenario, Scene, Water, WeightRule,
};
use crate::search::{Algorithm, Heuristic, Method, NeighbourOrder, Ties};
use clap::Args;

use super::options::{one_of, refuse_unused};

fn angle(text: &str) -> Result<f64, &'static str> {
    parse_angle(text).ok_or("expected degrees, such as 15, or a percentage, such as 8%")
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Search and rules")]
pub struct Settings {
    /// The search; name several, with commas, to compare them
    #[arg(long, value_delimiter = ',', value_parser = one_of::<Algorithm>())]
    pub algorithm: Vec<Algorithm>,
    /// The estimate that guides astar, greedy and jps
    #[arg(long, value_parser = one_of::<Heuristic>())]
    heuristic: Option<Heuristic>,
    /// What astar multiplies its estimate by
    #[arg(long)]
    weight: Option<f64>,
    /// Let astar open a settled cell again when it finds a cheaper path to it
    #[arg(long)]
    reopen: bool,
    /// Grid: straighten the route into lines that touch no wall
    #[arg(long)]
    smooth: bool,
    /// Which of several equally good cells goes next
    #[arg(long, value_parser = one_of::<Ties>())]
    ties: Option<Ties>,
    /// The order in which neighbours are tried, such as N,S,W,E
    #[arg(long)]
    order: Option<NeighbourOrder>,
    /// Straight moves only, diagonal ones too, or a knight's as well
    #[arg(long, value_parser = one_of::<Moves>())]
    moves: Option<Moves>,
    /// How many cells beside a diagonal must be free: both, one or neither
    #[arg(long, value_parser = one_of::<Corners>())]
    corners: Option<Corners>,
    /// Grid: a diagonal's length
    #[arg(long, value_parser = one_of::<Diagonal>())]
    diagonal: Option<Diagonal>,
    /// Grid: pay the mean of two cells' weights, or the entered cell's
    #[arg(long, value_parser = one_of::<WeightRule>())]
    weights: Option<WeightRule>,
    /// Grid: the side in cells of a square unit, which its top left cell names [default: 1]
    #[arg(long, value_name = "CELLS")]
    unit_size: Option<u32>,
    /// Grid with a cell size: what lengths are measured in
    #[arg(long, value_parser = one_of::<LengthUnit>())]
    lengths: Option<LengthUnit>,
    /// Mountains: what a move costs
    #[arg(long, value_parser = one_of::<CostModel>())]
    cost: Option<CostModel>,
    /// Mountains: what a metre up or down adds [default: 20]
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    climb: Option<f64>,
    /// Mountains: which water to find and block [default: all]
    #[arg(long, value_parser = one_of::<Water>())]
    water: Option<Water>,
    /// Mountains: take every cell below this for water
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    sea_level: Option<f64>,
    /// Mountains: forbid steeper moves, up or down; in degrees, or as 8% [default: 60]
    #[arg(long, value_name = "ANGLE", value_parser = angle)]
    max_grade: Option<f64>,
    /// Mountains: block cells on steeper ground
    #[arg(long, value_name = "ANGLE", value_parser = angle)]
    max_slope: Option<f64>,
}

impl Settings {
    /// Fails if an option would have no effect.
    pub fn apply(&self, scene: &mut Scene) -> Result<(), String> {
        let measured_seconds = scene.measures_seconds();
        let rules = &mut scene.rules;
        rules.moves = self.moves.unwrap_or(rules.moves);
        rules.corners = self.corners.unwrap_or(rules.corners);
        rules.diagonal = self.diagonal.unwrap_or(rules.diagonal);
        rules.weights = self.weights.unwrap_or(rules.weights);
        rules.lengths = self.lengths.unwrap_or(rules.lengths);
        rules.unit_size = self.unit_size.unwrap_or(rules.unit_size);
        rules.cost = self.cost.or(rules.cost);
        rules.climb = self.climb.unwrap_or(rules.climb);
        rules.water = self.water.unwrap_or(rules.water);
        rules.sea_level =
            self.sea_level.or(rules.sea_level.filter(|_| self.water != Some(Water::None)));
        rules.max_grade = self.max_grade.or(rules.max_grade);
        rules.max_slope = self.max_slope.or(rules.max_slope);
        if scene.measures_seconds() != measured_seconds {
            // Its limits are in the other unit.
            scene.isochrones.clear();
        }

        if let Some((&algorithm, rivals)) = self.algorithm.split_first() {
            // A saved heuristic or weight belongs to the saved algorithm.
            let like_saved = |algorithm| Method {
                ties: scene.method.ties,
                order: scene.method.order,
                ..Method::from(algorithm)
            };
            (scene.method, scene.rivals) =
                (like_saved(algorithm), rivals.iter().copied().map(like_saved).collect());
        }
        for method in std::iter::once(&mut scene.method).chain(&mut scene.rivals) {
            method.heuristic = self.heuristic.unwrap_or(method.heuristic);
            method.weight = self.weight.unwrap_or(method.weight);
            method.reopen |= self.reopen;
            method.smooth |= self.smooth;
            method.ties = self.ties.unwrap_or(method.ties);
            method.order = self.order.unwrap_or(method.order);
        }
        self.check_any_angle(scene)?;
        self.check_rules(scene).and_then(|()| self.check_search(scene))
    }

    /// Straight lines have their own rules, which an option may repeat but not change.
    fn check_any_angle(&self, scene: &Scene) -> Result<(), String> {
        let follows_rules = !scene.methods().all(Method::is_any_angle);
        let purpose = "routes that go from cell to cell, and not for theta or --smooth";
        refuse_unused(&[
            (
                "--corners",
                matches!(self.corners, Some(Corners::Cut | Corners::Squeeze)),
                follows_rules,
                purpose,
            ),
            (
                "--diagonal",
                self.diagonal.is_some_and(|it| it != Diagonal::Sqrt2),
                follows_rules,
                purpose,
            ),
            ("--weights", self.weights == Some(WeightRule::Enter), follows_rules, purpose),
        ])
    }

    fn check_rules(&self, scene: &Scene) -> Result<(), String> {
        let (scenario, rules) = (scene.scenario, scene.rules);
        let (is_grid, is_terrain) = (scenario == Scenario::Grid, scenario == Scenario::Mountains);
        let has_moves =
            is_grid || is_terrain || scenario == Scenario::Roads && rules.moves == Moves::Four;
        let has_diagonals = (is_grid || is_terrain) && rules.moves != Moves::Four;
        let model = is_terrain.then(|| rules.cost_model(&scene.map));
        let counts_climb = model.is_some_and(|model| !model.is_time());
        let finds_water = model.is_some_and(|model| model != CostModel::Classic);
        refuse_unused(&[
            ("--moves", self.moves.is_some(), has_moves, "grids and mountains"),
            (
                "--corners",
                self.corners.is_some(),
                // Straight moves keep to the strict rule.
                has_diagonals || has_moves && rules.corners == Corners::Strict,
                "grids and mountains with --moves 8 or 16",
            ),
            (
                "--diagonal",
                self.diagonal.is_some(),
                is_grid && has_diagonals,
                "grids with --moves 8",
            ),
            ("--weights", self.weights.is_some(), is_grid, "grids"),
            (
                "--lengths",
                self.lengths.is_some(),
                is_grid && rules.knows_cell_size(&scene.map),
                "grids with a cell size",
            ),
            ("--unit-size", self.unit_size.is_some(), is_grid, "grids"),
            ("--smooth", self.smooth, is_grid, "grids"),
            ("--cost", self.cost.is_some(), is_terrain, "mountains"),
            (
                "--climb",
                self.climb.is_some(),
                counts_climb,
                "mountains under --cost classic or ground",
            ),
            (
                "--water",
                self.water.is_some(),
                finds_water,
                "mountains under any --cost but classic",
            ),
            ("--sea-level", self.sea_level.is_some(), is_terrain, "mountains"),
            ("--max-grade", self.max_grade.is_some(), is_terrain, "mountains"),
            ("--max-slope", self.max_slope.is_some(), is_terrain, "mountains"),
        ])
    }

    fn check_search(&self, scene: &Scene) -> Result<(), String> {
        let any =
            |test: fn(Algorithm) -> bool| scene.methods().any(|method| test(method.algorithm));
        let estimates = any(Algorithm::uses_heuristic) && scene.scenario != Scenario::Knight;
        let weighs = any(Algorithm::uses_weight);
        let is_named = any(|algorithm| algorithm != Algorithm::Auto);
        refuse_unused(&[
            (
                "--heuristic",
                self.heuristic.is_some(),
                estimates,
                "--algorithm astar, greedy or jps, except with the knight",
            ),
            ("--weight", self.weight.is_some(), weighs, "--algorithm astar or jps"),
            ("--reopen", self.reopen, any(|it| it == Algorithm::Astar), "--algorithm astar"),
            ("--ties", self.ties.is_some(), is_named, "any --algorithm but auto"),
            ("--order", self.order.is_some(), is_named, "any --algorithm but auto"),
        ])
    }

    /// Whether it asks for any search but `auto`.
    pub fn names_search(&self) -> bool {
        self.algorithm.iter().any(|&algorithm| algorithm != Algorithm::Auto)
    }

    /// Turns a plain Dijkstra that nobody asked for by name into `auto`, which is faster.
    pub fn prefer_auto(&self, scene: &mut Scene) {
        let is_plain = Method { smooth: false, ..scene.method } == Method::default();
        if self.algorithm.is_empty() && is_plain && scene.rivals.is_empty() {
            scene.method.algorithm = Algorithm::Auto;
        }
    }
}
