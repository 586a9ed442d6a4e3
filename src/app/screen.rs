//! Paints a frame straight onto the window: the panes, and then egui over them.
//!
//! Bevy's renderer draws in linear light to a texture, which it then copies to the window. Without
//! a GPU, those conversions and that copy would be half of a frame.

use std::sync::{Arc, OnceLock};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::window::{PrimaryWindow, RawHandleWrapper, RequestRedraw};
use bevy_egui::{EguiPostUpdateSet, EguiRenderOutput};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use wgpu::CurrentSurfaceTexture::{Lost, Outdated, Suboptimal, Success};

use super::Egui;
use super::searches::Searches;
use super::session::Work;
use super::view::Painter;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open.pipe(end_on_fault).run_if(not(resource_exists::<Screen>)))
        .add_systems(
            PostUpdate,
            paint_while_searching
                .pipe(end_on_fault)
                .run_if(resource_exists::<Screen>)
                .after(EguiPostUpdateSet::ProcessOutput),
        );
}

#[derive(Resource)]
pub struct Gpu {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Why the window had to close, if it did.
    pub fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn find() -> Result<Self, String> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
        });
        let adapter = block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..default()
        }))
        .map_err(|_| "there is no GPU driver (on Linux, Mesa's Vulkan drivers will do)")?;
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..default()
        }))
        .map_err(|error| error.to_string())?;
        let fault = Arc::<OnceLock<_>>::default();
        let first = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error| drop(first.set(error.to_string()))));
        Ok(Self { instance, adapter, device, queue, fault })
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    fn surface(&self, window: &RawHandleWrapper) -> Result<wgpu::Surface<'static>> {
        // SAFETY: some systems give out a window's handle only on the main thread, and Bevy runs
        // every system there, being built without `multi_threaded`.
        Ok(self.instance.create_surface(unsafe { window.get_handle() })?)
    }
}

#[derive(Resource)]
struct Screen {
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    /// The size that the surface is set up for, unless it needs setting up again.
    size: Option<UVec2>,
    egui: Renderer,
}

impl Screen {
    /// The texture to paint next. There is none while the window is hidden or changing.
    fn acquire(
        &mut self,
        gpu: &Gpu,
        window: &RawHandleWrapper,
        size: UVec2,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        if self.size.replace(size) != Some(size) {
            let usual = self.surface.get_default_config(&gpu.adapter, size.x, size.y);
            let configuration = wgpu::SurfaceConfiguration {
                format: self.format,
                present_mode: wgpu::PresentMode::AutoVsync,
                ..usual.ok_or("it cannot draw to this window")?
            };
            self.surface.configure(&gpu.device, &configuration);
        }
        let status = self.surface.get_current_texture();
        self.size.take_if(|_| matches!(status, Suboptimal(_) | Outdated | Lost));
        match status {
            Success(texture) | Suboptimal(texture) => return Ok(Some(texture)),
            Lost => self.surface = gpu.surface(window)?,
            _ => {}
        }
        Ok(None)
    }
}

fn open(mut commands: Commands, gpu: Res<Gpu>, window: Single<&RawHandleWrapper>) -> Result {
    let surface = gpu.surface(&window)?;
    let formats = surface.get_capabilities(&gpu.adapter).formats;
    let format = egui_wgpu::preferred_framebuffer_format(&formats)?;
    let egui =
        Renderer::new(&gpu.device, format, RendererOptions { dithering: false, ..default() });
    commands.insert_resource(Screen { surface, format, size: None, egui });
    commands.insert_resource(Painter::new(&gpu, format));
    Ok(())
}

/// Painting is mostly a wait for the GPU or the display, which the search can use.
fn paint_while_searching(
    mut easel: Easel,
    work: Option<Res<Work>>,
    mut searches: ResMut<Searches>,
) -> Result {
    match work {
        Some(work) => searches[work.active()].record_during(work.document(), || easel.paint()),
        None => easel.paint(),
    }
}

/// What there is to paint, and where.
#[derive(SystemParam)]
struct Easel<'w, 's> {
    gpu: Res<'w, Gpu>,
    egui: Res<'w, Egui>,
    screen: ResMut<'w, Screen>,
    panes: ResMut<'w, Painter>,
    window: Single<'w, 's, (&'static Window, &'static RawHandleWrapper), With<PrimaryWindow>>,
    output: Single<'w, 's, &'static mut EguiRenderOutput>,
    redraws: MessageWriter<'w, RequestRedraw>,
}

impl Easel<'_, '_> {
    fn paint(&mut self) -> Result {
        let Self { gpu, egui, screen, panes, window, output, redraws } = self;
        let (Gpu { device, queue, .. }, (window, handle)) = (&**gpu, **window);
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| screen.egui.update_texture(device, queue, id, change));
        }
        let size = window
            .physical_size()
            .clamp(UVec2::ONE, UVec2::splat(device.limits().max_texture_dimension_2d));
        let frame = screen.acquire(gpu, handle, size)?;
        let mut encoder = device.create_command_encoder(&default());
        if let Some(frame) = &frame {
            let target = frame.texture.create_view(&default());
            // Panels have no fill of their own, which spares a software renderer half the window.
            panes.paint(gpu, &mut encoder, &target, egui.global_style().visuals.panel_fill);
            let descriptor = ScreenDescriptor {
                size_in_pixels: size.into(),
                pixels_per_point: egui.pixels_per_point(),
            };
            screen.egui.update_buffers(
                device,
                queue,
                &mut encoder,
                &output.paint_jobs,
                &descriptor,
            );
            let mut pass =
                begin_pass(&mut encoder, &target, wgpu::LoadOp::Load, None).forget_lifetime();
            screen.egui.render(&mut pass, &output.paint_jobs, &descriptor);
        }
        // Uploads pile up until something is submitted, even if the window is hidden.
        queue.submit([encoder.finish()]);
        frame.into_iter().for_each(|frame| queue.present(frame));
        output.textures_delta.free.drain().for_each(|id| screen.egui.free_texture(&id));
        redraws.write_batch(screen.size.is_none().then_some(RequestRedraw));
        Ok(())
    }
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depths: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            ops,
            depth_slice: None,
            resolve_target: None,
        })],
        depth_stencil_attachment: depths.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..default()
    })
}

/// An orderly exit keeps the user's work, which a panic would not.
fn end_on_fault(In(result): In<Result>, gpu: Res<Gpu>, mut exits: MessageWriter<AppExit>) {
    if let Err(error) = result {
        gpu.fault.get_or_init(|| error.to_string());
    }
    exits.write_batch(gpu.fault.get().map(|_| AppExit::error()));
}
