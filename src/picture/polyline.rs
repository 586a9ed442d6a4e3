//! Turns a path of any length into a few smooth lines in the picture.

use super::canvas::{Point, separation, toward};

/// The stretches of a line that come near the picture, without the points that would not show.
/// `None` breaks the line.
pub(super) fn stretches(
    points: impl ExactSizeIterator<Item = Option<Point>>,
    extent: Point,
) -> Vec<Vec<Point>> {
    // A line that fills the map would otherwise have a point for every pixel.
    let spacing = (points.len() as f32 / 20_000.0).clamp(2.0, 6.0);
    let (mut stretches, mut stretch) = (Vec::new(), Vec::<Point>::new());
    let mut previous: Option<Point> = None;
    for point in points.chain([None]) {
        let is_seen = |(a, b): &(Point, Point)| {
            (0..2).all(|axis| {
                a[axis].max(b[axis]) > -20.0 && a[axis].min(b[axis]) < extent[axis] + 20.0
            })
        };
        match previous.zip(point).filter(is_seen) {
            Some((from, to)) => match stretch[..] {
                [] => stretch.extend([from, to]),
                [.., before, last]
                    if separation(before, last) < spacing || runs_on(before, last, to) =>
                {
                    *stretch.last_mut().expect("matched") = to
                }
                _ => stretch.push(to),
            },
            None if stretch.is_empty() => {}
            None => stretches.push(std::mem::take(&mut stretch)),
        }
        previous = point;
    }
    stretches
}

fn runs_on(a: Point, b: Point, c: Point) -> bool {
    let (first, second) = ([b[0] - a[0], b[1] - a[1]], [c[0] - b[0], c[1] - b[1]]);
    let (cross, dot) =
        (first[0] * second[1] - first[1] * second[0], first[0] * second[0] + first[1] * second[1]);
    cross.abs() < 2e-3 * dot
}

/// Replaces each corner with a curve that begins at most `radius` from it.
pub(super) fn rounded(points: &[Point], radius: f32) -> Vec<Point> {
    let mut curve = vec![points[0]];
    for &[before, corner, after] in points.array_windows() {
        let reach =
            radius.min(separation(before, corner) * 0.45).min(separation(corner, after) * 0.45);
        let (enter, leave) = (toward(corner, before, reach), toward(corner, after, reach));
        let pieces = (reach / 2.0).clamp(1.0, 5.0) as u32;
        curve.extend((0..=pieces).map(|piece| piece as f32 / pieces as f32).map(|t| {
            [0, 1].map(|axis| {
                (1.0 - t) * (1.0 - t) * enter[axis]
                    + 2.0 * t * (1.0 - t) * corner[axis]
                    + t * t * leave[axis]
            })
        }));
    }
    curve.push(points[points.len() - 1]);
    curve
}

/// Cuts a line into dashes and gaps of one length.
pub(super) fn dashes(points: &[Point], length: f32) -> Vec<Vec<Point>> {
    let (mut pieces, mut left) = (vec![vec![points[0]]], length);
    for &[mut from, to] in points.array_windows() {
        while separation(from, to) > left {
            from = toward(from, to, left);
            pieces.last_mut().expect("never empty").push(from);
            pieces.push(vec![from]);
            left = length;
        }
        left -= separation(from, to);
        pieces.last_mut().expect("never empty").push(to);
    }
    pieces.into_iter().step_by(2).collect()
}

/// The outline of a rectangle with rounded corners.
pub(super) fn rounded_rectangle(
    [left, top]: Point,
    [right, bottom]: Point,
    rounding: f32,
) -> Vec<Point> {
    let corners = [[right, top], [right, bottom], [left, bottom], [left, top]];
    if rounding == 0.0 {
        return corners.into();
    }
    let middle = [[(left + right) / 2.0, top]];
    rounded(&[&middle[..], &corners, &middle].concat(), rounding * 1.2)
}
