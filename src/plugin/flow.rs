//! Keeps a flow field up to date with its grid.

use bevy_ecs::prelude::*;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};

use super::grid::{Grids, OnGrid};
use super::unit::{NoPath, UnitSize};
use crate::map::Cell;
use crate::scenario::FlowField;

/// Asks for a flow field to a cell, for any number of entities that [`Follows`](super::Follows) this
/// one. This entity's [`UnitSize`] and [`OnGrid`] apply to them all.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Flow)]
pub struct FlowGoal(pub Cell);

/// The answer to a [`FlowGoal`]. A field covers the whole map, so it is worked out on Bevy's compute
/// threads, and the one before stays in use until it is ready.
#[derive(Component, Default)]
pub struct Flow {
    answer: Option<Result<FlowField, NoPath>>,
    task: Option<Task<Result<FlowField, NoPath>>>,
    /// The grid and the unit size that the answer and the task are for.
    subject: Option<(u64, u32)>,
    is_outdated: bool,
}

impl Flow {
    /// The latest field.
    pub fn field(&self) -> Option<&FlowField> {
        self.answer.as_ref()?.as_ref().ok()
    }

    /// Why there is no field, unless the first is still being worked out.
    pub fn error(&self) -> Option<&NoPath> {
        self.answer.as_ref()?.as_ref().err()
    }

    /// Whether a newer answer is on its way.
    pub fn is_pending(&self) -> bool {
        self.task.is_some()
    }
}

type Goal<'a> = (Ref<'a, FlowGoal>, &'a mut Flow, Option<&'a UnitSize>, Option<&'a OnGrid>);

pub(super) fn refresh(mut grids: Grids, goals: Query<Goal<'static>>) {
    for (goal, mut flow, size, on) in goals {
        let Some(mut grid) = grids.get(on) else {
            *flow = Flow { answer: Some(Err(NoPath::NoGrid)), ..Flow::default() };
            continue;
        };
        let unit_size = UnitSize::of(size);
        let subject = Some((grid.id, unit_size));
        if flow.subject != subject {
            *flow = Flow { subject, is_outdated: true, ..Flow::default() };
        }
        if let Some(answer) = flow.bypass_change_detection().task.as_mut().and_then(check_ready) {
            (flow.answer, flow.task) = (Some(answer), None);
        }
        // A task is left to finish, or edits in every frame would starve the crowd of fields.
        let quiet = flow.bypass_change_detection();
        quiet.is_outdated |= grid.was_edited || goal.is_changed();
        if quiet.is_outdated && quiet.task.is_none() {
            let (graph, cell) =
                (grid.bypass_change_detection().prepared(unit_size).graph.clone(), goal.0);
            let threads = AsyncComputeTaskPool::get_or_init(TaskPool::default);
            quiet.task = Some(threads.spawn(async move { Ok(graph?.flow_field(cell)?) }));
            quiet.is_outdated = false;
        }
    }
}
