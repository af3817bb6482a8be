//! The checker of certificates. It reads the instance itself, counts in exact integers, and shares
//! no code with the solvers. `Reason` states the rules, and why they prove what they do.

use queenside_core::common::error::{self, Error};

use super::{Cases, ForcedQueen, WeightedLine};
use crate::board::{Instance, Line, Square};

/// Whether the forced queens and the weights prove that the instance has no completion.
pub(super) fn is_proof(
    instance: &Instance,
    forced: &[ForcedQueen],
    lines: &[WeightedLine],
) -> Result<bool, Error> {
    let mut board = Checker::new(instance)?;
    for queen in forced {
        if !board.is_forced(queen) {
            return Ok(false);
        }
        board.place(queen.square);
    }
    Ok(lines.iter().map(|line| i128::from(line.weight)).sum::<i128>() < 0
        && lines.iter().all(|line| board.set_weight(line))
        && board.no_free_square_is_negative(lines))
}

/// Whether the cases prove that the instance has no completion.
pub(super) fn is_proof_by_cases(instance: &Instance, cases: &Cases) -> Result<bool, Error> {
    Ok(Checker::new(instance)?.is_refuted_by(cases))
}

/// The open rows and columns, and the free squares in reading order.
type Left = (Vec<(Line, usize)>, Vec<Square>);

/// What is left of the instance once these queens are placed. `None` if one of them is not forced.
pub(super) fn what_is_left(
    instance: &Instance,
    forced: &[ForcedQueen],
) -> Result<Option<Left>, Error> {
    let mut board = Checker::new(instance)?;
    for queen in forced {
        if !board.is_forced(queen) {
            return Ok(None);
        }
        board.place(queen.square);
    }
    let [rows, columns] = [Line::Row, Line::Column].map(|kind| {
        let is_open = |&number: &usize| !board.has_queen[board.index(kind, number)];
        (0..board.n).filter(is_open).map(|number| (kind, number)).collect::<Vec<_>>()
    });
    let crossings = |&(_, row)| columns.iter().map(move |&(_, column)| Square::new(row, column));
    let free = rows.iter().flat_map(crossings).filter(|&square| board.is_free(square)).collect();
    Ok(Some(([rows, columns].concat(), free)))
}

/// The tables hold 2n lines of each kind.
struct Checker<'a> {
    instance: &'a Instance,
    n: usize,
    has_queen: Vec<bool>,
    is_excluded: Vec<bool>,
    weights: Vec<i64>,
    /// The rows, and the columns, that have no given queen.
    open: [Vec<usize>; 2],
}

impl<'a> Checker<'a> {
    fn new(instance: &'a Instance) -> Result<Self, Error> {
        let n = instance.size();
        let mut board = Self {
            instance,
            n,
            has_queen: error::zeroed(8 * n)?,
            is_excluded: error::zeroed(8 * n)?,
            weights: error::zeroed(8 * n)?,
            open: Default::default(),
        };
        instance.queens().for_each(|queen| board.place(queen));
        for (kind, number) in instance.excluded_lines() {
            let index = board.index(kind, number);
            board.is_excluded[index] = true;
        }
        board.open = [Line::Row, Line::Column].map(|kind| {
            (0..n).filter(|&number| !board.has_queen[board.index(kind, number)]).collect()
        });
        Ok(board)
    }

    fn index(&self, kind: Line, number: usize) -> usize {
        2 * self.n * kind as usize + number
    }

    fn lines_through(&self, square: Square) -> [usize; 4] {
        Line::ALL.map(|kind| self.index(kind, kind.through(square, self.n)))
    }

    fn is_on_board(&self, square: Square) -> bool {
        square.row() < self.n && square.column() < self.n
    }

    fn place(&mut self, queen: Square) {
        for line in self.lines_through(queen) {
            self.has_queen[line] = true;
        }
    }

    fn is_free(&self, square: Square) -> bool {
        let is_usable = |&line: &usize| !self.has_queen[line] && !self.is_excluded[line];
        self.lines_through(square).iter().all(is_usable)
            && !self.instance.is_blocked_by_itself(square)
    }

