//! The heart of the join: every pair of two short lists, a few hundred pairs at a time.
//!
//! 1. A *slice* of one list is transposed, so that a vector has a bit for each of its placements.
//! 2. For each *digit* of five diagonals and each of its 32 values, a table entry marks the
//!    placements that spare those diagonals.
//! 3. Each placement of the other list is a *probe*: the AND of its digits' entries marks its
//!    partners. The lanes that have any are queued.
//! 4. The queued lanes give up their bits, one a round, and each bit is counted.

use bytemuck::cast_slice_mut;

use super::counters::{Counters, SLOTS};
use super::pool::{FIRST_HIGH_BIT, Pool, Span};
use super::transpose::{swap_blocks, transpose_bits};
use crate::backend::Detected;
use crate::simd::{self, Job, MAX_LANES, Simd};

const DIGIT_BITS: usize = 5;
const VALUES: usize = 1 << DIGIT_BITS;
/// The digits in one 32-bit word.
const WORD_DIGITS: usize = 6;
const WORD_BITS: usize = WORD_DIGITS * DIGIT_BITS;
/// Up to this many bits, the high field is not read.
pub const LOW_BITS: usize = FIRST_HIGH_BIT / DIGIT_BITS * DIGIT_BITS;
const MAX_DIGITS: usize = 13;

/// The part of a tag that is no diagonals.
const CELL_BITS: u32 = !(SLOTS as u32 - 1);

/// The most probes at a time.
const PROBES: usize = 1024;
const QUEUE: usize = PROBES * MAX_LANES;

pub struct Slicer(Box<Scratch>);

#[repr(C, align(64))]
struct Scratch {
    /// Room for `VALUES` vectors for each digit.
    table: [u32; MAX_DIGITS * VALUES * MAX_LANES],
    /// That part of the tag, for each slot.
    cells: [u32; SLOTS],
    /// For each digit and probe, its entry's distance in bytes from the digit's first. The padding
    /// keeps the digits out of each other's cache sets.
    offsets: [[u32; PROBES + 3 * MAX_LANES]; MAX_DIGITS],
    /// For each probe, a vector of its partners, and the lanes of it that have any.
    answers: [u32; QUEUE + MAX_LANES],
    lanes: [u32; PROBES + MAX_LANES],
    /// The probes that have any.
    lucky: [u32; PROBES + MAX_LANES],
    /// The lanes that have partners left, and for each its probe's tag plus the lane's number.
    partners: [u32; QUEUE + 5 * MAX_LANES],
    origins: [u32; QUEUE + 5 * MAX_LANES],
    pairs: [u32; 2 * QUEUE + MAX_LANES],
}

impl Slicer {
    pub fn new() -> Self {
        Self(Box::new(Scratch {
            table: [0; _],
            cells: [0; _],
            offsets: [[0; _]; _],
            answers: [0; _],
            lanes: [0; _],
            lucky: [0; _],
            partners: [0; _],
            origins: [0; _],
            pairs: [0; _],
        }))
    }

    /// Counts each pair that shares none of the low `bits` bits; none may share a higher one.
    pub fn join(
        &mut self,
        backend: Detected,
        pool: &Pool,
        [a, b]: [Span; 2],
        bits: usize,
        counters: &mut Counters,
    ) {
        // Making a slice costs about as much as this many probes.
        const SLICE_COST: usize = 100;
        let slice_len = 32 * simd::lanes(backend);
        let cost =
            |sliced: Span, probes: Span| sliced.len.div_ceil(slice_len) * (probes.len + SLICE_COST);
        let (sliced, probes) = if cost(a, b) <= cost(b, a) { (a, b) } else { (b, a) };
        for probes in probes.chunks(PROBES) {
            let lists = Lists { scratch: &mut self.0, pool, sliced, probes, counters };
            match bits.div_ceil(DIGIT_BITS) {
                ..=4 => simd::run(backend, Join::<4>(lists)),
                5 => simd::run(backend, Join::<5>(lists)),
                6 => simd::run(backend, Join::<6>(lists)),
                7 => simd::run(backend, Join::<7>(lists)),
                8 => simd::run(backend, Join::<8>(lists)),
                9 => simd::run(backend, Join::<9>(lists)),
                _ => simd::run(backend, Join::<MAX_DIGITS>(lists)),
            }
        }
    }
}

struct Lists<'a> {
    scratch: &'a mut Scratch,
    pool: &'a Pool,
    sliced: Span,
    probes: Span,
    counters: &'a mut Counters,
}

struct Join<'a, const DIGITS: usize>(Lists<'a>);

