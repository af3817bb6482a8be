//! Finishing a board as a person would, one step at a time.
//!
//! A `hint` is one step with its reason, and `choose` picks it. A puzzle's `level` is the hardest
//! kind of step that it needs.

mod choose;
mod hint;
mod level;

pub use choose::Hints;
pub use hint::Hint;
pub use level::Level;

use queenside_core::common::Error;

/// The largest board for hints and levels.
const MAX_SIZE: usize = super::cases::MAX_OPEN_ROWS;
const TOO_LARGE: Error = Error::too_large("explaining a board", MAX_SIZE);
