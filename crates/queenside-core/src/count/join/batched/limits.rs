//! The sizes that bound the batched join's memory, and choose between its ways of working.
//!
//! They change the speed, and never a result. Tests set them low, to make a small board take the ways
//! of a large one.

use crate::common::backend::Detected;
use crate::count::plan::STRANDS_IN_A_BLOCK;
use crate::simd;

#[derive(Clone, Copy, Debug)]
pub struct BatchLimits {
    /// The most strands that are joined together. The tables take memory in proportion.
    pub strands: usize,
    /// The most lines that a thread joins at once: 1, 2 or 4. More of them fill the vectors better, but
    /// their bodies take more of the cache.
    pub(super) lines: usize,
    /// The most bodies that a thread keeps at one depth.
    pub(super) bodies: usize,
    /// A byte of the tail kernel that has one of these bits may have saturated, and is counted again in parts.
    pub(super) risky_bits: u8,
    /// A cell this large may have saturated, and its table is joined by itself.
    pub(super) cell: u16,
}

impl BatchLimits {
    pub fn new(n: usize) -> Self {
        let lines = match n {
            ..=26 => 4,
            27..=28 => 2,
            _ => 1,
        };
        Self {
            strands: STRANDS_IN_A_BLOCK,
            lines,
            bodies: 12_000_000,
            risky_bits: 0x80,
            cell: u16::MAX,
        }
    }

    pub fn with_strands(self, strands: usize) -> Self {
        Self { strands, ..self }
    }

    /// These limits, with no more lines than the backend's vectors have blocks.
    pub(super) fn for_backend(self, backend: Detected) -> Self {
        Self { lines: self.lines.min(simd::lanes(backend) / 4), ..self }
    }

    /// The most tables in a batch. A batch lasts for a few shifts, in which a strand has two tables on average.
    pub(super) fn tables(self) -> usize {
        self.strands * 5 / 2
    }
}
