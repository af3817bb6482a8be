//! Marking a program that sorts: whether its output is in order, and has the numbers that it was given.

use std::cmp::Ordering;
use std::io::Read;

use queenside_core::common::{quote, small_sort};

use super::entry::{Entries, Entry};
use super::read::{self, List, Page, Remark};
use super::{Numbers, Options, order};
use crate::format::lex::without_digits;
use crate::format::{ReadError, reports};

/// The most faults of one kind that are named.
const NAMED: usize = 5;
/// The starts of the words that label a list as a program got it, and as it sorted it.
const BEFORE: &str = "before unsort unorder original given initial input random shuffled";
const AFTER: &str = "after sorted result output final ascending descending ordered";
const ANY_LIST: &str = "array list values numbers elements data";

/// Marks the output of programs that sort.
///
/// A program may print its list before and after, and the one is then held against the other.
///
/// ```
/// use queenside::numbers::{Options, OrderMarker};
///
/// let output = "Before: [9, 2, 7, 2]\nAfter: [2, 7, 9]";
/// let report = OrderMarker::new(Options::new()).mark(output.as_bytes())?;
/// assert!(!report.passed());
/// assert_eq!(report.faults()[0].words(), "`2` is lost");
/// # Ok::<(), queenside::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a marker does nothing until it is given a file"]
pub struct OrderMarker {
    options: Options,
    /// The numbers that were to be sorted, in order.
    original: Option<Numbers>,
    takes_last: bool,
}

/// A list that should be sorted, and the one that it should have the numbers of.
struct Answer<'l, 'a> {
    list: &'l List<'a>,
    given: Option<&'l List<'a>>,
}

impl OrderMarker {
    /// A marker that passes a text whose lists are in order, apart from those that show what was given.
    pub fn new(options: Options) -> Self {
        Self { options, original: None, takes_last: false }
    }

    /// Each sorted list must also hold the numbers of this text, with none lost or added.
    ///
    /// # Errors
    ///
    /// If the text cannot be read, or has several lists.
    pub fn original(self, input: impl Read) -> Result<Self, ReadError> {
        // The header is that of the texts that are marked.
        let (text, options) = (read::whole_text(input)?, self.options.header(None));
        let mut page = Page::of(&text, options, true)?;
        tidy(&mut page, None)?;
        if let Some(second) = page.lists.get(1) {
            return Err(Remark::new(
                second.place,
                "starts a second list; keep only one in the file",
            )
            .to_error(&text));
        }
        let (notes, entries) = (notes(&page), page.lists.pop().unwrap_or_default().entries);
        let mut original = Numbers { text, options, header: None, entries, notes };
        original.sort();
        Ok(Self { original: Some(original), ..self })
    }

    /// What was skipped in reading the original: a line, and words about that.
    pub fn notes_on_original(&self) -> &[(usize, String)] {
        self.original.as_ref().map_or(&[], Numbers::notes)
    }

    /// Whether only the last list must be in order, as of a program that prints its steps.
    pub fn last(self, takes_last: bool) -> Self {
        Self { takes_last, ..self }
    }

    /// Marks one text.
    ///
    /// # Errors
    ///
    /// If it cannot be read, has a list with something else than numbers, or can be read in two ways.
    pub fn mark(&self, input: impl Read) -> Result<OrderReport, ReadError> {
        let text = read::whole_text(input)?;
        let mut report = OrderReport::default();
        // Its lines may be anything, such as source and addresses, so a crash is looked for first.
        let mut lines = read::lines_with_words(&text);
        if let Some(crash) = lines.clone().find(|line| reports::is_crash(line)) {
            report.add(Remark::new(crash, "says that the program crashed"), &text, false);
            return Ok(report);
        }
        if let Some(source) = lines.find(|line| reports::is_source(line)) {
            return Err(
                Remark::new(source, "is a program's source, and not its output").to_error(&text)
            );
        }
        let mut page = Page::of(&text, self.options, true)?;
        tidy(&mut page, self.original.as_ref().map(|original| original.entries.len()))?;
        if page.lists.is_empty() {
            page.lists.push(List::default());
        }
        let answers = self.answers(&page)?;
        let mut is_last_right = false;
        for answer in &answers {
            let faults = report.faults.len();
            self.check(answer, page.texts, &mut report);
            is_last_right = report.faults.len() == faults;
        }
        // A program that printed nothing has not sorted anything.
        if report.numbers == 0 && report.lost.is_none() {
            return Err(ReadError::at(1, "there is no number"));
        }
        report.notes = notes(&page);
        report.is_last_right = is_last_right;
        Ok(report)
    }

