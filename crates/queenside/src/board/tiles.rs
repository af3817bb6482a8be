//! Visiting the squares of a huge board in an order that suits the cache.
//!
//! Random squares touch the bits of their diagonals all over memory. The squares of one band of
//! rows and one band of columns touch only two short stretches.

/// Below this size the sorting costs more than it saves. The unit tests take the path early.
pub(crate) const MIN_SIZE: usize = if cfg!(test) { 1 << 12 } else { 1 << 25 };
/// A band has one row in this many, which gives each cache line of bits several squares.
pub(crate) const ROW_BANDS: usize = 64;
const COLUMN_BANDS: usize = 256;

/// Fills `sorted` with the pairs, by the band of their second number: a column of a board of size `n`.
pub(crate) fn sort_by_band(
    pairs: impl ExactSizeIterator<Item = [u32; 2]> + Clone,
    n: usize,
    sorted: &mut Vec<[u32; 2]>,
) {
    let shift = n.div_ceil(COLUMN_BANDS).next_power_of_two().ilog2();
    let band = |[_, column]: [u32; 2]| (column >> shift) as usize % COLUMN_BANDS;
    // A counting sort. Each start counts down from its band's end.
    let mut starts = [0; COLUMN_BANDS];
    pairs.clone().for_each(|pair| starts[band(pair)] += 1);
    (1..COLUMN_BANDS).for_each(|band| starts[band] += starts[band - 1]);
    sorted.resize(pairs.len(), [0; 2]);
    for pair in pairs {
        let start = &mut starts[band(pair)];
        *start -= 1;
        sorted[*start] = pair;
    }
}

#[cfg(test)]
mod tests {
    use queenside_core::common::random::Random;

    use crate::board::{Instance, Solution};
    use crate::find::find_random;

    #[test]
    fn a_board_filled_by_tiles_is_a_solution_and_evenly_spread() {
        for (n, seed) in (4096..4116).zip(0..).chain([(300_001, 0)]) {
            let (solution, mut cells) = (find_random(n, seed).unwrap().unwrap(), [0; 9]);
            assert!(
                Solution::new(solution.columns()).is_ok()
                    && Some(&solution) != crate::find(n).unwrap().as_ref()
            );
            solution
                .queens()
                .for_each(|queen| cells[3 * queen.row() / n * 3 + 3 * queen.column() / n] += 1);
            assert!(cells.iter().all(|queens| (n / 18..n / 6).contains(queens)), "{cells:?}");
        }
    }

    #[test]
    fn checking_by_tiles_agrees_with_checking_in_order() {
        let (solution, mut random, mut verdicts) =
            (find_random(5003, 1).unwrap().unwrap(), Random::new(1), [0; 2]);
        for _ in 0..600 {
            // A swap keeps the columns different, so only a diagonal can clash.
            let mut columns = solution.columns().to_vec();
            columns.swap(random.below(5003), random.below(5003));
            let is_solution =
                Instance::from_columns(columns.clone()).verify().unwrap().is_solution();
            assert_eq!(is_solution, Solution::new(columns).is_ok());
            verdicts[usize::from(is_solution)] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 0), "{verdicts:?}");
    }
}
