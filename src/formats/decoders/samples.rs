//! Turns the bytes of a binary raster into values.

use half::f16;

use crate::formats::error::{Fault, Result};
use crate::formats::metadata::Metadata;
use crate::formats::raster::{GREATEST_VALUE, Values};
use crate::map::Size;
use crate::memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Unsigned,
    Signed,
    Float,
}

/// How one number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampleType {
    pub encoding: Encoding,
    pub bytes: usize,
    pub is_big_endian: bool,
}

/// Gathers the values of a window, in reading order.
pub struct Samples {
    sample_type: SampleType,
    scaling: Metadata,
    size: Size,
    /// Single bytes stay as they are, and index a palette.
    indices: Vec<u8>,
    values: Vec<f32>,
}

impl SampleType {
    pub fn new(encoding: Encoding, bits: u64, is_big_endian: bool) -> Result<Self> {
        match (encoding, bits) {
            (_, 16 | 32 | 64) | (Encoding::Unsigned | Encoding::Signed, 8) => {
                Ok(Self { encoding, bytes: bits as usize / 8, is_big_endian })
            }
            _ => Err(Fault::new(format_args!("samples of {bits} bits are not supported"))),
        }
    }
}

impl Samples {
    pub fn new(sample_type: SampleType, metadata: &Metadata, size: Size) -> Result<Self> {
        memory::check(size, memory::TO_LOAD)?;
        // A header's decimals match a sample only once rounded as the sample was.
        let no_data =
            metadata.no_data.map(|value| match (sample_type.encoding, sample_type.bytes) {
                (Encoding::Float, 2) => f16::from_f64(value).into(),
                (Encoding::Float, 4) => f64::from(value as f32),
                _ => value,
            });
        let scaling = Metadata { no_data, ..metadata.scaling() };
        Ok(Self { sample_type, scaling, size, indices: Vec::new(), values: Vec::new() })
    }

    /// Takes the first sample of these bytes, and each one that is `stride` samples after another.
    pub fn append(&mut self, bytes: &[u8], stride: usize) {
        let SampleType { encoding, bytes: width, is_big_endian } = self.sample_type;
        let (decode, area) = (self.scaling.decoder(), self.size.area());
        let is_scaled = self.scaling.scale.or(self.scaling.offset).is_some();
        let no_data = self.scaling.no_data.unwrap_or(f64::NAN);
        // Most samples are floats already or fit one exactly, and twice as many of those fit a vector.
        let narrow_no_data =
            if f64::from(no_data as f32) == no_data { no_data as f32 } else { f32::NAN };
        let decode_narrow = |sample: f32| {
            if (sample != narrow_no_data) & (sample.abs() < GREATEST_VALUE) {
                sample
            } else {
                f32::NAN
            }
        };
        macro_rules! append {
            ($sample:ty, $convert:expr) => {
                match is_big_endian {
                    true => extend(&mut self.values, area, bytes, stride, |sample| {
                        $convert(<$sample>::from_be_bytes(sample))
                    }),
                    false => extend(&mut self.values, area, bytes, stride, |sample| {
                        $convert(<$sample>::from_le_bytes(sample))
                    }),
                }
            };
        }
        match (encoding, width, is_scaled) {
            (_, 1, _) => extend(&mut self.indices, area, bytes, stride, |[byte]| byte),
            (Encoding::Unsigned, 2, false) => append!(u16, |it| decode_narrow(f32::from(it))),
            (Encoding::Signed, 2, false) => append!(i16, |it| decode_narrow(f32::from(it))),
            (Encoding::Float, 4, false) => append!(f32, decode_narrow),
            (Encoding::Unsigned, 2, _) => append!(u16, |it| decode(f64::from(it))),
            (Encoding::Unsigned, 4, _) => append!(u32, |it| decode(f64::from(it))),
            (Encoding::Unsigned, ..) => append!(u64, |it| decode(it as f64)),
            (Encoding::Signed, 2, _) => append!(i16, |it| decode(f64::from(it))),
            (Encoding::Signed, 4, _) => append!(i32, |it| decode(f64::from(it))),
            (Encoding::Signed, ..) => append!(i64, |it| decode(it as f64)),
            (Encoding::Float, 2, _) => append!(f16, |it| decode(f16::to_f64_const(it))),
            (Encoding::Float, 4, _) => append!(f32, |it| decode(f64::from(it))),
            (Encoding::Float, ..) => append!(f64, decode),
        }
    }

    pub fn finish(self) -> Result<Values> {
        let (size, decode) = (self.size, self.scaling.decoder());
        match (self.indices.len() + self.values.len(), self.sample_type) {
            (found, _) if found != size.area() => Err(Fault::wrong_count(size, found)),
            (_, SampleType { bytes: 1, encoding: Encoding::Signed, .. }) => {
                Ok(Values::indexed(size, self.indices, |byte| decode(byte.cast_signed().into())))
            }
            (_, SampleType { bytes: 1, .. }) => {
                Ok(Values::indexed(size, self.indices, |byte| decode(byte.into())))
            }
            _ => Ok(Values::plain(size, self.values)),
        }
    }
}

fn extend<T, const N: usize>(
    out: &mut Vec<T>,
    area: usize,
    bytes: &[u8],
    stride: usize,
    convert: impl Fn([u8; N]) -> T,
) {
    if out.capacity() == 0 {
        *out = memory::with_huge_pages(Vec::with_capacity(area));
    }
    let samples = bytes.as_chunks().0.iter().copied();
    // Only samples that lie side by side are converted in vectors.
    if stride == 1 {
        out.extend(samples.map(convert));
    } else {
        out.extend(samples.step_by(stride).map(convert));
    }
}
