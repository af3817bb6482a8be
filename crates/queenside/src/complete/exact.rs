//! Exhaustive search, as an exact cover: each open row and column needs one queen.

use std::ops::ControlFlow::{self, Break, Continue};

use super::lanes::Lanes;
use super::lists::Lists;
use super::open::FreeSquares;
use crate::Error;

const NODES_PER_STOP_CHECK: u64 = 1 << 10;
/// The most queens that are held for sorting, when boards are wanted in order.
const SORTED_QUEENS: usize = 1 << 16;

/// What a search does next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Next {
    /// This line has no free square.
    Dead,
    Solved,
    /// Try each free square of this line.
    Branch(usize),
}

/// The free squares under a stack of queens.
pub(super) trait State {
    /// Goes back to the first `depth` queens, adds one if given, and looks at what is left.
    fn step(&mut self, depth: usize, square: Option<u32>) -> Next;
    /// The free squares of a line after the last step, last first.
    fn free_on(&self, line: usize, take: impl FnMut(u32));
}

enum AnyState {
    Short(Lanes<u16>),
    Medium(Lanes<u32>),
    Long(Lanes<u64>),
    Lists(Lists),
}

macro_rules! with_state {
    ($any:expr, $state:ident => $body:expr) => {
        match $any {
            AnyState::Short($state) => $body,
            AnyState::Medium($state) => $body,
            AnyState::Long($state) => $body,
            AnyState::Lists($state) => $body,
        }
    };
}

/// Why a walk has paused.
pub(super) enum End {
    Found,
    Exhausted,
    Unfinished,
}

/// A depth-first search that can be left and taken up again.
struct Walk {
    /// Each a depth, and a square for the queen there; none for the root.
    to_try: Vec<(u32, Option<u32>)>,
    queens: Vec<u32>,
}

impl Walk {
    /// Below these queens, which the state must hold.
    fn below(queens: &[u32]) -> Self {
        Self { to_try: vec![(queens.len() as u32, None)], queens: queens.to_vec() }
    }

    /// Goes on for at most so many nodes.
    fn advance(
        &mut self,
        state: &mut impl State,
        nodes: &mut u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<End, Error> {
        while *nodes > 0 {
            let Some((depth, square)) = self.to_try.pop() else { return Ok(End::Exhausted) };
            *nodes -= 1;
            if nodes.is_multiple_of(NODES_PER_STOP_CHECK) && is_stopped() {
                return Err(Error::Stopped);
            }
            self.queens.truncate(depth as usize);
            self.queens.extend(square);
            match state.step(depth as usize, square) {
                Next::Dead => {}
                Next::Solved => return Ok(End::Found),
                Next::Branch(line) => state.free_on(line, |square| {
                    self.to_try.push((self.queens.len() as u32, Some(square)))
                }),
            }
        }
        Ok(End::Unfinished)
    }
}

pub(super) struct Exact {
    squares: FreeSquares,
    state: AnyState,
    walk: Walk,
}

impl Exact {
    pub fn new(squares: FreeSquares) -> Self {
        let lanes = Lanes::new(&squares).map(AnyState::Short);
        let lanes = lanes
            .or_else(|| Lanes::new(&squares).map(AnyState::Medium))
            .or_else(|| Lanes::new(&squares).map(AnyState::Long));
        Self {
            state: lanes.unwrap_or_else(|| AnyState::Lists(Lists::new(&squares))),
            squares,
            walk: Walk::below(&[]),
        }
    }

