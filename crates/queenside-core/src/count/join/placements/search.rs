//! Searching for a side's placements, where they can have no page.
//!
//! It is a depth-first search that moves a batch of nodes at a time, so that vectors can do the
//! work. Stack d holds partial placements with queens in the first d rows. A step takes a batch off
//! the deepest stack that has any, and gives each of them every free square of the next row.
//!
//! The stack that a step fills was empty, so no stack ever holds more than one step adds. The
//! search can pause between any two steps, which lets it deliver a long list in turns.

use super::extend::extend;
use super::pool::{Pool, Span, fields_of};
use crate::common::Error;
use crate::common::backend::Detected;
use crate::count::join::geometry::{DiagonalBits, Label, OpenSquares, RowSquares, Strip, VetoBits};
use crate::count::pairs::Parity;
use crate::count::plan::LineSet;
use crate::simd::MAX_LANES;

/// The most partial placements that one step extends.
const BATCH: usize = 128;
/// The most that one step adds to a stack, or to the list.
pub const MOST_PER_STEP: usize = BATCH * LineSet::MAX_LINES;
/// The kernel writes whole vectors, and so past a stack's end.
const STACK_ROOM: usize = MOST_PER_STEP + MAX_LANES;
const STACKS: usize = LineSet::MAX_LINES + 1;

pub struct PlacementSearch {
    backend: Detected,
    /// For each of the side's rows, its squares and which of them are open.
    rows: Vec<(RowSquares, LineSet)>,
    vetoes: VetoBits,
    /// Whether to look for dead ends in every row, and not only in the last.
    prunes: bool,
    /// All stacks, one after another. Here the three fields are the low and the high 32 bits of the
    /// diagonals, and the set of columns that are taken.
    stacks: Pool,
    stack_lens: [usize; STACKS],
}

impl PlacementSearch {
    /// How many placements it has room for.
    pub const ROOM: usize = STACK_ROOM * STACKS;

    pub fn new(backend: Detected) -> Result<Self, Error> {
        Ok(Self {
            backend,
            rows: Vec::new(),
            vetoes: [0; _],
            prunes: false,
            stacks: Pool::new(Self::ROOM)?,
            stack_lens: [0; _],
        })
    }

    /// The side's halves are cut into so many `strips`.
    pub fn set_rows(
        &mut self,
        open: &OpenSquares,
        side: Parity,
        diagonals: &DiagonalBits,
        strips: usize,
    ) {
        self.rows.clear();
        self.rows.extend(open.rows(side).map(|(row, open)| (diagonals.squares(row, side), open)));
        // The tree is smallest with the fewest choices at its top.
        self.rows.sort_by_key(|(_, open)| open.len());
        self.vetoes = diagonals.vetoes();
        // A strip with half of all halves or more has too few dead ends to pay for the looking.
        self.prunes = strips > 2;
    }

    /// Starts again, from the one placement with no queens.
    pub fn rewind(&mut self) {
        self.stack_lens = [0; _];
        self.stack_lens[0] = 1;
        for field in self.stacks.fields_mut(Span { at: 0, len: 1 }) {
            field[0] = 0;
        }
    }

    /// Writes the strip's next placements until `room` is full or none are left, and returns their
    /// number. The last step can run past the room, by less than [`MOST_PER_STEP`].
    pub fn read(&mut self, strip: &Strip, pool: &mut Pool, room: Span) -> usize {
        let mut len = 0;
        while len < room.len
            && let Some(depth) = self.stack_lens.iter().rposition(|&len| len > 0)
        {
            if depth == self.rows.len() {
                let complete = self.pop(depth, MOST_PER_STEP);
                len += self.deliver(complete, strip, pool, room.at + len);
            } else {
                self.extend_batch(depth, strip);
            }
        }
        len
    }

    fn pop(&mut self, depth: usize, most: usize) -> Span {
        let len = self.stack_lens[depth].min(most);
        self.stack_lens[depth] -= len;
        Span { at: depth * STACK_ROOM + self.stack_lens[depth], len }
    }

    fn extend_batch(&mut self, depth: usize, strip: &Strip) {
        let batch = self.pop(depth, BATCH);
        let (squares, open) = &self.rows[depth];
        let next_stack = (depth + 1) * STACK_ROOM;
        let mut children =
            extend(self.backend, &mut self.stacks, batch, squares, *open, next_stack);
        if self.prunes && depth + 1 < self.rows.len() {
            children = self.drop_dead_ends(children, strip);
        }
        self.stack_lens[depth + 1] = children.len;
    }

    fn drop_dead_ends(&mut self, span: Span, strip: &Strip) -> Span {
        let [low, high, columns] = self.stacks.fields_mut(span);
        let mut len = 0;
        for i in 0..span.len {
            // To avoid a branch, each is written, and overwritten if it is a dead end.
            let is_alive = strip.labels[columns[i] as usize] != Label::DEAD_END;
            (low[len], high[len], columns[len]) = (low[i], high[i], columns[i]);
            len += usize::from(is_alive);
        }
        Span { len, ..span }
    }

    /// Copies those complete placements that are on a half of the strip into the pool, with their
    /// tags and vetoes. It returns their number.
    fn deliver(&self, complete: Span, strip: &Strip, pool: &mut Pool, at: usize) -> usize {
        let [low, high, columns] = self.stacks.fields(complete);
        let [to_low, to_high, to_tags] = pool.fields_mut(Span { at, ..complete });
        let mut len = 0;
        for i in 0..complete.len {
            let label = strip.labels[columns[i] as usize];
            let bits = u64::from(high[i]) << 32 | u64::from(low[i]) | self.vetoes[label.vetoes()];
            [to_low[len], to_high[len], to_tags[len]] = fields_of(bits, label.tag());
            len += usize::from(label != Label::DEAD_END);
        }
        len
    }
}
