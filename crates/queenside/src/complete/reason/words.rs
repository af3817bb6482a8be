//! A reason in words.
//!
//! A certificate is *plain* if all its weights are 1 or -1, and the negative ones are on lines of one
//! kind. That reads as a count: "rows 0 to 2 have free squares in only 2 columns". Any other is
//! told by its weights.
//!
//! A reason by cases has a line of text for each case, indented below the case that it is part of.

use std::fmt;

use queenside_core::common::small_sort;

use super::{Cases, ForcedQueen, Ground, Reason, WeightedLine};
use crate::board::{Line, Square};

/// The most forced queens, or runs of lines, that a sentence names.
const NAMED: usize = 24;
/// The last line below several cases, for a reader who has not seen any before.
const KEY: &str =
    "(a square is (row, column), from 0; a row or column must take its only free square)";

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Ground::Given(fault) => write!(f, "{fault}"),
            Ground::Search => write!(f, "an exhaustive search found no completion"),
            Ground::Count { forced, lines } => {
                write_forced(f, forced)?;
                write_count(f, lines)
            }
            Ground::Cases { cases, .. } => {
                write_forced(f, &cases.forced)?;
                write_outline(f, cases)?;
                if f.alternate() { write_details(f, cases) } else { Ok(()) }
            }
        }
    }
}

impl Reason {
    /// Whether it is a count that its sentence tells in full: some rows, or columns, have free
    /// squares on too few lines of one other kind.
    pub(in crate::complete) fn is_count_of_one_kind(&self) -> bool {
        is_plain(self.lines()) && self.lines().chunk_by(|a, b| a.kind == b.kind).count() <= 2
    }
}

/// The sentence for a reason by cases, after its forced queens.
fn write_outline(f: &mut fmt::Formatter<'_>, cases: &Cases) -> fmt::Result {
    let (line, count) = (cases.line(), cases.cases().len());
    if count == 0 {
        return write!(f, "{line} has no free square");
    }
    write!(f, "{line} has {count} free squares, and each leads to a dead end")?;
    if cases.dead_ends() > count {
        write!(f, " ({} dead ends in all)", cases.dead_ends())?;
    }
    Ok(())
}

/// What that sentence leaves out: why its queens are forced, and the cases.
fn write_details(f: &mut fmt::Formatter<'_>, cases: &Cases) -> fmt::Result {
    if cases.forced().len() <= NAMED {
        for (index, (square, line)) in cases.forced().enumerate() {
            let then = if index == 0 { "" } else { "then " };
            write!(f, "\n  {then}{} is the only free square of {line}", pair(square))?;
        }
    }
    write_cases(f, cases, "", "  ")?;
    if cases.cases().len() > 0 { write!(f, "\n  {KEY}") } else { Ok(()) }
}

fn write_cases(f: &mut fmt::Formatter<'_>, cases: &Cases, own: &str, indent: &str) -> fmt::Result {
    for (name, square, rest) in cases.named_cases(own) {
        write!(f, "\n{indent}case {name}, a queen on {}: ", pair(square))?;
        write_chain(f, rest)?;
        write_cases(f, rest, &name, &format!("{indent}  "))?;
    }
    Ok(())
}

/// The forced queens, and the line that they lead to.
fn write_chain(f: &mut fmt::Formatter<'_>, cases: &Cases) -> fmt::Result {
    for (square, line) in cases.forced() {
        write!(f, "{line} must take {}, ", pair(square))?;
    }
    let then = if cases.forced.is_empty() { "" } else { "and then " };
    match cases.cases().len() {
        0 => write!(f, "{then}{} has no free square", cases.line()),
        count => write!(f, "{then}{} has {count} free squares", cases.line()),
    }
}

/// What follows from a queen that is tried, in the form of one case. Further lines are indented by `indent`.
pub(in crate::complete) fn consequences(reason: &Reason, indent: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| match reason.cases() {
        Some(cases) => write_chain(f, cases).and_then(|()| write_cases(f, cases, "", indent)),
        None => f.write_str(&format!("{reason:#}").replace("\n  ", &format!("\n{indent}"))),
    })
}

