//! Testing every pair of two short lists, a few hundred pairs at a time.
//!
//! One list is cut into *slices*, and each placement of the other is a *probe*. A *mask* is a
//! vector with one bit for each placement of the slice. The diagonals' bits are read in *digits* of
//! five.
//!
//! 1. `fill_entries`: for each digit and each of its 32 values, an *entry* is the mask of the
//!    placements that have none of those diagonals.
//! 2. `probe`: a probe's digits choose one entry each. Their AND is the mask of her partners.
//! 3. `queue`: nearly all lanes of those masks are zero. The others go to a queue.
//! 4. `count`: in each round, every queued lane gives up its lowest bit, which is one pair.
//!
//! # What must hold
//!
//! The pool has other lists, or leftovers, after the end of a list. They are loaded with it, and
//! must never be counted: `present` masks them out of a slice, and `queue` out of the probes.

use bytemuck::{Zeroable, cast_slice_mut, try_zeroed_box};

use crate::common::Error;
use crate::common::backend::Detected;
use crate::count::join::geometry::SLOTS;
use crate::count::join::placements::{FIRST_HIGH_BIT, NARROW_BITS, Pool, Span};
use crate::count::join::table::counters::Counters;
use crate::count::join::table::transpose::{swap_blocks, transpose_bits};
use crate::simd::{self, Job, MAX_LANES, Simd};

const DIGIT_BITS: usize = 5;
const VALUES: usize = 1 << DIGIT_BITS;
/// The digits in one 32-bit word.
const WORD_DIGITS: usize = 6;
const WORD_BITS: usize = WORD_DIGITS * DIGIT_BITS;
/// Enough for 64 bits.
const MAX_DIGITS: usize = 13;
// The digits of a narrow list end before its `high` field starts.
const _: () = assert!(NARROW_BITS == FIRST_HIGH_BIT / DIGIT_BITS * DIGIT_BITS);

/// The part of a `tags` word that is the tag, and no diagonals.
const TAG_BITS: u32 = !(SLOTS as u32 - 1);

/// Counted in steps of so many bytes, an offset fits in a byte. A CPU scales an index by 8 for free.
const OFFSET_BYTES: usize = 8;

/// The most probes at a time.
const PROBES: usize = 1024;
/// The most lanes that their masks have.
const QUEUE: usize = PROBES * MAX_LANES;

pub struct SparseKernel {
    backend: Detected,
    scratch: Box<Scratch>,
}

/// Arrays are longer than their contents, since whole vectors are stored at their ends. The extra
/// lengths differ, so that the same index in two arrays does not fall into the same cache set.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Scratch {
    /// Room for `VALUES` vectors for each digit.
    entries: [u32; MAX_DIGITS * VALUES * MAX_LANES],
    /// The tag of the placement in each slot of the slice.
    slot_tags: [u32; SLOTS],
    /// For each four digits and each probe, a byte for each digit: her entry's distance from the digit's
    /// first entry, in steps of `OFFSET_BYTES`.
    offsets: [[u32; PROBES + 3 * MAX_LANES]; MAX_DIGITS.div_ceil(4)],
    /// For each probe, the mask of her partners.
    answers: [u32; QUEUE + MAX_LANES],
    /// For each probe, a bit for each lane of that mask that is not zero.
    lanes: [u32; PROBES + MAX_LANES],
    /// The numbers of the probes that have a partner.
    lucky: [u32; PROBES + MAX_LANES],
    /// The queue: each lane's partners that are not yet counted...
    partners: [u32; QUEUE + 5 * MAX_LANES],
    /// ...and its probe's tag plus the lane's number.
    origins: [u32; QUEUE + 5 * MAX_LANES],
    /// Pairs on their way to [`Counters::add`].
    pairs: [u32; 2 * QUEUE + MAX_LANES],
}

impl SparseKernel {
    pub fn new(backend: Detected) -> Result<Self, Error> {
        // Unlike `Box::new`, this does not build the 400 kB on the stack first.
        let scratch = try_zeroed_box().map_err(|()| Error::OutOfMemory)?;
        Ok(Self { backend, scratch })
    }

    /// The most placements in a slice: the bits of one vector.
    pub fn slice_len(&self) -> usize {
        32 * simd::lanes(self.backend)
    }

    /// Counts each pair that shares none of the low `bits` bits; none may share a higher one.
    pub fn join(&mut self, pool: &Pool, [a, b]: [Span; 2], bits: usize, counters: &mut Counters) {
        // Making a slice costs about as much as this many probes.
        const SLICE_COST: usize = 100;
        let backend = self.backend;
        let slice_len = self.slice_len();
        let cost =
            |sliced: Span, probes: Span| sliced.len.div_ceil(slice_len) * (probes.len + SLICE_COST);
        let (sliced, probes) = if cost(a, b) <= cost(b, a) { (a, b) } else { (b, a) };
        for probes in probes.chunks(PROBES) {
            let lists = ListPair { scratch: &mut self.scratch, pool, sliced, probes, counters };
            // Each number of digits is compiled by itself, with its loops unrolled.
            match bits.div_ceil(DIGIT_BITS) {
                ..=4 => simd::run(backend, JoinLists::<4>(lists)),
                5 => simd::run(backend, JoinLists::<5>(lists)),
                6 => simd::run(backend, JoinLists::<6>(lists)),
                7 => simd::run(backend, JoinLists::<7>(lists)),
                8 => simd::run(backend, JoinLists::<8>(lists)),
                9 => simd::run(backend, JoinLists::<9>(lists)),
                _ => simd::run(backend, JoinLists::<MAX_DIGITS>(lists)),
            }
        }
    }
}

