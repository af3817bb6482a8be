//! The tree of a systematic search: a small board for each node, below the one that it grew from.
//!
//! The leaves stand side by side in the order of their visits, and every other node is centred
//! over its children.

use std::ops::ControlFlow::{Break, Continue};

use queenside_core::common::Error;

use super::error::PictureError;
use super::marks::Marks;
use super::paint::{Colour, Paint};
use super::scene::{Anchor, Panel};
use super::{diagram, glyphs};
use crate::board::{Instance, Line, Square};
use crate::classroom::{Event, Search};

/// Backtracking visits 552 at n = 7, which is already many screens wide.
const MAX_NODES: usize = 600;
const GAP_ACROSS: f32 = 16.0;
const GAP_DOWN: f32 = 40.0;
const NUMBER_SIZE: f32 = 12.0;
/// Of the tick or cross below a leaf.
const VERDICT_SIZE: f32 = 18.0;

#[derive(Clone, Debug)]
pub(super) struct Tree {
    n: usize,
    search: Search,
    /// In the order of the visits, so the root is first and children come after their parent.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// The newest is last.
    queens: Vec<Square>,
    children: Vec<usize>,
    is_solution: bool,
    /// The row or column in which the search saw that no square was left.
    dead_line: Option<(Line, usize)>,
}

impl Tree {
    pub fn record(n: usize, search: Search) -> Result<Self, PictureError> {
        let mut nodes = vec![Node::default()];
        // From the root to the node that is being visited.
        let mut path = vec![0];
        let end = search.run(n, |event| {
            let present = path[path.len() - 1];
            match event {
                Event::Place(_) if nodes.len() == MAX_NODES => return Break(()),
                Event::Place(square) => {
                    let child = nodes.len();
                    let queens = [&nodes[present].queens[..], &[square]].concat();
                    nodes.push(Node { queens, ..Node::default() });
                    nodes[present].children.push(child);
                    path.push(child);
                }
                Event::Remove(_) => path.truncate(path.len() - 1),
                Event::Solution(_) => nodes[present].is_solution = true,
                Event::DeadEnd(line, index) => nodes[present].dead_line = Some((line, index)),
                _ => {}
            }
            Continue(())
        });
        match end {
            Ok(Continue(())) => Ok(Self { n, search, nodes }),
            // A search refuses only sizes whose trees are far too large as well.
            Ok(Break(())) | Err(_) => Err(PictureError::TreeTooLarge { limit: MAX_NODES }),
        }
    }

    pub fn description(&self) -> String {
        format!("The tree of the search {} for n = {}", self.search, self.n)
    }

    pub fn draw(&self) -> Result<Panel, PictureError> {
        let cell = if self.n <= 4 { 22.0 } else { 16.0 };
        let side = cell * self.n.max(1) as f32;
        let (lefts, width) = self.lay_out(side + GAP_ACROSS);
        let top_of = |node: &Node| NUMBER_SIZE + 6.0 + node.queens.len() as f32 * (side + GAP_DOWN);
        let lowest = self.nodes.iter().map(top_of).fold(0.0, f32::max);
        let mut panel = Panel::new(width - GAP_ACROSS, lowest + side + VERDICT_SIZE + 6.0);

        for (index, node) in self.nodes.iter().enumerate() {
            let (left, top) = (lefts[index], top_of(node));
            let foot = (left + side / 2.0, top + side);
            for &child in &node.children {
                // It turns above the child's number.
                let turn = foot.1 + GAP_DOWN * 0.35;
                let x = lefts[child] + side / 2.0;
                let edge = [foot, (foot.0, turn), (x, turn), (x, foot.1 + GAP_DOWN)];
                panel.polyline(edge, Paint::Stroke(Colour::LABEL, 1.25));
            }
            panel.place(self.board(node, cell)?, left, top);
            panel.number(index + 1, (left, top - NUMBER_SIZE * 0.8), NUMBER_SIZE, Anchor::Left);
            if node.children.is_empty() {
                let verdict = if node.is_solution { &glyphs::TICK } else { &glyphs::DEAD_END };
                panel.stamp(verdict, (foot.0, foot.1 + 5.0 + VERDICT_SIZE / 2.0), VERDICT_SIZE);
            }
        }
        Ok(panel)
    }

    /// The left edge of each node, where a leaf takes `step` pixels, and the width of all.
    fn lay_out(&self, step: f32) -> (Vec<f32>, f32) {
        let mut lefts = vec![0.0; self.nodes.len()];
        let mut width = 0.0;
        for (index, node) in self.nodes.iter().enumerate() {
            if node.children.is_empty() {
                lefts[index] = width;
                width += step;
            }
        }
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if let (Some(&first), Some(&last)) = (node.children.first(), node.children.last()) {
                lefts[index] = ((lefts[first] + lefts[last]) / 2.0).floor();
            }
        }
        (lefts, width)
    }

    /// The newest queen stands on a disc, and a line with no free square has a frame.
    fn board(&self, node: &Node, cell: f32) -> Result<Panel, PictureError> {
        let with_queens = |queens: &[Square]| -> Result<Instance, Error> {
            let mut board = Instance::new(self.n)?;
            for &queen in queens {
                board.add_queen(queen)?;
            }
            Ok(board)
        };
        let no_memory = |_| PictureError::OutOfMemory;
        let newest = &node.queens[node.queens.len().saturating_sub(1)..];
        let marks = Marks {
            // The naive search takes no notice of attacked squares.
            attacks: self.search != Search::Naive && !node.is_solution,
            given: Some(with_queens(newest).map_err(no_memory)?),
            ..Marks::default()
        };
        let mut panel =
            diagram::draw(&with_queens(&node.queens).map_err(no_memory)?, &marks, cell)?;
        if let Some((line, index)) = node.dead_line {
            let (start, length) = (index as f32 * cell, panel.width);
            let area = match line {
                Line::Row => [0.0, start, length, cell],
                _ => [start, 0.0, cell, length],
            };
            panel.rectangles([area], Paint::Stroke(Colour::CLASH, 2.5));
        }
        Ok(panel)
    }
}
