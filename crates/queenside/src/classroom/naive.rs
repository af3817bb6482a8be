//! Test every choice of n squares out of n².
//!
//! ```text
//! choose(first):
//!     if n squares are chosen: reject them at the first two on one line, or else report them
//!     else for each square from first on, that leaves enough squares after it:
//!         add it; choose(square + 1); take it back
//! ```

use std::ops::ControlFlow::{self, Continue};

use queenside_core::common::Error;

use super::event::{Event, Observer};
use crate::board::{Line, Solution, Square};

/// n = 7 has 86 million choices, n = 8 over four billion.
const MAX_SIZE: usize = 7;

pub(super) fn search<Stop>(n: usize, observe: &mut impl Observer<Stop>) -> ControlFlow<Stop> {
    choose(n, 0, &mut Vec::new(), observe)
}

fn choose<Stop>(
    n: usize,
    first: usize,
    chosen: &mut Vec<Square>,
    observe: &mut impl Observer<Stop>,
) -> ControlFlow<Stop> {
    if chosen.len() == n {
        return match first_clash(chosen) {
            Some((square, line)) => observe(Event::Refuse(square, line)),
            None => observe(Event::Solution(&Solution::found(
                chosen.iter().map(|queen| queen.column()),
            ))),
        };
    }
    let missing = n - chosen.len();
    for number in first..=n * n - missing {
        let square = Square::new(number / n, number % n);
        observe(Event::Try(square))?;
        chosen.push(square);
        observe(Event::Place(square))?;
        choose(n, number + 1, chosen, observe)?;
        chosen.pop();
        observe(Event::Remove(square))?;
    }
    Continue(())
}

fn first_clash(chosen: &[Square]) -> Option<(Square, Line)> {
    chosen.iter().enumerate().find_map(|(i, &square)| {
        let line = chosen[..i].iter().find_map(|earlier| earlier.line_to(square))?;
        Some((square, line))
    })
}

pub(super) fn check_size(size: usize) -> Result<(), Error> {
    if size <= MAX_SIZE {
        return Ok(());
    }
    Err(Error::too_many_choices(size, MAX_SIZE, choices(size as u128)))
}

/// "n² choose n": exact, with commas, while it fits in 128 bits.
fn choices(n: u128) -> String {
    let factors = || (1..=n).map(|i| (n * n + 1 - i, i));
    let Some(exact) =
        factors().try_fold(1u128, |ways, (over, under)| Some(ways.checked_mul(over)? / under))
    else {
        let rough: f64 = factors().map(|(over, under)| over as f64 / under as f64).product();
        return format!("about {rough:.1e}");
    };
    let mut digits = exact.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}
