//! The options that several commands share.

use std::path::Path;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pathscope::Progress;
use pathscope::formats::{self, FileError, GridUnit, Opened, ReadOptions, VerticalUnit};
use pathscope::map::typed::parse_cell;
use pathscope::scenario::{Corners, CostModel, Diagonal, Moves, Scenario, Scene, WeightRule};
use pathscope::search::{Algorithm, Heuristic, Method, NeighbourOrder, Ties};
use strum::VariantArray;

use super::failure::about;

pub const RACE_LIMIT: &str = "a race has at most four algorithms";

/// Parses one of an enum's names, and lists them in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray
        + FromStr<Err = strum::ParseError>
        + Into<&'static str>
        + Copy
        + Send
        + Sync
        + 'static,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&variant| variant.into()))
        .try_map(|name| name.parse::<T>())
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading the file")]
pub struct Reading {
    /// What to open it as
    #[arg(long, value_parser = one_of::<Scenario>())]
    pub scenario: Option<Scenario>,
    /// The unit of an ASCII grid's coordinates
    #[arg(long, value_parser = one_of::<GridUnit>())]
    units: Option<GridUnit>,
    /// The unit of its elevations
    #[arg(long, value_parser = one_of::<VerticalUnit>())]
    z_unit: Option<VerticalUnit>,
    /// The side of a cell, in place of what the file states
    #[arg(long, value_name = "METRES")]
    cell_size: Option<f64>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            scenario: self.scenario,
            units: self.units,
            z_unit: self.z_unit,
            cell_size: self.cell_size,
        }
    }

    pub fn open(&self, path: &Path) -> Result<Opened, FileError> {
        formats::read(path, &self.options(), &Progress::default())
    }

    /// Opens a file that leaves no question open about its units.
    pub fn open_for_routing(&self, path: &Path) -> Result<Scene, FileError> {
        let opened = self.open(path)?;
        opened.question.map_or(Ok(opened.scene), |question| Err(FileError::new(path, question)))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Ends")]
pub struct Stops {
    /// The start: X,Y from 0 at the top left; B3; latitude,longitude; or 376500E 3798000N
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    from: Option<String>,
    /// The goal
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    to: Option<String>,
    /// A stop on the way; repeat it for more
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    via: Vec<String>,
}

impl Stops {
    pub fn apply(&self, scene: &mut Scene, path: &Path) -> Result<(), FileError> {
        let cell = |option: &str, text: &String| {
            parse_cell(text, &scene.map)
                .map_err(|error| format!("{option}: {error}"))
                .map_err(about(path))
        };
        scene.start =
            self.from.as_ref().map(|text| cell("--from", text)).transpose()?.or(scene.start);
        scene.goal = self.to.as_ref().map(|text| cell("--to", text)).transpose()?.or(scene.goal);
        if !self.via.is_empty() {
            scene.via =
                self.via.iter().map(|text| cell("--via", text)).collect::<Result<_, _>>()?;
        }
        Ok(())
    }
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
    /// Which of several equally good cells goes next
    #[arg(long, value_parser = one_of::<Ties>())]
    ties: Option<Ties>,
    /// The order in which neighbours are tried, such as N,S,W,E
    #[arg(long)]
    order: Option<NeighbourOrder>,
    /// Straight moves only, or diagonal ones too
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
    /// Mountains: what a move costs
    #[arg(long, value_parser = one_of::<CostModel>())]
    cost: Option<CostModel>,
    /// Mountains: what a metre up or down adds [default: 20]
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    climb: Option<f64>,
    /// Mountains: block cells below this [default: 0]
    #[arg(long, value_name = "METRES", allow_negative_numbers = true)]
    sea_level: Option<f64>,
    /// Mountains: forbid steeper moves, up or down
    #[arg(long, value_name = "DEGREES")]
    max_grade: Option<f64>,
    /// Mountains: block cells on steeper ground
    #[arg(long, value_name = "DEGREES")]
    max_slope: Option<f64>,
}

impl Settings {
    pub fn apply(&self, scene: &mut Scene) {
        let rules = &mut scene.rules;
        rules.moves = self.moves.unwrap_or(rules.moves);
        rules.corners = self.corners.unwrap_or(rules.corners);
        rules.diagonal = self.diagonal.unwrap_or(rules.diagonal);
        rules.weights = self.weights.unwrap_or(rules.weights);
        rules.cost = self.cost.or(rules.cost);
        rules.climb = self.climb.unwrap_or(rules.climb);
        rules.sea_level = self.sea_level.unwrap_or(rules.sea_level);
        rules.max_grade = self.max_grade.or(rules.max_grade);
        rules.max_slope = self.max_slope.or(rules.max_slope);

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
            method.ties = self.ties.unwrap_or(method.ties);
            method.order = self.order.unwrap_or(method.order);
        }
    }

    /// Turns a plain Dijkstra that nobody asked for by name into `auto`, which is faster.
    pub fn prefer_auto(&self, scene: &mut Scene) {
        if self.algorithm.is_empty() && scene.method == Method::default() && scene.rivals.is_empty()
        {
            scene.method = Algorithm::Auto.into();
        }
    }
}
