//! The one score of a decoder: the *faults* of the boards that it makes of a series.
//!
//! A fault is a queen too many in a row or a column. On a board that should be full, a row without a
//! queen is one too. Records that make no board count as if each square held a queen.

use super::plan::{Choice, Plan};
use crate::board::Instance;
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::options::{Meaning, Purpose, ReadOptions};
use crate::format::read::printed::cell;
use crate::format::read::printed::commonest;
use crate::format::read::printed::decode::{Decoded, Decoder, Drawing};
use crate::format::read::printed::record::{Gap, Record, Space};

/// Smaller boards have no solution, or else one that any stray `0` is.
const SMALLEST_TELLING_SIZE: usize = 4;

/// A choice, and what it has made of a series.
pub struct Trial {
    pub choice: Choice,
    pub faults: usize,
    pub errors: usize,
    /// The size of each board, and whether it is a solution that no chance would give.
    pub boards: Vec<(usize, bool)>,
}

impl Trial {
    /// `records` start with the first one of the series. `is_cut` says that the text goes on after them.
    pub fn run(
        choice: Choice,
        plan: &Plan,
        records: &[Record],
        is_cut: bool,
        options: &ReadOptions,
    ) -> Self {
        // So each board shows its own size, and none is refused for its base or for a queen off it.
        let mut lenient = ReadOptions { purpose: Purpose::Verify, size: None, ..options.clone() };
        if options.purpose != Purpose::Verify {
            // Or else about n of them would be taken for the queens.
            lenient.marks.extend(cell::BLOCKED.map(|mark| (mark, Meaning::Blocked)));
        }
        let (mut decoder, mut decoded, mut gap) =
            (choice.decoder.clone(), Vec::new(), Gap::default());
        for record in records {
            if record
                .series()
                .is_some_and(|series| series == choice.series[0] || choice.is_like(record))
            {
                decoder.take(
                    &mut record.clone(),
                    std::mem::take(&mut gap).and(record.gap),
                    &lenient,
                    &mut decoded,
                );
            } else {
                gap = gap.and(record.gap_as_text(plan));
            }
        }
        let mut trial = Self { choice, faults: 0, errors: 0, boards: Vec::new() };
        // A board that the window cuts off is judged only if there is no other.
        let is_cut = is_cut && gap.space != Space::Text;
        if let Decoder::Drawing(Drawing { sketch: Some(sketch), .. }) = &decoder
            && is_cut
            && decoded.is_empty()
        {
            return Self { faults: sketch.spare_marks(), errors: 1, ..trial };
        } else if !is_cut || decoded.is_empty() {
            decoder.finish(&lenient, &mut decoded);
        }
        // A decoder that makes nothing of a whole series has left all of it out.
        trial.faults = if decoded.is_empty() { usize::MAX } else { 0 };
        let width = records[0].cells.len().max(SMALLEST_TELLING_SIZE);
        decoded.iter().for_each(|item| trial.add(item, width, options));
        trial
    }

    fn add(&mut self, item: &Decoded, width: usize, options: &ReadOptions) {
        self.errors += usize::from(item.is_err());
        let faults = match item {
            Ok((_, board)) => {
                let n = board.size();
                self.boards.push((n, n >= SMALLEST_TELLING_SIZE && board.to_solution().is_some()));
                faults(board, options.purpose)
                    + options.size.map_or(0, |size| size.abs_diff(n).min(n))
            }
            // Its rows do make a board, and only a mark is in doubt.
            Err(ReadError::Text { needs: Some(Needs::Marks), .. }) => 2 * width,
            Err(_) => width.saturating_mul(2 * width),
        };
        self.faults = self.faults.saturating_add(faults);
    }

    pub fn solutions(&self) -> usize {
        self.boards.iter().filter(|board| board.1).count()
    }

    pub fn is_mostly_right(&self) -> bool {
        2 * self.solutions() >= self.boards.len().max(1)
    }

    pub fn usual_size(&self) -> Option<usize> {
        commonest(self.sizes())
    }

    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.boards.iter().map(|board| board.0)
    }
}

fn faults(board: &Instance, purpose: Purpose) -> usize {
    let (mut rows, mut columns, mut queens) = (vec![0; board.size()], vec![0; board.size()], 0);
    for queen in board.queens() {
        (rows[queen.row()], columns[queen.column()], queens) = (1u8, 1u8, queens + 1);
    }
    let [rows, columns] =
        [rows, columns].map(|lines| lines.into_iter().map(usize::from).sum::<usize>());
    let missing = match purpose {
        Purpose::Verify => board.size() - rows,
        _ => usize::from(board.queen_off_board().is_some()),
    };
    // Any row with one queen would make a board of size 1, and any four with blank ends two of size 2.
    queens - rows.min(columns) + missing + usize::from(board.size() <= 2)
}
