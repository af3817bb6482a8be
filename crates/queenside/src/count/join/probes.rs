//! The placements on odd rows, in the form that the kernel reads.

use std::cmp::Reverse;

use super::class::Class;
use super::kernel::{Entry, Layout};
use super::line_set::LineSet;

/// The placements of a class on one row set, as a list of probes for each column set.
pub(super) struct Probes {
    pub layout: Layout,
    entries: Vec<Entry>,
    /// Each column set that has placements, and where its entries end. Longest first, so that the
    /// processor can predict where a list ends.
    lists: Vec<(LineSet, usize)>,
}

impl Probes {
    pub fn new(class: Class, rows: LineSet) -> Self {
        let placements = class.placements(rows);
        let mut sets: Vec<_> = LineSet::choose(class.width, rows.len())
            .filter(|&set| !placements.on(set).is_empty())
            .collect();
        sets.sort_by_key(|&set| Reverse(placements.on(set).len()));

        let mut probes =
            Self { layout: Layout::new(class, rows), entries: Vec::new(), lists: Vec::new() };
        for set in sets {
            probes.layout.encode(placements.on(set), &mut probes.entries);
            probes.lists.push((set, probes.entries.len()));
        }
        probes.entries.shrink_to_fit();
        probes
    }

    pub fn lists(&self) -> impl ExactSizeIterator<Item = (LineSet, &[Entry])> {
        let mut start = 0;
        self.lists
            .iter()
            .map(move |&(set, end)| (set, &self.entries[std::mem::replace(&mut start, end)..end]))
    }
}
