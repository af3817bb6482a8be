//! The join for a board with given queens or blocked squares: the number of its completions.
//!
//! Given queens are taken away with their rows and columns, and the squares that they attack are
//! blocked. What is left is to put a queen in each *open* row and column, on free squares only. The
//! split by colour holds as before, and a blocked square only removes placements from the lists. But
//! such a board has no symmetry, so there is no plan: every set of white rows is joined, with every
//! set of white columns.
//!
//! A *task* is one number of queens in each class, and one set of even rows for white. It sums over
//! white's sets of odd rows.

use super::geometry::{Cells, OpenSquares, Shape, Tiling};
use super::limits::CpuLimits;
use super::placements::Catalogue;
use super::sizes;
use super::table::{self, Table, TableFiller};
use crate::common::Error;
use crate::common::backend::Detected;
use crate::common::random::Random;
use crate::common::stop::Stop;
use crate::count::pairs::{ByColour, ByParity, Colour, Parity};
use crate::count::plan::{LineSet, MAX_SIZE, RowSet, line_counts};

/// The free squares of a board, laid out for the join.
pub struct OpenBoard {
    n: usize,
    rows: ByParity<LineSet>,
    columns: ByParity<LineSet>,
    splits: Vec<Split>,
    limits: CpuLimits,
    catalogue: Catalogue,
    catalogue_words: f64,
}

/// One way to share the queens among the four classes.
struct Split {
    /// White's sets of even rows, and of odd ones.
    white_rows: ByParity<Vec<LineSet>>,
    /// The halves along each table. Black's are the complements of white's in the same places.
    halves: ByColour<ByParity<Vec<LineSet>>>,
    /// What one of its tasks is likely to take with AVX2.
    task_seconds: f64,
}

#[derive(Clone, Copy)]
pub struct Task {
    split: usize,
    even_rows: LineSet,
    pub seconds: f64,
}

impl OpenBoard {
    /// The largest board.
    pub const MAX_SIZE: usize = MAX_SIZE;

    /// A row or column is open if it has one of the `free` squares, each a row and a column. `None` if
    /// there are not as many open rows as columns.
    pub fn new(n: usize, free: impl Iterator<Item = (usize, usize)>) -> Option<Self> {
        Self::with_limits(n, free, CpuLimits::new(n))
    }

    /// A board that is counted with a fraction of the memory, and up to twice the time.
    pub fn frugal(n: usize, free: impl Iterator<Item = (usize, usize)>) -> Option<Self> {
        Self::with_limits(n, free, CpuLimits::frugal(n))
    }

    fn with_limits(
        n: usize,
        squares: impl Iterator<Item = (usize, usize)>,
        limits: CpuLimits,
    ) -> Option<Self> {
        let none = ByParity::from_fn(|_| LineSet(0));
        let mut rows = none;
        let mut columns = none;
        let mut free = vec![none; n];
        let add = |lines: &mut ByParity<LineSet>, line: usize| {
            lines[Parity::BOTH[line % 2]].0 |= 1 << (line / 2)
        };
        for (row, column) in squares {
            add(&mut rows, row);
            add(&mut columns, column);
            add(&mut free[row], column);
        }
        if rows.even.len() + rows.odd.len() != columns.even.len() + columns.odd.len() {
            return None;
        }
        // Four classes have pages, each with about this many words.
        let lines = line_counts(n).even;
        let most = |sets: ByParity<LineSet>| sets.even.len().max(sets.odd.len());
        let words = |queens| {
            let placements =
                sizes::subsets(most(columns), queens) * sizes::placements_per_half(lines, queens);
            4.0 * sizes::subsets(most(rows), queens) * (placements + f64::from(1 << lines))
        };
        let fits = |&queens: &usize| {
            (0..=queens).map(words).sum::<f64>() < 2.0 * limits.catalogue_len as f64
        };
        let queens_below = (0..=lines).take_while(fits).count();
        let catalogue = Catalogue::with_blocks(free, queens_below);
        let catalogue_words = (0..queens_below).map(words).sum();

        let mut board =
            Self { n, rows, columns, splits: Vec::new(), limits, catalogue, catalogue_words };
        board.splits =
            (0..=rows.even.len().min(columns.even.len())).filter_map(|k| board.split(k)).collect();
        Some(board)
    }

    /// The one with `k` queens in even rows and even columns, if the other classes can have the rest.
    fn split(&self, k: usize) -> Option<Split> {
        let black_in_odd_rows = self.columns.even.len() - k;
        let queens = ByParity { even: k, odd: self.rows.odd.len().checked_sub(black_in_odd_rows)? };
        let subsets =
            |lines: ByParity<LineSet>| ByParity::from_fn(|side| subsets(lines[side], queens[side]));
        let white = subsets(self.columns);
        let black = ByParity::from_fn(|side| {
            white[side].iter().map(|half| LineSet(self.columns[side].0 ^ half.0)).collect()
        });
        let mut split = Split {
            white_rows: subsets(self.rows),
            halves: ByColour { white, black },
            task_seconds: 0.0,
        };
        split.task_seconds = self.mean_seconds(&split) * split.white_rows.odd.len() as f64;
        Some(split)
    }

