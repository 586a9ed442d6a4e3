//! A map and its route as lines of text.

use std::collections::HashSet;
use std::fmt::Write;

use super::WeightScale;
use crate::map::typed::column_letter;
use crate::map::{Cell, Roads};
use crate::scenario::{Blocked, Graph, Scenario, Scene};

/// How a text picture is to be shown.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    /// The longest line allowed. A wider map is cut into strips, one under the other.
    pub width: usize,
    /// Whether to add a terminal's colour codes.
    pub colour: bool,
}

impl TextStyle {
    /// For a file: never cut, and with no codes.
    pub const PLAIN: Self = Self { width: usize::MAX, colour: false };
}

/// The map with axes, the route and a key.
pub fn text_picture(scene: &Scene, graph: &Graph, route: &[Cell], style: TextStyle) -> String {
    let (size, on_route): (_, HashSet<Cell>) = (scene.map.size(), route.iter().copied().collect());
    let margin = size.height().to_string().len() + 1;
    let room = style.width.saturating_sub(margin).max(10);
    let pitch = if 2 * size.width() as usize <= room.min(120) { 2 } else { 1 };
    let strips = (size.width() as usize * pitch).div_ceil(room / 10 * 10).max(1);
    let strip = if size.width() as usize * pitch <= room {
        size.width()
    } else {
        size.width().div_ceil(strips as u32).next_multiple_of(10)
    };

    let scale = WeightScale::of(&scene.map);
    let mut text = String::new();
    for first in (0..size.width()).step_by(strip as usize) {
        let columns = first..size.width().min(first + strip);
        let heading: String = match size.is_lettered() {
            true => columns.clone().map(|x| format!("{:pitch$}", column_letter(x))).collect(),
            false => columns.clone().step_by(10).map(|x| format!("{x:<0$}", 10 * pitch)).collect(),
        };
        let _ = writeln!(text, "{:margin$}{}", "", heading.trim_end());
        if !size.is_lettered() {
            let digits: String = columns.clone().map(|x| format!("{:<pitch$}", x % 10)).collect();
            let _ = writeln!(text, "{:margin$}{}", "", digits.trim_end());
        }
        for y in 0..size.height() {
            let _ = write!(text, "{:1$} ", y + u32::from(size.is_lettered()), margin - 1);
            let mut current = "";
            for x in columns.clone() {
                let (symbol, code) = symbol(scene, graph, scale, Cell::new(x, y), &on_route);
                if style.colour && code != std::mem::replace(&mut current, code) {
                    let _ = write!(text, "\x1b[0;{code}m");
                }
                text.push(symbol);
                text.extend((pitch == 2 && x + 1 < columns.end).then_some(' '));
            }
            text += if style.colour { "\x1b[0m\n" } else { "\n" };
        }
        text.push('\n');
    }
    let ranks = format!("# wall   . 2-9 {}, in nine steps\n", scale.describe());
    text + "S start   G goal   * path   "
        + match scene.scenario {
            Scenario::Grid if !scale.has_digits() => &ranks,
            Scenario::Grid => "# wall   2-9 weight\n",
            Scenario::Mountains => "# wall   ~ water   ^ too steep   ? no data\n",
            Scenario::Knight => "# wall\n",
            Scenario::Roads => "~ water   - | + road east, south, both\n",
        }
}

/// A cell's character, and its terminal colour.
fn symbol(
    scene: &Scene,
    graph: &Graph,
    scale: WeightScale,
    cell: Cell,
    on_route: &HashSet<Cell>,
) -> (char, &'static str) {
    let tile = scene.map.tile(cell);
    let step =
        if scale.has_digits() { tile.weight } else { 1.5 + 8.0 * scale.fraction(tile.weight) }
            as u8;
    match graph.blocked(cell) {
        _ if scene.start == Some(cell) => ('S', "1;7;32"),
        _ if scene.goal == Some(cell) => ('G', "1;7;31"),
        _ if on_route.contains(&cell) => ('*', "1;31"),
        Some(Blocked::Wall | Blocked::Barrier | Blocked::Friction) => ('#', "1"),
        Some(Blocked::Water | Blocked::Sea) => ('~', "34"),
        Some(Blocked::TooTight) => (':', "2"),
        Some(Blocked::Steep) => ('^', "35"),
        Some(Blocked::NoData) => ('?', "2"),
        None if scene.scenario == Scenario::Grid && step > 1 => (char::from(b'0' + step), "33"),
        None => match (tile.roads.has(Roads::EAST), tile.roads.has(Roads::SOUTH)) {
            (true, true) => ('+', "0"),
            (true, false) => ('-', "0"),
            (false, true) => ('|', "0"),
            (false, false) => ('.', "2"),
        },
    }
}