    fn is_forced(&self, &ForcedQueen { square, only_one_in }: &ForcedQueen) -> bool {
        let is_no_rival = |other| other == square || !self.is_free(other);
        let [rows, columns] = &self.open;
        self.is_on_board(square)
            && self.is_free(square)
            && match only_one_in {
                Line::Row => columns.iter().all(|&at| is_no_rival(Square::new(square.row(), at))),
                Line::Column => {
                    rows.iter().all(|&at| is_no_rival(Square::new(at, square.column())))
                }
                // A diagonal need not have a queen at all.
                _ => false,
            }
    }

    /// Takes off a queen that was placed on a free square.
    fn take_off(&mut self, queen: Square) {
        for line in self.lines_through(queen) {
            self.has_queen[line] = false;
        }
    }

    /// If the answer is yes, the board is left as it was.
    fn is_refuted_by(&mut self, Cases { forced, line, cases }: &Cases) -> bool {
        for queen in forced {
            if !self.is_forced(queen) {
                return false;
            }
            self.place(queen.square);
        }
        if line.index() >= self.n || self.has_queen[self.index(line.kind(), line.index())] {
            return false;
        }
        let across = &self.open[usize::from(line.kind() == Line::Row)];
        let free = across.iter().map(|&place| line.square_at(place)).filter(|&at| self.is_free(at));
        if !free.eq(cases.iter().map(|(square, _)| *square)) {
            return false;
        }
        for (queen, rest) in cases {
            self.place(*queen);
            if !self.is_refuted_by(rest) {
                return false;
            }
            self.take_off(*queen);
        }
        forced.iter().for_each(|queen| self.take_off(queen.square));
        true
    }

    /// Refuses a second weight for a line, and a negative one for a line that needs no queen.
    fn set_weight(&mut self, line: &WeightedLine) -> bool {
        if !self.is_on_board(line.first_square) {
            return false;
        }
        let index = self.lines_through(line.first_square)[line.kind as usize];
        let needs_queen = matches!(line.kind, Line::Row | Line::Column) && !self.has_queen[index];
        std::mem::replace(&mut self.weights[index], line.weight) == 0
            && (line.weight >= 0 || needs_queen)
    }

    /// A negative square lies on a negative line. Each other line through it must be *light*: too
    /// light to make up for the most negative row and column together. So it is enough to look
    /// where the negative lines cross the light ones of one kind, the kind that has fewest.
    fn no_free_square_is_negative(&self, lines: &[WeightedLine]) -> bool {
        let negative = |kind| lines.iter().filter(move |line| line.kind == kind && line.weight < 0);
        let least = |kind| i128::from(negative(kind).map(|line| line.weight).min().unwrap_or(0));
        let heavy = -least(Line::Row) - least(Line::Column);
        let light_lines = |kind| -> Vec<usize> {
            let is_light = |&number: &usize| {
                let index = self.index(kind, number);
                !self.has_queen[index]
                    && !self.is_excluded[index]
                    && i128::from(self.weights[index]) < heavy
            };
            let is_straight = matches!(kind, Line::Row | Line::Column);
            (0..if is_straight { self.n } else { 2 * self.n - 1 }).filter(is_light).collect()
        };
        let is_negative_and_free = |square| {
            let weights = self.lines_through(square).map(|line| i128::from(self.weights[line]));
            weights.iter().sum::<i128>() < 0 && self.is_free(square)
        };
        [Line::Row, Line::Column].into_iter().filter(|&kind| least(kind) < 0).all(|kind| {
            let others = Line::ALL.into_iter().filter(|&other| other != kind);
            let (other, light) = others
                .map(|other| (other, light_lines(other)))
                .min_by_key(|(_, light)| light.len())
                .expect("there are three other kinds");
            negative(kind).all(|line| {
                let mut crossings =
                    light.iter().filter_map(|&number| self.crossing(line, other, number));
                !crossings.any(is_negative_and_free)
            })
        })
    }

    /// Where a row or column meets a line of another kind, if that is on the board.
    fn crossing(&self, line: &WeightedLine, kind: Line, number: usize) -> Option<Square> {
        let along = |steps| match line.kind {
            Line::Row => Square::new(line.first_square.row(), steps),
            _ => Square::new(steps, line.first_square.column()),
        };
        // Each step along the line changes the number of the crossing line by 1.
        let steps = kind.through(along(0), self.n).abs_diff(number);
        (steps < self.n && kind.through(along(steps), self.n) == number).then(|| along(steps))
    }
}
