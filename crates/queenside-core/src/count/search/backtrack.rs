//! Counting by backtracking on bit masks: the second opinion.
//!
//! Turning and flipping a solution gives eight *images*, some of which may be equal. The search
//! visits only images whose top queen is as near to a corner as any queen on the border (see
//! `symmetry::Border`). Another border queen that is just as near is a *tie*, and is the top queen of
//! one more image that the search visits. So a board with t - 1 ties stands for 8 / t solutions.
//!
//! t can be 3, so all sums are kept in thirds of a solution.

use super::subtrees;
use crate::common::stop::Stop;
use crate::common::{Error, bits};
use crate::count::plan::MAX_SIZE;
use crate::count::run::CountRun;
use crate::symmetry::Border;

/// The rows that are filled before the work is shared out: 300,000 subtrees at n = 20.
const ROOT_ROWS: usize = 5;
/// A subtree with this many rows takes milliseconds, and runs without looking for a stop.
const ROWS_WITHOUT_STOP: usize = 13;
/// What a board with no ties stands for: eight solutions, in thirds.
const EIGHT_IN_THIRDS: u64 = 24;

/// The border's rules for one row, as sets of columns.
#[derive(Clone, Copy, Default)]
struct RowRules {
    allowed: u32,
    /// Columns in which a queen is a tie.
    ties: u32,
    /// Columns that no later row allows, so that they must be taken by the end of this one.
    due: u32,
}

/// A board whose top rows are filled. Its sets are the columns that are attacked in the next row.
#[derive(Clone, Copy, Default)]
struct Node {
    columns: u32,
    diagonals: u32,
    anti_diagonals: u32,
    /// How many ties it has.
    ties: u32,
}

impl Node {
    #[inline(always)]
    fn children(self, rules: RowRules) -> impl Iterator<Item = Self> {
        let missing = rules.due & !self.columns;
        // One column that is due must be taken now. Two cannot both be.
        let wanted = if missing == 0 {
            rules.allowed
        } else if missing.is_power_of_two() {
            rules.allowed & missing
        } else {
            0
        };
        let free = wanted & !(self.columns | self.diagonals | self.anti_diagonals);
        bits::members(free.into()).map(move |column| {
            let bit = 1 << column;
            Self {
                columns: self.columns | bit,
                diagonals: (self.diagonals | bit) << 1,
                anti_diagonals: (self.anti_diagonals | bit) >> 1,
                ties: self.ties + u32::from(bit & rules.ties != 0),
            }
        })
    }
}

/// The number of solutions of size `n`.
pub fn count(n: usize, run: CountRun<'_>) -> Result<u128, Error> {
    const { assert!(MAX_SIZE <= u32::BITS as usize) };
    // These boards have no four corners to tell apart, and one way to be filled.
    if n < 2 {
        return subtrees::sum(std::iter::once(()), 1, run, |()| Ok(1));
    }
    // For each column that the top queen can have, the rules of all rows.
    let boards: Vec<_> =
        Border::margins(n).map(|margin| rules(n, Border::new(n, margin))).collect();
    let depth = ROOT_ROWS.min(n / 3);
    let roots = || {
        boards.iter().flat_map(|rows| {
            let (above, below) = rows.split_at(depth);
            nodes(above).map(move |node| (node, below))
        })
    };
    let thirds = subtrees::sum(roots(), roots().count(), run, |(node, below)| {
        thirds_or_stop(node, below, &run.stop)
    })?;
    if !thirds.is_multiple_of(3) {
        return Err(Error::WRONG_WEIGHTS);
    }
    Ok(thirds / 3)
}

/// Every way to fill these rows.
fn nodes(rows: &[RowRules]) -> Box<dyn Iterator<Item = Node> + Send + '_> {
    match rows.split_last() {
        None => Box::new(std::iter::once(Node::default())),
        Some((&rules, above)) => Box::new(nodes(above).flat_map(move |node| node.children(rules))),
    }
}

fn rules(n: usize, border: Border) -> Vec<RowRules> {
    let rules = |row| {
        let later = (row + 1..n).fold(0, |later, row| later | border.allowed(row));
        let due = bits::below(n) & !later;
        RowRules {
            allowed: border.allowed(row) as u32,
            ties: border.ties(row) as u32,
            due: due as u32,
        }
    };
    (0..n).map(rules).collect()
}

fn thirds_or_stop(node: Node, rows: &[RowRules], stop: &Stop<'_>) -> Result<u128, Error> {
    stop.check()?;
    if rows.len() <= ROWS_WITHOUT_STOP {
        return Ok(thirds(node, rows).into());
    }
    node.children(rows[0]).map(|child| thirds_or_stop(child, &rows[1..], stop)).sum()
}

/// What the solutions below `node` stand for, in thirds. This is the hot loop.
fn thirds(node: Node, rows: &[RowRules]) -> u64 {
    let Some((&rules, rest)) = rows.split_first() else {
        return EIGHT_IN_THIRDS / u64::from(1 + node.ties);
    };
    node.children(rules).map(|child| thirds(child, rest)).sum()
}
