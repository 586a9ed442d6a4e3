//! Writes a row of CSV for each frame: when it began, how long our systems took, and what it showed.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use bevy::prelude::*;

use crate::app::schedule::AppSystems;
use crate::app::search::Searches;
use crate::app::workspace::{EditInProgress, Work};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, begin_frame.before(AppSystems::Input))
        .add_systems(PostUpdate, write_row.after(AppSystems::Draw).run_if(resource_exists::<Work>));
}

#[derive(Resource)]
pub struct FrameLog {
    file: File,
    launched: Instant,
    frame_began: Instant,
}

impl FrameLog {
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut file = File::create(path)?;
        writeln!(file, "time_ms,own_ms,slot,step,steps,editing,up_to_date")?;
        Ok(Self { file, launched: Instant::now(), frame_began: Instant::now() })
    }
}

fn begin_frame(mut log: ResMut<FrameLog>) {
    log.frame_began = Instant::now();
}

fn write_row(
    mut log: ResMut<FrameLog>,
    work: Res<Work>,
    searches: Res<Searches>,
    edit: Res<EditInProgress>,
) {
    let time = (log.frame_began - log.launched).as_secs_f64() * 1e3;
    let own = log.frame_began.elapsed().as_secs_f64() * 1e3;
    let (slot, search) = (work.active(), &searches[work.active()]);
    let (step, steps) = (search.step(), search.steps());
    let (is_editing, is_current) = (edit.is_some(), search.current(work.document()).is_some());
    let row = format!("{time:.1},{own:.2},{slot},{step},{steps},{is_editing},{is_current}\n");
    // A full disk must not end the window.
    let _ = log.file.write_all(row.as_bytes());
}
