//! Terrain sampled on a grid coarse enough to draw, and to cast rays at.
//!
//! Its own space has x and z from 0 to 1 across and down the map, and y from 0 to 1 up the land.

use crate::map::{Cell, Layer};
use crate::picture::Backdrop;
use crate::scenario::{Ground, Scene};
use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// How high the relief stands at first, where the map's longer side is 2.
const USUAL_HEIGHT: f32 = 0.14;
/// How far down the sides of the block go.
const BASE: f32 = -0.3;
/// Ground being dug or raised leaves the land's range, which is measured again after the stroke.
const LOWEST: f32 = -0.28;
const HIGHEST: f32 = 2.0;

/// The colours of the block's sides, at the top and at the base.
const EARTH: [Color; 2] = [Color::srgb(0.47, 0.41, 0.36), Color::srgb(0.3, 0.26, 0.23)];

/// All that a heightfield is made from.
pub struct Source {
    elevation: Layer<f32>,
    /// What lies below this is under the sea.
    shore: f32,
    /// The lowest and highest land.
    land: (f32, f32),
    /// The map's width and height in metres.
    extent: Vec2,
    most_vertices: usize,
}

impl Source {
    pub fn new(scene: &Scene, backdrop: &Backdrop, most_vertices: usize) -> Option<Self> {
        let elevation = scene.map.elevation()?.clone();
        let (spacing, size) = (Ground::new(&scene.map, scene.rules).cell_size(), elevation.size());
        let cell = Vec2::new(spacing.east as f32, spacing.south as f32);
        let extent = cell * Vec2::new(size.width() as f32, size.height() as f32);
        Some(Self {
            elevation,
            shore: backdrop.shore()?,
            land: backdrop.land_range()?,
            extent,
            most_vertices,
        })
    }

    /// The metres that one unit of y stands for. A plain is shown at its true scale.
    fn range(&self) -> f32 {
        let range = self.land.1 - self.land.0;
        if range > 1e-3 { range } else { USUAL_HEIGHT / 2.0 * self.extent.max_element() }
    }

    /// The sea, and cells with no data, lie level with the lowest land.
    fn height(&self, cell: UVec2) -> f32 {
        let metres = self.elevation[Cell::new(cell.x, cell.y)];
        if metres >= self.shore {
            ((metres - self.land.0) / self.range()).clamp(LOWEST, HIGHEST)
        } else {
            0.0
        }
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        let rest = |of: &Self| (of.shore, of.land, of.extent, of.most_vertices);
        self.elevation.shares(&other.elevation) && rest(self) == rest(other)
    }
}

pub struct Heightfield {
    pub(super) source: Source,
    /// Its columns and rows of vertices.
    counts: UVec2,
    heights: Vec<f32>,
    highest: f32,
}

