//! Learning which lines are hard. The search branches on the needy line with the fewest free
//! squares, but a square counts for less on a line that has often been the dead one. This is the
//! "dom/wdeg" rule of Boussemart, Hemery, Lecoutre and Sais (2004).

/// The cost of a square on a line that has never failed. A lane's 63 squares then fit in a `u16`.
const MAX_COST: u64 = 100;

#[derive(Clone)]
pub(super) struct Failures {
    /// For each needy line, how often it was the dead one.
    counts: Vec<u64>,
    since_refresh: usize,
    /// For each needy line, what each of its free squares counts against branching on it.
    pub costs: Vec<u16>,
}

impl Failures {
    /// `costs` gets `padded_len` entries, so that a kernel can read whole vectors.
    pub fn new(lines: usize, padded_len: usize) -> Self {
        Self { counts: vec![0; lines], since_refresh: 0, costs: vec![MAX_COST as u16; padded_len] }
    }

    #[inline]
    pub fn record(&mut self, line: usize) {
        self.counts[line] += 1;
        self.since_refresh += 1;
        // A refresh takes a division for each line, so this makes it one for each failure.
        if self.since_refresh == self.counts.len() {
            self.refresh();
        }
    }

    #[cold]
    fn refresh(&mut self) {
        let total: u64 = self.counts.iter().sum();
        let lines = self.counts.len() as u64;
        // A line with the mean number of failures costs half as much as one with none.
        for (cost, &failures) in self.costs.iter_mut().zip(&self.counts) {
            *cost = (MAX_COST * total / (total + failures * lines)).max(1) as u16;
        }
        self.since_refresh = 0;
    }
}
