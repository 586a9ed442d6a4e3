//! What the panel and the legend say about the units.

use bevy::prelude::*;

use super::access::Access;
use super::repairs::Repairs;
use super::{UnitSettings, Walker};
use crate::app::schedule::Pace;
use crate::app::workspace::Work;
use crate::picture::palette::{self, Rgba};
use crate::plugin::*;

#[derive(Resource, Default)]
pub struct UnitReport {
    pub walkers: usize,
    pub arrived: usize,
    pub crowd: usize,
    /// How many walkers have no route, and why the first has none.
    pub stuck: Option<(usize, String)>,
    pub flow_error: Option<String>,
    /// The cells that the leader's last repair expanded, and those that a fresh search would.
    pub repair: Option<[usize; 2]>,
    pub cut_off_regions: Option<usize>,
    /// The colours that are on the map.
    pub legend: Vec<(Rgba, &'static str)>,
}

pub fn report(
    (work, settings): (Res<Work>, Res<UnitSettings>),
    (repairs, access): (Res<Repairs>, Res<Access>),
    plans: Query<Option<&Plan>, With<Walker>>,
    crowd: Query<Ref<GridPosition>, With<Follows>>,
    flow: Option<Single<Ref<Flow>>>,
    (mut report, mut pace): (ResMut<UnitReport>, ResMut<Pace>),
) {
    let reasons = plans.iter().filter_map(|plan| match plan? {
        Plan::NoPath(reason) => Some(reason),
        _ => None,
    });
    let reasons: Vec<&NoPath> = reasons.collect();
    let cut_off = access
        .findings
        .as_ref()
        .and_then(|it| it.cut_off.as_ref())
        .filter(|_| settings.shows_cut_off);
    let is_large = work.scene().rules.unit_size > 1 && access.findings.is_some();
    let has_repair = repairs.latest.is_some();
    let legend = [
        (!plans.is_empty(), palette::UNIT, "unit"),
        (!crowd.is_empty(), palette::CROWD, "crowd"),
        (!reasons.is_empty(), palette::STUCK, "no way on"),
        (has_repair, palette::FOG, "unseen"),
        (has_repair, palette::REPAIRED, "repaired"),
        (has_repair, palette::FRESH, "fresh search"),
        (is_large && settings.shows_clearance, palette::TOO_TIGHT, "too tight"),
        (cut_off.is_some(), palette::CUT_OFF, "cut off"),
    ];
    *report = UnitReport {
        walkers: plans.count(),
        arrived: plans.iter().filter(|&plan| plan == Some(&Plan::Arrived)).count(),
        crowd: crowd.count(),
        stuck: reasons.first().map(|first| (reasons.len(), first.to_string())),
        flow_error: flow.as_ref().and_then(|flow| flow.error()).map(NoPath::to_string),
        repair: repairs.latest.as_ref().map(|it| [it.repaired.count, it.fresh.count]),
        cut_off_regions: cut_off.map(|(_, regions)| *regions),
        legend: legend
            .into_iter()
            .filter(|it| it.0)
            .map(|(_, colour, name)| (colour, name))
            .collect(),
    };

    let is_busy =
        |plan: &Plan| *plan == Plan::Pending || plan.route().is_some() && !settings.is_paused;
    let has_new_field = flow.is_some_and(|flow| flow.is_pending() || flow.is_changed());
    if plans.iter().flatten().any(is_busy)
        || has_new_field
        || crowd.iter().any(|it| it.is_changed())
    {
        pace.at_least(Pace::Animating);
    }
}
