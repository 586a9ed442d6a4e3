//! Lines of numbers, read quickly: most of the time of opening a table or an ASCII grid is here.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::error::{Fault, Result, quoted};
use super::raster::to_value;
use super::source::Line;
use crate::map::{Size, Tile};

/// What a table's cells hold.
pub(super) trait Value: Copy + Default + Into<f64> {
    /// Completes "… is not".
    const EXPECTED: &str;

    const SIGNED: bool;

    /// From a whole number of at most seven digits, which is negative only if `SIGNED`.
    fn from_short(number: i32) -> Self;

    fn from_number(number: f64) -> Option<Self>;
}

impl Value for f32 {
    const EXPECTED: &str = "a number";
    const SIGNED: bool = true;

    #[inline(always)]
    fn from_short(number: i32) -> Self {
        number as f32
    }

    fn from_number(number: f64) -> Option<Self> {
        Some(to_value(number))
    }
}

/// A coordinate, which needs every digit.
impl Value for f64 {
    const EXPECTED: &str = "a number";
    const SIGNED: bool = true;

    #[inline(always)]
    fn from_short(number: i32) -> Self {
        number.into()
    }

    fn from_number(number: f64) -> Option<Self> {
        Some(number)
    }
}

/// A capacity.
impl Value for u32 {
    const EXPECTED: &str = "a capacity: a whole number from 0 to 1,000,000,000";
    const SIGNED: bool = false;

    #[inline(always)]
    fn from_short(number: i32) -> Self {
        number as u32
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
        // Older C libraries on Windows print `-1.#QNAN`, `1.#IND00` and `1.#INF`.
        let is_of_windows =
            matches!(word.strip_prefix(b"-").unwrap_or(word), [b'1', b'.', b'#', ..]);
        let names = [&b"null"[..], b"na", b"-nan(ind)", b"nan(ind)"];
        if is_of_windows || names.iter().any(|name| word.eq_ignore_ascii_case(name)) {
            return Some(f64::NAN);
        }
        if let Some(truth) =
            [&b"false"[..], b"true"].iter().position(|it| word.eq_ignore_ascii_case(it))
        {
            return Some(truth as f64);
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
    if let Err(rest) = dispatch!(Level::new(), simd => scan(simd, line.text, separator, values)) {
        let word = quoted(first_word(rest, separator));
        return Err(line.fault(format_args!("{word} is not {}", T::EXPECTED)));
    }
    // The two extra are a table's header.
    if values.len() as u64 > Size::MAX_CELLS + 2 {
        return Err(too_many_values());
    }
    Ok(())
}

pub(super) fn too_many_values() -> Fault {
    Fault::new("it holds more values than the limit of 268,435,456 (2^28) cells")
}

/// Classifies 64 bytes at a time, so that neither a word's length nor the space before it costs a
/// mispredicted branch. Fails with the text from the first word that is no value.
#[inline(always)]
fn scan<'a, S: Simd, T: Value>(
    simd: S,
    mut text: &'a [u8],
    separator: u8,
    values: &mut Vec<T>,
) -> Result<(), &'a [u8]> {
    let mut padded: Window;
    while !text.is_empty() {
        let window = match text.first_chunk() {
            Some(window) => window,
            None => {
                padded = [b' '; _];
                padded[..text.len()].copy_from_slice(text);
                &padded
            }
        };
        let bytes = u8x64::from_slice(simd, &window[..64]);
        let gaps = bytes.simd_le(b' ').to_bitmask() | bytes.simd_eq(separator).to_bitmask();
        // A word that runs past the window waits for the next one, unless it fills this one.
        let (complete, length) = match gaps {
            0 => (u64::MAX, first_word(text, separator).len()),
            _ => (u64::MAX >> gaps.leading_zeros(), 64 - gaps.leading_zeros() as usize),
        };
        let mut starts = !gaps & (gaps << 1 | 1) & complete;
        let digits = (bytes - b'0').simd_le(9).to_bitmask() & complete;
        let minuses = if T::SIGNED { bytes.simd_eq(b'-').to_bitmask() } else { 0 };
        let signs = minuses & starts & digits >> 1;
        let eight_in_a_row = [1, 2, 4].iter().fold(digits, |run, length| run & run >> length);
        if gaps | digits | signs == complete && eight_in_a_row == 0 {
            append_short_wholes(window, digits, signs, values);
        } else {
            while starts != 0 {
                let rest = &text[take_lowest(&mut starts)..];
                values.push(any_value(rest, separator).ok_or(rest)?);
            }
        }
        text = text.get(length..).unwrap_or_default();
    }
    Ok(())
}

/// The 64 bytes being classified, and enough more to load eight from any of them.
type Window = [u8; 72];

/// Appends each run of `digits`, negated where it follows one of `signs`.
#[inline(always)]
fn append_short_wholes<T: Value>(window: &Window, digits: u64, signs: u64, values: &mut Vec<T>) {
    let (mut starts, mut ends) = (digits & !(digits << 1), !digits & digits << 1);
    let mut found = [T::default(); 32];
    let found = &mut found[..starts.count_ones() as usize];
    for value in found.iter_mut() {
        let (start, end) = (take_lowest(&mut starts), take_lowest(&mut ends));
        let bytes = u64::from_le_bytes(window[start..].first_chunk().copied().unwrap_or_default());
        // The shift drops what follows the digits and leaves zeros before them. Each
        // multiplication then joins neighbouring groups.
        let ones = bytes.wrapping_shl(((8 + start - end) * 8) as u32) & 0x0f0f_0f0f_0f0f_0f0f;
        let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        let number = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32;
        let is_negative = (signs << 1).wrapping_shr(start as u32) & 1 != 0;
        *value = T::from_short(if is_negative { -number } else { number });
    }
    values.extend_from_slice(found);
}

/// Clears the lowest set bit and gives its position.
#[inline(always)]
fn take_lowest(bits: &mut u64) -> usize {
    let position = bits.trailing_zeros();
    *bits &= bits.wrapping_sub(1);
    position as usize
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
