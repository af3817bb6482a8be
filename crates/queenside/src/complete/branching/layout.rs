//! A whole cover, in the order that Newton's method needs: the lines sorted by kind, and the squares
//! sorted by their anti-diagonal.

use queenside_core::common::backend::Detected;
use queenside_core::common::{Backend, Error, small_sort};

use crate::board::Square;
use crate::complete::cover::Cover;
use crate::complete::line::BoardLine;
use crate::complete::reason::regions::LineName;

/// A step of Newton's method costs the cube of the open rows, and takes milliseconds at this many.
pub(in crate::complete) const MAX_ROWS: usize = 128;

pub(in crate::complete) struct Layout {
    /// The rows and columns, which are needy, and then the diagonals and the anti-diagonals.
    pub(super) lines: Vec<BoardLine>,
    pub(super) needy: usize,
    /// For each square, the indices in `lines` of its row, column, diagonal and anti-diagonal.
    pub(super) squares: Vec<[u16; 4]>,
    pub(super) backend: Detected,
}

impl Layout {
    /// The cover must be whole, with at most `MAX_ROWS` rows.
    pub fn new(cover: &Cover) -> Result<Self, Error> {
        let key = |line: &BoardLine| (line.kind as usize, line.number);
        let mut lines = cover.lines.clone();
        small_sort::sort_by_key(&mut lines, key);
        let new_index = |line| lines.partition_point(|other| key(other) < key(line)) as u16;
        let new_indices: Vec<_> = cover.lines.iter().map(new_index).collect();
        let renumbered = |square: &[u32; 4]| square.map(|line| new_indices[line as usize]);
        let mut squares: Vec<_> = cover.squares.iter().map(renumbered).collect();
        small_sort::sort_by_key(&mut squares, |&[.., anti_diagonal]| anti_diagonal);
        Ok(Self { lines, needy: cover.needy, squares, backend: Detected::new(Backend::default())? })
    }

    #[inline(always)]
    pub(super) fn lines_through(&self, square: u16) -> [usize; 4] {
        self.squares[usize::from(square)].map(usize::from)
    }

    pub(super) fn on_board(&self, square: u16) -> Square {
        let [row, column, ..] = self.lines_through(square);
        self.lines[row].square_at(self.lines[column].number)
    }

    pub(super) fn name(&self, line: usize) -> LineName {
        (self.lines[line].kind, self.lines[line].number as usize)
    }
}
