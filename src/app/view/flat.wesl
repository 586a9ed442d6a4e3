// Draws a pane's cells in the flat view.

import bevy_sprite_render::mesh2d::vertex_output::VertexOutput;

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> sharpness: vec2<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var cells: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(2) var cells_sampler: sampler;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(cells));
    let texel = mesh.uv * size;
    // Blending only within a pixel of each edge keeps cells crisp, yet steady while panning.
    let edge = round(texel);
    let offset = clamp((texel - edge) * sharpness, vec2(-0.5), vec2(0.5));
    return vec4(textureSampleLevel(cells, cells_sampler, (edge + offset) / size, 0.0).rgb, 1.0);
}
