//! What the card must know of a group's columns: the same for all of its units.

use std::ops::Range;

use super::super::cells::Cells;
use super::super::columns::Columns;

const NOT_A_COPY: u32 = 0xffff;

/// All lines of the group's tables, or a band of them where a whole table does not fit.
pub(super) struct Frame {
    /// White's and black's.
    pub cells: [Cells; 2],
    pub inputs: Vec<u32>,
    /// In `inputs`: the joined halves of each colour and parity.
    pub halves: [[usize; 2]; 2],
    lower_lines: usize,
    weights: usize,
    sources: usize,
}

impl Frame {
    pub fn new(n: usize, columns: &Columns, lines: Range<usize>) -> Self {
        let cells = [0, 1].map(|colour| match &columns.sets[colour] {
            [_, odds] if odds.len() == lines.len() => columns.cells(n, colour),
            // A copy's source could be in another band.
            [evens, odds] => Cells::new(n, [evens, &odds[lines.clone()]], &[]),
        });
        let mut inputs = Vec::new();
        let mut add = |words: &mut dyn Iterator<Item = u32>| {
            let at = inputs.len();
            inputs.extend(words);
            at
        };
        let halves =
            cells.each_ref().map(|cells| [0, 1].map(|parity| add(&mut halves(cells, parity))));
        let weights = add(&mut columns.weights.iter().flatten().copied());
        let sources = add(&mut cells
            .iter()
            .flat_map(|cells| [0, 1].map(|parity| sources(cells, parity)))
            .flatten());
        let lower_lines = columns.lower_lines.saturating_sub(lines.start);
        Self { cells, inputs, halves, lower_lines, weights, sources }
    }

    /// The cells of one table.
    pub fn len(&self) -> usize {
        self.cells[0].len.iter().product()
    }

    /// `Dot` in `shaders/dot.wgsl`.
    pub fn dot(&self, units: usize) -> [u32; 8] {
        let [width, lines] = self.cells[0].len;
        [width, lines, self.lower_lines, self.weights, self.sources, units, 3, 0]
            .map(|word| word as u32)
    }
}

fn halves(cells: &Cells, parity: usize) -> impl Iterator<Item = u32> {
    let step = if parity == 0 { 1 } else { cells.len[0] as u32 };
    cells.joined[parity].iter().flat_map(move |half| {
        [u32::from(half.vetoes) << 16 | u32::from(half.set.0), u32::from(half.place) * step]
    })
}

fn sources(cells: &Cells, parity: usize) -> Vec<u32> {
    let mut sources = vec![[NOT_A_COPY; 2]; cells.len[parity]];
    for (rule, copy) in cells.copies.iter().enumerate() {
        copy.0[parity].iter().for_each(|&(to, from)| sources[usize::from(to)][rule] = from.into());
    }
    sources.into_iter().map(|[first, second]| second << 16 | first).collect()
}
