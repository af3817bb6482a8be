//! One colour of a unit: its sliced class, and the table of W or of B that probes give it.

use super::class::Class;
use super::kernel::{Join, Kernel, LANES, List, Slice};
use super::line_set::LineSet;
use super::probes::Probes;
use super::sliced::Sliced;

pub(super) struct Colour {
    sliced: Sliced,
    /// For each column set of the probes' class, its index among the wanted ones.
    probe_index: Vec<Option<u16>>,
    probe_sets: usize,
    /// For each group, a slice of counts for each wanted column set of the probes.
    counts: Vec<Slice>,
}

impl Colour {
    /// The `sliced` class on `rows` and its column sets, to meet the `probed` class on its own.
    pub fn new(
        rows: LineSet,
        sliced: (Class, &[LineSet]),
        (probed, probe_sets): (Class, &[LineSet]),
    ) -> Self {
        let probes_per_list =
            probed.typical_placements(probe_sets.first().map_or(0, |set| set.len()));
        let sliced = Sliced::new(sliced.0, rows, sliced.1, probes_per_list);
        let mut probe_index = vec![None; 1 << probed.width];
        probe_sets.iter().zip(0..).for_each(|(set, index)| probe_index[set.index()] = Some(index));
        let counts = vec![Slice::EMPTY; sliced.groups.len() * probe_sets.len()];
        Self { sliced, probe_index, probe_sets: probe_sets.len(), counts }
    }

    /// Counts afresh, for each lane and each probe set, the pairs that share no diagonal.
    pub fn join(&mut self, probes: &Probes, kernel: &mut Kernel) {
        let mut lists = Vec::with_capacity(probes.lists().len());
        for (set, entries) in probes.lists() {
            lists.extend(
                self.probe_index[set.index()]
                    .map(|index| List { entries, counts_at: index.into() }),
            );
        }
        self.counts.fill(Slice::EMPTY);
        for (layers, counts) in
            self.sliced.groups.iter().zip(self.counts.chunks_mut(self.probe_sets.max(1)))
        {
            kernel.run(Join { layers, layout: &probes.layout, lists: &lists, counts });
        }
    }

    pub fn counts(&self) -> Counts<'_> {
        Counts { lanes: &self.sliced.lanes, probe_sets: self.probe_sets, slices: &self.counts }
    }
}

/// The table of W or of B. A column set's count is the sum over its lanes.
#[derive(Clone, Copy)]
pub(super) struct Counts<'a> {
    /// For each lane in use, the index of its column set. The other lanes hold zeros.
    pub lanes: &'a [usize],
    pub probe_sets: usize,
    pub slices: &'a [Slice],
}

impl<'a> Counts<'a> {
    /// Each group's lanes, and its slice for each probe set.
    pub fn groups(self) -> impl Iterator<Item = (&'a [usize], &'a [Slice])> {
        self.lanes.chunks(LANES).zip(self.slices.chunks(self.probe_sets.max(1)))
    }

    pub fn get(self, lane: usize, probe_set: usize) -> u64 {
        self.slices[lane / LANES * self.probe_sets + probe_set].0[lane % LANES].into()
    }
}
