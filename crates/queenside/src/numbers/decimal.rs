//! Numbers as they were written, and their exact values.

use std::borrow::Cow;
use std::cmp::Reverse;

use crate::format::lex::narrow;

/// An exponent of this many digits still fits in an `i128`, with any shift of the point.
const MAX_EXPONENT_DIGITS: usize = 30;
/// The most bytes of one number.
pub const MAX_LEN: usize = 10_000_000;
/// The standard parser caps exponents, which is harmless only while the digits are fewer.
const LONG_TEXT: usize = 1000;

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub text: &'a str,
    /// Never NaN or -0.0.
    pub nearest: f64,
}

#[derive(Debug, PartialEq)]
pub enum NotANumber {
    Malformed,
    Nan,
    HugeExponent,
    TooLong,
}

impl<'a> Number<'a> {
    #[inline]
    pub fn parse(text: &'a str, decimal_comma: bool) -> Result<Self, NotANumber> {
        match text.parse::<f64>() {
            Ok(nearest) if nearest.is_normal() && !decimal_comma && text.len() < LONG_TEXT => {
                Ok(Self { text, nearest })
            }
            _ => Self::parse_unusual(text, decimal_comma),
        }
    }

    fn parse_unusual(text: &'a str, decimal_comma: bool) -> Result<Self, NotANumber> {
        let wrong_point = if decimal_comma { '.' } else { ',' };
        // A full-width comma only ever parts two numbers.
        if text.contains(|c| narrow(c) == wrong_point || c == '，') {
            return Err(NotANumber::Malformed);
        }
        let plain = plain(text);
        let mut nearest: f64 = plain.parse().map_err(|_| NotANumber::Malformed)?;
        if nearest.is_nan() {
            return Err(NotANumber::Nan);
        }
        let exponent = plain.split_once(['e', 'E']).map_or("", |(_, exponent)| exponent);
        if exponent.trim_start_matches(['+', '-', '0']).len() > MAX_EXPONENT_DIGITS {
            return Err(NotANumber::HugeExponent);
        }
        if text.len() > MAX_LEN {
            return Err(NotANumber::TooLong);
        }
        if text.len() >= LONG_TEXT {
            nearest = Decimal::of(text).nearest();
        }
        Ok(Self { text, nearest: nearest + 0.0 })
    }

    pub fn is_in_unit_range(self) -> bool {
        let exactly = || (Decimal::Zero..Decimal::of("1")).contains(&Decimal::of(self.text));
        if [0.0, 1.0].contains(&self.nearest) {
            exactly()
        } else {
            (0.0..1.0).contains(&self.nearest)
        }
    }
}

/// The text as the standard parser wants it: no quotes, a point, and only ASCII.
fn plain(text: &str) -> Cow<'_, str> {
    let text =
        text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(text, str::trim);
    if text.is_ascii() && !text.contains(',') {
        return text.into();
    }
    let text: String = text.chars().map(narrow).collect();
    text.replace(',', ".").replace('\u{2212}', "-").replace('∞', "inf").into()
}

/// An exact value. The derived order is that of the numbers.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decimal {
    Negative(Reverse<Magnitude>),
    Zero,
    Positive(Magnitude),
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Magnitude {
    /// 0.`digits` times ten to the `exponent`. The digits neither start nor end with 0.
    Finite {
        exponent: i128,
        digits: String,
    },
    Infinite,
}

impl Decimal {
    /// The value of a text that `Number::parse` has accepted.
    pub fn of(text: &str) -> Self {
        let plain = plain(text);
        let unsigned = plain.trim_start_matches(['+', '-']);
        let magnitude = if unsigned.starts_with(['i', 'I']) {
            Magnitude::Infinite
        } else {
            let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
            let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let all_digits = [integer, fraction].concat();
            let from_first = all_digits.trim_start_matches('0');
            if from_first.is_empty() {
                return Self::Zero;
            }
            let exponent: i128 = exponent.parse().expect("the exponent was checked");
            let point = from_first.len() as i128 - fraction.len() as i128;
            Magnitude::Finite {
                exponent: exponent + point,
                digits: from_first.trim_end_matches('0').into(),
            }
        };
        if plain.starts_with('-') {
            Self::Negative(Reverse(magnitude))
        } else {
            Self::Positive(magnitude)
        }
    }

    fn nearest(&self) -> f64 {
        let nearest = |magnitude: &Magnitude| match magnitude {
            Magnitude::Finite { exponent, digits } => {
                format!("0.{digits}e{exponent}").parse().expect("it is well formed")
            }
            Magnitude::Infinite => f64::INFINITY,
        };
        match self {
            Self::Negative(Reverse(magnitude)) => -nearest(magnitude),
            Self::Zero => 0.0,
            Self::Positive(magnitude) => nearest(magnitude),
        }
    }
}

impl NotANumber {
    pub fn cause(&self) -> String {
        match self {
            Self::Malformed => "is not a number".into(),
            Self::Nan => "has no place in an order".into(),
            Self::TooLong => format!("is longer than {MAX_LEN} characters"),
            Self::HugeExponent => {
                format!("has an exponent of more than {MAX_EXPONENT_DIGITS} digits")
            }
        }
    }
}
