//! Testing every pair of two sides' lists, and counting partners by popcount, with no work for a
//! single pair.
//!
//! The even side's placements are the `probes`, and the odd side's are cut into the chunks of a
//! `slice`. All pairs of one list of probes and one chunk belong to one cell. A chunk is one byte of
//! a mask, so counting the bits of that byte counts pairs for that cell.
//!
//! For each slice:
//!
//! 1. `FillEntries`: a probe's queens are taken two at a time. For each way to put two queens in
//!    those two rows, an *entry* is the mask of the sliced placements that attack neither.
//! 2. `count_block`: the AND of a probe's entries, three at most, is the mask of her partners. The
//!    bits of a list's masks are counted, byte by byte.
//! 3. `add_counts`: those counts are transposed, and each chunk's are added to the sums of its half.
//!
//! # What must hold
//!
//! Counts saturate at 255, and sums at 65,535. The caller must throw the table away if
//! a count or a sum has come that far.

use bytemuck::{bytes_of, cast_slice};

use super::lists::Lists;
use super::probes::{Arrange, BLOCK, Block, OFFSET_WORDS, Probes, offset};
use super::slice::{CHUNK, CHUNKS, DUOS, Slice, WORDS};
use super::sums::{STEP, Step, Sums};
use crate::common::Error;
use crate::common::backend::Detected;
use crate::common::error::zeroed;
use crate::count::join::geometry::diagonals_through;
use crate::count::join::placements::packed::Rows;
use crate::count::join::table::transpose::transpose_bytes;
use crate::count::pairs::{ByParity, Parity};
use crate::count::plan::LineSet;
use crate::simd::{self, Job, Simd};

/// The most queens that a probe can have.
pub const MAX_PROBE_QUEENS: usize = 6;
/// The entries have room for every 16-bit offset, so that none needs a bounds check.
const ENTRY_WORDS: usize = (OFFSET_WORDS << u16::BITS) + WORDS;

pub struct DenseKernel {
    backend: Detected,
    /// How many columns each side has.
    widths: ByParity<usize>,
    rows: ByParity<Rows>,
    probes: Probes,
    slice: Box<Slice>,
    entries: Vec<u32>,
    counts: Box<Counts>,
    /// A count that comes this far may have saturated.
    count_limit: u8,
    has_reached_limit: bool,
}

/// For each list of a block: a byte for each chunk, which counts their pairs.
#[repr(C, align(64))]
struct Counts([[u32; WORDS]; BLOCK]);

/// These words from the first that starts a cache line, which skips fewer than `WORDS` of them.
#[inline(always)]
fn aligned(words: &mut [u32]) -> &mut [u32] {
    let skipped = words.as_ptr().align_offset(4 * WORDS);
    &mut words[skipped..]
}

impl DenseKernel {
    pub fn new(backend: Detected, count_limit: u8) -> Result<Self, Error> {
        Ok(Self {
            backend,
            widths: ByParity::default(),
            rows: ByParity::default(),
            probes: Probes::default(),
            slice: Box::new(Slice::new()),
            entries: zeroed(ENTRY_WORDS + WORDS)?,
            counts: Box::new(Counts([[0; _]; _])),
            count_limit,
            has_reached_limit: false,
        })
    }

    /// Starts a table whose sides have so many columns.
    pub fn start(&mut self, widths: ByParity<usize>) {
        self.widths = widths;
        // A slice that is not full leaves some old counts, which must not look saturated.
        if std::mem::take(&mut self.has_reached_limit) {
            self.counts.0.fill([0; _]);
        }
    }

    /// Whether a count of a chunk and a list in this table has reached the limit.
    pub fn has_reached_limit(&self) -> bool {
        self.has_reached_limit
    }

    /// Adds the number of partners in each even list and each odd one to their sum.
    pub fn join(&mut self, lists: ByParity<Lists<'_>>, sums: &mut Sums) {
        self.rows = lists.map(|lists| lists.rows);
        let width = self.widths.even;
        simd::run(self.backend, Arrange { probes: &mut self.probes, from: lists.even, width });
        for list in lists.odd.lists {
            let placements = lists.odd.with_read_ahead(list);
            let line = sums.position_of(list.half) * self.probes.steps;
            for first in (0..list.len()).step_by(CHUNK) {
                self.slice.push(&placements[first..], list.len() - first, line, list.half.vetoes);
                if self.slice.len == CHUNKS {
                    self.join_slice(sums.all_mut());
                }
            }
        }
        if self.slice.len > 0 {
            self.join_slice(sums.all_mut());
        }
    }

