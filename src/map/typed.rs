//! Cells as people type them.

pub use super::cell::{cell_name, column_letter};
use super::shapes::rectangle;
use super::{Cell, LatLon, Map, Projection, Size, Unit};

/// Why typed text names no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TypingError(String);

type Result<T> = std::result::Result<T, TypingError>;

fn mistake<T>(message: impl Into<String>) -> Result<T> {
    Err(TypingError(message.into()))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Number(f64, &'a str),
    Letter(char),
}

/// The first cell that the text names: `X,Y`, `B3` on a lettered board, or a place on a
/// georeferenced map. Only `X,Y` and `B3` can be off the map.
pub fn parse_cell(text: &str, map: &Map) -> Result<Cell> {
    Ok(parse_cells(text, map)?[0])
}

/// A corner of a part of a map, which may lie off it.
pub(crate) enum Corner {
    Cell(Cell),
    /// A place, so many cells east and south of the map's top left corner.
    Point {
        columns: f64,
        rows: f64,
    },
}

/// Takes what [`parse_cell`] does.
pub(crate) fn parse_corner(text: &str, map: &Map) -> Result<Corner> {
    let tokens = tokens(text)?;
    match &map.georeference {
        Some(georeference) if are_places(&tokens) => {
            let (easting, northing) = coordinates(&tokens, text.trim(), map)?;
            let columns = (easting - georeference.west) / georeference.cell_width;
            let rows = (georeference.north - northing) / georeference.cell_height;
            Ok(Corner::Point { columns, rows })
        }
        _ => parse_cell(text, map).map(Corner::Cell),
    }
}

/// The cells that typed walls cover. On each line, one pair is a cell, two are a rectangle's
/// corners, and more are separate cells.
pub fn parse_walls(text: &str, map: &Map) -> Result<Vec<Cell>> {
    let mut walls = Vec::new();
    for line in
        text.trim().split('\n').filter(|line| !line.trim().is_empty() || text.trim().is_empty())
    {
        let cells = parse_cells(line, map)?;
        if let Some(cell) = cells.iter().find(|&&cell| !map.size().contains(cell)) {
            return mistake(format!("{cell} is off the {} map", map.size()));
        }
        walls.extend(if let [a, b] = cells[..] {
            rectangle(map.size(), a.into(), b.into())
        } else {
            cells
        });
    }
    Ok(walls)
}

/// A size typed as `WxH`, or as one number for a square.
pub fn parse_size(text: &str) -> Result<Size> {
    let sides: Vec<_> = text
        .split(['x', 'X', '×', ',', ' '])
        .filter(|side| !side.is_empty())
        .map(str::parse)
        .collect();
    match sides[..] {
        [Ok(width), Ok(height)] | [Ok(width @ height)] => {
            Size::new(width, height).or_else(|error| mistake(error.to_string()))
        }
        _ => mistake(format!("“{text}” is not a size such as 100x80")),
    }
}

/// At least one cell.
pub(crate) fn parse_cells(text: &str, map: &Map) -> Result<Vec<Cell>> {
    let tokens = tokens(text)?;
    if are_places(&tokens) {
        return places(&tokens).into_iter().map(|tokens| place(tokens, text.trim(), map)).collect();
    }
    let whole = |value: f64, text: &str| match value {
        0.0..=1e9 => Ok(value as u32),
        _ => mistake(format!("{text} is off the {} map", map.size())),
    };
    let cell = |pair: &[Token]| match *pair {
        [Token::Number(x, x_text), Token::Number(y, y_text)] => {
            Ok(Cell::new(whole(x, x_text)?, whole(y, y_text)?))
        }
        [Token::Letter(_), _] if !map.size().is_lettered() => {
            mistake("letters name columns only on boards up to 26 wide; type X,Y")
        }
        [Token::Letter(_), Token::Number(..1.0, _)] => mistake("after a letter, rows count from 1"),
        [Token::Letter(column), Token::Number(row, text)] => {
            Ok(Cell::new(column as u32 - 'A' as u32, whole(row, text)? - 1))
        }
        _ => mistake(format!("“{}” is not a column and a row, such as 3,7", text.trim())),
    };
    if tokens.is_empty() {
        mistake("type a column and a row, such as 3,7")
    } else {
        tokens.chunks(2).map(cell).collect()
    }
}

fn are_places(tokens: &[Token]) -> bool {
    let has_decimals =
        tokens.iter().any(|token| matches!(token, Token::Number(_, text) if text.contains('.')));
    has_decimals || matches!(tokens, [Token::Number(..), .., Token::Letter('N' | 'S' | 'E' | 'W')])
}

fn tokens(mut text: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || ",;()[]{}°'\"′″".contains(c));
        let Some(first) = text.chars().next() else { return Ok(tokens) };
        let continues = |c: char| {
            if first.is_alphabetic() { c.is_alphabetic() } else { c.is_ascii_digit() || c == '.' }
        };
        let length = first.len_utf8()
            + text[first.len_utf8()..]
                .chars()
                .take_while(|&c| continues(c))
                .map(char::len_utf8)
                .sum::<usize>();
        let (word, rest) = text.split_at(length);
        tokens.push(match word.replace('−', "-").parse() {
            _ if length == 1 && first.is_ascii_alphabetic() => {
                Token::Letter(first.to_ascii_uppercase())
            }
            Ok(number) if !first.is_alphabetic() => Token::Number(number, word),
            _ => return mistake(format!("“{word}” is not a number")),
        });
        text = rest;
    }
}

