//! The peaceful placements of half a colour, made once and shared by all threads.
//!
//! One half's rows recur in thousands of tables. Where all their lists fit in memory, reading one
//! is several times faster than searching for it again (`stream`).

use std::sync::OnceLock;

use super::cost;
use super::diagonals::Diagonals;
use super::kernel::{self, Pool, Span};
use super::layout::{Layout, Strip};
use super::line_set::{LineSet, halves};
use crate::bits;

/// A placement is stored as the column of each queen.
const COLUMN_BITS: usize = 4;
const MAX_QUEENS: usize = u32::BITS as usize / COLUMN_BITS;

pub(super) struct Catalogue {
    lines: usize,
    /// By the number of queens: whether its lists are kept.
    kept: [bool; MAX_QUEENS + 1],
    /// By rows, moved up to start at row 0.
    pages: Vec<OnceLock<Page>>,
}

/// The placements on one set of rows, in the order of their column sets.
pub(super) struct Page {
    starts: Vec<u32>,
    placements: Vec<[u8; 4]>,
}

impl Catalogue {
    /// It keeps the lists of each number of queens that has at most about `most` placements in all.
    pub fn new(n: usize, most: usize) -> Self {
        let [lines, _] = halves(n);
        let kept = std::array::from_fn(|queens| all_placements(lines, queens) < most as f64);
        Self { lines, kept, pages: (0..1 << lines).map(|_| OnceLock::new()).collect() }
    }

    /// About how much memory it takes when full.
    pub fn bytes(&self) -> u64 {
        let starts = |queens| row_sets(self.lines, queens) * f64::from(1 << self.lines);
        let words = |queens| all_placements(self.lines, queens) + starts(queens);
        let kept = (0..=MAX_QUEENS).filter(|&queens| self.kept[queens]);
        kept.map(words).sum::<f64>() as u64 * size_of::<u32>() as u64
    }

    /// `rows` are rows of the board, all of one parity.
    pub fn page(&self, rows: u32) -> Option<&Page> {
        self.kept.get(rows.count_ones() as usize).filter(|&&kept| kept)?;
        let rows = rows.unbounded_shr(rows.trailing_zeros());
        let rows = bits::members(rows.into()).map(|row| 1 << (row / 2)).sum();
        Some(self.pages[rows as usize].get_or_init(|| Page::new(rows, self.lines)))
    }
}

fn row_sets(lines: usize, queens: usize) -> f64 {
    cost::subsets(lines.saturating_sub(1), queens.saturating_sub(1))
}

fn all_placements(lines: usize, queens: usize) -> f64 {
    row_sets(lines, queens) * cost::subsets(lines, queens) * cost::typical_list(lines, queens)
}

impl Page {
    fn new(rows: u32, lines: usize) -> Self {
        let mut found = Vec::new();
        search(rows, bits::below(lines) as u32, [0; 3], (0, 0), &mut found);
        let mut starts = vec![0; (1 << lines) + 1];
        found.iter().for_each(|&(columns, _)| starts[columns as usize] += 1);
        (1..starts.len()).for_each(|set| starts[set] += starts[set - 1]);
        let mut placements = vec![[0; _]; found.len()];
        for (columns, placement) in found {
            starts[columns as usize] -= 1;
            placements[starts[columns as usize] as usize] = placement.to_le_bytes();
        }
        Self { starts, placements }
    }

    pub fn on(&self, set: LineSet) -> &[[u8; 4]] {
        &self.placements[self.starts[set.index()] as usize..self.starts[set.index() + 1] as usize]
    }
}

/// Adds each way to fill `rows`, with its column set.
fn search(
    rows: u32,
    all: u32,
    taken: [u32; 3],
    (placement, queens): (u32, usize),
    found: &mut Vec<(u32, u32)>,
) {
    let [columns, falling, rising] = taken;
    if rows == 0 {
        return found.push((columns, placement));
    }
    let row = rows.trailing_zeros();
    for column in bits::members((all & !(columns | falling >> (16 - row) | rising >> row)).into()) {
        let bit = 1 << column;
        let taken = [columns | bit, falling | bit << (16 - row), rising | bit << row];
        let placement = placement | (column as u32) << (COLUMN_BITS * queens);
        search(rows & (rows - 1), all, taken, (placement, queens + 1), found);
    }
}