    /// Goes on from where it paused. It never restarts, since that slows refutations down.
    pub fn advance(
        &mut self,
        nodes: &mut u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<End, Error> {
        with_state!(&mut self.state, state => self.walk.advance(state, nodes, is_stopped))
    }

    /// The column of each open row, at a completion.
    pub fn columns(&self) -> Vec<u32> {
        let mut columns = vec![0; self.squares.rows];
        for [row, column, ..] in
            self.walk.queens.iter().map(|&square| self.squares.lines[square as usize])
        {
            columns[row as usize] = self.squares.columns[column as usize - self.squares.rows];
        }
        columns
    }

    pub fn count(&mut self, is_stopped: &dyn Fn() -> bool) -> Result<u128, Error> {
        let (mut total, mut nodes) = (0, u64::MAX);
        loop {
            match self.advance(&mut nodes, is_stopped)? {
                End::Found => total += 1,
                End::Exhausted => return Ok(total),
                // Centuries would not use up the nodes.
                End::Unfinished => return Err(Error::Stopped),
            }
        }
    }

    /// Visits all completions in lexicographic order. The fast search finds them in no order, so a
    /// part of the tree is sorted if it has few, and otherwise split by its top open row.
    pub fn in_order<Stop>(
        &mut self,
        is_stopped: &dyn Fn() -> bool,
        mut visit: impl FnMut(&[u32]) -> Result<ControlFlow<Stop>, Error>,
    ) -> Result<ControlFlow<Stop>, Error> {
        let (most, mut nodes) = (SORTED_QUEENS.div_ceil(self.squares.rows.max(1)), u64::MAX);
        let mut parts = Walk::below(&[]);
        while let Some((depth, square)) = parts.to_try.pop() {
            parts.queens.truncate(depth as usize);
            parts.queens.extend(square);
            with_state!(&mut self.state, state => state.step(depth as usize, square));
            self.walk = Walk::below(&parts.queens);

            let mut found = Vec::new();
            let mut end = self.advance(&mut nodes, is_stopped);
            while matches!(end, Ok(End::Found)) && found.len() < most {
                found.push(self.columns());
                end = self.advance(&mut nodes, is_stopped);
            }
            if let Ok(End::Found) = end {
                let row = parts.queens.len();
                with_state!(&mut self.state, state => {
                    state.step(row, None);
                    state.free_on(row, |square| parts.to_try.push((row as u32, Some(square))));
                });
                continue;
            }
            found.sort_unstable();
            for columns in found {
                if let Break(stop) = visit(&columns)? {
                    return Ok(Break(stop));
                }
                if is_stopped() {
                    return Err(Error::Stopped);
                }
            }
            let End::Exhausted = end? else { return Err(Error::Stopped) };
        }
        Ok(Continue(()))
    }
}

#[cfg(test)]
mod tests {
    use super::super::open::Open;
    use super::*;
    use crate::random::Random;
    use crate::{Instance, Square};

    #[test]
    fn every_kind_of_state_counts_what_the_lists_count() {
        let (mut random, mut total) = (Random::new(1), 0);
        for n in (4..=22).flat_map(|n| [n; 3]) {
            // About eight free squares a line, around a planted solution.
            let (mut instance, planted) =
                (Instance::new(n).unwrap(), crate::find_random(n, 1).unwrap().unwrap());
            for (row, column) in (0..n * n).map(|at| (at / n, at % n)) {
                if random.below(n) >= 7 && planted.columns()[row] as usize != column {
                    instance.block(Square::new(row, column)).unwrap();
                }
            }
            let squares =
                || Open::new(&instance).unwrap().unwrap().free_squares(&|| false).unwrap();
            let count = |state| {
                Exact { squares: squares(), state, walk: Walk::below(&[]) }
                    .count(&|| false)
                    .unwrap()
            };
            let plain = count(AnyState::Lists(Lists::new(&squares())));
            for backend in crate::backend::Detected::all() {
                // A few of these boards have a line too long for the short lanes.
                if let Some(short) = Lanes::on(backend, &squares()) {
                    assert_eq!(count(AnyState::Short(short)), plain);
                    total += plain;
                }
                assert_eq!(count(AnyState::Medium(Lanes::on(backend, &squares()).unwrap())), plain);
                assert_eq!(count(AnyState::Long(Lanes::on(backend, &squares()).unwrap())), plain);
            }
            assert!(plain >= 1);
        }
        assert!(total > 300);
    }
}
