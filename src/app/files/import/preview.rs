//! Two small pictures of a file: as it is, and under one reading.

use egui::{
    Color32, ColorImage, Context, Rect, RichText, Sense, StrokeKind, TextureFilter, TextureHandle,
    TextureOptions, Ui, Vec2,
};

use super::colours::Colours;
use crate::formats::{Contents, Legend, Price, Prices, Raster, ReadOptions};
use crate::picture::{Backdrop, palette};
use crate::scenario::Scenario;

const FILTER: TextureOptions =
    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

pub struct Preview {
    /// The file with no more cells than the picture has pixels.
    sample: Contents,
    shown: Option<(ReadOptions, Option<String>)>,
    /// The file's own picture, until egui has it.
    unsent: Option<ColorImage>,
    original: Option<TextureHandle>,
    pub picture: Result<TextureHandle, String>,
}

impl Preview {
    pub const SIDE: f32 = 300.0;

    pub fn new(contents: &Contents) -> Self {
        let sample = contents.sampled(2 * Self::SIDE as u32);
        let painted = contents.raster().zip(sample.raster());
        let unsent = painted.map(|(whole, sample)| paint_values(sample, &Colours::of(whole)));
        Self { sample, shown: None, unsent, original: None, picture: Err(String::new()) }
    }

    /// The cells of the key that is `pointed` at stand out.
    pub fn update(&mut self, egui: &Context, options: ReadOptions, pointed: Option<String>) {
        if let Some(image) = self.unsent.take() {
            self.original = Some(egui.load_texture("imported file", image, FILTER));
        }
        let wanted = (options, pointed);
        if self.shown.as_ref() != Some(&wanted) {
            let image = self.paint(wanted.0.clone(), wanted.1.as_deref());
            self.picture = image.map(|image| egui.load_texture("import preview", image, FILTER));
            self.shown = Some(wanted);
            egui.request_repaint();
        }
    }

    /// Each picture has a square with this side.
    pub fn ui(&self, ui: &mut Ui, side: f32) {
        let pictures = [
            ("In the file", self.original.as_ref()),
            ("As it will open", self.picture.as_ref().ok()),
        ];
        for (title, picture) in pictures {
            ui.vertical(|ui| {
                ui.label(RichText::new(title).small().weak());
                let (frame, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
                ui.painter().rect_filled(frame, 4.0, ui.visuals().extreme_bg_color);
                let Some(picture) = picture else { return };
                let size = picture.size_vec2() * (side - 12.0) / picture.size_vec2().max_elem();
                let place = Rect::from_center_size(frame.center(), size.max(Vec2::splat(2.0)));
                egui::Image::new(picture).paint_at(ui, place);
                let edge = ui.visuals().widgets.noninteractive.bg_stroke;
                ui.painter().rect_stroke(place, 0.0, edge, StrokeKind::Outside);
            });
        }
    }

    fn paint(&self, mut options: ReadOptions, pointed: Option<&str>) -> Result<ColorImage, String> {
        // A board is not made from a raster, but its capacities look well as heights.
        options.scenario = options.scenario.map(|_| Scenario::Mountains);
        let scene = self.sample.clone().open(&options).map_err(|error| error.cause())?.scene;
        let (size, mut texels) = (scene.map.size(), Backdrop::new(&scene).into_texels());
        if let Some((raster, key)) = self.sample.raster().zip(pointed) {
            let legend = Legend { entries: vec![(key.into(), Price::Wall)], otherwise: None };
            let prices = Prices::new(&legend, raster.description.kind).ok();
            let is_pointed = raster
                .values
                .map(|it| prices.as_ref().and_then(|prices| prices.named(it)).is_some());
            let pointed =
                texels.iter_mut().zip(is_pointed.iter()).filter(|(_, is_pointed)| **is_pointed);
            pointed.for_each(|(texel, _)| *texel = palette::FRONTIER);
        }
        for (end, colour) in [(scene.start, palette::START), (scene.goal, palette::GOAL)] {
            end.inspect(|&end| texels[size.index(end)] = colour);
        }
        let pixels =
            texels.into_iter().map(|[red, green, blue, _]| Color32::from_rgb(red, green, blue));
        Ok(ColorImage::new([size.width() as usize, size.height() as usize], pixels.collect()))
    }
}

fn paint_values(raster: &Raster, colours: &Colours) -> ColorImage {
    let size = raster.values.size();
    let pixels = raster.values.map(|value| match colours.of_value(value).map(u32::to_be_bytes) {
        Some([_, red, green, blue]) => Color32::from_rgb(red, green, blue),
        None => Color32::TRANSPARENT,
    });
    ColorImage::new([size.width() as usize, size.height() as usize], pixels.values().into_owned())
}
