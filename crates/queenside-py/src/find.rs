//! `find` and `puzzle`

use pyo3::prelude::*;
use queenside::Instance;

use crate::arguments::{Seed, Whole};
use crate::errors::{self, bad_value};
use crate::interrupt;
use crate::values::{Board, Solution};

/// Return one solution of size n, or None for n = 2 and 3.
///
/// It comes from a formula, unless it is to be `random` or the lexicographically `first`.
/// A seed gives the same random board on every platform.
#[pyfunction]
#[pyo3(signature = (n, *, random=false, seed=None, first=false))]
pub fn find(
    py: Python<'_>,
    n: Whole,
    random: bool,
    seed: Option<Seed>,
    first: bool,
) -> PyResult<Option<Solution>> {
    let Whole(n) = n;
    let found = match (random, first) {
        (true, true) => return Err(bad_value("a solution cannot be both random and first")),
        (false, _) if seed.is_some() => return Err(bad_value("a seed needs random=True")),
        (false, false) => interrupt::run_linear(py, n, move || queenside::find(n)),
        (false, true) => interrupt::run(py, move |stop| queenside::find_first_until(n, stop)),
        (true, false) => {
            let seed = or_new(py, seed)?;
            interrupt::run_linear(py, n, move || queenside::find_random(n, seed))
        }
    };
    Ok(found?.map_err(errors::raise)?.map(Solution))
}

/// Return a board with exactly one completion and no needless queen, or None for n = 2 and 3.
#[pyfunction]
#[pyo3(signature = (n, *, seed=None))]
pub fn puzzle(py: Python<'_>, n: Whole, seed: Option<Seed>) -> PyResult<Option<Board>> {
    let seed = or_new(py, seed)?;
    let puzzle = interrupt::run(py, move |_| {
        queenside::puzzle(n.0, seed)?.as_ref().map(Instance::try_from).transpose()
    });
    Ok(puzzle?.map_err(errors::raise)?.map(Board::from))
}

/// From Python's generator, which `random.seed` controls and a fork seeds anew.
fn or_new(py: Python<'_>, seed: Option<Seed>) -> PyResult<u64> {
    match seed {
        Some(Seed(seed)) => Ok(seed),
        None => py.import("random")?.call_method1("getrandbits", (64,))?.extract(),
    }
}
