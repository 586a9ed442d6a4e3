//! The features stay in layers, and their systems in one order.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use bevy::prelude::*;

use super::rig::Rig;
use crate::tests::{imports, sources_under};

#[test]
fn a_feature_imports_only_those_added_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let list = fs::read_to_string(root.join("mod.rs")).unwrap();
    let features: Vec<&str> =
        list.lines().filter_map(|line| line.trim().strip_suffix("::plugin,")).collect();
    assert!(features.len() > 10);
    for (place, feature) in features.iter().enumerate() {
        for imported in imports(&sources_under(&root.join(feature)), "crate::app::") {
            assert!(features[..=place].contains(&imported), "{feature} imports {imported}");
        }
    }
}

#[test]
fn no_two_of_our_systems_are_in_an_ambiguous_order() {
    let mut rig = Rig::before_restoring();
    rig.app.world_mut().schedule_scope(Update, |world, schedule| {
        schedule.initialize(world).unwrap();
        let ours: HashMap<_, _> = (schedule.systems().unwrap())
            .map(|(key, system)| (key, system.name().to_string()))
            .filter(|(_, name)| name.contains("pathscope"))
            .collect();
        assert!(ours.len() > 20, "{ours:?}");
        let conflicts = schedule.graph().conflicting_systems().iter();
        let pairs: Vec<_> =
            conflicts.filter_map(|(a, b, _)| ours.get(a).zip(ours.get(b))).collect();
        assert!(pairs.is_empty(), "{pairs:?}");
    });
}
