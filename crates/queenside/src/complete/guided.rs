//! A search that is guided by the linear relaxation, for boards whose pattern leaves little room.
//!
//! There a queen can doom the board long before any line runs out of squares, and the exact search
//! cannot tell. This search solves the relaxation at each node. If that has a certificate, the node
//! is refuted. Otherwise it puts a queen on a square with a large share, and if that is refuted,
//! strikes the square out and goes on. The last few lines are left to the exact search.
//!
//! A *run* has a seed and a limit on its work. Given enough, it is exhaustive.
//!
//! What must hold: floats only choose where to go. A node is refuted only by a dead line, by the
//! exact search, or by weights that hold in integers.

use std::sync::Arc;

use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;
use queenside_core::common::{Error, small_sort};

use super::cover::{Cover, Crossing};
use super::exact::{Pause, Walk};
use super::log::Log;
use super::relaxation::{self, Relaxation, Stage};
use crate::board::Square;

/// The exact search gets a try where at most this many lines are needy. The unit tests' boards are
/// small, and would be left to it whole.
const EXACT_LINES: usize = if cfg!(test) { 4 } else { 48 };
/// The length of that try.
const EXACT_NODES: u64 = 2000;
/// A node stops scaling once the misfit is below this many queens, or after `MAX_STAGES`.
const GOOD_FIT: f64 = 0.3;
const MAX_STAGES: usize = 6;
/// A node places one queen for this many needy lines, so that a large board takes few nodes.
const LINES_PER_QUEEN: usize = if cfg!(test) { 6 } else { 48 };
/// Each level of the recursion has a frame on the stack, and a copy of the factors.
const MAX_DEPTH: usize = 1000;

pub(super) enum End {
    Found(Vec<Square>),
    Refuted,
    OutOfWork,
}

pub(super) struct Run<'a, 'log> {
    cover: &'a Cover,
    /// The cover's squares. A node's free ones are at the front, and it reorders only those.
    squares: Vec<Crossing>,
    queens: Vec<Crossing>,
    is_taken: Vec<bool>,
    random: Random,
    work_left: u64,
    pub nodes: u64,
    /// Where the steps of a proof go, if one is wanted. It does not change the run's course.
    pub log: Option<&'a mut Log<'log>>,
    stop: &'a Stop<'a>,
}

