// A step joins one tile of several tables. `step.rs` has the same fields.

struct Side {
    // In `inputs`: for each half of the strip, its columns with its vetoes above them, and its tag.
    halves: u32,
    // For each half: the ways to place all queens but the last four, clashes or not.
    prefixes: u32,
    // That times the number of halves.
    all_prefixes: u32,
    queens: u32,
    // The list's place and its room, in placements.
    start: u32,
    room: u32,
    // How many prefixes an invocation takes.
    turns: u32,
    unused: u32,
}

struct Step {
    sides: array<Side, 2>,
    // In `inputs`: the first table's record.
    tables: u32,
    // The room of a table's two lists, and of a plane of `lists`.
    table_room: u32,
    plane: u32,
    key_bits: u32,
    // Which side is sliced; the other probes it.
    sliced: u32,
    // How many times 256 words of probes a workgroup takes.
    rounds: u32,
    // Whether a cell could pass 32 bits.
    may_wrap: u32,
    three: u32,
}

@group(0) @binding(0) var<uniform> job: Step;

// A table's record: its first cell, the rows of both sides, and the bit of each diagonal and veto.
const ROWS = 1u;
const DIAGONAL_BITS = 3u;
const VETO_BITS = 67u;
const RECORD = 69u;

fn record_of(table: u32) -> u32 {
    return job.tables + table * RECORD;
}

fn first_bucket(table: u32, side: u32) -> u32 {
    return (2u * table + side) << job.key_bits;
}

fn list_start(table: u32, side: u32) -> u32 {
    return table * job.table_room + job.sides[side].start;
}

// Once a list is written, its last bucket's counter has come to its end.
fn list_len(table: u32, side: u32) -> u32 {
    return min(atomicLoad(&buckets[first_bucket(table, side + 1u) - 1u]), job.sides[side].room);
}
