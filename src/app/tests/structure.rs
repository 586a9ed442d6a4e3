//! The features stay in layers, and their systems in one order.

use std::fs;
use std::path::Path;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;

use super::rig::Rig;

fn sources_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| sources_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn a_feature_imports_only_those_added_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let list = fs::read_to_string(root.join("mod.rs")).unwrap();
    let features: Vec<&str> =
        list.lines().filter_map(|line| line.trim().strip_suffix("::plugin,")).collect();
    assert!(features.len() > 10);
    for (place, feature) in features.iter().enumerate() {
        for path in sources_under(&root.join(feature)).split("crate::app::").skip(1) {
            let imported = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(features[..=place].contains(&imported), "{feature} imports {imported}");
        }
    }
}

#[test]
fn no_two_systems_of_a_frame_are_in_an_ambiguous_order() {
    let mut rig = Rig::before_restoring();
    let built = rig.app.world_mut().schedule_scope(Update, |world, schedule| {
        let settings = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
        schedule.set_build_settings(settings);
        schedule
            .initialize(world)
            .map(drop)
            .map_err(|error| error.to_string(schedule.graph(), world))
    });
    assert_eq!(built, Ok(()));
}
