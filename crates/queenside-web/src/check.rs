//! Marking a program's output, as `queenside verify` does.
//!
//! A *finding* is a board to draw, with the words that go beside it.

use std::collections::HashMap;
use std::io::{self, Read};

use anyhow::{anyhow, bail, ensure};
use queenside::{
    Audit, Base, BoardReader, Diagonals, FileReport, Instance, MarkError, Marked, Marker, Meaning,
    Needs, Purpose, ReadError,
};
use serde_json::{Value, json};

use crate::fields::Fields;
use crate::{input, number, shapes};

/// Nobody reads more wrong boards. The others are still counted.
const MAX_WRONG_SHOWN: usize = 48;
/// Of a larger board, only the queens at fault are drawn.
const MAX_DRAWN_SIZE: usize = 64;

pub fn report(fields: &Fields, file: &[u8]) -> anyhow::Result<Value> {
    let name = input::harmless(fields.text("name").unwrap_or("output"));
    let reader = reader(Reporting { rest: file, len: file.len() }, fields)?;
    let mut marking = Marker::new().all(fields.is_set("all")).mark(reader);
    let mut findings = Vec::new();
    let mut first_right = None;
    for marked in &mut marking {
        if marked.is_right() {
            first_right.get_or_insert_with(|| right(&marked));
        } else if findings.len() < MAX_WRONG_SHOWN {
            findings.push(wrong(&marked));
        }
    }
    let report = marking.finish();
    match report.error() {
        Some(MarkError::Read(ReadError::Text { line, cause, needs, .. })) => {
            bail!("{name}:{line}: {cause}{}", way_out(*needs))
        }
        Some(error) => bail!("{name}: {error}"),
        None => {}
    }
    if let Some(audit) = report.audit() {
        findings.extend(repeated(audit, self::reader(file, fields)?));
        findings.extend(missing(audit));
    }
    if report.passed() {
        findings.extend(first_right);
    }
    Ok(json!({
        "passed": report.passed(),
        "size": report.size(),
        "boards": report.boards(),
        "wrong": report.wrong(),
        "audit": report.audit().map(|audit| json!({
            "missing": audit.missing_count().map(|count| count.to_string()),
            "repeated": audit.repeated_count(),
        })),
        "notes": notes(&report),
        "findings": findings,
    }))
}

/// A file that tells the page how much of it has been read.
struct Reporting<'a> {
    rest: &'a [u8],
    len: usize,
}

impl Read for Reporting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        crate::report_progress(1.0 - self.rest.len() as f64 / self.len.max(1) as f64, None);
        self.rest.read(buffer)
    }
}

fn reader<'a>(file: impl Read + 'a, fields: &Fields) -> anyhow::Result<BoardReader<'a>> {
    let mut reader = BoardReader::new(file, Purpose::Verify).transpose(fields.is_set("transpose"));
    if let Some(size) = fields.whole("size")? {
        ensure!(size > 0, "the empty board of n = 0 cannot be told from no board");
        reader = reader.size(size);
    }
    if let Some(base) = fields.read("input-base", base)? {
        reader = reader.base(base);
    }
    if let Some(diagonals) = fields.read("diagonals", diagonals)? {
        reader = reader.diagonals(diagonals);
    }
    if let Some(has_header) = fields.header()? {
        reader = reader.header(has_header);
    }
    let mut meanings = HashMap::new();
    for (name, meaning) in [
        ("queen-mark", Meaning::Queen),
        ("blocked-mark", Meaning::Blocked),
        ("empty-mark", Meaning::Empty),
    ] {
        // An emoji may come with a selector of its form, which is no mark itself.
        let is_mark = |&c: &char| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}');
        for mark in fields.text(name).unwrap_or_default().chars().filter(is_mark) {
            let first_meaning = *meanings.entry(mark).or_insert(meaning);
            ensure!(first_meaning == meaning, "the mark {mark:?} was given two meanings");
            reader = reader.mark(mark, meaning);
        }
    }
    Ok(reader)
}

fn base(text: &str) -> anyhow::Result<Base> {
    match text {
        "0" => Ok(Base::Zero),
        "1" => Ok(Base::One),
        _ => Err(anyhow!("expected 0 or 1")),
    }
}

fn diagonals(text: &str) -> Result<Diagonals, String> {
    if text.eq_ignore_ascii_case("all") {
        Ok(Diagonals::All)
    } else {
        number::whole(text).map(Diagonals::First)
    }
}

/// Where the command names a flag, the page names its own field.
fn way_out(needs: Option<Needs>) -> &'static str {
    match needs {
        Some(Needs::Base) => "; set “Left column” under “How to read it”",
        Some(Needs::Size) => "; fill in “Size”",
        Some(Needs::Diagonals) => "; set “Excluded diagonals” under “How to read it”",
        Some(Needs::Marks) => "; say which with the marks under “How to read it”",
        Some(Needs::Header) => "; if it is one, set “First line” under “How to read it”",
        _ => "",
    }
}

/// A file may fail only because it was misread, so its owner must be able to see the reading.
fn notes(report: &FileReport) -> Vec<String> {
    let mut notes = report.notes().to_vec();
    if let Some(reading) = report.reading().filter(|_| !report.passed()) {
        let alternative = report.alternative().filter(|_| report.wrong() > 0);
        let other = alternative.map(|(words, needs)| format!("; {words}{}", way_out(Some(needs))));
        notes.push(format!("read as {reading}{}", other.unwrap_or_default()));
    }
    notes
}

fn finding(kind: &str, line: Option<usize>, board: &Instance, words: &[String]) -> Value {
    let mut finding = json!({ "kind": kind, "line": line, "size": board.size(), "words": words });
    if board.size() <= MAX_DRAWN_SIZE {
        finding["queens"] = shapes::squares(board.queens());
        finding["blocks"] = shapes::blocked_squares(board);
    }
    finding
}

fn right(marked: &Marked) -> Value {
    let words = format!("a solution for n = {}", marked.board().size());
    finding("right", Some(marked.line()), marked.board(), &[words])
}

fn wrong(marked: &Marked) -> Value {
    let mut finding = finding("wrong", Some(marked.line()), marked.board(), &marked.faults());
    finding["culprits"] = shapes::culprits(marked.verdict().faults());
    finding
}

/// An audit has only the lines of repeats, so this reads the boards on those lines again.
fn repeated(audit: &Audit, reader: BoardReader<'_>) -> Vec<Value> {
    let is_named = |line| audit.repeated().iter().any(|pair| pair.0 == line || pair.1 == line);
    let mut first_lines = HashMap::new();
    let boards = reader.map_while(Result::ok).filter(|&(line, _)| is_named(line));
    let repeats = boards.filter_map(|(line, board)| {
        let solution = board.to_solution()?;
        let Some(first) = first_lines.get(&solution) else {
            first_lines.insert(solution, line);
            return None;
        };
        let words = format!("the same board as on line {first}");
        Some(finding("repeated", Some(line), &board, &[words]))
    });
    repeats.take(audit.repeated().len()).collect()
}

fn missing(audit: &Audit) -> impl Iterator<Item = Value> {
    audit.missing().iter().map(|solution| {
        let columns: Vec<_> = solution.columns().iter().map(u32::to_string).collect();
        finding("missing", None, &Instance::from(solution), &[columns.join(" ")])
    })
}
