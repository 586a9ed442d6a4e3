//! A picture shows each cell in the state that the search has it in.

use crate::Progress;
use crate::document::{Detail, Solution};
use crate::map::{Cell, Layer, Map, Size};
use crate::picture::palette::{FRONTIER, Rgba};
use crate::picture::{Backdrop, Moment, Patch, Viewport, compose};
use crate::scenario::{Graph, Scenario, Scene};
use crate::search::Algorithm;

fn solved(map: Map, ends: [Cell; 2], algorithm: Algorithm) -> Solution {
    let [start, goal] = ends.map(Some);
    let scene = Scene { start, goal, method: algorithm.into(), ..Scene::new(Scenario::Grid, map) };
    Solution::new(scene.clone(), Graph::new(&scene), Detail::Traced(u64::MAX), &Progress::default())
        .unwrap()
}

fn texels(moment: &Moment, patch: &Patch) -> Layer<Rgba> {
    let mut texels = Layer::filled(patch.size(), Rgba::default());
    compose(&Backdrop::new(moment.scene), moment, patch, texels.values_mut());
    texels
}

#[test]
fn open_cells_are_yellow_settled_ones_blue_and_the_rest_untouched() {
    let size = Size::of(37, 23);
    let map = Map::new(size).with_walls(Layer::from_fn(size, |cell| cell.x == 9 && cell.y > 3));
    let solution = solved(map, [Cell::new(2, 11), Cell::new(36, 22)], Algorithm::Dijkstra);
    let (scene, patch) = (&solution.scene, Patch::whole(size));
    let ground = texels(&Moment::still(scene), &patch);
    for step in [0, 1, 40, 500] {
        let moment = solution.moment(scene, 0, step.into());
        let (shown, phase) = (texels(&moment, &patch), moment.traces[0].0.phase_at(step));
        for cell in size.cells() {
            let ([red, _, blue, _], mark) = (shown[cell], phase.mark(cell));
            assert_eq!(shown[cell] != ground[cell], mark.reached_by(step), "{cell}");
            assert_eq!(blue > red, mark.settled_by(step) || scene.map.walls()[cell], "{cell}");
            let is_open = mark.reached_by(step) && !mark.settled_by(step);
            assert_eq!(red > 250 && blue.abs_diff(FRONTIER[2]) < 25, is_open, "{cell}");
        }
    }
}

#[test]
fn a_search_one_cell_wide_is_seen_from_afar() {
    let map = Map::new(Size::of(800, 800));
    let solution = solved(map, [Cell::new(0, 403), Cell::new(799, 403)], Algorithm::Greedy);
    let scene = &solution.scene;
    let patch = Patch::visible(&Viewport::fitted(scene, [120.0; 2]), 1.0).unwrap();
    assert_eq!(patch.texel_side(), 8.0);
    let [ground, shown] = [Moment::still(scene), solution.moment(scene, 0, u64::MAX)]
        .map(|moment| texels(&moment, &patch));
    assert!(patch.size().cells().all(|texel| (shown[texel] != ground[texel]) == (texel.y == 50)));
}
