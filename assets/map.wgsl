// Draws a pane's composed texels: on a rectangle in the flat view, on the terrain's mesh in 3D.
// Colours stay in sRGB throughout, as egui's and the exports' do.

struct Geometry {
    clip_from_mesh: mat4x4<f32>,
    // Texels from a vertex's x and y: scale, then offset.
    texel_from_mesh: vec4<f32>,
    // Pixels to a texel where edges stay sharp, else 1.
    sharpness: vec2<f32>,
    // One over the texture's size.
    texel_size: vec2<f32>,
}

@group(0) @binding(0) var<uniform> geometry: Geometry;
@group(0) @binding(1) var texels: texture_2d<f32>;
@group(0) @binding(2) var blend: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) side: vec2<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) side: vec2<f32>) -> Fragment {
    let texel = position.xy * geometry.texel_from_mesh.xy + geometry.texel_from_mesh.zw;
    return Fragment(geometry.clip_from_mesh * vec4(position, 1.0), texel, side);
}

fn colour_at(texel: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(texels, blend, texel * geometry.texel_size, 0.0).rgb;
}

@fragment
fn on_flat(in: Fragment) -> @location(0) vec4<f32> {
    // Blending only within a pixel of each edge keeps cells crisp, yet steady while panning.
    let edge = round(in.texel);
    let offset = clamp((in.texel - edge) * geometry.sharpness, vec2(-0.5), vec2(0.5));
    return vec4(colour_at(edge + offset), 1.0);
}

@fragment
fn in_relief(in: Fragment) -> @location(0) vec4<f32> {
    let earth = vec3(0.42, 0.37, 0.33) * sqrt(in.side.y);
    return vec4(mix(colour_at(in.texel), earth, in.side.x), 1.0);
}
