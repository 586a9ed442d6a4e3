//! Numbers as people read them.

use std::time::Duration;

/// With thousands separated, and no more decimals than matter: `1,234`, `7.5`, `6.414`, `2.5e-7`.
pub fn amount(value: f64) -> String {
    let decimals = match value.abs() {
        ..0.1 | 1e15.. => return brief(value),
        ..100.0 => 3,
        ..10_000.0 => 2,
        _ => 1,
    };
    grouped(value, decimals)
}

/// In few characters at any size, to three figures or a whole number: `0.0125`, `7.33`, `1,840`, `1e9`.
pub fn brief(value: f64) -> String {
    let size = value.abs();
    if size == 0.0 || !size.is_finite() || (0.000_999_5..1e6).contains(&size) {
        return grouped(value, (2.0 - size.log10().floor()).clamp(0.0, 6.0) as usize);
    }
    let text = format!("{value:.2e}");
    let (figures, power) = text.split_once('e').unwrap_or_default();
    format!("{}e{power}", figures.trim_end_matches('0').trim_end_matches('.'))
}

/// With every figure that it needs to be typed back: `0.4`, `2500`, `1e9`.
pub fn exact(value: f32) -> String {
    if value == 0.0 || (1e-3..1e6).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// With thousands separated, and at most so many decimals.
pub fn grouped(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return if value.is_nan() { "–" } else { "∞" }.into();
    }
    let text = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let fraction = fraction.trim_end_matches('0');
    let mut result =
        String::from(if value < 0.0 && (whole != "0" || !fraction.is_empty()) { "-" } else { "" });
    for (index, digit) in whole.char_indices() {
        if index > 0 && (whole.len() - index).is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    if fraction.is_empty() { result } else { format!("{result}.{fraction}") }
}

/// A count, with thousands separated.
pub fn count(value: usize) -> String {
    grouped(value as f64, 0)
}

/// In metres, or from one kilometre up in kilometres.
pub fn distance(metres: f64) -> String {
    if metres < 1000.0 {
        format!("{} m", grouped(metres, 2))
    } else {
        format!("{} km", grouped(metres / 1000.0, 2))
    }
}

/// A grade or a slope, both ways that people give one: `4.6° (8%)`.
pub fn angle(degrees: f64) -> String {
    format!("{}° ({}%)", grouped(degrees, 1), grouped(100.0 * degrees.to_radians().tan(), 1))
}

/// The degrees in a grade or a slope typed as `15`, `15°` or `8%`.
pub fn parse_angle(text: &str) -> Option<f64> {
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    match text.trim().strip_suffix('%') {
        Some(percent) => Some(libm::atan(number(percent)? / 100.0).to_degrees()),
        None => number(text.trim().trim_suffix('°')),
    }
}

/// A number as it is typed in a box. A comma is its decimal mark, unless it sets off thousands.
pub fn parse_decimal(text: &str) -> Option<f64> {
    let text = text.replace(char::is_whitespace, "").replace('−', "-");
    let whole_part = text.split('.').next()?;
    let has_thousands =
        !text.starts_with('0') && whole_part.split(',').skip(1).all(|group| group.len() == 3);
    text.replace(',', if has_thousands { "" } else { "." }).parse().ok()
}

/// The seconds in a time typed as `2h`, `1.5 h`, `90min`, `1h30` or `45s`.
pub fn parse_time(text: &str) -> Option<f64> {
    let (mut seconds, mut rest, mut unit) = (0.0, text.trim(), None);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let word;
        (word, rest) =
            after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        unit = Some(match &*word.to_lowercase() {
            "d" | "day" | "days" => 86_400.0,
            "h" | "hr" | "hour" | "hours" => 3600.0,
            "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
            "s" | "sec" | "seconds" => 1.0,
            "" if unit == Some(3600.0) => 60.0,
            _ => return None,
        });
        seconds += number.trim().parse::<f64>().ok()? * unit?;
    }
    unit.map(|_| seconds)
}

/// A walker's time: `45 s`, `12 min`, `3 h 05 min`.
pub fn walking_time(seconds: f64) -> String {
    let minutes = (seconds / 60.0).round();
    match seconds {
        f64::INFINITY => "too steep to walk".into(),
        ..59.5 => format!("{seconds:.0} s"),
        _ if minutes < 60.0 => format!("{minutes} min"),
        _ if minutes % 60.0 == 0.0 || minutes > 6000.0 => {
            format!("{} h", grouped(minutes / 60.0, 0))
        }
        _ => format!("{} h {:02} min", (minutes / 60.0).floor(), minutes % 60.0),
    }
}

/// A computer's time: `12 µs`, `3.4 ms`, `1.25 s`.
pub fn elapsed(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.001 => format!("{:.0} µs", seconds * 1e6),
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `value`.
pub fn round_above(value: f64) -> f64 {
    let power = 10_f64.powi(value.log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= value)
        .unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        let amounts = [0.0, -0.0001, 7.5, 6.414_213, 999.999, -1234.5, 4_814_118_160.0].map(amount);
        assert_eq!(amounts, ["0", "-1e-4", "7.5", "6.414", "1,000", "-1,234.5", "4,814,118,160"]);
        let briefs =
            [0.0, 0.001, 0.012_54, 0.4_f32.into(), 7.333, 1840.2, 1e9, 2.499e-7].map(brief);
        assert_eq!(briefs, ["0", "0.001", "0.0125", "0.4", "7.33", "1,840", "1e9", "2.5e-7"]);
        let times = [45.0, 59.7, 3590.0, 3600.0, 11_100.0].map(walking_time);
        assert_eq!(times, ["45 s", "1 min", "1 h", "1 h", "3 h 05 min"]);
        let typed = ["2h", "1.5 h", "90min", "1h30", "3 h 05 min", "45s"].map(parse_time);
        assert_eq!(typed, [7200.0, 5400.0, 5400.0, 5400.0, 11_100.0, 45.0].map(Some));
        assert_eq!(["", "h", "5km", "12"].map(parse_time), [None; 4]);
        let decimals = ["2,5", "0,125", "1,000", "1,234.5", "−3", " 1e3"].map(parse_decimal);
        assert_eq!(decimals, [2.5, 0.125, 1000.0, 1234.5, -3.0, 1000.0].map(Some));
    }
}
