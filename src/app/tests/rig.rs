//! A window with no display: frames, input, and what would be on the screen.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::document::{Origin, Slot, Solution};
use crate::map::{Cell, Map, Size};
use crate::scenario::{Route, Scenario, Scene};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::window::PrimaryWindow;
use bevy::winit::WinitPlugin;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use egui::{Pos2, Rect, Shape};

use crate::app::files::{FileDialogs, Tasks};
use crate::app::search::{Searches, Transport};
use crate::app::tiles::{TileData, TileIndexes};
use crate::app::ui::Notices;
use crate::app::view::{Sceneries, Sights};
use crate::app::workarounds::InputQueue;
use crate::app::workspace::{Restoring, Work};
use crate::app::{self, window};

pub struct Rig {
    pub app: App,
    pub window: Entity,
}

/// What the last frame wrote, and where.
#[derive(Resource, Default)]
struct Texts(Vec<(String, Pos2)>);

fn read_texts(output: Single<&EguiFullOutput>, mut texts: ResMut<Texts>) {
    let shapes = output.0.iter().flat_map(|output| &output.shapes);
    texts.0 = Vec::from_iter(shapes.filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => {
            Some((text.galley.text().into(), text.visual_bounding_rect().center()))
        }
        _ => None,
    }));
}

/// A blank scene with ends in opposite corners.
pub fn blank(scenario: Scenario, width: u32, height: u32) -> Scene {
    let (start, goal) = (Some(Cell::new(0, 0)), Some(Cell::new(width - 1, height - 1)));
    Scene { start, goal, ..Scene::new(scenario, Map::new(Size::of(width, height))) }
}

impl Rig {
    pub fn before_restoring() -> Self {
        let no_gpu = WgpuSettings { backends: None, ..default() };
        let plugins = window::bevy_plugins()
            .set(RenderPlugin { render_creation: no_gpu.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, app::plugin)).init_resource::<Texts>().add_systems(
            PostUpdate,
            read_texts.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
        );
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        world.resource_mut::<FileDialogs>().tries_system = false;
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut rig = Self { app, window };
        // Tall enough that no panel scrolls.
        rig.resize(1400.0, 1200.0);
        rig
    }

    /// A launch that keeps its state under `home`, or nowhere.
    pub fn launch(home: Option<&Path>) -> Self {
        let mut rig = Self::before_restoring();
        rig.restore(home);
        rig
    }

    pub fn restore(&mut self, home: Option<&Path>) {
        self.app.insert_resource(Restoring::start(home.map(Into::into)));
        self.wait(|rig| rig.app.world().contains_resource::<Work>());
        if home.is_none() {
            self.resource::<Notices>().withdraw("Work will not outlast");
        }
        self.settle();
    }

    pub fn showing(scene: Scene) -> Self {
        let mut rig = Self::launch(None);
        rig.open(scene);
        rig
    }

    pub fn open(&mut self, scene: Scene) {
        self.resource::<Work>().open(Slot::of(&scene), "opening", scene, Origin::named("Test"));
        self.settle();
    }

    pub fn resource<T: Resource<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> &mut T {
        self.app.world_mut().resource_mut::<T>().into_inner()
    }

    pub fn work(&self) -> &Work {
        self.app.world().resource()
    }

    pub fn scene(&self) -> &Scene {
        self.work().scene()
    }

    pub fn search(&self) -> &crate::document::Simulation {
        &self.app.world().resource::<Searches>()[self.work().active()]
    }

    pub fn solution(&self) -> &Solution {
        self.search().current(self.work().document()).expect("the searches are up to date")
    }

    pub fn walls(&self) -> Vec<Cell> {
        let map = &self.scene().map;
        map.size().cells().filter(|&cell| map.walls()[cell]).collect()
    }

    pub fn notices(&self) -> String {
        self.app.world().resource::<Notices>().texts().collect()
    }