    #[inline(never)]
    fn join_slice(&mut self, sums: &mut [Step]) {
        let backend = self.backend;
        simd::run(backend, FillEntries(self));
        match self.rows.even.len() {
            ..=2 => simd::run(backend, JoinSlice::<1>(self, sums)),
            3..=4 => simd::run(backend, JoinSlice::<2>(self, sums)),
            5..=MAX_PROBE_QUEENS => simd::run(backend, JoinSlice::<3>(self, sums)),
            _ => unreachable!("the caller fixes the other queens"),
        }
        self.slice.clear();
    }
}

struct FillEntries<'a>(&'a mut DenseKernel);

impl Job for FillEntries<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let DenseKernel { widths, rows, slice, entries, .. } = self.0;
        let entries = &mut aligned(entries)[..ENTRY_WORDS];
        let width = widths.even.min(LineSet::MAX_LINES);
        for at in (0..slice.len.div_ceil(4 * LANES)).map(|vector| vector * LANES) {
            let takers = slice.takers(simd, &rows.odd, widths.odd, at);
            let present = simd.load(&slice.present, at);
            let mut probe_rows = rows.even.iter();
            for duo in 0..rows.even.len().div_ceil(2).max(1) {
                // For each queen of the duo and each of her columns, the placements that do not
                // attack her. A queen whom the last duo lacks is in column 0, and safe.
                let mut spare = [[present; LineSet::MAX_LINES]; 2];
                let mut columns = [1; 2];
                for (queen, row) in (0..2).zip(&mut probe_rows) {
                    columns[queen] = width;
                    for (column, spare) in spare[queen].iter_mut().enumerate().take(width) {
                        let [sum, difference] = diagonals_through(row, column, Parity::Even);
                        *spare = simd.and_not(present, simd.or(takers[sum], takers[difference]));
                    }
                }
                for second in 0..columns[1] {
                    let first = usize::from(offset(duo as u16, [0, second as u16], width as u16));
                    let line = &mut entries[OFFSET_WORDS * first..][..columns[0] * WORDS];
                    for (entry, &first) in line.as_chunks_mut::<WORDS>().0.iter_mut().zip(&spare[0])
                    {
                        simd.store(entry, at, simd.and(first, spare[1][second]));
                    }
                }
            }
        }
    }
}

/// Joins a slice with probes with `USED` duos.
struct JoinSlice<'a, const USED: usize>(&'a mut DenseKernel, &'a mut [Step]);

impl<const USED: usize> Job for JoinSlice<'_, USED> {
    type Output = ();
    const WANTS_BYTE_INSTRUCTIONS: bool = true;

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let Self(
            DenseKernel { probes, slice, entries, counts, count_limit, has_reached_limit, .. },
            sums,
        ) = self;
        let entries = aligned(entries);
        let vectors = slice.len.div_ceil(4 * LANES);
        for block in &probes.blocks {
            if block.vetoes & slice.vetoes != 0 {
                continue;
            }
            // Two vectors at a time share the loads of a probe's offsets.
            let mut done = 0;
            while LANES < WORDS && done + 2 <= vectors {
                let at = done * LANES % WORDS;
                count_block::<USED, 2, LANES, S>(simd, probes, block, entries, counts, at);
                done += 2;
            }
            if done < vectors {
                let at = done * LANES % WORDS;
                count_block::<USED, 1, LANES, S>(simd, probes, block, entries, counts, at);
            }
            let counts = &mut counts.0[..block.lists.len().next_multiple_of(STEP)];
            counts[block.lists.len()..].fill([0; _]);
            if CHUNK * block.longest >= usize::from(*count_limit) {
                *has_reached_limit |=
                    cast_slice(counts).iter().copied().fold(0, u8::max) >= *count_limit;
            }
            add_counts(simd, counts, &slice.lines[..slice.len], &mut sums[block.first_step..]);
        }
    }
}

