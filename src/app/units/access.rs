//! Finds where the scene's unit cannot stand, and what is cut off from the start.

use std::time::Duration;

use bevy::prelude::*;

use super::UnitSettings;
use crate::app::schedule::Pace;
use crate::app::workspace::Work;
use crate::document::{Job, Version};
use crate::map::Bits;
use crate::scenario::{Scenario, Scene};

#[derive(Resource, Default)]
pub struct Access {
    pub findings: Option<Findings>,
    job: Option<Job<Option<Findings>>>,
    /// The lineage and the version of the scene that was last looked at.
    subject: Option<(Version, Version)>,
}

pub struct Findings {
    /// Where the unit may stand.
    pub standing: Bits,
    /// Those of them that no path joins to the start, and how many regions they make.
    pub cut_off: Option<(Bits, usize)>,
}

impl Findings {
    fn of(scene: &Scene) -> Option<Self> {
        let connectivity = scene.connectivity()?;
        let cut_off = scene.start.map(|start| {
            let regions = connectivity.regions().len() - usize::from(connectivity.is_free(start));
            (connectivity.cells_where(start, false), regions)
        });
        Some(Self { standing: connectivity.free_cells().clone(), cut_off })
    }
}

pub fn find(
    work: Res<Work>,
    settings: Res<UnitSettings>,
    mut access: ResMut<Access>,
    mut pace: ResMut<Pace>,
) {
    let (document, scene) = (work.document(), work.scene());
    let is_wanted = scene.scenario == Scenario::Grid
        && (settings.shows_cut_off || settings.shows_clearance && scene.rules.unit_size > 1);
    if access.subject.is_some_and(|(lineage, _)| !is_wanted || lineage != document.lineage()) {
        *access = default();
    }
    let (quiet, subject) =
        (access.bypass_change_detection(), (document.lineage(), document.version()));
    let mut patience = Duration::ZERO;
    if is_wanted && quiet.job.is_none() && quiet.subject.replace(subject) != Some(subject) {
        let scene = scene.clone();
        quiet.job = Some(Job::spawn(move |_| Findings::of(&scene)));
        // Most maps take less, and their tints then change in the same frame as their walls.
        patience = Duration::from_millis(4);
    }
    if let Some(findings) = pace.wait_for(&mut quiet.job, patience) {
        access.findings = findings;
    }
}
