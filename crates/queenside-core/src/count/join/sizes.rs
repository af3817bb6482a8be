//! About how many sets and placements there are. These figures size buffers and tiles, and never
//! change a result.
//!
//! `lines` is the number of columns that a side has, which is about n / 2.

/// The binomial coefficient: how many ways there are to choose `len` out of `lines`.
pub fn subsets(lines: usize, len: usize) -> f64 {
    (0..len).map(|i| lines.saturating_sub(i) as f64 / (i + 1) as f64).product()
}

/// About how many placements there are on `queens` given rows and as many given columns.
pub fn placements_per_half(lines: usize, queens: usize) -> f64 {
    // Of the queens! permutations, we take each two queens to miss each other's diagonals with
    // this chance, independently. The constant is fitted.
    let peace = 1.0 - 1.45 / lines.max(3) as f64;
    (1..=queens).map(|queen| queen as f64 * peace.powi(queen as i32 - 1)).product()
}

/// About the most placements that one side's rows can have on all halves together, if they are no
/// more than `most_queens`.
pub fn longest_list(lines: usize, most_queens: usize) -> f64 {
    (0..=lines.min(most_queens))
        .map(|queens| subsets(lines, queens) * placements_per_half(lines, queens))
        .fold(0.0, f64::max)
}
