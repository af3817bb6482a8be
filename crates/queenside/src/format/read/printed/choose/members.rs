//! The records that make up a series, and the gaps between them.

use queenside_core::common::small_sort;

use super::plan::{Look, Plan};
use crate::format::read::printed::mostly;
use crate::format::read::printed::record::{Gap, Record, Space};
use crate::format::read::printed::shape::Form;

/// The records of one series in a window, and those that have its look.
pub struct Members<'a> {
    pub records: Vec<&'a Record>,
    pub form: Form,
    /// The window from the first of them on.
    pub span: &'a [Record],
    pub reaches_end: bool,
    /// The record above the first of them, rules aside.
    pub above: Option<&'a Record>,
    /// The gaps between them that could lie within a board, from the narrowest.
    pub gaps: Vec<Gap>,
}

impl<'a> Members<'a> {
    pub fn new(
        window: &'a [Record],
        mut indices: Vec<usize>,
        look: Option<&Look>,
        plan: &Plan,
    ) -> Self {
        let form = window[indices[0]].form;
        // Each ornament has its own series, and there may be thousands.
        if let Some(look) = look.filter(|_| form != Form::Ornament) {
            let fits = |record: &Record| look.fits(record) && plan.choice_of(record).is_none();
            indices.extend((0..window.len()).filter(|&index| fits(&window[index])));
            indices.sort_unstable();
            indices.dedup();
        }
        let gap_between = |two: &[usize]| {
            let mut between =
                window[two[0] + 1..two[1]].iter().map(|record| record.gap_as_text(plan));
            between.try_fold(window[two[1]].gap, |gap, more| {
                Some(gap.and(more)).filter(|gap| gap.space < Space::Text)
            })
        };
        let mut gaps: Vec<Gap> = indices.windows(2).filter_map(gap_between).collect();
        small_sort::sort(&mut gaps);
        gaps.dedup();
        // A bracket that ends between some rows, and not between others, ends a board.
        let closed = gaps.first().map(|narrowest| narrowest.closed);
        gaps.retain(|gap| Some(gap.closed) == closed);
        let (first, last) = (indices[0], indices[indices.len() - 1]);
        Self {
            records: indices.iter().map(|&index| &window[index]).collect(),
            form,
            span: &window[first..window.len().min(last + 2)],
            reaches_end: last + 1 == window.len(),
            above: window[..first].iter().rfind(|record| record.form != Form::Ornament),
            gaps,
        }
    }

    /// The records of the series itself.
    pub fn own(&self) -> impl Iterator<Item = &'a Record> {
        self.records.iter().copied().filter(|record| record.form == self.form)
    }

    pub fn values(&self) -> usize {
        self.records.iter().map(|record| record.cells.len()).sum()
    }

    /// A series of one record may go on in a line that has too few values to be of the series.
    pub fn gaps_or_next_line(&self) -> &[Gap] {
        if self.gaps.is_empty() { &[Gap { closed: 0, space: Space::NextLine }] } else { &self.gaps }
    }

    pub fn all(&self, holds: impl Fn(&Record) -> bool) -> bool {
        self.records.iter().all(|record| holds(record))
    }

    pub fn mostly(&self, holds: impl Fn(&Record) -> bool) -> bool {
        mostly(self.records.iter().map(|record| holds(record)))
    }
}
