//! Chance that falls the same way on every platform.

use queenside_core::common::random::Random;

/// True with this probability, to within one in a billion.
pub(super) fn happens(random: &mut Random, probability: f64) -> bool {
    // It fits a `usize` of 32 bits.
    const FACES: usize = 1 << 30;
    (random.below(FACES) as f64) < probability * FACES as f64
}

/// Any one of these, each as likely as the others. There is at least one.
pub(super) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// e to the power of -x, for x ≥ 0, to about twelve digits.
///
/// The last bits of `f64::exp` differ between platforms, and one such bit can change a run. This
/// only adds, multiplies and divides, which IEEE 754 fixes to the bit.
pub(super) fn exp_of_minus(x: f64) -> f64 {
    // The result would be below 10^-17.
    if x > 40.0 {
        return 0.0;
    }
    // e^x is e^(x / 256) squared eight times, and for so small a power a short series will do.
    let small = x / 256.0;
    let mut power = 1.0;
    for term in (1..=10).rev() {
        power = 1.0 + power * small / f64::from(term);
    }
    for _ in 0..8 {
        power *= power;
    }
    1.0 / power
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponential_agrees_with_the_platforms() {
        for x in (0..=4000).map(|hundredths| f64::from(hundredths) / 100.0) {
            assert!((exp_of_minus(x) / (-x).exp() - 1.0).abs() < 1e-12, "{x}");
        }
        assert_eq!([0.0, f64::INFINITY].map(exp_of_minus), [1.0, 0.0]);
    }
}
