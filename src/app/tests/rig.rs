//! A window with no display: frames, input, and what would be on the screen.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::App;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, Vec2};
use pathscope::document::{Origin, Slot, Solution};
use pathscope::map::{Cell, Map, Size};
use pathscope::scenario::{Route, Scenario, Scene};

use crate::app::action::{Action, Transport};
use crate::app::editing::{Mirrors, TileParts};
use crate::app::files::Tasks;
use crate::app::notices::Notices;
use crate::app::searches::Searches;
use crate::app::session::{Restoring, Work};
use crate::app::view::Views;
use crate::app::{self, Egui, panels};

pub struct Rig {
    pub app: App,
    pub size: Vec2,
    egui: egui::Context,
    time: f64,
    /// What the last frame wrote, and where.
    texts: Vec<(String, Pos2)>,
}

/// A blank scene with ends in opposite corners.
pub fn blank(scenario: Scenario, width: u32, height: u32) -> Scene {
    let (start, goal) = (Some(Cell::new(0, 0)), Some(Cell::new(width - 1, height - 1)));
    Scene { start, goal, ..Scene::new(scenario, Map::new(Size::of(width, height))) }
}

impl Rig {
    pub fn before_restoring() -> Self {
        let (mut app, egui) = (App::new(), egui::Context::default());
        panels::theme::install(&egui);
        app.insert_resource(Egui(egui.clone())).add_plugins(app::plugin);
        // Tall enough that no panel scrolls.
        Self { app, size: Vec2::new(1400.0, 1200.0), egui, time: 0.0, texts: Vec::new() }
    }

    /// A launch that keeps its state under `home`, or nowhere.
    pub fn launch(home: Option<&Path>) -> Self {
        let mut rig = Self::before_restoring();
        match home {
            Some(home) => rig.app.insert_resource(Restoring::start(Some(home.into()))),
            None => rig.app.insert_resource(Work(Default::default())),
        };
        rig.wait(|rig| rig.app.world().contains_resource::<Work>());
        rig.settle();
        rig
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

    pub fn resource<T: bevy::prelude::Resource<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> &mut T {
        self.app.world_mut().resource_mut::<T>().into_inner()
    }

    pub fn work(&self) -> &Work {
        self.app.world().resource()
    }

    pub fn scene(&self) -> &Scene {
        self.work().scene()
    }

    pub fn search(&self) -> &pathscope::document::Simulation {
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

    /// One frame, a sixtieth of a second after the last.
    pub fn frame(&mut self, events: Vec<Event>) {
        self.time += 1.0 / 60.0;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        self.egui.begin_pass(egui::RawInput {
            screen_rect,
            time: Some(self.time),
            events,
            ..Default::default()
        });
        app::run_frame(self.app.world_mut());
        let mut output = self.egui.end_pass();
        output.textures_delta.clear();
        self.app.update();
        let text = |shape: Shape| match shape {
            Shape::Text(text) => {
                Some((text.galley.text().into(), text.visual_bounding_rect().center()))
            }
            _ => None,
        };
        self.texts = output.shapes.into_iter().filter_map(|clipped| text(clipped.shape)).collect();
    }

    pub fn idle(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    pub fn wait(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < Duration::from_secs(120), "the window never settled");
            self.idle(1);
            std::thread::yield_now();
        }
    }

    /// Runs frames until nothing is left to work out. Their time does not count for playback.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.idle(1);
            while !self.is_settled() {
                self.time -= 1.0 / 60.0;
                self.idle(1);
                std::thread::yield_now();
            }
        }
    }

    fn is_settled(&self) -> bool {
        let is_whole = |solution: &Solution| {
            solution.studies.is_some() && solution.recorded() == solution.steps()
        };
        self.app.world().resource::<Tasks>().is_empty()
            && self.search().current(self.work().document()).is_some_and(is_whole)
    }

    pub fn act(&mut self, action: Action) {
        self.app.world_mut().write_message(action);
        self.settle();
    }

    /// Goes to the end of the run, and gives its route.
    pub fn finish(&mut self) -> Option<Route> {
        self.act(Action::Playback(Transport::Finish));
        self.solution().runs.first()?.route().cloned()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(part))
    }

    /// The first text that ends so.
    pub fn place_of(&self, ending: &str) -> Pos2 {
        let found = self.texts.iter().find(|(text, _)| text.ends_with(ending));
        found.unwrap_or_else(|| panic!("no “{ending}” is shown")).1
    }

    /// The texts whose middles are in a rectangle, in the order drawn.
    pub fn texts_in(&self, rect: Rect) -> Vec<&str> {
        self.texts
            .iter()
            .filter(|(_, at)| rect.contains(*at))
            .map(|(text, _)| text.as_str())
            .collect()
    }

    /// The value written after a name.
    pub fn fact(&self, name: &str) -> &str {
        let mut texts = self.texts.iter().map(|(text, _)| text.as_str());
        texts
            .find(|&text| text == name)
            .and(texts.next())
            .unwrap_or_else(|| panic!("no fact “{name}”"))
    }

    pub fn at(&self, x: u32, y: u32) -> Pos2 {
        self.app.world().resource::<Views>().sight(0).locate(Cell::new(x, y)).expect("a flat view")
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.frame(vec![Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]);
    }

    /// Presses at the first point, and lets go at the last.
    pub fn stroke(&mut self, button: PointerButton, points: &[Pos2]) {
        self.frame(vec![Event::PointerMoved(points[0])]);
        self.button(points[0], button, true);
        points[1..].iter().for_each(|&point| self.frame(vec![Event::PointerMoved(point)]));
        self.button(points[points.len() - 1], button, false);
        self.settle();
    }

    pub fn drag(&mut self, cells: &[(u32, u32)]) {
        let points: Vec<Pos2> = cells.iter().map(|&(x, y)| self.at(x, y)).collect();
        self.stroke(PointerButton::Primary, &points);
    }

    pub fn click(&mut self, text: &str) {
        self.stroke(PointerButton::Primary, &[self.place_of(text)]);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
    }

    pub fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.press(Modifiers::NONE, key);
            self.settle();
        }
    }

    /// Types into the box that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.frame(vec![Event::Text(text.into())]);
        self.keys(&[Key::Enter]);
    }

    /// Checks every tile entity against the map, and gives how many there are.
    pub fn check_tiles(&mut self) -> usize {
        let (map, slot) = (self.scene().map.clone(), self.work().active());
        let world = self.app.world_mut();
        let mirror = &world.resource::<Mirrors>()[slot];
        let entities: Vec<_> =
            map.size().cells().filter_map(|cell| Some((cell, mirror.entity(cell)?))).collect();
        let mut tiles = world.query::<TileParts>();
        for &(cell, entity) in &entities {
            let tile = map.tile(cell);
            assert_eq!(
                tiles.get_mut(world, entity).expect("a live entity").read(tile),
                tile,
                "{cell}"
            );
        }
        entities.len()
    }
}
