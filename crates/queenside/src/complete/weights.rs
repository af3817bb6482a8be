//! Learning which lines are hard: the search branches on the row or column with the fewest free
//! squares for how often it has run empty (the "dom/wdeg" rule of Boussemart et al., 2004).

/// The cost of a square on a line that has never failed. 63 of them fit in a `u16`.
const MAX_COST: u64 = 100;

pub(super) struct Weights {
    failures: Vec<u64>,
    since_refresh: usize,
    /// For each line, what each of its free squares counts against branching on it.
    pub costs: Vec<u16>,
}

impl Weights {
    /// `costs` gets `padded_len` entries.
    pub fn new(lines: usize, padded_len: usize) -> Self {
        Self {
            failures: vec![0; lines],
            since_refresh: 0,
            costs: vec![MAX_COST as u16; padded_len],
        }
    }

    #[inline]
    pub fn record_failure(&mut self, line: usize) {
        self.failures[line] += 1;
        self.since_refresh += 1;
        if self.since_refresh == self.failures.len() {
            self.refresh();
        }
    }

    #[cold]
    fn refresh(&mut self) {
        let (total, lines) = (self.failures.iter().sum::<u64>(), self.failures.len() as u64);
        // A line with the mean number of failures costs half as much as one with none.
        for (cost, &failures) in self.costs.iter_mut().zip(&self.failures) {
            *cost = (MAX_COST * total / (total + failures * lines)).max(1) as u16;
        }
        self.since_refresh = 0;
    }
}
