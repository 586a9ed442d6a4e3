//! The reading that the import sheet is building, before any of it is drawn.

use super::colours::Colours;
use crate::formats::{
    Count, Format, Legend, Price, Prices, Raster, ReadOptions, Reading, ValueKind,
};
use crate::scenario::Scenario;

/// Past this many values, the rest share one row.
const MOST_ROWS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Each value has its own row.
    Table,
    Costs,
    Heights,
    TerrainRgb,
    Terrarium,
    Knight,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    /// As a legend names it, or `None` for all the values that no other row has.
    pub key: Option<String>,
    pub cells: usize,
    /// As `0xrrggbb`.
    pub colour: Option<u32>,
    pub price: Price,
    /// The end that this letter marks.
    pub end: Option<&'static str>,
}

#[derive(Clone, PartialEq)]
pub struct Draft {
    /// Why the file is asked about.
    pub doubt: Option<&'static str>,
    pub mode: Mode,
    pub rows: Vec<Row>,
    /// The legend that the rows began as. It may say more than they can, so it stands until they change.
    first: (Legend, Vec<Row>),
}

impl Draft {
    pub fn new(raster: &Raster, options: &ReadOptions) -> Self {
        let choice = raster.choose_reading(options);
        let legend = match &choice.reading {
            Reading::Legend(legend) => legend.clone(),
            _ => usual_walls(raster),
        };
        let mode = match choice.reading {
            Reading::Heights if choice.doubt.is_none() => Mode::Heights,
            Reading::TerrainRgb => Mode::TerrainRgb,
            Reading::Terrarium => Mode::Terrarium,
            Reading::Costs => Mode::Costs,
            _ if choice.doubt.is_some() => likely_encoding(raster).unwrap_or(Mode::Table),
            _ => Mode::Table,
        };
        let (mut rows, mut legend) = (rows(raster, &legend), legend);
        // A map of nothing but walls is no place to start from.
        if rows.iter().all(|row| row.price == Price::Wall) {
            legend = Legend::walls("");
            rows = self::rows(raster, &legend);
        }
        Self { doubt: choice.doubt, mode, first: (legend, rows.clone()), rows }
    }

    pub fn modes(raster: &Raster) -> &'static [Mode] {
        use Mode::*;
        match raster.description.kind {
            _ if raster.description.format == Format::Table => &[Table, Costs, Heights, Knight],
            ValueKind::Number | ValueKind::Grey { .. } => &[Table, Costs, Heights],
            ValueKind::Character if raster.description.format == Format::Characters => {
                &[Table, Costs, Heights]
            }
            ValueKind::Colour => &[Table, TerrainRgb, Terrarium],
            ValueKind::Character | ValueKind::Tile => &[Table],
        }
    }

    /// Some options, with this reading in the place of theirs.
    pub fn options(&self, others: &ReadOptions) -> ReadOptions {
        let reading = match self.mode {
            Mode::Table => Some(Reading::Legend(self.legend())),
            Mode::Costs => Some(Reading::Costs),
            Mode::Heights => Some(Reading::Heights),
            Mode::TerrainRgb => Some(Reading::TerrainRgb),
            Mode::Terrarium => Some(Reading::Terrarium),
            Mode::Knight => None,
        };
        let is_terrain = reading.as_ref().is_some_and(|it| it.scenario() == Scenario::Mountains);
        ReadOptions {
            scenario: reading.is_none().then_some(Scenario::Knight),
            z_unit: others.z_unit.filter(|_| is_terrain),
            cell_size: others.cell_size.filter(|_| reading.is_some()),
            reading,
            ..others.clone()
        }
    }

    fn legend(&self) -> Legend {
        if self.rows == self.first.1 {
            return self.first.0.clone();
        }
        let priced = self.rows.iter().filter(|row| row.end.is_none());
        Legend {
            entries: priced.filter_map(|row| Some((row.key.clone()?, row.price))).collect(),
            otherwise: self.rows.iter().find(|row| row.key.is_none()).map(|row| row.price),
        }
    }

    /// Makes the walls free, and all else walls.
    pub fn swap_walls(&mut self) {
        for row in self.rows.iter_mut().filter(|row| row.end.is_none()) {
            row.price = if row.price == Price::Wall { Price::FREE } else { Price::Wall };
        }
    }
}

fn usual_walls(raster: &Raster) -> Legend {
    let as_walls = ReadOptions { reading: Some(Reading::Walls), ..ReadOptions::default() };
    match raster.choose_reading(&as_walls).reading {
        Reading::Legend(legend) => legend,
        _ => Legend::default(),
    }
}

/// Heights on Earth have a red of 1 or 2 in Terrain-RGB, and one near 128 in Terrarium.
fn likely_encoding(raster: &Raster) -> Option<Mode> {
    let red = |colour: f32| colour as u32 >> 16;
    let has_reds = |reds: std::ops::RangeInclusive<u32>| {
        raster.description.kind == ValueKind::Colour
            && raster.values.runs().all(|(colour, _)| reds.contains(&red(colour)))
    };
    has_reds(1..=2).then_some(Mode::TerrainRgb).or(has_reds(120..=162).then_some(Mode::Terrarium))
}

fn rows(raster: &Raster, legend: &Legend) -> Vec<Row> {
    const MOST_SHADES: usize = 24;
    let Raster { values, description } = raster;
    let (kind, prices) = (description.kind, Prices::new(legend, description.kind).ok());
    let colours = Colours::of(raster);
    let letters = prices.as_ref().map_or([None; 2], |prices| raster.end_letters(prices));
    let row = |(value, cells): Count| Row {
        key: Some(kind.name(value)),
        cells,
        colour: colours.of_value(value),
        price: prices.as_ref().and_then(|prices| prices.of(value)).unwrap_or(Price::FREE),
        end: ["start", "goal"]
            .into_iter()
            .zip(letters)
            .find(|it| it.1 == Some(value))
            .map(|it| it.0),
    };

    let mut counts = values.counts(if kind.is_picture() { MOST_SHADES } else { 20 * MOST_ROWS });
    let mut rows: Vec<Row> = match &mut counts {
        Some(counts) => {
            counts.truncate(MOST_ROWS);
            counts.sort_by(|a, b| a.0.total_cmp(&b.0));
            counts.iter().copied().map(row).collect()
        }
        None if kind.is_picture() => {
            let [dark, light] =
                values.count_each(|it| [kind.lightness(it) < 0.5, kind.lightness(it) >= 0.5]);
            let shade = |name: &str, count| Row { key: Some(name.into()), ..row(count) };
            vec![shade("dark", (0.0, dark)), shade("light", (kind.white(), light))]
        }
        None => vec![row((0.0, values.count(|value| value == 0.0)))],
    };
    let missing = values.count(f32::is_nan);
    let others = values.size().area() - missing - rows.iter().map(|row| row.cells).sum::<usize>();
    let price = legend.otherwise.unwrap_or(Price::FREE);
    rows.push(Row { key: None, cells: others, colour: None, price, end: None });
    rows.push(row((f32::NAN, missing - raster.lettered_ends().count())));
    rows.retain(|row| row.cells > 0);
    rows
}
