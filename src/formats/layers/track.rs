//! A recorded walk, from the lines of a GPX or GeoJSON file.

use std::path::Path;
use std::sync::Arc;

use super::alignment::Position;
use super::features::Features;
use super::{Added, OFF_THE_MAP};
use crate::Progress;
use crate::formats::FileError;
use crate::formats::error::{Result, refuse};
use crate::scenario::{Scenario, Scene, Track};

/// Gives mountains the [track](Scene::track) that the lines of a GPX or GeoJSON file make, end to end.
/// If they do not all join up on the map, it is their longest part.
pub fn add_track(scene: &mut Scene, path: &Path, progress: &Progress) -> Result<Added, FileError> {
    let (track, note) = read(scene, path, progress).map_err(|fault| fault.in_file(path))?;
    (scene.track, scene.overlays.track) = (Some(Arc::new(track)), true);
    Ok(Added { notes: Vec::from_iter(note.map(String::from)), ..Added::default() })
}

fn read(scene: &Scene, path: &Path, progress: &Progress) -> Result<(Track, Option<&'static str>)> {
    if scene.scenario != Scenario::Mountains {
        refuse!("a track is for mountains only");
    }
    let features = Features::read(path, progress)?;
    let placing = features.placing(&scene.map)?;
    let lines = features.walked_lines();
    if lines.iter().all(Vec::is_empty) {
        refuse!("it has no track or line");
    }

    let size = scene.map.size();
    let (mut parts, mut leaves_map) = (Vec::<Part>::new(), false);
    for line in lines.iter().filter(|line| !line.is_empty()) {
        let on_map = |&point| placing.position(point).filter(|&it| size.cell_holding(it).is_some());
        let positions = Vec::from_iter(line.iter().map(on_map));
        leaves_map |= positions.contains(&None);
        for (index, stretch) in positions.split(Option::is_none).enumerate() {
            let stretch = Part::new(stretch.iter().flatten().copied().collect());
            match parts.last_mut() {
                Some(part) if index == 0 && part.leads_to(&stretch) => part.append(stretch),
                _ => parts.push(stretch),
            }
        }
    }
    parts.retain(|part| !part.positions.is_empty());

    let tracks = parts.iter().map(|part| Track::through(String::new(), &part.positions));
    let Some(longest) = tracks.max_by_key(|track| track.cells.len()) else {
        refuse!("{OFF_THE_MAP}");
    };
    let file_name = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let name = features.name.clone().unwrap_or_else(file_name);
    let note = match parts.len() {
        _ if leaves_map => Some("the track leaves the map, so only its longest part on it is used"),
        1 => None,
        _ => Some("its lines do not join up, so only the longest is used"),
    };
    Ok((Track { name, ..longest }, note))
}

/// Positions that were walked through in turn.
struct Part {
    positions: Vec<Position>,
    /// In cells.
    length: f64,
}

impl Part {
    fn new(positions: Vec<Position>) -> Self {
        let length = positions.array_windows().map(|&[from, to]| distance(from, to)).sum();
        Self { positions, length }
    }

    /// Whether another takes up near where this leaves off, as a recording does after a pause.
    fn leads_to(&self, next: &Self) -> bool {
        const SHORT_GAP: f64 = 3.0;
        let longest_gap = SHORT_GAP.max((self.length + next.length) / 5.0);
        let ends = self.positions.last().zip(next.positions.first());
        ends.is_some_and(|(&end, &start)| distance(end, start) <= longest_gap)
    }

    fn append(&mut self, next: Self) {
        self.positions.extend(next.positions);
        self.length += next.length;
    }
}

fn distance(from: Position, to: Position) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}
