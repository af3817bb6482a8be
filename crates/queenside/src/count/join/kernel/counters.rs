//! The counts of one tile while it is joined. Pairs arrive in no order, so the counts are bytes,
//! which stay in the cache, with their rare carries kept apart.

use crate::Error;
use crate::error::zeroed;
use crate::simd::MAX_LANES;

/// The most placements in a slice.
pub(super) const SLOTS: usize = 32 * MAX_LANES;
/// A tag is a number of cells, shifted up by this much. Two tags add up to their pair's cell.
pub const SLOT_BITS: u32 = SLOTS.ilog2();
pub const MAX_CELLS: usize = 1 << (u32::BITS - SLOT_BITS);

pub struct Counters {
    /// The system backs only the pages that a tile touches.
    bytes: Box<[u8; MAX_CELLS]>,
    /// They saturate, far above any count that a table takes.
    carries: Vec<u32>,
    has_carries: bool,
}

impl Counters {
    pub fn new() -> Result<Self, Error> {
        let bytes = zeroed(MAX_CELLS)?.try_into().expect("the lengths are equal");
        Ok(Self { bytes, carries: zeroed(MAX_CELLS)?, has_carries: false })
    }

    /// Counts pairs, each a probe's tag plus the slot of a placement whose tag is in `tags`.
    #[inline(never)]
    pub(super) fn add(&mut self, pairs: &[u32], tags: &[u32; SLOTS]) {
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

    /// The first cells' low bytes, and how many times each has passed 255, if any has.
    pub fn counts(&self, cells: usize) -> (&[u8], Option<&[u32]>) {
        (&self.bytes[..cells], self.has_carries.then(|| &self.carries[..cells]))
    }

    pub fn clear(&mut self, cells: usize) {
        self.bytes[..cells].fill(0);
        if std::mem::take(&mut self.has_carries) {
            self.carries[..cells].fill(0);
        }
    }
}

#[cold]
#[inline(always)]
fn carry(carries: &mut u32, has_carries: &mut bool) {
    *carries = carries.saturating_add(1);
    *has_carries = true;
}
