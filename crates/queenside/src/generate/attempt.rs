//! One attempt of each model. It places things until it has as many as wanted, or is stuck, and
//! returns them with the number of steps that it took.

use std::iter;

use queenside_core::common::Error;
use queenside_core::common::random::Random;

use super::room::Room;
use crate::board::{Line, Square};
use crate::complete::TakenDiagonals;

/// Random squares are tried this often for a queen, before all of them are gone through.
const GUESSES: usize = 1000;
/// An attempt that keeps squares free counts as stuck after this many steps. To place all queens of
/// the largest board takes a third of that, but to find that none of its squares fits would take hours.
const MAX_STEPS_WITH_ROOM: u64 = 50_000_000;

/// What an attempt has placed, in that order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Drawn {
    Queens(Vec<Square>),
    Blocks(Vec<Square>),
    /// As `Line::through` numbers them, which is also how the published files do.
    Diagonals(Vec<(Line, usize)>),
}

impl Drawn {
    pub fn len(&self) -> usize {
        match self {
            Self::Queens(squares) | Self::Blocks(squares) => squares.len(),
            Self::Diagonals(lines) => lines.len(),
        }
    }
}

/// Each queen goes on one of the squares that can take her, all equally likely.
pub(super) fn queens(
    n: usize,
    wanted: usize,
    min_free: usize,
    random: &mut Random,
) -> Result<(Drawn, u64), Error> {
    let mut open_rows: Vec<_> = (0..n).collect();
    let mut open_columns = open_rows.clone();
    let mut diagonals = TakenDiagonals::new(n)?;
    let mut room = (min_free > 0).then(|| Room::new(n, min_free));
    let mut queens = Vec::new();
    let mut steps = 0;
    while queens.len() < wanted {
        let open = open_rows.len();
        let mut try_place = |&(row, column): &(usize, usize)| {
            let queen = Square::new(open_rows[row], open_columns[column]);
            steps += 1;
            diagonals.spare(queen)
                && room.as_mut().is_none_or(|room| {
                    steps += 4 * n as u64;
                    let lines = Line::ALL.map(|kind| squares_of(kind, kind.through(queen, n), n));
                    steps <= MAX_STEPS_WITH_ROOM
                        && room.try_take(lines.into_iter().flatten(), Some(queen))
                })
        };
        let guesses = iter::repeat_with(|| (random.below(open), random.below(open)));
        let guessed = guesses.take(GUESSES.min(open.saturating_mul(open))).find(&mut try_place);
        let found = guessed.or_else(|| {
            let crossings = (0..open).flat_map(|row| (0..open).map(move |column| (row, column)));
            shuffled(crossings.collect(), random).find(&mut try_place)
        });
        let Some((row, column)) = found else { break };
        let queen = Square::new(open_rows.swap_remove(row), open_columns.swap_remove(column));
        diagonals.toggle(queen);
        queens.push(queen);
    }
    Ok((Drawn::Queens(queens), steps))
}

/// Goes through the squares in random order.
pub(super) fn blocks(
    n: usize,
    wanted: usize,
    min_free: usize,
    random: &mut Random,
) -> (Drawn, u64) {
    let mut room = Room::new(n, min_free);
    let squares = shuffled((0..(n * n) as u32).collect(), random)
        .map(|index| Square::new(index as usize / n, index as usize % n))
        .filter(|&square| room.try_take(iter::once(square), None));
    (Drawn::Blocks(squares.take(wanted).collect()), 4 * (n * n) as u64)
}

/// Goes through the diagonals of each direction in random order. A coin says which direction is next.
pub(super) fn diagonals(
    n: usize,
    wanted: usize,
    min_free: usize,
    random: &mut Random,
) -> (Drawn, u64) {
    let mut room = Room::new(n, min_free);
    let mut untried = [Line::Diagonal, Line::AntiDiagonal].map(|kind| {
        let lines = (0..(2 * n).saturating_sub(1)).map(|number| (kind, number));
        shuffled(lines.collect(), random).collect::<Vec<_>>()
    });
    let lines = iter::from_fn(|| {
        let coin = random.below(2);
        untried[coin].pop().or_else(|| untried[1 - coin].pop())
    });
    let lines = lines.filter(|&(kind, number)| room.try_take(squares_of(kind, number, n), None));
    (Drawn::Diagonals(lines.take(wanted).collect()), 4 * (n * n + 8 * n) as u64)
}

/// The items in random order. Each is drawn only when it is asked for.
fn shuffled<T>(mut items: Vec<T>, random: &mut Random) -> impl Iterator<Item = T> {
    iter::from_fn(move || (!items.is_empty()).then(|| items.swap_remove(random.below(items.len()))))
}

/// The squares of a line, as `Line::through` numbers it.
pub(super) fn squares_of(kind: Line, number: usize, n: usize) -> impl Iterator<Item = Square> {
    (0..n).filter_map(move |at| {
        let (row, column) = match kind {
            Line::Row => (number, at),
            Line::Column => (at, number),
            Line::Diagonal => (at, (at + n - 1).checked_sub(number)?),
            Line::AntiDiagonal => (at, number.checked_sub(at)?),
        };
        (column < n).then(|| Square::new(row, column))
    })
}