impl<const DIGITS: usize> Job for Join<'_, DIGITS> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let Lists { scratch, pool, sliced, probes, counters } = self.0;
        scratch.find_offsets::<DIGITS, LANES, S>(simd, pool, probes);
        for slice in sliced.chunks(32 * LANES) {
            let fields @ [_, _, tags] = pool.fields(Span { len: SLOTS, ..slice });
            scratch.fill_table::<DIGITS, LANES, S>(simd, fields, slice.len);
            scratch.probe::<DIGITS, LANES, S>(simd, probes.len);
            let queued = scratch.queue(simd, pool.fields(probes)[2]);
            for at in (0..32).map(|bit| bit * LANES) {
                simd.store(
                    &mut scratch.cells,
                    at,
                    simd.and(simd.load(tags, at), simd.splat(CELL_BITS)),
                );
            }
            scratch.count(simd, queued, counters);
        }
    }
}

/// The bits of some placements from digit `WORD_DIGITS * word` on.
#[inline(always)]
fn word<const DIGITS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    [low, high, tags]: [&[u32]; 3],
    at: usize,
    word: usize,
) -> S::Vector {
    match word {
        0 => simd.load(low, at),
        1 => {
            let mut upper = simd.load(tags, at);
            if DIGITS * DIGIT_BITS > LOW_BITS {
                let high = simd.shift_left(simd.load(high, at), FIRST_HIGH_BIT - 32);
                upper = simd.or(simd.and(upper, simd.splat(SLOTS as u32 - 1)), high);
            }
            simd.or(
                simd.shift_right(simd.load(low, at), WORD_BITS),
                simd.shift_left(upper, 32 - WORD_BITS),
            )
        }
        _ => simd.shift_right(simd.load(high, at), 2 * WORD_BITS - FIRST_HIGH_BIT),
    }
}

impl Scratch {
    #[inline(always)]
    fn find_offsets<const DIGITS: usize, const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        pool: &Pool,
        probes: Span,
    ) {
        let len = probes.len.min(PROBES).next_multiple_of(LANES);
        let fields = pool.fields(Span { len, ..probes });
        for at in (0..len / LANES).map(|vector| vector * LANES) {
            let words = [
                word::<DIGITS, LANES, S>(simd, fields, at, 0),
                word::<DIGITS, LANES, S>(simd, fields, at, 1),
                word::<DIGITS, LANES, S>(simd, fields, at, 2),
            ];
            for digit in 0..DIGITS {
                let bits =
                    simd.shift_right(words[digit / WORD_DIGITS], digit % WORD_DIGITS * DIGIT_BITS);
                let value = simd.and(bits, simd.splat(VALUES as u32 - 1));
                let offset = simd.shift_left(value, size_of::<S::Vector>().ilog2() as usize);
                simd.store(&mut self.offsets[digit], at, offset);
            }
        }
    }

    /// The placement in slot `bit * LANES + lane` gets that bit of that lane.
    #[inline(always)]
    fn fill_table<const DIGITS: usize, const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        fields: [&[u32]; 3],
        len: usize,
    ) {
        let table: &mut [[S::Vector; VALUES]] = cast_slice_mut(&mut self.table);
        let longer = simd.splat(1u32.unbounded_shl((len / LANES) as u32));
        let present = simd.or(
            simd.add(longer, simd.splat(u32::MAX)),
            simd.and(longer, simd.load(&FIRST_LANES, MAX_LANES - len % LANES)),
        );
        let (first, second) = (DIGITS.min(WORD_DIGITS), DIGITS.min(2 * WORD_DIGITS));
        fill_digits::<DIGITS, LANES, S>(simd, &mut table[..first], fields, 0, present);
        fill_digits::<DIGITS, LANES, S>(simd, &mut table[first..second], fields, 1, present);
        fill_digits::<DIGITS, LANES, S>(simd, &mut table[second..DIGITS], fields, 2, present);
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn probe<const DIGITS: usize, const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        probes: usize,
    ) {
        let table = self.table.as_ptr().cast::<S::Vector>();
        for probe in 0..probes.min(PROBES) {
            let mut partners = simd.splat(u32::MAX);
            for digit in 0..DIGITS {
                let offset = self.offsets[digit][probe] as usize;
                // SAFETY: the table is aligned, and has `VALUES` vectors for each digit. An offset
                // is the size of fewer vectors than that, as `find_offsets` has just written it.
                let entry = unsafe { *table.add(digit * VALUES).byte_add(offset) };
                partners = simd.and(partners, entry);
            }
            simd.store(&mut self.answers, probe * LANES, partners);
            self.lanes[probe] = simd.nonzero(partners);
        }
    }

    /// Returns how many lanes it has queued. As a loop apart from `probe`, its stores know their
    /// places early.
    #[inline(always)]
    fn queue<const LANES: usize, S: Simd<LANES>>(&mut self, simd: S, tags: &[u32]) -> usize {
        let probes = tags.len().min(PROBES);
        simd.store(&mut self.lanes, probes, simd.splat(0));
        let mut lucky = 0;
        for at in (0..probes.div_ceil(LANES)).map(|vector| vector * LANES) {
            let any = simd.nonzero(simd.load(&self.lanes, at));
            let numbers = simd.or(simd.splat(at as u32), simd.picked(simd.pick(any)));
            simd.store(&mut self.lucky, lucky % PROBES, numbers);
            lucky += any.count_ones() as usize;
        }
        let mut queued = 0;
        for probe in self.lucky[..lucky].iter().map(|&probe| probe as usize % PROBES) {
            let (lanes, partners) = (self.lanes[probe], simd.load(&self.answers, probe * LANES));
            let pick = simd.pick(lanes);
            // The remainder changes nothing, but shows the compiler that no bounds check is needed.
            simd.store(&mut self.partners, queued % QUEUE, simd.pack(pick, partners));
            simd.store(
                &mut self.origins,
                queued % QUEUE,
                simd.or(simd.splat(tags[probe] & CELL_BITS), simd.picked(pick)),
            );
            queued += lanes.count_ones() as usize;
        }
        queued
    }

    #[inline(always)]
    fn count<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        mut queued: usize,
        counters: &mut Counters,
    ) {
        let mut found = 0;
        while queued > 0 {
            let (round, pairs) =
                (queued.min(QUEUE), &mut self.pairs[found.min(QUEUE)..][..QUEUE + LANES]);
            let mut lanes = 0;
            queued = 0;
            for at in (0..round.div_ceil(LANES)).map(|vector| vector * LANES) {
                let (partners, origins) =
                    (simd.load(&self.partners, at), simd.load(&self.origins, at));
                let rest = simd.and(partners, simd.add(partners, simd.splat(u32::MAX)));
                simd.store(pairs, at, simd.or(origins, first_slot(simd, simd.xor(partners, rest))));
                lanes = simd.nonzero(rest);
                let pick = simd.pick(lanes);
                simd.store(&mut self.partners, queued % QUEUE, simd.pack(pick, rest));
                simd.store(&mut self.origins, queued % QUEUE, simd.pack(pick, origins));
                queued += lanes.count_ones() as usize;
            }
            // What the last vector held past the queue's end was packed last.
            queued -= (lanes >> ((round - 1) % LANES + 1)).count_ones() as usize;
            found += round;
            if found > QUEUE || queued == 0 {
                counters.add(&self.pairs[..std::mem::take(&mut found)], &self.cells);
            }
        }
    }
}

