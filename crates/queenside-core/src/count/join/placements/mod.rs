//! The placements of one side: every way to put a queen in each of its rows, with none attacking
//! another.
//!
//! A placement has two forms. *Packed*, it is the column of each queen in four bits, which is small
//! and the same for every table. In a `pool` it is the bits of its diagonals and a tag, which is
//! what the filter needs, and differs from table to table.
//!
//! ```text
//! up to eight queens:  a page (packed) --> cursor --+
//!                                                   +--> a list in the pool
//! more, or one fixed:  search, anew for each tile --+
//! ```
//!
//! A [`PlacementSource`] hides which of the two ways a side takes. The dense join uses only
//! pages. The catalogue keeps those of few queens for all threads, and makes the others for each table.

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
