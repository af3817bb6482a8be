//! Branching on counts: a search for boards on which some region would have to hold a fraction of a
//! queen.
//!
//! Say that shares fit, but only with 14.13 to 14.81 queens below some diagonal. Then the board is
//! impossible, and no search over single squares can see why. This search *cuts* a node into "at most
//! 14 there" and "at least 15", and the relaxation refutes both. A single square is one more region.
//!
//! ```text
//! mod         takes open nodes from a pool, and hands each step to the checker
//!   newton    examines a `node`: solves its `system`, with a `matrix`
//!     costs   rounds the floats to weights, which refute it or strike out squares
//!     choice  picks its cut
//! prove       goes through the tree again, for a proof
//! ```
//!
//! A *dive* goes down from one node, always to the more promising child, until both are refuted. The
//! other children wait in the *pool*, and the next dives start from its most promising nodes. That
//! order matters only for finding a completion: to refute the board takes the whole tree.
//!
//! What must hold: floats only steer. Each cut and each set of weights goes to the checker in
//! `reason`, which keeps a case of its own beside each node. The board is impossible only once the
//! checker has closed them all. The dives of a round share nothing, and their number does not depend
//! on the threads.

mod choice;
mod costs;
mod layout;
mod matrix;
mod newton;
mod node;
mod prove;
mod system;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use queenside_core::common::stop::Stop;
use queenside_core::common::{Error, small_sort};

use super::cover::Cover;
use super::crew::{Crew, MAX_TASKS};
use super::exact::Searched;
use super::reason::ForcedQueen;
use super::reason::regions::{Case, Ledger};
use crate::board::{Instance, Square};
pub(super) use layout::{Layout, MAX_ROWS};
use newton::{End, Examiner};
use node::{Cut, Node};
pub(super) use prove::prove;

/// A dive pauses once it has done the work of this many steps at the root, so that threads seldom
/// wait long for each other.
const STEPS_PER_DIVE: u64 = 64;
/// A round has one dive, and one more for this many that have been made.
const DIVES_PER_EXTRA_DIVE: u64 = 6;
/// A node takes a few kilobytes. With more in the pool than this, dives start from the least promising
/// ones, whose small trees soon leave it.
const MAX_POOL: usize = if cfg!(test) { 4 } else { 1 << 16 };

const DISAGREEMENT: Error = Error::CheckFailed("a search by regions and its checker disagree");

/// A node that has been examined, and is yet to be cut.
struct Waiting {
    node: Node,
    case: Case,
    cut: Cut,
    promise: f32,
}

enum Examined {
    Refuted,
    Found(Vec<Square>),
    Waiting(Box<Waiting>),
}

/// One task of a round.
#[derive(Default)]
struct Dive {
    /// The node that is to be cut next, unless the dive has ended.
    next: Option<Waiting>,
    left_behind: Vec<Waiting>,
    work: u64,
}

pub(super) struct Brancher {
    layout: Arc<Layout>,
    ledger: Arc<Ledger>,
    /// The checker's case for the root, until that has been examined.
    root: Option<Option<Case>>,
    pub is_root_cut_at_region: bool,
    paused: Vec<Waiting>,
    /// By promise, and among equals by the order of their coming.
    pool: BTreeMap<(i32, u64), Waiting>,
    pooled: u64,
    dives: u64,
    dive_work: u64,
    /// The work that it has been given and not done. A round can take it below 0.
    credit: i64,
}

impl Brancher {
    /// About the work of examining the root, which is endless on a cover that is too large.
    pub fn start_work(cover: &Cover) -> u64 {
        const USUAL_STEPS: u64 = 8;
        if cover.needy > 2 * MAX_ROWS || cover.lines.len() > 8 * MAX_ROWS {
            return u64::MAX;
        }
        USUAL_STEPS * root_step_work(cover)
    }

    /// The cover is the whole one that these forced queens leave of the instance.
    pub fn new(cover: &Cover, instance: &Instance, forced: &[ForcedQueen]) -> Result<Self, Error> {
        let (ledger, root) = Ledger::open(instance, forced)?;
        Ok(Self {
            layout: Arc::new(Layout::new(cover)?),
            ledger,
            root: Some(root),
            is_root_cut_at_region: false,
            paused: Vec::new(),
            pool: BTreeMap::new(),
            pooled: 0,
            dives: 0,
            dive_work: STEPS_PER_DIVE * root_step_work(cover),
            credit: 0,
        })
    }