    /// What both tables take for one set of white rows, by the model of a few random sets.
    fn mean_seconds(&self, split: &Split) -> f64 {
        const SAMPLE_LEN: usize = 8;
        /// What a table takes beside its join, as measured at n = 14 to 18.
        const NANOSECONDS_A_TABLE: f64 = 2000.0;
        let cells = ByColour::from_fn(|colour| self.cells(split, colour));
        let mut random = Random::new(0);
        let mut nanoseconds = 0.0;
        for _ in 0..SAMPLE_LEN {
            let ByParity { even, odd } =
                split.white_rows.each_ref().map(|sets| sets[random.below(sets.len())]);
            let Some(shapes) = self.shapes(RowSet { even, odd }) else { continue };
            for colour in Colour::BOTH {
                let free = |row, side| self.catalogue.free_columns(row, side);
                let open = OpenSquares::new(self.n, shapes[colour], free);
                nanoseconds += NANOSECONDS_A_TABLE + table::nanoseconds(&cells[colour], &open);
            }
        }
        // The first term stands for rows that have no placement, and keeps every task above zero.
        1e-9 * (100.0 + nanoseconds / SAMPLE_LEN as f64)
    }

    fn cells(&self, split: &Split, colour: Colour) -> Cells {
        Cells::without_copies(self.n, split.halves[colour].each_ref().map(Vec::as_slice))
    }

    /// The shapes of both colours. Their rows stay where they are on the board. `None` if one of them
    /// can have no placement.
    fn shapes(&self, white_rows: RowSet) -> Option<ByColour<Shape>> {
        let white = ByParity { even: white_rows.even, odd: white_rows.odd };
        let black = ByParity::from_fn(|parity| LineSet(self.rows[parity].0 ^ white[parity].0));
        // A white queen's column has the parity of her row, and a black queen's has the other.
        let white = Shape { sides: ByParity::from_fn(|side| white[side].on_board(side)) };
        let black =
            Shape { sides: ByParity::from_fn(|side| black[side.other()].on_board(side.other())) };
        let is_possible = white.may_have_placements(self.n) && black.may_have_placements(self.n);
        is_possible.then_some(ByColour { white, black })
    }

    /// The sums of all of them add up to the number of completions.
    pub(crate) fn tasks(&self) -> impl Iterator<Item = Task> {
        self.splits.iter().enumerate().flat_map(
            |(split, Split { white_rows, task_seconds, .. })| {
                white_rows.even.iter().map(move |&even_rows| Task {
                    split,
                    even_rows,
                    seconds: *task_seconds,
                })
            },
        )
    }

    /// What all tasks are likely to take on one thread with AVX2.
    pub fn seconds(&self) -> f64 {
        // Making a page goes through every set of columns, however few are open.
        let pages =
            2.0 * (f64::from(1 << self.rows.even.len()) + f64::from(1 << self.rows.odd.len()));
        let for_pages = pages * f64::from(1 << line_counts(self.n).even) * 2e-9;
        for_pages + self.tasks().map(|task| task.seconds).sum::<f64>()
    }

    /// About the most memory that its catalogue takes.
    pub(crate) fn shared_bytes(&self) -> u64 {
        self.catalogue_words as u64 * size_of::<u32>() as u64
    }

    fn most_cells(&self) -> usize {
        let cells = |split: &Split| split.halves.white.even.len() * split.halves.white.odd.len();
        self.splits.iter().map(cells).max().unwrap_or(0)
    }
}

/// Does tasks, for one thread. It is fastest on tasks in their order.
pub struct TaskEvaluator<'a> {
    board: &'a OpenBoard,
    backend: Detected,
    filler: TableFiller<'a>,
    tables: ByColour<Table>,
    /// The number of the last task's split, and its tilings.
    tilings: Option<(usize, ByColour<Tiling>)>,
}

impl<'a> TaskEvaluator<'a> {
    pub fn new(board: &'a OpenBoard, backend: Detected) -> Result<Self, Error> {
        let table = || Table::new(board.most_cells());
        let tables = ByColour { white: table()?, black: table()? };
        let filler = TableFiller::new(&board.catalogue, backend, board.limits)?;
        Ok(Self { board, backend, filler, tables, tilings: None })
    }

