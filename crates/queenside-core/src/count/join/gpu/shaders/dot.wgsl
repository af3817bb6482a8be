// The weighted sum of the products of a unit's two tables. z is the unit.
//
// Not every card has 64-bit integers. So a count of 24 bits is cut into a low and a high half of 12,
// and three sums are kept: of low x low, of the mixed products, and of high x high. Before a
// workgroup adds them up, each is cut again at 16 bits. That makes six limbs, which the host shifts
// into place.

struct Dot {
    width: u32,
    lines: u32,
    lower_lines: u32,
    // In `inputs`: the weights of the lower lines, and then of the others.
    weights: u32,
    // In `inputs`: for each colour, the sources of its even places and then of its odd ones.
    sources: u32,
    // In `inputs`: for each unit, the first cell of each colour's table.
    units: u32,
    three: u32,
    unused: u32,
}

@group(0) @binding(0) var<uniform> job: Dot;

// The mixed products of a cell have 25 bits and a weight two more, so 16 of them fit in 32.
const CELLS_EACH = 16u;
const LIMBS = 6u;
const NOT_A_COPY = 0xffffu;

var<workgroup> limbs: array<atomic<u32>, LIMBS>;

// A cell that is a copy was never filled, so this follows the rules to one that was. A place's
// source under the first rule is in the low half of its word, and under the second in the high half.
fn count_in(colour: u32, unit: u32, cell: vec2<u32>) -> u32 {
    let sources = job.sources + colour * (job.width + job.lines);
    var place = cell;
    loop {
        let both = vec2(inputs[sources + place.x], inputs[sources + job.width + place.y]);
        if all((both & vec2(0xffffu)) != vec2(NOT_A_COPY)) {
            place = both & vec2(0xffffu);
        } else if all((both >> vec2(16u)) != vec2(NOT_A_COPY)) {
            place = both >> vec2(16u);
        } else {
            break;
        }
    }
    return atomicLoad(&cells[inputs[job.units + 2u * unit + colour] + place.y * job.width + place.x]);
}

fn add_to_limb(limb: u32, value: u32) {
    if value != 0u {
        atomicAdd(&limbs[limb], value);
    }
}

@compute @workgroup_size(THREADS)
fn multiply(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3<u32>) {
    if thread < LIMBS {
        atomicStore(&limbs[thread], 0u);
    }
    begin(thread);
    var sums = vec3(0u);
    for (var i = 0u; i < CELLS_EACH; i++) {
        let number = (group.x * CELLS_EACH + i) * THREADS + thread;
        let cell = vec2(number % job.width, number / job.width);
        if cell.y < job.lines {
            let counts = vec2(count_in(0u, group.z, cell), count_in(1u, group.z, cell));
            let low = counts & vec2(0xfffu);
            let high = counts >> vec2(12u);
            if (high.x | high.y) > 0xfffu {
                atomicStore(&results.count_too_large, 1u);
            }
            let weight = inputs[job.weights + u32(cell.y >= job.lower_lines) * job.width + cell.x];
            sums += weight * vec3(low.x * low.y, low.x * high.y + high.x * low.y, high.x * high.y);
        }
    }
    for (var part = 0u; part < 3u; part++) {
        add_to_limb(2u * part, sums[part] & 0xffffu);
        add_to_limb(2u * part + 1u, sums[part] >> 16u);
    }
    workgroupBarrier();
    if thread < LIMBS {
        // The unit's own limbs have two words each. The second counts how often the first has wrapped.
        let at = 2u * (group.z * LIMBS + thread);
        let value = atomicLoad(&limbs[thread]);
        if value != 0u && atomicAdd(&results.sums[at], value) > ~value {
            atomicAdd(&results.sums[at + 1u], 1u);
        }
    }
    finish(thread, job.three);
}
