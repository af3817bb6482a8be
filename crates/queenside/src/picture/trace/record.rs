//! The steps of a search as text. In `web/page/src`, `tree/recording.js` and `walk/recording.js`
//! read it.
//!
//! A row or column is one character of `COORDINATES`, and a board is one for each row.
//!
//! A step of a systematic search is three characters: its kind, a row and a column.
//!
//! The steps of a local search have a space after each, and commas between their fields:
//!
//! | Step | Fields |
//! |---|---|
//! | Start, restart | `S` or `R` and the board; the cost |
//! | Move, rejected move | `M` or `X` and the square; the cost with the queen there; any temperature |
//! | Population | `G`; the number of members; their mean cost; the best of them |
//!
//! A member is its board and cost, and then any parents, cut and mutated row, with colons between.

use std::fmt::Write;
use std::ops::ControlFlow::{self, Break, Continue};

use queenside_core::common::Error;

use crate::board::{Line, Square};
use crate::classroom::local::{Action, Member, Solver, State, Step};
use crate::classroom::{Event, Search};

/// This keeps every page under a megabyte. It is 300,000 steps of a systematic search.
const MAX_BYTES: usize = 900_000;
/// Nobody reads further down a population.
const MAX_MEMBERS: usize = 100;
/// `squares.js` has the same.
const COORDINATES: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

#[derive(Clone, Debug, Default)]
pub(super) struct Recording {
    pub text: String,
    pub steps: usize,
    pub is_complete: bool,
    /// Whether a local search gave up at its limit on steps.
    pub is_out_of_steps: bool,
}

impl Recording {
    pub fn of_search(n: usize, search: Search) -> Result<Self, Error> {
        let mut recording = Self::default();
        let end = search.run(n, |event| recording.push(&encode_event(event)))?;
        Ok(Self { is_complete: end.is_continue(), ..recording })
    }

    pub fn of_local_search(solver: &Solver<'_>) -> Result<Self, Error> {
        Error::check_size(solver.size(), COORDINATES.len(), "a trace")?;
        let mut recording = Self::default();
        let run = solver.watch(|step| recording.push(&encode_step(step)))?.continue_value();
        let is_out_of_steps = run.as_ref().is_some_and(|run| run.is_out_of_steps());
        Ok(Self { is_complete: run.is_some(), is_out_of_steps, ..recording })
    }

    /// Answers `Break` if there is no room for the step.
    fn push(&mut self, step: &str) -> ControlFlow<()> {
        if self.text.len() + step.len() > MAX_BYTES {
            return Break(());
        }
        self.text += step;
        self.steps += 1;
        Continue(())
    }
}

fn encode_event(event: Event<'_>) -> String {
    let nowhere = Square::new(0, 0);
    let (kind, square) = match event {
        Event::Try(square) => ('T', square),
        Event::Place(square) => ('P', square),
        Event::Remove(square) => ('R', square),
        Event::Solution(_) => ('S', nowhere),
        Event::Refuse(square, Line::Row) => ('r', square),
        Event::Refuse(square, Line::Column) => ('c', square),
        Event::Refuse(square, Line::Diagonal) => ('d', square),
        Event::Refuse(square, Line::AntiDiagonal) => ('a', square),
        // They are the squares that no queen attacks, which the page can see for itself.
        Event::Domains(_) => ('D', nowhere),
        // H is for horizontal, and V for vertical.
        Event::Choose(Line::Row, row) => ('H', Square::new(row, 0)),
        Event::Choose(_, column) => ('V', Square::new(0, column)),
        Event::DeadEnd(Line::Row, row) => ('h', Square::new(row, 0)),
        Event::DeadEnd(_, column) => ('v', Square::new(0, column)),
    };
    format!("{kind}{}", encode_square(square))
}

fn encode_step(step: Step<'_>) -> String {
    let state = step.state();
    let encode_move = |kind: char, to: Square| {
        let cost = state.cost_after(to).expect("a move stays on the board");
        format!("{kind}{},{cost}", encode_square(to))
    };
    let mut text = match step.action() {
        Action::Start if step.population().is_empty() => {
            format!("S{},{}", encode_board(state), state.cost())
        }
        Action::Start | Action::Breed => encode_population(step.population()),
        Action::Restart => format!("R{},{}", encode_board(state), state.cost()),
        Action::Move { to, .. } => encode_move('M', to),
        Action::Reject { to, .. } => encode_move('X', to),
    };
    if let Some(temperature) = step.temperature() {
        let _ = write!(text, ",{temperature:.3e}");
    }
    text + " "
}

fn encode_population(population: &[Member]) -> String {
    let total: u64 = population.iter().map(|member| member.state().cost()).sum();
    let mut text = format!("G,{},{:.1}", population.len(), total as f64 / population.len() as f64);
    for member in population.iter().take(MAX_MEMBERS) {
        let _ = write!(text, ",{}:{}", encode_board(member.state()), member.state().cost());
        if let Some(birth) = member.birth() {
            let [first, second] = birth.parents;
            let _ = write!(text, ":{first}:{second}:{}", birth.cut);
            if let Some(row) = birth.mutated_row {
                let _ = write!(text, ":{row}");
            }
        }
    }
    text
}

fn encode_board(state: &State) -> String {
    state.columns().iter().map(|&column| char::from(COORDINATES[column as usize])).collect()
}

fn encode_square(square: Square) -> String {
    [square.row(), square.column()].iter().map(|&line| char::from(COORDINATES[line])).collect()
}