    /// About the most memory that one writes to.
    pub fn bytes(board: &OpenBoard) -> u64 {
        let tables = 2 * board.most_cells() * size_of::<u32>();
        (tables + TableFiller::bytes(board.n, board.limits, board.most_cells())) as u64
    }

    /// About the most that one allocates and never writes to.
    pub fn untouched_bytes(board: &OpenBoard) -> u64 {
        TableFiller::untouched_bytes(board.limits, board.most_cells()) as u64
    }

    pub fn sum(&mut self, task: Task, stop: Stop<'_>) -> Result<u128, Error> {
        let Self { board, backend, filler, tables, tilings } = self;
        let split = &board.splits[task.split];
        tilings.take_if(|(number, _)| *number != task.split);
        let (_, tilings) = tilings.get_or_insert_with(|| {
            (
                task.split,
                ByColour::from_fn(|colour| Tiling::new(board.cells(split, colour), board.limits)),
            )
        });
        let weights = vec![1; tilings.white.cells.width()];
        let mut sum = 0;
        for &odd in &split.white_rows.odd {
            stop.check()?;
            let Some(shapes) = board.shapes(RowSet { even: task.even_rows, odd }) else { continue };
            for colour in Colour::BOTH {
                tables[colour].fill(&tilings[colour], shapes[colour], filler, stop)?;
            }
            sum += table::dot(tables, 0..tilings.white.cells.halves.odd, &weights, *backend);
        }
        Ok(sum)
    }
}

/// The subsets of `lines` that have `len` members, in ascending order.
fn subsets(lines: LineSet, len: usize) -> Vec<LineSet> {
    // Subtracting the whole set counts upward in its bits alone.
    let next = |&set: &u16| (set != lines.0).then(|| set.wrapping_sub(lines.0) & lines.0);
    std::iter::successors(Some(0), next).map(LineSet).filter(|set| set.len() == len).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::join::limits::Way;

    /// Row by row, with a bit for each free square.
    fn plain_count(rows: &[(usize, u64)], [columns, sums, differences]: [u64; 3]) -> u128 {
        let Some((&(row, free), rest)) = rows.split_first() else { return 1 };
        let safe = free & !columns & !(sums >> row) & !(differences >> (31 - row));
        let with = |bit: u64| [columns | bit, sums | bit << row, differences | bit << (31 - row)];
        crate::common::bits::members(safe).map(|column| plain_count(rest, with(1 << column))).sum()
    }

    #[test]
    fn every_way_counts_what_a_plain_search_finds() {
        let forced: [fn(CpuLimits) -> CpuLimits; 6] = [
            |limits| limits,
            |_| CpuLimits::frugal(18),
            |limits| CpuLimits { catalogue_len: 0, ..limits },
            |limits| CpuLimits {
                forced_way: Some(Way::Dense(ByParity { even: 1, odd: 1 })),
                ..limits
            },
            |limits| CpuLimits { forced_way: Some(Way::Sparse), ..limits },
            |limits| CpuLimits { forced_way: Some(Way::Sparse), list_len: 9, ..limits },
        ];
        let random = &mut fastrand::Rng::with_seed(1);
        let mut solvable = 0;
        for round in 0..120 {
            // The widest boards are slow, since each page has room for every set of columns.
            let n = if round % 40 == 0 { 32 - round / 40 } else { random.usize(1..=18) };
            let open = random.usize(n.min(4)..=n.min(if n > 18 { 5 } else { 11 }));
            let rows = random.choose_multiple(0..n, open);
            let columns = random.choose_multiple(0..n, open);
            let squares =
                rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
            // One square of each line stays free, so that the line counts as open.
            let mut is_kept = |at: usize| at.is_multiple_of(open + 1) || random.u8(..) < 210;
            let free: Vec<_> = squares
                .enumerate()
                .filter(|&(at, _)| is_kept(at))
                .map(|(_, square)| square)
                .collect();

            let in_row = |row| {
                free.iter().filter(|square| square.0 == row).map(|square| 1 << square.1).sum()
            };
            let expected =
                plain_count(&Vec::from_iter(rows.iter().map(|&row| (row, in_row(row)))), [0; 3]);
            solvable += usize::from(expected > 0);
            for (force, backend) in
                forced.into_iter().zip(Detected::all().into_iter().cycle().skip(round))
            {
                let limits = force(CpuLimits::new(n));
                let board = OpenBoard::with_limits(n, free.iter().copied(), limits).unwrap();
                let mut evaluator = TaskEvaluator::new(&board, backend).unwrap();
                let sums = board.tasks().map(|task| evaluator.sum(task, Stop::default()).unwrap());
                assert_eq!(sums.sum::<u128>(), expected, "n = {n}, {free:?}, {limits:?}");
            }
        }
        assert!(solvable > 60, "{solvable}");
    }
}