/// Parts tokens into places: of two numbers each, or of two letters and their amounts.
fn places<'a>(mut tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let is_letter = |token: &Token| matches!(token, Token::Letter(_));
    if !tokens.iter().any(is_letter) {
        return tokens.chunks(2).collect();
    }
    let mut places = Vec::new();
    while let Some(first) = tokens.first() {
        let mut letters = (0..tokens.len()).filter(|&index| is_letter(&tokens[index]));
        let length =
            if is_letter(first) { letters.nth(2) } else { letters.nth(1).map(|index| index + 1) };
        let place;
        (place, tokens) = tokens.split_at(length.unwrap_or(tokens.len()));
        places.push(place);
    }
    places
}

fn place(tokens: &[Token], text: &str, map: &Map) -> Result<Cell> {
    let (easting, northing) = coordinates(tokens, text, map)?;
    let cell = map.georeference.as_ref().and_then(|it| it.cell_at(easting, northing, map.size()));
    cell.ok_or_else(|| off_the_map(text, map))
}

fn off_the_map(text: &str, map: &Map) -> TypingError {
    TypingError(format!("{text} is off the map{}", extent(map)))
}

/// The easting and northing in the map's own system, typed as such or as latitude and longitude.
fn coordinates(tokens: &[Token], text: &str, map: &Map) -> Result<(f64, f64)> {
    let Some(georeference) = &map.georeference else {
        return mistake(format!(
            "“{text}” is not a cell, and this map has no coordinates; type whole numbers, such as 3,7"
        ));
    };
    let (north, east, has_letters) = match *tokens {
        [Token::Number(north, _), Token::Number(east, _)] => (north, east, false),
        _ => match hemispheres(tokens) {
            Some((north, east)) => (north, east, true),
            None => {
                return mistake(format!(
                    "“{text}” is not a place such as 40.12, -105.4 or 40.12N 105.4W"
                ));
            }
        },
    };
    let are_degrees =
        |latitude: f64, longitude: f64| latitude.abs() <= 90.0 && longitude.abs() <= 360.0;
    let (could_be_degrees, projection) = (are_degrees(north, east), Projection::new(map));
    let at = |latitude, longitude| {
        let projection = projection.as_ref().ok().filter(|_| are_degrees(latitude, longitude))?;
        projection.cell_at(LatLon { latitude, longitude })
    };
    match &projection {
        _ if !has_letters && at(north, east).is_none() && at(east, north).is_some() => {
            mistake(format!("latitude comes first: try {east}, {north}"))
        }
        Ok(projection) if could_be_degrees => projection
            .coordinates(LatLon { latitude: north, longitude: east })
            .ok_or_else(|| off_the_map(text, map)),
        _ if has_letters && georeference.unit != Unit::Degrees => Ok((east, north)),
        Err(unknown) if could_be_degrees => mistake(unknown.to_string()),
        _ => mistake(format!(
            "“{text}” is not a latitude and then a longitude; for the map's own system, type as 376500E 3798000N"
        )),
    }
}

fn extent(map: &Map) -> String {
    let corners = [Cell::new(0, 0), Cell::new(map.size().width() - 1, map.size().height() - 1)];
    match Projection::new(map).map(|projection| corners.map(|cell| projection.lat_lon(cell))) {
        Ok([Some(a), Some(b)]) => format!(
            ", which runs from {:.4}, {:.4} to {:.4}, {:.4}",
            a.latitude, a.longitude, b.latitude, b.longitude
        ),
        _ => String::new(),
    }
}

/// North and east, from a text such as `44°15′25″N 71°15′11″W`.
pub(crate) fn parse_hemispheres(text: &str) -> Option<(f64, f64)> {
    hemispheres(&tokens(text).ok()?)
}

