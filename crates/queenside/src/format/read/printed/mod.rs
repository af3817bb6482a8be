//! Boards as programs print them and people type them: drawings, lists, pairs and squares.
//!
//! They are read by *shape*, and not by value, since the worse a board is, the more its values look like
//! text. Each stage decides one thing:
//!
//! | Stage, and its folder | Decides |
//! |---|---|
//! | 1. `lex`, beside this one | Where each word ends |
//! | 2. `group` | Which values stand together, as a *record* |
//! | 3. `shape` | Which records are alike, and so make a *series* |
//! | 4. `decode` | Which boards a series is, under given options |
//! | 5. `choose` | Which series are boards, and under which options |
//! | 6. `stream` | What each other record is: text, or an error |
//!
//! The stages share `cell` for a value, `record`, and `wording` for what the words beside values mean.
//!
//! Records are held one *window* at a time. A series is chosen for in the window where it first stands, so
//! one that starts on the last line of a long text is treated like one that starts on the first.

mod cell;
mod choose;
mod decode;
mod group;
mod record;
mod shape;
mod stream;
mod wording;

pub use stream::Stream;

/// A window ends after so many records or cells, which is enough for a boxed drawing of size 1,000.
const FIRST_WINDOW_RECORDS: usize = 1 << 13;
const WINDOW_CELLS: usize = 1 << 20;
/// Once there are boards, windows are small enough to stay in the cache.
const LATER_WINDOW_RECORDS: usize = 1 << 9;
/// So many records at the end of a window start the next one too.
const CARRIED_RECORDS: usize = 64;

/// The value that comes most often. Of equals, it is the one that comes first.
fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    /// Counting more kinds would take long, and change nothing for a text of boards.
    const MAX_KINDS: usize = 64;
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter().position(|entry| entry.0 == value) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < MAX_KINDS => counts.push((value, 1)),
            None => {}
        }
    }
    counts.into_iter().rev().max_by_key(|entry| entry.1).map(|entry| entry.0)
}

/// Whether more than half of them are true.
fn mostly(answers: impl Iterator<Item = bool>) -> bool {
    answers.map(|answer| if answer { 1 } else { -1 }).sum::<isize>() > 0
}
