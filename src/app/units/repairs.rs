//! Compares the leader's latest repair with a fresh search of what it believes.

use std::time::Duration;

use bevy::prelude::*;

use super::Leader;
use crate::app::schedule::Pace;
use crate::document::Job;
use crate::map::{Bits, Cell, Size};
use crate::plugin::{Belief, Plan};
use crate::scenario::Replanner;

#[derive(Resource, Default)]
pub struct Repairs {
    pub latest: Option<Comparison>,
    job: Option<Job<Comparison>>,
    is_outdated: bool,
}

pub struct Comparison {
    pub repaired: Expanded,
    pub fresh: Expanded,
}

pub struct Expanded {
    pub cells: Bits,
    pub count: usize,
}

impl Expanded {
    fn of(cells: &[Cell], size: Size) -> Self {
        let mut bits = Bits::clear(size);
        cells.iter().for_each(|&cell| bits.set(cell, true));
        Self { cells: bits, count: cells.len() }
    }
}

type InFog<'a> = (Ref<'a, Plan>, &'a Belief);

pub fn compare(
    leader: Option<Single<InFog<'static>, With<Leader>>>,
    mut repairs: ResMut<Repairs>,
    mut pace: ResMut<Pace>,
) {
    let Some((plan, replanner)) = leader.as_ref().and_then(|it| Some((&it.0, it.1.replanner()?)))
    else {
        if repairs.latest.is_some() || repairs.job.is_some() {
            *repairs = default();
        }
        return;
    };
    let quiet = repairs.bypass_change_detection();
    quiet.is_outdated |= plan.is_changed() && **plan != Plan::Arrived;
    // Most of what it sees is off its route, and needs no repair.
    let has_repaired = **plan != Plan::Pending && !replanner.expanded().is_empty();
    if quiet.is_outdated && quiet.job.is_none() && has_repaired {
        (quiet.job, quiet.is_outdated) = (Some(search_afresh(replanner)), false);
    }
    if let Some(comparison) = pace.wait_for(&mut quiet.job, Duration::ZERO) {
        repairs.latest = Some(comparison);
    }
}

fn search_afresh(replanner: &Replanner) -> Job<Comparison> {
    let (graph, [start, goal]) = (replanner.graph().clone(), replanner.ends());
    let repaired = replanner.expanded().to_vec();
    Job::spawn(move |_| {
        let mut fresh = graph.replanner(start, goal).ok();
        fresh.as_mut().map(Replanner::route);
        let fresh = fresh.as_ref().map_or_default(Replanner::expanded);
        Comparison {
            repaired: Expanded::of(&repaired, graph.size()),
            fresh: Expanded::of(fresh, graph.size()),
        }
    })
}
