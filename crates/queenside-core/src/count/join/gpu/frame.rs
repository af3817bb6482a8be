//! What the card must know of a group's column sets, which is the same for all of its units.
//!
//! A *frame* has all table lines of the group's tables. Only where a whole table does not fit the
//! card is there a frame for each *band* of lines, and a unit's sum is then the sum over them.

use std::ops::Range;

use super::card::Kernel;
use super::channel::Dispatch;
use super::{MARK_STEPS, THREADS};
use crate::count::join::geometry::{Cells, ColumnSets};
use crate::count::pairs::{ByColour, ByParity, Colour, Parity};

// Both as in `shaders/dot.wgsl`.
const NOT_A_COPY: u32 = 0xffff;
/// The cells that an invocation multiplies.
const CELLS_EACH: usize = 16;

pub struct Frame {
    pub cells: ByColour<Cells>,
    /// The start of the inputs. The fields that follow are offsets into it.
    pub inputs: Vec<u32>,
    pub joined_halves: ByColour<ByParity<usize>>,
    weights: usize,
    sources: usize,
    /// How many of its table lines have the weights of the lower ones.
    lower_lines: usize,
}

impl Frame {
    pub fn new(columns: &ColumnSets, lines: Range<usize>) -> Self {
        let cells = ByColour::from_fn(|colour| {
            if lines.len() == columns.lines() {
                return columns.cells(colour);
            }
            // A copy's source could be in another band.
            let ByParity { even, odd } = &columns.halves[colour];
            Cells::without_copies(columns.n, ByParity { even, odd: &odd[lines.clone()] })
        });
        let mut inputs = Vec::new();
        let joined_halves = ByColour::from_fn(|colour| {
            ByParity::from_fn(|parity| add_joined_halves(&cells[colour], parity, &mut inputs))
        });
        let weights = inputs.len();
        inputs.extend(&columns.lower_weights);
        inputs.extend(&columns.other_weights);
        let sources = inputs.len();
        for colour in Colour::BOTH {
            for parity in Parity::BOTH {
                add_sources(&cells[colour], parity, &mut inputs);
            }
        }
        let lower_lines = columns.lower_lines.saturating_sub(lines.start);
        Self { cells, inputs, joined_halves, weights, sources, lower_lines }
    }

    /// The cells of one table.
    pub fn len(&self) -> usize {
        self.cells.white.len()
    }

    /// `Dot` in `shaders/dot.wgsl`. The first cells of the units' tables are at `units` in the inputs.
    pub fn dot_job(&self, units: usize) -> [u32; 8] {
        let ByParity { even: width, odd: lines } = self.cells.white.halves;
        [width, lines, self.lower_lines, self.weights, self.sources, units, MARK_STEPS, 0]
            .map(|word| word as u32)
    }

    /// Multiplies the tables of so many units.
    pub fn dot_dispatch(&self, units: usize) -> Dispatch {
        (Kernel::Multiply, [self.len().div_ceil(THREADS * CELLS_EACH), 1, units])
    }
}

/// Adds two words for each half: its columns with its vetoes above them, and its tag. It returns
/// where they start. On a card, two tags add up to their cell in the whole table, not in a tile.
fn add_joined_halves(cells: &Cells, parity: Parity, inputs: &mut Vec<u32>) -> usize {
    let start = inputs.len();
    let step = if parity == Parity::Even { 1 } else { cells.width() as u32 };
    for half in &cells.joined[parity] {
        inputs.push(u32::from(half.vetoes) << 16 | u32::from(half.set.0));
        inputs.push(u32::from(half.place) * step);
    }
    start
}

/// Adds a word for each half: the place of its source by the first copy rule, and above that the
/// place by the second.
fn add_sources(cells: &Cells, parity: Parity, inputs: &mut Vec<u32>) {
    let mut sources = vec![[NOT_A_COPY; 2]; cells.halves[parity]];
    for (rule, rectangle) in cells.copies.iter().enumerate() {
        for copied in &rectangle[parity] {
            sources[usize::from(copied.to)][rule] = copied.from.into();
        }
    }
    inputs.extend(sources.into_iter().map(|[first, second]| second << 16 | first));
}
