//! The native module of the Python package. Doc comments here are Python's docstrings, and the
//! types are in `python/queenside/_native.pyi`.

mod arguments;
mod board;
mod complete;
mod convert;
mod count;
mod deque;
mod errors;
mod find;
mod interrupt;
mod list;
mod picture;
mod solution;
mod sort;
mod verify;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        board::Board,
        complete::{complete, completions, count_completions},
        count::count,
        deque::Deque,
        find::{find, puzzle},
        list::{Solutions, solutions, solve_n_queens},
        picture::{Picture, Trace, draw, trace},
        solution::Solution,
        sort::bucket_sort,
        verify::{Verdict, verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Run the command, which takes over this process's signals, and return its exit code.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| queenside_cli::run(arguments));
        // Rust flushes after `main` only in a program of its own. A failed write has been reported.
        let _ = std::io::stdout().flush();
        code
    }
}
