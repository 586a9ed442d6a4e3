//! The panes on the GPU. Tiles have no sprites: a pane is one textured mesh.

use bevy::prelude::{Resource, default};
use bytemuck::{Pod, Zeroable};
use egui::{Color32, Rect};
use pathscope::map::Size;
use pathscope::picture::palette::Rgba;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::heightfield::{Heightfield, Mesh, Vertex};
use crate::app::screen::{Gpu, begin_pass};

const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// See `map.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Geometry {
    pub clip_from_mesh: [[f32; 4]; 4],
    pub texel_from_mesh: [[f32; 2]; 2],
    pub sharpness: [f32; 2],
    pub texel_size: [f32; 2],
}

/// A mesh, and how to draw it.
struct Model {
    pipeline: wgpu::RenderPipeline,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl Model {
    fn new(gpu: &Gpu, pipeline: wgpu::RenderPipeline, mesh: &Mesh) -> Self {
        let buffer = |contents, usage| {
            gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        Self {
            pipeline,
            vertices: buffer(bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&mesh.indices), BufferUsages::INDEX),
        }
    }
}

struct Pane {
    texels: wgpu::TextureView,
    geometry: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// The pixels that it may cover in this frame, if it is shown.
    bounds: Option<Rect>,
}

#[derive(Resource)]
pub struct Painter {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    flat: Model,
    relief: Model,
    /// The serial of the heightfield that `relief` holds.
    serial: Option<u64>,
    /// The relief's depth buffer. The flat view needs none.
    depths: Option<wgpu::TextureView>,
    is_3d: bool,
    panes: Vec<Pane>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let layout = bindings_layout(&gpu.device);
        let module =
            &gpu.device.create_shader_module(wgpu::include_wgsl!("../../../assets/map.wgsl"));
        let [flat, relief] = [false, true].map(|is_relief| {
            Model::new(
                gpu,
                pipeline(&gpu.device, module, &layout, format, is_relief),
                &Mesh::square(),
            )
        });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..default()
        });
        Self {
            layout,
            sampler,
            flat,
            relief,
            serial: None,
            depths: None,
            is_3d: false,
            panes: Vec::new(),
        }
    }

    /// Begins a frame, whose panes lie over a relief, or flat.
    pub fn begin(&mut self, gpu: &Gpu, field: Option<&Heightfield>) {
        self.is_3d = field.is_some();
        self.panes.iter_mut().for_each(|pane| pane.bounds = None);
        if let Some(field) =
            field.filter(|field| self.serial.replace(field.serial) != Some(field.serial))
        {
            self.relief = Model::new(gpu, self.relief.pipeline.clone(), &field.mesh());
        }
    }

    /// Gives a pane new texels. Those before it must have some.
    pub fn colour(&mut self, gpu: &Gpu, index: usize, size: Size, texels: &[Rgba]) {
        let extent = wgpu::Extent3d { width: size.width(), height: size.height(), ..default() };
        match self.panes.get(index) {
            Some(pane) if pane.texels.texture().size() == extent => {}
            Some(_) => self.panes[index] = self.pane(gpu, extent),
            None => self.panes.push(self.pane(gpu, extent)),
        }
        let rows =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size.width()), ..default() };
        let texture = self.panes[index].texels.texture().as_image_copy();
        gpu.queue.write_texture(texture, texels.as_flattened(), rows, extent);
    }

    /// Shows a coloured pane in this frame, within a rectangle of pixels.
    pub fn show(&mut self, gpu: &Gpu, index: usize, geometry: &Geometry, bounds: Rect) {
        let pane = &mut self.panes[index];
        gpu.queue.write_buffer(&pane.geometry, 0, bytemuck::bytes_of(geometry));
        pane.bounds = Some(bounds);
    }

    /// Clears the target, and draws the panes shown in this frame.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        background: Color32,
    ) {
        let extent = target.texture().size();
        self.depths.take_if(|depths| !self.is_3d || depths.texture().size() != extent);
        if self.is_3d && self.depths.is_none() {
            self.depths =
                Some(texture(gpu, extent, DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT));
        }
        let [r, g, b, a] = background.to_normalized_gamma_f32().map(f64::from);
        let clear = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
        let mut pass = begin_pass(encoder, target, clear, self.depths.as_ref());
        let model = if self.is_3d { &self.relief } else { &self.flat };
        pass.set_pipeline(&model.pipeline);
        pass.set_vertex_buffer(0, model.vertices.slice(..));
        pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
        for pane in &self.panes {
            let Some(Rect { min, max }) = pane.bounds else { continue };
            let [left, right] = [min.x, max.x].map(|x| (x.round() as u32).min(extent.width));
            let [top, bottom] = [min.y, max.y].map(|y| (y.round() as u32).min(extent.height));
            pass.set_scissor_rect(left, top, right - left, bottom - top);
            pass.set_bind_group(0, &pane.bindings, &[]);
            pass.draw_indexed(0..model.indices.size() as u32 / 4, 0, 0..1);
        }
    }

    fn pane(&self, gpu: &Gpu, extent: wgpu::Extent3d) -> Pane {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texels = texture(gpu, extent, TextureFormat::Rgba8Unorm, usage);
        let geometry = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Geometry>() as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &[
                entry(0, geometry.as_entire_binding()),
                entry(1, wgpu::BindingResource::TextureView(&texels)),
                entry(2, wgpu::BindingResource::Sampler(&self.sampler)),
            ],
        });
        Pane { texels, geometry, bindings, bounds: None }
    }
}

fn texture(
    gpu: &Gpu,
    size: wgpu::Extent3d,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    gpu.device.create_texture(&descriptor).create_view(&default())
}

fn bindings_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    use wgpu::BindingType::{Buffer, Sampler, Texture};
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |binding, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[
            entry(0, Buffer { ty: default(), has_dynamic_offset: false, min_binding_size: None }),
            entry(
                1,
                Texture { sample_type: default(), view_dimension: default(), multisampled: false },
            ),
            entry(2, Sampler(wgpu::SamplerBindingType::Filtering)),
        ],
    })
}

fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    bindings: &wgpu::BindGroupLayout,
    format: TextureFormat,
    is_relief: bool,
) -> wgpu::RenderPipeline {
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(bindings)],
        ..default()
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: default(),
                attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2],
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(if is_relief { "in_relief" } else { "on_flat" }),
            compilation_options: default(),
            targets: &[Some(format.into())],
        }),
        depth_stencil: is_relief.then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: default(),
            bias: default(),
        }),
        primitive: default(),
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}
