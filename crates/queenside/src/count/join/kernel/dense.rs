//! The dense join: every probe meets every placement of a slice, and nothing is done for a single pair.
//!
//! 1. A slice has 64 *chunks*, each of up to eight placements on one column set. They are transposed,
//!    so that a chunk is a byte of a vector.
//! 2. For each two queens of a probe and each two columns, an entry marks the placements that spare
//!    those squares. The AND of a probe's entries marks its partners.
//! 3. The partners of a list of probes are counted byte by byte.
//! 4. Those counts are transposed, and each chunk's are added to its line of the table.

use std::ops::RangeInclusive;

use bytemuck::{bytes_of, cast_slice, cast_slice_mut};

use super::super::catalogue::{COLUMN_BITS, MAX_QUEENS, Placement};
use super::super::diagonals::{self, DIAGONALS};
use super::super::line_set::LineSet;
use super::transpose::{transpose_bits, transpose_bytes};
use crate::backend::Detected;
use crate::error::zeroed;
use crate::simd::{self, Job, MAX_LANES, Simd};
use crate::{Error, bits};

pub const CHUNK: usize = 8;
/// The words of a byte for each chunk of a slice.
const WORDS: usize = MAX_LANES;
const CHUNKS: usize = 4 * WORDS;
/// Counts are added to a line this many cells at a time, and so zeros to the cells after it.
pub const BLOCK: usize = 16;
/// An entry's offset counts pairs of words, a scale that an address can have.
const OFFSET_WORDS: usize = 2;
/// Every offset leads to somewhere inside, so that none needs a check.
const ENTRY_WORDS: usize = (OFFSET_WORDS << u16::BITS) + WORDS;
const PAIRS: usize = MAX_QUEENS / 2;

/// The rows of one side's queens, and how many columns it has.
#[derive(Clone, Copy, Default)]
pub struct Class {
    rows: [u8; MAX_QUEENS],
    queens: usize,
    width: usize,
}

impl Class {
    /// `rows` are in the order of a placement's columns.
    pub fn new(rows: &[u8], width: usize) -> Self {
        let mut class = Self { rows: [0; _], queens: rows.len(), width };
        class.rows[..rows.len()].copy_from_slice(rows);
        class
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.queens].iter().map(|&row| row.into())
    }

    fn pairs(self) -> usize {
        self.queens.div_ceil(2)
    }
}

/// The probes on one even half. It has an even number of them.
#[derive(Clone, Copy)]
struct List {
    place: u16,
    vetoes: u16,
    len: u32,
}

pub struct Dense {
    backend: Detected,
    /// The probes' and the slices'.
    classes: [Class; 2],
    lists: Vec<List>,
    placements: Vec<Placement>,
    /// For each probe, the offsets of its entries.
    probes: Vec<[u16; PAIRS]>,
    slice: Box<Slice>,
    entries: Vec<u32>,
    /// For each place of a line, a byte for each chunk.
    counts: Vec<u32>,
    width: usize,
    /// The greatest of all counts so far.
    most: u8,
}

#[repr(C, align(64))]
struct Slice {
    /// For each half of a chunk's bytes, laid out for transposing: chunk c is block c / 16 of row c % 16.
    chunks: [[[u32; WORDS]; 16]; 2],
    /// For each chunk, a bit for each placement that it has.
    present: [u32; WORDS],
    /// For each chunk, its line's first cell.
    lines: [usize; CHUNKS],
    len: usize,
    /// Those that all chunks have.
    vetoes: u16,
}

/// The part of some words that starts a cache line. It lacks `WORDS` of them at most.
#[inline(always)]
fn aligned(words: &mut [u32]) -> &mut [u32] {
    let skipped = words.as_ptr().align_offset(4 * WORDS);
    &mut words[skipped..]
}

impl Dense {
    /// How many queens a probe can have.
    pub const QUEENS: RangeInclusive<usize> = 2..=6;

    pub fn new(backend: Detected) -> Result<Self, Error> {
        let slice =
            Slice { chunks: [[[0; _]; _]; _], present: [0; _], lines: [0; _], len: 0, vetoes: 0 };
        Ok(Self {
            backend,
            classes: Default::default(),
            lists: Vec::new(),
            placements: Vec::new(),
            probes: Vec::new(),
            slice: Box::new(slice),
            entries: zeroed(ENTRY_WORDS + WORDS)?,
            counts: Vec::new(),
            width: 0,
            most: 0,
        })
    }

    /// Starts a table whose lines have `width` cells.
    pub fn start(&mut self, classes: [Class; 2], width: usize) {
        (self.classes, self.width, self.most) = (classes, width, 0);
        self.lists.clear();
        self.placements.clear();
        self.probes.clear();
        self.counts.clear();
        self.counts.resize((width.next_multiple_of(BLOCK) + 1) * WORDS, 0);
    }

    /// Adds the placements on an even half. All of these come before any odd half.
    pub fn add_probes(&mut self, place: u16, vetoes: u16, placements: &[Placement]) {
        let len = placements.len().next_multiple_of(2);
        self.lists.push(List { place, vetoes, len: len as u32 });
        self.placements.extend_from_slice(placements);
        // The filler has two queens in column 0, whose entry is empty.
        self.placements.resize(self.placements.len().next_multiple_of(2), [0; _]);
    }

