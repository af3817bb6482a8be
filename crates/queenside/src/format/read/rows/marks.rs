//! What the marks of a drawing stand for.
//!
//! Some marks have one meaning everywhere. The others get theirs from how often they stand in the
//! sample, and only where that cannot change an answer without anyone noticing.

use std::collections::BTreeMap;

use super::cell::Cell;
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::options::{Meaning, Options, Purpose};

const STAR: Cell = Cell::of_char('*');

pub fn is_usual_queen(cell: Cell) -> bool {
    // Some programs number their queens: `Q3`.
    let is_numbered = cell.square().is_some_and(|(file, _)| file == u32::from(b'q' - b'a'));
    cell == Cell::TRUE
        || cell.number() == Some(1)
        || matches!(cell.mark(), Some('Q' | 'q' | '♕' | '♛' | '👑'))
        || is_numbered
}

pub fn is_usual_empty(cell: Cell) -> bool {
    cell.is_blank()
        || [Cell::FALSE, Cell::MISSING].contains(&cell)
        || cell.number() == Some(0)
        || matches!(cell.mark(), Some('.' | '_' | '-' | '+' | '·' | '□'))
}

fn usual_meaning(cell: Cell) -> Option<Meaning> {
    if is_usual_queen(cell) {
        Some(Meaning::Queen)
    } else if is_usual_empty(cell) {
        Some(Meaning::Empty)
    } else {
        matches!(cell.mark(), Some('X' | 'x' | '#')).then_some(Meaning::Blocked)
    }
}

/// The meaning of each mark of one text.
#[derive(Clone, Debug)]
pub struct Marks {
    /// The marks of the sample and of the caller, the commonest first. `None` is a mark in doubt.
    meanings: Vec<(Cell, Option<Meaning>)>,
    purpose: Purpose,
    has_queen: bool,
}

impl Marks {
    /// `counts` says how often each mark stands in so many `rows`.
    pub fn new(counts: &BTreeMap<Cell, usize>, rows: usize, options: &Options) -> Self {
        let named: BTreeMap<Cell, Meaning> =
            options.marks.iter().map(|&(mark, meaning)| (Cell::of_char(mark), meaning)).collect();
        let mut cells: Vec<Cell> = counts.keys().copied().collect();
        cells.sort_by_key(|cell| std::cmp::Reverse(counts[cell]));
        cells.extend(named.keys().filter(|cell| !counts.contains_key(cell)));

        let meaning_of = |cell: Cell| named.get(&cell).copied().or(usual_meaning(cell));
        let meanings: Vec<_> = cells.iter().map(|&cell| (cell, meaning_of(cell))).collect();
        let has_queen = meanings.iter().any(|&(_, meaning)| meaning == Some(Meaning::Queen));
        let mut marks = Self { meanings, purpose: options.purpose, has_queen };

        if options.purpose == Purpose::Verify && !has_queen {
            let is_open = |cell: &Cell| !named.contains_key(cell) && !is_usual_empty(*cell);
            marks.find_queen(counts.iter().filter(|(cell, _)| is_open(cell)), rows);
        }
        let has_empty = marks.with_meaning(Meaning::Empty).any(|cell| counts.contains_key(&cell));
        let in_doubt = marks.meanings.iter().filter(|(_, meaning)| meaning.is_none()).count();
        for index in 0..marks.meanings.len() {
            let (cell, meaning) = marks.meanings[index];
            let count = counts.get(&cell).copied().unwrap_or(0);
            // The one mark that can be the empty square, or one of a chequered board's two.
            let is_only_empty = !has_empty && in_doubt == 1;
            let is_frequent = options.purpose == Purpose::Verify && 2 * count >= 3 * rows;
            let is_empty = cell.mark().is_some_and(|mark| mark != char::REPLACEMENT_CHARACTER)
                && (is_only_empty || is_frequent);
            marks.meanings[index].1 =
                meaning.or(is_empty.then_some(Meaning::Empty)).or(marks.without_sample(cell));
        }
        marks
    }

