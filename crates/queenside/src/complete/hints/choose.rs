//! Choosing the next step. The first of these that applies is taken:
//!
//! 1. On a dead board, queens are taken back.
//! 2. A forced queen is placed.
//! 3. In a line whose squares all *fail at once* but one, a square is ruled out. To fail at once is
//!    to lead to a dead end by forced queens alone.
//! 4. If completions differ in the narrowest line, one of its squares is chosen.
//! 5. If crossing out squares that fail at once comes to force a queen, the first of those is ruled out.
//! 6. A square of a narrow line is ruled out by cases.
//!
//! What must hold: a hint depends on the board alone, and the hints for a puzzle never need more
//! than its level allows.

use std::fmt;
use std::iter::FusedIterator;

use queenside_core::common::Error;

use super::hint::Hint;
use super::{MAX_SIZE, TOO_LARGE};
use crate::board::{Instance, Solution, Square};
use crate::complete::cases::{self, Choices, Layout, Position};
use crate::complete::completer::Completer;
use crate::complete::crew::Crew;
use crate::complete::open::Open;
use crate::complete::problem;
use crate::complete::reason::{Cases, Reason};

/// How many of the narrowest lines are compared for the one that is cheapest to narrow down.
const LINES_COMPARED: usize = 4;
/// The work of the search for the reason against one square, in nanoseconds.
const WORK_PER_SQUARE: u64 = 10_000_000;

impl<'a> Completer<'a> {
    /// The next step on the board, with its reason. It is the first of the [`hints`](Self::hints).
    ///
    /// ```
    /// use queenside::{Board, Completer, Square};
    ///
    /// let mut board = Board::new(4);
    /// board.place(Square::new(0, 1)).unwrap();
    /// assert_eq!(
    ///     Completer::for_board(&board).hint()?.to_string(),
    ///     "place a queen on row 1, column 3: it is the only free square of row 1"
    /// );
    /// # Ok::<(), queenside::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the size is past 128, the threads are not to be had, or the search is [stopped](Error::Stopped).
    pub fn hint(&self) -> Result<Hint, Error> {
        self.hints()?.next_hint()
    }

    /// All the steps to the end, each worked out as it is asked for. The last is [`Hint::Solved`],
    /// [`Hint::Impossible`] or an error. A time limit runs from this call.
    ///
    /// # Errors
    ///
    /// If the size is past 128, or the number of threads is out of range.
    pub fn hints(&self) -> Result<Hints<'a>, Error> {
        if self.size() > MAX_SIZE {
            return Err(TOO_LARGE);
        }
        let (instance, crew) = self.start()?;
        let moves = instance.queens().collect();
        Ok(Hints { board: instance.into_owned(), moves, crew, has_ended: false })
    }
}

/// The iterator of [`Completer::hints`].
#[must_use = "hints are lazy, and are worked out only when they are read"]
pub struct Hints<'a> {
    board: Instance,
    /// The queens that may be taken back, the earliest first.
    moves: Vec<Square>,
    crew: Crew<'a>,
    has_ended: bool,
}

