//! Lists of bodies, and the kernel that adds a queen to them.
//!
//! A body is two words, with a bit for each diagonal that it takes: one word for the sums of row and
//! column, and one for the differences. One colour has every other diagonal, and numbers them modulo 32.
//! Two diagonals with the same number are 64 squares apart, so no two queens of one board are on both.
//! That lets rows and columns reach past the board, as they do in a batch and in a frame.
//!
//! # What must hold
//!
//! A list starts at a whole vector, and is followed by at least one vector of *padding*: bodies that
//! take every diagonal, so that nothing fits them.

use bytemuck::{cast_slice, cast_slice_mut};

use super::ladder::Source;
use crate::common::Error;
use crate::simd::{CacheLine, MAX_LANES, Simd};

/// The bits of a square's two diagonals. Those of the square two columns to its right are one higher.
pub fn diagonals(row: usize, column: usize) -> [usize; 2] {
    [(row + column) / 2 % 32, (column + 64 - row) / 2 % 32]
}

/// For each column that a ladder can name, the two words of a queen there.
pub type Queens = [[u32; 2]; 16];

/// The queens of one row. `columns` are the board's, in the order of the ladder's.
pub fn queens_of(row: usize, columns: impl Iterator<Item = usize>) -> Queens {
    let mut queens = Queens::default();
    for (queen, column) in queens.iter_mut().zip(columns) {
        *queen = diagonals(row, column).map(|bit| 1 << bit);
    }
    queens
}

#[derive(Clone, Copy, Default)]
pub struct List {
    pub start: u32,
    pub len: u32,
}

impl List {
    /// One of so many portions of about equal length, which each start at a whole vector.
    pub fn portion(self, number: usize, portions: usize) -> Self {
        let vectors = (self.len as usize).div_ceil(MAX_LANES);
        let start_of = |number: usize| (vectors * number / portions * MAX_LANES) as u32;
        Self {
            start: self.start + start_of(number),
            len: start_of(number + 1).min(self.len).saturating_sub(start_of(number)),
        }
    }
}

/// Lists of bodies, one after another.
pub struct Bodies {
    /// The sums of all bodies, and their differences.
    words: [Vec<CacheLine>; 2],
    pub lists: Vec<List>,
    end: usize,
    most: usize,
}

impl Bodies {
    /// Room for more than `most` bodies is refused as [`Error::OutOfMemory`].
    pub fn new(most: usize) -> Self {
        assert!(most < 1 << 28, "a visit has 28 bits for a body's place");
        Self { words: Default::default(), lists: Vec::new(), end: MAX_LANES, most }
    }

    /// Forgets all lists. The first vector stays padding, which [`Visits`] rely on.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.lists.clear();
        self.end = MAX_LANES;
    }

    /// Makes it so many lists, which each have one body: the empty one.
    pub fn start(&mut self, lists: usize) -> Result<(), Error> {
        self.clear();
        self.reserve(MAX_LANES)?;
        let [sums, differences] = self.words_mut();
        sums[MAX_LANES..2 * MAX_LANES].fill(u32::MAX);
        sums[MAX_LANES] = 0;
        differences[MAX_LANES] = 0;
        self.lists.resize(lists, List { start: MAX_LANES as u32, len: 1 });
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.words.iter().map(|words| size_of_val(&words[..])).sum()
    }

    #[inline(always)]
    pub fn words(&self) -> [&[u32]; 2] {
        [cast_slice(&self.words[0]), cast_slice(&self.words[1])]
    }

    #[inline(always)]
    fn words_mut(&mut self) -> [&mut [u32]; 2] {
        let [sums, differences] = &mut self.words;
        [cast_slice_mut(sums), cast_slice_mut(differences)]
    }

    /// Makes room for so many more bodies.
    #[inline(always)]
    fn reserve(&mut self, bodies: usize) -> Result<(), Error> {
        let lines = (self.end + bodies).div_ceil(MAX_LANES);
        if lines > self.words[0].len().min(self.words[1].len()) { self.grow(lines) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, lines: usize) -> Result<(), Error> {
        if lines * MAX_LANES > self.most {
            return Err(Error::OutOfMemory);
        }
        for words in &mut self.words {
            words.try_reserve(lines.saturating_sub(words.len())).map_err(|_| Error::OutOfMemory)?;
            words.resize(lines, bytemuck::must_cast([u32::MAX; MAX_LANES]));
        }
        Ok(())
    }

    /// Adds a list: the visited bodies of `from` that the visit's queen fits, each with her added.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn add_list<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        from: &Self,
        visits: &Visits,
        queens: &Queens,
    ) -> Result<List, Error> {
        let from = from.words();
        assert!(visits.end <= from[0].len().min(from[1].len()));
        self.reserve((visits.len + 2) * LANES)?;
        let start = self.end;
        let [sums, differences] = self.words_mut();
        let mut end = start;
        for &[first, second] in visits.all[..visits.len].as_chunks().0 {
            // SAFETY: no visit reaches past `visits.end`, which was checked above.
            let (first, second) =
                unsafe { (visit(simd, from, first, queens), visit(simd, from, second, queens)) };
            let both = first.fits | second.fits << LANES;
            // SAFETY: `end` grows by at most a vector for each visit, and there is room for that.
            unsafe {
                if S::HAS_BYTE_INSTRUCTIONS && both.count_ones() as usize <= LANES {
                    simd.store_unchecked(sums, end, simd.pack_two(both, first.sums, second.sums));
                    let packed = simd.pack_two(both, first.differences, second.differences);
                    simd.store_unchecked(differences, end, packed);
                    end += both.count_ones() as usize;
                    continue;
                }
                for visited in [first, second] {
                    let pick = simd.pick(visited.fits);
                    simd.store_unchecked(sums, end, simd.pack(pick, visited.sums));
                    simd.store_unchecked(differences, end, simd.pack(pick, visited.differences));
                    end += visited.fits.count_ones() as usize;
                }
            }
        }
        // The padding has eight bodies at least, which a slice reads at once.
        for at in (end..end + LANES.max(8)).step_by(LANES) {
            simd.store(sums, at, simd.splat(u32::MAX));
        }
        let list = List { start: start as u32, len: (end - start) as u32 };
        self.lists.push(list);
        self.end = end;
        Ok(list)
    }

    /// Ends the last list, so that the next starts on a whole vector. If the list `will_be_sliced`,
    /// eight bodies of its padding are kept.
    #[inline(always)]
    pub fn end_list<const LANES: usize>(&mut self, will_be_sliced: bool) {
        self.end = (self.end + if will_be_sliced { 8 } else { 0 }).next_multiple_of(LANES);
    }
}

