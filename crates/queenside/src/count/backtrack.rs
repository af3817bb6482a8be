//! Counting by backtracking on bit masks: the second opinion.
//!
//! Only boards whose top queen is nearest to a corner are visited (see `border`). If t of a board's
//! eight images are such boards, each stands for 8 / t solutions.

use super::run::{self, Run};
use super::{MAX_SIZE, WHOLE_CLASS_IN_THIRDS, divide_exactly};
use crate::border::Border;
use crate::{Error, bits};

/// The rows that are filled before the work is shared out: 300,000 units at n = 20.
const UNIT_ROWS: usize = 5;
/// A subtree with this many rows takes milliseconds, and runs without looking for a stop.
const ROWS_WITHOUT_STOP: usize = 13;

/// The border's rules for one row, as sets of columns.
#[derive(Clone, Copy, Default)]
struct Rules {
    allowed: u32,
    ties: u32,
    /// Columns that no later row allows, so that they must be taken by the end of this one.
    due: u32,
}

#[derive(Clone, Copy, Default)]
struct Node {
    columns: u32,
    diagonals: u32,
    anti_diagonals: u32,
    ties: u32,
}

impl Node {
    #[inline(always)]
    fn children(self, rules: Rules) -> impl Iterator<Item = Self> {
        let missing = rules.due & !self.columns;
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

pub(super) fn count(n: usize, run: Run<'_>) -> Result<u128, Error> {
    const { assert!(MAX_SIZE <= u32::BITS as usize) };
    // These boards have no four corners to tell apart, and one way to be filled.
    if n < 2 {
        return run.sum(run::equal_shares(vec![()]), |()| Ok(1));
    }
    let boards: Vec<_> =
        Border::margins(n).map(|margin| rules(n, Border::new(n, margin))).collect();
    let depth = UNIT_ROWS.min(n / 3);
    let units =
        || boards.iter().flat_map(|rows| nodes(&rows[..depth]).map(|node| (node, &rows[depth..])));
    let share = 1.0 / units().count() as f64;
    let units = units().map(|unit| (unit, share));
    divide_exactly(run.sum(units, |(node, rows)| thirds_or_stop(node, rows, run))?, 3)
}

/// Every way to fill these rows.
fn nodes(rows: &[Rules]) -> Box<dyn Iterator<Item = Node> + Send + '_> {
    match rows.split_last() {
        None => Box::new(std::iter::once(Node::default())),
        Some((&rules, above)) => Box::new(nodes(above).flat_map(move |node| node.children(rules))),
    }
}

fn rules(n: usize, border: Border) -> Vec<Rules> {
    let rules = |row| {
        let later = (row + 1..n).fold(0, |later, row| later | border.allowed(row));
        let due = bits::below(n) & !later;
        Rules {
            allowed: border.allowed(row) as u32,
            ties: border.ties(row) as u32,
            due: due as u32,
        }
    };
    (0..n).map(rules).collect()
}

fn thirds_or_stop(node: Node, rows: &[Rules], run: Run<'_>) -> Result<u128, Error> {
    run.check_stop()?;
    if rows.len() <= ROWS_WITHOUT_STOP {
        return Ok(thirds(node, rows).into());
    }
    node.children(rows[0]).map(|child| thirds_or_stop(child, &rows[1..], run)).sum()
}

/// The hot loop.
fn thirds(node: Node, rows: &[Rules]) -> u64 {
    let Some((&rules, rest)) = rows.split_first() else {
        return WHOLE_CLASS_IN_THIRDS / u64::from(1 + node.ties);
    };
    node.children(rules).map(|child| thirds(child, rest)).sum()
}
