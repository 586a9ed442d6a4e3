//! Positions and extents on a map.

use std::fmt;

/// A column and a row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[u32; 2]", into = "[u32; 2]"))]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The columns east and rows south to another cell.
    pub(crate) fn delta(self, to: Self) -> (i32, i32) {
        (to.x as i32 - self.x as i32, to.y as i32 - self.y as i32)
    }

    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The cell so many columns east and rows south, which the caller knows to be on the map.
    #[inline(always)]
    pub(crate) const fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// How many columns and how many rows lie between two cells.
    pub fn span(self, other: Self) -> (u32, u32) {
        (self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// The square of the straight line between two cells, saturating for absurdly distant ones.
    pub fn distance_squared(self, other: Self) -> u64 {
        let (columns, rows) = self.span(other);
        u64::from(columns).pow(2).saturating_add(u64::from(rows).pow(2))
    }

    /// The number of 4-way moves between two cells of an open map.
    pub fn manhattan(self, other: Self) -> u32 {
        let (columns, rows) = self.span(other);
        columns + rows
    }
}

impl From<[u32; 2]> for Cell {
    fn from([x, y]: [u32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [u32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The width and height of a map: at least one cell, and at most [`Size::MAX_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

/// Why a width and height make no map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is zero.
    #[error("a map of {0}×{1} has no cells")]
    Empty(u64, u64),
    /// There are more than [`Size::MAX_CELLS`] cells.
    #[error("a map of {0}×{1} is over the limit of 268,435,456 (2^28) cells")]
    TooLarge(u64, u64),
}

impl Size {
    /// The most cells that a map can have.
    pub const MAX_CELLS: u64 = 1 << 28;

    /// Checks a width and height, before any memory is taken for them.
    pub const fn new(width: u64, height: u64) -> Result<Self, SizeError> {
        match width.saturating_mul(height) {
            0 => Err(SizeError::Empty(width, height)),
            1..=Self::MAX_CELLS => Ok(Self { width: width as u32, height: height as u32 }),
            _ => Err(SizeError::TooLarge(width, height)),
        }
    }

    /// A size written in the program.
    ///
    /// # Panics
    /// Where [`Size::new`] would refuse.
    pub const fn of(width: u32, height: u32) -> Self {
        match Self::new(width as u64, height as u64) {
            Ok(size) => size,
            Err(_) => panic!("a map has from 1 to 2^28 cells"),
        }
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// This size, and then each half of the one before, rounded up, down to one cell.
    pub(crate) fn halvings(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |size| {
            (size.area() > 1).then(|| Self::of(size.width().div_ceil(2), size.height().div_ceil(2)))
        })
    }

    /// Whether the cell is on the map.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cell at a signed column and row, if that is on the map.
    pub fn cell(self, x: i64, y: i64) -> Option<Cell> {
        let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
        self.contains(cell).then_some(cell)
    }

    /// The cell that holds a point so many columns and rows from the top left corner, if one does.
    #[inline]
    pub(crate) fn cell_holding(self, [x, y]: [f64; 2]) -> Option<Cell> {
        let is_within = |at: f64, side: u32| (0.0..side.into()).contains(&at);
        let is_on_map = is_within(x, self.width()) && is_within(y, self.height());
        is_on_map.then(|| Cell::new(x as u32, y as u32))
    }

    /// The cell `dx` columns east and `dy` rows south of another, if that is on the map.
    pub fn offset(self, cell: Cell, dx: i32, dy: i32) -> Option<Cell> {
        self.cell(i64::from(cell.x) + i64::from(dx), i64::from(cell.y) + i64::from(dy))
    }

    /// The cell's position in reading order.
    pub const fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    /// The cell at a position in reading order.
    pub const fn cell_at(self, index: usize) -> Cell {
        Cell::new(index as u32 % self.width, index as u32 / self.width)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    /// The cell of the map that passes a test and is nearest to `target`, which may be off it.
    pub fn nearest(self, target: Cell, test: impl Fn(Cell) -> bool) -> Option<Cell> {
        /// The numbers below `end` from `middle` up, and those under `middle` going down.
        fn outward(middle: u32, end: u32) -> [Box<dyn Iterator<Item = u32>>; 2] {
            [Box::new(middle..end), Box::new((0..middle.min(end)).rev())]
        }
        let mut best: Option<Cell> = None;
        let is_nearer = |cell: Cell, best: Option<Cell>| {
            best.is_none_or(|best| cell.distance_squared(target) < best.distance_squared(target))
        };
        for rows in outward(target.y, self.height) {
            for y in rows {
                if !is_nearer(Cell::new(target.x.min(self.width - 1), y), best) {
                    break;
                }
                for columns in outward(target.x, self.width) {
                    let mut nearer =
                        columns.map(|x| Cell::new(x, y)).take_while(|&cell| is_nearer(cell, best));
                    best = nearer.find(|&cell| test(cell)).or(best);
                }
            }
        }
        best
    }

    /// Whether the columns are few enough to be named A to Z.
    pub const fn is_lettered(self) -> bool {
        self.width <= 26
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// A cell as the board's axes name it: `B3` where the columns are lettered, else `X,Y`.
pub fn cell_name(cell: Cell, size: Size) -> String {
    if size.is_lettered() && size.contains(cell) {
        format!("{}{}", column_letter(cell.x), cell.y + 1)
    } else {
        cell.to_string()
    }
}

/// Such as "B2, B3 or C4", with no more than `most` names.
pub(crate) fn cell_names(cells: &[Cell], size: Size, most: usize, conjunction: &str) -> String {
    let named = if cells.len() > most { most - 1 } else { cells.len() };
    let mut names = Vec::from_iter(cells[..named].iter().map(|&cell| cell_name(cell, size)));
    if named < cells.len() {
        names.push(format!("{} more", crate::number::count(cells.len() - named)));
    }
    let last = names.pop().unwrap_or_default();
    let separator = if size.is_lettered() { ", " } else { "; " };
    if names.is_empty() { last } else { format!("{} {conjunction} {last}", names.join(separator)) }
}

/// The letter of one of the first 26 columns.
pub fn column_letter(x: u32) -> char {
    char::from(b'A' + (x % 26) as u8)
}
