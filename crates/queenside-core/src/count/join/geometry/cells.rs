//! The cells of one colour's table: which are joined, and which are copied.
//!
//! The cell of an even half in place e and an odd half in place o is number `o * width + e`.
//!
//! The join must not spend time on cells that will be copied (see `copies`). Where a rule covers an
//! even half with every odd half, that even half is left out of the lists. Where it covers only
//! some odd halves, it gets a *veto*: a made-up diagonal, which we give to every placement on a
//! half that it covers. Both placements of a pair in its rectangle then have that diagonal, so
//! they clash, and the filter drops them in bulk like any others that do.

use super::copies::CopyRule;
use crate::common::{Error, small_sort};
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::{LineSet, line_counts};

/// Every cell stays below this, or the count ends with [`CELL_TOO_LARGE`].
///
/// The weights in a table line add up to less than 2^16. So the weighted products of two such lines
/// add up to less than 2^24 x 2^24 x 2^16, and fit in 64 bits.
pub const CELL_LIMIT: u32 = 1 << 24;
pub const CELL_TOO_LARGE: Error = Error::CheckFailed("a cell's count is too large for its table");

pub struct Cells {
    pub n: usize,
    /// How many even and odd halves the table has.
    pub halves: ByParity<usize>,
    /// The halves that have a cell to join, in ascending order of their sets. There is at least one
    /// of each parity.
    pub joined: ByParity<Vec<Half>>,
    /// The joined halves again, with those that have the same vetoes together and in the order of their places.
    pub joined_by_vetoes: ByParity<Vec<Half>>,
    /// For each veto, the share of the pairs of joined halves that it stops.
    pub veto_shares: Vec<f32>,
    /// For each rule, the rectangle of cells that it copies, in the order in which to copy them.
    pub copies: Vec<ByParity<Vec<CopiedHalf>>>,
}

#[derive(Clone, Copy)]
pub struct Half {
    pub set: LineSet,
    pub place: u16,
    /// A bit for each veto that its placements have.
    pub vetoes: u16,
}

/// The place of a half that a rule covers, and the place of its source.
#[derive(Clone, Copy)]
pub struct CopiedHalf {
    pub to: u16,
    pub from: u16,
}

impl Cells {
    /// `sets` are the halves in the order of their places. Those of one parity must have one size,
    /// and include the source of each that a rule covers.
    pub fn new(n: usize, sets: ByParity<&[LineSet]>) -> Self {
        Self::by_rules(n, sets, &CopyRule::all(n))
    }

    /// Every cell is joined, so `sets` need not include any sources.
    pub fn without_copies(n: usize, sets: ByParity<&[LineSet]>) -> Self {
        Self::by_rules(n, sets, &[])
    }

    fn by_rules(n: usize, sets: ByParity<&[LineSet]>, rules: &[CopyRule]) -> Self {
        let (with_veto, without_veto): (Vec<_>, Vec<_>) =
            rules.iter().partition(|rule| rule.needs_veto());
        let all = ByParity::from_fn(|parity| sorted_halves(sets[parity], parity, &with_veto));

        let places =
            ByParity::from_fn(|parity| places_by_set(&all[parity], line_counts(n)[parity]));
        let copied = |rule: &CopyRule, parity| {
            let covered = all[parity].iter().filter(|half| rule.covers(half.set, parity));
            let copy = |half: &Half| {
                let source = places[parity][rule.source(half.set, parity).index()];
                CopiedHalf { to: half.place, from: source.expect("a move keeps a half's rank") }
            };
            covered.map(copy).collect()
        };
        let copies =
            rules.iter().map(|rule| ByParity::from_fn(|parity| copied(rule, parity))).collect();

        let mut joined = all;
        joined
            .even
            .retain(|half| !without_veto.iter().any(|rule| rule.covers(half.set, Parity::Even)));
        let veto_shares = (0..with_veto.len())
            .map(|veto| share_with(veto, &joined.even) * share_with(veto, &joined.odd))
            .collect();
        let mut joined_by_vetoes = joined.clone();
        for parity in Parity::BOTH {
            // In the order 00, 01, 11, 10, the halves with either veto are neighbours too.
            small_sort::sort_by_key(&mut joined_by_vetoes[parity], |half| {
                (half.vetoes ^ half.vetoes >> 1, half.place)
            });
        }
        Self { n, halves: sets.map(<[_]>::len), joined, joined_by_vetoes, veto_shares, copies }
    }

    /// The number of cells in a table line.
    pub fn width(&self) -> usize {
        self.halves.even
    }

    /// The number of cells in the table.
    pub fn len(&self) -> usize {
        self.halves.even * self.halves.odd
    }

    /// How many queens each side has.
    pub fn queens(&self) -> ByParity<usize> {
        self.joined.each_ref().map(|halves| halves[0].set.len())
    }

    /// The length that cuts the joined halves into the fewest strips of at most `most`, evenly.
    pub fn strip_len(&self, parity: Parity, most: usize) -> usize {
        let halves = self.joined[parity].len();
        let strips = halves.div_ceil(most);
        halves.div_ceil(strips)
    }
}

/// Veto i is that of `rules[i]`.
fn sorted_halves(sets: &[LineSet], parity: Parity, rules: &[&CopyRule]) -> Vec<Half> {
    let mut halves = Vec::with_capacity(sets.len());
    for (place, &set) in (0..).zip(sets) {
        let mut vetoes = 0;
        for (veto, rule) in rules.iter().enumerate() {
            vetoes |= u16::from(rule.covers(set, parity)) << veto;
        }
        halves.push(Half { set, place, vetoes });
    }
    small_sort::sort_by_key(&mut halves, |half| half.set);
    halves
}

fn places_by_set(halves: &[Half], lines: usize) -> Vec<Option<u16>> {
    let mut places = vec![None; 1 << lines];
    for half in halves {
        places[half.set.index()] = Some(half.place);
    }
    places
}

fn share_with(veto: usize, halves: &[Half]) -> f32 {
    let vetoed = halves.iter().filter(|half| half.vetoes >> veto & 1 == 1);
    vetoed.count() as f32 / halves.len() as f32
}
