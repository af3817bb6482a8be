//! Stage 5, *choose*: says which series are boards, and with which decoder.
//!
//! Each series goes through these files in turn. Which series comes first, or is the longest, decides nothing.
//!
//! | File | Says |
//! |---|---|
//! | `members` | Which records are of the series |
//! | `candidates` | Which decoders are worth trying on them |
//! | `score` | How many faults each of those makes. The fewest win |
//! | `evidence` | Whether the series is *sure* to be boards, or *weak*, and then whether it is boards all the same |
//! | `plan` | Which decoder takes which record from then on |

mod candidates;
mod evidence;
mod members;
mod plan;
mod score;

use std::collections::BTreeMap;

use super::decode::Decoder;
use super::record::Record;
use super::shape::{Form, Series};
use super::{WINDOW_CELLS, wording};
use crate::format::read::options::{InputFormat, ReadOptions};
use evidence::{is_like_boards, is_plausible, is_start_of_long_board, is_sure};
use members::Members;
use plan::Look;
pub use plan::{Choice, Plan};
use score::Trial;

/// Chooses for the series of a window that start before `end`, and have no decoder yet. `is_cut` says that
/// the text goes on.
pub fn extend(plan: &mut Plan, window: &[Record], end: usize, is_cut: bool, options: &ReadOptions) {
    plan.size = options.size.or(plan.size);
    plan.learn_labels(window);
    let mut weak = Vec::new();
    for (series, mut indices) in open_series(plan, window) {
        // A choice for an earlier series may have taken some of them.
        indices.retain(|&index| plan.choice_of(&window[index]).is_none());
        let starts_later = indices.first().is_none_or(|&first| first >= end);
        if starts_later || series.form == Form::Axis && are_axes(plan, window, &indices) {
            continue;
        }
        let look = Look::of(&Vec::from_iter(indices.iter().map(|&index| &window[index])));
        let members = Members::new(window, indices, look.as_ref(), plan);
        let to_choice = |decoder| Choice::new(decoder, series, look.clone(), options);
        let mut choices: Vec<Choice> =
            candidates::of(&members, plan, options).into_iter().map(to_choice).collect();
        if let Some(only) = for_long_board(&choices, &members, is_cut) {
            adopt(plan, choices.swap_remove(only), None, window);
        } else if let Some(trial) = best(choices, plan, members.span, is_cut, options) {
            if is_sure(&members) || is_like_boards(&trial, &members, plan.size) {
                let size = trial.usual_size();
                adopt(plan, trial.choice, size, window);
            } else {
                weak.push((members, trial));
            }
        }
    }
    let has_nothing_better = !is_cut && !plan.is_beside_boards && plan.wanted().next().is_none();
    if has_nothing_better && let Some(index) = likeliest(&weak, window, options) {
        let (_, trial) = weak.remove(index);
        let size = trial.usual_size();
        adopt(plan, trial.choice, size, window);
    }
    // The size of the boards may only now be known.
    for (members, trial) in weak {
        if plan.choice_of(members.records[0]).is_none()
            && is_like_boards(&trial, &members, plan.size)
        {
            adopt(plan, trial.choice, None, window);
        }
    }
}

/// The indices of the records of each series that has no decoder, with the surest series first.
fn open_series(plan: &Plan, window: &[Record]) -> BTreeMap<Series, Vec<usize>> {
    let is_wide_rule =
        |record: &Record| record.is_frame && plan.size.is_some_and(|n| record.cells.len() > n);
    let is_open = |record: &Record| !is_wide_rule(record) && plan.choice_of(record).is_none();
    let mut open: BTreeMap<Series, Vec<usize>> = BTreeMap::new();
    for (index, record) in window.iter().enumerate().filter(|(_, record)| is_open(record)) {
        if let Some(series) = record.series() {
            open.entry(series).or_default().push(index);
        }
    }
    open
}

/// A list that is larger than a window cannot be tried. It is one record, or else joined from many.
fn for_long_board(choices: &[Choice], members: &Members<'_>, is_cut: bool) -> Option<usize> {
    let first = members.records[0];
    let is_one_record = first.cells.len() >= WINDOW_CELLS && first.form == Form::Numbers;
    let is_long = is_one_record || is_cut && is_start_of_long_board(members);
    choices.iter().position(|choice| is_long && choice.decoder.is_joined() != is_one_record)
}

