//! The keys and the mouse of a [`Rig`], sent as Bevy's window would send them.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key as Logical, KeyboardInput, NativeKeyCode};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowEvent, WindowFocused, WindowResized};
use egui::{Key, Modifiers, Pos2};

use super::rig::Rig;
use crate::app::workarounds::InputQueue;

fn logical(key: Key) -> Logical {
    match key {
        Key::ArrowLeft => Logical::ArrowLeft,
        Key::ArrowRight => Logical::ArrowRight,
        Key::ArrowUp => Logical::ArrowUp,
        Key::ArrowDown => Logical::ArrowDown,
        Key::Enter => Logical::Enter,
        Key::Escape => Logical::Escape,
        Key::Home => Logical::Home,
        Key::End => Logical::End,
        Key::PageUp => Logical::PageUp,
        Key::PageDown => Logical::PageDown,
        Key::Space => Logical::Space,
        Key::Tab => Logical::Tab,
        Key::Minus => Logical::Character("-".into()),
        _ => Logical::Character(key.symbol_or_name().to_lowercase().into()),
    }
}

fn state(is_pressed: bool) -> ButtonState {
    if is_pressed { ButtonState::Pressed } else { ButtonState::Released }
}

/// These only queue their events, so that several can arrive in one frame.
impl Rig {
    pub fn queue_point(&mut self, at: Pos2) {
        let moved = CursorMoved { window: self.window, position: vec2(at.x, at.y), delta: None };
        self.send(WindowEvent::from(moved));
    }

    pub fn queue_button(&mut self, button: MouseButton, is_pressed: bool) {
        let input = MouseButtonInput { button, state: state(is_pressed), window: self.window };
        self.send(WindowEvent::from(input));
    }

    fn queue_logical(&mut self, logical_key: Logical, is_pressed: bool) {
        self.send(WindowEvent::from(KeyboardInput {
            key_code: KeyCode::Unidentified(NativeKeyCode::Unidentified),
            logical_key,
            state: state(is_pressed),
            text: None,
            repeat: false,
            window: self.window,
        }));
    }

    pub fn queue_key(&mut self, modifiers: Modifiers, key: Key) {
        let command = if cfg!(target_os = "macos") { Logical::Super } else { Logical::Control };
        let keys = [
            modifiers.command.then_some(command),
            modifiers.shift.then_some(Logical::Shift),
            Some(logical(key)),
        ];
        for is_pressed in [true, false] {
            for key in keys.iter().flatten() {
                self.queue_logical(key.clone(), is_pressed);
            }
        }
    }

    pub fn queue_text(&mut self, text: &str) {
        for character in text.chars() {
            let key = match character {
                ' ' => Logical::Space,
                '\t' => Logical::Tab,
                '\n' => Logical::Enter,
                _ => Logical::Character(character.to_string().into()),
            };
            self.queue_logical(key.clone(), true);
            self.queue_logical(key, false);
        }
    }

    pub fn queue_close(&mut self) {
        self.send(WindowEvent::from(WindowCloseRequested { window: self.window }));
    }
}

impl Rig {
    /// Runs frames until all input has been acted on.
    pub fn deliver(&mut self) {
        self.idle(1);
        self.wait(|rig| rig.app.world().resource::<InputQueue>().is_idle());
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set(width, height);
        self.send(WindowResized { window: self.window, width, height });
    }

    pub fn lose_focus(&mut self) {
        self.send(WindowFocused { window: self.window, focused: false });
        self.idle(1);
    }

    pub fn point(&mut self, at: Pos2) {
        self.queue_point(at);
        self.deliver();
    }

    pub fn point_at(&mut self, x: u32, y: u32) {
        let at = self.at(x, y);
        self.point(at);
    }

    pub fn button(&mut self, button: MouseButton, is_pressed: bool) {
        self.queue_button(button, is_pressed);
        self.deliver();
    }

    pub fn turn_wheel(&mut self, y: f32) {
        let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
        self.send(WindowEvent::from(MouseWheel { unit, x: 0.0, y, window: self.window, phase }));
        self.deliver();
    }

    /// Presses at the first point, and lets go at the last.
    pub fn stroke(&mut self, button: MouseButton, points: &[Pos2]) {
        self.point(points[0]);
        self.button(button, true);
        points[1..].iter().for_each(|&point| self.point(point));
        self.button(button, false);
        self.settle();
    }

    pub fn drag_with(&mut self, button: MouseButton, cells: &[(u32, u32)]) {
        let points: Vec<Pos2> = cells.iter().map(|&(x, y)| self.at(x, y)).collect();
        self.stroke(button, &points);
    }

    pub fn drag(&mut self, cells: &[(u32, u32)]) {
        self.drag_with(MouseButton::Left, cells);
    }

    pub fn click(&mut self, text: &str) {
        self.stroke(MouseButton::Left, &[self.place_of(text)]);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.queue_key(modifiers, key);
        self.deliver();
    }

    pub fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.press(Modifiers::NONE, key);
            self.settle();
        }
    }

    /// Types into the box that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.queue_text(text);
        self.keys(&[Key::Enter]);
    }
}
