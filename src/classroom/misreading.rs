//! The usual ways in which a right answer is written down wrongly.

use crate::map::Cell;

/// Advice for a wrong answer that `is_right` once it is read in another way.
pub(super) fn hint(
    cells: &[Cell],
    mut is_right: impl FnMut(&[Cell]) -> bool,
) -> Option<&'static str> {
    let swapped = |cell: &Cell| Cell::new(cell.y, cell.x);
    let from_one = |cell: &Cell| cell.moved(-1, -1);
    let readings: [(&dyn Fn() -> Vec<Cell>, _); 4] = [
        (
            &|| cells.iter().map(swapped).collect(),
            "It is right if each pair is a row and then a column. Write the column first, or begin the file with the line “row,col”.",
        ),
        (
            &|| cells.iter().map(from_one).collect(),
            "It is right if its pairs count from 1. They should count from 0,0 at the top left.",
        ),
        (
            &|| cells.iter().map(|cell| from_one(&swapped(cell))).collect(),
            "It is right if each pair is a row and then a column, counted from 1. Write the column first, and count from 0,0 at the top left.",
        ),
        (
            &|| cells.iter().rev().copied().collect(),
            "It is right if it is read backwards. List the start first.",
        ),
    ];
    readings.into_iter().find(|(read, _)| is_right(&read())).map(|(_, advice)| advice)
}