    /// One frame, so long after the last.
    pub fn frame_after(&mut self, elapsed: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(elapsed));
        self.app.update();
        // Tests look at the search between frames, where another thread may have it.
        if let Some(slot) = self.app.world().get_resource::<Work>().map(|work| work.active()) {
            self.resource::<Searches>()[slot].stop_recording();
        }
    }

    /// So many frames, at sixty a second.
    pub fn idle(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame_after(Duration::from_secs(1) / 60));
    }

    pub fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        self.run_frames_until(Duration::from_secs(1) / 60, is_done);
    }

    fn run_frames_until(&mut self, frame: Duration, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < Duration::from_secs(120), "the window never settled");
            self.frame_after(frame);
            std::thread::yield_now();
        }
    }

    /// Runs frames until nothing is left to work out. Their time does not count for playback.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.idle(1);
            self.run_frames_until(Duration::ZERO, Self::is_settled);
        }
    }

    fn is_settled(&self) -> bool {
        let is_whole = |solution: &Solution| {
            solution.studies.is_some() && solution.recorded() == solution.steps()
        };
        let world = self.app.world();
        world.resource::<Tasks>().is_empty()
            && world.resource::<InputQueue>().is_idle()
            && !world.resource::<Sceneries>()[self.work().active()].is_busy()
            && self.search().current(self.work().document()).is_some_and(is_whole)
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub fn act(&mut self, message: impl Message) {
        self.send(message);
        self.settle();
    }

    /// Goes to the end of the run, and gives its route.
    pub fn finish(&mut self) -> Option<Route> {
        self.act(Transport::Finish);
        self.solution().runs.first()?.route().cloned()
    }

    fn texts(&self) -> &[(String, Pos2)] {
        &self.app.world().resource::<Texts>().0
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(part))
    }

    /// The first text that ends so.
    pub fn place_of(&self, ending: &str) -> Pos2 {
        let found = self.texts().iter().find(|(text, _)| text.ends_with(ending));
        found.unwrap_or_else(|| panic!("no “{ending}” is shown")).1
    }

    /// The texts whose middles are in a rectangle, in the order drawn.
    pub fn texts_in(&self, rect: Rect) -> Vec<&str> {
        self.texts()
            .iter()
            .filter(|(_, at)| rect.contains(*at))
            .map(|(text, _)| text.as_str())
            .collect()
    }

    /// The value written after a name.
    pub fn fact(&self, name: &str) -> &str {
        let mut texts = self.texts().iter().map(|(text, _)| text.as_str());
        texts
            .find(|&text| text == name)
            .and(texts.next())
            .unwrap_or_else(|| panic!("no fact “{name}”"))
    }

    /// Where a cell is in the first pane.
    pub fn at(&mut self, x: u32, y: u32) -> Pos2 {
        let locate =
            |In(cell), sights: Sights| sights.iter().find(|sight| sight.index == 0)?.locate(cell);
        self.app.world_mut().run_system_cached_with(locate, Cell::new(x, y)).unwrap().unwrap()
    }

    pub fn count<T: Component>(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&T>().iter(world).len()
    }

    pub fn tile_count(&self) -> usize {
        let index = self.app.world().resource::<TileIndexes>()[self.work().active()].as_ref();
        index.map_or(0, |index| index.entities.len())
    }

    /// Checks every tile entity against the map, and gives how many there are.
    pub fn check_tiles(&mut self) -> usize {
        let (map, slot) = (self.scene().map.clone(), self.work().active());
        let world = self.app.world_mut();
        let entities = world.resource::<TileIndexes>()[slot].as_ref().unwrap().entities.clone();
        let mut tiles = world.query::<TileData>();
        for (&cell, &entity) in &entities {
            let tile = map.tile(cell);
            assert_eq!(tiles.get(world, entity).expect("a live entity").read(tile), tile, "{cell}");
        }
        entities.len()
    }
}
