// What all shaders share: the buffers, and the mark that an invocation leaves when it has finished.
// `../mod.rs` has the terms. A set of diagonals is a `vec2<u32>`, with the busiest in bit 0 of x.

const THREADS = 256u;

// What the host sends with a batch. A step has the offsets of its parts.
@group(0) @binding(1) var<storage, read> inputs: array<u32>;
// For the counting sort: each list has a counter for each value of its placements' busiest diagonals.
@group(0) @binding(2) var<storage, read_write> buckets: array<atomic<u32>>;
// The placements, in three long arrays called planes: the low half of each placement's diagonals, the high half, and
// its tag. The tags of two placements add up to their cell.
@group(0) @binding(3) var<storage, read_write> lists: array<u32>;
// For each 32 placements, the low diagonals that all of them have.
@group(0) @binding(4) var<storage, read_write> shared_diagonals: array<u32>;
@group(0) @binding(5) var<storage, read_write> cells: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> results: Results;

struct Results {
    finished: atomic<u32>,
    list_overflowed: atomic<u32>,
    count_too_large: atomic<u32>,
    sums: array<atomic<u32>>,
}

var<workgroup> finished_here: atomic<u32>;

// Every entry point calls `begin` and `finish` from all of its invocations.
fn begin(thread: u32) {
    if thread == 0u {
        atomicStore(&finished_here, 0u);
    }
    workgroupBarrier();
}

// Some drivers silently end all loops of an invocation once it has made too many steps. Then this
// last loop is cut short too, and leaves no mark. The host says `three`, so no compiler can unroll it.
fn finish(thread: u32, three: u32) {
    // Three steps make it 2, 5 and 26.
    var proof = 1u;
    for (var i = 0u; i < three; i++) {
        proof = proof * proof + 1u;
    }
    atomicAdd(&finished_here, u32(proof == 26u));
    workgroupBarrier();
    if thread == 0u {
        atomicAdd(&results.finished, atomicLoad(&finished_here));
    }
}
