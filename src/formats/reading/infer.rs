//! What a file's values plainly mean, or why the user must say.

use rustc_hash::FxHashMap;

use super::{Choice, Legend, Price, Reading};
use crate::formats::marks::{GOAL_LETTERS, START_LETTERS, WALL_CHARACTERS};
use crate::formats::raster::{Count, Raster, ValueKind, Values};
use crate::formats::{Format, PartKind, Question};

/// A question lists values one by one only if there are no more than this.
const MOST_LISTED: usize = 4096;

/// Where there is doubt, the reading is only something to show until the user answers.
pub fn reading(raster: &Raster) -> Choice {
    let Raster { values, description } = raster;
    let heights_unless = |doubt| Choice { reading: Reading::Heights, doubt };
    let is_placed = description.georeference.is_some();
    match description.kind {
        ValueKind::Number
            if description.stated_reading == Some(Reading::Heights)
                && description.format == Format::Table =>
        {
            heights_unless(is_mask(values, 1.0).then_some("its 0s and 1s could be walls"))
        }
        _ if let Some(stated) = &description.stated_reading => stated.clone().into(),
        ValueKind::Character => characters(values),
        ValueKind::Tile => walls(raster),
        ValueKind::Colour if is_placed && description.format == Format::GeoTiff => {
            doubted(Legend::walls("dark"), "it is a photograph or a map in colour")
        }
        ValueKind::Grey { .. } if is_robot_map(values) => doubted(
            Legend::free("254..255"),
            "its greys are those of a ROS map, so open the .yaml that names it if you have that",
        ),
        kind if kind.is_picture()
            && let Some(legend) = drawing(values, kind) =>
        {
            legend.into()
        }
        ValueKind::Colour => doubted(Legend::walls("dark"), "its colours could mean anything"),
        ValueKind::Grey { .. } if is_placed => heights_unless(classes(raster)),
        ValueKind::Grey { .. } => Reading::Heights.into(),
        ValueKind::Number if description.format == Format::Table => table(raster),
        ValueKind::Number => heights_unless(classes(raster)),
    }
}

/// The usual walls for this kind of value.
pub fn walls(raster: &Raster) -> Choice {
    let Raster { values, description } = raster;
    let has_zero = || values.runs().any(|(value, _)| value == 0.0);
    match description.kind {
        _ if let Some(Reading::Legend(stated)) = &description.stated_reading => {
            stated.clone().into()
        }
        ValueKind::Character => match characters(values) {
            Choice { reading: Reading::Costs, .. } => doubted(Legend::walls("#"), "it has digits"),
            choice => choice,
        },
        ValueKind::Tile => doubted(Legend::free("0"), "nothing says which of its tiles are walls"),
        ValueKind::Number if has_zero() => Legend::free("0").into(),
        ValueKind::Number => doubted(Legend::free("0"), "it has no 0 to take for the free cells"),
        picture => drawing(values, picture).unwrap_or_else(|| Legend::walls("dark")).into(),
    }
}

impl From<Legend> for Choice {
    fn from(legend: Legend) -> Self {
        Reading::Legend(legend).into()
    }
}

fn doubted(legend: Legend, doubt: &'static str) -> Choice {
    Choice { doubt: Some(doubt), ..legend.into() }
}

fn table(raster: &Raster) -> Choice {
    let values = &raster.values;
    let counts = values.counts(11).filter(|counts| !counts.is_empty());
    let has_only = |allowed: &dyn Fn(f32) -> bool| {
        counts.as_ref().is_some_and(|counts| counts.iter().all(|&(value, _)| allowed(value)))
    };
    let is_ones_among_gaps = || {
        has_only(&|value| value == 1.0)
            && values.count(f32::is_nan) > raster.lettered_ends().count()
    };
    if has_only(&|value| value == 0.0 || value == 1.0) {
        if is_ones_among_gaps() {
            return doubted(Legend::free("1"), "its 1s could be walls, or the cost of free cells");
        }
        return Legend::free("0").into();
    }
    let repeats = counts.as_ref().is_some_and(|counts| values.size().area() >= 4 * counts.len());
    let doubt = if repeats && has_only(&|it| it.fract() == 0.0 && (-1.0..=9.0).contains(&it)) {
        Some("its few small numbers could be codes for walls, or costs, or heights")
    } else if is_mask(values, 100.0) || is_mask(values, 255.0) {
        Some("either of its two numbers could be the walls")
    } else if repeats
        && has_only(&|value| [-1.0, 0.0, 100.0].contains(&value))
        && !has_only(&|value| value == 100.0)
    {
        Some("its numbers could be a robot's occupancies")
    } else if is_mostly_minus_one(values) {
        Some("its numbers could be tiles, with -1 for none")
    } else {
        let has_letters = raster.lettered_ends().next().is_some();
        has_letters.then_some("it has a start or a goal among numbers that could be costs")
    };
    Choice { reading: Reading::Heights, doubt }
}

/// Whether −1 is both the least value and the commonest.
fn is_mostly_minus_one(values: &Values) -> bool {
    let minus_ones = values.count(|value| value == -1.0);
    minus_ones > 0
        && values.count(|value| value < -1.0) == 0
        && is_commoner_than_others(values, minus_ones, |value| value == -1.0)
}

/// Whether every value but those that are excepted is in fewer cells than this.
fn is_commoner_than_others(values: &Values, cells: usize, except: impl Fn(f32) -> bool) -> bool {
    let mut counts = FxHashMap::<u32, usize>::default();
    values.runs().filter(|&(value, _)| !except(value)).all(|(value, run)| {
        let count = counts.entry(value.to_bits()).or_default();
        *count += run;
        *count < cells
    })
}

