//! The cells that the user is pointing at.

use crate::document::Version;
use crate::map::Cell;
use bevy::prelude::*;

use super::ViewSystems;
use super::panes::spawn_panes;
use crate::app::search::Searches;
use crate::app::workspace::Work;

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_systems(Update, follow_scene.in_set(ViewSystems::Panes).after(spawn_panes));
}

/// Its cells are always on the open map.
#[derive(Resource, Default)]
pub struct Focus {
    pub hovered: Option<Cell>,
    /// The cell chosen by the arrow keys, or by a click with the hand.
    pub cursor: Option<Cell>,
    /// The cell of the route that the pointer is over in the profile.
    pub profiled: Option<Cell>,
    /// The index of the pane pointed at last.
    pub pane: usize,
}

impl Focus {
    /// The cell to say more about.
    pub fn cell(&self) -> Option<Cell> {
        self.hovered.or(self.profiled).or(self.cursor)
    }
}

fn follow_scene(
    work: Res<Work>,
    mut focus: ResMut<Focus>,
    mut searches: ResMut<Searches>,
    mut shown: Local<Option<Version>>,
) {
    let lineage = work.document().lineage();
    if shown.replace(lineage) != Some(lineage) {
        *focus = Focus::default();
    }
    let search = &mut searches[work.active()];
    // A student's pane has no run of its own to inspect.
    let last_pane = if search.student().is_some() { 0 } else { work.scene().rivals.len() };
    focus.pane = focus.pane.min(last_pane);
    search.followed_pane = focus.pane;
}
