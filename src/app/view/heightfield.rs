//! Terrain sampled on a grid coarse enough to draw, and to cast rays at.

use bevy::math::{UVec2, Vec2, Vec3, Vec3Swizzles};
use bytemuck::{Pod, Zeroable};
use pathscope::map::{Cell, Layer};
use pathscope::scenario::{Ground, Scene};

/// How high the relief stands at first, where the map's longer side is 2.
const USUAL_HEIGHT: f32 = 0.14;
/// How far the block's sides go down, where the relief runs from 0 to 1.
const BASE: f32 = -0.3;

/// Its own space has x and y from 0 to 1 across and down the map, and z from 0 to 1 up the relief.
pub struct Heightfield {
    source: (Layer<f32>, (f32, f32), usize, Vec2),
    counts: UVec2,
    heights: Vec<f32>,
    /// Half the map's width and height in the orbit's world.
    pub half_size: Vec2,
    /// How many times taller than true [`USUAL_HEIGHT`] is.
    pub exaggeration: f32,
    /// Differs between any two fields.
    pub serial: u64,
}

fn extent_in_metres(scene: &Scene) -> Vec2 {
    let (spacing, size) = (Ground::new(&scene.map, scene.rules).cell_size(), scene.map.size());
    Vec2::new(
        spacing.east as f32 * size.width() as f32,
        spacing.south as f32 * size.height() as f32,
    )
}

impl Heightfield {
    /// The sea lies flat, level with the lowest land.
    pub fn new(scene: &Scene, land: (f32, f32), vertices: usize) -> Option<Self> {
        static SERIAL: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        let (layer, size, extent) =
            (scene.map.elevation()?, scene.map.size(), extent_in_metres(scene));
        let cells = UVec2::new(size.width(), size.height());
        let pitch = (size.area() as f32 / vertices as f32).sqrt().max(0.5);
        let counts =
            ((cells.as_vec2() / pitch).as_uvec2() + 1).clamp(UVec2::splat(2), UVec2::splat(2048));
        let range = (land.1 - land.0).max(1e-3);
        let height = |place: Vec2| {
            let cell = place.as_uvec2().min(cells - 1);
            let height = (layer[Cell::new(cell.x, cell.y)] - land.0) / range;
            if height.is_nan() { 0.0 } else { height.clamp(0.0, 1.2) }
        };
        let heights = (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| UVec2::new(x, y))).map(
            |vertex| {
                let centre = vertex.as_vec2() / (counts - 1).as_vec2() * cells.as_vec2();
                let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
                    .map(|corner| centre + Vec2::from(corner) * (pitch * 0.3).max(0.3));
                corners.into_iter().map(height).sum::<f32>() / 4.0
            },
        );
        Some(Self {
            source: (layer.clone(), land, vertices, extent),
            counts,
            heights: heights.collect(),
            half_size: extent / extent.max_element(),
            exaggeration: USUAL_HEIGHT / 2.0 * extent.max_element() / range,
            serial: SERIAL.fetch_add(1, std::sync::atomic::Ordering::Relaxed),
        })
    }

    pub fn is_of(&self, scene: &Scene, land: (f32, f32), vertices: usize) -> bool {
        let (layer, own_land, own_vertices, extent) = &self.source;
        scene.map.elevation().is_some_and(|heights| heights.shares(layer))
            && (*own_land, *own_vertices, *extent) == (land, vertices, extent_in_metres(scene))
    }

    pub fn world_from_own(&self, lift: f32) -> bevy::math::Mat4 {
        let scale = Vec3::new(2.0 * self.half_size.x, -2.0 * self.half_size.y, USUAL_HEIGHT * lift);
        bevy::math::Mat4::from_scale(scale)
            * bevy::math::Mat4::from_translation(Vec3::new(-0.5, -0.5, 0.0))
    }

    /// The point of the surface over a place.
    pub fn surface(&self, place: Vec2) -> Vec3 {
        let position = place.clamp(Vec2::ZERO, Vec2::ONE) * (self.counts - 1).as_vec2();
        let first = position.as_uvec2().min(self.counts - 2);
        let part = position - first.as_vec2();
        let row = |y: u32| {
            let index = ((first.y + y) * self.counts.x + first.x) as usize;
            self.heights[index] * (1.0 - part.x) + self.heights[index + 1] * part.x
        };
        place.extend(row(0) * (1.0 - part.y) + row(1) * part.y)
    }

    /// The first of so many points along a ray that lies more than `margin` under the surface.
    pub fn first_hit(&self, from: Vec3, heading: Vec3, samples: u32, margin: f32) -> Option<Vec2> {
        let (a, b) = (
            (Vec3::new(0.0, 0.0, -0.01) - from) / heading,
            (Vec3::new(1.0, 1.0, 1.2) - from) / heading,
        );
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        let points = (0..=samples).map(|sample| {
            from + heading * (enters + (leaves - enters) * sample as f32 / samples as f32)
        });
        points
            .filter(|_| enters <= leaves)
            .find(|point| point.z + margin <= self.surface(point.xy()).z)
            .map(|point| point.xy())
    }

    /// The surface, and the four cut sides of the block that it stands on.
    pub fn mesh(&self) -> Mesh {
        let UVec2 { x: columns, y: rows } = self.counts;
        let top = |index: u32| {
            (UVec2::new(index % columns, index / columns).as_vec2() / (self.counts - 1).as_vec2())
                .extend(self.heights[index as usize])
        };
        let mut vertices: Vec<Vertex> = (0..columns * rows).map(top).map(Vertex::on_top).collect();
        let squares = (0..rows - 1).flat_map(|y| (0..columns - 1).map(move |x| y * columns + x));
        let mut indices: Vec<u32> = squares
            .flat_map(|at| [at, at + 1, at + columns, at + 1, at + columns + 1, at + columns])
            .collect();
        for (first, stride, count, light) in [
            (0, 1, columns, 1.2),
            ((rows - 1) * columns, 1, columns, 0.8),
            (0, columns, rows, 1.3),
            (columns - 1, columns, rows, 0.55),
        ] {
            let at = vertices.len() as u32;
            let on_side = |at: Vec3, light| Vertex { position: at.into(), side: [1.0, light] };
            vertices.extend(
                (0..count).map(|step| top(first + step * stride)).flat_map(|edge| {
                    [on_side(edge, light), on_side(edge.with_z(BASE), light * 0.45)]
                }),
            );
            indices.extend(
                (0..count - 1)
                    .flat_map(|step| [0, 1, 2, 1, 3, 2].map(|corner| at + 2 * step + corner)),
            );
        }
        Mesh { vertices, indices }
    }
}

/// A vertex as the map's shader reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    position: [f32; 3],
    /// How much of a cut side this is, and how brightly that side is lit.
    side: [f32; 2],
}

impl Vertex {
    fn on_top(position: Vec3) -> Self {
        Self { position: position.into(), side: [0.0; 2] }
    }
}

pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn square() -> Self {
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y];
        Self { vertices: corners.map(Vertex::on_top).into(), indices: vec![0, 1, 2, 1, 3, 2] }
    }
}
