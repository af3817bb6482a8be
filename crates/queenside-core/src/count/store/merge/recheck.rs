//! Computing a random sample of the stored pieces again, and comparing the sums.

use std::path::PathBuf;
use std::sync::Mutex;

use super::known::KnownShard;
use crate::common::random::Random;
use crate::common::{Backend, Error};
use crate::count::join::Join;
use crate::count::plan::Shard;
use crate::count::run::CountRun;
use crate::count::schedule::{Hardware, Scheduler, Subtotal, UnitRange};

/// What `Counter::recheck` found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recheck {
    /// How many pieces were computed again.
    pub pieces: usize,
    /// How many the files hold, without repeats.
    pub pieces_stored: usize,
    /// The estimated share of the stored work that was computed again, from 0 to 1.
    pub share_of_work: f64,
    /// The backends that did it.
    pub backends: Vec<Backend>,
    /// The pieces that came out differently.
    pub wrong: Vec<WrongPiece>,
    /// How many solutions a half turn leaves as they are. It is counted only if there is a total.
    pub half_turn: Option<u128>,
    /// The solutions that a quarter turn leaves unchanged, if they were counted.
    pub quarter_turn: Option<u128>,
    /// The number of symmetry classes. If there is a total but no such number, the total is wrong
    /// modulo 8.
    pub distinct: Option<u128>,
}

impl Recheck {
    /// Whether it found nothing wrong.
    pub fn passed(&self) -> bool {
        self.wrong.is_empty() && self.half_turn.is_some() == self.distinct.is_some()
    }
}

/// A piece whose stored sum a [`Recheck`] did not confirm.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrongPiece {
    /// The files of its shard.
    pub files: Vec<PathBuf>,
    /// The shard that the piece belongs to.
    pub shard: Shard,
    /// Its number in the shard, from 1.
    pub piece: usize,
    /// Its sum in the files.
    pub stored: u128,
    /// Its sum now.
    pub recomputed: u128,
}

/// A piece of which some units are done.
#[derive(Clone, Copy)]
struct StoredPiece<'a> {
    shard: &'a KnownShard,
    index: usize,
}

impl StoredPiece<'_> {
    fn units(&self) -> UnitRange {
        self.shard.record.done(self.index)
    }

    /// The fastest backend of this CPU that has not added to its shard, or else the fastest of all.
    fn another_backend(&self) -> Backend {
        let has_added = |backend: Backend| {
            self.shard.record.work.iter().any(|work| work.backend == backend.name())
        };
        let mut backends = Backend::ALL.iter().copied();
        backends.rfind(|&backend| backend.is_available() && !has_added(backend)).unwrap_or_default()
    }
}

/// What computing `wanted` pieces again finds. The symmetric counts are left to the caller.
pub fn recompute_some(
    known: &[KnownShard],
    join: &Join,
    named: Option<&Hardware>,
    wanted: usize,
    seed: u64,
    run: CountRun<'_>,
) -> Result<Recheck, Error> {
    let cost = |piece: &StoredPiece<'_>| piece.units().cost(join);
    let backend_for =
        |piece: &StoredPiece<'_>| named.map_or_else(|| piece.another_backend(), Hardware::backend);
    let mut left = choose(known, wanted, seed);
    let chosen_cost: f64 = left.iter().map(cost).sum();
    let stored_cost: f64 = stored_pieces(known).map(|piece| cost(&piece)).sum();
    let mut found = Recheck {
        pieces: left.len(),
        pieces_stored: stored_pieces(known).count(),
        share_of_work: if left.is_empty() { 0.0 } else { chosen_cost / stored_cost },
        backends: Vec::new(),
        wrong: Vec::new(),
        half_turn: None,
        quarter_turn: None,
        distinct: None,
    };
    // Each backend does all of its pieces in one run, which is one stage of the progress bar.
    let mut share_done = 0.0;
    while let Some(backend) = left.first().map(backend_for) {
        let pieces: Vec<_> = left.extract_if(.., |piece| backend_for(piece) == backend).collect();
        let stage_cost: f64 = pieces.iter().map(cost).sum();
        let stage = share_done..share_done + stage_cost / chosen_cost;
        share_done = stage.end;
        let hardware = match named {
            Some(hardware) => hardware,
            None => &Hardware::cpu(backend)?,
        };
        // Single tables share no kernel with batches, so they also check the method of a large count.
        let scheduler = Scheduler::for_single_tables(join, hardware, run.threads)?;
        found.wrong.extend(wrong_among(&pieces, &scheduler, stage_cost, run.within(stage))?);
        found.backends.push(backend);
    }
    Ok(found)
}

fn stored_pieces(known: &[KnownShard]) -> impl Iterator<Item = StoredPiece<'_>> {
    known.iter().flat_map(|shard| {
        let pieces = shard.record.pieces.iter().enumerate();
        pieces
            .filter(|(_, piece)| piece.done > 0)
            .map(move |(index, _)| StoredPiece { shard, index })
    })
}

/// Each choice of so many pieces is as likely as any other (Knuth's Algorithm S).
fn choose(known: &[KnownShard], wanted: usize, seed: u64) -> Vec<StoredPiece<'_>> {
    let mut random = Random::new(seed);
    let len = stored_pieces(known).count();
    let mut chosen = Vec::new();
    for (passed, piece) in stored_pieces(known).enumerate() {
        if random.below(len - passed) < wanted - chosen.len() {
            chosen.push(piece);
        }
    }
    chosen
}

fn wrong_among(
    pieces: &[StoredPiece<'_>],
    scheduler: &Scheduler<'_>,
    cost: f64,
    run: CountRun<'_>,
) -> Result<Vec<WrongPiece>, Error> {
    let ranges: Vec<_> = pieces.iter().map(StoredPiece::units).collect();
    let recomputed = Mutex::new(vec![Subtotal::default(); pieces.len()]);
    scheduler.sum(&ranges, cost, run, &|subtotals| {
        let mut recomputed = recomputed.lock().expect("adding cannot panic");
        subtotals.iter().for_each(|&(range, more)| recomputed[range].add(more));
        Ok(())
    })?;
    let recomputed = recomputed.into_inner().expect("adding cannot panic");
    let mut wrong = Vec::new();
    for (&StoredPiece { shard, index }, recomputed) in pieces.iter().zip(recomputed) {
        let stored = shard.record.pieces[index];
        if stored != recomputed {
            wrong.push(WrongPiece {
                files: shard.paths.clone(),
                shard: shard.shard(),
                piece: index + 1,
                stored: stored.sum,
                recomputed: recomputed.sum,
            });
        }
    }
    Ok(wrong)
}
