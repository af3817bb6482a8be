//! The placements of one side: every way to put a queen in each of its rows, with none attacking
//! another.
//!
//! A placement has two forms. *Packed*, it is the column of each queen in four bits, which is small
//! and the same for every table. In a `pool` it is the bits of its diagonals and a tag, which is
//! what the filter needs, and differs from table to table.
//!
//! ```text
//! few queens:   catalogue (packed, shared) --> cursor --+
//!                                                       +--> a list in the pool
//! more queens:  search, anew for each tile -------------+
//! ```
//!
//! A [`PlacementSource`] hides which of the two ways a side takes. The dense join uses only
//! the packed form, and has the catalogue make the pages that it does not keep.

mod catalogue;
mod cursor;
mod extend;
pub mod packed;
mod page;
mod pool;
mod search;
mod source;

pub use catalogue::Catalogue;
pub use page::Page;
#[cfg(test)]
pub use pool::fields_of;
pub use pool::{FIRST_HIGH_BIT, NARROW_BITS, Pool, Span};
pub use source::PlacementSource;