    /// All that `prove` needs.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Goes on from where it paused, for about this much work. It must not be called again after an
    /// answer or an error.
    pub fn find(&mut self, work: u64, crew: &Crew<'_>) -> Result<Searched, Error> {
        self.credit = self.credit.saturating_add_unsigned(work);
        if let Some(case) = self.root.take() {
            let mut examiner = Examiner::new(&self.layout, &crew.stop);
            match examine(Node::root(&self.layout), case, &mut examiner, &self.layout)? {
                Examined::Refuted => {}
                Examined::Found(queens) => return Ok(Searched::Found(queens)),
                Examined::Waiting(root) => {
                    self.is_root_cut_at_region = matches!(root.cut, Cut::Region { .. });
                    self.paused.push(*root);
                }
            }
            crew.add_nodes(1);
            self.credit -= examiner.work as i64;
        }
        while !self.paused.is_empty() || !self.pool.is_empty() {
            if self.credit <= 0 {
                return Ok(Searched::Unfinished);
            }
            if let Some(queens) = self.run_round(crew)? {
                return Ok(Searched::Found(queens));
            }
        }
        if self.ledger.is_closed() { Ok(Searched::Exhausted) } else { Err(DISAGREEMENT) }
    }

    fn run_round(&mut self, crew: &Crew<'_>) -> Result<Option<Vec<Square>>, Error> {
        let wanted = (1 + self.dives / DIVES_PER_EXTRA_DIVE).min(MAX_TASKS as u64) as usize;
        let mut starts = std::mem::take(&mut self.paused);
        let is_full = self.pool.len() > MAX_POOL;
        while starts.len() < wanted {
            let entry = if is_full { self.pool.pop_first() } else { self.pool.pop_last() };
            let Some((_, start)) = entry else { break };
            starts.push(start);
        }
        let dive = |start| Dive { next: Some(start), ..Dive::default() };
        let mut dives: Vec<_> = starts.into_iter().map(dive).collect();
        self.dives += dives.len() as u64;

        let length = self.dive_work.min(self.credit.unsigned_abs() / dives.len() as u64);
        let found = crew.first_result(&mut dives, |dive, stop, nodes| {
            dive.run(&self.layout, length, stop, nodes)
        })?;
        for dive in dives {
            self.credit -= dive.work as i64;
            self.paused.extend(dive.next);
            for waiting in dive.left_behind {
                self.pooled += 1;
                self.pool.insert(((1024.0 * waiting.promise) as i32, self.pooled), waiting);
            }
        }
        Ok(found)
    }
}

fn root_step_work(cover: &Cover) -> u64 {
    // About half of the lines that are not needy are anti-diagonals.
    newton::step_work((cover.lines.len() + cover.needy) / 2, cover.squares.len())
}

impl Dive {
    /// Makes at least one cut, and pauses after this much work.
    fn run(
        &mut self,
        layout: &Layout,
        work: u64,
        stop: &Stop<'_>,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Square>>, Error> {
        let mut examiner = Examiner::new(layout, stop);
        while let Some(Waiting { node, case, cut, .. }) = self.next.take() {
            let cases = case.split(&cut.on_board(layout))?;
            let mut children = Vec::new();
            for (node, case) in node.children(&cut, layout).into_iter().zip(cases) {
                *nodes += 1;
                match examine(node, case, &mut examiner, layout)? {
                    Examined::Refuted => {}
                    Examined::Found(queens) => return Ok(Some(queens)),
                    Examined::Waiting(child) => children.push(*child),
                }
            }
            small_sort::sort_by(&mut children, |a, b| a.promise.total_cmp(&b.promise));
            self.next = children.pop();
            self.left_behind.extend(children);
            self.work = examiner.work;
            if self.work >= work {
                break;
            }
        }
        Ok(None)
    }
}

/// Examines a node, and has the checker follow on the node's case.
fn examine(
    mut node: Node,
    mut case: Option<Case>,
    examiner: &mut Examiner<'_>,
    layout: &Layout,
) -> Result<Examined, Error> {
    let (used, end) = examiner.examine(&mut node)?;
    for weights in &used {
        case = case.ok_or(DISAGREEMENT)?.weigh(weights)?;
    }
    match (end, case) {
        (End::Refuted, None) => Ok(Examined::Refuted),
        (End::Filled, Some(_)) => {
            Ok(Examined::Found(node.queens.iter().map(|&queen| layout.on_board(queen)).collect()))
        }
        (End::Open { cut, promise }, Some(case)) => {
            node.free.shrink_to_fit();
            Ok(Examined::Waiting(Box::new(Waiting { node, case, cut, promise })))
        }
        _ => Err(DISAGREEMENT),
    }
}
