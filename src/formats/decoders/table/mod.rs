//! Number tables: rows of text, or a list of points that fill a grid.

mod labels;
mod lattice;
mod points;
mod rows;
mod separator;
mod shape;
mod thousands;

pub use shape::size_in_name;

use self::rows::Table;
use crate::formats::error::Result;
use crate::formats::marks::says_costs;
use crate::formats::raster::{Dataset, Description, ValueKind, Values, to_value};
use crate::formats::source::Source;
use crate::formats::{Format, Opened, Reading};
use crate::map::Map;
use crate::scenario::{Scenario, Scene};

/// `is_array` says that it was unwrapped from code.
pub fn decode(mut source: Source, is_array: bool) -> Result<Dataset> {
    if says_costs(source.head()) || !points::could_be(source.head()) {
        let table = rows::read::<f32>(&mut source, is_array)?;
        points::refuse_extra_columns(&table.column_names)?;
        let values = Values::Plain(table.cells.clone());
        return describe(table, values);
    }
    let table = rows::read::<f64>(&mut source, is_array)?;
    points::decode(&table, &source)?.map_or_else(
        || {
            let values = table.cells.iter().map(|&number| to_value(number)).collect();
            let values = Values::plain(table.cells.size(), values);
            describe(table, values)
        },
        Ok,
    )
}

fn describe<T>(table: Table<T>, values: Values) -> Result<Dataset> {
    let [start, goal] = table.ends;
    // A size before the values is the format of elevation data in courses.
    let is_terrain = table.has_size_header && start.or(goal).is_none();
    let description = Description::new(Format::Table, ValueKind::Number);
    let mut description =
        Description { start, goal, ..description.meaning(is_terrain.then_some(Reading::Heights)) };
    table.directives.apply(&mut description, values.size())?;
    Ok(Dataset::decoded(values, description))
}

/// A table as the capacities of the knight's board.
pub fn read_board(mut source: Source, is_array: bool) -> Result<Opened> {
    let capacities = rows::read::<u32>(&mut source, is_array)?.cells;
    let map = Map::new(capacities.size()).with_capacity(capacities);
    let opened = Opened::new(Format::Table, Scene::new(Scenario::Knight, map));
    Ok(Opened { opens_as: vec![Scenario::Grid, Scenario::Mountains, Scenario::Knight], ..opened })
}
