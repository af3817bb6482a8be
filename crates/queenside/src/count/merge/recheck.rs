//! Computing stored pieces again, and checking a total against the symmetric counts.

use std::path::PathBuf;
use std::sync::Mutex;

use super::{Merge, Stored};
use crate::count::engine::{Engine, Stretch};
use crate::count::hardware::Hardware;
use crate::count::join::Join;
use crate::count::ledger::Piece;
use crate::count::rotations::Symmetric;
use crate::count::run::Run;
use crate::random::Random;
use crate::{Backend, Error, Shard};

/// What [`Counter::recheck`](crate::Counter::recheck) found.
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
    /// The same for a quarter turn.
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
    /// Its shard.
    pub shard: Shard,
    /// Its number in the shard, from 1.
    pub piece: usize,
    /// Its sum in the files.
    pub stored: u128,
    /// Its sum now.
    pub recomputed: u128,
}

#[derive(Clone, Copy)]
struct Begun<'a> {
    stored: &'a Stored,
    piece: usize,
}

impl Begun<'_> {
    fn stretch(self) -> Stretch {
        (self.stored.ledger.part, self.stored.ledger.done(self.piece))
    }
}

impl Merge {
    /// Without `named` hardware, each piece goes to a CPU backend that has not seen it, if there is one.
    pub(in crate::count) fn recheck(
        &self,
        join: &Join,
        named: Option<&Hardware>,
        pieces: usize,
        seed: u64,
        run: Run<'_>,
    ) -> Result<Recheck, Error> {
        let cost = |begun: Begun<'_>| join.cost(begun.stored.ledger.part, begun.stretch().1);
        let chosen = self.choose(pieces, seed);
        let chosen_cost: f64 = chosen.iter().copied().map(cost).sum();
        let backend_for = |begun: &Begun<'_>| {
            named.map_or_else(|| another_backend(begun.stored), Hardware::backend)
        };

        let (mut backends, mut wrong, mut share_done) = (Vec::new(), Vec::new(), 0.0);
        let mut left = chosen.clone();
        while let Some(backend) = left.first().map(backend_for) {
            let ours: Vec<_> = left.extract_if(.., |begun| backend_for(begun) == backend).collect();
            let own_cost: f64 = ours.iter().copied().map(cost).sum();
            let shares = share_done..share_done + own_cost / chosen_cost;
            share_done = shares.end;
            let hardware = match named {
                Some(hardware) => hardware,
                None => &Hardware::cpu(backend)?,
            };
            wrong.extend(recompute(
                &Engine::new(join, hardware, run.threads)?,
                &ours,
                own_cost,
                run.within(shares),
            )?);
            backends.push(backend);
        }
        let symmetric = self
            .total
            .map(|_| Symmetric::count(self.size(), run.without_progress()))
            .transpose()?;
        let eight_times =
            symmetric.zip(self.total).map(|(turns, total)| turns.eight_times_distinct(total));
        let stored_cost: f64 = self.begun().map(cost).sum();
        Ok(Recheck {
            pieces: chosen.len(),
            pieces_stored: self.begun().count(),
            share_of_work: if chosen.is_empty() { 0.0 } else { chosen_cost / stored_cost },
            backends,
            wrong,
            half_turn: symmetric.map(|turns| turns.half_turn),
            quarter_turn: symmetric.map(|turns| turns.quarter_turn),
            distinct: eight_times.filter(|sum| sum.is_multiple_of(8)).map(|sum| sum / 8),
        })
    }

    fn begun(&self) -> impl Iterator<Item = Begun<'_>> {
        self.stored.iter().flat_map(|stored| {
            let pieces = stored.ledger.pieces.iter().enumerate();
            pieces
                .filter(|(_, piece)| piece.done > 0)
                .map(move |(piece, _)| Begun { stored, piece })
        })
    }

    /// Each choice of so many pieces is as likely as any other (Knuth's Algorithm S).
    fn choose(&self, mut wanted: usize, seed: u64) -> Vec<Begun<'_>> {
        let (mut random, mut left) = (Random::new(seed), self.begun().count());
        let is_chosen = |_: &Begun<'_>| {
            let is_chosen = random.below(left) < wanted;
            (left, wanted) = (left - 1, wanted - usize::from(is_chosen));
            is_chosen
        };
        self.begun().filter(is_chosen).collect()
    }
}

fn another_backend(stored: &Stored) -> Backend {
    let is_other = |backend: &Backend| !stored.ledger.backends.contains(&backend.to_string());
    Backend::ALL
        .iter()
        .copied()
        .filter(is_other)
        .rfind(|backend| backend.is_available())
        .unwrap_or_default()
}

fn recompute(
    engine: &Engine<'_>,
    pieces: &[Begun<'_>],
    cost: f64,
    run: Run<'_>,
) -> Result<Vec<WrongPiece>, Error> {
    let stretches: Vec<_> = pieces.iter().map(|begun| begun.stretch()).collect();
    let again = Mutex::new(vec![Piece::default(); pieces.len()]);
    engine.sum(&stretches, cost, run, &|number, more| {
        again.lock().expect("adding cannot panic")[number].add(more);
        Ok(())
    })?;
    let compare = |(&Begun { stored, piece }, again): (&Begun<'_>, Piece)| {
        let before = stored.ledger.pieces[piece];
        (again != before).then(|| WrongPiece {
            files: stored.paths.clone(),
            shard: stored.shard(),
            piece: piece + 1,
            stored: before.sum,
            recomputed: again.sum,
        })
    };
    Ok(pieces
        .iter()
        .zip(again.into_inner().expect("adding cannot panic"))
        .filter_map(compare)
        .collect())
}
