//! Choosing a batch's tree, by a model of what the kernels take. A wrong choice costs time, and never
//! changes a result.
//!
//! A good first rule is to take rows from the middle outwards, since queens in crowded rows leave few
//! bodies. But a row further out may serve more tables. So at each node we try every row as the next, reckon
//! the rest by that rule, and keep the cheapest. With three rows to go, the tables can also be finished there.
//!
//! Costs are cycles with AVX-512, from the instructions of each loop. They need not be exact: doubling or
//! halving one of them changes the time of a count by a few percent.

use super::ladder::{Ladder, TAIL_LENS};
use super::rounds::BatchRows;
use crate::common::{bits, small_sort};

/// A node with all that is below it.
pub struct Branch {
    /// The row of its bodies' last queen.
    pub row: usize,
    /// The tables whose tails are counted on its bodies.
    pub finished: Vec<Unfinished>,
    pub children: Vec<Branch>,
}

#[derive(Clone, Copy)]
pub struct Unfinished {
    pub table: usize,
    /// A bit for each of its rows that has no queen yet.
    pub rows: u64,
}

pub fn rows_of(tables: &[Unfinished]) -> u64 {
    tables.iter().fold(0, |all, table| all | table.rows)
}

/// What the bodies of a node are likely to be.
#[derive(Clone, Copy)]
struct Expected {
    /// The rows that have a queen.
    rows: u64,
    /// How many of those are on the tail side.
    depth: usize,
    list_len: f64,
}

pub struct Branching<'a> {
    ladder: &'a Ladder,
    lines: f64,
    /// For each distance between two rows, the chance that queens in them miss each other.
    peace: [f64; 64],
    /// The rows of all tail sides, from the middle outwards.
    order: Vec<usize>,
    root: Expected,
    tables: Vec<Unfinished>,
}

impl<'a> Branching<'a> {
    /// A tree fits any frame. It is chosen for that of the `ladder`, with so many `lines` joined at once.
    pub fn new(n: usize, rows: &BatchRows, ladder: &'a Ladder, lines: usize) -> Self {
        let tables = Vec::from_iter(
            rows.tails.iter().enumerate().map(|(table, &rows)| Unfinished { table, rows }),
        );
        let all_rows = rows.lead | rows_of(&tables);
        let twice_the_middle = (all_rows.trailing_zeros() + all_rows.ilog2()) as usize;
        let mut order = Vec::from_iter(bits::members(rows_of(&tables)));
        // A row that all tables have costs no sharing, so it is taken as if it were a little further in.
        let is_shared = |row: usize| tables.iter().all(|table| table.rows >> row & 1 == 1);
        small_sort::sort_by_key(&mut order, |&row| {
            (2 * row).abs_diff(twice_the_middle) + if is_shared(row) { 0 } else { 4 }
        });

        // A queen attacks two of a row's n / 2 squares, but less often the further away that row is.
        let size = n.max(8) as f64;
        let peace = std::array::from_fn(|distance| {
            1.0 - 4.0 / size * (1.0 - distance as f64 / size).max(0.0)
        });
        let root = Expected { rows: 0, depth: 0, list_len: 1.0 };
        let mut branching = Self { ladder, lines: lines as f64, peace, order, root, tables };
        let lead_side =
            bits::members(rows.lead).fold(root, |bodies, row| branching.with_row(bodies, row));
        branching.root = Expected { depth: 0, ..lead_side };
        branching
    }

    /// About what one line takes.
    pub fn cost(&self) -> f64 {
        self.cost_by_rule(self.root, &mut self.tables.clone()) / self.lines
    }

    pub fn best_root(&self) -> Branch {
        self.best_branch(0, self.root, self.tables.clone())
    }

    fn best_branch(&self, row: usize, bodies: Expected, mut tables: Vec<Unfinished>) -> Branch {
        let mut children = Vec::new();
        while let Some(next) = self.best_next_row(bodies, &mut tables) {
            let with_it = tables.extract_if(.., |table| table.rows >> next & 1 == 1);
            let below =
                with_it.map(|table| Unfinished { rows: table.rows ^ 1 << next, ..table }).collect();
            children.push(self.best_branch(next, self.with_row(bodies, next), below));
        }
        Branch { row, finished: tables, children }
    }

