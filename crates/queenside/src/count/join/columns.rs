//! The column sets of a group's two tables, and what each cell weighs in a unit's sum.
//!
//! The tables have the same places: a white cell is multiplied by the black cell in its place.

use super::cells::Cells;
use super::line_set::{LineSet, halves};
use super::plan::Plan;
use super::{copies, cost};

pub(super) struct Columns {
    /// For white and for black, the even and the odd halves.
    pub sets: [[Vec<LineSet>; 2]; 2],
    /// For each even half: its weight in the first `lower_lines` lines, and in the rest.
    pub weights: [Vec<u32>; 2],
    pub lower_lines: usize,
}

impl Columns {
    pub fn new(plan: &Plan, group: usize) -> Self {
        let (lines, [evens, odds]) = (halves(plan.n), plan.columns(group));
        let [lower_evens, lower_lines] = plan.groups[group].lower;
        let is_odd = lines[0] > lines[1];
        // Black's columns are the others. An odd board's are also mirrored, which changes no count
        // and makes them lean left, where the rules of `copies` lead.
        let black = |set: LineSet, parity: usize| {
            let others = set.complement(lines[parity]);
            if is_odd { others.reversed(lines[parity]) } else { others }
        };
        // Mirroring an odd board keeps every product, so one half stands for its image too.
        let images = |set: LineSet| {
            let leaning = if set.has(0) && set.has(lines[0] - 1) { black(set, 0) } else { set };
            let key = |set: LineSet| (set.0.trailing_zeros(), set);
            match key(leaning).cmp(&key(leaning.reversed(lines[0]))) {
                _ if !is_odd => 1,
                std::cmp::Ordering::Less => 2,
                std::cmp::Ordering::Equal => 1,
                std::cmp::Ordering::Greater => 0,
            }
        };
        let kept = || evens.iter().copied().enumerate().filter(|&(_, set)| images(set) > 0);
        let weights = [lower_evens, 0]
            .map(|lower| kept().map(|(i, set)| images(set) << usize::from(i < lower)).collect());
        let white: [Vec<_>; 2] = [kept().map(|(_, set)| set).collect(), odds.to_vec()];
        let black =
            [0, 1].map(|parity| white[parity].iter().map(|&set| black(set, parity)).collect());
        Self { sets: [white, black], weights, lower_lines }
    }

    /// The cells of white's table (colour 0) or of black's.
    pub fn cells(&self, n: usize, colour: usize) -> Cells {
        Cells::new(n, self.sets[colour].each_ref().map(Vec::as_slice), &copies::rules(n))
    }

    /// How many even halves there are, and how many odd.
    pub fn len(&self) -> [usize; 2] {
        self.sets[0].each_ref().map(Vec::len)
    }

    /// No table of a board has more.
    pub fn most_cells(n: usize) -> usize {
        let [evens, odds] = halves(n).map(|lines| cost::subsets(lines, lines / 2).round() as usize);
        let own_images = 1 << n.div_ceil(4);
        odds * if n % 2 == 1 { (evens + own_images) / 2 } else { evens }
    }
}
