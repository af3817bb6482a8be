//! Counting the nodes of a search tree, level by level.

use std::fmt;

use super::event::Event;

/// How many boards with 0, 1, ..., n queens a search has visited. Each is one recursive call.
///
/// ```
/// use std::ops::ControlFlow;
/// use queenside::textbook::{Profile, Search};
///
/// let mut profile = Profile::new(4);
/// Search::Scan.run(4, |event| ControlFlow::<()>::Continue(profile.record(event)))?;
/// assert_eq!(profile.nodes(), [1, 4, 6, 4, 2]);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    nodes: Vec<u64>,
    queens: usize,
}

impl Profile {
    /// The profile of a search of size `n` that has seen only the empty board.
    pub fn new(n: usize) -> Self {
        // No search takes a larger size, so no more levels can be reached.
        let mut nodes = vec![0; n.min(queenside_core::tuned_list::MAX_SIZE) + 1];
        nodes[0] = 1;
        Self { nodes, queens: 0 }
    }

    /// Takes note of the search's next step.
    #[inline]
    pub fn record(&mut self, event: Event<'_>) {
        match event {
            Event::Place(_) => {
                self.queens += 1;
                if let Some(nodes) = self.nodes.get_mut(self.queens) {
                    *nodes += 1;
                }
            }
            Event::Remove(_) => self.queens = self.queens.saturating_sub(1),
            _ => {}
        }
    }

    /// The nodes with no queen, with one queen, and so on.
    pub fn nodes(&self) -> &[u64] {
        &self.nodes
    }
}

/// A table with the header `row`, `nodes`, and a line for each level. Tabs part the fields.
impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "row\tnodes")?;
        self.nodes.iter().enumerate().try_for_each(|(level, nodes)| writeln!(f, "{level}\t{nodes}"))
    }
}
