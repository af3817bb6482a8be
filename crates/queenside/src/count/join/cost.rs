//! Rough sizes and costs. They steer tiles, samples and the progress bar, and never a result.

/// About how many peaceful placements `queens` rows and as many columns of a class have.
pub(super) fn typical_list(lines: usize, queens: usize) -> f64 {
    // As if each pair of queens were at peace independently.
    let peace = 1.0 - 1.45 / lines.max(3) as f64;
    (1..=queens).map(|queen| queen as f64 * peace.powi(queen as i32 - 1)).product()
}

pub(super) fn subsets(lines: usize, len: usize) -> f64 {
    (0..len).map(|i| (lines - i) as f64 / (i + 1) as f64).product()
}
