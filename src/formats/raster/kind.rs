//! What a raster's values are, and how people name them.

/// What the values of a raster stand for in its file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    Number,
    Character,
    /// A picture's levels, from 0 for black.
    Grey {
        white: f32,
    },
    Colour,
    /// A level editor's tile, or 0 for none.
    Tile,
}

impl ValueKind {
    /// The characters that cannot stand for themselves in a legend.
    pub const NAMED_CHARACTERS: [(char, &str); 4] =
        [(' ', "space"), ('\t', "tab"), (',', "comma"), ('*', "star")];

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Grey { .. } | Self::Colour)
    }

    /// A value as a legend names it.
    pub fn name(self, value: f32) -> String {
        match self {
            _ if value.is_nan() => "nodata".into(),
            Self::Colour => format!("#{:06x}", value as u32),
            Self::Character => {
                let character = char::from_u32(value as u32).unwrap_or_default();
                match Self::NAMED_CHARACTERS.iter().find(|(named, _)| *named == character) {
                    Some((_, name)) => (*name).into(),
                    None if character.is_control() || character.is_whitespace() => {
                        format!("U+{:04X}", u32::from(character))
                    }
                    None => character.into(),
                }
            }
            _ => value.to_string(),
        }
    }

    /// A picture's value from 0 for black to 1 for white.
    #[inline]
    pub fn lightness(self, value: f32) -> f32 {
        match self {
            Self::Grey { white } => value / white,
            _ if value.is_nan() => f32::NAN,
            _ => {
                let [_, red, green, blue] = (value as u32).to_be_bytes().map(f32::from);
                (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0
            }
        }
    }

    /// A picture's value for white.
    pub fn white(self) -> f32 {
        if let Self::Grey { white } = self { white } else { 0xff_ff_ff as f32 }
    }

    /// A picture's value as `0xrrggbb`.
    pub fn colour(self, value: f32) -> Option<u32> {
        match self {
            _ if value.is_nan() => None,
            Self::Grey { white } => Some((value / white * 255.0).round() as u32 * 0x01_01_01),
            Self::Colour => Some(value as u32),
            _ => None,
        }
    }
}
