//! The cells that lines and polygons touch.

use super::OFF_THE_MAP;
use super::alignment::Position;
use super::features::Features;
use crate::Progress;
use crate::formats::error::{Result, refuse};
use crate::map::{Layer, Map, Size};

/// How much of a polygon counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Touch {
    Outline,
    Inside,
}

pub(super) fn mark_touched(
    features: &Features,
    touch: Touch,
    map: &Map,
    cells: &mut Layer<bool>,
    progress: &Progress,
) -> Result<()> {
    let (lines, polygons) = (&features.lines, &features.polygons);
    if lines.is_empty() && polygons.is_empty() {
        refuse!("it has no lines or polygons");
    }
    let placing = features.placing(map)?;
    let mut canvas = Canvas { size: map.size(), cells: cells.values_mut(), is_touched: false };
    let report = |done: usize| progress.report(done as f32 / (lines.len() + polygons.len()) as f32);
    for (index, line) in lines.iter().enumerate() {
        report(index)?;
        let line = placing.line(line, false);
        line.iter()
            .zip(line.iter().skip(1).chain(line.last()))
            .for_each(|(&a, &b)| canvas.segment(a, b));
    }
    for (index, polygon) in polygons.iter().enumerate() {
        report(lines.len() + index)?;
        let rings = Vec::from_iter(polygon.iter().map(|ring| placing.line(ring, true)));
        let edges = || rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        edges().for_each(|(&a, &b)| canvas.segment(a, b));
        if touch == Touch::Inside {
            canvas.fill(edges().map(|(&a, &b)| [a, b]));
        }
    }
    if !canvas.is_touched {
        refuse!("{OFF_THE_MAP}");
    }
    Ok(())
}

struct Canvas<'a> {
    size: Size,
    cells: &'a mut [bool],
    is_touched: bool,
}

impl Canvas<'_> {
    /// The cells that it leaves share sides, so no diagonal move slips between them.
    fn segment(&mut self, a: Position, b: Position) {
        let [top, bottom] = if a[1] <= b[1] { [a, b] } else { [b, a] };
        for y in self.rows(top[1].floor(), bottom[1].floor() + 1.0) {
            let (above, below) = (f64::from(y), f64::from(y + 1));
            let enters = if top[1] >= above { top[0] } else { column_at([top, bottom], above) };
            let leaves =
                if bottom[1] <= below { bottom[0] } else { column_at([top, bottom], below) };
            self.mark(y, enters.min(leaves).floor(), enters.max(leaves).floor() + 1.0);
        }
    }

    /// The cells whose centres an odd number of rings go round.
    fn fill(&mut self, edges: impl Iterator<Item = [Position; 2]>) {
        let mut crossings = Vec::new();
        for edge @ [a, b] in edges {
            let rows = self.rows((a[1].min(b[1]) - 0.5).ceil(), (a[1].max(b[1]) - 0.5).ceil());
            crossings.extend(rows.map(|y| (y, column_at(edge, f64::from(y) + 0.5))));
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(y, enters), (_, leaves)] in crossings.as_chunks().0 {
            self.mark(y, (enters - 0.5).ceil(), (leaves - 0.5).ceil());
        }
    }

    fn rows(&self, first: f64, end: f64) -> std::ops::Range<u32> {
        first as u32..(end as u32).min(self.size.height())
    }

    fn mark(&mut self, y: u32, first: f64, end: f64) {
        let width = self.size.width() as usize;
        let row = &mut self.cells[y as usize * width..][..width];
        if let Some(run @ [_, ..]) = row.get_mut(first as usize..(end as usize).min(width)) {
            run.fill(true);
            self.is_touched = true;
        }
    }
}

fn column_at([a, b]: [Position; 2], row: f64) -> f64 {
    a[0] + (b[0] - a[0]) * (row - a[1]) / (b[1] - a[1])
}
