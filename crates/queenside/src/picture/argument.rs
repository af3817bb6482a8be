//! The count by which a [`Reason`] shows that a board has no completion.
//!
//! A row or column that needs a queen is *needy*: it has a frame, and its free squares are yellow.
//! A line that has room for only one is *scarce*: it has a stroke. Each yellow square lies on a
//! stroke, and the key shows that there are more frames than strokes. Where lines have different
//! weights, a darker yellow and a thicker stroke weigh more.

use queenside_core::common::small_sort;

use super::paint::{Colour, Paint};
use super::scene::{self, Anchor, Panel};
use crate::board::{Line, Square};
use crate::complete::{Reason, WeightedLine};

pub(super) const LIGHTEST_TINT: Colour = Colour(0xffe480);
const DARKEST_TINT: Colour = Colour(0xffac38);
pub(super) const FRAME: Colour = Colour(0xd96d00);
const STROKE: Colour = Colour::GOOD;
/// Of the heaviest stroke, in squares.
const STROKE_WIDTH: f32 = 0.1;
const KEY_SIZE: f32 = 13.0;
const KEY_STEP: f32 = 22.0;
const SAMPLE_WIDTH: f32 = 26.0;

/// Colours the needy lines whole. Blocked and attacked squares are then drawn over them.
pub(super) fn tint(board: &mut Panel, reason: &Reason, cell: f32) {
    let (mut needy, _) = split(reason);
    // Where two cross, the heavier shows.
    small_sort::sort_by_key(&mut needy, |line| line.weight().unsigned_abs());
    let (Some(first), Some(last)) = (needy.first(), needy.last()) else { return };
    let range = first.weight().abs_diff(last.weight()).max(1) as f32;
    for &line in &needy {
        let share = line.weight().abs_diff(first.weight()) as f32 / range;
        let colour = LIGHTEST_TINT.towards(DARKEST_TINT, share);
        board.rectangles([area(line, board.width, cell)], Paint::Tiles(colour));
    }
}

/// Draws the frames and the strokes onto a board of size `n`.
pub(super) fn draw_lines(board: &mut Panel, reason: &Reason, n: usize, cell: f32) {
    let (needy, scarce) = split(reason);
    let side = board.width;
    let frames = needy.into_iter().map(|line| area(line, side, cell));
    board.rectangles(frames, Paint::Stroke(FRAME, (0.06 * cell).max(1.0)));

    let heaviest = scarce.iter().map(|line| line.weight()).max().unwrap_or(1) as f32;
    let middle = |at: Square| ((at.column() as f32 + 0.5) * cell, (at.row() as f32 + 0.5) * cell);
    // A stroke reaches past the middles of its end squares, so that one of a single square shows.
    let reach = 0.3 * cell;
    for line in scarce {
        let (first, last) = (middle(line.first_square()), middle(last_square(line, n)));
        let (across, down) = match line.kind() {
            Line::Row => (reach, 0.0),
            Line::Column => (0.0, reach),
            Line::Diagonal => (reach, reach),
            Line::AntiDiagonal => (-reach, reach),
        };
        let ends = [(first.0 - across, first.1 - down), (last.0 + across, last.1 + down)];
        let width = STROKE_WIDTH * cell * line.weight() as f32 / heaviest;
        board.lines([ends], Paint::Stroke(STROKE, width.max(0.5)));
    }
}

/// Puts the two totals below a drawn board.
pub(super) fn with_key(board: Panel, reason: &Reason) -> Panel {
    let (needy, scarce) = split(reason);
    if needy.is_empty() {
        return board;
    }
    let totals = [&needy, &scarce]
        .map(|lines| lines.iter().map(|line| line.weight().unsigned_abs() as usize).sum());
    let words = if reason.lines().iter().all(|line| line.weight().abs() == 1) {
        ["must stand in the frames", "at most fit on the strokes"]
    } else {
        ["is the weight of the frames", "is the weight of the strokes"]
    };
    let numbers_end = SAMPLE_WIDTH + KEY_SIZE + scene::number_width(totals[0], KEY_SIZE);
    let words_start = numbers_end + 0.6 * KEY_SIZE;
    let widest = words.iter().map(|words| scene::words_width(words, KEY_SIZE)).fold(0.0, f32::max);
    let width = board.width.max((words_start + widest).ceil());
    let mut panel = Panel::new(width, board.height + 2.5 * KEY_STEP);

    let heights = [board.height + KEY_STEP, board.height + 2.0 * KEY_STEP];
    let sample = [0.0, heights[0] - KEY_SIZE / 2.0, SAMPLE_WIDTH, KEY_SIZE];
    panel.rectangles([sample], Paint::Fill(LIGHTEST_TINT));
    panel.rectangles([sample], Paint::Stroke(FRAME, 2.0));
    panel.lines([[(0.0, heights[1]), (SAMPLE_WIDTH, heights[1])]], Paint::Stroke(STROKE, 3.0));
    for (entry, y) in heights.into_iter().enumerate() {
        panel.number(totals[entry], (numbers_end, y), KEY_SIZE, Anchor::Right);
        panel.words(words[entry], (words_start, y), KEY_SIZE, Anchor::Left);
    }
    panel.place(board, 0.0, 0.0);
    panel
}

/// The rectangle of a needy line, which is a row or a column.
fn area(line: WeightedLine, side: f32, cell: f32) -> [f32; 4] {
    let first = line.first_square();
    match line.kind() {
        Line::Row => [0.0, first.row() as f32 * cell, side, cell],
        _ => [first.column() as f32 * cell, 0.0, cell, side],
    }
}

/// Whether every square that the reason names is on a board of size `n`.
pub(super) fn fits(reason: &Reason, n: usize) -> bool {
    let first_squares = reason.lines().iter().map(|line| line.first_square());
    reason.forced_queens().chain(first_squares).all(|at| at.row() < n && at.column() < n)
}

/// The needy lines, and the scarce ones.
fn split(reason: &Reason) -> (Vec<WeightedLine>, Vec<WeightedLine>) {
    reason.lines().iter().partition(|line| line.weight() < 0)
}

fn last_square(line: WeightedLine, n: usize) -> Square {
    let (row, column) = (line.first_square().row(), line.first_square().column());
    match line.kind() {
        Line::Row => Square::new(row, n - 1),
        Line::Column => Square::new(n - 1, column),
        Line::Diagonal => {
            let steps = n - 1 - row.max(column);
            Square::new(row + steps, column + steps)
        }
        // It is its own mirror image in the main diagonal.
        Line::AntiDiagonal => Square::new(column, row),
    }
}
