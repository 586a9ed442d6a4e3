//! A canvas that writes the pages of a PDF, in opaque greys, with the typeface embedded.

use std::collections::BTreeMap;
use std::io::{self, Write};

use ab_glyph::{Font, GlyphId};
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str, TextStr};

use super::FONT;
use super::canvas::{Canvas, Point};
use super::palette::Rgba;
use super::typeface::{BASELINE, TYPEFACE, has_glyph, in_ems, line_width};

const FONT_NAME: Name = Name(b"Inter-Medium");
const GLYPH_ORDER: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A PDF that is being drawn, a page at a time. Its lengths are points.
pub struct Pdf {
    size: Point,
    /// Each finished page's commands, compressed.
    pages: Vec<Vec<u8>>,
    content: Content,
    /// The character of each glyph used, by which the text can be searched and copied.
    characters: BTreeMap<u16, char>,
}

impl Pdf {
    pub fn new(size: Point) -> Self {
        Self { size, pages: Vec::new(), content: Content::new(), characters: BTreeMap::new() }
    }

    pub fn add_page(&mut self, draw: impl FnOnce(&mut Self)) -> io::Result<()> {
        // A PDF measures upward from the foot of the page.
        self.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, self.size[1]]);
        self.content.set_line_join(LineJoinStyle::RoundJoin);
        draw(self);
        let commands = std::mem::replace(&mut self.content, Content::new()).finish();
        self.pages.push(compressed(&commands)?);
        Ok(())
    }

    pub fn finish(self, title: &str) -> io::Result<Vec<u8>> {
        let (mut file, mut ids) = (pdf_writer::Pdf::new(), Ref::new(1));
        let [catalog, tree, info] = [(); 3].map(|()| ids.bump());
        let font = self.embed_typeface(&mut file, &mut ids)?;
        let mut page_ids = Vec::new();
        for commands in &self.pages {
            let [page, contents] = [(); 2].map(|()| ids.bump());
            file.stream(contents, commands).filter(Filter::FlateDecode);
            file.page(page)
                .parent(tree)
                .media_box(Rect::new(0.0, 0.0, self.size[0], self.size[1]))
                .contents(contents)
                .resources()
                .fonts()
                .pair(FONT_NAME, font);
            page_ids.push(page);
        }
        file.pages(tree).count(page_ids.len() as i32).kids(page_ids);
        file.catalog(catalog).pages(tree);
        file.document_info(info).title(TextStr(title)).creator(TextStr("Pathscope"));
        Ok(file.finish())
    }

    fn embed_typeface(&self, file: &mut pdf_writer::Pdf, ids: &mut Ref) -> io::Result<Ref> {
        let [font, glyphs, descriptor, program, unicode] = [(); 5].map(|()| ids.bump());
        let thousandths = |units: f32| 1000.0 * in_ems(units);
        file.type0_font(font)
            .base_font(FONT_NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(unicode);

        let advance = |glyph| thousandths(TYPEFACE.h_advance_unscaled(GlyphId(glyph)));
        file.cid_font(glyphs)
            .subtype(CidFontType::Type0)
            .base_font(FONT_NAME)
            .system_info(GLYPH_ORDER)
            .font_descriptor(descriptor)
            .widths()
            .consecutive(0, (0..TYPEFACE.glyph_count() as u16).map(advance));

        let [ascent, descent] =
            [TYPEFACE.ascent_unscaled(), TYPEFACE.descent_unscaled()].map(thousandths);
        file.font_descriptor(descriptor)
            .name(FONT_NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-750.0, descent, 1500.0, ascent))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(2000.0 * BASELINE)
            .stem_v(110.0)
            .font_file3(program);
        file.stream(program, &compressed(FONT)?)
            .filter(Filter::FlateDecode)
            .pair(Name(b"Subtype"), Name(b"OpenType"));

        let mut characters = UnicodeCmap::new(Name(b"Characters"), GLYPH_ORDER);
        self.characters.iter().for_each(|(&glyph, &character)| characters.pair(glyph, character));
        file.cmap(unicode, &characters.finish());
        Ok(font)
    }

    fn trace(&mut self, points: &[Point]) -> Option<&mut Content> {
        let (&[x, y], rest) = points.split_first()?;
        self.content.move_to(x, y);
        for &[x, y] in rest {
            self.content.line_to(x, y);
        }
        Some(&mut self.content)
    }
}

impl Canvas for Pdf {
    fn line(&mut self, points: &[Point], width: f32, colour: Rgba) {
        self.content.set_stroke_gray(grey(colour)).set_line_width(width);
        self.trace(points).map(Content::stroke);
    }

    fn polygon(&mut self, points: &[Point], colour: Rgba) {
        self.content.set_fill_gray(grey(colour));
        self.trace(points).map(Content::fill_nonzero);
    }

    fn rectangle(&mut self, min: Point, max: Point, rounding: f32, colour: Rgba) {
        self.polygon(&super::polyline::rounded_rectangle(min, max, rounding), colour);
    }

    fn disc(&mut self, [x, y]: Point, radius: f32, colour: Rgba) {
        let angles = (0..48).map(|corner| corner as f32 * std::f32::consts::TAU / 48.0);
        let corners = angles.map(|angle| [x + radius * angle.cos(), y + radius * angle.sin()]);
        self.polygon(&Vec::from_iter(corners), colour);
    }

    fn text(&mut self, [x, y]: Point, anchor: f32, size: f32, text: &str, colour: Rgba) {
        let mut glyphs = Vec::new();
        for character in text.chars() {
            let GlyphId(glyph) = TYPEFACE.glyph_id(character);
            glyphs.extend(glyph.to_be_bytes());
            self.characters.entry(glyph).or_insert(character);
        }
        // What the typeface cannot draw is still there to be searched and copied.
        let lacks_glyphs = !text.chars().all(has_glyph);
        if lacks_glyphs {
            let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(text));
        }
        let [left, baseline] = [x - anchor * line_width(size, text), y + size * BASELINE];
        self.content.set_fill_gray(grey(colour)).begin_text().set_font(FONT_NAME, size);
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, baseline]);
        self.content.show(Str(&glyphs)).end_text();
        if lacks_glyphs {
            self.content.end_marked_content();
        }
    }
}

fn grey([_, green, ..]: Rgba) -> f32 {
    f32::from(green) / 255.0
}

fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}
