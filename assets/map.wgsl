// Draws a pane's composed texels: on a rectangle in the flat view, on the terrain's mesh in 3D.

struct Pane {
    clip_from_mesh: mat4x4<f32>,
    // Texels from a vertex's x and y: scale, then offset.
    texel_from_mesh: vec4<f32>,
    // The pane's left, top, right and bottom, in pixels.
    bounds: vec4<f32>,
    // Pixels to a texel where edges stay sharp, else 1; then one over the texture's size.
    sharpness_and_texel: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> pane: Pane;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var texels: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var blend: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    // How much of a cut side this is, and how brightly that side is lit.
    @location(2) side: vec2<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) side: vec2<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let texel = in.position.xy * pane.texel_from_mesh.xy + pane.texel_from_mesh.zw;
    return Fragment(pane.clip_from_mesh * vec4(in.position, 1.0), texel, in.side);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef RELIEF
    if any(in.position.xy < pane.bounds.xy) || any(in.position.xy > pane.bounds.zw) {
        discard;
    }
#endif
    // Blending only within a pixel of each edge keeps cells crisp, yet steady while panning.
    let edge = round(in.texel);
    let texel = edge + clamp((in.texel - edge) * pane.sharpness_and_texel.xy, vec2(-0.5), vec2(0.5));
    let colour = textureSampleLevel(texels, blend, texel * pane.sharpness_and_texel.zw, 0.0).rgb;
#ifdef RELIEF
    return vec4(mix(colour, vec3(0.15, 0.115, 0.09) * in.side.y, in.side.x), 1.0);
#else
    return vec4(colour, 1.0);
#endif
}
