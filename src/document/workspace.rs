//! Every scenario's open scene, and the builder who pays for roads.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Document, Origin};
use crate::formats::{ReadOptions, default_terrain_with};
use crate::map::generate::Obstacles;
use crate::map::{Cell, Size};
use crate::scenario::{Builder, Quote, Recipe, Route, Scenario, Scene, ShortOfMoney};

/// A place for one document: one for each scenario, but three for roads.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Slot {
    Grid,
    Mountains,
    Knight,
    SmallRoads,
    MediumRoads,
    LargeRoads,
}

impl Slot {
    /// The scenario of the scenes it holds.
    pub fn scenario(self) -> Scenario {
        match self {
            Self::Grid => Scenario::Grid,
            Self::Mountains => Scenario::Mountains,
            Self::Knight => Scenario::Knight,
            Self::SmallRoads | Self::MediumRoads | Self::LargeRoads => Scenario::Roads,
        }
    }

    /// Where a scene is opened. A road map takes the place of the one nearest in size.
    pub fn of(scene: &Scene) -> Self {
        match (scene.scenario, scene.map.size().area()) {
            (Scenario::Roads, 1000..100_000) => Self::MediumRoads,
            (Scenario::Roads, 100_000..) => Self::LargeRoads,
            (scenario, _) => Self::first_for(scenario),
        }
    }

    fn first_for(scenario: Scenario) -> Self {
        let own = Self::VARIANTS.iter().copied().find(|slot| slot.scenario() == scenario);
        own.expect("every scenario has a slot")
    }

    /// What it holds at first.
    pub(super) fn first_document(self) -> Document {
        let recipe = Recipe::new(self.scenario());
        let scene = match self {
            Self::Mountains => {
                // The part that has the shape of a window.
                let crop = Some(["0,55".into(), "402,256".into()]);
                let scene = Scene {
                    start: Some(Cell::new(60, 150)),
                    goal: Some(Cell::new(362, 41)),
                    ..default_terrain_with(&ReadOptions { crop, ..ReadOptions::default() })
                };
                return Document::new(scene, Origin::named("Cumberland Mountains"), false);
            }
            Self::Grid => Recipe { obstacles: Obstacles::Shapes, ..recipe },
            Self::SmallRoads => Recipe { size: Size::of(10, 10), ..recipe },
            Self::MediumRoads => Recipe { size: Size::of(100, 100), ..recipe },
            _ => recipe,
        };
        Document::new(scene.scene(), Origin::named(self.scenario().title()), false)
    }
}

/// All that is open in one window.
pub struct Workspace {
    /// In the order of [`Slot`].
    pub(super) documents: Vec<Document>,
    pub(super) active: Slot,
    /// The road map shown last.
    pub(super) road_map: Slot,
    pub(super) builder: Builder,
    /// Files opened or saved, latest first.
    pub recent: Vec<PathBuf>,
    /// The window's own settings, kept with the rest.
    pub preferences: serde_json::Value,
    /// Unsaved scenes that others have replaced, until the [`Store`](super::Store) has them.
    pub(super) displaced: Vec<Scene>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self::with_documents(Slot::VARIANTS.iter().map(|slot| slot.first_document()).collect())
    }
}

impl Workspace {
    /// The most that the builder's balance can be set to.
    pub const MOST_MONEY: u64 = 1_000_000_000_000;

    pub(super) fn with_documents(documents: Vec<Document>) -> Self {
        let (recent, preferences, displaced) = Default::default();
        Self {
            documents,
            active: Slot::Mountains,
            road_map: Slot::LargeRoads,
            builder: Builder::default(),
            recent,
            preferences,
            displaced,
        }
    }

    /// The slot being shown.
    pub fn active(&self) -> Slot {
        self.active
    }

    /// Shows a slot.
    pub fn activate(&mut self, slot: Slot) {
        self.document_mut().end_gesture();
        self.active = slot;
        self.road_map = if slot.scenario() == Scenario::Roads { slot } else { self.road_map };
    }

    /// The slot that a scenario's tab shows.
    pub fn slot_for(&self, scenario: Scenario) -> Slot {
        if scenario == Scenario::Roads { self.road_map } else { Slot::first_for(scenario) }
    }

    /// A slot's document.
    pub fn document_in(&self, slot: Slot) -> &Document {
        &self.documents[slot as usize]
    }

    /// A slot's document, to edit.
    pub fn document_in_mut(&mut self, slot: Slot) -> &mut Document {
        &mut self.documents[slot as usize]
    }

    /// The document being shown.
    pub fn document(&self) -> &Document {
        self.document_in(self.active)
    }

    /// The document being shown, to edit.
    pub fn document_mut(&mut self) -> &mut Document {
        self.document_in_mut(self.active)
    }

    /// The scene being shown.
    pub fn scene(&self) -> &Scene {
        self.document().scene()
    }

    /// Shows a scene in a slot of its scenario. Undo brings back the one it replaces, and if that
    /// had unsaved edits, the store keeps a copy too.
    pub fn open(&mut self, slot: Slot, label: &'static str, scene: Scene, origin: Origin) {
        self.activate(if slot.scenario() == scene.scenario { slot } else { Slot::of(&scene) });
        if self.document().is_unsaved() {
            self.displaced.push(self.scene().clone());
        }
        self.document_mut().replace(label, scene, origin);
    }

    /// The names of the open scenes with edits that are in no file of the user's.
    pub fn unsaved_names(&self) -> impl Iterator<Item = &str> {
        let unsaved = self.documents.iter().filter(|document| document.is_unsaved());
        unsaved.map(|document| document.origin().name.as_str())
    }

    /// Whether any scene, open or just replaced, has edits that are in no file of the user's.
    pub fn has_unsaved_scenes(&self) -> bool {
        !self.displaced.is_empty() || self.documents.iter().any(Document::is_unsaved)
    }

    /// Puts a file first among the recent ones.
    pub fn remember(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(8);
    }

    /// Takes back the last edit, with any money it cost. `None` if there is none, or it gave money
    /// that has been spent since.
    pub fn undo(&mut self) -> Option<()> {
        self.documents[self.active as usize].travel(true, &mut self.builder.balance)
    }

    /// Makes an undone edit again. `None` if there is none, or the money for it is gone.
    pub fn redo(&mut self) -> Option<()> {
        self.documents[self.active as usize].travel(false, &mut self.builder.balance)
    }

    /// Who pays for roads.
    pub fn builder(&self) -> &Builder {
        &self.builder
    }

    /// Renames the builder and sets the balance. A change of balance is an edit of the open map.
    pub fn set_builder(&mut self, builder: Builder) {
        let balance = builder.balance.min(Self::MOST_MONEY);
        if balance != self.builder.balance {
            let refund = self.builder.balance as i64 - balance as i64;
            self.document_mut().record("balance", refund);
        }
        self.builder = Builder { balance, ..builder };
    }

    /// Lays a route's roads on the open map and takes their price, or does nothing.
    pub fn build(&mut self, route: &Route) -> Result<Quote, ShortOfMoney> {
        let quote = Quote::of(route);
        self.builder.pay(quote)?;
        let document = self.document_mut();
        if quote.new > 0 {
            document.end_gesture();
            document.record("build", quote.price as i64);
            document.edit("build", |scene| {
                route.cells.windows(2).for_each(|pair| scene.map.lay_road(pair[0], pair[1]))
            });
            document.end_gesture();
        }
        Ok(quote)
    }
}
