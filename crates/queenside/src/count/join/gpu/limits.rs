//! What a card is asked to hold and to do at once. These change the speed, and never a result.

use super::super::columns::Columns;
use super::super::cost;
use super::super::line_set::halves;

/// The most units in a batch.
pub(super) const MAX_UNITS: usize = 512;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// Room for the lists of one step. It also bounds a dispatch's time.
    pub placements: usize,
    /// Room for the tables of both colours.
    pub cells: usize,
    /// The most halves along a tile.
    pub strip: usize,
    /// How many times its typical length a list's room is, until one overflows.
    pub slack: f64,
    /// The most workgroups along one axis.
    pub workgroups: usize,
    /// How many times 8,192 probes a workgroup takes.
    pub rounds: usize,
}

impl Limits {
    pub fn new(n: usize, card: &wgpu::Limits, is_software: bool) -> Self {
        let words = (card.max_storage_buffer_binding_size.min(card.max_buffer_size).min(1 << 31)
            / 4) as usize;
        let [lines, _] = halves(n);
        let (table, list) = (Columns::most_cells(n), cost::longest_list(lines) as usize);
        Self {
            placements: (words / 3).min(1 << 23).min((128 * list).max(1 << 17)) / 32 * 32,
            cells: words.min((MAX_UNITS * table).min(1 << 25).max(2 * table)),
            // A tile's cells then fit the second-level cache of a large card.
            strip: 2048,
            slack: 1.5,
            workgroups: card.max_compute_workgroups_per_dimension as usize,
            // Two keep an invocation under lavapipe's limit of 65,535 steps, whatever the lists.
            rounds: if is_software { 2 } else { 16 },
        }
    }
}
