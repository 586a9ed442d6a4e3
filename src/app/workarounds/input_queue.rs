//! Spreads input that arrives within one frame over several, so that a slow frame changes nothing.
//!
//! bevy_egui gives every key of a frame the modifiers held at its end, so a quick Ctrl S becomes S.
//! egui gives every character of a frame to one box, and its sliders miss a click that begins and
//! ends in one. Picking gives every press to whatever is under the pointer's last position.

use std::collections::VecDeque;

use bevy::ecs::message::{MessageCursor, MessageUpdateSystems};
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseWheel};
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowEvent};

use crate::app::schedule::Pace;
use crate::app::ui::UiInput;

pub fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>()
        .add_systems(First, release.after(MessageUpdateSystems).before(PickingSystems::Input))
        .add_systems(PreUpdate, wake_while_queued);
}

#[derive(Resource, Default)]
pub struct InputQueue {
    events: VecDeque<WindowEvent>,
    /// Whether the last frame had a command. The next has none, so that its effects, such as a move
    /// of the keyboard's focus, are complete before the one after.
    had_command: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A shortcut, a key that edits or leaves a box, a mouse button, or the close button.
    Command,
    /// A character for the box that has the keyboard.
    Text,
    Modifier,
    Other,
}

fn kind_of(event: &WindowEvent, is_typing: bool) -> Kind {
    match event {
        WindowEvent::MouseButtonInput(_) | WindowEvent::WindowCloseRequested(_) => Kind::Command,
        WindowEvent::KeyboardInput(input) => match input.logical_key {
            Key::Shift | Key::Control | Key::Alt | Key::Super | Key::Meta => Kind::Modifier,
            _ if !input.state.is_pressed() => Kind::Other,
            Key::Character(_) if is_typing => Kind::Text,
            _ => Kind::Command,
        },
        _ => Kind::Other,
    }
}

impl InputQueue {
    pub fn is_idle(&self) -> bool {
        self.events.is_empty() && !self.had_command
    }

    fn push(&mut self, event: WindowEvent) {
        // A key held down must not go on acting after it is let go.
        let is_repeat = matches!(&event, WindowEvent::KeyboardInput(input) if input.repeat);
        if !is_repeat || self.events.is_empty() {
            self.events.push_back(event);
        }
    }

    /// The events of one frame: at most one command, or else any text under one set of modifiers.
    fn next_frame(&mut self, is_typing: bool) -> Vec<WindowEvent> {
        let is_resting = std::mem::take(&mut self.had_command);
        let mut has_text = false;
        let mut count = 0;
        for event in &self.events {
            match kind_of(event, is_typing) {
                Kind::Command | Kind::Text if is_resting => break,
                Kind::Command | Kind::Modifier if has_text => break,
                Kind::Command => self.had_command = true,
                Kind::Text => has_text = true,
                Kind::Modifier | Kind::Other => {}
            }
            count += 1;
            if self.had_command {
                break;
            }
        }
        self.events.drain(..count).collect()
    }
}

/// Bevy sends each event twice: in one stream of all kinds, and as a message of its own kind.
#[derive(SystemParam)]
struct InputMessages<'w> {
    all: ResMut<'w, Messages<WindowEvent>>,
    keys: ResMut<'w, Messages<KeyboardInput>>,
    compositions: ResMut<'w, Messages<Ime>>,
    buttons: ResMut<'w, Messages<MouseButtonInput>>,
    wheels: ResMut<'w, Messages<MouseWheel>>,
    closes: ResMut<'w, Messages<WindowCloseRequested>>,
}

impl InputMessages<'_> {
    fn replace_with(&mut self, events: Vec<WindowEvent>) {
        self.all.clear();
        self.keys.clear();
        self.compositions.clear();
        self.buttons.clear();
        self.wheels.clear();
        self.closes.clear();
        for event in events {
            self.all.write(event.clone());
            match event {
                WindowEvent::KeyboardInput(key) => _ = self.keys.write(key),
                WindowEvent::Ime(composition) => _ = self.compositions.write(composition),
                WindowEvent::MouseButtonInput(button) => _ = self.buttons.write(button),
                WindowEvent::MouseWheel(wheel) => _ = self.wheels.write(wheel),
                WindowEvent::WindowCloseRequested(close) => _ = self.closes.write(close),
                _ => {}
            }
        }
    }
}

fn release(
    mut queue: ResMut<InputQueue>,
    mut messages: InputMessages,
    mut cursor: Local<MessageCursor<WindowEvent>>,
    ui: Res<UiInput>,
) {
    for event in cursor.read(&messages.all) {
        queue.push(event.clone());
    }
    messages.replace_with(queue.next_frame(ui.is_typing));
    *cursor = messages.all.get_cursor_current();
}

fn wake_while_queued(queue: Res<InputQueue>, mut pace: ResMut<Pace>) {
    if !queue.is_idle() {
        pace.at_least(Pace::Animating);
    }
}