/// A vector of bodies with a queen added to each, and the lanes in which she fits.
#[derive(Clone, Copy)]
struct Visited<V> {
    sums: V,
    differences: V,
    fits: u32,
}

/// # Safety
///
/// The visit's vector must be within both slices.
#[inline(always)]
#[allow(unsafe_code)]
unsafe fn visit<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    from: [&[u32]; 2],
    visit: u32,
    queens: &Queens,
) -> Visited<S::Vector> {
    let at = visit as usize / 16;
    let [sum, difference] = queens[visit as usize % 16];
    let (sum, difference) = (simd.splat(sum), simd.splat(difference));
    // SAFETY: the caller's promise.
    let (sums, differences) =
        unsafe { (simd.load_unchecked(from[0], at), simd.load_unchecked(from[1], at)) };
    let clashes = simd.or(simd.and(sums, sum), simd.and(differences, difference));
    Visited {
        sums: simd.or(sums, sum),
        differences: simd.or(differences, difference),
        fits: simd.nonzero(clashes) ^ simd.first_lanes(LANES),
    }
}

/// The vectors that one list is made from: those of all its sources. One loop over these has one end
/// for the CPU to mispredict, where a loop for each source would have many.
#[derive(Default)]
pub struct Visits {
    /// For each vector, 16 times the place of its first body, plus the column of the queen to add.
    all: Vec<u32>,
    /// It is even.
    len: usize,
    /// No visited vector reaches past this body.
    end: usize,
}

impl Visits {
    /// `list_of` gives the list of a source's set.
    #[inline(always)]
    pub fn set<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        sources: &[Source],
        list_of: impl Fn(usize) -> List,
    ) {
        let steps: [u32; LANES] = std::array::from_fn(|lane| (16 * LANES * lane) as u32);
        let steps = simd.load(&steps, 0);
        let mut len = 0;
        let mut end = LANES;
        for source in sources {
            let list = list_of(source.set.into());
            let vectors = (list.len as usize).div_ceil(LANES);
            if self.all.len() <= len + vectors + LANES {
                self.all.resize(2 * (len + vectors + LANES), 0);
            }
            let mut done = 0;
            // Most lists need one turn, and an empty one takes it too, so that the branch is predicted.
            loop {
                let first = 16 * (list.start + (done * LANES) as u32) + u32::from(source.column);
                simd.store(&mut self.all, len + done, simd.add(simd.splat(first), steps));
                done += LANES;
                if done >= vectors {
                    break;
                }
            }
            len += vectors;
            end = end.max(list.start as usize + vectors * LANES);
        }
        // An odd number is made even by a visit to the padding at the start.
        self.all[len] = 0;
        self.len = len.next_multiple_of(2);
        self.end = end;
    }
}
