//! Cutting the sum into units: one Re with a block of Ro each.
//!
//! The probes of a block serve every Re, so units come block by block. A block's probes are built
//! by the first threads that need them and freed with its last unit, which bounds the memory.

use std::sync::Arc;

use super::class::Class;
use super::line_set::LineSet;
use super::unit::{OddRows, Unit};
use super::weights::Weights;

/// About what the probes of one block may take.
pub(super) const BLOCK_BYTES: usize = 32 << 20;

pub(super) struct Plan {
    pub n: usize,
    blocks: Vec<Block>,
}

struct Block {
    odd_rows: Vec<LineSet>,
    /// Each Re that has terms in this block, with their estimated cost, dearest first.
    even_rows: Vec<(Weights, f64)>,
}

impl Plan {
    pub fn new(n: usize, block_bytes: usize) -> Self {
        let (evens, odds) = (n.div_ceil(2), n / 2);
        let mut blocks: Vec<_> =
            (evens - odds..=evens).flat_map(|k| blocks(n, k, block_bytes)).collect();
        // Ending on small units lets all threads finish together.
        blocks.retain(|block| !block.even_rows.is_empty());
        blocks.sort_by(|a, b| b.even_rows[0].1.total_cmp(&a.even_rows[0].1));
        Self { n, blocks }
    }

    /// Each unit with its share of the work.
    pub fn units(&self) -> impl Iterator<Item = (Unit, f64)> + Send {
        let total: f64 =
            self.blocks.iter().flat_map(|block| &block.even_rows).map(|&(_, cost)| cost).sum();
        self.blocks.iter().flat_map(move |block| {
            let odd_rows: Arc<[OddRows]> =
                block.odd_rows.iter().copied().map(OddRows::new).collect();
            let unit = move |&(weights, cost)| {
                (Unit { n: self.n, weights, odd_rows: Arc::clone(&odd_rows) }, cost / total)
            };
            block.even_rows.iter().map(unit)
        })
    }
}

/// The blocks for the terms where EE has `k` queens.
fn blocks(n: usize, k: usize, block_bytes: usize) -> Vec<Block> {
    let [ee, eo, oe, oo] = Class::all(n);
    let (oo_queens, black_queens) = (k - (ee.height - oo.height), ee.height - k);
    let even_sets: Vec<_> = LineSet::choose(ee.height, k).collect();
    let odd_sets: Vec<_> = LineSet::choose(oo.height, oo_queens).collect();

    let (oo_list, oe_list) =
        (oo.typical_placements(oo_queens), oe.typical_placements(black_queens));
    // A probe takes about a byte for each of its queens.
    let bytes = odd_sets.len() as f64 * oo_list * oo_queens as f64
        + even_sets.len() as f64 * oe_list * black_queens as f64;
    let block_count = (odd_sets.len() as f64 * bytes / block_bytes as f64).ceil().max(1.0) as usize;
    let cost_of_term = ee.typical_placements(k) * oo_list
        + eo.typical_placements(black_queens) * oe_list
        + TERM_OVERHEAD;

    let cost_per_odd_rows = |weights: Weights| {
        (weights, (weights.even_columns().len() * weights.odd_lines().len()) as f64 * cost_of_term)
    };
    let kept: Vec<_> =
        even_sets.iter().filter_map(|&rows| Weights::new(n, rows)).map(cost_per_odd_rows).collect();
    let block = |odd_rows: &[LineSet]| {
        let cost = |&(weights, cost): &(Weights, f64)| {
            let count = odd_rows.iter().filter(|&&rows| weights.keeps_odd(rows)).count();
            (count > 0).then_some((weights, count as f64 * cost))
        };
        let mut even_rows: Vec<_> = kept.iter().filter_map(cost).collect();
        even_rows.sort_by(|a, b| b.1.total_cmp(&a.1));
        Block { odd_rows: odd_rows.to_vec(), even_rows }
    };
    odd_sets.chunks(odd_sets.len().div_ceil(block_count)).map(block).collect()
}

/// What a term costs outside the hot loop, in tests of one pair of placements.
const TERM_OVERHEAD: f64 = 500.0;