impl<'a> Run<'a, '_> {
    /// About the work of going down from the root to a completion once.
    pub fn descent_work(cover: &Cover) -> u64 {
        let levels = (cover.needy / 4).min(LINES_PER_QUEEN) as u64;
        levels * 2 * Relaxation::stage_work(cover, cover.squares.len()) + 200 * EXACT_NODES
    }

    pub fn new(cover: &'a Cover, seed: u64, work: u64, stop: &'a Stop<'a>) -> Result<Self, Error> {
        let mut squares = Vec::new();
        squares.try_reserve_exact(cover.squares.len()).map_err(|_| Error::OutOfMemory)?;
        squares.extend(&cover.squares);
        Ok(Self {
            cover,
            squares,
            queens: Vec::new(),
            is_taken: vec![false; cover.lines.len()],
            random: Random::new(seed),
            work_left: work,
            nodes: 0,
            log: None,
            stop,
        })
    }

    /// `root` is the relaxation of the whole cover, as far as it has been solved.
    pub fn search(&mut self, root: &Relaxation) -> Result<End, Error> {
        self.explore(self.squares.len(), root.clone(), 0)
    }

    /// Searches below the queens so far, which leave the first `free` squares. It may leave further
    /// queens on the board, for the caller to take off.
    fn explore(
        &mut self,
        mut free: usize,
        mut shares: Relaxation,
        depth: usize,
    ) -> Result<End, Error> {
        let mut most_queens = usize::MAX;
        let mut has_tried_exact = false;
        while self.work_left > 0 && depth < MAX_DEPTH {
            self.stop.check()?;
            self.nodes += 1;
            let Some(needy) = self.place_forced(&mut free) else { return Ok(End::Refuted) };
            if needy == 0 || (needy <= EXACT_LINES && !has_tried_exact) {
                has_tried_exact = true;
                match self.search_exactly(free, depth)? {
                    End::OutOfWork => {}
                    end => return Ok(end),
                }
            }
            if self.is_refuted_by(&mut shares, free, depth)? {
                return Ok(End::Refuted);
            }

            let before = self.queens.len();
            self.place_likely(free, &shares, (needy / LINES_PER_QUEEN).clamp(1, most_queens));
            let placed = self.queens.len() - before;
            let left = self.keep_free(free);
            let end = self.explore(left, shares.clone(), depth + 1)?;
            if let (End::Refuted, Some(log)) = (&end, &mut self.log) {
                let queens = self.queens[..before + placed].iter();
                log.refuted(depth, queens.map(|&queen| self.cover.on_board(queen)))?;
            }
            match end {
                End::Refuted if placed == 1 => {
                    let refuted = self.queens[before];
                    free = self.keep(free, |_, square| *square != refuted);
                }
                // Any of several queens may be at fault, so nothing is learnt. Try fewer.
                End::Refuted => most_queens = placed.div_ceil(4),
                end => return Ok(end),
            }
            self.take_off_down_to(before);
        }
        Ok(End::OutOfWork)
    }

    fn spend(&mut self, work: u64) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// Places a queen unless one of its lines is taken.
    fn try_place(&mut self, square: Crossing) {
        if square.iter().all(|&line| !self.is_taken[line as usize]) {
            square.iter().for_each(|&line| self.is_taken[line as usize] = true);
            self.queens.push(square);
        }
    }

    fn take_off_down_to(&mut self, queens: usize) {
        for &line in self.queens.split_off(queens).as_flattened() {
            self.is_taken[line as usize] = false;
        }
    }

    /// Moves those of the first `len` squares that pass to the front, and returns their number.
    fn keep(&mut self, len: usize, passes: impl Fn(&[bool], &Crossing) -> bool) -> usize {
        self.spend(3 * len as u64);
        let mut kept = 0;
        for index in 0..len {
            let passes = passes(&self.is_taken, &self.squares[index]);
            self.squares.swap(kept, index);
            kept += usize::from(passes);
        }
        kept
    }

    fn keep_free(&mut self, len: usize) -> usize {
        self.keep(len, |is_taken, square| square.iter().all(|&line| !is_taken[line as usize]))
    }

    /// Places forced queens, and returns how many lines are still needy. `None` if one is dead.
    fn place_forced(&mut self, free: &mut usize) -> Option<usize> {
        loop {
            self.spend(3 * *free as u64);
            // For each needy line, its number of free squares and the last of them.
            let mut seen = vec![(0u32, 0u32); self.cover.needy];
            for (index, square) in self.squares[..*free].iter().enumerate() {
                for &line in &square[..2] {
                    if let Some((count, last)) = seen.get_mut(line as usize) {
                        *count += 1;
                        *last = index as u32;
                    }
                }
            }
            let before = self.queens.len();
            for (line, &(count, last)) in seen.iter().enumerate() {
                match count {
                    0 if !self.is_taken[line] => return None,
                    1 => self.try_place(self.squares[last as usize]),
                    _ => {}
                }
            }
            if self.queens.len() == before {
                return Some(seen.iter().filter(|(count, _)| *count > 0).count());
            }
            *free = self.keep_free(*free);
        }
    }

    /// Gives the exact search a short try at what is left.
    fn search_exactly(&mut self, free: usize, depth: usize) -> Result<End, Error> {
        let part = Arc::new(self.cover.part(&self.squares[..free], &self.is_taken)?);
        let mut walk = Walk::new(&part)?;
        let mut nodes = EXACT_NODES;
        let pause = walk.advance(&mut nodes);
        self.nodes += EXACT_NODES - nodes;
        self.spend(100 * free as u64 + (EXACT_NODES - nodes) * walk.node_work());
        let above = self.queens.iter().map(|&queen| self.cover.on_board(queen));
        Ok(match pause {
            Pause::Found => {
                End::Found(above.chain(walk.queens().map(|queen| part.square(queen))).collect())
            }
            Pause::Exhausted => {
                if let Some(log) = &mut self.log {
                    let above: Vec<_> = above.collect();
                    Walk::new(&part)?.prove(&part, &above, depth, log, self.stop)?;
                }
                End::Refuted
            }
            Pause::OutOfNodes => End::OutOfWork,
        })
    }

    /// Scales the shares on the first `free` squares, and says whether that gave a certificate.
    fn is_refuted_by(
        &mut self,
        shares: &mut Relaxation,
        free: usize,
        depth: usize,
    ) -> Result<bool, Error> {
        for _ in 0..MAX_STAGES {
            self.spend(Relaxation::stage_work(self.cover, free));
            let squares = &self.squares[..free];
            match shares.stage(self.cover, squares, self.stop)? {
                Stage::Refuted(rates) => {
                    if let Some(log) = &mut self.log {
                        let lines = relaxation::simplest_for(
                            self.cover,
                            squares,
                            &rates,
                            log.n(),
                            self.stop,
                        )?;
                        log.sum(depth, &lines.expect("the stage has found one"))?;
                    }
                    return Ok(true);
                }
                Stage::Misfit(misfit) if misfit < GOOD_FIT => break,
                Stage::Misfit(_) => {}
            }
        }
        Ok(false)
    }

    /// Places from one to `queens` queens, on the squares with the largest shares. Noise on the
    /// shares makes the runs differ.
    fn place_likely(&mut self, free: usize, shares: &Relaxation, queens: usize) {
        self.spend(5 * free as u64);
        // For each row, its best score and that square.
        let mut best = vec![None::<(f64, Crossing)>; self.cover.lines.len()];
        for square in &self.squares[..free] {
            let score = shares.share(square) * (1024 + self.random.below(1024)) as f64;
            let best = &mut best[square[0] as usize];
            if best.is_none_or(|(best, _)| score > best) {
                *best = Some((score, *square));
            }
        }
        let mut best: Vec<_> = best.into_iter().flatten().collect();
        small_sort::sort_by(&mut best, |a, b| b.0.total_cmp(&a.0));
        let wanted = self.queens.len() + queens;
        for (_, square) in best {
            if self.queens.len() < wanted {
                self.try_place(square);
            }
        }
    }
}
