//! Exact fractions as decimals and percentages. A tie goes up, as it does in `round`.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

const USUAL_PLACES: usize = 2;

/// To exactly `places`, or else to two with no zeros at the end.
pub(crate) fn decimal(number: &RBig, places: Option<usize>) -> String {
    let units = nearest(number.numerator(), number.denominator(), places.unwrap_or(USUAL_PLACES));
    write(&units, places)
}

/// Never rounds a share to impossible or to certain: those are `<0.01%` and `>99.99%`.
pub(crate) fn percent(share: &RBig, places: Option<usize>) -> String {
    percent_of(share.numerator(), share.denominator(), places)
}

/// As [`percent`], without the cost of putting a long fraction in lowest terms.
pub(crate) fn percent_of(part: &IBig, whole: &UBig, places: Option<usize>) -> String {
    let digits = places.unwrap_or(USUAL_PLACES) + 2;
    let (units, certain) = (nearest(part, whole, digits), IBig::from(10).pow(digits));
    if units.is_zero() && *part > IBig::ZERO {
        format!("<{}%", write(&IBig::ONE, places))
    } else if units == certain && part.unsigned_abs() < *whole {
        format!(">{}%", write(&(certain - IBig::ONE), places))
    } else {
        format!("{}%", write(&units, places))
    }
}

/// The fraction in units of its last decimal place.
fn nearest(numerator: &IBig, denominator: &UBig, places: usize) -> IBig {
    let doubled = numerator * IBig::from(10).pow(places) * 2 + denominator;
    dashu_base::DivEuclid::div_euclid(doubled, IBig::from(denominator * 2u8))
}

fn write(units: &IBig, places: Option<usize>) -> String {
    let count = places.unwrap_or(USUAL_PLACES);
    let digits = format!("{:0>width$}", units.unsigned_abs().to_string(), width = count + 1);
    let (whole, fraction) = digits.split_at(digits.len() - count);
    let fraction = if places.is_some() { fraction } else { fraction.trim_end_matches('0') };
    let sign = if *units < IBig::ZERO { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{whole}{point}{fraction}")
}
