// Adds 1 to its cell for each pair of partners in two sorted lists. The host defines WORDS and DIGITS.
//
// It is the method of the CPU's sparse leaf, with a word of 32 placements in place of a vector. A
// workgroup takes a slice of WORDS words from one list, and a run of probes from the other. Its x
// says which slice, y which probes, and z which table.
//
// 1. `slice`: diagonals are read in digits of five. For each word, digit and value of that digit, an
//    entry marks the placements that have none of those diagonals.
// 2. `probe_all` is the filter. The lists are sorted, so 32 neighbours often share a diagonal. If 32
//    probes all have one that a whole word has too, they skip that word.
// 3. `probe`: the AND of a probe's entries marks her partners in a word. A digit's 32 entries lie in
//    the 32 banks of shared memory, so probes never wait for each other's loads.

const BITS = 5u * DIGITS;
const CELL_LIMIT = 1u << 24u;

// For each word and diagonal, the placements that have it.
var<workgroup> takers: array<atomic<u32>, WORDS * BITS>;
var<workgroup> entries: array<u32, WORDS * DIGITS * 32u>;
// For each sliced placement, its table's first cell plus its tag.
var<workgroup> sliced_cells: array<u32, WORDS * 32u>;
// For each word, the low diagonals that all of its placements have.
var<workgroup> word_diagonals: array<u32, WORDS>;
// An item for each 32 probes that passed the filter: their number in the high 16 bits, and in the low
// ones a bit for each sliced word that they must meet.
var<workgroup> queue: array<u32, THREADS>;
var<workgroup> queued: atomic<u32>;
// The lengths of the sliced list and of the probes' list.
var<workgroup> lens: vec2<u32>;

fn mark_takers(slot: u32, diagonals: u32, first_bit: u32) {
    for (var rest = diagonals; rest != 0u; rest &= rest - 1u) {
        let diagonal = first_bit + firstTrailingBit(rest);
        if diagonal < BITS {
            atomicOr(&takers[slot / 32u * BITS + diagonal], 1u << (slot % 32u));
        }
    }
}

fn slice(thread: u32, first: u32, len: u32, first_cell: u32) {
    for (var i = thread; i < WORDS * BITS; i += THREADS) {
        atomicStore(&takers[i], 0u);
    }
    if thread * 32u < len {
        word_diagonals[thread] = shared_diagonals[first / 32u + thread];
    }
    workgroupBarrier();
    for (var slot = thread; slot < len; slot += THREADS) {
        mark_takers(slot, lists[first + slot], 0u);
        mark_takers(slot, lists[first + slot + job.plane], 32u);
        sliced_cells[slot] = first_cell + lists[first + slot + 2u * job.plane];
    }
    workgroupBarrier();
    for (var i = thread; i < (len + 31u) / 32u * DIGITS * 32u; i += THREADS) {
        // The last word can have fewer than 32 placements. The low five bits of i are the value.
        let present = min(len - i / (DIGITS * 32u) * 32u, 32u);
        var spare = 0xffffffffu >> (32u - present);
        for (var bit = 0u; bit < 5u; bit++) {
            spare &= ~(atomicLoad(&takers[i / 32u * 5u + bit]) * ((i >> bit) & 1u));
        }
        entries[i] = spare;
    }
    workgroupBarrier();
}

// Where a probe's entry is among those of a word.
fn entry_of(diagonals: vec2<u32>, digit: u32) -> u32 {
    var bits = diagonals.x >> (5u * digit % 32u);
    // Digit 6 has two bits in the low word and three in the high one.
    if digit == 6u {
        bits |= diagonals.y << 2u;
    } else if digit > 6u {
        bits = diagonals.y >> (5u * digit % 32u);
    }
    return 32u * digit + (bits & 31u);
}

// The digit is always a constant, so that all but the load is done once for a probe, or not at all.
fn spared(word: u32, diagonals: vec2<u32>, digit: u32) -> u32 {
    if digit >= DIGITS {
        return 0xffffffffu;
    }
    return entries[word * DIGITS * 32u + entry_of(diagonals, digit)];
}

fn probe(at: u32, words: u32) {
    let own = vec2(lists[at], lists[at + job.plane]);
    let tag = lists[at + 2u * job.plane];
    for (var rest = words; rest != 0u; rest &= rest - 1u) {
        let word = firstTrailingBit(rest);
        var partners = spared(word, own, 0u) & spared(word, own, 1u) & spared(word, own, 2u)
            & spared(word, own, 3u) & spared(word, own, 4u) & spared(word, own, 5u)
            & spared(word, own, 6u) & spared(word, own, 7u) & spared(word, own, 8u)
            & spared(word, own, 9u) & spared(word, own, 10u) & spared(word, own, 11u)
            & spared(word, own, 12u);
        for (; partners != 0u; partners &= partners - 1u) {
            let cell = sliced_cells[32u * word + firstTrailingBit(partners)] + tag;
            // Not waiting for the old count is much faster. `multiply` checks the limit anyway, so it
            // is needed here only where a count could wrap round to below it.
            if job.may_wrap == 0u {
                atomicAdd(&cells[cell], 1u);
            } else if atomicAdd(&cells[cell], 1u) >= CELL_LIMIT {
                atomicStore(&results.count_too_large, 1u);
            }
        }
    }
}

// Which of the first `words` sliced words share no diagonal with these.
fn words_to_meet(diagonals: u32, words: u32) -> u32 {
    var meet = 0u;
    for (var word = 0u; word < words; word++) {
        meet |= u32((word_diagonals[word] & diagonals) == 0u) << word;
    }
    return meet;
}

fn probe_all(thread: u32, list: u32, first: u32, end: u32, words: u32) {
    var slice_diagonals = 0xffffffffu;
    for (var word = 0u; word < words; word++) {
        slice_diagonals &= word_diagonals[word];
    }
    var done = 0u;
    for (var start = first; start < end; start += 32u * THREADS) {
        if start + 32u * thread < end {
            let diagonals = shared_diagonals[(list + start) / 32u + thread];
            if (diagonals & slice_diagonals) == 0u {
                let meet = words_to_meet(diagonals, words);
                if meet != 0u {
                    queue[atomicAdd(&queued, 1u) - done] = (thread << 16u) | meet;
                }
            }
        }
        workgroupBarrier();
        let len = atomicLoad(&queued) - done;
        for (var i = thread / 32u; i < len; i += THREADS / 32u) {
            let own = start + 32u * (queue[i] >> 16u) + thread % 32u;
            if own < end {
                probe(list + own, queue[i] & 0xffffu);
            }
        }
        done += len;
        workgroupBarrier();
    }
}

@compute @workgroup_size(THREADS)
fn join(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    if thread == 0u {
        lens = vec2(list_len(group.z, job.sliced), list_len(group.z, 1u - job.sliced));
        atomicStore(&queued, 0u);
    }
    begin(thread);
    let size = vec2(32u * WORDS, 32u * THREADS * job.rounds);
    let first = group.xy * size;
    let end = min(first + size, workgroupUniformLoad(&lens));
    if all(first < end) {
        let len = end.x - first.x;
        slice(thread, list_start(group.z, job.sliced) + first.x, len, inputs[record_of(group.z)]);
        probe_all(thread, list_start(group.z, 1u - job.sliced), first.y, end.y, (len + 31u) / 32u);
    }
    finish(thread, job.three);
}
