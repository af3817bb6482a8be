//! Which square to decide next: the one that was in a conflict most recently. That keeps the search
//! on the part of the board that gives trouble. SAT solvers call it "variable move to front".

pub(super) struct Order {
    /// The squares, with the most recent last. A square that has moved leaves a stale entry behind.
    entries: Vec<u32>,
    /// For each square, where its live entry is.
    places: Vec<usize>,
    /// All squares with a live entry from here on are set.
    end: usize,
}

impl Order {
    pub fn new(squares: usize) -> Self {
        Self {
            entries: (0..squares as u32).collect(),
            places: (0..squares).collect(),
            end: squares,
        }
    }

    /// The most recent square that is not set.
    pub fn next(&mut self, is_set: impl Fn(u32) -> bool) -> Option<u32> {
        // A stale entry does no harm: its square has a later one, and so is set.
        self.end = self.entries[..self.end].iter().rposition(|&square| !is_set(square))? + 1;
        Some(self.entries[self.end - 1])
    }

    /// Notes that a square is no longer set.
    pub fn release(&mut self, square: u32) {
        self.end = self.end.max(self.places[square as usize] + 1);
    }

    /// Makes these squares, which are all set, the most recent. They keep their order.
    pub fn move_to_front(&mut self, mut squares: Vec<u32>) {
        squares.sort_unstable_by_key(|&square| self.places[square as usize]);
        for square in squares {
            self.places[square as usize] = self.entries.len();
            self.entries.push(square);
        }
        if self.entries.len() > 2 * self.places.len() {
            self.drop_stale_entries();
        }
    }

    fn drop_stale_entries(&mut self) {
        let mut live = 0;
        for place in 0..self.entries.len() {
            let square = self.entries[place];
            if self.places[square as usize] == place {
                self.places[square as usize] = live;
                self.entries[live] = square;
                live += 1;
            }
        }
        self.entries.truncate(live);
        self.end = live;
    }
}
