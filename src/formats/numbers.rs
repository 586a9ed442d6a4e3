//! Lines of numbers, read quickly: most of the time of opening a table or an ASCII grid is here.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::error::{Result, quoted, refuse};
use super::source::Line;
use super::terrain::height;
use crate::map::{Size, Tile};

/// What a table's cells hold.
pub(super) trait Value: Copy + Default + Into<f64> {
    /// Completes "… is not".
    const EXPECTED: &str;

    /// From a whole number of at most seven digits.
    fn from_short(number: i32) -> Option<Self>;

    fn from_number(number: f64) -> Option<Self>;
}

/// An elevation.
impl Value for f32 {
    const EXPECTED: &str = "a number";

    #[inline(always)]
    fn from_short(number: i32) -> Option<Self> {
        Some(number as f32)
    }

    fn from_number(number: f64) -> Option<Self> {
        (!number.is_infinite()).then(|| height(number))
    }
}

/// A capacity.
impl Value for u32 {
    const EXPECTED: &str = "a capacity: a whole number from 0 to 1,000,000,000";

    #[inline(always)]
    fn from_short(number: i32) -> Option<Self> {
        number.try_into().ok()
    }

    fn from_number(number: f64) -> Option<Self> {
        let whole = number as u32;
        (f64::from(whole) == number && whole <= Tile::MAX_CAPACITY).then_some(whole)
    }
}

/// One word as a number, with a decimal point or comma, in quotes or not. No data is NaN.
pub(super) fn parse_number(word: &[u8]) -> Option<f64> {
    let word = match word {
        [b'"', inner @ .., b'"'] => inner,
        _ => word,
    };
    fast_float2::parse(word).ok().or_else(|| {
        if [&b"null"[..], b"na"].iter().any(|name| word.eq_ignore_ascii_case(name)) {
            return Some(f64::NAN);
        }
        let pointed: Vec<u8> = word.iter().map(|&b| if b == b',' { b'.' } else { b }).collect();
        fast_float2::parse(pointed).ok()
    })
}

/// One word as a whole number that is not negative, however it is spelled: `12`, `12.0`, `1.2e1`.
pub(super) fn parse_count(word: &[u8]) -> Option<u64> {
    parse_number(word).filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|n| n as u64)
}

/// Appends a line's numbers to `values`. White space and `separator` part them.
pub(super) fn read_numbers<T: Value>(line: Line, separator: u8, values: &mut Vec<T>) -> Result<()> {
    let offender = dispatch!(Level::new(), simd => scan(simd, line.text, separator, values));
    if let Some(start) = offender {
        let word = quoted(first_word(&line.text[start..], separator));
        return Err(line.fault(format_args!("{word} is not {}", T::EXPECTED)));
    }
    // The two extra are a table's header.
    if values.len() as u64 > Size::MAX_CELLS + 2 {
        refuse!("it holds more values than the limit of 268,435,456 (2^28) cells");
    }
    Ok(())
}

/// Finds where words begin 64 bytes at a time, so that neither a word's length nor the space
/// before it costs a mispredicted branch. Gives the start of the first word that is no value.
#[inline(always)]
fn scan<S: Simd, T: Value>(
    simd: S,
    text: &[u8],
    separator: u8,
    values: &mut Vec<T>,
) -> Option<usize> {
    let (blocks, tail) = text.as_chunks::<64>();
    let mut last_block = [b' '; 64];
    last_block[..tail.len()].copy_from_slice(tail);
    let (mut follows_gap, mut offender) = (1, None);
    for (index, block) in blocks.iter().chain([&last_block]).enumerate() {
        let bytes = u8x64::from_slice(simd, block);
        let gaps = bytes.simd_le(b' ').to_bitmask() | bytes.simd_eq(separator).to_bitmask();
        let mut starts = !gaps & (gaps << 1 | follows_gap);
        follows_gap = gaps >> 63;
        let mut found = [T::default(); 32];
        let count = starts.count_ones() as usize;
        for value in &mut found[..count] {
            let start = index * 64 + starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let short = short_whole(&text[start..], separator).and_then(T::from_short);
            match short.or_else(|| any_value(&text[start..], separator)) {
                Some(parsed) => *value = parsed,
                None => offender = offender.or(Some(start)),
            }
        }
        values.extend_from_slice(&found[..count]);
    }
    offender
}

/// The first word, if it is a whole number of at most seven digits and eight bytes can be read.
#[inline(always)]
fn short_whole(text: &[u8], separator: u8) -> Option<i32> {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let negative = text.first() == Some(&b'-');
    let bytes = u64::from_le_bytes(*text.get(usize::from(negative)..)?.first_chunk()?);
    let digits = bytes ^ (EACH_BYTE * u64::from(b'0'));
    // Adding 0x76 sets the top bit of every byte above 9.
    let others = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let digit_bits = others.trailing_zeros() & 56;
    if digit_bits == 0 || !is_gap((bytes >> digit_bits) as u8, separator) {
        return None;
    }
    // The shift leaves zeros before the digits. Each multiplication then joins neighbouring groups.
    let ones = digits << (64 - digit_bits);
    let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let number = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32;
    Some(if negative { -number } else { number })
}

#[inline(never)]
fn any_value<T: Value>(text: &[u8], separator: u8) -> Option<T> {
    match fast_float2::parse_partial(text) {
        Ok((number, end)) if text.get(end).is_none_or(|&next| is_gap(next, separator)) => {
            T::from_number(number)
        }
        _ => T::from_number(parse_number(first_word(text, separator))?),
    }
}

fn first_word(text: &[u8], separator: u8) -> &[u8] {
    text.split(|&byte| is_gap(byte, separator)).next().unwrap_or(text)
}

#[inline(always)]
fn is_gap(byte: u8, separator: u8) -> bool {
    byte <= b' ' || byte == separator
}