    /// The row of the next child, or `None` if the tables are best finished on these bodies.
    fn best_next_row(&self, bodies: Expected, tables: &mut [Unfinished]) -> Option<usize> {
        let mut best = (self.finishing(bodies, tables), None);
        for row in bits::members(self.next_rows(bodies, tables)) {
            let (with_it, others) = part(tables, row);
            let cost = self.cost_of_child(bodies, row, with_it) + self.cost_by_rule(bodies, others);
            if cost < best.0 {
                best = (cost, Some(row));
            }
        }
        best.1
    }

    /// Finishing the tables from these bodies, with rows taken in `order`.
    fn cost_by_rule(&self, bodies: Expected, mut tables: &mut [Unfinished]) -> f64 {
        let next_rows = self.next_rows(bodies, tables);
        let mut cost = 0.0;
        for &row in self.order.iter().filter(|&row| next_rows >> row & 1 == 1) {
            let (with_it, others) = part(tables, row);
            if !with_it.is_empty() {
                cost +=
                    self.cost_of_child(bodies, row, with_it).min(self.finishing(bodies, with_it));
            }
            tables = others;
        }
        cost + self.finishing(bodies, tables)
    }

    /// The rows that a child could add.
    fn next_rows(&self, bodies: Expected, tables: &[Unfinished]) -> u64 {
        if self.rows_left(bodies) > TAIL_LENS[0] { rows_of(tables) & !bodies.rows } else { 0 }
    }

    fn rows_left(&self, bodies: Expected) -> usize {
        self.ladder.queens() - bodies.depth
    }

    fn with_row(&self, bodies: Expected, row: usize) -> Expected {
        let fits: f64 =
            bits::members(bodies.rows).map(|other| self.peace[row.abs_diff(other)]).product();
        // The new queen can be in any of the list's columns.
        let depth = bodies.depth + 1;
        Expected {
            rows: bodies.rows | 1 << row,
            depth,
            list_len: bodies.list_len * depth as f64 * fits,
        }
    }

    fn cost_of_child(&self, parent: Expected, row: usize, tables: &mut [Unfinished]) -> f64 {
        /// The cost of a visit to a body, with the wait for its cache line.
        const VISITING_A_BODY: f64 = 0.5;
        const STARTING_A_LIST: f64 = 25.0;
        let child = self.with_row(parent, row);
        // The last vector of each source is about half empty.
        let visited = child.depth as f64 * (parent.list_len + 8.0);
        let lists = self.ladder.rungs[child.depth].len as f64 * self.lines;
        lists * (VISITING_A_BODY * visited + STARTING_A_LIST) + self.cost_by_rule(child, tables)
    }

    /// Slicing the bodies, and counting the tails of these tables on them.
    fn finishing(&self, bodies: Expected, tables: &[Unfinished]) -> f64 {
        const GATHERING_A_SLICE: f64 = 8.0;
        const SLICING_A_ROW: f64 = 5.0;
        // What sixteen tails take for each slice, and what they take once.
        let (counting, adding) = match self.rows_left(bodies) {
            _ if tables.is_empty() => return 0.0,
            2 if bodies.depth > 0 => (3.0, 7.0),
            3 if bodies.depth > 0 => (8.0, 10.0),
            _ => return f64::INFINITY,
        };
        let rung = &self.ladder.rungs[bodies.depth];
        let slices = bodies.list_len * self.lines / 32.0 + 0.5;
        let rows = f64::from((rows_of(tables) & !bodies.rows).count_ones());
        let slicing = rung.len as f64 * slices * (GATHERING_A_SLICE + SLICING_A_ROW * rows);
        slicing + (tables.len() * rung.all_tails()) as f64 * (counting * slices + adding)
    }
}

/// Reorders the tables into those that have this row, and the others.
fn part(tables: &mut [Unfinished], row: usize) -> (&mut [Unfinished], &mut [Unfinished]) {
    let mut with_it = 0;
    for index in 0..tables.len() {
        if tables[index].rows >> row & 1 == 1 {
            tables.swap(index, with_it);
            with_it += 1;
        }
    }
    tables.split_at_mut(with_it)
}
