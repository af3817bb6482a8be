//! The counts of one tile while it is joined.
//!
//! Pairs arrive in no order, so each is a random access. To keep those in the cache, a count is
//! one byte. The rare times that it wraps from 255 to 0, its *carries*, are counted apart.

use crate::common::Error;
use crate::common::error::zeroed;
use crate::count::join::geometry::{
    CELL_LIMIT, CELL_TOO_LARGE, MAX_TILE_CELLS, SLOT_BITS, SLOTS, Tile, Tiling,
};

pub struct Counters {
    /// There is one for every cell that a tag can name, so that no index needs a bounds check.
    /// Pages that no tile touches take no memory.
    bytes: Box<[u8; MAX_TILE_CELLS]>,
    /// The carries saturate, far above [`CELL_LIMIT`].
    carries: Vec<u32>,
    has_carries: bool,
}

impl Counters {
    pub const BYTES_PER_CELL: usize = size_of::<u8>() + size_of::<u32>();

    pub fn new() -> Result<Self, Error> {
        let bytes = zeroed(MAX_TILE_CELLS)?.try_into().expect("the lengths are equal");
        Ok(Self { bytes, carries: zeroed(MAX_TILE_CELLS)?, has_carries: false })
    }

    /// Counts pairs of partners. Each is a probe's tag, with the slot of her partner in its low
    /// bits. `tags` has the tag of the placement in each slot.
    #[inline(never)]
    pub fn add(&mut self, pairs: &[u32], tags: &[u32; SLOTS]) {
        let bytes = &mut *self.bytes;
        let cell =
            |pair: u32| (pair.wrapping_add(tags[pair as usize % SLOTS]) >> SLOT_BITS) as usize;
        let mut add = |cell: usize| {
            bytes[cell] = bytes[cell].wrapping_add(1);
            if bytes[cell] == 0 {
                carry(&mut self.carries[cell], &mut self.has_carries);
            }
        };
        // Finding eight cells first keeps those loads from waiting behind the stores.
        let (eights, rest) = pairs.as_chunks::<8>();
        for eight in eights {
            let cells: [_; 8] = std::array::from_fn(|i| cell(eight[i]));
            cells.into_iter().for_each(&mut add);
        }
        rest.iter().copied().map(cell).for_each(add);
    }

    /// Adds a tile's counts to their places in the table. The counters are zero afterwards, even
    /// if a count is too large.
    pub fn move_to_table(
        &mut self,
        tiling: &Tiling,
        tile: Tile<'_>,
        table: &mut [u32],
    ) -> Result<(), Error> {
        let used = tiling.stride * tile.odd.places.len();
        let most_carries = if self.has_carries { self.carries[..used].iter().max() } else { None };
        let mut fits = most_carries.is_none_or(|&most| most < CELL_LIMIT >> u8::BITS);
        if fits {
            let width = tiling.cells.width();
            for (position, &place) in tile.odd.places.iter().enumerate() {
                let line = &mut table[usize::from(place) * width..][..width];
                self.add_line(position * tiling.stride, &tile.even.places, line);
                // Two numbers below the limit were added, so none has wrapped.
                fits &= line.iter().fold(0, |bits, cell| bits | cell) < CELL_LIMIT;
            }
        }
        self.bytes[..used].fill(0);
        if std::mem::take(&mut self.has_carries) {
            self.carries[..used].fill(0);
        }
        if fits { Ok(()) } else { Err(CELL_TOO_LARGE) }
    }

    /// Adds the counts from cell `first` on to these places of a table line.
    fn add_line(&self, first: usize, places: &[u16], line: &mut [u32]) {
        let bytes = &self.bytes[first..];
        if places.len() == line.len() {
            // A strip with every half has them in the table's order, and this loop vectorises.
            for (cell, &byte) in line.iter_mut().zip(bytes) {
                *cell += u32::from(byte);
            }
        } else {
            for (&place, &byte) in places.iter().zip(bytes) {
                line[usize::from(place)] += u32::from(byte);
            }
        }
        if self.has_carries {
            for (&place, &carries) in places.iter().zip(&self.carries[first..]) {
                line[usize::from(place)] += carries << u8::BITS;
            }
        }
    }
}

#[cold]
#[inline(always)]
fn carry(carries: &mut u32, has_carries: &mut bool) {
    *carries = carries.saturating_add(1);
    *has_carries = true;
}
