//! What a Tiled level holds, whether it was saved as XML or as JSON.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::formats::error::{Fault, Result, quoted, refuse};
use crate::formats::numbers::parse_count;
use crate::map::Size;

/// A tileset's own file gives a level with nothing but that tileset.
#[derive(Default)]
pub struct Level {
    pub orientation: String,
    pub tile_size: [f64; 2],
    pub tilesets: Vec<Tileset>,
    /// From the bottom up, with no groups.
    pub layers: Vec<Layer>,
}

#[derive(Default)]
pub struct Tileset {
    pub first_id: u32,
    /// The file that it is kept in, if not the level's.
    pub source: Option<String>,
    /// The tiles that a property makes walls, counted from 0.
    pub solid: Vec<u32>,
}

#[derive(Default)]
pub struct Layer {
    /// After those of its groups, as in `Town/Walls`.
    pub name: String,
    pub has_objects: bool,
    pub objects: Vec<Object>,
    /// One for the whole layer, unless the level is infinite.
    pub chunks: Vec<Chunk>,
    pub encoding: String,
    pub compression: String,
}

/// In pixels.
pub struct Object {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
    pub is_upright_rectangle: bool,
}

#[derive(Default)]
pub struct Chunk {
    pub corner: [i32; 2],
    pub sides: [u64; 2],
    /// Its tiles are listed, or else encoded as text.
    pub tiles: Vec<u32>,
    pub text: String,
}

pub fn makes_solid(property: &str, value: &str) -> bool {
    let is_named = |name: &&str| property.eq_ignore_ascii_case(name);
    ["collides", "solid", "blocked"].iter().any(is_named) && value.eq_ignore_ascii_case("true")
}

impl Object {
    /// An object that shows a tile is placed by its bottom, and is a tile's size unless it has its own.
    pub fn new([x, y, width, height, rotation]: [f64; 5], tile_size: Option<[f64; 2]>) -> Self {
        let [width, height] = tile_size.filter(|_| width == 0.0).unwrap_or([width, height]);
        let top = if tile_size.is_some() { y - height } else { y };
        Self { left: x, top, width, height, is_upright_rectangle: rotation == 0.0 }
    }
}

impl Chunk {
    pub fn size(&self) -> Result<Size> {
        Ok(Size::new(self.sides[0], self.sides[1])?)
    }

    /// Refuses a size that its data could not fill, before memory is taken for it.
    pub fn check(&self, layer: &Layer) -> Result<()> {
        let size = self.size()?;
        let most = match &*layer.compression {
            "" => self.tiles.len() + self.text.len(),
            "zstd" => self.text.len() * 8192,
            _ => self.text.len() * 256,
        };
        if size.area() > most {
            refuse!("it claims {size} tiles, which its data cannot hold");
        }
        Ok(())
    }

    /// Each tile's id, without the bits that flip it.
    pub fn decode(&self, layer: &Layer) -> Result<Vec<u32>> {
        const ID_BITS: u32 = 0x0fff_ffff;
        let size = self.size()?;
        let mut ids = match &*layer.encoding {
            _ if self.text.trim().is_empty() => self.tiles.clone(),
            "csv" => parse_csv(&self.text)?,
            "base64" => unpack(&self.text, &layer.compression, size)?,
            other => refuse!("its encoding, {}, is not known", quoted(other.as_bytes())),
        };
        if ids.len() != size.area() {
            return Err(Fault::wrong_count(size, ids.len()));
        }
        ids.iter_mut().for_each(|id| *id &= ID_BITS);
        Ok(ids)
    }
}

fn parse_csv(text: &str) -> Result<Vec<u32>> {
    let id = |word: &str| {
        let id = word.parse().ok().or_else(|| parse_count(word.as_bytes())?.try_into().ok());
        id.ok_or_else(|| Fault::new(format_args!("{} is not a tile", quoted(word.as_bytes()))))
    };
    text.split(',').map(str::trim_ascii).filter(|word| !word.is_empty()).map(id).collect()
}

fn unpack(text: &str, compression: &str, size: Size) -> Result<Vec<u32>> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = BASE64_STANDARD.decode(text).map_err(Fault::new)?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(Fault::new)?),
        other => refuse!("its compression, {}, is not known", quoted(other.as_bytes())),
    };
    // One tile too many is enough to show that there are too many.
    let mut bytes = Vec::new();
    reader.take(4 * (size.area() as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
