//! `verify --summary`: a record for each file.

use std::io::{self, Stdout, Write};
use std::path::Path;

use clap::ValueEnum;
use queenside::{Audit, FileReport, MarkError, ReadError};
use serde_json::json;
use tabwriter::TabWriter;

use crate::{boards, input};

const FIELDS: [&str; 8] =
    ["file", "passed", "size", "boards", "wrong", "missing", "repeated", "fault"];

#[derive(Clone, Copy, ValueEnum)]
pub enum Form {
    Table,
    Csv,
    Json,
}

/// What is not known is `None`.
#[derive(Default)]
pub struct Record {
    file: String,
    passed: bool,
    size: Option<usize>,
    boards: u64,
    wrong: u64,
    missing: Option<String>,
    repeated: Option<u64>,
    fault: Option<String>,
}

impl Record {
    pub fn of_report(path: Option<&Path>, report: &FileReport) -> Self {
        let error = report.error().map(|error| match error {
            MarkError::Read(ReadError::Text { needs, .. }) => {
                format!("{error}{}", boards::way_out(*needs))
            }
            _ => error.to_string(),
        });
        Self {
            file: input::name_of(path),
            passed: report.passed(),
            size: report.size(),
            boards: report.boards(),
            wrong: report.wrong(),
            missing: report.audit().map(missing),
            repeated: report.audit().map(Audit::repeated_count),
            fault: error.or_else(|| report.first_fault()),
        }
    }

    pub fn of_unopened(path: Option<&Path>, error: &anyhow::Error) -> Self {
        Self { file: input::name_of(path), fault: Some(error.to_string()), ..Self::default() }
    }

    /// In the order of `FIELDS`, safe for a terminal.
    fn cells(&self, [yes, no, unknown]: [&str; 3]) -> [String; 8] {
        let or_unknown = |value: Option<String>| value.unwrap_or_else(|| unknown.into());
        [
            input::harmless(&self.file),
            (if self.passed { yes } else { no }).into(),
            or_unknown(self.size.map(|size| size.to_string())),
            self.boards.to_string(),
            self.wrong.to_string(),
            or_unknown(self.missing.clone()),
            or_unknown(self.repeated.map(|count| count.to_string())),
            input::harmless(self.fault.as_deref().unwrap_or_default()),
        ]
    }
}

/// How many solutions are missing, as far as that is known.
pub fn missing(audit: &Audit) -> String {
    audit
        .missing_count()
        .map_or(format!("{} or more", audit.missing().len()), |count| count.to_string())
}

pub enum Summary {
    /// It is printed at the end, when the widths are known.
    Table(Box<TabWriter<Stdout>>),
    Csv,
    Json,
}

impl Summary {
    pub fn new(form: Form) -> io::Result<Self> {
        match form {
            Form::Table => {
                let mut table = TabWriter::new(io::stdout());
                writeln!(table, "{}", FIELDS.join("\t")).map(|()| Self::Table(table.into()))
            }
            Form::Csv => print_csv(FIELDS.map(String::from)).map(|()| Self::Csv),
            Form::Json => Ok(Self::Json),
        }
    }

    pub fn add(&mut self, record: &Record) -> io::Result<()> {
        match self {
            Self::Table(table) => {
                let mut cells = record.cells(["yes", "NO", "-"]);
                cells[FIELDS.len() - 1].extend(record.fault.is_none().then_some('-'));
                writeln!(table, "{}", cells.join("\t"))
            }
            Self::Csv => print_csv(record.cells(["true", "false", ""]).map(without_formula)),
            Self::Json => {
                let record = json!({
                    "file": record.file,
                    "passed": record.passed,
                    "size": record.size,
                    "boards": record.boards.to_string(),
                    "wrong": record.wrong.to_string(),
                    "missing": record.missing,
                    "repeated": record.repeated.map(|count| count.to_string()),
                    "fault": record.fault,
                });
                writeln!(io::stdout(), "{record}")
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Table(mut table) => table.flush(),
            Self::Csv | Self::Json => Ok(()),
        }
    }
}

/// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
fn without_formula(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

fn print_csv(cells: [String; 8]) -> io::Result<()> {
    let mut line = Vec::new();
    // Quotes round all text also keep a name whole where the spreadsheet's separator is `;`.
    let has_semicolon = cells.iter().any(|cell| cell.contains(';'));
    let quoting =
        if has_semicolon { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    csv::WriterBuilder::new().quote_style(quoting).from_writer(&mut line).write_record(cells)?;
    io::stdout().write_all(&line)
}
