//! Testing every pair of a table, and counting partners by popcount, with no work for a single pair.
//!
//! The even side's placements are the *probes*. Those on one half make a *list*. The odd side's are
//! cut into *chunks* of up to eight on one half, and 64 chunks make a *slice*. A *mask* has a bit
//! for each placement of the slice, and so a byte for each chunk. All pairs of one list and one
//! chunk belong to one cell, so counting the bits of a byte counts pairs for that cell.
//!
//! For each slice:
//!
//! 1. `FillEntries`: a probe's queens are taken two at a time. For each way to put two queens in
//!    those two rows, an *entry* is the mask of the sliced placements that attack neither.
//! 2. `Probe`: the AND of a probe's entries, three at most, is the mask of her partners. The bits
//!    of a list's masks are counted, byte by byte.
//! 3. `AddCounts`: those counts are transposed, and each chunk's are added to its table line.
//!
//! # What must hold
//!
//! Bytes saturate at 255. [`DenseKernel::finish`] returns the greatest, and the caller must throw
//! the table away if that is 255.

use std::ops::RangeInclusive;

use bytemuck::{bytes_of, cast_slice, cast_slice_mut};

use crate::backend::Detected;
use crate::count::join::geometry::{DIAGONALS, diagonals_through};
use crate::count::join::placements::packed::{
    COLUMN_BITS, MAX_QUEENS, PackedPlacement, READ_AHEAD,
};
use crate::count::join::table::transpose::{transpose_bits, transpose_bytes};
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::LineSet;
use crate::error::zeroed;
use crate::simd::{self, Job, MAX_LANES, Simd};
use crate::{Error, bits};

/// The most placements in a chunk: the bits of a byte.
pub const CHUNK: usize = 8;
// A chunk is read whole, even where its half has fewer placements left.
const _: () = assert!(CHUNK <= READ_AHEAD);
/// The 32-bit words of a mask. A backend with narrower vectors takes it in several parts.
const WORDS: usize = MAX_LANES;
/// The chunks of a slice: one for each byte of a mask.
const CHUNKS: usize = 4 * WORDS;
/// Counts are added to a table line this many cells at a time. The last block of a line adds zeros
/// to the cells after it.
pub const BLOCK: usize = 16;
/// An entry's offset counts steps of two words. That makes it fit in 16 bits, and a CPU can scale
/// an index by those eight bytes for free.
const OFFSET_WORDS: usize = 2;
/// The entries have room for every 16-bit offset, so that none needs a bounds check.
const ENTRY_WORDS: usize = (OFFSET_WORDS << u16::BITS) + WORDS;
/// Each byte of a packed placement is a *duo*: two queens.
const DUOS: usize = MAX_QUEENS / 2;

/// The rows of one side's queens, and how many columns it has.
#[derive(Clone, Copy, Default)]
pub struct SideRows {
    rows: [u8; MAX_QUEENS],
    queens: usize,
    width: usize,
}

