//! The table to fill in, in as many strips side by side as it takes to stay on one page.

use super::ink::{BLACK, FAINT, LEFT, RIGHT, RULE, fitted, grey, outline};
use super::working::{Field, Row, Working};
use crate::picture::Canvas;

const GAP: f32 = 12.0;
const TEXT: f32 = 8.5;

pub struct Table {
    fields: Vec<Field>,
    strips: usize,
    row_height: f32,
    is_key: bool,
    /// How many rows there are to draw.
    rows: usize,
    /// How many of them are in each strip of the first page, and of a later one.
    strip_rows: [usize; 2],
}

impl Table {
    /// `heights` are the room on the first page and on each later one.
    pub fn new(
        working: &Working,
        is_key: bool,
        last_step: Option<usize>,
        heights: [f32; 2],
    ) -> Self {
        let steps = working.rows.iter().filter(|row| matches!(row, Row::Step { .. })).count();
        // Spare rows allow for other ways of breaking ties, and do not give the count away.
        let with_spares = steps + 2 + steps / 10;
        let needed = match last_step {
            _ if is_key => working.rows.len(),
            Some(last) => last.min(with_spares),
            None => with_spares,
        };
        let layouts = [(1, 20.0), (1, 15.0), (2, 18.0), (2, 14.0), (3, 14.0), (3, 12.0), (4, 12.0)];
        let most_strips = if working.fields().contains(&Field::H) { 3 } else { 4 };
        let rows_in =
            |height: f32, row_height: f32| ((height / row_height) as usize).saturating_sub(1);
        let fits = |&(strips, row_height): &(usize, f32)| {
            strips <= most_strips && strips * rows_in(heights[0], row_height) >= needed
        };
        let (strips, row_height) = layouts.into_iter().find(fits).unwrap_or((3, 14.0));

        let mut fields = working.fields();
        fields.retain(|&field| field != Field::Reached || strips == 1);
        let mut strip_rows = heights.map(|height| rows_in(height, row_height));
        let is_open_ended = !is_key && last_step.is_none();
        if !is_open_ended {
            strip_rows[0] = strip_rows[0].min(needed.div_ceil(strips));
        }
        let mut table = Self { fields, strips, row_height, is_key, rows: needed, strip_rows };
        if is_open_ended {
            table.rows = table.first_row_of(table.page_count());
        }
        table
    }

    pub fn page_count(&self) -> usize {
        (1..).find(|&page| self.first_row_of(page) >= self.rows).unwrap_or(1)
    }

    fn first_row_of(&self, page: usize) -> usize {
        let [first, later] = self.strip_rows;
        self.strips * if page == 0 { 0 } else { first + (page - 1) * later }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, working: &Working, page: usize, top: f32) {
        let width = (RIGHT - LEFT + GAP) / self.strips as f32 - GAP;
        let length = self.strip_rows[page.min(1)];
        for strip in 0..self.strips {
            let first = self.first_row_of(page) + strip * length;
            let rows = first..self.rows.min(first + length);
            if !rows.is_empty() {
                let edges = self.edges(LEFT + strip as f32 * (width + GAP), width);
                self.draw_strip(canvas, working, rows, &edges, top);
            }
        }
    }

    /// Where each column begins, and then where the last ends.
    fn edges(&self, left: f32, width: f32) -> Vec<f32> {
        let share = |field: &Field| match field {
            Field::Step => 0.8,
            Field::Reached => 7.0,
            _ => 1.1,
        };
        let unit = width / self.fields.iter().map(share).sum::<f32>();
        let mut edges = vec![left];
        self.fields
            .iter()
            .for_each(|field| edges.push(edges[edges.len() - 1] + unit * share(field)));
        edges
    }

    fn draw_strip(
        &self,
        canvas: &mut dyn Canvas,
        working: &Working,
        rows: std::ops::Range<usize>,
        edges: &[f32],
        top: f32,
    ) {
        let (left, right, height) = (edges[0], edges[edges.len() - 1], self.row_height);
        let bottom = top + (rows.len() + 1) as f32 * height;
        canvas.rectangle([left, top], [right, top + height], 0.0, grey(232));
        self.draw_row(canvas, edges, top, |field| working.title_of(field));
        for (index, place) in rows.zip(1..) {
            let y = top + place as f32 * height;
            canvas.line(&[[left, y], [right, y]], 0.5, if place == 1 { BLACK } else { RULE });
            match working.rows.get(index).filter(|_| self.is_key) {
                Some(Row::Heading(text)) => {
                    let size = fitted(TEXT, right - left - 8.0, text);
                    canvas.text([left + 4.0, y + height / 2.0], 0.0, size, text, BLACK);
                }
                Some(&Row::Step { number, traced, cell }) => {
                    self.draw_row(canvas, edges, y, |field| match field {
                        Field::Step => number.to_string(),
                        _ => working.answer(field, traced, cell),
                    });
                }
                None => self.draw_row(canvas, edges, y, |field| match field {
                    Field::Step => (index + 1).to_string(),
                    _ => String::new(),
                }),
            }
        }
        outline(canvas, [left, top], [right, bottom], 0.8);
    }

    fn draw_row(
        &self,
        canvas: &mut dyn Canvas,
        edges: &[f32],
        top: f32,
        text_of: impl Fn(Field) -> String,
    ) {
        for (&field, &[left, right]) in self.fields.iter().zip(edges.array_windows()) {
            canvas.line(&[[left, top], [left, top + self.row_height]], 0.5, RULE);
            let (text, middle) = (text_of(field), top + self.row_height / 2.0);
            let (x, anchor, margin) = match field {
                Field::Reached => (left + 5.0, 0.0, 10.0),
                _ => ((left + right) / 2.0, 0.5, 3.0),
            };
            if !text.is_empty() {
                let ink = if field == Field::Step { FAINT } else { BLACK };
                canvas.text(
                    [x, middle],
                    anchor,
                    fitted(TEXT, right - left - margin, &text),
                    &text,
                    ink,
                );
            }
        }
    }
}