impl Hints<'_> {
    /// Says which queens are the player's own, in the order of placing. Only those are taken back,
    /// and the later the sooner. By default they are all the queens, from the top row down.
    pub fn moves(self, moves: impl IntoIterator<Item = Square>) -> Self {
        let is_on_board = |square: &Square| self.board.queens().any(|queen| queen == *square);
        Self { moves: moves.into_iter().filter(is_on_board).collect(), ..self }
    }

    /// Says which puzzle the board is an attempt at. Its queens, blocked squares and excluded
    /// diagonals are added to the board, and its queens are never taken back.
    ///
    /// # Errors
    ///
    /// If the puzzle is of another size.
    pub fn given(mut self, puzzle: &Instance) -> Result<Self, Error> {
        if puzzle.size() != self.board.size() {
            return Err(Error::Options("the board and its puzzle are of different sizes"));
        }
        self.board.overlay(puzzle);
        self.moves.retain(|&own| puzzle.queens_in(own.row()).all(|given| given != own));
        Ok(self)
    }

    /// The board after the hints so far. The squares that they ruled out are blocked.
    pub fn board(&self) -> &Instance {
        &self.board
    }

    fn next_hint(&self) -> Result<Hint, Error> {
        self.crew.stop.check()?;
        match problem::decide(&self.board, &self.crew)? {
            Ok(completion) => self.step_towards(completion),
            Err(reason) => {
                let reason = problem::simplest(reason, &self.board, &self.crew)?;
                Ok(match self.queens_to_take_back()? {
                    Some(queens) => Hint::TakeBack { queens, reason },
                    None => Hint::Impossible { reason },
                })
            }
        }
    }

    fn queens_to_take_back(&self) -> Result<Option<Vec<Square>>, Error> {
        let is_alive = |board: &Instance| Ok(problem::decide(board, &self.crew)?.is_ok());
        let without = |queens: &[Square]| {
            let mut board = self.board.clone();
            board.retain_queens(|queen| !queens.contains(&queen));
            board
        };
        let mut kept = without(&self.moves);
        if !is_alive(&kept)? {
            return Ok(None);
        }
        // With two queens too many, no single one is enough.
        if self.board.queens().count() <= self.board.size() + 1 {
            for &queen in self.moves.iter().rev() {
                if is_alive(&without(&[queen]))? {
                    return Ok(Some(vec![queen]));
                }
            }
        }
        // Each queen stays if it fits with those that stayed before it.
        let mut misplaced = Vec::new();
        for &queen in &self.moves {
            let mut with_queen = kept.clone();
            with_queen.add_queen(queen)?;
            if is_alive(&with_queen)? { kept = with_queen } else { misplaced.push(queen) }
        }
        Ok::<_, Error>(Some(misplaced))
    }

    fn step_towards(&self, completion: Solution) -> Result<Hint, Error> {
        let open = Open::new(&self.board)?.expect("the queens of a completion are at peace");
        let layout = Layout::new(&open).ok_or(TOO_LARGE)?;
        let at = Position::new(&open, &layout);
        let lines = at.narrowest_first();
        let Some(&narrowest) = lines.first() else {
            return Ok(Hint::Solved { solution: completion });
        };
        let is_right =
            |square: &Square| completion.columns()[square.row()] as usize == square.column();
        let wrong = |line: Choices| at.squares(line).filter(|square| !is_right(square));
        let square = at.squares(narrowest).find(is_right).expect("a completion fills every line");
        if narrowest.count() == 1 {
            return Ok(Hint::Forced { square, line: narrowest.line });
        }

        let fails_at_once = |square: &Square| at.fails_at_once(*square);
        let with_squares = |&line: &Choices| (line, wrong(line).collect());
        let easy = lines.iter().filter(|&&line| wrong(line).all(|square| fails_at_once(&square)));
        if let Some(hint) = self.cheapest(&at, easy.map(with_squares))? {
            return Ok(hint);
        }
        let mut elsewhere = self.board.clone();
        elsewhere.block(square)?;
        if problem::decide(&elsewhere, &self.crew)?.is_ok() {
            return Ok(Hint::Choice { square, line: narrowest.line });
        }
        let hint = match squares_to_cross_out(&at) {
            Some(squares) => {
                let has_first = |line: &&Choices| at.squares(**line).any(|at| at == squares[0]);
                let line = lines.iter().find(has_first).expect("a free square is in an open line");
                self.cheapest(&at, std::iter::once((*line, vec![squares[0]])))?
            }
            None => self.cheapest(&at, lines.iter().map(with_squares))?,
        };
        hint.map_or_else(|| self.rule_out_by_solver(narrowest, wrong(narrowest)), Ok)
    }

    /// Finds the line whose squares, all together, have the smallest reasons against them, and rules
    /// out the easiest of those squares. `None` if each line has a square with no reason by cases.
    fn cheapest(
        &self,
        at: &Position<'_>,
        lines: impl Iterator<Item = (Choices, Vec<Square>)>,
    ) -> Result<Option<Hint>, Error> {
        let size = |cases: &Cases| (cases.dead_ends(), cases.lines_to_look_at());
        let against = |square| {
            self.crew.stop.check().ok()?;
            Some((square, cases::smallest(&at.with_queen(square), WORK_PER_SQUARE)?))
        };
        let mut refuted = Vec::new();
        for (line, squares) in lines.take(LINES_COMPARED) {
            if let Some(reasons) = squares.into_iter().map(against).collect::<Option<Vec<_>>>() {
                refuted.push((line, reasons));
            }
        }
        // A stop must not pass for a square that has no reason.
        self.crew.stop.check()?;
        let cheapest = refuted.into_iter().min_by_key(|(_, reasons)| {
            let sizes = reasons.iter().map(|(_, cases)| size(cases));
            sizes.fold((0, 0), |sum, size| (sum.0 + size.0, sum.1 + size.1))
        });
        let Some((line, reasons)) = cheapest else { return Ok(None) };
        let easiest = reasons.into_iter().min_by_key(|(_, cases)| size(cases));
        let (square, cases) = easiest.expect("each line comes with a square");
        let reason = Reason::by_cases(&self.with_queen(square)?, cases)?;
        Ok(Some(rule_out(square, line, reason)))
    }

    /// For squares that are known to be in no completion, where no short reason shows it.
    fn rule_out_by_solver(
        &self,
        line: Choices,
        mut squares: impl Iterator<Item = Square>,
    ) -> Result<Hint, Error> {
        let square = squares.next().expect("a line that is not forced has a second square");
        let board = self.with_queen(square)?;
        let Err(reason) = problem::decide(&board, &self.crew)? else {
            return Err(Error::CheckFailed("two searches disagree on a square"));
        };
        Ok(rule_out(square, line, problem::simplest(reason, &board, &self.crew)?))
    }

    fn with_queen(&self, square: Square) -> Result<Instance, Error> {
        let mut board = self.board.clone();
        board.add_queen(square)?;
        Ok(board)
    }
}

