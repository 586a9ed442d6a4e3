//! Tells a list of X Y Z points from a map that is three cells wide.

use crate::map::Layer;

pub(super) const REFUSAL: &str = "this is a list of X Y Z points, not a table of cells: \
     make a grid of it first, with gdal_translate or gdal_grid";

/// Whether the text begins with three column names, the first of them a coordinate.
pub(super) fn has_heading(head: &[u8]) -> bool {
    let line = head.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next().unwrap_or(head);
    let mut names = line.split(|byte| b" \t,;\"".contains(byte)).filter(|name| !name.is_empty());
    let first = names.next().unwrap_or_default().to_ascii_lowercase();
    let coordinates = ["x", "lon", "long", "longitude", "lat", "latitude", "easting"];
    coordinates.iter().any(|name| name.as_bytes() == first) && names.count() == 2
}

pub(super) fn is_point_list(cells: &Layer<f32>) -> bool {
    let values = cells.values();
    let points = values.as_chunks::<3>().0;
    (cells.size().width() == 3 && points.len() >= 4)
        && (is_scan(points, 0, 1) || is_scan(points, 1, 0) || has_map_coordinates(points))
}

/// Whether the points go line by line: column `across` holds still while `along` advances, and
/// then moves on while `along` starts again.
fn is_scan(points: &[[f32; 3]], along: usize, across: usize) -> bool {
    let lines: Vec<_> = points.chunk_by(|a, b| a[across] == b[across]).collect();
    let rises = |line: &&[[f32; 3]]| line.is_sorted_by(|a, b| a[along] < b[along]);
    let falls = |line: &&[[f32; 3]]| line.is_sorted_by(|a, b| a[along] > b[along]);
    let revisits =
        |pair: &[&[[f32; 3]]]| pair[1].iter().any(|point| point[along] == pair[0][0][along]);
    (2..=points.len() / 2).contains(&lines.len())
        && (lines.iter().all(rises) || lines.iter().all(falls))
        && (lines.is_sorted_by_key(|line| line[0][across])
            || lines.is_sorted_by_key(|line| -line[0][across]))
        && lines.windows(2).any(revisits)
}

/// Whether scattered points have first columns that no terrain has: both far higher than the
/// third and than any mountain, or each a tight cluster of fractional degrees of its own.
fn has_map_coordinates(points: &[[f32; 3]]) -> bool {
    let [x, y, z] = [0, 1, 2].map(|column| {
        let values = points.iter().map(|point| point[column]);
        values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
    });
    let projected = x.0.min(y.0) > 20_000.0 && z.1 < 9_000.0;
    let clustered = |(low, high): (f32, f32)| low >= -180.0 && high <= 360.0 && high - low < 1.0;
    let fractional =
        |column: usize| points.iter().any(|point| (point[column] * 4.0).fract() != 0.0);
    projected
        || (clustered(x) && clustered(y) && !clustered(z) && (x.0 - y.0).abs() > 1.0)
            && (fractional(0) && fractional(1))
}