    /// Adds the pairs of the first `len` placements, which are on an odd half, to that half's line.
    /// It reads whole chunks.
    #[inline]
    pub fn add_line(
        &mut self,
        place: u16,
        vetoes: u16,
        placements: &[Placement],
        len: usize,
        cells: &mut [u32],
    ) {
        for first in (0..len).step_by(CHUNK) {
            let slice = &mut *self.slice;
            let number = slice.len % CHUNKS;
            let halves = placements[first..][..CHUNK].as_flattened().as_chunks::<16>().0;
            for (rows, half) in slice.chunks.iter_mut().zip(halves) {
                cast_slice_mut::<_, [u8; 16]>(&mut rows[number % 16])[number / 16] = *half;
            }
            cast_slice_mut(&mut slice.present)[number] = bits::below(CHUNK.min(len - first)) as u8;
            slice.lines[number] = usize::from(place) * self.width;
            slice.vetoes = if number == 0 { vetoes } else { slice.vetoes & vetoes };
            slice.len += 1;
            if slice.len == CHUNKS {
                self.join_slice(cells);
            }
        }
    }

    /// Joins the last slice. It returns the greatest count of a chunk and a list; 255 stands for more too.
    pub fn finish(&mut self, cells: &mut [u32]) -> u8 {
        self.join_slice(cells);
        self.most
    }

    #[inline(never)]
    fn join_slice(&mut self, cells: &mut [u32]) {
        let backend = self.backend;
        if self.probes.is_empty() {
            simd::run(backend, FindOffsets(self));
        }
        simd::run(backend, FillEntries(self));
        match self.classes[0].pairs() {
            ..=1 => simd::run(backend, Probe::<1>(self)),
            2 => simd::run(backend, Probe::<2>(self)),
            _ => simd::run(backend, Probe::<3>(self)),
        }
        simd::run(backend, AddCounts(self, cells));
        (self.slice.len, self.slice.present) = (0, [0; _]);
    }
}

/// The entry of a pair of queens in two columns.
#[inline(always)]
fn offset(pair: u16, [first, second]: [u16; 2], width: u16) -> u16 {
    ((pair * width + second) * width + first) * (WORDS / OFFSET_WORDS) as u16
}

struct FindOffsets<'a>(&'a mut Dense);

impl Job for FindOffsets<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, _: S) {
        let Dense { classes: [class, _], placements, probes, .. } = self.0;
        probes.resize(placements.len(), [0; _]);
        let bytes = probes.as_flattened_mut().iter_mut().zip(placements.as_flattened());
        for (i, (to, &byte)) in bytes.enumerate() {
            let columns = [u16::from(byte) % (1 << COLUMN_BITS), u16::from(byte) >> COLUMN_BITS];
            *to = offset(i as u16 % PAIRS as u16, columns, class.width as u16);
        }
    }
}

struct FillEntries<'a>(&'a mut Dense);

impl Job for FillEntries<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let Dense { classes: [probes, sliced], slice, entries, .. } = self.0;
        let (entries, width) =
            (&mut aligned(entries)[..ENTRY_WORDS], probes.width.min(LineSet::MAX_LINES));
        for at in (0..slice.len.div_ceil(4 * LANES)).map(|vector| vector * LANES) {
            let (takers, present) =
                (slice.takers(simd, *sliced, at), simd.load(&slice.present, at));
            let mut rows = probes.rows();
            for pair in 0..probes.pairs() {
                let mut spare = [[present; LineSet::MAX_LINES]; 2];
                let mut widths = [1; 2];
                for (queen, row) in (0..2).zip(&mut rows) {
                    widths[queen] = width;
                    for (column, spare) in spare[queen].iter_mut().enumerate().take(width) {
                        let [sum, difference] = diagonals::through(row, column, 0);
                        *spare = simd.and_not(present, simd.or(takers[sum], takers[difference]));
                    }
                }
                for second in 0..widths[1] {
                    let first = usize::from(offset(pair as u16, [0, second as u16], width as u16));
                    let line =
                        entries[OFFSET_WORDS * first..][..width * WORDS].as_chunks_mut::<WORDS>().0;
                    for (entry, &first) in line.iter_mut().zip(&spare[0]) {
                        simd.store(entry, at, simd.and(first, spare[1][second]));
                    }
                }
            }
            simd.store(entries, at, simd.splat(0));
        }
    }
}

