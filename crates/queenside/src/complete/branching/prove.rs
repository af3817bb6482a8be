//! A proof from a search that has refuted its board. A node's examination depends on nothing but the
//! node, so a depth-first pass from the root meets the same tree.
//!
//! Each cut has a literal that holds in one child and fails in the other. Once the first child is
//! refuted, a clause forbids the literals on the way to it. From that the checker sees for itself
//! that the second child is the only one left.

use queenside_core::common::Error;
use queenside_core::common::stop::Stop;

use super::layout::Layout;
use super::newton::{End, Examiner};
use super::node::{self, Cut, Node, Relation};
use crate::board::Line;
use crate::complete::log::{Literal, Log};

/// For each count of a node, the numbers of the constraints that state its bounds.
#[derive(Clone, Copy, Default)]
struct Bounds {
    most: Option<usize>,
    least: Option<usize>,
}

struct Prover<'a, 'log> {
    layout: &'a Layout,
    examiner: Examiner<'a>,
    log: &'a mut Log<'log>,
    /// The literals of the first children on the way from the root.
    path: Vec<Literal>,
}

/// Logs the whole tree, and says whether all its leaves are refuted.
pub(in crate::complete) fn prove(
    layout: &Layout,
    log: &mut Log<'_>,
    stop: &Stop<'_>,
) -> Result<bool, Error> {
    for line in (0..layout.lines.len()).map(|line| layout.name(line)) {
        if matches!(line.0, Line::Diagonal | Line::AntiDiagonal) {
            log.define_vacancy(line)?;
        }
    }
    let mut prover =
        Prover { layout, examiner: Examiner::new(layout, stop), log, path: Vec::new() };
    prover.refute(Node::root(layout), Vec::new())
}

impl Prover<'_, '_> {
    /// Only first children take a call of their own. Each has one more queen or bound, so few nest.
    fn refute(&mut self, mut node: Node, mut bounds: Vec<Bounds>) -> Result<bool, Error> {
        let depth = self.path.len();
        loop {
            let (used, end) = self.examiner.examine(&mut node)?;
            for weights in used {
                let regions =
                    weights.regions.iter().zip(&bounds).filter_map(|(&weight, bounds)| {
                        let number = if weight > 0 { bounds.most } else { bounds.least };
                        Some((number?, i64::from(weight)))
                    });
                let lines = weights.lines.iter().map(|&(line, weight)| (line, i64::from(weight)));
                self.log.sum_with(depth, lines, regions)?;
            }
            let cut = match end {
                End::Refuted => return Ok(true),
                End::Filled => return Ok(false),
                End::Open { cut, .. } => cut,
            };

            let mut bounds_of = [bounds.clone(), bounds];
            let has_more = self.define(&cut, &node, &mut bounds_of)?;
            // Of a count that is cut again, the exact child comes first.
            let is_fewer_first = matches!(cut, Cut::Again { .. })
                && node.counts.last().is_some_and(|count| count.relation == Relation::AtLeast);
            let [fewer, more] = node.children(&cut, self.layout);
            let [bounds_of_fewer, bounds_of_more] = bounds_of;
            let (fewer, more) = ((fewer, bounds_of_fewer), (more, bounds_of_more));
            let (first, second) = if is_fewer_first { (fewer, more) } else { (more, fewer) };

            self.path.push(if is_fewer_first { !has_more } else { has_more });
            if !self.refute(first.0, first.1)? {
                return Ok(false);
            }
            self.log.not_all(depth, &self.path)?;
            self.path.pop();
            (node, bounds) = second;
        }
    }

    /// Returns the literal that holds in the child with more queens, and notes each child's bound.
    fn define(
        &mut self,
        cut: &Cut,
        node: &Node,
        [fewer, more]: &mut [Vec<Bounds>; 2],
    ) -> Result<Literal, Error> {
        let (region, most) = match cut {
            Cut::Square(square) => return self.log.queen_on(self.layout.on_board(*square)),
            Cut::Region { region, most } => {
                fewer.push(Bounds::default());
                more.push(Bounds::default());
                (region, *most)
            }
            Cut::Again { most } => (&node.counts[node.counts.len() - 1].region, *most),
        };
        let squares = node::squares_of(region, self.layout);
        let (has_more, [at_most, at_least]) =
            self.log.define_more_than(self.path.len(), most as usize, &squares)?;
        let newest = fewer.len() - 1;
        fewer[newest].most = Some(at_most);
        more[newest].least = Some(at_least);
        Ok(has_more)
    }
}
