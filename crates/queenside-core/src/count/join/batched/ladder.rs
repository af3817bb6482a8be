//! The sets of columns that bodies grow through, on their way to some halves.
//!
//! *Rung* d has the sets of d columns that are part of one of the halves. Each set has a list of bodies.
//! That list is made from d lists of the rung below, its *sources*: those without one of its columns.
//!
//! ```text
//! rung 2      01    02    12    13    23        the sources of 012 are 12, 02 and 01
//! rung 3         012         123
//! ```
//!
//! A set that lacks only two or three columns also has its *tails*: the ways to make it one of the halves.

use crate::common::bits;
use crate::count::plan::LineSet;
use crate::simd::Block;

/// How many queens a tail can have.
pub const TAIL_LENS: [usize; 2] = [2, 3];

pub struct Ladder {
    pub rungs: Vec<Rung>,
}

#[derive(Default)]
pub struct Rung {
    /// How many sets it has.
    pub len: usize,
    /// Set after set, as many for each as it has columns.
    sources: Vec<Source>,
    tails: Vec<Tails>,
    /// For each set, where its tails start; and at last their number.
    tail_starts: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Source {
    /// The place of its set on the rung below.
    pub set: u16,
    /// The column that it lacks.
    pub column: u16,
}

/// Sixteen choices of a tail's columns, one for each byte of a block.
#[derive(Clone, Copy)]
pub struct Tails {
    /// The left, the middle and the right column. A tail of two has only the first two.
    pub columns: [Block; 3],
    /// The distance between each of [`PAIRS`] of those.
    pub gaps: [Block; 3],
    /// The place of the half that each choice completes. One that only fills the sixteen up has the
    /// place after the last half.
    pub cells: [u16; 16],
}

/// The pairs of a tail's three columns.
pub const PAIRS: [(usize, usize); 3] = [(0, 1), (1, 2), (0, 2)];

impl Ladder {
    /// The halves must have one size, and be in ascending order. They are the top rung.
    pub fn new(halves: &[LineSet]) -> Self {
        let queens = halves[0].len();
        let all_columns = halves.iter().fold(0, |columns, half| columns | half.0);
        let mut places = vec![None; usize::from(all_columns) + 1];
        let mut sets = vec![Vec::new(); queens + 1];
        for half in halves {
            places[half.index()] = Some(0);
        }
        // A set comes after all that it is a part of, so by then we know whether it is needed.
        for set in (0..=all_columns).rev() {
            if places[usize::from(set)].is_some() {
                sets[set.count_ones() as usize].push(set);
                bits::members(set.into())
                    .for_each(|column| places[usize::from(set) ^ 1 << column] = Some(0));
            }
        }
        for on_rung in &mut sets {
            on_rung.reverse();
            for (place, &set) in (0..).zip(&*on_rung) {
                places[usize::from(set)] = Some(place);
            }
        }
        let rung = |(size, on_rung): (usize, &Vec<u16>)| {
            let mut rung = Rung { len: on_rung.len(), tail_starts: vec![0], ..Rung::default() };
            for &set in on_rung {
                rung.add_sources(set, &places);
                if TAIL_LENS.contains(&(queens - size)) {
                    let choices = choices(set, all_columns ^ set, queens - size, &places);
                    rung.tails
                        .extend(choices.chunks(16).map(|some| Tails::new(some, halves.len())));
                }
                rung.tail_starts.push(rung.tails.len() as u32);
            }
            rung
        };
        Self { rungs: sets.iter().enumerate().map(rung).collect() }
    }

    /// How many columns the halves have.
    pub fn queens(&self) -> usize {
        self.rungs.len() - 1
    }
}

impl Rung {
    /// `size` is the number of this rung.
    #[inline(always)]
    pub fn sources(&self, set: usize, size: usize) -> &[Source] {
        &self.sources[set * size..][..size]
    }

    #[inline(always)]
    pub fn tails(&self, set: usize) -> &[Tails] {
        &self.tails[self.tail_starts[set] as usize..self.tail_starts[set + 1] as usize]
    }

    /// The number of [`Tails`] of all its sets.
    pub fn all_tails(&self) -> usize {
        self.tails.len()
    }

    fn add_sources(&mut self, set: u16, places: &[Option<u16>]) {
        self.sources.extend(bits::members(set.into()).map(|column| Source {
            set: places[usize::from(set) ^ 1 << column].expect("a part of a part is a part"),
            column: column as u16,
        }));
    }
}

/// Each way to add `len` of the `free` columns to a set such that it becomes a half, with that half's place.
fn choices(set: u16, free: u16, len: usize, places: &[Option<u16>]) -> Vec<([usize; 3], u16)> {
    let after = |column: usize| bits::members(u64::from(free) & !bits::below(column + 1));
    let mut found = Vec::new();
    let mut offer = |columns: [usize; 3]| {
        let half = columns.iter().fold(usize::from(set), |half, column| half | 1 << column);
        found.extend(places[half].map(|place| (columns, place)));
    };
    for left in bits::members(free.into()) {
        for middle in after(left) {
            match len {
                2 => offer([left, middle, middle]),
                _ => after(middle).for_each(|right| offer([left, middle, right])),
            }
        }
    }
    found
}

impl Tails {
    fn new(choices: &[([usize; 3], u16)], halves: usize) -> Self {
        let mut tails =
            Self { columns: [[0; 16]; 3], gaps: [[0; 16]; 3], cells: [halves as u16; 16] };
        for (byte, &(columns, place)) in choices.iter().enumerate() {
            for (index, (left, right)) in PAIRS.into_iter().enumerate() {
                tails.columns[index][byte] = columns[index] as u8;
                tails.gaps[index][byte] = (columns[right] - columns[left]) as u8;
            }
            tails.cells[byte] = place;
        }
        tails
    }
}