impl SideRows {
    /// `rows` are in the order of a placement's columns.
    pub fn new(rows: &[u8], width: usize) -> Self {
        let mut side = Self { rows: [0; _], queens: rows.len(), width };
        side.rows[..rows.len()].copy_from_slice(rows);
        side
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.queens].iter().map(|&row| row.into())
    }

    fn duos(self) -> usize {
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

pub struct DenseKernel {
    backend: Detected,
    sides: ByParity<SideRows>,
    lists: Vec<List>,
    /// The probes of all lists, one list after another.
    placements: Vec<PackedPlacement>,
    /// For each probe, the offsets of its entries.
    probes: Vec<[u16; DUOS]>,
    slice: Box<Slice>,
    entries: Vec<u32>,
    /// For each even half, by its place: a byte for each chunk, which counts their pairs.
    counts: Vec<u32>,
    /// The number of cells in a table line.
    width: usize,
    /// The greatest of all counts so far.
    most: u8,
}

#[repr(C, align(64))]
struct Slice {
    /// The first 16 bytes of every chunk, and then the last 16. They are laid out for transposing:
    /// those of chunk c are block c / 16 of row c % 16.
    chunks: [[[u32; WORDS]; 16]; 2],
    /// For each chunk, a bit for each placement that it has.
    present: [u32; WORDS],
    /// For each chunk, its line's first cell.
    lines: [usize; CHUNKS],
    /// How many chunks it has so far.
    len: usize,
    /// The vetoes that all of its chunks have. A list with one of them need not be probed. Where
    /// only some chunks have a veto, their cells are counted, and later overwritten by copies.
    vetoes: u16,
}

/// These words from the first that starts a cache line, which skips fewer than `WORDS` of them.
#[inline(always)]
fn aligned(words: &mut [u32]) -> &mut [u32] {
    let skipped = words.as_ptr().align_offset(4 * WORDS);
    &mut words[skipped..]
}

impl DenseKernel {
    /// How many queens a probe can have.
    pub const PROBE_QUEENS: RangeInclusive<usize> = 2..=6;

    pub fn new(backend: Detected) -> Result<Self, Error> {
        let slice =
            Slice { chunks: [[[0; _]; _]; _], present: [0; _], lines: [0; _], len: 0, vetoes: 0 };
        Ok(Self {
            backend,
            sides: Default::default(),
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
    pub fn start(&mut self, sides: ByParity<SideRows>, width: usize) {
        self.sides = sides;
        self.width = width;
        self.most = 0;
        self.lists.clear();
        self.placements.clear();
        self.probes.clear();
        self.counts.clear();
        self.counts.resize((width.next_multiple_of(BLOCK) + 1) * WORDS, 0);
    }

    /// Adds the placements on an even half. All of these come before any odd half.
    pub fn add_probes(&mut self, place: u16, vetoes: u16, placements: &[PackedPlacement]) {
        let len = placements.len().next_multiple_of(2);
        self.lists.push(List { place, vetoes, len: len as u32 });
        self.placements.extend_from_slice(placements);
        // Probes are taken two at a time, so an odd list is padded. The padding has two queens in
        // column 0. No real probe does, so `FillEntries` can leave that entry empty.
        self.placements.resize(self.placements.len().next_multiple_of(2), [0; _]);
    }

    /// Adds the pairs of the first `len` placements, which are on an odd half, to that half's line.
    /// It reads whole chunks.
    #[inline]
    pub fn add_line(
        &mut self,
        place: u16,
        vetoes: u16,
        placements: &[PackedPlacement],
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
        match self.sides.even.duos() {
            ..=1 => simd::run(backend, Probe::<1>(self)),
            2 => simd::run(backend, Probe::<2>(self)),
            _ => simd::run(backend, Probe::<3>(self)),
        }
        simd::run(backend, AddCounts(self, cells));
        self.slice.len = 0;
        self.slice.present = [0; _];
    }
}

/// Where the entry is for a probe's duo, with its queens in these two columns.
#[inline(always)]
fn offset(duo: u16, [first, second]: [u16; 2], width: u16) -> u16 {
    ((duo * width + second) * width + first) * (WORDS / OFFSET_WORDS) as u16
}

/// Turns the probes into the offsets of their entries, once for a table.
struct FindOffsets<'a>(&'a mut DenseKernel);

impl Job for FindOffsets<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, _: S) {
        let DenseKernel { sides: ByParity { even: side, .. }, placements, probes, .. } = self.0;
        probes.resize(placements.len(), [0; _]);
        let bytes = probes.as_flattened_mut().iter_mut().zip(placements.as_flattened());
        for (i, (to, &byte)) in bytes.enumerate() {
            let columns = [u16::from(byte) % (1 << COLUMN_BITS), u16::from(byte) >> COLUMN_BITS];
            *to = offset(i as u16 % DUOS as u16, columns, side.width as u16);
        }
    }
}

struct FillEntries<'a>(&'a mut DenseKernel);

impl Job for FillEntries<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let DenseKernel { sides: ByParity { even: probes, odd: sliced }, slice, entries, .. } =
            self.0;
        let entries = &mut aligned(entries)[..ENTRY_WORDS];
        let width = probes.width.min(LineSet::MAX_LINES);
        for at in (0..slice.len.div_ceil(4 * LANES)).map(|vector| vector * LANES) {
            let takers = slice.takers(simd, *sliced, at);
            let present = simd.load(&slice.present, at);
            let mut rows = probes.rows();
            for duo in 0..probes.duos() {
                // For each queen of the duo and each of her columns, the placements that do not
                // attack her. If the last duo has no second queen, that one is in column 0, and safe.
                let mut spare = [[present; LineSet::MAX_LINES]; 2];
                let mut widths = [1; 2];
                for (queen, row) in (0..2).zip(&mut rows) {
                    widths[queen] = width;
                    for (column, spare) in spare[queen].iter_mut().enumerate().take(width) {
                        let [sum, difference] = diagonals_through(row, column, Parity::Even);
                        *spare = simd.and_not(present, simd.or(takers[sum], takers[difference]));
                    }
                }
                for second in 0..widths[1] {
                    let first = usize::from(offset(duo as u16, [0, second as u16], width as u16));
                    let line =
                        entries[OFFSET_WORDS * first..][..width * WORDS].as_chunks_mut::<WORDS>().0;
                    for (entry, &first) in line.iter_mut().zip(&spare[0]) {
                        simd.store(entry, at, simd.and(first, spare[1][second]));
                    }
                }
            }
            // The entry of the padding.
            simd.store(entries, at, simd.splat(0));
        }
    }
}