impl Slice {
    /// For each diagonal, the placements that have it, in the chunks from word `at` on.
    #[inline(always)]
    fn takers<const LANES: usize, S: Simd<LANES>>(
        &self,
        simd: S,
        class: Class,
        at: usize,
    ) -> [S::Vector; DIAGONALS] {
        let none = simd.splat(0);
        // For each placement of a chunk, its four bytes.
        let mut bytes = [[none; 16]; 2];
        for (rows, chunks) in bytes.iter_mut().zip(&self.chunks) {
            for (row, chunks) in rows.iter_mut().zip(chunks) {
                *row = simd.load(chunks, at);
            }
            transpose_bytes(simd, rows);
        }
        let (mut takers, mut rows) = ([none; DIAGONALS], class.rows());
        for pair in 0..class.pairs().min(PAIRS) {
            let mut planes = [none; CHUNK];
            for (i, plane) in planes.iter_mut().enumerate() {
                *plane = bytes.as_flattened()[PAIRS * i + pair];
            }
            transpose_bits(simd, &mut planes);
            for (&[a, b, c, d], row) in planes.as_chunks::<COLUMN_BITS>().0.iter().zip(&mut rows) {
                let (low, high) = (values_of_two_bits(simd, a, b), values_of_two_bits(simd, c, d));
                let [sum, difference] = diagonals::through(row, 0, 1);
                for column in 0..class.width.min(LineSet::MAX_LINES) {
                    let here = simd.and(low[column % 4], high[column / 4]);
                    takers[sum + column] = simd.or(takers[sum + column], here);
                    takers[difference + column] = simd.or(takers[difference + column], here);
                }
            }
        }
        takers
    }
}

/// Where two planes of bits spell 0, 1, 2 and 3.
#[inline(always)]
fn values_of_two_bits<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    ones: S::Vector,
    twos: S::Vector,
) -> [S::Vector; 4] {
    let zero = simd.xor(simd.or(ones, twos), simd.splat(u32::MAX));
    [zero, simd.and_not(ones, twos), simd.and_not(twos, ones), simd.and(ones, twos)]
}

struct Probe<'a, const USED: usize>(&'a mut Dense);

impl<const USED: usize> Job for Probe<'_, USED> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        // Two vectors at a time share the loads of a probe's offsets.
        let (vectors, mut done) = (self.0.slice.len.div_ceil(4 * LANES), 0);
        while LANES < WORDS && done + 2 <= vectors {
            probe::<USED, 2, LANES, S>(simd, self.0, done * LANES % WORDS);
            done += 2;
        }
        if done < vectors {
            probe::<USED, 1, LANES, S>(simd, self.0, done * LANES % WORDS);
        }
    }
}

#[inline(always)]
fn probe<const USED: usize, const VECTORS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    dense: &mut Dense,
    at: usize,
) {
    let entries = &aligned(&mut dense.entries)[at..][..ENTRY_WORDS - WORDS + VECTORS * LANES];
    let (counts, mut probes) = (aligned(&mut dense.counts), dense.probes.as_chunks::<2>().0);
    for list in &dense.lists {
        let own = probes.split_off(..list.len as usize / 2).expect("each list has its probes");
        if list.vetoes & dense.slice.vetoes != 0 {
            continue;
        }
        // A carry-save adder: only every second partner of a placement needs a count of bits.
        let (mut ones, mut twos) = ([simd.splat(0); VECTORS], [simd.splat(0); VECTORS]);
        for two in own {
            for vector in 0..VECTORS {
                let mut partners = [simd.splat(u32::MAX); 2];
                for (partners, offsets) in partners.iter_mut().zip(two) {
                    for &offset in &offsets[..USED] {
                        let entry =
                            simd.load(entries, OFFSET_WORDS * usize::from(offset) + vector * LANES);
                        *partners = simd.and(*partners, entry);
                    }
                }
                let [a, b] = partners;
                let one = simd.xor(a, b);
                let carry = simd.or(simd.and(a, b), simd.and(one, ones[vector]));
                ones[vector] = simd.xor(ones[vector], one);
                twos[vector] = simd.add_bytes(twos[vector], simd.count_bits(carry));
            }
        }
        for vector in 0..VECTORS {
            let count = simd.add_bytes(
                simd.add_bytes(twos[vector], twos[vector]),
                simd.count_bits(ones[vector]),
            );
            simd.store(counts, usize::from(list.place) * WORDS + at + vector * LANES, count);
        }
    }
}

struct AddCounts<'a>(&'a mut Dense, &'a mut [u32]);

impl Job for AddCounts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let Self(Dense { slice, counts, width, most, .. }, cells) = self;
        let counts = &aligned(counts)[..width.next_multiple_of(BLOCK) * WORDS];
        *most = cast_slice(counts).iter().copied().fold(*most, u8::max);
        for (block, counts) in counts.as_chunks::<{ BLOCK * WORDS }>().0.iter().enumerate() {
            for (vector, lines) in slice.lines[..slice.len].chunks(4 * LANES).enumerate() {
                let mut rows = [simd.splat(0); BLOCK];
                for (place, row) in rows.iter_mut().enumerate() {
                    *row = simd.load(counts, place * WORDS + vector * LANES % WORDS);
                }
                transpose_bytes(simd, &mut rows);
                for (chunk, line) in lines.iter().enumerate() {
                    let counts = &bytes_of(&rows[chunk % 16])[chunk / 16 * 16..][..BLOCK];
                    for (cell, &count) in
                        cells[line + block * BLOCK..][..BLOCK].iter_mut().zip(counts)
                    {
                        *cell += u32::from(count);
                    }
                }
            }
        }
    }
}
