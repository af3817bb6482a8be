//! A run of values side by side, and the pieces that it falls into where its separator changes.

use queenside_core::common::Error;

use crate::format::read::lex::Joint;
use crate::format::read::printed::cell::{self, Cell};

/// Cells with nothing but separators between them.
#[derive(Default)]
pub struct CellRun {
    pub cells: Vec<Cell>,
    /// Each joint that differs from the one before it, with the index of the cell that it precedes.
    changes: Vec<(usize, Joint)>,
}

/// Cells with one kind of joint between them.
pub struct Piece {
    pub cells: Vec<Cell>,
    pub joint: Joint,
    /// The joint between it and the piece before.
    pub after: Joint,
}

impl CellRun {
    /// `joint` is what stands before the cell.
    #[inline]
    pub fn push(&mut self, cell: Cell, joint: Joint) -> Result<(), Error> {
        cell::reserve(&mut self.cells, 1)?;
        if !self.cells.is_empty() && self.joint() != Some(joint) {
            self.changes.push((self.cells.len(), joint));
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Adds marks that touch the last cell.
    #[inline]
    pub fn extend(&mut self, mut marks: impl Iterator<Item = Cell>) -> Result<(), Error> {
        let Some(first) = marks.next() else { return Ok(()) };
        self.push(first, Joint::Touch)?;
        self.cells.extend(marks);
        Ok(())
    }

    /// The latest joint.
    #[inline]
    pub fn joint(&self) -> Option<Joint> {
        self.changes.last().map(|change| change.1)
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.changes.clear();
    }

    /// Empties a run that has one kind of joint.
    #[inline]
    pub fn take_whole(&mut self) -> Option<Piece> {
        if self.changes.len() > 1 {
            return None;
        }
        let joint = self.changes.pop().map_or(Joint::Space, |change| change.1);
        Some(Piece { cells: std::mem::take(&mut self.cells), joint, after: Joint::Space })
    }

    /// Empties the run. It is cut only where that leaves pieces of one length, as in `0,1 1,3`,
    /// and perhaps a coordinate at either end, as in `4 | . Q . . |`.
    pub fn take_pieces(&mut self) -> Vec<Piece> {
        let ends = self.changes.iter().skip(1).map(|change| change.0).chain([self.cells.len()]);
        let spans = self.changes.iter().zip(ends);
        let joints =
            spans.flat_map(|(&(start, joint), end)| std::iter::repeat_n(joint, end - start));
        let joints: Vec<Joint> = [Joint::Space].into_iter().chain(joints).collect();
        let cells = std::mem::take(&mut self.cells);
        self.clear();

        let joint = inner_joint(&cells, &joints);
        let mut pieces: Vec<Piece> = Vec::new();
        for (&cell, &before) in cells.iter().zip(&joints) {
            match pieces.last_mut().filter(|_| before == joint) {
                Some(piece) => piece.cells.push(cell),
                None => pieces.push(Piece { cells: vec![cell], joint, after: before }),
            }
        }
        let is_margin = |piece: &&Piece| match *cell::trim(&piece.cells) {
            [only] => only.is_coordinate() && piece.cells.len() == 1,
            ref others => others.is_empty(),
        };
        let start = pieces.iter().take_while(is_margin).count().min(pieces.len() - 1);
        let end = pieces.len() - pieces[start + 1..].iter().rev().take_while(is_margin).count();
        let core = &pieces[start..end];
        if joint == Joint::Touch && are_wide_squares(core, &pieces) {
            return vec![narrow(&pieces)];
        }
        // `...Q ....` is one row, with a space after its queen.
        let least =
            if joint == Joint::Touch && core[core.len() - 1].after == Joint::Space { 3 } else { 1 };
        if core.len() < least || core.iter().any(|piece| piece.cells.len() != core[0].cells.len()) {
            let cells = core.iter().flat_map(|piece| piece.cells.clone()).collect();
            let after = core[0].after;
            pieces.splice(start..end, [Piece { cells, joint, after }]);
        }
        pieces.retain(|piece| !cell::trim(&piece.cells).is_empty());
        pieces
    }
}

/// The joint that binds tightest: none at all, or else the commonest one between two values.
fn inner_joint(cells: &[Cell], joints: &[Joint]) -> Joint {
    use Joint::*;
    let between_values = |joint: &Joint| {
        let neighbours = cells.windows(2).zip(&joints[1..]);
        neighbours.filter(|(two, between)| *between == joint && !two.contains(&Cell::BLANK)).count()
    };
    let commonest = [Bar, Semicolon, Tab, Space, Comma].into_iter().max_by_key(between_values);
    match commonest.filter(|joint| between_values(joint) > 0) {
        _ if joints.contains(&Touch) => Touch,
        Some(joint) => joint,
        None => joints[joints.len() - 1],
    }
}

/// Whether each piece is one square that is drawn with several marks, as in `|_Q_|___|` and `-- Q --`.
fn are_wide_squares(core: &[Piece], all: &[Piece]) -> bool {
    let filled = || core.iter().filter(|piece| piece.cells != [Cell::BLANK]);
    let is_mostly_wide =
        2 * filled().filter(|piece| piece.cells.len() > 1).count() >= filled().count();
    let has_bars = all.iter().filter(|piece| piece.after == Joint::Bar).count() > 2;
    let is_narrower_than_row = |piece: &Piece| piece.cells.len() < core.len().min(4);
    is_mostly_wide && (has_bars || core.len() >= 3 && core.iter().all(is_narrower_than_row))
}

/// Each piece as one cell: its queen, or else the mark in its middle.
fn narrow(pieces: &[Piece]) -> Piece {
    let square = |piece: &Piece| {
        let queen = piece.cells.iter().find(|cell| cell.is_queen());
        *queen.unwrap_or(&piece.cells[piece.cells.len() / 2])
    };
    let cells: Vec<Cell> = pieces.iter().map(square).collect();
    // Markdown's `|---|---|` is a rule, even under rows whose empty squares are dashes.
    let is_rule = cell::trim(&cells).iter().all(|cell| cell.mark() == Some('-'));
    let outer = pieces[pieces.len() - 1].after;
    let joint = if is_rule && outer == Joint::Bar { Joint::Touch } else { outer };
    Piece { cells, joint, after: Joint::Space }
}

impl Piece {
    /// Whether its marks are only punctuation and names among numbers, as in `1 - 3 - 0` or `s1,1,3,0,2`.
    pub fn is_punctuated(&self) -> bool {
        let cells = cell::trim(&self.cells);
        if self.joint == Joint::Touch || cells.len() < 2 || self.is_drawn() {
            return false;
        }
        let count =
            |is_of_kind: fn(Cell) -> bool| cells.iter().filter(|&&cell| is_of_kind(cell)).count();
        let marks = count(|cell| !cell.fits_a_list());
        let is_named = cells[0].square().is_some() && !cells[0].is_queen();
        marks > 0
            && (is_named && count(|cell| cell.square().is_some()) == 1
                || count(Cell::is_numeric) >= marks
                    && (cells.len() < 4 || cell::filler(cells).is_none()))
    }

    /// Whether it has a queen or a blocked square among zeros or blank cells, as `0 X 0` and `3,,Q,` have.
    fn is_drawn(&self) -> bool {
        let count = |wanted: Cell| self.cells.iter().filter(|&&cell| cell == wanted).count();
        // The first cell may be an index.
        let is_binary = || {
            self.cells.len() > 2
                && self.cells[1..].iter().all(|cell| cell.number().is_none_or(|number| number <= 1))
        };
        self.cells.iter().any(|cell| cell.is_queen() || cell.is_blocked())
            && (count(Cell::BLANK) > self.edges() || count(Cell::of_number(0)) > 0 && is_binary())
    }

    /// How many of its blank cells are only the outside of a box.
    fn edges(&self) -> usize {
        if self.joint == Joint::Bar && self.cells[0] == Cell::BLANK { 2 } else { 0 }
    }

    /// Whether it is enough for a row of a board, or for a whole board. A shorter piece is a few loose
    /// values. `is_set_off` says that a line, a bracket or a string holds nothing else.
    #[inline]
    pub fn is_row(&self, is_set_off: bool) -> bool {
        let (len, filled) = (self.cells.len(), cell::trim(&self.cells));
        if filled.len() >= 4 {
            return true;
        }
        if filled.iter().all(|&cell| cell.is_numeric() || cell == Cell::BLANK) {
            let edges = self.edges();
            return match *filled {
                [] => len >= 2,
                // A sheet pads its total with blank cells.
                [only] => len >= 4 + edges && is_set_off && only <= Cell::of_number(len as u64),
                _ => len >= 4 + edges || filled.contains(&Cell::BLANK),
            };
        }
        match *filled {
            _ if filled.iter().filter(|cell| cell.square().is_some()).count() >= 2 => true,
            [only] if only.mark().is_none() => len >= 4 && is_set_off,
            _ if len >= 3 => true,
            _ if self.joint == Joint::Touch => is_set_off,
            _ => {
                let is_drawn = |cell: &Cell| cell.mark().is_some() && !cell.is_empty_row();
                is_set_off && filled.iter().any(is_drawn)
            }
        }
    }
}
