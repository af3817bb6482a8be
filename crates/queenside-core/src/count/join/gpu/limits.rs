//! What a card is asked to hold and to do at once.
//!
//! These change the speed, and never a result. Tests set them low, to make a small board take the
//! ways of a large one.

use crate::count::join::geometry::ColumnSets;
use crate::count::join::sizes;
use crate::count::plan::line_counts;

/// The most units in a batch.
pub const MAX_UNITS: usize = 512;

#[derive(Clone, Copy, Debug)]
pub struct GpuLimits {
    /// Room for the lists of one step. It also bounds a dispatch's time.
    pub placements: usize,
    /// Room for the tables of both colours.
    pub cells: usize,
    /// The most halves in a strip.
    pub strip_len: usize,
    /// A list gets room for this many times its typical length. It is raised if one overflows.
    pub slack: f64,
    /// The most workgroups along one axis of a dispatch.
    pub workgroups: usize,
    /// How many times 8,192 probes a workgroup takes.
    pub rounds: usize,
}

impl GpuLimits {
    pub fn new(n: usize, card: &wgpu::Limits, is_software: bool) -> Self {
        let buffer_bytes = card.max_storage_buffer_binding_size.min(card.max_buffer_size);
        let buffer_words = buffer_bytes.min(1 << 31) as usize / size_of::<u32>();
        // Enough for the lists of 64 tables at a time, within 100 MB.
        let list_len = sizes::longest_list(line_counts(n).even, n) as usize;
        let placements = (128 * list_len).clamp(1 << 17, 1 << 23);
        // Enough for a full batch, within 128 MB, but at least a table of each colour.
        let table_len = ColumnSets::most_cells(n);
        let cells = (MAX_UNITS * table_len).min(1 << 25).max(2 * table_len);
        Self {
            // A placement is three words, and the shaders take placements 32 at a time.
            placements: placements.min(buffer_words / 3) / 32 * 32,
            cells: cells.min(buffer_words),
            // A tile's cells then fit the second-level cache of a large card.
            strip_len: 2048,
            slack: 1.5,
            workgroups: card.max_compute_workgroups_per_dimension as usize,
            // Two keep an invocation under lavapipe's limit of 65,535 steps, whatever the lists.
            rounds: if is_software { 2 } else { 16 },
        }
    }
}