/// An angle with a sign in place of a letter, such as `-71°15′11″` or `44.25°`.
pub(crate) fn parse_degrees(text: &str) -> Option<f64> {
    let decimal = text.replace(',', ".");
    let parts = tokens(&decimal).ok().filter(|parts| (1..=3).contains(&parts.len()))?;
    let are_numbers = parts.iter().all(|part| matches!(part, Token::Number(..)));
    (text.contains('°') && are_numbers).then(|| degrees(&parts))
}

/// From degrees, minutes and seconds. The sign of the first is that of all.
fn degrees(parts: &[Token]) -> f64 {
    let value = |token: &Token| if let Token::Number(value, _) = token { *value } else { 0.0 };
    let sizes = parts.iter().zip([1.0, 60.0, 3600.0]).map(|(part, per)| value(part).abs() / per);
    sizes.sum::<f64>().copysign(value(&parts[0]))
}

/// North and east, from two amounts that each have a letter before or after. An amount may be
/// degrees, minutes and seconds.
fn hemispheres(tokens: &[Token]) -> Option<(f64, f64)> {
    let letters = tokens
        .iter()
        .filter_map(|token| if let Token::Letter(letter) = token { Some(*letter) } else { None });
    let amounts = tokens
        .split(|token| matches!(token, Token::Letter(_)))
        .filter(|parts| !parts.is_empty())
        .map(degrees);
    let signed = |(letter, amount): (char, f64)| {
        (letter, if "SW".contains(letter) { -amount.abs() } else { amount })
    };
    match letters.zip(amounts).map(signed).collect::<Vec<_>>()[..] {
        [('N' | 'S', north), ('E' | 'W', east)] | [('E' | 'W', east), ('N' | 'S', north)] => {
            Some((north, east))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{Crs, Georeference};

    #[test]
    fn a_cell_can_be_typed_many_ways() {
        let board = Map::new(Size::of(8, 8));
        for text in ["1,2", " 1 2 ", "(1, 2)", "B3", "b,3", "b 3", "1,2 5,5", "[1;2]"] {
            assert_eq!(parse_cell(text, &board), Ok(Cell::new(1, 2)), "{text}");
        }
        for text in [
            "",
            "1",
            "B",
            "B0",
            "-1,2",
            "1.5,2",
            "one,2",
            "1,2,3",
            "1e400,2",
            "é3",
            "99999999999,1",
        ] {
            assert!(parse_cell(text, &board).is_err(), "{text}");
        }
        assert!(parse_cell("B3", &Map::new(Size::of(27, 8))).is_err());
    }

    #[test]
    fn walls_are_a_cell_a_rectangle_or_a_list() {
        let count =
            |text| parse_walls(text, &Map::new(Size::of(8, 8))).map(|cells| cells.len()).ok();
        assert_eq!(
            ["1,1", "3,3 1,1", "1,1 3,3 5,5", "A1 B2\n\n7,7", "1,1 8,1", " "].map(count),
            [Some(1), Some(9), Some(3), Some(5), None, None]
        );
    }

    #[test]
    fn places_are_found_by_degrees_or_the_maps_own_system() {
        let mut map = Map::new(Size::of(100, 100));
        let crs = Some(Crs::Epsg(4326));
        map.georeference = Some(Georeference {
            west: -106.0,
            north: 41.0,
            cell_width: 0.01,
            cell_height: 0.01,
            unit: Unit::Degrees,
            crs,
        });
        for text in [
            "40.125, -105.405",
            "40.125N 105.405W",
            "105.405 W, 40.125 N",
            "N40.125 W105.405",
            "40°7'30\"N 105°24'18\"W",
        ] {
            assert_eq!(parse_cell(text, &map), Ok(Cell::new(59, 87)), "{text}");
        }
        let swapped = parse_cell("-105.405, 40.125", &map).unwrap_err();
        assert_eq!(swapped.to_string(), "latitude comes first: try 40.125, -105.405");
        for corners in [
            "40.125,-105.405 40.105,-105.395",
            "40.125N 105.405W; 40.105N 105.395W",
            "N40.125 W105.405 N40.105 W105.395",
        ] {
            assert_eq!(parse_walls(corners, &map).map(|cells| cells.len()), Ok(6), "{corners}");
        }
        assert!(parse_walls("40.125,-105.405 40.105", &map).is_err());

        let (crs, unit) = (Some(Crs::Epsg(32611)), Unit::Length(1.0));
        map.georeference = Some(Georeference {
            west: 376_000.0,
            north: 3_799_000.0,
            cell_width: 30.0,
            cell_height: 30.0,
            unit,
            crs,
        });
        assert_eq!(parse_cell("376500E 3798000N", &map), Ok(Cell::new(16, 33)));
    }
}