    /// Takes for the queen the one mark that stands about once a row.
    fn find_queen<'a>(&mut self, open: impl Iterator<Item = (&'a Cell, &'a usize)>, rows: usize) {
        let is_once_a_row = |count: usize| 2 * count >= rows && 2 * count < 3 * rows;
        let found: Vec<Cell> =
            open.filter(|entry| is_once_a_row(*entry.1)).map(|entry| *entry.0).collect();
        self.has_queen = found.len() == 1;
        for (_, meaning) in self.meanings.iter_mut().filter(|(cell, _)| found.contains(cell)) {
            *meaning = self.has_queen.then_some(Meaning::Queen);
        }
    }

    /// The meaning that a mark has however often it stands.
    fn without_sample(&self, cell: Cell) -> Option<Meaning> {
        match self.purpose {
            // A matrix may number its queens.
            Purpose::Verify if cell.is_number() => Some(Meaning::Queen),
            _ if cell == STAR && self.has_queen => Some(Meaning::Empty),
            _ => None,
        }
    }

    /// Whether the mark stands in the sample, or the caller has named it.
    #[inline]
    pub fn knows(&self, cell: Cell) -> bool {
        self.meanings.iter().any(|&(known, _)| known == cell)
    }

    /// How many marks it knows.
    pub fn len(&self) -> usize {
        self.meanings.len()
    }

    /// The commonest mark, if it is an empty square.
    pub fn background(&self) -> Option<Cell> {
        self.meanings.first().filter(|entry| entry.1 == Some(Meaning::Empty)).map(|entry| entry.0)
    }

    #[inline]
    pub fn meaning(&self, cell: Cell) -> Option<Meaning> {
        match self.meanings.iter().find(|&&(known, _)| known == cell) {
            Some(&(_, meaning)) => meaning,
            None => usual_meaning(cell).or(self.without_sample(cell)),
        }
    }

    /// The error for a mark without a meaning.
    pub fn refuse(&self, cell: Cell, line: usize) -> ReadError {
        if cell.mark() == Some(char::REPLACEMENT_CHARACTER) {
            return ReadError::at(line, "the row is not UTF-8; save the file in that encoding");
        }
        let cause = format!("{cell} could be a queen, a blocked square or an empty one");
        ReadError::needing(Needs::Marks, line, cause)
    }

    fn with_meaning(&self, wanted: Meaning) -> impl Iterator<Item = Cell> {
        self.meanings.iter().filter(move |entry| entry.1 == Some(wanted)).map(|entry| entry.0)
    }

    fn names(&self, meaning: Meaning) -> Vec<String> {
        let mut names: Vec<String> =
            self.with_meaning(meaning).map(|cell| cell.to_string()).collect();
        names.dedup();
        names.truncate(4);
        names
    }

    /// Such as "`Q` a queen, `.` an empty square".
    pub fn in_words(&self) -> String {
        let kinds = [
            (Meaning::Queen, "a queen"),
            (Meaning::Blocked, "a blocked square"),
            (Meaning::Empty, "an empty square"),
        ];
        let parts = kinds.into_iter().filter_map(|(meaning, words)| {
            let names = self.names(meaning);
            (!names.is_empty()).then(|| format!("{} for {words}", names.join(" or ")))
        });
        parts.collect::<Vec<_>>().join(", and ")
    }

    /// What a user should be told even if all goes well.
    pub fn remarks(&self, options: &Options) -> Vec<String> {
        let is_named =
            |cell: Cell| options.marks.iter().any(|entry| Cell::of_char(entry.0) == cell);
        let guessed_queen = self
            .with_meaning(Meaning::Queen)
            .find(|&cell| !is_usual_queen(cell) && !is_named(cell) && !cell.is_number())
            .map(|queen| format!("took {queen} for the queen, since it stands about once a row"));
        let empties = self.names(Meaning::Empty);
        let is_all_named = self.with_meaning(Meaning::Empty).all(is_named);
        let several_empties = (empties.len() > 1 && !is_all_named)
            .then(|| format!("read {} as empty squares", empties.join(" and ")));
        guessed_queen.into_iter().chain(several_empties).collect()
    }
}