/// Of the weak series that are worth a verdict, the first one with the most values.
fn likeliest(
    weak: &[(Members<'_>, Trial)],
    window: &[Record],
    options: &ReadOptions,
) -> Option<usize> {
    let plausible = weak
        .iter()
        .enumerate()
        .filter(|(_, (members, trial))| is_plausible(trial, members, window, options));
    let weight =
        |members: &Members<'_>| (members.values(), wording::is_about_queens(members.records[0]));
    plausible.rev().max_by_key(|(_, (members, _))| weight(members)).map(|(index, _)| index)
}

/// The first choice with the fewest faults. One that makes a solution, and one of the named format, come
/// before the others.
fn best(
    choices: Vec<Choice>,
    plan: &Plan,
    records: &[Record],
    is_cut: bool,
    options: &ReadOptions,
) -> Option<Trial> {
    let mut trials: Vec<Trial> = Vec::new();
    for choice in choices {
        let trial = Trial::run(choice, plan, records, is_cut, options);
        let is_perfect = trial.faults == 0 && trial.choice.is_wanted;
        if trials.iter().any(|plainer| is_ruled_out(&trial, plainer, options)) {
            continue;
        }
        trials.push(trial);
        if is_perfect {
            break;
        }
    }
    let is_named =
        |trial: &Trial| options.format.is_some() && trial.choice.is_wanted && trial.errors == 0;
    trials.into_iter().min_by_key(|trial| (trial.solutions() == 0, !is_named(trial), trial.faults))
}

/// Whether a trial may owe its few faults to a misreading, which an earlier and plainer trial shows up.
fn is_ruled_out(trial: &Trial, plainer: &Trial, options: &ReadOptions) -> bool {
    match &trial.choice.decoder {
        // A wrong list can look like an index and a smaller solution.
        Decoder::Lists(lists) if lists.has_index => {
            options.size.is_none() && plainer.is_mostly_right()
        }
        // Each row of a wrong drawing of size 16 can look like a whole one of size 4.
        Decoder::Drawing(drawing) if drawing.is_flat => {
            let is_drawing = plainer.choice.decoder.format() == InputFormat::Drawing;
            is_drawing && plainer.errors == 0 && !trial.is_mostly_right()
        }
        _ => false,
    }
}

fn adopt(plan: &mut Plan, choice: Choice, size: Option<usize>, window: &[Record]) {
    plan.size = plan.size.or(size.filter(|_| choice.is_wanted));
    // All lists of a line each share one decoder, so that they have one base.
    match plan
        .choices
        .iter_mut()
        .find(|known| known.decoder.is_plain_lists() && choice.decoder.is_plain_lists())
    {
        Some(known) => {
            known.series.extend(choice.series);
            known.look = known.look.take().or(choice.look);
        }
        None => plan.choices.push(choice),
    }
    plan.learn_labels(window);
}

/// Whether rows that count up only number the columns of drawings or of a table. Then they stand above
/// the first row, or go with most boards. A prompt can run into one.
fn are_axes(plan: &mut Plan, window: &[Record], indices: &[usize]) -> bool {
    let could_have_axis = |record: &Record| {
        plan.choice_of(record).is_some_and(|index| match &plan.choices[index].decoder {
            Decoder::Drawing(drawing) => {
                let is_axis = |axis: &Record| {
                    axis.label().is_empty()
                        || drawing.margins[0] > 0 && !axis.label().ends_with('[')
                };
                indices.iter().all(|&index| is_axis(&window[index]))
            }
            other => other.has_index(),
        })
    };
    let rows: Vec<usize> =
        (0..window.len()).filter(|&index| could_have_axis(&window[index])).collect();
    let go_with_most = 2 * indices.len() * plan.size.unwrap_or(0) > rows.len();
    plan.has_axes =
        rows.first().is_some_and(|&first| plan.has_axes || indices[0] < first || go_with_most);
    plan.has_axes
}
