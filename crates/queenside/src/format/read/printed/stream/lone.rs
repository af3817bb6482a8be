//! Small numbers on lines of their own, among boards without labels. Each must be the size, a total or
//! the number of a board, or else it is what is left of one. Only the end of the text can show which.

use super::near::Stray;
use crate::board::Instance;
use crate::format::read::error::{Needs, ReadError, damaged};
use crate::format::read::printed::cell::Cell;

/// More small numbers than this on lines of their own can only be the numbers of the boards.
const MAX_LONE_NUMBERS: usize = 64;

#[derive(Default)]
pub struct LoneNumbers {
    count: usize,
    /// Each small one, the number of boards above it, and the error that it would be.
    small: Vec<(usize, usize, ReadError)>,
}

impl LoneNumbers {
    pub fn add(&mut self, stray: &Stray<'_>, boards_above: usize) {
        let Stray { record, title, plan, options, .. } = stray;
        let number = record
            .lone_value()
            .and_then(Cell::number)
            .filter(|_| record.starts_line() && options.format.is_none());
        let (Some(number), Some(n), Some(format)) = (number, plan.size, plan.format_under(""))
        else {
            return;
        };
        let digits = || record.text.iter().filter(|byte| byte.is_ascii_digit());
        let is_long = 2 * digits().count() >= n.max(5) || plan.digit_width.is_some();
        let could_be_columns = is_long && digits().all(|digit| usize::from(digit - b'0') <= n);
        let is_announced = boards_above > 0
            && title.line + 1 == record.line
            && title.cells.is_empty()
            && title.shape.ends_with(':');
        self.count += 1;
        if (number as usize <= n || could_be_columns)
            && !is_announced
            && self.small.len() < MAX_LONE_NUMBERS
        {
            let error = damaged(record.line, &record.quoted()).settled_by(Needs::Format(format));
            self.small.push((number as usize, boards_above, error));
        }
    }

    /// One above the first board may be its number of queens.
    pub fn explain_by_first(&mut self, board: &Instance) {
        self.small.retain(|&(number, ..)| number != board.queens().count());
    }

    /// At the end of a text that has so many boards, all of size `n`.
    pub fn check(&mut self, boards: usize, n: usize) -> Result<(), ReadError> {
        // A program may print a few boards, and then how many there are. Up to n = 10, that is quick to find.
        let is_count =
            |number| n <= 10 && crate::list::solutions(n).is_ok_and(|all| all.count() == number);
        let is_explained = |&(number, above, _): &(usize, usize, ReadError)| {
            let is_total =
                (above == 0 || above == boards) && (number == boards || is_count(number));
            let is_ordinal = self.count >= boards.max(2) && (above..=above + 1).contains(&number);
            is_ordinal || above == 0 && number == n || is_total
        };
        let unexplained = self.small.iter().position(|lone| !is_explained(lone));
        unexplained.map_or(Ok(()), |index| Err(self.small.swap_remove(index).2))
    }
}
