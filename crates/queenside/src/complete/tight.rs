//! Finding the *tight* lines: the open rows and columns with at most half as many free squares as
//! the average one.
//!
//! Local search treats all lines alike, so by the time that it comes to a tight line its few squares
//! are attacked. On a large board the tight lines are therefore solved first, as a small cover of
//! their own. The choice is a heuristic: no verdict depends on it.

use queenside_core::common::stop::Stop;
use queenside_core::common::{Error, small_sort};

use super::line::BoardLine;
use super::open::Open;

/// The squares of each line that are looked at to choose the lines worth counting in full.
const SAMPLES: usize = 32;
/// The most free squares that the chosen lines have together.
const MAX_SQUARES: usize = 1 << 22;
/// The most squares that are looked at in full counts, beyond two looks at each blocked one.
const MAX_PROBES: usize = 1 << 26;

/// The tight lines, or the tightest of them if they have too many squares.
pub(super) fn tight_lines(open: &Open, stop: &Stop<'_>) -> Result<Vec<BoardLine>, Error> {
    let len = open.rows.len();
    let step = open.spreading_step();
    let sampled: Vec<_> = (0..SAMPLES.min(len)).map(|sample| sample * step % len).collect();
    let mut estimates = Vec::new();
    estimates.try_reserve_exact(2 * len).map_err(|_| Error::OutOfMemory)?;
    for line in open.lines() {
        let across = open.across(line);
        let free = sampled.iter().filter(|&&index| open.is_free(line.square_at(across[index])));
        estimates.push((free.count() as u32, line));
    }
    let total: u64 = estimates.iter().map(|&(free, _)| u64::from(free)).sum();
    let mean_share = total as f64 / (estimates.len() * sampled.len()) as f64;
    let is_tight = |free: usize, of: usize| free as f64 <= of as f64 * mean_share / 2.0;
    estimates.retain(|&(free, _)| is_tight(free as usize, sampled.len()));
    small_sort::sort_by_key(&mut estimates, |&(free, _)| free);
    estimates.truncate((MAX_PROBES + 2 * open.blocked_squares()) / len.max(1));

    let mut tight = Vec::new();
    let mut squares = 0;
    for (_, line) in estimates {
        let across = open.across(line).iter();
        let free = across.filter(|&&place| open.is_free(line.square_at(place))).count();
        if is_tight(free, len) && squares + free <= MAX_SQUARES {
            squares += free;
            tight.push(line);
        }
        stop.check()?;
    }
    Ok(tight)
}
