//! Marking a whole file: a verdict for each board, and a report on all of them.

use queenside_core::common::Error;

use crate::board::{Instance, Solution, Verdict};
use crate::format::{Base, BoardReader, Ending, Needs, ReadError};
use crate::marking::{Audit, Checklist};

/// Marks files of boards, such as the output of a class's programs.
///
/// ```
/// use queenside::{BoardReader, Marker, Purpose};
///
/// let homework = "Solution 1: [1, 3, 0, 2]\nSolution 2: [1, 3, 0, 2]\n";
/// let reader = BoardReader::new(homework.as_bytes(), Purpose::Verify);
/// let report = Marker::new().all(true).mark(reader).finish();
/// assert!(!report.passed());
/// assert_eq!(report.first_fault().unwrap(), "line 2: the same board as on line 1");
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use = "a marker does nothing until it is given a file"]
pub struct Marker<'a> {
    wants_all: bool,
    allows_repeats: bool,
    instance: Option<&'a Instance>,
}

impl<'a> Marker<'a> {
    /// A marker that passes a file that has at least one board, and only solutions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a file must have every solution of its size once, in any order. The size is the
    /// reader's, or else that of the first board.
    pub fn all(mut self, wants_all: bool) -> Self {
        self.wants_all = wants_all;
        self
    }

    /// Whether a file that must have every solution may have some more than once, as when a program
    /// runs two searches.
    pub fn allow_repeats(mut self, allows_repeats: bool) -> Self {
        self.allows_repeats = allows_repeats;
        self
    }

    /// Each board must also have this instance's size and queens, and keep off its blocked squares.
    pub fn instance(mut self, instance: &'a Instance) -> Self {
        self.instance = Some(instance);
        self
    }

    /// Starts on the file of a reader whose purpose is [`Verify`](crate::format::Purpose::Verify). If the reader
    /// has a size, a board of another size is wrong.
    pub fn mark<'r>(self, mut reader: BoardReader<'r>) -> Marking<'a, 'r> {
        if let (None, Some(instance)) = (reader.options().size, self.instance) {
            reader = reader.size(instance.size());
        }
        if let Some(instance) = self.instance {
            reader = reader.answers_to(instance);
        }
        let wanted_size = reader.options().size;
        let report = FileReport {
            size: wanted_size,
            allows_repeats: self.allows_repeats,
            ..FileReport::default()
        };
        let mut marking = Marking {
            marker: self,
            reader,
            wanted_size,
            checklist: None,
            wrong_at_start: 0,
            is_last_right: false,
            report,
        };
        marking.report.error = marking.start_checklist().err();
        marking
    }
}

/// A file that is being marked. It gives each board with its verdict, and then the [`FileReport`].
#[derive(Debug)]
#[must_use = "a file is read only when this is iterated or finished"]
pub struct Marking<'a, 'r> {
    marker: Marker<'a>,
    reader: BoardReader<'r>,
    wanted_size: Option<usize>,
    checklist: Option<Checklist>,
    /// How many wrong boards came before the first right one.
    wrong_at_start: u64,
    is_last_right: bool,
    report: FileReport,
}

impl Marking<'_, '_> {
    /// Marks the boards that are left, and reports on the whole file.
    pub fn finish(mut self) -> FileReport {
        self.by_ref().for_each(drop);
        let is_whole = self.report.error.is_none() && !self.report.has_crashed;
        match self.checklist.take().filter(|_| is_whole).map(Checklist::finish) {
            Some(Ok(audit)) => self.report.audit = Some(audit),
            Some(Err(error)) => self.report.error = Some(error.into()),
            None if self.report.boards == 0
                && self.reader.ending() != Some(Ending::SaysNone)
                && is_whole =>
            {
                self.report.error = Some(MarkError::NoBoard);
            }
            None => {}
        }
        let hints = self.hints();
        FileReport {
            hints,
            notes: self.reader.notes(),
            reading: self.reader.reading(),
            base: self.reader.base_in_use(),
            is_transposed: self.reader.options().is_transposed,
            ..self.report
        }
    }

    /// The options that would explain why a file has failed.
    fn hints(&self) -> Vec<(String, Needs)> {
        let report = &self.report;
        let other_reading = self.reader.alternative().filter(|_| report.wrong > 0);
        let mut hints =
            Vec::from_iter(other_reading.map(|(words, needs)| (words.to_owned(), needs)));
        if report.error.is_some() || report.file_fault.is_some() || !self.is_last_right {
            return hints;
        }
        let has_all = report.audit.as_ref().is_none_or(|audit| audit.missing().is_empty());
        if report.wrong > 0 && report.wrong == self.wrong_at_start && has_all {
            let words = match report.wrong {
                1 => "only the first board is wrong".into(),
                wrong => format!("only the first {wrong} boards are wrong"),
            };
            hints.push((words, Needs::Skip(self.reader.options().skip + report.wrong as usize)));
        }
        // A search prints more steps than answers.
        if 2 * report.wrong >= report.boards && !self.marker.wants_all {
            hints.push(("the last board is a solution".into(), Needs::Last));
        }
        if has_all
            && !self.marker.allows_repeats
            && report.audit.as_ref().is_some_and(|audit| audit.repeated_count() > 0)
        {
            hints.push((
                "every solution is there, but some more than once".into(),
                Needs::AllowRepeats,
            ));
        }
        hints
    }

