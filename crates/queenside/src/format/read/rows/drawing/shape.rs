//! How the rows of a drawing are dressed, and how to get at their squares.

use crate::format::read::rows::cell::{self, Cell};
use crate::format::read::rows::marks;
use crate::format::read::rows::row::{Keys, Row};
use crate::format::read::rows::sample::{commonest, mostly};

/// What stands round the squares of each row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dress {
    /// Rows have their number or letter on the left, and on the right.
    pub margins: [bool; 2],
    /// Bars stand only between squares, so a row that starts or ends in one has a blank there.
    open_ends: [bool; 2],
    /// Blanks at the ends of a row are padding, and no squares.
    is_padded: bool,
}

impl Dress {
    pub fn of(rows: &[Row]) -> Self {
        let mut dress = Self::default();
        let rows: Vec<&Row> = rows.iter().filter(|row| row.cells.len() >= 2).collect();
        let unruled: Vec<&Row> = rows.iter().copied().filter(|row| !is_rule_like(row)).collect();
        dress.margins = [<[Cell]>::first, <[Cell]>::last].map(|end| has_margin(&unruled, end));
        for side in 0..2 {
            let is_outside = |row: &&Row| row.outside_bars[side] && is_drawn(&row.cells);
            let barred = rows.iter().filter(|row| row.bars >= 2 && !is_rule_like(row));
            dress.open_ends[side] =
                !dress.margins[side] && barred.copied().any(|row| is_outside(&row));
        }
        dress.is_padded = is_padded(&rows, dress);
        dress
    }

    /// Leaves only the squares in a row.
    #[inline]
    pub fn undress(self, row: &mut Row) {
        if self.margins != [false; 2] {
            self.cut_margins(row);
        }
        if row.bars > 0 {
            self.open_boxes(row);
        } else if self.is_padded {
            row.cells = cell::trim(&row.cells).to_vec();
        }
    }

    fn cut_margins(self, row: &mut Row) {
        if row.cells.len() < 2 || is_coordinates(&row.cells) {
            return;
        }
        if self.margins[0] && row.cells.first().is_some_and(|&first| is_label(first)) {
            row.cells.remove(0);
        }
        row.cells.pop_if(|last| self.margins[1] && is_label(*last));
    }

    fn open_boxes(self, row: &mut Row) {
        if row.is_packed && !is_rule_like(row) {
            shrink_wide_squares(row);
        }
        if self.open_ends[0] && !row.outside_bars[0] {
            row.cells.insert(0, Cell::BLANK);
        }
        if self.open_ends[1] && !row.outside_bars[1] {
            row.cells.push(Cell::BLANK);
        }
    }
}

/// In `|_Q_|___|`, each square is several marks wide.
fn shrink_wide_squares(row: &mut Row) {
    let boxes = row.bars as usize - 1;
    if boxes >= 2 && row.cells.len() > boxes && row.cells.len().is_multiple_of(boxes) {
        let squares = row.cells.chunks(row.cells.len() / boxes).map(|square| {
            let mut others = square.iter().filter(|&&cell| !marks::is_usual_empty(cell));
            *others.next().unwrap_or(&square[0])
        });
        row.cells = squares.collect();
    }
}

fn is_label(cell: Cell) -> bool {
    cell.is_number() || cell.is_letter()
}

/// Whether three drawn rows in turn have labels such as 8, 7, 6 or a, b, c at one end.
fn has_margin(rows: &[&Row], end: fn(&[Cell]) -> Option<&Cell>) -> bool {
    rows.windows(3).any(|three| {
        let [a, b, c] = [0, 1, 2].map(|index| *end(&three[index].cells).expect("rows have cells"));
        let has_steps = b.follows(a) && c.follows(b) || a.follows(b) && b.follows(c);
        let has_squares = |row: &&Row| {
            let inside = &row.cells[1..row.cells.len() - 1];
            inside.len() >= 2 && inside.iter().all(|&cell| is_square(cell))
        };
        has_steps && three.iter().all(has_squares)
    })
}

/// Blanks are padding where the rows have one width without them, unless the sheet is square with them.
fn is_padded(rows: &[&Row], dress: Dress) -> bool {
    let margins = dress.margins.iter().filter(|&&has| has).count();
    let rows = rows.iter().filter(|row| row.bars == 0 && !is_coordinates(&row.cells));
    let squares: Vec<&[Cell]> = rows
        .map(|row| &row.cells[usize::from(dress.margins[0])..])
        .filter(|cells| is_drawn(&cells[..cells.len() - usize::from(dress.margins[1])]))
        .collect();
    let width = commonest(squares.iter().map(|cells| cells.len()));
    let is_square_sheet = margins < 2 && width == Some(squares.len());
    let filled = || squares.iter().map(|cells| cell::trim(cells).len()).filter(|&len| len > 0);
    let filled_width = commonest(filled()).filter(|&width| width >= 2);
    !is_square_sheet && mostly(filled().map(|len| Some(len) == filled_width))
}

/// Whether this could be a square of a drawing.
#[inline]
fn is_square(cell: Cell) -> bool {
    cell.mark().is_some() || marks::is_usual_empty(cell) || marks::is_usual_queen(cell)
}

/// Whether these could be the squares of a row. A matrix may write its queen as any number.
#[inline]
pub fn is_drawn(cells: &[Cell]) -> bool {
    let zeros = || cells.iter().filter(|cell| cell.number() == Some(0)).count();
    cells.iter().all(|&cell| is_square(cell))
        || cells.len() >= 4
            && cells.iter().all(|cell| cell.is_number())
            && zeros() + 1 == cells.len()
}

/// Whether a row is the `0 1 2 3` or `a b c d` along a board's edge, perhaps after a corner.
pub fn is_coordinates(cells: &[Cell]) -> bool {
    let steps = |cells: &[Cell]| {
        let pairs = || cells.windows(2);
        cells.len() >= 3
            && (pairs().all(|pair| pair[1].follows(pair[0]))
                || pairs().all(|pair| pair[0].follows(pair[1])))
    };
    let cells = cell::trim(cells);
    steps(cells) || cells.first().is_some_and(|corner| !corner.is_number()) && steps(&cells[1..])
}

/// Whether a row is one mark over and over, or a frame such as `+---+---+`. Either could also be a
/// row without a queen.
#[inline]
pub fn is_rule_like(row: &Row) -> bool {
    let is_frame = |cell: &Cell| match cell.mark() {
        Some('\u{2500}'..='\u{257f}') => true,
        Some('-' | '+') => row.is_packed,
        _ => false,
    };
    let Some(&first) = row.cells.first() else { return true };
    row.cells.iter().all(|&cell| cell == first) && !marks::is_usual_queen(first)
        || row.cells.iter().all(is_frame)
}

/// Whether the row could be one of a drawing, by its cells alone.
#[inline]
pub fn could_be_row(row: &Row) -> bool {
    row.keys == Keys::None && !row.cells.is_empty() && is_drawn(&row.cells)
}
