// Lights the relief as a matte surface, with the ambient light and the sun.

import bevy_pbr::render::{forward_io::VertexOutput, mesh_view_bindings::{lights, view}};

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var cells: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var cells_sampler: sampler;

const PI: f32 = 3.14159265;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    // The ground has the map's texture, and the block's sides have colours of their own.
    @if(VERTEX_COLORS)
    let colour = mesh.color.rgb;
    @else
    let colour = textureSampleLevel(cells, cells_sampler, mesh.uv, 0.0).rgb;

    let sun = &lights.directional_lights[0];
    let facing = max(dot(normalize(mesh.world_normal), (*sun).direction_to_light), 0.0);
    let light = lights.ambient_color.rgb + (*sun).color.rgb * facing / PI;
    return vec4(colour * light * view.exposure, 1.0);
}
