//! The two classes that functions take and return. Their methods are in `board.rs` and
//! `solution.rs`, which use the modules that use these.

use std::sync::Arc;

use pyo3::prelude::*;
use queenside::Instance;

/// Any queens, attacking or not, and any blocked squares. A square is (row, column).
#[pyclass(module = "queenside", frozen)]
#[derive(Clone)]
pub struct Board(pub Arc<Instance>);

impl From<Instance> for Board {
    fn from(instance: Instance) -> Self {
        Self(Arc::new(instance))
    }
}

/// n queens, none attacking another: a sequence of the column of each row's queen, from 0.
///
/// `Solution(board)` raises ValueError unless the board is one.
#[pyclass(module = "queenside", frozen, sequence, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub queenside::Solution);