impl Slice {
    /// For each diagonal, the mask of the placements that have a queen on it: one vector of that
    /// mask, from word `at` on.
    #[inline(always)]
    fn takers<const LANES: usize, S: Simd<LANES>>(
        &self,
        simd: S,
        side: SideRows,
        at: usize,
    ) -> [S::Vector; DIAGONALS] {
        let none = simd.splat(0);
        // After transposing, vector 4i + d has duo d of placement i of every chunk.
        let mut bytes = [[none; 16]; 2];
        for (rows, chunks) in bytes.iter_mut().zip(&self.chunks) {
            for (row, chunks) in rows.iter_mut().zip(chunks) {
                *row = simd.load(chunks, at);
            }
            transpose_bytes(simd, rows);
        }
        let mut takers = [none; DIAGONALS];
        let mut rows = side.rows();
        for duo in 0..side.duos().min(DUOS) {
            // After transposing, plane b is the mask of the placements whose duo has bit b. Four
            // planes spell one queen's column.
            let mut planes = [none; CHUNK];
            for (i, plane) in planes.iter_mut().enumerate() {
                *plane = bytes.as_flattened()[DUOS * i + duo];
            }
            transpose_bits(simd, &mut planes);
            for (&[a, b, c, d], row) in planes.as_chunks::<COLUMN_BITS>().0.iter().zip(&mut rows) {
                let low = values_of_two_bits(simd, a, b);
                let high = values_of_two_bits(simd, c, d);
                let [sum, difference] = diagonals_through(row, 0, Parity::Odd);
                for column in 0..side.width.min(LineSet::MAX_LINES) {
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

/// For probes with `USED` duos.
struct Probe<'a, const USED: usize>(&'a mut DenseKernel);

impl<const USED: usize> Job for Probe<'_, USED> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        // Two vectors at a time share the loads of a probe's offsets.
        let vectors = self.0.slice.len.div_ceil(4 * LANES);
        let mut done = 0;
        while LANES < WORDS && done + 2 <= vectors {
            probe::<USED, 2, LANES, S>(simd, self.0, done * LANES % WORDS);
            done += 2;
        }
        if done < vectors {
            probe::<USED, 1, LANES, S>(simd, self.0, done * LANES % WORDS);
        }
    }
}

/// Counts every list's partners in `VECTORS` vectors of the slice, from word `at` on.
#[inline(always)]
fn probe<const USED: usize, const VECTORS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    dense: &mut DenseKernel,
    at: usize,
) {
    let entries = &aligned(&mut dense.entries)[at..][..ENTRY_WORDS - WORDS + VECTORS * LANES];
    let counts = aligned(&mut dense.counts);
    let (mut probes, _) = dense.probes.as_chunks::<2>();
    for list in &dense.lists {
        let own = probes.split_off(..list.len as usize / 2).expect("each list has its probes");
        if list.vetoes & dense.slice.vetoes != 0 {
            continue;
        }
        // A carry-save adder halves the popcounts. `ones` has a bit for each placement that has
        // had an odd number of partners. When it gets another, the carry is counted in `twos`.
        let mut ones = [simd.splat(0); VECTORS];
        let mut twos = [simd.splat(0); VECTORS];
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

/// The counts are by even half and then by chunk, but the table is by odd half and then by even
/// half. So they are transposed, a block of even halves at a time.
struct AddCounts<'a>(&'a mut DenseKernel, &'a mut [u32]);

impl Job for AddCounts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let Self(DenseKernel { slice, counts, width, most, .. }, cells) = self;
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
