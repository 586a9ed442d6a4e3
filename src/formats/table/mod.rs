//! Number tables: elevations, walls or capacities, as rows of text.

mod points;
mod separator;
mod shape;
mod thousands;

use super::error::{Result, refuse};
use super::numbers::{Value, read_numbers};
use super::source::Source;
use super::{Format, Opened, ReadOptions, terrain};
use crate::map::{Layer, Map, Size};
use crate::memory;
use crate::scenario::{Scenario, Scene};
use shape::Lines;
use thousands::Marks;

struct Table<T> {
    cells: Layer<T>,
    has_header: bool,
}

pub(super) fn read(source: Source, options: &ReadOptions) -> Result<Opened> {
    let opened = if options.scenario == Some(Scenario::Knight) {
        let capacities = read_table::<u32>(source)?.cells;
        let map = Map::new(capacities.size()).with_capacity(capacities);
        Opened::new(Format::Table, Scene::new(Scenario::Knight, map))
    } else {
        let Table { cells, has_header } = read_table::<f32>(source)?;
        let is_level = !has_header && cells.iter().all(|&v| v == 0.0 || v == 1.0);
        if !has_header && !is_level && points::is_point_list(&cells) {
            refuse!("{}", points::REFUSAL);
        }
        if options.scenario.map_or(is_level, |scenario| scenario == Scenario::Grid) {
            let walls = Layer::new(cells.size(), cells.iter().map(|&v| v != 0.0).collect());
            let map = Map::new(walls.size()).with_walls(walls);
            Opened::new(Format::Table, Scene::new(Scenario::Grid, map))
        } else {
            terrain::open(cells, Default::default(), Format::Table, options)?
        }
    };
    Ok(Opened { opens_as: vec![Scenario::Grid, Scenario::Mountains, Scenario::Knight], ..opened })
}

fn read_table<T: Value>(mut source: Source) -> Result<Table<T>> {
    if points::has_heading(source.head()) {
        refuse!("{}", points::REFUSAL);
    }
    let separator = separator::choose(source.head())?;
    let marks = (separator != b',').then(|| Marks::new(separator::first_lines(source.head())));
    let mut marks = marks.transpose()?;
    let (mut values, mut lines) = (Vec::<T>::new(), Lines::default());
    // A first pair that may be a header waits outside `values`, which then need not be moved.
    let mut leading_pair = None;
    while let Some(line) = source.next_line()? {
        if separator::is_remark(line.text) {
            continue;
        }
        separator::refuse_empty_values(line, separator)?;
        let line = marks.as_mut().map_or(Ok(line), |marks| marks.remove_from(line))?;
        let before = values.len();
        read_numbers(line, separator, &mut values)?;
        lines.add(line.number, values.len() - before);
        if let (None, &[width, height]) = (leading_pair, &values[..])
            && let Some(claimed) = shape::as_sides(width.into(), height.into())
        {
            leading_pair = Some(([width, height], claimed));
            values.clear();
            let claimed = Size::new(claimed.0, claimed.1);
            values.reserve_exact(claimed.map_or(Ok(0), |size| source.room_for(size, 2))?);
        }
    }

    if let Some((pair, sides)) = leading_pair {
        if let Some(size) = lines.size_by_header(sides, source.path)? {
            return Ok(Table { cells: Layer::new(size, values), has_header: true });
        }
        values.splice(..0, pair);
    } else if let [width, height, ..] = values[..]
        && let Some(size) = lines.size_by_first_values(width.into(), height.into())
    {
        values.drain(..2);
        return Ok(Table { cells: Layer::new(size, values), has_header: true });
    }
    values.shrink_to_fit();
    let size = lines.size_without_header(source.path)?;
    memory::check(size, memory::TO_LOAD - size_of::<T>())?;
    Ok(Table { cells: Layer::new(size, values), has_header: false })
}
