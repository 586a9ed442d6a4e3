//! Fonts, spacing and the two colour schemes: quiet greys, and one accent.

use egui::{
    Color32, CornerRadius, FontData, FontFamily, FontId, Shadow, Stroke, TextStyle, Theme, Visuals,
    vec2,
};

/// Sets what no preference changes.
pub fn install(egui: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("inter".into(), FontData::from_static(crate::picture::FONT).into());
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "inter".into());
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    egui.set_fonts(fonts);
    egui.options_mut(|options| {
        // A second pass would send the panels' messages again.
        options.max_passes = std::num::NonZero::<usize>::MIN;
        options.zoom_with_keyboard = false;
    });
}

pub fn apply(egui: &egui::Context, is_dark: bool) {
    let theme = if is_dark { Theme::Dark } else { Theme::Light };
    egui.set_theme(theme);
    egui.style_mut_of(theme, |style| {
        let sizes = [
            (TextStyle::Body, 12.5),
            (TextStyle::Button, 12.5),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 15.0),
        ];
        style.text_styles.extend(sizes.map(|(role, size)| (role, FontId::proportional(size))));
        style.drag_value_text_style = TextStyle::Button;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
            (vec2(6.0, 5.0), vec2(8.0, 3.0), vec2(36.0, 22.0));
        (spacing.slider_rail_height, spacing.tooltip_width, spacing.combo_height) =
            (4.0, 300.0, 400.0);
        (spacing.menu_margin, spacing.window_margin) =
            (egui::Margin::same(8), egui::Margin::same(12));
        spacing.icon_width = 16.0;
        spacing.scroll = egui::style::ScrollStyle {
            floating_width: 3.0,
            dormant_handle_opacity: 0.35,
            ..egui::style::ScrollStyle::floating()
        };
        style.interaction.selectable_labels = false;
        style.visuals = visuals(is_dark);
    });
}

fn visuals(is_dark: bool) -> Visuals {
    let pick = |dark: u32, light: u32| {
        let [_, red, green, blue] = if is_dark { dark } else { light }.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    let (line, text, strong) =
        (pick(0x2a2e38, 0xd9dce3), pick(0xc9cdd8, 0x2b303c), pick(0xf4f6fa, 0x0c0f16));
    let mut visuals = if is_dark { Visuals::dark() } else { Visuals::light() };
    visuals.panel_fill = pick(0x15171d, 0xf3f4f7);
    visuals.window_fill = pick(0x1e2129, 0xffffff);
    visuals.extreme_bg_color = pick(0x0c0d11, 0xffffff);
    visuals.faint_bg_color = pick(0x1b1e25, 0xeaecf0);
    visuals.weak_text_color = Some(pick(0x8b92a3, 0x626979));
    visuals.hyperlink_color = pick(0x7fa9ff, 0x2458d3);
    visuals.warn_fg_color = pick(0xf5b84a, 0x9a5b00);
    visuals.error_fg_color = pick(0xff8078, 0xc02020);
    visuals.selection = egui::style::Selection {
        bg_fill: pick(0x3562d4, 0xc6d8ff),
        stroke: Stroke::new(1.0, pick(0xffffff, 0x103aa0)),
    };
    visuals.window_stroke = Stroke::new(1.0, pick(0x363b48, 0xcdd1da));
    visuals.popup_shadow =
        Shadow { offset: [0, 2], blur: 8, spread: 0, color: Color32::from_black_alpha(60) };
    visuals.window_shadow = visuals.popup_shadow;
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(8), CornerRadius::same(7));
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
    // A blinking cursor would keep the window awake.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, pick(0x1e2129, 0xffffff), text),
        (&mut widgets.inactive, pick(0x272b35, 0xe1e4ea), text),
        (&mut widgets.hovered, pick(0x353a48, 0xd2d7e1), strong),
        (&mut widgets.active, pick(0x42495a, 0xc2c9d6), strong),
        (&mut widgets.open, pick(0x353a48, 0xd2d7e1), strong),
    ];
    for (state, fill, ink) in states {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke) = (fill, fill, Stroke::new(1.2, ink));
        (state.bg_stroke, state.corner_radius, state.expansion) =
            (Stroke::NONE, CornerRadius::same(4), 0.0);
    }
    widgets.inactive.bg_fill = pick(0x3a404e, 0xd2d7e1);
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, line);
    visuals
}