/// Counts the partners of each list of a block in `VECTORS` vectors of the slice, from word `at` on.
#[inline(always)]
fn count_block<const USED: usize, const VECTORS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    probes: &Probes,
    block: &Block,
    entries: &[u32],
    counts: &mut Counts,
    at: usize,
) {
    let entries = &entries[at..][..ENTRY_WORDS - WORDS + VECTORS * LANES];
    let mut offsets = &probes.offsets[block.first_probe..];
    for turn in &probes.turns[block.lists.clone()] {
        let own = offsets.split_off(..turn.len as usize).expect("each list has its probes");
        let count = if S::HAS_BYTE_INSTRUCTIONS {
            count_each::<USED, VECTORS, LANES, S>(simd, entries, own)
        } else {
            count_in_twos::<USED, VECTORS, LANES, S>(simd, entries, own)
        };
        for (vector, count) in count.into_iter().enumerate() {
            simd.store(&mut counts.0[turn.list as usize % BLOCK], at + vector * LANES, count);
        }
    }
}

/// For each byte of the vectors, how many pairs of partners it makes with these probes.
#[inline(always)]
fn count_each<const USED: usize, const VECTORS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    entries: &[u32],
    probes: &[[u16; DUOS]],
) -> [S::Vector; VECTORS] {
    let mut counts = [simd.splat(0); VECTORS];
    for probe in probes {
        let partners = partners::<USED, VECTORS, LANES, S>(simd, entries, probe);
        for (count, partners) in counts.iter_mut().zip(partners) {
            *count = simd.add_bytes(*count, simd.count_bits(partners));
        }
    }
    counts
}

/// What `count_each` gives, with half as many popcounts, by a carry-save adder. `ones` has a bit for
/// each placement that has had an odd number of partners. When it gets another, the carry is counted in
/// `twos`.
#[inline(always)]
fn count_in_twos<const USED: usize, const VECTORS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    entries: &[u32],
    probes: &[[u16; DUOS]],
) -> [S::Vector; VECTORS] {
    let (twos_of_probes, odd_probe) = probes.as_chunks::<2>();
    let mut ones = [simd.splat(0); VECTORS];
    let mut twos = [simd.splat(0); VECTORS];
    if let [probe] = odd_probe {
        ones = partners::<USED, VECTORS, LANES, S>(simd, entries, probe);
    }
    for [first, second] in twos_of_probes {
        let a = partners::<USED, VECTORS, LANES, S>(simd, entries, first);
        let b = partners::<USED, VECTORS, LANES, S>(simd, entries, second);
        for vector in 0..VECTORS {
            let one = simd.xor(a[vector], b[vector]);
            let carry = simd.or(simd.and(a[vector], b[vector]), simd.and(one, ones[vector]));
            ones[vector] = simd.xor(ones[vector], one);
            twos[vector] = simd.add_bytes(twos[vector], simd.count_bits(carry));
        }
    }
    for (count, ones) in twos.iter_mut().zip(ones) {
        *count = simd.add_bytes(simd.add_bytes(*count, *count), simd.count_bits(ones));
    }
    twos
}

/// The mask of a probe's partners.
#[inline(always)]
fn partners<const USED: usize, const VECTORS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    entries: &[u32],
    offsets: &[u16; DUOS],
) -> [S::Vector; VECTORS] {
    let mut partners = [simd.splat(u32::MAX); VECTORS];
    for &offset in &offsets[..USED] {
        for (vector, partners) in partners.iter_mut().enumerate() {
            let entry = simd.load(entries, OFFSET_WORDS * usize::from(offset) + vector * LANES);
            *partners = simd.and(*partners, entry);
        }
    }
    partners
}

/// The counts are by list and then by chunk, but the sums are by odd half and then by list. So they
/// are transposed, a step of lists at a time. `lines` says at which step each chunk's sums start.
#[inline(always)]
fn add_counts<const LANES: usize, S: Simd<LANES>>(
    simd: S,
    counts: &[[u32; WORDS]],
    lines: &[usize],
    sums: &mut [Step],
) {
    for (step, counts) in counts.as_chunks::<STEP>().0.iter().enumerate() {
        let sums = &mut sums[step..];
        for (vector, lines) in lines.chunks(4 * LANES).enumerate() {
            let mut rows = [simd.splat(0); STEP];
            for (row, counts) in rows.iter_mut().zip(counts) {
                *row = simd.load(counts, vector * LANES % WORDS);
            }
            transpose_bytes(simd, &mut rows);
            for (chunk, &line) in lines.iter().enumerate() {
                let counts = &bytes_of(&rows[chunk % 16])[chunk / 16 * 16..][..STEP];
                for (sum, &count) in sums[line].0.iter_mut().zip(counts) {
                    *sum = sum.saturating_add(count.into());
                }
            }
        }
    }
}
