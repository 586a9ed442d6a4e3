//! ArcGIS ASCII grids: a header of keys and values, then the cells from the north-west.

use std::collections::HashMap;

use strum::{Display, EnumString};

use crate::formats::error::{Fault, Result, quoted, refuse};
use crate::formats::frame::Frame;
use crate::formats::metadata::{Metadata, north_up};
use crate::formats::numbers::{parse_number, read_numbers};
use crate::formats::raster::{Dataset, Description, ValueKind, Values};
use crate::formats::source::{Line, Source, words};
use crate::formats::{Format, prj};
use crate::map::Size;

/// The no-data value of a grid that states none.
pub const DEFAULT_NO_DATA: f64 = -9999.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
enum Key {
    NCols,
    NRows,
    XllCorner,
    YllCorner,
    #[strum(to_string = "xllcenter", serialize = "xllcentre")]
    XllCenter,
    #[strum(to_string = "yllcenter", serialize = "yllcentre")]
    YllCenter,
    CellSize,
    Dx,
    Dy,
    #[strum(to_string = "nodata_value", serialize = "nodata")]
    NoData,
}

fn key(word: &[u8]) -> Option<Key> {
    str::from_utf8(word).ok()?.parse().ok()
}

pub fn is_header(line: &[u8]) -> bool {
    words(line).next().and_then(key).is_some()
}

pub fn decode(mut source: Source) -> Result<Dataset> {
    let (mut header, mut values) = (Header::default(), Vec::<f32>::new());
    while let Some(line) = source.next_line()? {
        if !is_header(line.text) {
            read_numbers(line, b' ', &mut values)?;
            break;
        }
        header.read_line(line)?;
    }
    let size = Size::new(header.count(Key::NCols)?, header.count(Key::NRows)?)?;
    let frame = header.frame(size)?;
    frame.check(size.into(), None)?;
    let room = source.room_for(size, 2)?;
    let no_data = header.get(Key::NoData).unwrap_or(DEFAULT_NO_DATA) as f32;
    let transform = Some(north_up(frame.west, frame.north, frame.cell_width, frame.cell_height));
    let metadata = Metadata { transform, ..prj::read_beside(&source.path, &source.folder)? };

    let description = Description::new(Format::AsciiGrid, ValueKind::Number);
    let dataset = Dataset::deferred(size.into(), description, move |window| {
        values.reserve_exact(room.saturating_sub(values.len()));
        while let Some(line) = source.next_line()? {
            read_numbers(line, b' ', &mut values)?;
        }
        if values.len() != size.area() {
            return Err(Fault::wrong_count(size, values.len()));
        }
        let mut values = Values::plain(size, values).cropped(window);
        values.convert(|value| if value == no_data { f32::NAN } else { value });
        Ok(values)
    });
    Ok(dataset.with(metadata))
}

#[derive(Default)]
struct Header(HashMap<Key, f64>);

impl Header {
    fn read_line(&mut self, line: Line) -> Result<()> {
        let mut words = words(line.text);
        while let Some(word) = words.next() {
            let unknown = || line.fault(format_args!("{} is not a header key", quoted(word)));
            let key = key(word).ok_or_else(unknown)?;
            let word =
                words.next().ok_or_else(|| line.fault(format_args!("{key} has no value")))?;
            let wrong = || line.fault(format_args!("{key} is {}, not a number", quoted(word)));
            if self.0.insert(key, parse_number(word).ok_or_else(wrong)?).is_some() {
                return Err(line.fault(format_args!("{key} is given twice")));
            }
        }
        Ok(())
    }

    fn get(&self, key: Key) -> Option<f64> {
        self.0.get(&key).copied()
    }

    fn required(&self, key: Key) -> Result<f64> {
        self.get(key).ok_or_else(|| Fault::new(format_args!("the header has no {key}")))
    }

    fn count(&self, key: Key) -> Result<u64> {
        match self.required(key)? {
            count if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
            other => refuse!("{key} is {other}, not a number of cells"),
        }
    }

    fn frame(&self, size: Size) -> Result<Frame> {
        let side = |key| self.get(key).map_or_else(|| self.required(Key::CellSize), Ok);
        let (cell_width, cell_height) = (side(Key::Dx)?, side(Key::Dy)?);
        let edge = |corner, centre, cell: f64| {
            self.get(centre).map_or_else(|| self.required(corner), |centre| Ok(centre - cell / 2.0))
        };
        let west = edge(Key::XllCorner, Key::XllCenter, cell_width)?;
        let south = edge(Key::YllCorner, Key::YllCenter, cell_height)?;
        let north = south + f64::from(size.height()) * cell_height;
        Ok(Frame { west, north, cell_width, cell_height })
    }
}
