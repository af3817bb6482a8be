//! Reading a page into the pool: the placements on the halves of one strip, each
//! turned from columns into the bits of its diagonals.
//!
//! A byte of a packed placement holds the columns of two queens. So a lookup table for each byte
//! gives the diagonals of both, and a placement is the OR of four lookups at most.

use super::packed::{COLUMN_BITS, Rows};
use super::page::Page;
use super::pool::{NARROW_BITS, Pool, Span, fields_of};
use crate::common::bits;
use crate::count::join::geometry::{DiagonalBits, Strip, VetoBits};
use crate::count::pairs::Parity;
use crate::count::plan::LineSet;

pub struct CatalogueCursor {
    /// For each byte that is in use and each of its values, the contested diagonals of its queens.
    lookups: Vec<[u64; 1 << (2 * COLUMN_BITS)]>,
    vetoes: VetoBits,
    /// Whether there are so many contested diagonals that the pool's `high` field will be read.
    is_wide: bool,
    /// The position in the strip of the half to read next.
    half: usize,
    /// How many of that half's placements have been read.
    read_of_half: usize,
}

impl CatalogueCursor {
    pub fn new() -> Self {
        Self { lookups: Vec::new(), vetoes: [0; _], is_wide: true, half: 0, read_of_half: 0 }
    }

    pub fn set_rows(&mut self, rows: &Rows, side: Parity, diagonals: &DiagonalBits) {
        let contested = bits::below(diagonals.contested);
        self.lookups.resize(rows.len().div_ceil(2), [0; _]);
        let mut squares = rows.iter().map(|row| diagonals.squares(row, side));
        for lookup in &mut self.lookups {
            let first_queen = squares.next().expect("each byte in use has a queen");
            // The last byte can have only one queen. The missing one adds no diagonal.
            let second_queen = squares.next().unwrap_or_default();
            let (by_second_column, _) = lookup.as_chunks_mut::<{ LineSet::MAX_LINES }>();
            let second_squares = &second_queen[..diagonals.width(side)];
            for (entries, second) in by_second_column.iter_mut().zip(second_squares) {
                *entries = std::array::from_fn(|column| (first_queen[column] | second) & contested);
            }
        }
        self.vetoes = diagonals.vetoes().map(|vetoes| vetoes & contested);
        self.is_wide = diagonals.contested > NARROW_BITS;
    }

    pub fn rewind(&mut self) {
        self.half = 0;
        self.read_of_half = 0;
    }

    /// Writes as many of the strip's next placements as fit into `room`, and returns their number.
    pub fn read(&mut self, page: &Page, strip: &Strip, pool: &mut Pool, room: Span) -> usize {
        let room = pool.fields_mut(room);
        // Each case is compiled by itself, with its lookups unrolled. The shortest lists take no
        // time, and need no narrow version.
        match (self.lookups.len(), self.is_wide) {
            (0, _) => self.read_unrolled::<0, true>(page, strip, room),
            (1, _) => self.read_unrolled::<1, true>(page, strip, room),
            (2, false) => self.read_unrolled::<2, false>(page, strip, room),
            (2, true) => self.read_unrolled::<2, true>(page, strip, room),
            (3, false) => self.read_unrolled::<3, false>(page, strip, room),
            (3, true) => self.read_unrolled::<3, true>(page, strip, room),
            (_, false) => self.read_unrolled::<4, false>(page, strip, room),
            (_, true) => self.read_unrolled::<4, true>(page, strip, room),
        }
    }

    fn read_unrolled<const BYTES: usize, const WIDE: bool>(
        &mut self,
        page: &Page,
        strip: &Strip,
        [low, high, tags]: [&mut [u32]; 3],
    ) -> usize {
        let lookups = &self.lookups[..BYTES];
        let mut len = 0;
        while len < low.len()
            && let Some(&half) = strip.sets.get(self.half)
        {
            let label = strip.labels[half.index()];
            let unread = &page.on(half)[self.read_of_half..];
            let mut of_half = self.vetoes[label.vetoes()];
            if !WIDE {
                // A narrow placement's diagonals end below its tag, so one word holds both fields.
                of_half |= u64::from(label.tag()) << 32;
            }
            let room = low[len..].iter_mut().zip(&mut high[len..]).zip(&mut tags[len..]);
            for (packed, ((low, high), tag)) in unread.iter().zip(room) {
                let mut bits = of_half;
                for byte in 0..BYTES {
                    bits |= lookups[byte][usize::from(packed.to_le_bytes()[byte])];
                }
                if WIDE {
                    [*low, *high, *tag] = fields_of(bits, label.tag());
                } else {
                    *low = bits as u32;
                    *tag = (bits >> 32) as u32;
                }
            }
            let written = unread.len().min(low.len() - len);
            len += written;
            if written == unread.len() {
                self.half += 1;
                self.read_of_half = 0;
            } else {
                self.read_of_half += written;
            }
        }
        len
    }
}