/// From `MAX_LANES - len` on, a vector whose first `len` lanes are all ones.
static FIRST_LANES: [u32; 2 * MAX_LANES] =
    bytemuck::must_cast([[u32::MAX; MAX_LANES], [0; MAX_LANES]]);

/// `LANES` times the number of each lane's one bit.
#[inline(always)]
fn first_slot<const LANES: usize, S: Simd<LANES>>(simd: S, bit: S::Vector) -> S::Vector {
    // Vectors cannot count zeros, but a power of two as a float shows its exponent plus 127.
    let exponent = simd.shift_right(simd.float_bits(bit), 23 - LANES.ilog2() as usize);
    simd.and(simd.add(exponent, simd.splat(LANES as u32)), simd.splat(31 * LANES as u32))
}

/// The entries of the digits of one word.
#[inline(always)]
fn fill_digits<const DIGITS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    table: &mut [[S::Vector; VALUES]],
    fields: [&[u32]; 3],
    number: usize,
    present: S::Vector,
) {
    if table.is_empty() {
        return;
    }
    // Row i starts as the word of placements i * LANES and on, and ends as their bit i.
    let mut rows = [present; 32];
    let bytes = (table.len() * DIGIT_BITS).div_ceil(8);
    for i in 0..8 {
        let mut four = [present; 4];
        for (j, row) in four.iter_mut().enumerate() {
            *row = word::<DIGITS, LANES, S>(simd, fields, (8 * j + i) * LANES, number);
        }
        swap_blocks(simd, &mut four, 2, 16);
        swap_blocks(simd, &mut four, 1, 8);
        for j in 0..bytes {
            rows[8 * j + i] = four[j];
        }
    }
    for eight in &mut rows.as_chunks_mut::<8>().0[..bytes] {
        transpose_bits(simd, eight);
    }
    for (entries, &[a, b, c, d, e]) in table.iter_mut().zip(rows.as_chunks::<DIGIT_BITS>().0) {
        let mut low = [present; 8];
        for (bit, taken) in [a, b, c].into_iter().enumerate() {
            for value in 0..1 << bit {
                low[1 << bit | value] = simd.and_not(low[value], taken);
            }
        }
        for (high, taken) in [simd.splat(0), d, e, simd.or(d, e)].into_iter().enumerate() {
            for value in 0..8 {
                entries[8 * high + value] = simd.and_not(low[value], taken);
            }
        }
    }
}
