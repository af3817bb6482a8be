//! The number of completions, by the exact search or by the join, whichever is likely to be faster.
//!
//! The search takes time for each completion, and the join for each way to split the open rows and
//! columns between two colours. So the join wins on a board with much room, and the search on a
//! crowded one. The choice rests on seeded samples, and never on a clock.

use std::sync::Arc;

use queenside_core::common::random::Random;
use queenside_core::common::{Error, bits};
use queenside_core::count::{self, OpenBoard};

use super::cover::Cover;
use super::crew::Crew;
use super::exact::Exact;
use super::finding::CompletionMethod;

/// With no more open rows, the search is over in a few milliseconds even if all squares are free.
const FEW_ROWS: usize = 11;
/// What the search takes for a node of [`estimated_nodes`], as measured at n = 14 to 24.
const SECONDS_A_NODE: f64 = 50e-9;
/// A search this short is no loss to anyone.
const HARMLESS_SECONDS: f64 = 2.0;

/// `n` is the size of the board.
pub(super) fn count(
    cover: &Arc<Cover>,
    n: usize,
    crew: &Crew<'_>,
) -> Result<(u128, CompletionMethod), Error> {
    let by_search = || Ok((Exact::new(cover)?.count(crew)?, CompletionMethod::ExactSearch));
    let Some((board, search_seconds)) = for_the_join(cover, n) else { return by_search() };
    let by_join = |board: &OpenBoard| {
        let report = |share| crew.set_share_done(share);
        Ok((
            count::count_completions(board, crew.threads(), crew.stop, &report)?,
            CompletionMethod::Join,
        ))
    };
    let is_short_of_memory =
        |end: &Result<_, Error>| matches!(end, Err(Error::TooLittleMemory { .. }));
    let mut end = by_join(&board);
    if is_short_of_memory(&end) {
        end = OpenBoard::frugal(n, free_squares(cover)).map_or(end, |frugal| by_join(&frugal));
    }
    // A search that takes far longer than the join would look like a hang, so there the lack is reported.
    if is_short_of_memory(&end) && search_seconds < HARMLESS_SECONDS.max(2.0 * board.seconds()) {
        return by_search();
    }
    end
}

fn free_squares(cover: &Cover) -> impl Iterator<Item = (usize, usize)> {
    cover.squares.iter().map(|&square| cover.on_board(square).into())
}

/// The board as the join takes it, if that is the faster way; and the seconds that the search would take.
fn for_the_join(cover: &Cover, n: usize) -> Option<(OpenBoard, f64)> {
    // The needy lines are the open rows and as many columns.
    if cover.needy / 2 <= FEW_ROWS || n > OpenBoard::MAX_SIZE {
        return None;
    }
    let mut rows = vec![0; n];
    free_squares(cover).for_each(|(row, column)| rows[row] |= 1 << column);
    let search_seconds = SECONDS_A_NODE * estimated_nodes(&rows);
    // Laying the board out for the join takes about this long.
    if search_seconds < 1e-3 {
        return None;
    }
    let board = OpenBoard::new(n, free_squares(cover))?;
    (board.seconds() < search_seconds).then_some((board, search_seconds))
}

/// Knuth's estimate of the size of a search tree: walk down at random, and take every node of a level
/// to have as many children as the one on the walk. `rows` has a bit for each free square.
fn estimated_nodes(rows: &[u64]) -> f64 {
    const WALKS: usize = 200;
    let mut random = Random::new(0);
    let mut nodes = 0.0;
    for _ in 0..WALKS {
        let mut open: Vec<_> =
            rows.iter().copied().enumerate().filter(|&(_, free)| free != 0).collect();
        let mut level = 1.0;
        while let Some(tightest) = (0..open.len()).min_by_key(|&index| open[index].1.count_ones()) {
            let (row, free) = open.swap_remove(tightest);
            let choices = free.count_ones() as usize;
            let Some(column) = bits::members(free).nth(random.below(choices.max(1))) else { break };
            level *= choices as f64;
            nodes += level;
            let queen = 1u64 << column;
            for (other, free) in &mut open {
                let distance = other.abs_diff(row);
                *free &= !(queen | queen << distance | queen >> distance);
            }
        }
    }
    nodes / WALKS as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_without_chance_is_estimated_exactly() {
        // Two rows far apart: three first queens, each of which leaves two squares for the second.
        assert_eq!(estimated_nodes(&[0b111, 0, 0, 0, 0b111]), 3.0 + 6.0);
    }
}
