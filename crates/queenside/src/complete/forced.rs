//! Placing forced queens: an open row or column with one free square must have its queen there.
//!
//! Each line *watches* two of its free squares, as a SAT solver watches two literals of a clause,
//! and looks for another only when one of them is lost. A square that is not free never becomes
//! free again, so no line looks at a square twice, and a wide-open line looks at very few.

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::line::BoardLine;
use super::open::Open;
use super::reason::ForcedQueen;

const SQUARES_PER_STOP_CHECK: u32 = 1 << 12;

/// What propagation has come to.
#[derive(Default)]
pub(super) struct Propagation {
    /// In the order in which they were forced.
    pub queens: Vec<ForcedQueen>,
    /// An open line that they leave without a free square.
    pub dead_line: Option<BoardLine>,
}

struct Watch {
    line: BoardLine,
    /// The places of up to two free squares along the line.
    watched: [Option<u32>; 2],
    /// Where in `Open::across` it looks next, and how many squares it has looked at.
    next: u32,
    looked_at: u32,
}

impl Watch {
    fn new(line: BoardLine) -> Self {
        Self { line, watched: [None; 2], next: 0, looked_at: 0 }
    }

    /// Replaces the watched squares that are lost, as far as the line has others.
    fn renew(&mut self, open: &Open, step: usize, stop: &Stop<'_>) -> Result<(), Error> {
        let across = open.across(self.line);
        let is_free = |&place: &u32| open.is_free(self.line.square_at(place));
        for watched in &mut self.watched {
            *watched = watched.filter(is_free);
            while watched.is_none() && (self.looked_at as usize) < across.len() {
                *watched = Some(across[self.next as usize]).filter(is_free);
                self.next += step as u32;
                if self.next as usize >= across.len() {
                    self.next -= across.len() as u32;
                }
                self.looked_at += 1;
                if self.looked_at.is_multiple_of(SQUARES_PER_STOP_CHECK) {
                    stop.check()?;
                }
            }
        }
        Ok(())
    }
}

/// Places forced queens until there are no more, or a line is dead.
pub(super) fn propagate(open: &mut Open, stop: &Stop<'_>) -> Result<Propagation, Error> {
    let step = open.spreading_step();
    let mut found = Propagation::default();
    // Most boards have no forced queen, and so need no memory for watches. A line that is dead
    // from the start is also a shorter reason than one that forced queens lead to.
    let mut has_forced_queen = false;
    for line in open.lines() {
        let mut watch = Watch::new(line);
        watch.renew(open, step, stop)?;
        if watch.watched == [None; 2] {
            found.dead_line = Some(line);
            return Ok(found);
        }
        has_forced_queen |= watch.watched.contains(&None);
    }
    if !has_forced_queen {
        return Ok(found);
    }

    let mut watches = Vec::new();
    watches.try_reserve_exact(2 * open.rows.len()).map_err(|_| Error::OutOfMemory)?;
    watches.extend(open.lines().map(Watch::new));
    while has_forced_queen && found.dead_line.is_none() {
        has_forced_queen = false;
        for watch in &mut watches {
            if open.is_taken(watch.line) {
                continue;
            }
            watch.renew(open, step, stop)?;
            match watch.watched {
                [Some(_), Some(_)] => {}
                [Some(place), None] | [None, Some(place)] => {
                    let square = watch.line.square_at(place);
                    open.place(square);
                    found.queens.push(ForcedQueen { square, only_one_in: watch.line.kind });
                    has_forced_queen = true;
                }
                [None, None] => {
                    found.dead_line = Some(watch.line);
                    break;
                }
            }
        }
        stop.check()?;
    }
    open.drop_filled_lines();
    Ok(found)
}
