//! A sheet of marks, with a record for each file of a class.

use std::fmt;
use std::io::{self, Write};
use std::str::FromStr;

use queenside_core::common::{UnknownName, harmless, names};
use tabwriter::TabWriter;

use crate::format::{Needs, ReadError};
use crate::marking::{Audit, FileReport, MarkError};
use crate::numbers::OrderReport;

/// How a [`Sheet`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetForm {
    /// Columns of text. It is written at the end, when their widths are known.
    Table,
    /// A cell that a spreadsheet would run as a formula gets a `'` in front.
    Csv,
    /// A line for each file. Counts are strings, and what is not known is `null`.
    Json,
}

impl SheetForm {
    /// The name of each form.
    pub const NAMES: &'static [(&'static str, Self)] =
        &[("table", Self::Table), ("csv", Self::Csv), ("json", Self::Json)];
}

impl FromStr for SheetForm {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        names::look_up("form", Self::NAMES, name)
    }
}

/// The marks of one file: the name and value of each field.
#[derive(Clone, Debug)]
pub struct SheetRecord(Vec<(&'static str, Value)>);

/// The value of a field. We avoid `serde_json`'s, whose comparisons would upset type inference in every
/// program that uses this crate.
#[derive(Clone, Debug)]
enum Value {
    Unknown,
    Passed(bool),
    Size(usize),
    Text(String),
    Notes(Vec<String>),
}

/// Counts are text too, since they can be too large for JSON's numbers.
fn text(value: Option<impl ToString>) -> Value {
    value.map_or(Value::Unknown, |value| Value::Text(value.to_string()))
}

impl Value {
    fn to_json(&self) -> String {
        match self {
            Self::Unknown => "null".into(),
            Self::Passed(passed) => passed.to_string(),
            Self::Size(size) => size.to_string(),
            Self::Text(text) => json_string(text),
            Self::Notes(notes) => {
                let notes: Vec<String> = notes.iter().map(|note| json_string(note)).collect();
                format!("[{}]", notes.join(","))
            }
        }
    }
}

fn json_string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

impl SheetRecord {
    /// The record of a file of boards, or the reason why it could not be opened. `way_out` ends a
    /// sentence with the caller's name for an option.
    pub fn of_boards(
        file: &str,
        report: Result<&FileReport, String>,
        way_out: impl Fn(Needs) -> String,
    ) -> Self {
        let fault = report.as_ref().map_or_else(
            |error| Some(error.clone()),
            |report| match report.error() {
                Some(error @ MarkError::Read(ReadError::Text { needs: Some(needs), .. })) => {
                    Some(format!("{error}; {}", way_out(*needs)))
                }
                Some(error) => Some(error.to_string()),
                None => report.first_fault(),
            },
        );
        let report = report.ok();
        let notes = report.map(|report| report.all_notes(&way_out)).unwrap_or_default();
        let audit = report.and_then(FileReport::audit);
        Self(vec![
            ("file", text(Some(file))),
            ("passed", Value::Passed(report.is_some_and(FileReport::passed))),
            ("size", report.and_then(FileReport::size).map_or(Value::Unknown, Value::Size)),
            ("boards", text(Some(report.map_or(0, FileReport::boards)))),
            ("wrong", text(Some(report.map_or(0, FileReport::wrong)))),
            ("missing", text(audit.map(Audit::missing_in_words))),
            ("repeated", text(audit.map(Audit::repeated_count))),
            ("fault", text(fault)),
            ("notes", Value::Notes(notes)),
        ])
    }

    /// The record of a file of sorted numbers, or the reason why it could not be read. `hints` are
    /// further notes.
    pub fn of_order(file: &str, report: Result<&OrderReport, String>, hints: &[String]) -> Self {
        let fault = report.as_ref().map_or_else(
            |error| Some(error.clone()),
            |report| {
                let fault = report.faults().first()?;
                let whose = if fault.is_in_original() { " of the original" } else { "" };
                Some(format!("line {}{whose}: {}", fault.line(), fault.words()))
            },
        );
        let report = report.ok();
        let (lost, added) = report.and_then(OrderReport::lost_and_added).unzip();
        let notes = report
            .iter()
            .flat_map(|report| report.notes())
            .map(|(line, words)| format!("line {line}: {words}"));
        Self(vec![
            ("file", text(Some(file))),
            ("passed", Value::Passed(report.is_some_and(OrderReport::passed))),
            ("numbers", text(Some(report.map_or(0, OrderReport::numbers)))),
            ("out_of_order", text(Some(report.map_or(0, OrderReport::out_of_order)))),
            ("lost", text(lost)),
            ("added", text(added)),
            ("fault", text(fault)),
            ("notes", Value::Notes(notes.chain(hints.iter().cloned()).collect())),
        ])
    }

    fn names(&self) -> Vec<String> {
        self.0.iter().map(|field| field.0.into()).collect()
    }

    /// The record's values as text that is safe for a terminal.
    fn cells(&self, [yes, no, unknown]: [&str; 3]) -> Vec<String> {
        let cell = |value: &Value| match value {
            Value::Passed(passed) => (if *passed { yes } else { no }).into(),
            Value::Size(size) => size.to_string(),
            Value::Text(text) => harmless(text),
            // A `;` in the notes would make most lines of a CSV need quotes.
            Value::Notes(notes) if !notes.is_empty() => {
                harmless(&notes.join(". ").replace(';', ","))
            }
            Value::Notes(_) | Value::Unknown => unknown.into(),
        };
        self.0.iter().map(|field| cell(&field.1)).collect()
    }
}

/// Writes records that have the same fields, below a header unless the form is JSON.
///
/// ```
/// use queenside::marking::{Marker, Sheet, SheetForm, SheetRecord};
/// use queenside::{BoardReader, Purpose};
///
/// let report = Marker::new().mark(BoardReader::new(&b"1 3 0 2"[..], Purpose::Verify)).finish();
/// let mut csv = Vec::new();
/// let mut sheet = Sheet::new(&mut csv, SheetForm::Csv);
/// sheet.add(&SheetRecord::of_boards("ada.txt", Ok(&report), |needs| format!("{needs:?}")))?;
/// sheet.finish()?;
/// assert!(csv.ends_with(b"\nada.txt,true,4,1,0,,,,\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Sheet<W: Write> {
    out: W,
    form: SheetForm,
    /// The lines of a table so far, with tabs between their cells.
    table: String,
    has_header: bool,
}

impl<W: Write> Sheet<W> {
    /// A sheet that has written nothing yet.
    pub fn new(out: W, form: SheetForm) -> Self {
        Self { out, form, table: String::new(), has_header: false }
    }

    /// Adds a record.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn add(&mut self, record: &SheetRecord) -> io::Result<()> {
        let header = (!std::mem::replace(&mut self.has_header, true)).then(|| record.names());
        match self.form {
            SheetForm::Table => {
                let lines = header.into_iter().chain([record.cells(["yes", "NO", "-"])]);
                self.table.extend(lines.map(|cells| cells.join("\t") + "\n"));
                Ok(())
            }
            SheetForm::Csv => {
                let mut lines = header.into_iter().chain([record.cells(["true", "false", ""])]);
                lines.try_for_each(|cells| write_csv(&mut self.out, cells))
            }
            SheetForm::Json => {
                let fields =
                    record.0.iter().map(|(name, value)| format!("\"{name}\":{}", value.to_json()));
                writeln!(self.out, "{{{}}}", fields.collect::<Vec<_>>().join(","))
            }
        }
    }

    /// Writes what is left.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(self) -> io::Result<()> {
        let mut table = TabWriter::new(self.out);
        table.write_all(self.table.as_bytes())?;
        table.flush()
    }
}

impl<W: Write> fmt::Debug for Sheet<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").field("form", &self.form).finish_non_exhaustive()
    }
}

/// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
fn without_formula(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

fn write_csv(out: &mut impl Write, cells: Vec<String>) -> io::Result<()> {
    let mut line = Vec::new();
    // Quotes round all text also keep a name whole where the spreadsheet's separator is `;`.
    let has_semicolon = cells.iter().any(|cell| cell.contains(';'));
    let quoting =
        if has_semicolon { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let cells = cells.into_iter().map(without_formula);
    csv::WriterBuilder::new().quote_style(quoting).from_writer(&mut line).write_record(cells)?;
    out.write_all(&line)
}