fn rule_out(square: Square, line: Choices, reason: Reason) -> Hint {
    Hint::RuleOut { square, line: line.line, left: line.count() - 1, reason }
}

/// Squares that each fail at once when those before are crossed out, and after which a queen is
/// forced. None of them is needless. `None` if that kind of step forces no queen.
fn squares_to_cross_out(at: &Position<'_>) -> Option<Vec<Square>> {
    let has_forced_queen = |at: &Position<'_>| at.lines().iter().any(|line| line.count() == 1);
    let (mut after, mut squares) = (at.clone(), Vec::new());
    while !has_forced_queen(&after) {
        let before = squares.len();
        for square in after.free_squares() {
            if !has_forced_queen(&after) && after.fails_at_once(square) {
                after.cross_out(square);
                squares.push(square);
            }
        }
        if squares.len() == before {
            return None;
        }
    }
    let are_enough = |squares: &[Square]| {
        let mut after = at.clone();
        for &square in squares {
            if !after.fails_at_once(square) {
                return false;
            }
            after.cross_out(square);
        }
        has_forced_queen(&after)
    };
    for index in (0..squares.len()).rev() {
        let fewer = [&squares[..index], &squares[index + 1..]].concat();
        if are_enough(&fewer) {
            squares = fewer;
        }
    }
    Some(squares)
}

impl Iterator for Hints<'_> {
    type Item = Result<Hint, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let hint = self.next_hint().and_then(|hint| hint.apply(&mut self.board).map(|()| hint));
        self.has_ended = matches!(hint, Err(_) | Ok(Hint::Solved { .. } | Hint::Impossible { .. }));
        Some(hint)
    }
}

impl FusedIterator for Hints<'_> {}

impl fmt::Debug for Hints<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hints").field("board", &self.board).finish_non_exhaustive()
    }
}
