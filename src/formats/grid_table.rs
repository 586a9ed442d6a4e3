//! Writes a grid as plain text or as CSV, in forms that open again with no option.

use std::io::{self, Write};
use std::path::Path;

use super::identify::extension_of;
use super::{FileError, write_atomically};
use crate::map::{Cell, Map, Tile, WeightRange};
use crate::scenario::{Scenario, Scene};

/// A plain form of a grid. It holds the walls, the weights of free cells, the start and the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridTable {
    /// A character for each cell: `#` for a wall, and `.` or the digit of its weight.
    Text,
    /// A number for each cell: 1 for a wall and 0 if it is free, or −1 for a wall and its weight.
    Csv,
}

impl GridTable {
    /// The form that a path's extension names, if it names one.
    pub fn of(path: &Path) -> Option<Self> {
        [Self::Text, Self::Csv].into_iter().find(|form| form.extension() == extension_of(path))
    }

    /// The usual ending of a file's name, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Csv => "csv",
        }
    }

    /// What of a scene's map and ends this form cannot hold, and where to write them instead.
    pub fn refusal(self, scene: &Scene) -> Option<&'static str> {
        if scene.scenario != Scenario::Grid {
            return Some("only a grid can be written as text or CSV; save a scene (.json)");
        } else if scene.measures_metres() {
            return Some(
                "text and CSV hold no place or cell size; save a scene (.json), or measure lengths in cells",
            );
        } else if !scene.via.is_empty() {
            return Some("text and CSV hold no stops on the way; save a scene (.json)");
        } else if !scene.other_starts.is_empty() {
            return Some("text and CSV hold only one start; save a scene (.json)");
        } else if self == Self::Csv {
            return None;
        }
        let range = WeightRange::of(&scene.map);
        if !range.are_digits {
            Some("text holds only whole weights from 1 to 9; write a .csv or a scene (.json)")
        } else if range.is_blank() && !has_room_for_letters(scene) {
            Some(
                "text cannot show an end that is on a wall or on the other end; write a .csv or a scene (.json)",
            )
        } else {
            None
        }
    }

    /// Refuses a name that a file of some other kind has.
    pub fn check_path(self, path: &Path) -> Result<(), FileError> {
        let old = if path.is_file() { std::fs::read(path).unwrap_or_default() } else { Vec::new() };
        let alphabet: &[u8] = match self {
            Self::Text => b"#.123456789SG\r",
            Self::Csv if old.starts_with(b"# costs") => return Ok(()),
            Self::Csv => b"01SG,\r",
        };
        let mut rows = old.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"# "));
        let is_grid = rows.all(|row| row.iter().all(|byte| alphabet.contains(byte)));
        is_grid.ok_or_else(|| {
            FileError::new(path, "this is not a plain grid, so it is not replaced by one")
        })
    }

    /// Replaces the file at `path` with a scene's grid, whole or not at all.
    pub fn save(self, path: &Path, scene: &Scene) -> Result<(), FileError> {
        self.refusal(scene).map_or(Ok(()), |reason| Err(FileError::new(path, reason)))?;
        write_atomically(path, |out| self.write(out, scene))
    }

    /// Writes a scene's grid. Fails, having written nothing, if there is a [refusal](Self::refusal).
    pub fn write(self, out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
        self.refusal(scene).map_or(Ok(()), |reason| Err(io::Error::other(reason)))?;
        // In one or two columns of 0 and 1, the first two values could be a size.
        let is_narrow = self == Self::Csv && scene.map.size().width() <= 2;
        let has_weights = !WeightRange::of(&scene.map).is_blank() || is_narrow;
        let is_cost_table = has_weights && self == Self::Csv;
        // A few digits on each line could be one number, and so could a single line.
        let size = scene.map.size();
        if is_cost_table || has_weights && (size.width() <= 8 || size.height() == 1) {
            writeln!(out, "# costs")?;
        }
        let has_letters = !is_cost_table && has_room_for_letters(scene);
        for (name, end) in [("start", scene.start), ("goal", scene.goal)] {
            if let Some(Cell { x, y }) = end.filter(|_| !has_letters) {
                writeln!(out, "# {name} {x},{y}")?;
            }
        }
        self.write_rows(out, &scene.map, |line, cell| match scene.map.tile(cell) {
            _ if has_letters && scene.start == Some(cell) => line.write_all(b"S"),
            _ if has_letters && scene.goal == Some(cell) => line.write_all(b"G"),
            Tile { wall: false, weight, .. } if has_weights => write!(line, "{weight}"),
            Tile { wall, .. } => line.write_all(match (self, wall) {
                (Self::Text, true) => b"#",
                (Self::Text, false) => b".",
                (Self::Csv, true) if has_weights => b"-1",
                (Self::Csv, true) => b"1",
                (Self::Csv, false) => b"0",
            }),
        })
    }

    fn write_rows(
        self,
        out: &mut dyn Write,
        map: &Map,
        write_cell: impl Fn(&mut Vec<u8>, Cell) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut line = Vec::new();
        for y in 0..map.size().height() {
            line.clear();
            for x in 0..map.size().width() {
                line.extend((self == Self::Csv && x > 0).then_some(b','));
                write_cell(&mut line, Cell::new(x, y))?;
            }
            // Without a comma, one column would be rows of digits.
            line.extend((self == Self::Csv && map.size().width() == 1).then_some(b','));
            line.push(b'\n');
            out.write_all(&line)?;
        }
        Ok(())
    }
}

