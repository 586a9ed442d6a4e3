//! Packs 32-bit values into text, exactly.
//!
//! Each value becomes its difference from the one before. The differences' lowest bytes come
//! first, then their second bytes and so on, which on smooth terrain makes long, compressible
//! runs. The result is compressed with zlib and written in base64.

use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::formats::error::{Fault, Result};

/// The name of this packing in a file.
pub(super) const NAME: &str = "delta-planes-zlib";
/// The most values in one band. Bands are packed apart, which bounds the memory in use.
pub(super) const BAND: usize = 1 << 18;

pub(super) fn pack(values: &[u32]) -> String {
    let previous = std::iter::once(&0).chain(values);
    let differences: Vec<u32> =
        values.iter().zip(previous).map(|(v, p)| v.wrapping_sub(*p)).collect();
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
    for shift in [0, 8, 16, 24] {
        let plane: Vec<u8> = differences.iter().map(|bits| (bits >> shift) as u8).collect();
        encoder.write_all(&plane).expect("memory takes any write");
    }
    BASE64_STANDARD.encode(encoder.finish().expect("memory takes any write"))
}

pub(super) fn unpack(text: &str) -> Result<Vec<u32>> {
    let compressed = BASE64_STANDARD.decode(text).map_err(Fault::new)?;
    let mut planes = Vec::new();
    ZlibDecoder::new(&compressed[..]).take(4 * BAND as u64 + 1).read_to_end(&mut planes)?;
    if !planes.len().is_multiple_of(4) {
        return Err(Fault::new("it is too long, or ends within a value"));
    }
    let (count, mut value) = (planes.len() / 4, 0u32);
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|it| &planes[it * count..][..count]);
    let values = (0..count).map(|at| {
        let difference = u32::from_le_bytes([first[at], second[at], third[at], fourth[at]]);
        value = value.wrapping_add(difference);
        value
    });
    Ok(values.collect())
}
