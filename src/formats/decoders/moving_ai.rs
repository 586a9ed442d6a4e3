//! The Moving AI benchmarks: a `.map` of characters, and a `.scen` of queries over one.

use crate::formats::error::{Fault, Result, quoted, refuse};
use crate::formats::numbers::parse_count;
use crate::formats::raster::{Dataset, Description, ValueKind, Values};
use crate::formats::source::{Source, words};
use crate::formats::{Format, Legend, Reading, queries};
use crate::map::Size;

/// Open ground, in its two spellings, and swamp.
const PASSABLE: &str = ".GS";

pub fn decode_map(mut source: Source) -> Result<Dataset> {
    let size = read_header(&mut source)?;
    let (width, height) = (size.width() as usize, size.height() as usize);
    let mut cells = Vec::with_capacity(source.room_for(size, 1)?);
    while let Some(line) = source.next_line()? {
        if cells.len() == size.area() {
            return Err(line.fault(format_args!("expected {height} rows, found more")));
        }
        if line.text.len() != width {
            let found = line.text.len();
            return Err(line.fault(format_args!("expected {width} cells, found {found}")));
        }
        cells.extend_from_slice(line.text);
    }
    if cells.len() != size.area() {
        refuse!("expected {height} rows, found {}", cells.len() / width);
    }
    let description = Description::new(Format::MovingAiMap, ValueKind::Character);
    let description = description.meaning(Reading::Legend(Legend::free(PASSABLE)));
    Ok(Dataset::decoded(Values::indexed(size, cells, f32::from), description))
}

fn read_header(source: &mut Source) -> Result<Size> {
    let (mut width, mut height) = (None, None);
    while let Some(line) = source.next_line()? {
        let text = line.text.to_ascii_lowercase();
        let count = |word| {
            let wrong = || line.fault(format_args!("{} is not a number of cells", quoted(word)));
            parse_count(word).ok_or_else(wrong)
        };
        match words(&text).take(3).collect::<Vec<_>>()[..] {
            [b"type", ..] => {}
            [b"width", word] => width = Some(count(word)?),
            [b"height", word] => height = Some(count(word)?),
            [b"map"] => {
                let sides = width.zip(height);
                let missing = || line.fault("the header needs a width and a height before “map”");
                let (width, height) = sides.ok_or_else(missing)?;
                return Ok(Size::new(width, height)?);
            }
            _ => {
                let found = quoted(line.text);
                return Err(
                    line.fault(format_args!("expected type, height, width or map, found {found}"))
                );
            }
        }
    }
    refuse!("the file ends before its “map” line")
}

pub fn decode_scenario(mut source: Source) -> Result<Dataset> {
    let queries = queries::read(&mut source)?;
    let path = queries.map.clone().ok_or_else(|| Fault::new("its queries name no map"))?;
    let map = source.open_beside(&path).and_then(Source::into_text).and_then(decode_map);
    let mut map = map.map_err(|fault| fault.within(format_args!("its map {}", path.display())))?;
    queries.check_size(map.extent.whole()?.size).map_err(Fault::new)?;
    map.description.format = Format::MovingAiScenario;
    map.description.queries = queries.list;
    map.description.companions.push(path);
    Ok(map)
}
