//! Which cells of a batch's tables are joined, and where each is stored.
//!
//! Moving all queens sideways, or mirroring them, changes no count. So we join each arrangement of
//! columns once, wherever it can stand on the board. A *pattern* is a lead half that is moved to the
//! left edge, and mirrored if that makes it the lesser number. The tail half makes the same moves, which
//! can take it off the board, so it is placed in a *frame* of 16 columns round the pattern:
//!
//! ```text
//! on the board     t . L t . . L t . .        L  a column of the lead half
//! on the board     . . t . L t . . L t        t  a column of the tail half
//! in the frame   . . . t . L t . . L t . . .  one cell stands for both
//! ```
//!
//! A *line* is the cells of one pattern in one frame. A narrow pattern leaves its tail halves more room
//! than one frame has, and then has several frames, each further left. Patterns of one width have the
//! same frames, with the same tail halves in them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::ladder::Ladder;
use crate::common::{bits, small_sort};
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::{LineSet, line_counts};

pub struct Layout {
    pub widths: Vec<Width>,
    /// How many cells are stored. Cell 0 belongs to no line, and is always 0.
    pub cells: usize,
    /// For each lead half: the first cell of its pattern, and which of the `offsets` go with it.
    lead_halves: Vec<(u32, u32)>,
    /// For one way in which a pattern stands on the board: each tail half's cell among the pattern's.
    offsets: Vec<Vec<u32>>,
}

/// The patterns that span the same number of columns. They are stored one after another.
pub struct Width {
    /// Patterns that are alike come together, since lines that are joined at once should have lists of
    /// one length.
    pub patterns: Vec<LineSet>,
    pub frames: Vec<Frame>,
}

pub struct Frame {
    /// How many of the frame's columns are left of the pattern.
    pub overhang: usize,
    /// The tail half of each cell of a line, in ascending order.
    pub tail_halves: Vec<LineSet>,
    ladder: OnceLock<Ladder>,
}

impl Frame {
    /// The ladder is made on first use, since an estimate looks at few frames of many layouts.
    pub fn ladder(&self) -> &Ladder {
        self.ladder.get_or_init(|| Ladder::new(&self.tail_halves))
    }
}

impl Width {
    pub fn cells_of_a_pattern(&self) -> usize {
        self.frames.iter().map(|frame| frame.tail_halves.len()).sum()
    }
}

/// How a pattern stands on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stance {
    is_mirrored: bool,
    /// The pattern's first column, once the board is mirrored too.
    first_column: usize,
}

impl Layout {
    /// The layout of the table that has these halves, whose lead side has columns of this parity.
    pub fn new(n: usize, halves: ByParity<&[LineSet]>, lead: Parity) -> Self {
        let mut by_width: BTreeMap<u32, Vec<(usize, LineSet, Stance)>> = BTreeMap::new();
        for (place, &half) in halves[lead].iter().enumerate() {
            let (pattern, stance) = pattern_of(half, lead, n);
            by_width.entry(pattern.0.ilog2()).or_default().push((place, pattern, stance));
        }
        let mut layout = Self {
            widths: Vec::new(),
            cells: 1,
            lead_halves: vec![(0, 0); halves[lead].len()],
            offsets: Vec::new(),
        };
        for members in by_width.values() {
            let stances = distinct(members.iter().map(|&(_, _, stance)| stance));
            let mut patterns = distinct(members.iter().map(|&(_, pattern, _)| pattern));
            patterns.sort_by_cached_key(|&pattern| likeness(pattern));
            let first_offsets = layout.offsets.len();
            let frames = layout.add_offsets(n, &stances, halves[lead.other()], lead.other());
            let width = Width { patterns, frames };

            let cells_each = width.cells_of_a_pattern();
            let first_cells: BTreeMap<_, _> =
                width.patterns.iter().zip((layout.cells..).step_by(cells_each)).collect();
            for &(place, pattern, stance) in members {
                let offsets = first_offsets + stances.partition_point(|&other| other < stance);
                layout.lead_halves[place] = (first_cells[&pattern] as u32, offsets as u32);
            }
            layout.cells += width.patterns.len() * cells_each;
            layout.widths.push(width);
        }
        layout
    }

