//! What a table looks like, before anything is counted in it.
//!
//! | File | From | Makes |
//! |---|---|---|
//! | `shape` | A unit | The rows of each colour's two sides |
//! | `open` | A shape | The squares that its queens may take |
//! | `diagonals` | Those squares | A bit for each diagonal that they are on |
//! | `columns` | A group | The halves along its tables, and what each cell weighs |
//! | `copies` | The board's size | The rules by which one cell equals another |
//! | `cells` | Halves and rules | The cells to join, and the cells to copy |
//! | `tiling` | The cells to join | Tiles that fit a core's cache |
//!
//! The first three change with each unit. The rest is made once for a group.

mod cells;
mod columns;
mod copies;
mod diagonals;
mod open;
mod shape;
mod tiling;

pub use cells::{CELL_LIMIT, CELL_TOO_LARGE, Cells, Half};
pub use columns::ColumnSets;
pub use copies::MAX_VETOES;
pub use diagonals::{DIAGONALS, DiagonalBits, RowSquares, VetoBits, diagonals_through};
pub use open::{OpenSquares, nearest_to};
pub use shape::Shape;
pub use tiling::{Label, MAX_TILE_CELLS, SLOT_BITS, SLOTS, Strip, Tile, Tiling};
