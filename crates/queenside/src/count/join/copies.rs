//! Which cells of a table are copies of others.
//!
//! Moving all queens sideways by two, or mirroring them in a column, changes no clash and no
//! parity. So a cell (Ce, Co) equals the cell that such a move turns it into, as long as that is
//! on the board. The rules here are those moves that hold for whole rectangles of cells.

use super::line_set::{LineSet, halves};

#[derive(Clone, Copy)]
pub(super) enum Move {
    /// Column c becomes this even number minus c.
    Mirror(usize),
    /// Column c becomes c - 2.
    Left,
}

impl Move {
    pub fn apply(self, set: LineSet, parity: usize) -> LineSet {
        match self {
            Self::Mirror(sum) => set.reversed(sum / 2 + 1 - parity),
            Self::Left => LineSet(set.0 >> 1),
        }
    }
}

/// The cells of some even halves and some odd ones equal the cells that a move leads to.
pub(super) struct Rule {
    pub evens: Box<dyn Fn(LineSet) -> bool>,
    /// It holds for the odd halves that lack this member, or else for all.
    pub odds_without: Option<usize>,
    pub by: Move,
}

impl Rule {
    fn new(
        by: Move,
        odds_without: Option<usize>,
        evens: impl Fn(LineSet) -> bool + 'static,
    ) -> Self {
        Self { evens: Box::new(evens), odds_without, by }
    }

    pub fn covers(&self, set: LineSet, parity: usize) -> bool {
        match parity {
            0 => (self.evens)(set),
            _ => self.odds_without.is_none_or(|member| !set.has(member)),
        }
    }
}

/// The most rules with `odds_without`.
pub(super) const MAX_PARTIAL_RULES: usize = 2;

/// No cell is under two rules. Taken in this order, and each in ascending order of its halves, they
/// copy only cells that are under no rule or have been filled.
pub(super) fn rules(n: usize) -> Vec<Rule> {
    let [evens, odds] = halves(n);
    let Some(last_odd) = odds.checked_sub(1) else { return Vec::new() };
    let last = evens - 1;
    let falls = |set: LineSet, by: Move| by.apply(set, 0) < set;
    // Without the last odd column and any after it, the board is narrower.
    let narrow = Move::Mirror(2 * last_odd);
    if evens == odds {
        let without_first = Move::Mirror(n);
        return vec![
            Rule::new(without_first, None, move |set| !set.has(0) && falls(set, without_first)),
            Rule::new(narrow, Some(last_odd), move |set| {
                set.has(0) && (!set.has(last) || falls(set, narrow))
            }),
        ];
    }
    vec![
        Rule::new(narrow, Some(last_odd), move |set| {
            set.has(0) && !set.has(last) && set.has(last - 1) && falls(set, narrow)
        }),
        Rule::new(Move::Left, Some(0), move |set| !set.has(0) && set.len() > 0),
    ]
}