struct ListPair<'a> {
    scratch: &'a mut Scratch,
    pool: &'a Pool,
    sliced: Span,
    probes: Span,
    counters: &'a mut Counters,
}

struct JoinLists<'a, const DIGITS: usize>(ListPair<'a>);

impl<const DIGITS: usize> Job for JoinLists<'_, DIGITS> {
    type Output = ();

    #[inline(always)]
    fn run<const LANES: usize, S: Simd<LANES>>(self, simd: S) {
        let ListPair { scratch, pool, sliced, probes, counters } = self.0;
        scratch.find_offsets::<DIGITS, LANES, S>(simd, pool, probes);
        for slice in sliced.chunks(32 * LANES) {
            let fields @ [_, _, tags] = pool.fields(Span { len: SLOTS, ..slice });
            scratch.fill_entries::<DIGITS, LANES, S>(simd, fields, slice.len);
            scratch.probe::<DIGITS, LANES, S>(simd, probes.len);
            let [_, _, probe_tags] = pool.fields(probes);
            let queued = scratch.queue(simd, probe_tags);
            for at in (0..32).map(|bit| bit * LANES) {
                let slot_tags = simd.and(simd.load(tags, at), simd.splat(TAG_BITS));
                simd.store(&mut scratch.slot_tags, at, slot_tags);
            }
            scratch.count(simd, queued, counters);
        }
    }
}