fn classes(raster: &Raster) -> Option<&'static str> {
    let values = &raster.values;
    if !raster.description.colour_table.is_empty() {
        return Some("it has a colour table, as maps of classes do");
    }
    if raster.description.georeference.is_none() && (is_mask(values, 1.0) || is_mask(values, 255.0))
    {
        return Some("either of its two values could be the walls");
    }
    let is_few = || values.counts(16).is_some_and(|counts| counts.len() >= 2);
    (values.size().area() > 2500 && is_few()).then_some("its few values could be classes of ground")
}

/// ROS saves occupied, unknown and free ground in these greys, and people touch its maps up.
fn is_robot_map(values: &Values) -> bool {
    let counts = values.count_each(|grey| [0.0, 205.0, 254.0].map(|own| grey == own));
    let area = values.size().area();
    counts[1] > area / 100 && counts[2] > area / 100 && counts.iter().sum::<usize>() > area * 9 / 10
}

/// Whether it has 0 and one other value, and nothing else.
fn is_mask(values: &Values, full: f32) -> bool {
    let has = |counts: &[Count], wanted| counts.iter().any(|&(value, _)| value == wanted);
    values.counts(2).is_some_and(|counts| has(&counts, 0.0) && has(&counts, full))
}

/// The walls of a picture that is ink on paper.
fn drawing(values: &Values, kind: ValueKind) -> Option<Legend> {
    /// Scans and JPEGs have no pure white.
    const PAPER: f32 = 0.94;
    let (area, white) = (values.size().area(), kind.white());
    match values.counts(2).as_deref() {
        // Whichever two they are, one is the ink. But two on a transparent ground may both be.
        Some(&[(a, in_a), (b, in_b)]) if in_a + in_b == area => {
            let darker = if kind.lightness(a) < kind.lightness(b) { a } else { b };
            return Some(Legend::walls(&kind.name(darker)));
        }
        Some(_) => return Some(Legend::walls("dark")),
        None => {}
    }
    let [with_data, paper, blacks, whites] = values.count_each(|value| {
        [!value.is_nan(), kind.lightness(value) >= PAPER, value == 0.0, value == white]
    });
    let is_black_and_white = || {
        is_commoner_than_others(values, blacks.min(whites), |value| value == 0.0 || value == white)
    };
    (2 * paper > with_data || is_black_and_white()).then(|| Legend::walls("dark"))
}

fn characters(values: &Values) -> Choice {
    let letters = end_letters(values, |_| true);
    let others: String = (values.runs().map(|(value, _)| value))
        .filter(|&value| !letters.contains(&Some(value)))
        .filter_map(|value| char::from_u32(value as u32))
        .collect();
    let has_only = |allowed: &str| others.chars().all(|character| allowed.contains(character));
    let walls: String = others.chars().filter(|&it| WALL_CHARACTERS.contains(it)).collect();
    if has_only("01") {
        Legend::walls("1").into()
    } else if has_only(&format!("{WALL_CHARACTERS}. ")) {
        Legend::walls(&walls).into()
    } else if has_only("#123456789") {
        Reading::Costs.into()
    } else {
        doubted(Legend::walls(&walls), "not all of its characters are known for walls or floor")
    }
}

/// What characters cost where digits are costs.
pub fn character_costs() -> Legend {
    let digits = (0..10_u8).map(|digit| (digit.to_string(), Price::Cost(digit.into())));
    let others = [(WALL_CHARACTERS, Price::Wall), (".", Price::FREE), ("space", Price::FREE)];
    let entries = digits.chain(others.map(|(key, price)| (key.into(), price))).collect();
    Legend { entries, otherwise: None }
}

/// The letters of the start and of the goal. A letter marks an end only if no other cell could.
pub fn end_letters(values: &Values, is_spare: impl Fn(f32) -> bool) -> [Option<f32>; 2] {
    let counts: Vec<Count> = values.runs().filter(|&(value, _)| is_spare(value)).collect();
    [START_LETTERS, GOAL_LETTERS].map(|letters| {
        let is_letter = |value| letters.iter().any(|&letter| f32::from(letter) == value);
        match counts.iter().filter(|&&(value, _)| is_letter(value)).collect::<Vec<_>>()[..] {
            [&(letter, 1)] => Some(letter),
            _ => None,
        }
    })
}

pub fn question(raster: &Raster, doubt: &'static str) -> Question {
    let Raster { values, description } = raster;
    let kind = description.kind;
    let options = match kind {
        ValueKind::Character if values.count(|it| char::from(it as u8).is_ascii_digit()) > 0 => {
            "--as costs|heights, --walls CHARACTERS, --free CHARACTERS or --legend CHARACTER=COST,…"
        }
        ValueKind::Character => {
            "--walls CHARACTERS, --free CHARACTERS or --legend CHARACTER=COST,…"
        }
        ValueKind::Tile => "--walls TILES, --free TILES or --legend TILE=COST,…",
        ValueKind::Colour => {
            "--as walls|terrain-rgb|terrarium, --walls COLOURS, --free COLOURS or --legend COLOUR=COST,…"
        }
        _ => "--as heights|costs|walls, --walls VALUES, --free VALUES or --legend VALUE=COST,…",
    };
    let divisions = description.parts.iter().filter(|parts| {
        parts.kind == PartKind::Layer || parts.kind == PartKind::Band && parts.chosen.len() > 1
    });
    let by_part: String = divisions.map(|it| format!("--{} (one of {it}), ", it.kind)).collect();
    let counts = values.counts(MOST_LISTED).unwrap_or_default();
    Question::Meaning {
        doubt,
        values: counts.into_iter().map(|(value, cells)| (kind.name(value), cells)).collect(),
        options: by_part + options,
    }
}
