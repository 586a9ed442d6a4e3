//! The Moving AI benchmarks: a `.map` of characters, and a `.scen` of queries over one.

use super::error::{Fault, Result, quoted, refuse};
use super::numbers::parse_count;
use super::source::{Source, words};
use super::{Format, Opened, queries};
use crate::map::{Layer, Map, Size};
use crate::scenario::{Corners, Moves, Scenario, Scene};

pub(super) fn read_map(mut source: Source) -> Result<Opened> {
    let size = read_header(&mut source)?;
    let (width, height) = (size.width() as usize, size.height() as usize);
    let mut walls = Vec::with_capacity(source.room_for(size, 1)?);
    while let Some(line) = source.next_line()? {
        if walls.len() == size.area() {
            return Err(line.fault(format_args!("expected {height} rows, found more")));
        }
        if line.text.len() != width {
            let found = line.text.len();
            return Err(line.fault(format_args!("expected {width} cells, found {found}")));
        }
        // `&` leaves no branch, so the loop compiles to vector code.
        walls.extend(line.text.iter().map(|&c| (c != b'.') & (c != b'G') & (c != b'S')));
    }
    if walls.len() != size.area() {
        refuse!("expected {height} rows, found {}", walls.len() / width);
    }
    let mut scene = Scene::new(Scenario::Grid, Map::new(size).with_walls(Layer::new(size, walls)));
    (scene.rules.moves, scene.rules.corners) = (Moves::Eight, Corners::Strict);
    Ok(Opened::new(Format::MovingAiMap, scene))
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

pub(super) fn read_scenario(source: Source) -> Result<Opened> {
    let progress = source.progress;
    let queries = queries::read(source)?;
    let path = queries.map.clone().ok_or_else(|| Fault::new("its queries name no map"))?;
    let opened = Source::open(&path, progress).and_then(Source::into_text).and_then(read_map);
    let opened =
        opened.map_err(|fault| fault.within(format_args!("its map {}", path.display())))?;
    queries.check_size(opened.scene.map.size()).map_err(Fault::new)?;
    let (format, companions) = (Format::MovingAiScenario, vec![path]);
    Ok(Opened { format, queries: queries.list, companions, ..opened })
}
