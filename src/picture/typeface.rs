//! The measures of the built-in typeface.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};

pub(super) static TYPEFACE: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(super::FONT).expect("the font is built in"));

/// How far the baseline is below the middle of a line, in ems.
pub(super) const BASELINE: f32 = 0.36;

/// A length in the typeface's own units, in ems.
pub(super) fn in_ems(units: f32) -> f32 {
    units / TYPEFACE.units_per_em().unwrap_or(1000.0)
}

/// Exactly how wide a line of text is.
pub fn line_width(size: f32, text: &str) -> f32 {
    let advance = |character| TYPEFACE.h_advance_unscaled(TYPEFACE.glyph_id(character));
    size * in_ems(text.chars().map(advance).sum())
}

/// Whether the typeface can draw a character.
pub fn has_glyph(character: char) -> bool {
    TYPEFACE.glyph_id(character).0 != 0
}

/// Breaks text into lines no wider than `width`, between words where it can.
pub fn wrap(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split([' ', '\t']).filter(|word| !word.is_empty()) {
            if !line.is_empty() && line_width(size, &format!("{line} {word}")) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.extend((!line.is_empty()).then_some(' '));
            for character in word.chars().filter(|character| !character.is_control()) {
                line.push(character);
                if line_width(size, &line) > width && line.pop().is_some() {
                    lines.push(std::mem::replace(&mut line, character.into()));
                }
            }
        }
        lines.push(line);
    }
    // A space that does not break has done its work, and would not be found by a search of the text.
    lines.iter().map(|line| line.replace('\u{a0}', " ")).collect()
}