    /// Tells the lists that should be sorted from those that show what was given: by their labels, or else
    /// by their places.
    fn answers<'l, 'a>(&self, page: &'l Page<'a>) -> Result<Vec<Answer<'l, 'a>>, ReadError> {
        let mut lists: Vec<&List<'_>> = page.lists.iter().collect();
        if lists.iter().map(|list| is_given(list.label)).eq([Some(false), Some(true)]) {
            lists.reverse();
        }
        let (first, last) = (lists[0], lists[lists.len() - 1]);
        let is_empty_answer = |line: &&&str| {
            let is_heading =
                line.ends_with(':') || line.contains(':') && is_given(last.label) == Some(true);
            line.as_ptr() > last.place.as_ptr()
                && is_heading
                && line.rsplit_once(':').is_some_and(|(label, _)| is_given(label) == Some(false))
                && is_given(last.label) != Some(false)
        };
        let unanswered = page.skipped.iter().find(is_empty_answer).copied();
        if let Some(line) = unanswered
            .or((lists.len() > 1 && is_given(last.label) == Some(true)).then_some(last.place))
        {
            return Err(Remark::new(line, "has no sorted list after it").to_error(page.texts.text));
        }
        let (mut answers, mut given) = (Vec::new(), None);
        let mut is_after_given = false;
        for (index, &list) in lists.iter().enumerate() {
            let starts_again = index == 0
                || !is_after_given && without_digits(list.label) == without_digits(first.label);
            // A first step, or a first bucket, is not what was given.
            let could_be_step = self.takes_last && list.entries.len() < last.entries.len();
            is_after_given = index + 1 < lists.len()
                && is_given(list.label).unwrap_or(starts_again && !could_be_step);
            if is_after_given {
                given = Some(list);
            } else if !self.takes_last || index + 1 == lists.len() {
                answers.push(Answer { list, given });
            }
        }
        Ok(answers)
    }

    fn check(&self, answer: &Answer<'_, '_>, texts: Entries<'_>, report: &mut OrderReport) {
        let entries = &answer.list.entries;
        let relation = if texts.reverse { "greater" } else { "less" };
        report.numbers += entries.len();
        for two in out_of_order(entries, texts) {
            report.out_of_order += 1;
            if report.out_of_order <= NAMED {
                let words =
                    format!("is {relation} than the {} before it", quote(texts.text(two[0])));
                report.add(Remark::new(texts.text(two[1]), &words), texts.text, false);
            }
        }
        let own_given = answer.given.map(|given| sorted(&given.entries, texts));
        let (given, given_texts) = match (&self.original, &own_given) {
            (Some(original), _) => (&original.entries, original.texts()),
            (None, Some(given)) => (given, texts),
            (None, None) => return,
        };
        let (lost, added) =
            order::differences((given, given_texts), (&sorted(entries, texts), texts));
        *report.lost.get_or_insert(0) += lost.len();
        *report.added.get_or_insert(0) += added.len();
        for &entry in lost.iter().take(NAMED) {
            report.add(
                Remark::new(given_texts.text(entry), "is lost"),
                given_texts.text,
                self.original.is_some(),
            );
        }
        for &entry in added.iter().take(NAMED) {
            report.add(Remark::new(texts.text(entry), "is added"), texts.text, false);
        }
    }
}

fn out_of_order<'e>(entries: &'e [Entry], texts: Entries<'_>) -> impl Iterator<Item = &'e [Entry]> {
    entries
        .windows(2)
        .filter(move |two| order::compare((two[0], texts), (two[1], texts)) == Ordering::Greater)
}

fn sorted(entries: &[Entry], texts: Entries<'_>) -> Vec<Entry> {
    let mut sorted = entries.to_vec();
    queenside_sort::sort(&mut sorted);
    order::refine(&mut sorted, texts);
    sorted
}