    /// The ladder of the widest patterns' first frame, which as a rule has the most lines.
    pub fn typical_ladder(&self) -> &Ladder {
        self.widths[self.widths.len() - 1].frames[0].ladder()
    }

    /// The stored cell that has the count of the lead half and the tail half in these places.
    #[inline(always)]
    pub fn cell(&self, lead_place: usize, tail_place: usize) -> usize {
        let (first_cell, offsets) = self.lead_halves[lead_place];
        (first_cell + self.offsets[offsets as usize][tail_place]) as usize
    }

    /// Adds the offsets of each stance of one width, and returns the frames that they lead into.
    fn add_offsets(
        &mut self,
        n: usize,
        stances: &[Stance],
        tail_halves: &[LineSet],
        tail: Parity,
    ) -> Vec<Frame> {
        // Until all are known, a cell is named by its frame's overhang and its tail half in that frame.
        let mut numbers: BTreeMap<usize, Vec<Option<u32>>> = BTreeMap::new();
        let mut named = Vec::new();
        for &stance in stances {
            let cells = tail_halves.iter().map(|&half| into_frame(half, tail, stance, n));
            named.push(Vec::from_iter(cells));
        }
        for &(overhang, half) in named.as_slice().iter().flatten() {
            let of_frame = numbers.entry(overhang).or_insert_with(|| vec![None; 1 << u16::BITS]);
            of_frame[half.index()] = Some(0);
        }
        let mut frames = Vec::new();
        let mut next = 0;
        for (&overhang, of_frame) in &mut numbers {
            let mut tail_halves = Vec::new();
            for (half, number) in
                (0..=u16::MAX).zip(of_frame).filter(|(_, number)| number.is_some())
            {
                tail_halves.push(LineSet(half));
                *number = Some(next);
                next += 1;
            }
            frames.push(Frame { overhang, tail_halves, ladder: OnceLock::new() });
        }
        let number = |(overhang, half): (usize, LineSet)| {
            numbers[&overhang][half.index()].expect("it was numbered")
        };
        self.offsets.extend(named.into_iter().map(|cells| cells.into_iter().map(number).collect()));
        frames
    }
}

fn distinct<T: Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values: Vec<_> = values.collect();
    small_sort::sort(&mut values);
    values.dedup();
    values
}

/// The half moved to member 0, and the board's column of its first member. If `is_mirrored`, both are
/// as seen in a mirror.
fn from_left(half: LineSet, parity: Parity, is_mirrored: bool, n: usize) -> (LineSet, usize) {
    if is_mirrored {
        let last = half.0.ilog2() as usize;
        (half.reversed(last + 1), n - 1 - parity.line(last))
    } else {
        let first = half.0.trailing_zeros() as usize;
        (LineSet(half.0 >> first), parity.line(first))
    }
}

fn pattern_of(half: LineSet, parity: Parity, n: usize) -> (LineSet, Stance) {
    let seen = |is_mirrored| {
        let (pattern, first_column) = from_left(half, parity, is_mirrored, n);
        (pattern, Stance { is_mirrored, first_column })
    };
    seen(false).min(seen(true))
}

/// The overhang of the frame that a tail half goes to, and the half within that frame.
fn into_frame(half: LineSet, parity: Parity, stance: Stance, n: usize) -> (usize, LineSet) {
    let (moved, first_column) = from_left(half, parity, stance.is_mirrored, n);
    // The two halves have opposite parities, so their first columns are an odd distance apart.
    let own_overhang = (stance.first_column as isize + 1 - first_column as isize) / 2;
    // Both halves are within n columns. So a frame has room for a tail half with the frame's overhang,
    // and for one with up to so much less.
    let slack = LineSet::MAX_LINES - line_counts(n).even;
    let frame = own_overhang.max(0) as usize / (slack + 1);
    let overhang = frame * (slack + 1) + slack;
    (overhang, LineSet(moved.0 << (overhang as isize - own_overhang)))
}

/// A key that is close for patterns whose queens leave about as much room: the closer together their
/// columns are, the more they attack.
fn likeness(pattern: LineSet) -> (usize, usize) {
    let columns = || bits::members(pattern.0.into());
    let sum: usize = columns().sum();
    let spread = columns().map(|column| (pattern.len() * column).abs_diff(sum).pow(2)).sum();
    (sum / 4, spread)
}