impl Heightfield {
    pub(super) fn new(source: Source) -> Self {
        let size = source.elevation.size();
        let cells = UVec2::new(size.width(), size.height());
        let pitch = (size.area() as f32 / source.most_vertices as f32).sqrt().max(0.5);
        let counts =
            ((cells.as_vec2() / pitch).as_uvec2() + 1).clamp(UVec2::splat(2), UVec2::splat(2048));
        let cells_a_vertex = cells.as_vec2() / (counts - 1).as_vec2();
        let around = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)]
            .map(|corner| corner * (pitch * 0.3).max(0.3));
        let average = |vertex: UVec2| {
            let centre = vertex.as_vec2() * cells_a_vertex;
            let sample = |offset: Vec2| source.height((centre + offset).as_uvec2().min(cells - 1));
            around.into_iter().map(sample).sum::<f32>() / 4.0
        };
        let heights: Vec<f32> = grid(counts).map(average).collect();
        let highest = heights.iter().copied().fold(0.0, f32::max);
        Self { source, counts, heights, highest }
    }

    /// Half the map's width and height in the world.
    pub fn half_size(&self) -> Vec2 {
        self.source.extent / self.source.extent.max_element()
    }

    /// How many times taller than true it stands, at a lift of 1.
    pub fn exaggeration(&self) -> f32 {
        USUAL_HEIGHT / 2.0 * self.source.extent.max_element() / self.source.range()
    }

    pub fn transform(&self, lift: f32) -> Transform {
        let Vec2 { x, y: z } = self.half_size();
        Transform::from_xyz(-x, 0.0, -z).with_scale(vec3(2.0 * x, USUAL_HEIGHT * lift, 2.0 * z))
    }

    pub fn world_from_own(&self, lift: f32) -> Affine3A {
        self.transform(lift).compute_affine()
    }

    fn height_of(&self, vertex: UVec2) -> f32 {
        self.heights[(vertex.y * self.counts.x + vertex.x) as usize]
    }

    /// The point of the surface at an x and z.
    pub fn surface(&self, place: Vec2) -> Vec3 {
        let position = place.clamp(Vec2::ZERO, Vec2::ONE) * (self.counts - 1).as_vec2();
        let first = position.as_uvec2().min(self.counts - 2);
        let part = position - first.as_vec2();
        let along =
            |west: UVec2| self.height_of(west).lerp(self.height_of(west + UVec2::X), part.x);
        vec3(place.x, along(first).lerp(along(first + UVec2::Y), part.y), place.y)
    }

    /// The x and z of the first of so many points along a ray that is over `margin` under the
    /// surface. Bevy's mesh picking would test every triangle for each ray.
    pub fn first_hit(&self, from: Vec3, heading: Vec3, samples: u32, margin: f32) -> Option<Vec2> {
        let corners = [vec3(0.0, BASE, 0.0), vec3(1.0, self.highest + 0.01, 1.0)];
        let [a, b] = corners.map(|corner| (corner - from) / heading);
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (0..=samples)
            .filter(|_| enters <= leaves)
            .map(|sample| from + heading * enters.lerp(leaves, sample as f32 / samples as f32))
            .find(|point| point.y + margin <= self.surface(point.xz()).y)
            .map(|point| point.xz())
    }

    fn position_of(&self, vertex: UVec2) -> Vec3 {
        let place = vertex.as_vec2() / (self.counts - 1).as_vec2();
        vec3(place.x, self.height_of(vertex), place.y)
    }

    fn normal_of(&self, vertex: UVec2) -> Vec3 {
        let slope = |step: UVec2| {
            let (before, after) =
                (vertex.saturating_sub(step), (vertex + step).min(self.counts - 1));
            let run = ((after - before).as_vec2() / (self.counts - 1).as_vec2()).element_sum();
            (self.height_of(after) - self.height_of(before)) / run
        };
        vec3(-slope(UVec2::X), 1.0, -slope(UVec2::Y)).normalize()
    }

    /// The ground, whose texture is the whole map.
    pub fn top(&self) -> Mesh {
        let positions: Vec<Vec3> = grid(self.counts).map(|at| self.position_of(at)).collect();
        let normals: Vec<Vec3> = grid(self.counts).map(|at| self.normal_of(at)).collect();
        let places: Vec<Vec2> = positions.iter().map(|position| position.xz()).collect();
        let below = self.counts.x;
        let squares = grid(self.counts - 1).map(|at| at.y * below + at.x);
        let indices = squares.flat_map(|at| [0, below, 1, 1, below, below + 1].map(|by| at + by));
        triangles(positions, normals, indices.collect())
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, places)
    }

    /// The four cut sides of the block that the ground lies on, darker towards its base.
    pub fn sides(&self) -> Mesh {
        let last = self.counts - 1;
        // Each runs from left to right, as seen from outside.
        let edges = [
            (uvec2(0, last.y), IVec2::X, last.x, Vec3::Z),
            (last, IVec2::NEG_Y, last.y, Vec3::X),
            (uvec2(last.x, 0), IVec2::NEG_X, last.x, Vec3::NEG_Z),
            (UVec2::ZERO, IVec2::Y, last.y, Vec3::NEG_X),
        ];
        let (mut positions, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        for (first, heading, steps, normal) in edges {
            for step in 0..=steps {
                let at = positions.len() as u32;
                let top = self.position_of(first.saturating_add_signed(heading * step as i32));
                positions.extend([top, top.with_y(BASE)]);
                normals.extend([normal; 2]);
                if step < steps {
                    indices.extend([0, 1, 2, 2, 1, 3].map(|by| at + by));
                }
            }
        }
        let shades =
            EARTH.map(|shade| shade.to_linear().to_f32_array()).repeat(positions.len() / 2);
        triangles(positions, normals, indices)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, shades)
    }
}

/// Every column and row, in reading order.
fn grid(counts: UVec2) -> impl Iterator<Item = UVec2> {
    (0..counts.y).flat_map(move |y| (0..counts.x).map(move |x| uvec2(x, y)))
}

fn triangles(positions: Vec<Vec3>, normals: Vec<Vec3>, indices: Vec<u32>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_indices(Indices::U32(indices))
}
