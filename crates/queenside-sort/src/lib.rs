//! A deque that is O(1) in the worst case, and bucket sort: as in the textbook, and tuned.
//!
//! ```
//! use queenside_sort::{Deque, textbook};
//!
//! let mut deque = Deque::from([0.78, 0.17, 0.39]);
//! deque.push_front(0.26);
//! textbook::bucket_sort(&mut deque)?;
//! assert_eq!(deque.to_string(), "[0.17, 0.26, 0.39, 0.78]");
//!
//! let mut numbers = [2.5, f64::NEG_INFINITY, -1e300, 0.0];
//! queenside_sort::sort(&mut numbers);
//! assert_eq!(numbers, [f64::NEG_INFINITY, -1e300, 0.0, 2.5]);
//! # Ok::<(), textbook::OutOfRange>(())
//! ```
#![forbid(unsafe_code)]

pub mod deque;
mod stats;
pub mod textbook;
mod tuned;

#[doc(inline)]
pub use deque::Deque;
pub use stats::Stats;
pub use tuned::{Key, sort, sort_by_key, sort_by_key_with_stats};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