    fn start_checklist(&mut self) -> Result<(), MarkError> {
        if self.marker.wants_all && self.marker.instance.is_some() {
            return Err(
                Error::Options("every solution can be asked for only of the empty board").into()
            );
        }
        if let Some(size) = self.wanted_size.filter(|_| self.marker.wants_all) {
            self.checklist = Some(Checklist::new(size)?);
        }
        Ok(())
    }

    fn mark_next(&mut self) -> Result<Option<Marked>, MarkError> {
        let (line, board) = match self.reader.next() {
            Some(Ok(item)) => item,
            end => return self.end(end.and_then(Result::err)).map(|()| None),
        };
        self.report.size.get_or_insert(board.size());
        if self.marker.wants_all && self.wanted_size.is_none() {
            self.wanted_size = Some(board.size());
            self.start_checklist()?;
        }
        let verdict = match self.marker.instance {
            Some(given) => board.verify_against(given)?,
            None => board.verify()?,
        };
        // The verdict against an instance names a wrong size by itself.
        let other_size =
            self.wanted_size.filter(|&size| size != board.size() && self.marker.instance.is_none());
        let marked = Marked { line, board, verdict, other_size };

        self.is_last_right = marked.is_right();
        self.wrong_at_start +=
            u64::from(self.wrong_at_start == self.report.boards && !self.is_last_right);
        self.report.boards += 1;
        if !marked.is_right() {
            self.report.wrong += 1;
            self.report.first_wrong.get_or_insert_with(|| (line, marked.faults().swap_remove(0)));
        } else if let Some(checklist) = &mut self.checklist {
            marked.board.to_solution().inspect(|solution| checklist.add(solution, line));
        }
        Ok(Some(marked))
    }

    /// Judges how the text has ended: with this error, or with none.
    fn end(&mut self, error: Option<ReadError>) -> Result<(), MarkError> {
        let size = self.wanted_size.filter(|_| self.marker.instance.is_none());
        let has_no_solution = size.is_some_and(|size| matches!(crate::find(size), Ok(None)));
        match (self.reader.ending(), size, error) {
            (Some(Ending::Crash), _, Some(report)) => {
                self.report.has_crashed = true;
                self.report.file_fault = Some(report.to_string());
            }
            (Some(Ending::SaysNone), ..) if has_no_solution => {}
            (Some(Ending::NoBoard), ..) if has_no_solution && self.marker.wants_all => {}
            (Some(Ending::SaysNone), Some(size), error) => {
                let said = error
                    .map_or("it says that there is no solution".into(), |error| error.to_string());
                self.report.file_fault = Some(format!("{said}; but n = {size} has solutions"));
            }
            (Some(Ending::SaysNone), _, Some(ReadError::Text { line, cause, .. }))
                if self.marker.instance.is_none() =>
            {
                let cause = format!("{cause}; that is right only for n = 2 and 3");
                return Err(ReadError::Text { line, cause, needs: Some(Needs::Size) }.into());
            }
            (.., Some(error)) => return Err(error.into()),
            (Some(Ending::SaysNone), ..) => return Err(MarkError::NoBoard),
            _ => {}
        }
        Ok(())
    }
}

impl Iterator for Marking<'_, '_> {
    type Item = Marked;

    /// The marking ends at the first error, which the report has.
    fn next(&mut self) -> Option<Marked> {
        if self.report.error.is_some() {
            return None;
        }
        self.mark_next().unwrap_or_else(|error| {
            self.report.error = Some(error);
            None
        })
    }
}

/// One board of a file, with its verdict.
#[derive(Clone, Debug)]
pub struct Marked {
    line: usize,
    board: Instance,
    verdict: Verdict,
    /// The size that it should have had.
    other_size: Option<usize>,
}

impl Marked {
    /// The line that it starts on, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The board as it was read.
    pub fn board(&self) -> &Instance {
        &self.board
    }

    /// The verdict on the board, whatever size was wanted.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Whether it is a solution of the size that is wanted.
    pub fn is_right(&self) -> bool {
        self.other_size.is_none() && self.verdict.is_solution()
    }

