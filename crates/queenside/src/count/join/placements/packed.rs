//! A placement in four bytes: the form in which the catalogue keeps it.

/// The column of each queen, counted among the side's own columns. Queen 0 has the low four bits
/// of byte 0, and queen 1 the high four. Unused bits are 0. The rows are kept elsewhere.
pub type PackedPlacement = [u8; 4];

pub const COLUMN_BITS: usize = 4;
pub const MAX_QUEENS: usize = u32::BITS as usize / COLUMN_BITS;

/// This many placements can be read from the start of any list, whatever its length.
pub const READ_AHEAD: usize = 8;