/// Six digits of each placement from `at` on: bits 0 to 29 for word 0, bits 30 to 59 for word 1, and
/// the rest for word 2. What lies above the last digit is never read.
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
            if DIGITS * DIGIT_BITS > NARROW_BITS {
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
            let mut fours = [simd.splat(0); MAX_DIGITS.div_ceil(4)];
            for digit in 0..DIGITS {
                let bits =
                    simd.shift_right(words[digit / WORD_DIGITS], digit % WORD_DIGITS * DIGIT_BITS);
                let value = simd.and(bits, simd.splat(VALUES as u32 - 1));
                let to_steps = (size_of::<S::Vector>() / OFFSET_BYTES).ilog2() as usize;
                let in_its_byte = simd.shift_left(value, to_steps + 8 * (digit % 4));
                fours[digit / 4] = simd.or(fours[digit / 4], in_its_byte);
            }
            for (offsets, &four) in self.offsets.iter_mut().zip(&fours[..DIGITS.div_ceil(4)]) {
                simd.store(offsets, at, four);
            }
        }
    }

    /// The placement in slot `bit * LANES + lane` gets that bit of that lane.
    #[inline(always)]
    fn fill_entries<const DIGITS: usize, const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        fields: [&[u32]; 3],
        len: usize,
    ) {
        let entries: &mut [[S::Vector; VALUES]] = cast_slice_mut(&mut self.entries);
        // The mask of the slots below `len`. Every lane has `len / LANES` low bits of it, and the
        // first `len % LANES` lanes have the next bit too.
        let next_bit = simd.splat(1u32.unbounded_shl((len / LANES) as u32));
        let bits_below_it = simd.add(next_bit, simd.splat(u32::MAX));
        let first_lanes = simd.load(&FIRST_LANES, MAX_LANES - len % LANES);
        let present = simd.or(bits_below_it, simd.and(next_bit, first_lanes));

        let word_1 = DIGITS.min(WORD_DIGITS);
        let word_2 = DIGITS.min(2 * WORD_DIGITS);
        fill_digits::<DIGITS, LANES, S>(simd, &mut entries[..word_1], fields, 0, present);
        fill_digits::<DIGITS, LANES, S>(simd, &mut entries[word_1..word_2], fields, 1, present);
        fill_digits::<DIGITS, LANES, S>(simd, &mut entries[word_2..DIGITS], fields, 2, present);
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn probe<const DIGITS: usize, const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        probes: usize,
    ) {
        let entries = self.entries.as_ptr().cast::<S::Vector>();
        for probe in 0..probes.min(PROBES) {
            let mut partners = simd.splat(u32::MAX);
            for digit in 0..DIGITS {
                let steps = self.offsets[digit / 4][probe].to_le_bytes()[digit % 4];
                let offset = OFFSET_BYTES * usize::from(steps);
                // SAFETY: the entries are aligned, and there are `VALUES` for each digit. An offset
                // is the size of fewer vectors than that, as `find_offsets` has just written it.
                let entry = unsafe { *entries.add(digit * VALUES).byte_add(offset) };
                partners = simd.and(partners, entry);
            }
            simd.store(&mut self.answers, probe * LANES, partners);
            self.lanes[probe] = simd.nonzero(partners);
        }
    }

    /// Returns how many lanes it has queued. It is a loop apart from `probe`, so that the
    /// addresses of its stores do not wait for that loop's long chain of loads.
    #[inline(always)]
    fn queue<const LANES: usize, S: Simd<LANES>>(&mut self, simd: S, tags: &[u32]) -> usize {
        let probes = tags.len().min(PROBES);
        // What follows the last probe is left from earlier lists.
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
            let lanes = self.lanes[probe];
            let partners = simd.load(&self.answers, probe * LANES);
            let pick = simd.pick(lanes);
            // The remainder changes nothing, but shows the compiler that no bounds check is needed.
            simd.store(&mut self.partners, queued % QUEUE, simd.pack(pick, partners));
            let origins = simd.or(simd.splat(tags[probe] & TAG_BITS), simd.picked(pick));
            simd.store(&mut self.origins, queued % QUEUE, origins);
            queued += lanes.count_ones() as usize;
        }
        queued
    }

    /// Each round takes one pair from every queued lane, and queues again the lanes that have more.
    #[inline(always)]
    fn count<const LANES: usize, S: Simd<LANES>>(
        &mut self,
        simd: S,
        mut queued: usize,
        counters: &mut Counters,
    ) {
        let mut found = 0;
        while queued > 0 {
            // Neither `min` changes anything, but they spare the loop its bounds checks.
            let round = queued.min(QUEUE);
            let pairs = &mut self.pairs[found.min(QUEUE)..][..QUEUE + LANES];
            // The lanes of the latest vector that have partners left.
            let mut lanes = 0;
            queued = 0;
            for at in (0..round.div_ceil(LANES)).map(|vector| vector * LANES) {
                let partners = simd.load(&self.partners, at);
                let origins = simd.load(&self.origins, at);
                // x & (x - 1) clears the lowest bit of x.
                let rest = simd.and(partners, simd.add(partners, simd.splat(u32::MAX)));
                let lowest = simd.xor(partners, rest);
                simd.store(pairs, at, simd.or(origins, first_slot(simd, lowest)));
                lanes = simd.nonzero(rest);
                let pick = simd.pick(lanes);
                simd.store(&mut self.partners, queued % QUEUE, simd.pack(pick, rest));
                simd.store(&mut self.origins, queued % QUEUE, simd.pack(pick, origins));
                queued += lanes.count_ones() as usize;
            }
            // Lanes past the queue's end were written last, so shortening the queue drops them.
            let real_lanes_at_end = (round - 1) % LANES + 1;
            queued -= (lanes >> real_lanes_at_end).count_ones() as usize;
            found += round;
            if found > QUEUE || queued == 0 {
                counters.add(&self.pairs[..std::mem::take(&mut found)], &self.slot_tags);
            }
        }
    }
}

/// From `MAX_LANES - len` on, a vector whose first `len` lanes are all ones.
static FIRST_LANES: [u32; 2 * MAX_LANES] =
    bytemuck::must_cast([[u32::MAX; MAX_LANES], [0; MAX_LANES]]);

/// Each lane has one bit set. This is its position times `LANES`: the slot that it has in lane 0.
#[inline(always)]
fn first_slot<const LANES: usize, S: Simd<LANES>>(simd: S, bit: S::Vector) -> S::Vector {
    // Vectors cannot count trailing zeros, but 2^i as a float has i + 127 from bit 23 on. Adding 1
    // makes that i + 128, whose low five bits are i. All of it is done `LANES` times as large.
    let exponent = simd.shift_right(simd.float_bits(bit), 23 - LANES.ilog2() as usize);
    simd.and(simd.add(exponent, simd.splat(LANES as u32)), simd.splat(31 * LANES as u32))
}

/// Fills the entries of the digits in word `number`.
#[inline(always)]
fn fill_digits<const DIGITS: usize, const LANES: usize, S: Simd<LANES>>(
    simd: S,
    digits: &mut [[S::Vector; VALUES]],
    fields: [&[u32]; 3],
    number: usize,
    present: S::Vector,
) {
    if digits.is_empty() {
        return;
    }
    // Transposing 32 x 32 bits in every lane turns the words of the placements into masks: row i
    // ends as the mask of those that have diagonal i. Bytes move first, and then the bits of only
    // those bytes that are in use.
    let mut rows = [present; 32];
    let bytes = (digits.len() * DIGIT_BITS).div_ceil(8);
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
    // An entry is `present` without the masks of the bits in its value. Those of the low three bits
    // are built by doubling, and each is then combined with the four values of the high two.
    for (entries, &[a, b, c, d, e]) in digits.iter_mut().zip(rows.as_chunks::<DIGIT_BITS>().0) {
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
