//! The cells of one colour's table: which are joined, in what tiles, and which are copied.

use super::copies::{self, Rule};
use super::cost;
use super::kernel::{MAX_CELLS, SLOT_BITS};
use super::limits::Limits;
use super::line_set::{LineSet, halves};
use crate::bits;

/// The table has a line for each odd half, and in it a cell for each even half.
pub(super) struct Layout {
    pub n: usize,
    /// How many even halves there are, and how many odd.
    pub len: [usize; 2],
    /// The even and the odd halves that are joined.
    pub strips: [Vec<Strip>; 2],
    /// The cells in a line of a tile.
    pub stride: usize,
    /// For each veto, the share of the joined cells that it stops.
    pub vetoes: Vec<f32>,
    pub copies: Vec<Copy>,
}

/// Some halves of one parity. An even strip and an odd one make a tile.
pub(super) struct Strip {
    pub sets: Vec<LineSet>,
    /// The place of each in the table. A strip of all even halves has them in the table's order.
    pub places: Vec<u16>,
    /// By column set.
    pub labels: Vec<Label>,
}

/// What the placements on a column set add to the number of their cell in a tile, and their
/// *vetoes*. A veto is a made-up diagonal: both halves of a cell that will be copied have it, so
/// that the join finds no pair there and spends no time.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Label(u32);

impl Label {
    /// No half of the strip has all these columns.
    pub const DEAD_END: Self = Self(u32::MAX);
    /// A half of the strip has these columns, and more.
    const ON_THE_WAY: Self = Self(0);

    pub fn tag(self) -> u32 {
        self.0 >> SLOT_BITS << SLOT_BITS
    }

    pub fn vetoes(self) -> usize {
        self.0 as usize % (1 << copies::MAX_PARTIAL_RULES)
    }
}

/// A rectangle of cells to copy: (to, from) for its even places, and for its odd ones.
pub(super) struct Copy(pub [Vec<(u16, u16)>; 2]);

impl Layout {
    /// The halves of each parity must have one size, and include what the rules turn them into.
    pub fn new(n: usize, sets: [&[LineSet]; 2], limits: Limits) -> Self {
        Self::with_rules(n, sets, limits, &copies::rules(n))
    }

    pub fn with_rules(n: usize, sets: [&[LineSet]; 2], limits: Limits, rules: &[Rule]) -> Self {
        let sides = [0, 1].map(|parity| Side::new(sets[parity], parity, halves(n)[parity]));
        let (partial, whole): (Vec<_>, Vec<_>) =
            rules.iter().partition(|rule| rule.odds_without.is_some());
        let mut joined = [0, 1].map(|parity| sides[parity].ascending.clone());
        joined[0].retain(|&set| !whole.iter().any(|rule| rule.covers(set, 0)));

        // Halves that are neighbours as numbers share columns, so a strip has few dead ends.
        let queens = sets.map(|sets| sets[0].len());
        let strip_len = [0, 1].map(|parity| {
            let list_len = cost::typical_list(halves(n)[parity], queens[parity]);
            let most = limits.strip_len(2 * (queens[0] + queens[1]) > n + 2, list_len);
            joined[parity].len().div_ceil(joined[parity].len().div_ceil(most))
        });
        if strip_len[0] == sets[0].len() {
            joined[0] = sets[0].to_vec();
        }
        assert!(strip_len[0] * strip_len[1] <= MAX_CELLS);
        let strips = [0, 1].map(|parity| {
            let step = if parity == 0 { 1 } else { strip_len[0] };
            let strip = |sets| sides[parity].strip(sets, step, &partial);
            joined[parity].chunks(strip_len[parity]).map(strip).collect()
        });
        let share = |rule: &Rule, parity: usize| {
            let covered = joined[parity].iter().filter(|&&set| rule.covers(set, parity));
            covered.count() as f32 / joined[parity].len() as f32
        };
        Self {
            n,
            len: sets.map(<[_]>::len),
            strips,
            stride: strip_len[0],
            vetoes: partial.iter().map(|rule| share(rule, 0) * share(rule, 1)).collect(),
            copies: rules
                .iter()
                .map(|rule| Copy(sides.each_ref().map(|s| s.moves(rule))))
                .collect(),
        }
    }

    /// About the most memory that the two layouts of a group take. Nearly all is labels.
    pub fn most_bytes(n: usize, limits: Limits) -> usize {
        let [lines, _] = halves(n);
        let strips = |queens| {
            let len = limits.strip_len(false, cost::typical_list(lines, queens));
            (cost::subsets(lines, queens) as usize).div_ceil(len)
        };
        (2 * (0..=lines).map(strips).max().unwrap_or(0) + 2) * (size_of::<Label>() << lines)
    }

    pub fn tiles(&self) -> usize {
        self.strips[0].len() * self.strips[1].len()
    }

    pub fn tile(&self, number: usize) -> [&Strip; 2] {
        let [evens, odds] = &self.strips;
        [&evens[number / odds.len()], &odds[number % odds.len()]]
    }
}

/// The halves of one parity.
struct Side {
    parity: usize,
    ascending: Vec<LineSet>,
    /// By column set.
    places: Vec<Option<u16>>,
}

impl Side {
    fn new(sets: &[LineSet], parity: usize, lines: usize) -> Self {
        let mut places = vec![None; 1 << lines];
        (0..).zip(sets).for_each(|(place, set)| places[set.index()] = Some(place));
        let mut ascending = sets.to_vec();
        ascending.sort_unstable();
        Self { parity, ascending, places }
    }

    fn place(&self, set: LineSet) -> u16 {
        self.places[set.index()].expect("a move keeps a half's rank")
    }

    fn moves(&self, rule: &Rule) -> Vec<(u16, u16)> {
        let covered = self.ascending.iter().filter(|&&set| rule.covers(set, self.parity));
        covered.map(|&set| (self.place(set), self.place(rule.by.apply(set, self.parity)))).collect()
    }

    fn strip(&self, sets: &[LineSet], step: usize, vetoes: &[&Rule]) -> Strip {
        let mut labels = vec![Label::DEAD_END; self.places.len()];
        for (i, &set) in sets.iter().enumerate() {
            let has = |veto: usize| u32::from(vetoes[veto].covers(set, self.parity)) << veto;
            let vetoes: u32 = (0..vetoes.len()).map(has).sum();
            labels[set.index()] = Label(((i * step) as u32) << SLOT_BITS | vetoes);
        }
        for set in (0..labels.len()).rev() {
            if labels[set] != Label::DEAD_END {
                bits::members(set as u64)
                    .for_each(|bit| labels[set ^ 1 << bit] = Label::ON_THE_WAY);
            }
        }
        Strip {
            sets: sets.to_vec(),
            places: sets.iter().map(|&set| self.place(set)).collect(),
            labels,
        }
    }
}