    /// What is wrong with it, in words.
    pub fn faults(&self) -> Vec<String> {
        let size =
            self.other_size.map(|size| format!("its size is {}, not {size}", self.board.size()));
        size.into_iter().chain(self.verdict.faults().iter().map(ToString::to_string)).collect()
    }
}

/// Why a file could not be marked to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MarkError {
    /// The file cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The file has no board.
    #[error("there is no board")]
    NoBoard,
    /// A board cannot be checked, as when it is too large.
    #[error(transparent)]
    Check(#[from] Error),
}

/// What a [`Marker`] found in one file.
#[derive(Debug, Default)]
pub struct FileReport {
    size: Option<usize>,
    boards: u64,
    wrong: u64,
    /// The line and the first fault of the first wrong board.
    first_wrong: Option<(usize, String)>,
    audit: Option<Audit>,
    error: Option<MarkError>,
    notes: Vec<String>,
    reading: Option<String>,
    base: Base,
    is_transposed: bool,
    hints: Vec<(String, Needs)>,
    allows_repeats: bool,
    /// What is wrong with the file, though with none of its boards.
    file_fault: Option<String>,
    has_crashed: bool,
}

impl FileReport {
    /// Whether the file was read to its end, and nothing is wrong, missing or repeated.
    pub fn passed(&self) -> bool {
        self.error.is_none()
            && self.file_fault.is_none()
            && self.wrong == 0
            && self.audit.as_ref().is_none_or(|audit| {
                audit.is_complete() || self.allows_repeats && audit.missing().is_empty()
            })
    }

    /// The size that was asked for, or else that of the first board.
    pub fn size(&self) -> Option<usize> {
        self.size
    }

    /// How many boards were read, before the error if there is one.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// How many of those are wrong.
    pub fn wrong(&self) -> u64 {
        self.wrong
    }

    /// What is missing or repeated, if every solution was asked for and the file was read to its end.
    pub fn audit(&self) -> Option<&Audit> {
        self.audit.as_ref()
    }

    /// Why the file was not marked to its end.
    pub fn error(&self) -> Option<&MarkError> {
        self.error.as_ref()
    }

    /// What fails the file whatever its boards are: the report of a crash, or a false word that there is
    /// no solution.
    pub fn file_fault(&self) -> Option<&str> {
        self.file_fault.as_deref()
    }

    /// The first wrong board, or else the fault of the file, or the first repeated or missing board, in words.
    pub fn first_fault(&self) -> Option<String> {
        if let Some((line, fault)) = &self.first_wrong {
            return Some(format!("line {line}: {fault}"));
        }
        if self.file_fault.is_some() {
            return self.file_fault.clone();
        }
        let audit = self.audit.as_ref()?;
        let repeated = audit.repeated().first().filter(|_| !self.allows_repeats);
        let repeated = repeated
            .map(|(first, again)| format!("line {again}: the same board as on line {first}"));
        repeated.or_else(|| Some(format!("missing: {}", self.as_list(audit.missing().first()?))))
    }

    /// The number that the file gives to the left column. A file without numbers counts from 0.
    pub fn base(&self) -> Base {
        self.base
    }

    /// A solution as a list that could be looked for in the file: in the file's [`base`](Self::base),
    /// and by columns if the file was read transposed.
    pub fn as_list(&self, solution: &Solution) -> String {
        let mut places = vec![0; solution.size()];
        for queen in solution.queens() {
            let (row, column) = (queen.row(), queen.column());
            let (index, place) = if self.is_transposed { (column, row) } else { (row, column) };
            places[index] = place + usize::from(self.base == Base::One);
        }
        places.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
    }

    /// As [`BoardReader::notes`].
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// As [`BoardReader::reading`].
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }

    /// The first of its [`hints`](Self::hints).
    pub fn alternative(&self) -> Option<(&str, Needs)> {
        self.hints().next()
    }

    /// Each option that would explain why the file failed, with the reason to think so.
    pub fn hints(&self) -> impl Iterator<Item = (&str, Needs)> {
        self.hints.iter().map(|(words, needs)| (words.as_str(), *needs))
    }

    /// All that its owner should be told beside the verdict: the notes and, if it failed, how it was read
    /// and the hints. `way_out` ends a sentence with the caller's name for an option.
    pub fn all_notes(&self, way_out: impl Fn(Needs) -> String) -> Vec<String> {
        let is_in_doubt = !self.passed() && self.error.is_none();
        let reading =
            self.reading().filter(|_| is_in_doubt).map(|reading| format!("read as {reading}"));
        let hints = self.hints().map(|(words, needs)| format!("{words}; {}", way_out(needs)));
        self.notes.iter().cloned().chain(reading).chain(hints).collect()
    }
}
