//! Does a file have every solution, once?

use queenside_core::common::Error;

use crate::board::Solution;
use crate::list::Lister;

/// Five bits a row in 128.
const MAX_SIZE: usize = 25;
/// Up to here, counting all solutions takes under a second.
const MAX_SIZE_TO_COUNT: usize = 18;
/// The most boards of one kind that are named.
const NAMED: usize = 10;

/// Holds solutions in any order against the computed list. It takes 24 bytes for each.
///
/// ```
/// let mut checklist = queenside::Checklist::new(4)?;
/// checklist.add(&queenside::Solution::new([2, 0, 3, 1])?, 1);
/// assert_eq!(checklist.finish()?.missing()[0].columns(), [1, 3, 0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checklist {
    n: usize,
    /// Each board's columns as one number in two halves, which orders as the list does, and its line.
    seen: Vec<([u64; 2], usize)>,
}

/// What a [`Checklist`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    missing: Vec<Solution>,
    missing_count: Option<u128>,
    repeated: Vec<(usize, usize)>,
    repeated_count: u64,
}

fn packed(solution: &Solution) -> [u64; 2] {
    let number =
        solution.columns().iter().fold(0, |number, &column| number << 5 | u128::from(column));
    [(number >> 64) as u64, number as u64]
}

impl Checklist {
    /// An empty checklist of the solutions of size `n`.
    ///
    /// # Errors
    ///
    /// If `n` is past 25.
    pub fn new(n: usize) -> Result<Self, Error> {
        Error::check_size(n, MAX_SIZE, "checking for every solution")?;
        Ok(Self { n, seen: Vec::new() })
    }

    /// Ticks off a solution, which stood on that line. One of another size is no part of the list,
    /// and is passed over.
    pub fn add(&mut self, solution: &Solution, line: usize) {
        if solution.size() == self.n {
            self.seen.push((packed(solution), line));
        }
    }

    /// Compares with the computed list, in time that follows the number of boards added.
    ///
    /// # Errors
    ///
    /// If threads cannot start.
    pub fn finish(mut self) -> Result<Audit, Error> {
        self.seen.sort_unstable();
        let same_board = || self.seen.chunk_by(|a, b| a.0 == b.0);
        let repeats =
            same_board().flat_map(|lines| lines[1..].iter().map(|again| (lines[0].1, again.1)));
        let distinct = same_board().count();

        let mut seen = same_board().map(|lines| lines[0].0).peekable();
        let all =
            Lister::new(self.n).threads(queenside_core::common::available_threads()).solutions()?;
        let is_missing = |solution: &Solution| seen.next_if_eq(&packed(solution)).is_none();
        let missing: Vec<_> = all.filter(is_missing).take(NAMED).collect();
        let missing_count = match missing.len() {
            few @ ..NAMED => Some(few as u128),
            _ if self.n <= MAX_SIZE_TO_COUNT => Some(crate::count(self.n)? - distinct as u128),
            _ => None,
        };
        let repeated_count = (self.seen.len() - distinct) as u64;
        Ok(Audit {
            missing,
            missing_count,
            repeated: repeats.take(NAMED).collect(),
            repeated_count,
        })
    }
}

impl Audit {
    /// Whether every solution was there exactly once.
    pub fn is_complete(&self) -> bool {
        self.missing.is_empty() && self.repeated.is_empty()
    }

    /// The first ten solutions that were not there.
    pub fn missing(&self) -> &[Solution] {
        &self.missing
    }

    /// How many were not there. `None` for ten or more past n = 18, where counting takes a while.
    pub fn missing_count(&self) -> Option<u128> {
        self.missing_count
    }

    /// The number of missing solutions as text, with a bound such as "10 or more" where it is not known.
    pub fn missing_in_words(&self) -> String {
        self.missing_count
            .map_or(format!("{} or more", self.missing.len()), |count| count.to_string())
    }

    /// For up to ten repeats, the line where the board stood first and the line where it stood again.
    pub fn repeated(&self) -> &[(usize, usize)] {
        &self.repeated
    }

    /// How many boards were repeats.
    pub fn repeated_count(&self) -> u64 {
        self.repeated_count
    }
}