/// Reads a page's placements on the halves of a strip.
pub(super) struct Reader {
    parity: usize,
    /// The bits of each way to place two queens.
    pairs: Vec<[u64; 1 << (2 * COLUMN_BITS)]>,
    vetoes: [u64; 4],
    /// Whether the join will read the high field.
    is_wide: bool,
    /// The next half of the strip, and how many of its placements have been read.
    next: (usize, usize),
}

impl Reader {
    pub fn new(parity: usize) -> Self {
        Self { parity, pairs: Vec::new(), vetoes: [0; _], is_wide: true, next: (0, 0) }
    }

    pub fn set_rows(&mut self, layout: &Layout, diagonals: &Diagonals) {
        let (width, contested) =
            (halves(layout.cells.n)[self.parity], bits::below(diagonals.contested));
        self.pairs.resize(diagonals.rows(self.parity).count_ones().div_ceil(2) as usize, [0; _]);
        let mut rows = diagonals.squares(self.parity, width);
        for pair in &mut self.pairs {
            let [first, second] = [(); 2].map(|()| rows.next().unwrap_or_default());
            for (line, second) in pair
                .as_chunks_mut::<{ LineSet::MAX_LINES }>()
                .0
                .iter_mut()
                .zip(&second[..width.max(1)])
            {
                *line = std::array::from_fn(|column| (first[column] | second) & contested);
            }
        }
        self.vetoes = diagonals.vetoes().map(|vetoes| vetoes & contested);
        self.is_wide = diagonals.contested > kernel::LOW_BITS;
    }

    pub fn rewind(&mut self) {
        self.next = (0, 0);
    }

    /// Writes at most `most` of the strip's next placements from `at` on. `None` if none are left.
    pub fn next_list(
        &mut self,
        page: &Page,
        strip: &Strip,
        pool: &mut Pool,
        at: usize,
        most: usize,
    ) -> Option<Span> {
        let room = pool.fields_mut(Span { at, len: most });
        let len = match (self.pairs.len(), self.is_wide) {
            (0, _) => self.read::<0, true>(page, strip, room),
            (1, _) => self.read::<1, true>(page, strip, room),
            (2, false) => self.read::<2, false>(page, strip, room),
            (2, true) => self.read::<2, true>(page, strip, room),
            (3, false) => self.read::<3, false>(page, strip, room),
            (3, true) => self.read::<3, true>(page, strip, room),
            (_, false) => self.read::<4, false>(page, strip, room),
            (_, true) => self.read::<4, true>(page, strip, room),
        };
        (len > 0).then_some(Span { at, len })
    }

    fn read<const PAIRS: usize, const WIDE: bool>(
        &mut self,
        page: &Page,
        strip: &Strip,
        [low, high, tags]: [&mut [u32]; 3],
    ) -> usize {
        let (pairs, mut len) = (&self.pairs[..PAIRS], 0);
        while let Some(&set) = strip.sets.get(self.next.0).filter(|_| len < low.len()) {
            let (label, left) = (strip.labels[set.index()], &page.on(set)[self.next.1..]);
            let taken = left.len().min(low.len() - len);
            let fixed =
                self.vetoes[label.vetoes()] | if WIDE { 0 } else { u64::from(label.tag()) << 32 };
            let to = low[len..].iter_mut().zip(&mut high[len..]).zip(&mut tags[len..]);
            for (columns, ((low, high), tag)) in left.iter().zip(to) {
                let bits =
                    (0..PAIRS).fold(fixed, |bits, i| bits | pairs[i][usize::from(columns[i])]);
                if WIDE {
                    [*low, *high, *tag] = kernel::fields_of(bits, label.tag());
                } else {
                    (*low, *tag) = (bits as u32, (bits >> 32) as u32);
                }
            }
            len += taken;
            self.next = if taken == left.len() {
                (self.next.0 + 1, 0)
            } else {
                (self.next.0, self.next.1 + taken)
            };
        }
        len
    }
}
