//! When two numbers, as written, are the same.

/// Integers are equal to the last digit, whatever their size. With a tolerance, a decimal may be
/// off by that much, absolutely or relatively; only absolutely, where an integer was expected.
pub fn same(expected: &str, got: &str, tolerance: Option<f64>) -> bool {
    let Some((e, g)) = finite(expected).zip(finite(got)) else {
        // Languages spell NaN and infinity each in their own way.
        let special = |text: &str| {
            text.parse::<f64>()
                .ok()
                .filter(|_| !text.contains(char::is_numeric))
        };
        let alike = |(e, g): (f64, f64)| e == g || (e.is_nan() && g.is_nan());
        return expected == got || special(expected).zip(special(got)).is_some_and(alike);
    };
    match (is_integer(expected), is_integer(got), tolerance) {
        (true, true, _) | (true, _, None) | (_, true, None) => digits(expected) == digits(got),
        (false, false, None) => e == g,
        (integer, _, Some(tolerance)) => {
            let scale = if integer { 1.0 } else { e.abs().max(1.0) };
            // The slack lets an error of exactly the tolerance pass, which rounding might not.
            (e - g).abs() <= tolerance * scale * (1.0 + 1e-9)
        }
    }
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn is_integer(text: &str) -> bool {
    !text.contains(['.', 'e', 'E'])
}

/// The sign, the significant digits and the power of ten: one form for each value. Zero has none.
fn digits(text: &str) -> Option<(bool, String, i64)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let all = all.trim_start_matches(['+', '-', '0']);
    let significant = all.trim_end_matches('0');
    let exponent = i64::from(exponent.parse().unwrap_or(i32::MIN));
    let power = exponent + (all.len() - significant.len()) as i64 - fraction.len() as i64;
    (!all.is_empty()).then(|| (text.starts_with('-'), significant.to_owned(), power))
}

#[cfg(test)]
mod tests {
    use super::same;

    #[test]
    fn without_a_tolerance() {
        for (a, b) in [("1", "1.0"), ("100", "1e2"), ("0", "-0.0"), ("0.5", "5e-1")] {
            assert!(same(a, b, None) && same(b, a, None), "{a} {b}");
        }
        for (a, b) in [
            ("9007199254740993", "9007199254740992.0"),
            ("1", "-1"),
            ("10", "1"),
        ] {
            assert!(!same(a, b, None) && !same(b, a, None), "{a} {b}");
        }
    }

    #[test]
    fn with_a_tolerance() {
        let same = |expected, got| same(expected, got, Some(1e-6));
        assert!(same("1.0", "1.000001") && same("2", "2.0000001") && same("1e9", "1000000001"));
        assert!(!same("1.0", "1.0000011") && !same("1000000000", "1000000001.0"));
        assert!(!same("1.0", "NaN") && !same("1e308", "inf") && !same("1.0", "1.0x"));
    }
}
