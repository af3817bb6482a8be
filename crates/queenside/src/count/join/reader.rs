//! Turning a page's placements on the halves of a strip into a list for the filter.

use super::catalogue::{COLUMN_BITS, Page};
use super::diagonals::Diagonals;
use super::kernel::{self, Pool, Span};
use super::layout::{Layout, Strip};
use super::line_set::{LineSet, halves};
use crate::bits;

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

    /// `rows` are in the order of the page.
    pub fn set_rows(&mut self, rows: &[u8], layout: &Layout, diagonals: &Diagonals) {
        let (width, contested) =
            (halves(layout.cells.n)[self.parity], bits::below(diagonals.contested));
        self.pairs.resize(rows.len().div_ceil(2), [0; _]);
        let mut rows = rows.iter().map(|&row| diagonals.squares(row.into(), self.parity, width));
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