/// A square in short: its row, and then its column.
pub(in crate::complete) fn pair(square: Square) -> String {
    format!("({}, {})", square.row(), square.column())
}

pub(super) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn write_forced(f: &mut fmt::Formatter<'_>, forced: &[ForcedQueen]) -> fmt::Result {
    match forced {
        [] => Ok(()),
        [only] => write!(f, "a queen is forced on {}, and then ", only.square),
        _ => {
            let squares = listed(forced.iter().map(|queen| pair(queen.square)).collect(), NAMED);
            write!(f, "queens are forced in turn on (row, column) {squares}, and then ")
        }
    }
}

fn is_plain(lines: &[WeightedLine]) -> bool {
    let mut needy = lines.iter().filter(|line| line.weight < 0);
    let kind = needy.next().map(|line| line.kind);
    lines.iter().all(|line| line.weight.abs() == 1) && needy.all(|line| Some(line.kind) == kind)
}

fn write_count(f: &mut fmt::Formatter<'_>, lines: &[WeightedLine]) -> fmt::Result {
    let (needy, scarce): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.weight < 0);
    if is_plain(lines) {
        let have = if needy.len() == 1 { "has" } else { "have" };
        write!(f, "{} {have} ", named(&needy, NAMED))?;
        let kinds: Vec<_> = scarce.chunk_by(|a, b| a.kind == b.kind).collect();
        let counts = kinds.iter().map(|same| counted(same.len(), same[0].kind));
        let counts = listed(counts.collect(), usize::MAX);
        match kinds[..] {
            [] => return write!(f, "no free square"),
            [same] if matches!(same[0].kind, Line::Row | Line::Column) => {
                return write!(f, "free squares in only {counts}");
            }
            [_] => return write!(f, "free squares on only {counts}"),
            _ => write!(f, "free squares on only {counts}")?,
        }
    } else {
        let total: i64 = lines.iter().map(|line| line.weight).sum();
        write!(
            f,
            "there are weights on {} lines by which no free square is below 0, \
             but the missing queens would weigh at most {total} together",
            lines.len()
        )?;
    }
    if f.alternate() { write_weights(f, lines) } else { Ok(()) }
}

/// A line of text for each kind and weight.
fn write_weights(f: &mut fmt::Formatter<'_>, lines: &[WeightedLine]) -> fmt::Result {
    let mut lines = lines.to_vec();
    small_sort::sort_by_key(&mut lines, |line| (line.kind as usize, line.weight));
    for same in lines.chunk_by(|a, b| a.kind == b.kind && a.weight == b.weight) {
        write!(f, "\n  {:+} on {}", same[0].weight, named(same, usize::MAX))?;
    }
    Ok(())
}

/// Ordered lines of one kind: "rows 0 to 4, 7 and 8", or "diagonal row - column = 3".
fn named(lines: &[WeightedLine], most_runs: usize) -> String {
    let mut runs = Vec::new();
    for run in lines.chunk_by(|a, b| a.label() + 1 == b.label()) {
        match run {
            [first, _, .., last] => runs.push(format!("{} to {}", first.label(), last.label())),
            _ => runs.extend(run.iter().map(|line| line.label().to_string())),
        }
    }
    let kind = lines[0].kind;
    let plural = if lines.len() == 1 { "" } else { "s" };
    let formula = match kind {
        Line::Diagonal => " row - column =",
        Line::AntiDiagonal => " row + column =",
        _ => "",
    };
    if runs.len() > most_runs {
        let first = runs[..most_runs].join(", ");
        return format!("{} ({first}, ...)", counted(lines.len(), kind));
    }
    format!("{kind}{plural}{formula} {}", listed(runs, most_runs))
}

fn counted(count: usize, kind: Line) -> String {
    format!("{count} {kind}{}", if count == 1 { "" } else { "s" })
}

/// "a, b and c", or "a, b and 7 more".
pub(in crate::complete) fn listed(mut items: Vec<String>, most: usize) -> String {
    if items.len() > most {
        let more = items.split_off(most).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
