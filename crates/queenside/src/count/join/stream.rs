//! The peaceful placements of one side of a colour, as a stream in bounded memory.
//!
//! There is a stack of partial placements for each row. A step takes a chunk from the deepest
//! stack that has any, and gives each every free square of its row.

use super::diagonals::{Diagonals, Squares};
use super::kernel::{self, Pool, Span};
use super::layout::{Label, Layout, Strip};
use super::line_set::{LineSet, halves};
use crate::backend::Detected;
use crate::simd::MAX_LANES;
use crate::{Error, bits};

const CHUNK: usize = 128;
/// What one step can add to a stack or to the list.
pub(super) const STEP: usize = CHUNK * LineSet::MAX_LINES;
const STACK: usize = STEP + MAX_LANES;

pub(super) struct Stream {
    backend: Detected,
    parity: usize,
    width: usize,
    /// Whether strips are so narrow that dead ends are worth looking for before the last row.
    prune: bool,
    rows: Vec<Squares>,
    vetoes: [u64; 4],
    /// For each partial placement: the two halves of its diagonals' bits, and its column set.
    stacks: Pool,
    lens: [usize; LineSet::MAX_LINES + 1],
}

impl Stream {
    pub const LEN: usize = STACK * (LineSet::MAX_LINES + 1);

    pub fn new(backend: Detected, parity: usize) -> Result<Self, Error> {
        let (stacks, rows) = (Pool::new(Self::LEN)?, Vec::new());
        Ok(Self {
            backend,
            parity,
            width: 0,
            prune: false,
            rows,
            vetoes: [0; _],
            stacks,
            lens: [0; _],
        })
    }

    pub fn set_rows(&mut self, rows: u32, layout: &Layout, diagonals: &Diagonals) {
        self.width = halves(layout.cells.n)[self.parity];
        self.prune = layout.strips[self.parity].len() > 2;
        self.rows.clear();
        let rows = bits::members(rows.into());
        self.rows.extend(rows.map(|row| diagonals.squares(row, self.parity, self.width)));
        self.vetoes = diagonals.vetoes();
    }

    pub fn rewind(&mut self) {
        self.lens = [0; _];
        self.lens[0] = 1;
        self.stacks.fields_mut(Span { at: 0, len: 1 }).into_iter().for_each(|field| field[0] = 0);
    }

    /// Writes the strip's next placements from `at` on: all that are left, or else `enough` and
    /// less than a `STEP` more. `None` if none are left.
    pub fn next_list(
        &mut self,
        strip: &Strip,
        pool: &mut Pool,
        at: usize,
        enough: usize,
    ) -> Option<Span> {
        let mut list = Span { at, len: 0 };
        while let Some(row) =
            self.lens.iter().rposition(|&len| len > 0).filter(|_| list.len < enough)
        {
            let len = self.lens[row].min(if row == self.rows.len() { STEP } else { CHUNK });
            self.lens[row] -= len;
            let taken = Span { at: row * STACK + self.lens[row], len };
            match self.rows.get(row) {
                Some(squares) => {
                    let (squares, to) = (&squares[..self.width], (row + 1) * STACK);
                    let mut children =
                        kernel::extend(self.backend, &mut self.stacks, taken, squares, to);
                    if self.prune && row + 1 < self.rows.len() {
                        children = self.drop_dead_ends(children, strip);
                    }
                    self.lens[row + 1] = children.len;
                }
                None => list.len += self.label(taken, strip, pool, list.end()),
            }
        }
        (list.len > 0).then_some(list)
    }

    fn drop_dead_ends(&mut self, span: Span, strip: &Strip) -> Span {
        let [low, high, tags] = self.stacks.fields_mut(span);
        let mut len = 0;
        for i in 0..span.len {
            let alive = strip.labels[tags[i] as usize] != Label::DEAD_END;
            (low[len], high[len], tags[len]) = (low[i], high[i], tags[i]);
            len += usize::from(alive);
        }
        Span { len, ..span }
    }

    /// Copies the whole placements that belong to the strip, and returns their number.
    fn label(&self, whole: Span, strip: &Strip, pool: &mut Pool, at: usize) -> usize {
        let [low, high, columns] = self.stacks.fields(whole);
        let [to_low, to_high, to_tags] = pool.fields_mut(Span { at, ..whole });
        let mut len = 0;
        for i in 0..whole.len {
            let label = strip.labels[columns[i] as usize];
            let bits = u64::from(high[i]) << 32 | u64::from(low[i]) | self.vetoes[label.vetoes()];
            [to_low[len], to_high[len], to_tags[len]] = kernel::fields_of(bits, label.tag());
            len += usize::from(label != Label::DEAD_END);
        }
        len
    }
}
