// Finds the placements of both sides, and sorts them by their busiest diagonals.
//
// It is a counting sort, in three dispatches. `count` finds every placement, only to count it in its
// bucket. `scan` turns those counts into starts. `scatter` finds every placement again, which is
// cheaper than storing it twice, and writes it to its place. In each, y is the side and z the table.

// The queens that an invocation places in all ways.
const TAIL = 4u;

// For each queen and column, the two diagonals of that square.
var<workgroup> squares: array<vec2<u32>, THREADS>;
// For `scan`: the sizes of each invocation's buckets, and then their running totals.
var<workgroup> totals: array<u32, THREADS>;

var<private> is_counting: bool;
var<private> own_buckets: u32;
var<private> own_list: u32;
var<private> own_room: u32;

fn bit(number: u32) -> vec2<u32> {
    return select(vec2(0u), vec2(1u << (number % 32u)), vec2((number < 32u), (number >= 32u)));
}

fn nth_member(members: u32, nth: u32) -> u32 {
    var rest = members;
    for (var i = 0u; i < nth; i++) {
        rest &= rest - 1u;
    }
    return firstTrailingBit(rest);
}

fn square(queen: u32, column: u32) -> vec2<u32> {
    return squares[16u * queen + column];
}

fn clash(a: vec2<u32>, b: vec2<u32>) -> bool {
    return ((a.x & b.x) | (a.y & b.y)) != 0u;
}

// Counts a placement, or writes it. Its bucket has the busiest diagonal as its highest bit.
fn emit(diagonals: vec2<u32>, tag: u32) {
    let key = reverseBits(diagonals.x) >> (32u - job.key_bits);
    if is_counting {
        atomicAdd(&buckets[own_buckets + key], 1u);
        return;
    }
    let place = atomicAdd(&buckets[own_buckets + key], 1u);
    if place >= own_room {
        atomicStore(&results.list_overflowed, 1u);
        return;
    }
    lists[own_list + place] = diagonals.x;
    lists[own_list + place + job.plane] = diagonals.y;
    lists[own_list + place + 2u * job.plane] = tag;
}

// Every way to give the four queens from `first` on the four columns. Of a set x, `x & (0u - x)` is
// the lowest member, and `x &= x - 1u` removes it.
fn place_tail(taken: vec2<u32>, columns: u32, first: u32, tag: u32) {
    for (var a = columns; a != 0u; a &= a - 1u) {
        let one = square(first, firstTrailingBit(a));
        if clash(taken, one) {
            continue;
        }
        let three_left = columns ^ (a & (0u - a));
        for (var b = three_left; b != 0u; b &= b - 1u) {
            let two = square(first + 1u, firstTrailingBit(b));
            if clash(taken | one, two) {
                continue;
            }
            let two_left = three_left ^ (b & (0u - b));
            let so_far = taken | one | two;
            for (var c = two_left; c != 0u; c &= c - 1u) {
                let three = square(first + 2u, firstTrailingBit(c));
                let four = square(first + 3u, firstTrailingBit(two_left ^ (c & (0u - c))));
                if !clash(so_far, three | four) && !clash(three, four) {
                    emit(so_far | three | four, tag);
                }
            }
        }
    }
}

// `number` names a half and one of its prefixes. The prefix is read in the factorial number system:
// each digit chooses the next queen's column among those that are left.
fn place_prefix(number: u32, side: Side, record: u32) {
    let at = side.halves + 2u * (number / side.prefixes);
    let vetoes = inputs[at] >> 16u;
    var columns = inputs[at] & 0xffffu;
    var taken = (bit(inputs[record + VETO_BITS]) * (vetoes & 1u))
        | (bit(inputs[record + VETO_BITS + 1u]) * (vetoes >> 1u));
    var digits = number % side.prefixes;
    var weight = side.prefixes;
    let prefix_len = select(side.queens, side.queens - TAIL, side.queens >= TAIL);
    for (var queen = 0u; queen < prefix_len; queen++) {
        weight /= side.queens - queen;
        let column = nth_member(columns, digits / weight);
        if clash(taken, square(queen, column)) {
            return;
        }
        taken |= square(queen, column);
        columns ^= 1u << column;
        digits %= weight;
    }
    if columns == 0u {
        emit(taken, inputs[at + 1u]);
    } else {
        place_tail(taken, columns, prefix_len, inputs[at + 1u]);
    }
}

fn place(thread: u32, group: vec3<u32>) {
    let side = job.sides[group.y];
    let record = record_of(group.z);
    own_buckets = first_bucket(group.z, group.y);
    own_list = list_start(group.z, group.y);
    own_room = side.room;
    if thread / 16u < side.queens {
        let row = nth_member(inputs[record + ROWS + group.y], thread / 16u);
        let column = 2u * (thread % 16u) + group.y;
        let bits = record + DIAGONAL_BITS;
        squares[thread] = bit(inputs[bits + (row + column) / 2u])
            | bit(inputs[bits + 32u + (32u + column - row) / 2u]);
    }
    begin(thread);
    for (var turn = 0u; turn < side.turns; turn++) {
        let number = (group.x * side.turns + turn) * THREADS + thread;
        if number < side.all_prefixes {
            place_prefix(number, side, record);
        }
    }
    finish(thread, job.three);
}

@compute @workgroup_size(THREADS)
fn count(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    is_counting = true;
    place(thread, group);
}

@compute @workgroup_size(THREADS)
fn scatter(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    is_counting = false;
    place(thread, group);
}

// Turns the size of each bucket into its start.
@compute @workgroup_size(THREADS)
fn scan(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    let share = (1u << job.key_bits) / THREADS;
    let first = first_bucket(group.z, group.y) + thread * share;
    var own = 0u;
    for (var i = 0u; i < share; i++) {
        own += atomicLoad(&buckets[first + i]);
    }
    totals[thread] = own;
    begin(thread);
    for (var reach = 1u; reach < THREADS; reach *= 2u) {
        let earlier = select(0u, totals[(thread - reach) % THREADS], thread >= reach);
        workgroupBarrier();
        totals[thread] += earlier;
        workgroupBarrier();
    }
    var start = totals[thread] - own;
    for (var i = 0u; i < share; i++) {
        let size = atomicLoad(&buckets[first + i]);
        atomicStore(&buckets[first + i], start);
        start += size;
    }
    finish(thread, job.three);
}

// Neighbours in a sorted list have the same busiest diagonals, which is what the join filters by.
@compute @workgroup_size(THREADS)
fn summarise(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    begin(thread);
    let list = list_start(group.z, group.y);
    let first = (group.x * THREADS + thread) * 32u;
    let end = min(first + 32u, list_len(group.z, group.y));
    if first < end {
        var diagonals = 0xffffffffu;
        for (var i = first; i < end; i++) {
            diagonals &= lists[list + i];
        }
        shared_diagonals[(list + first) / 32u] = diagonals;
    }
    finish(thread, job.three);
}
