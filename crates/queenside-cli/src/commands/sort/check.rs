//! `sort --check`: whether files are in order, and hold the numbers of an original.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::entry::{Entries, Entry};
use super::order;
use super::read::{self, Rules};
use crate::exit::{self, Exit, plural};
use crate::input::{self, Input};

/// The most faults of one kind that are named.
const NAMED: usize = 5;

/// The numbers of one file.
struct List<'a> {
    input: &'a Input,
    texts: Entries<'a>,
    entries: Vec<Entry>,
}

impl<'a> List<'a> {
    fn read(input: &'a Input, rules: Rules, reverse: bool) -> anyhow::Result<Self> {
        let texts = Entries { text: &input.text, reverse };
        let numbers = read::numbers(input, texts, rules)?;
        numbers.notes(input).for_each(|note| exit::say(format_args!("note: {note}")));
        Ok(Self { input, texts, entries: numbers.entries })
    }

    fn sort(&mut self) {
        queenside_sort::sort(&mut self.entries);
        order::refine(&mut self.entries, self.texts);
    }

    fn about(&self, entry: Entry, words: &str) -> String {
        self.input.about(self.texts.text(entry), words)
    }

    /// Each number that should have come before the one in front of it, with that one.
    fn out_of_order(&self) -> Vec<[Entry; 2]> {
        let pairs = self.entries.windows(2).map(|pair| [pair[0], pair[1]]);
        pairs.filter(|&[a, b]| order::compare((a, self.texts), (b, self.texts)).is_gt()).collect()
    }
}

pub fn run(
    files: &[PathBuf],
    original: Option<&Path>,
    rules: Rules,
    reverse: bool,
) -> anyhow::Result<Exit> {
    let original_input = original.map(|path| Input::read(Some(path))).transpose()?;
    // `--header` is about the files that are checked.
    let original_rules = Rules { header: None, ..rules };
    let mut original = original_input
        .as_ref()
        .map(|input| List::read(input, original_rules, reverse))
        .transpose()?;
    original.iter_mut().for_each(List::sort);

    let mut worst = Exit::Done;
    for path in input::each_path(files) {
        // One bad file does not keep a teacher from the verdicts on the rest.
        worst = worst.max(match check_file(path, original.as_ref(), rules, reverse) {
            Ok(exit) => exit,
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => exit::fail(&error),
        });
    }
    Ok(worst)
}

fn check_file(
    path: Option<&Path>,
    original: Option<&List<'_>>,
    rules: Rules,
    reverse: bool,
) -> anyhow::Result<Exit> {
    let input = Input::read(path)?;
    let mut list = List::read(&input, rules, reverse)?;
    // A program that printed nothing has not sorted anything.
    ensure!(original.is_some() || !list.entries.is_empty(), "{}: there is no number", input.name);

    let out_of_order = list.out_of_order();
    let mut counts = format!(
        "{}, {} out of order",
        plural(list.entries.len() as u128, "number"),
        out_of_order.len()
    );
    let relation = if reverse { "greater" } else { "less" };
    let mut faults: Vec<String> = out_of_order
        .iter()
        .take(NAMED)
        .map(|&[before, entry]| {
            list.about(
                entry,
                &format!(
                    "is {relation} than the {} before it",
                    input::quote(list.texts.text(before))
                ),
            )
        })
        .collect();
    if let Some(original) = original {
        list.sort();
        let (lost, added) = differences(original, &list);
        counts += &format!(", {} lost, {} added", lost.len(), added.len());
        faults.extend(lost.iter().take(NAMED).map(|&entry| original.about(entry, "is lost")));
        faults.extend(added.iter().take(NAMED).map(|&entry| list.about(entry, "is added")));
    }

    let mut out = io::stdout().lock();
    let verdict = if faults.is_empty() { "ok" } else { "FAILED" };
    writeln!(out, "{}: {verdict}: {counts}", input.name)?;
    faults.iter().try_for_each(|fault| writeln!(out, "  {fault}"))?;
    Ok(if faults.is_empty() { Exit::Done } else { Exit::No })
}

/// The numbers that only the one sorted list has, and those that only the other has. A value that
/// stands twice must do so in both.
fn differences(one: &List<'_>, other: &List<'_>) -> (Vec<Entry>, Vec<Entry>) {
    let mut ones = one.entries.iter().copied().peekable();
    let mut others = other.entries.iter().copied().peekable();
    let mut only_in_one = Vec::new();
    let mut only_in_other = Vec::new();
    while let (Some(&a), Some(&b)) = (ones.peek(), others.peek()) {
        match order::compare((a, one.texts), (b, other.texts)) {
            Ordering::Less => only_in_one.extend(ones.next()),
            Ordering::Greater => only_in_other.extend(others.next()),
            Ordering::Equal => {
                ones.next();
                others.next();
            }
        }
    }
    only_in_one.extend(ones);
    only_in_other.extend(others);
    (only_in_one, only_in_other)
}