/// Leaves out of a page's lists what only counts their numbers, and parts two lists that have no text
/// between them. `given` is the length of the original.
fn tidy(page: &mut Page<'_>, given: Option<usize>) -> Result<(), ReadError> {
    let texts = page.texts;
    // Beside lists of a line each, a number by itself is a count or a time.
    let is_lone = |list: &List<'_>| {
        list.lines == 1
            && list.wide_lines.is_empty()
            && !list.is_bracketed
            && is_given(list.label).is_none()
    };
    if page.lists.iter().any(|list| !is_lone(list))
        && page.lists.iter().all(|list| list.lines == 1 || !list.wide_lines.is_empty())
    {
        page.skipped.extend(page.lists.extract_if(.., |list| is_lone(list)).map(|list| list.place));
    }
    for mut list in std::mem::take(&mut page.lists) {
        if let Some(fault) = &list.fault {
            return Err(fault.to_error(texts.text));
        }
        let could_be_whole = given == Some(list.entries.len());
        let counts_rest = |first: &Entry| texts.text(*first).parse() == Ok(list.entries.len() - 1);
        if list.lines == 2
            && matches!(list.wide_lines[..], [(_, 1)])
            && counts_rest(&list.entries[0])
            && !could_be_whole
        {
            page.skipped.push(texts.text(list.entries.remove(0)));
        } else if list.has_index(texts) && !could_be_whole {
            let is_marked = list.is_series(texts) || texts.text(list.entries[0]).ends_with('.');
            let is_in_order = out_of_order(&list.entries, texts).next().is_none();
            list.drop_index();
            if !is_marked
                && given.is_none()
                && is_in_order != out_of_order(&list.entries, texts).next().is_none()
            {
                let words = "could be two numbers of the list, or an index and one number; pass --of ORIGINAL to say how many there are";
                return Err(Remark::new(list.place, words).to_error(texts.text));
            }
        }
        let half = list.entries.len() / 2;
        let is_halved = list.last_paragraph == half
            || list.lines == 2 && list.wide_lines.last().is_some_and(|second| second.1 == half);
        if is_halved && half > 2 && !could_be_whole {
            let [before, after] =
                [&list.entries[..half], &list.entries[half..]].map(|part| sorted(part, texts));
            if order::differences((&before, texts), (&after, texts)) == Default::default() {
                let entries = list.entries.split_off(half);
                page.lists.push(list);
                list = List::below(texts.text(entries[0]), entries);
            }
        }
        page.lists.push(list);
    }
    small_sort::sort_by_key(&mut page.skipped, |line| line.as_ptr());
    Ok(())
}

fn notes(page: &Page<'_>) -> Vec<(usize, String)> {
    let words = match page.skipped.len() {
        1 => "was skipped as text".into(),
        lines => format!("is the first of {lines} lines of text that were skipped"),
    };
    Vec::from_iter(
        page.skipped.first().map(|first| Remark::new(first, &words).within(page.texts.text)),
    )
}

fn has_word(label: &str, stems: &str) -> bool {
    let lower = label.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    words.any(|word| stems.split(' ').any(|stem| word.starts_with(stem)))
}

/// Whether a label says that its list is what was given, if it says either. A prompt may stand before it.
fn is_given(label: &str) -> Option<bool> {
    let own = label.rsplit(':').find(|part| part.contains(char::is_alphabetic))?;
    let is_before = has_word(own, BEFORE)
        && !has_word(own, "after")
        && (has_word(own, "before") || !has_word(own, "sorted"));
    (is_before || has_word(own, AFTER)).then_some(is_before)
}

/// Whether a label is that of a list, and not that of a count.
pub fn names_a_list(label: &str) -> bool {
    (is_given(label).is_some() || has_word(label, ANY_LIST))
        && !has_word(label, "size length count many total of time")
}

/// One thing that is wrong with a sorted list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderFault {
    line: usize,
    words: String,
    is_in_original: bool,
}

impl OrderFault {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Such as "`0.17` is lost".
    pub fn words(&self) -> &str {
        &self.words
    }

    /// Whether the line is one of the original, and not of the text that was marked.
    pub fn is_in_original(&self) -> bool {
        self.is_in_original
    }
}

/// What an [`OrderMarker`] found in one text.
#[derive(Clone, Debug, Default)]
pub struct OrderReport {
    numbers: usize,
    out_of_order: usize,
    lost: Option<usize>,
    added: Option<usize>,
    faults: Vec<OrderFault>,
    notes: Vec<(usize, String)>,
    is_last_right: bool,
}

impl OrderReport {
    fn add(&mut self, remark: Remark<'_>, text: &str, is_in_original: bool) {
        // A program that prints its steps has faults in each of them.
        if self.faults.len() < 3 * NAMED {
            let (line, words) = remark.within(text);
            self.faults.push(OrderFault { line, words, is_in_original });
        }
    }

    /// Whether there is no fault.
    pub fn passed(&self) -> bool {
        self.faults.is_empty()
    }

    /// How many numbers the sorted lists have.
    pub fn numbers(&self) -> usize {
        self.numbers
    }

    /// How many of them should have come before the one in front of them.
    pub fn out_of_order(&self) -> usize {
        self.out_of_order
    }

    /// How many were given and are not there, and how many are there and were not given, if it is known
    /// what was given.
    pub fn lost_and_added(&self) -> Option<(usize, usize)> {
        self.lost.zip(self.added)
    }

    /// The first few faults of each kind.
    pub fn faults(&self) -> &[OrderFault] {
        &self.faults
    }

    /// What was skipped: a line, and words about that.
    pub fn notes(&self) -> &[(usize, String)] {
        &self.notes
    }

    /// Whether the text fails only by lists before its last one, so that [`OrderMarker::last`] would pass it.
    pub fn only_steps_fail(&self) -> bool {
        !self.passed() && self.is_last_right
    }
}
