//! The number of completions, by the exact search or by the join, whichever is likely to be faster.
//!
//! The search takes time for each completion, and the join for each way to split the open rows and
//! columns between two colours. So the join wins on a board with much room, and the search on a
//! crowded one. The choice rests on seeded samples, and never on a clock.

use std::sync::Arc;

use super::cover::Cover;
use super::crew::Crew;
use super::exact::Exact;
use super::finding::CompletionMethod;
use crate::count::{self, OpenBoard};
use crate::random::Random;
use crate::{Error, bits};

/// With no more open rows, the search is over in a few milliseconds even if all squares are free.
const FEW_ROWS: usize = 11;
/// What the search takes for a node of [`estimated_nodes`], as measured at n = 14 to 24.
const SECONDS_A_NODE: f64 = 50e-9;

/// `n` is the size of the board.
pub(super) fn count(
    cover: &Arc<Cover>,
    n: usize,
    crew: &Crew<'_>,
) -> Result<(u128, CompletionMethod), Error> {
    if let Some(board) = for_the_join(cover, n) {
        let report = |share| crew.set_share_done(share);
        if let Some(count) = count::count_completions(&board, crew.threads(), crew.stop, &report)? {
            return Ok((count, CompletionMethod::Join));
        }
    }
    Ok((Exact::new(cover)?.count(crew)?, CompletionMethod::ExactSearch))
}

/// The board as the join takes it, if that is the faster way.
fn for_the_join(cover: &Cover, n: usize) -> Option<OpenBoard> {
    // The needy lines are the open rows and as many columns.
    if cover.needy / 2 <= FEW_ROWS || n > OpenBoard::MAX_SIZE {
        return None;
    }
    let free = || cover.squares.iter().map(|&square| cover.on_board(square));
    let mut rows = vec![0; n];
    free().for_each(|square| rows[square.row()] |= 1 << square.column());
    let search_seconds = SECONDS_A_NODE * estimated_nodes(&rows);
    // Laying the board out for the join takes about this long.
    if search_seconds < 1e-3 {
        return None;
    }
    OpenBoard::new(n, free()).filter(|board| board.seconds() < search_seconds)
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
