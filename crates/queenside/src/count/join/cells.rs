//! The cells of one colour's table: which are joined, and which are copied.
//!
//! A table has a line for each odd half of the columns, and in it a cell for each even half.

use super::copies::Rule;
use super::line_set::{LineSet, halves};

pub(super) struct Cells {
    pub n: usize,
    /// How many even halves there are, and how many odd.
    pub len: [usize; 2],
    /// The even and the odd halves that have a cell to join, in ascending order.
    pub joined: [Vec<Half>; 2],
    /// For each veto, the share of the joined cells that it stops.
    pub vetoes: Vec<f32>,
    pub copies: Vec<Copy>,
}

#[derive(Clone, Copy)]
pub(super) struct Half {
    pub set: LineSet,
    pub place: u16,
    /// A bit for each *veto*, which is a made-up diagonal. Both halves of a cell that will be copied
    /// have it, so that the join finds no pair there and spends no time.
    pub vetoes: u16,
}

/// A rectangle of cells to copy: (to, from) for its even places, and for its odd ones.
pub(super) struct Copy(pub [Vec<(u16, u16)>; 2]);

impl Cells {
    /// The halves of each parity must have one size, and include what the rules turn them into.
    pub fn new(n: usize, sets: [&[LineSet]; 2], rules: &[Rule]) -> Self {
        let (partial, whole): (Vec<_>, Vec<_>) =
            rules.iter().partition(|rule| rule.odds_without.is_some());
        let mut joined = [0, 1].map(|parity| {
            let vetoes = |set| {
                (0..)
                    .zip(&partial)
                    .map(|(bit, rule)| u16::from(rule.covers(set, parity)) << bit)
                    .sum()
            };
            let all = (0..).zip(sets[parity]).map(|(place, &set)| Half {
                set,
                place,
                vetoes: vetoes(set),
            });
            let mut all: Vec<_> = all.collect();
            all.sort_unstable_by_key(|half| half.set);
            all
        });
        let places = [0, 1].map(|parity| {
            let mut places = vec![None; 1 << halves(n)[parity]];
            joined[parity].iter().for_each(|half| places[half.set.index()] = Some(half.place));
            places
        });
        let moves = |rule: &Rule, parity: usize| {
            let source = |set| places[parity][rule.by.apply(set, parity).index()];
            let covered = joined[parity].iter().filter(|half| rule.covers(half.set, parity));
            covered
                .map(|half| (half.place, source(half.set).expect("a move keeps a half's rank")))
                .collect()
        };
        let copies =
            rules.iter().map(|rule| Copy([0, 1].map(|parity| moves(rule, parity)))).collect();
        joined[0].retain(|half| !whole.iter().any(|rule| rule.covers(half.set, 0)));
        let share = |veto: usize, halves: &Vec<Half>| {
            halves.iter().filter(|half| half.vetoes >> veto & 1 == 1).count() as f32
                / halves.len() as f32
        };
        let vetoes = (0..partial.len())
            .map(|veto| share(veto, &joined[0]) * share(veto, &joined[1]))
            .collect();
        Self { n, len: sets.map(<[_]>::len), joined, vetoes, copies }
    }

    /// How many queens stand in the even columns, and in the odd ones.
    pub fn queens(&self) -> [usize; 2] {
        self.joined.each_ref().map(|halves| halves[0].set.len())
    }

    /// The length of the fewest equal strips of at most `most` joined halves.
    pub fn strip_len(&self, parity: usize, most: usize) -> usize {
        let len = self.joined[parity].len();
        len.div_ceil(len.div_ceil(most))
    }
}