/// `S` and `G` each stand for a free cell of weight 1.
fn has_room_for_letters(scene: &Scene) -> bool {
    let is_plain = |cell| {
        scene.map.size().contains(cell)
            && matches!(scene.map.tile(cell), Tile { wall: false, weight: 1.0, .. })
    };
    scene.stops().all(is_plain) && (scene.start.is_none() || scene.start != scene.goal)
}

#[cfg(test)]
mod tests {
    use super::GridTable::{Csv, Text};
    use super::*;
    use crate::map::{Layer, Size};

    /// Three cells by two, with a wall in the middle of the top row and the ends on either side.
    fn room(weights: [f32; 6]) -> Scene {
        let size = Size::of(3, 2);
        let mut map = Map::new(size).with_weights(Layer::new(size, weights.into()));
        map.set_wall(Cell::new(1, 0), true);
        Scene {
            start: Some(Cell::new(0, 0)),
            goal: Some(Cell::new(2, 0)),
            ..Scene::new(Scenario::Grid, map)
        }
    }

    fn written(form: GridTable, scene: &Scene) -> String {
        let mut out = Vec::new();
        form.write(&mut out, scene)
            .map_or_else(|error| error.to_string(), |()| String::from_utf8(out).unwrap())
    }

    #[test]
    fn each_grid_gets_the_plainest_form_that_holds_it() {
        let walls = room([1.0, 7.5, 1.0, 1.0, 1.0, 1.0]);
        assert_eq!(written(Text, &walls), "S#G\n...\n");
        assert_eq!(written(Csv, &walls), "S,1,G\n0,0,0\n");
        assert_eq!(written(Text, &room([1.0, 1.0, 1.0, 2.0, 1.0, 9.0])), "# costs\nS#G\n219\n");
        assert_eq!(
            written(Text, &room([4.0, 1.0, 1.0, 2.0, 1.0, 9.0])),
            "# costs\n# start 0,0\n# goal 2,0\n4#1\n219\n"
        );
        assert_eq!(
            written(Csv, &room([0.0, 1.0, 1.0, 0.001, 2.5, 1e9])),
            "# costs\n# start 0,0\n# goal 2,0\n0,-1,1\n0.001,2.5,1000000000\n"
        );
        let one_end = Scene { goal: walls.start, ..walls };
        assert_eq!(written(Csv, &one_end), "# start 0,0\n# goal 0,0\n0,1,0\n0,0,0\n");
        assert!(written(Text, &one_end).contains(".csv"));
    }

    #[test]
    fn what_a_form_cannot_hold_is_refused_with_one_that_can() {
        let mut scene = room([0.5; 6]);
        assert!(written(Text, &scene).contains("whole weights from 1 to 9; write a .csv"));
        scene.via.push(Cell::new(1, 1));
        assert!(written(Csv, &scene).contains("stops on the way; save a scene"));
        scene.rules.cell_size = Some(30.0);
        assert!(written(Csv, &scene).contains("cell size; save a scene"));
        scene.scenario = Scenario::Roads;
        assert!(written(Csv, &scene).contains("only a grid"));
    }
}
