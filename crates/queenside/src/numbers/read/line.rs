//! The lists of one line, from the tokens of the lexer that boards use too. A list in brackets may go on
//! over further lines.
//!
//! ```text
//! Before: 3 1 2   after 2 swaps: array([1, 2,
//!         '---'                        '-------- ...
//! ```
//!
//! A *run* is a bracket of values, or values side by side. A value by itself among words is a part of
//! their text. What stands before a run is its *label*.

use super::Remark;
use crate::format::lex::{self, Lexer, Token};
use crate::format::offset;
use crate::numbers::decimal::{NotANumber, Number};

#[derive(Default)]
pub struct NumberRun<'a> {
    pub label: &'a str,
    /// Words that are numbers, or that stand where numbers should. Commas between digits are not split yet.
    pub items: Vec<&'a str>,
    /// All of it, without its label.
    pub text: &'a str,
    pub is_bracketed: bool,
}

#[derive(Default)]
pub struct Line<'a> {
    pub runs: Vec<NumberRun<'a>>,
    /// R's `[13]` at its start.
    pub index: Option<usize>,
    /// The text after its last run.
    pub rest: &'a str,
    /// How many bytes it takes, with its line break.
    pub len: usize,
}

/// Whether a word is meant for a number, although it may be a bad one.
fn is_value(word: &str) -> bool {
    let digits = word.trim_start_matches(['+', '-', '\u{2212}', '.']);
    let is_date_or_time = digits.matches(['-', '/', ':']).count() > 1;
    digits.starts_with(|c: char| c.is_ascii_digit()) && !is_date_or_time
        || lex::is_missing(word)
        || lex::is_ellipsis(word)
        || !matches!(Number::parse(word, false), Err(NotANumber::Malformed))
}

/// The line that a text starts with. A run of one value is kept only if it ends the line.
pub fn read(text: &str) -> Result<Line<'_>, Remark<'_>> {
    let lexer = Lexer { marks: Vec::new(), keeps_inner_commas: true };
    let first_line = text.split(['\r', '\n']).next().unwrap_or_default();
    let is_chain = first_line.matches("->").count() > 1;
    let mut line = Line::default();
    // Where the label starts, and the items of the run so far.
    let (mut label_start, mut items) = (0, Vec::new());
    let mut at = 0;
    loop {
        let (token, len) = lexer.token(&text.as_bytes()[at..]).unwrap_or((Token::LineBreak, 0));
        let written = &text[at..at + len];
        let is_item = matches!(token, Token::Word(_) | Token::Index(_)) && is_value(written);
        let mut end = at + len;
        match token {
            _ if is_item => items.push(with_quotes(text, at, end)),
            Token::Separator(_) | Token::Quote | Token::Spaced(_) => {}
            Token::Colon if is_chain && written == "->" => {}
            Token::Index(digits) if text[..at].trim().is_empty() => {
                (line.index, label_start) = (digits.parse().ok(), end)
            }
            _ => {
                let is_bracket = matches!(token, Token::Open | Token::Boxed(_) | Token::Index(_));
                let bracket =
                    if is_bracket { bracket(&lexer, text, at, label_start)? } else { None };
                if bracket.is_some()
                    && !items.is_empty()
                    && !text[label_start..at].contains(char::is_alphabetic)
                {
                    return Err(super::advice::on_bracket(first_line.trim()));
                }
                let is_list = items.len() > 1
                    || items.first().is_some_and(|only| {
                        token == Token::LineBreak || only.matches(',').count() > 1
                    });
                if let (Some(first), Some(last), true) = (items.first(), items.last(), is_list) {
                    let (start, stop) = (offset(text, first), offset(text, last) + last.len());
                    let label = text[label_start..start]
                        .trim_matches(|c: char| c.is_whitespace() || "\"'|<".contains(c));
                    line.runs.push(NumberRun {
                        label,
                        items: std::mem::take(&mut items),
                        text: &text[start..stop],
                        is_bracketed: false,
                    });
                    label_start = stop;
                }
                items.clear();
                if let Some(run) = bracket {
                    end = at + run.text.len();
                    line.runs.push(run);
                    label_start = end;
                }
            }
        }
        if token == Token::LineBreak {
            (line.len, line.rest) = (end, text[label_start..at].trim());
            return check_text(&line, first_line.trim()).map(|()| line);
        }
        at = end;
    }
}

/// The list in the bracket that opens at `start`, unless that bracket is a part of a text.
fn bracket<'a>(
    lexer: &Lexer,
    text: &'a str,
    start: usize,
    label_start: usize,
) -> Result<Option<NumberRun<'a>>, Remark<'a>> {
    let label = text[label_start..start].trim();
    let is_square = text[start..].starts_with('[');
    let (mut items, mut depth) = (Vec::new(), 0);
    for (token, span) in lexer.tokens(&text[start..]) {
        let (from, to) = (start + span.start, start + span.end);
        let word = match token {
            Token::Boxed(word) => word,
            Token::Index(digits) if !is_value(&text[from..to]) => digits,
            Token::Word(_) | Token::Index(_) => with_quotes(text, from, to),
            _ => "",
        };
        // `[INFO]`, `{"sorted": ...` and the `(8 numbers)` of a sentence are text.
        let is_remark = !is_square && (!label.is_empty() || label_start > 0) && items.len() == 1;
        if !word.is_empty() && !is_value(word.trim_matches('"')) && (items.is_empty() || is_remark)
        {
            return Ok(None);
        }
        items.extend(Some(word).filter(|word| !word.is_empty()));
        depth = depth + usize::from(token == Token::Open) - usize::from(token == Token::Close);
        if depth == 0 {
            // So are `a[0]`, `Pass (2)` and `[2]: ...`.
            let is_set_off = label.is_empty() && label_start == 0
                || label.ends_with([':', '='])
                || is_square && text[..start].ends_with(' ');
            let is_key = text[to..].trim_start_matches(' ').starts_with([':', '='])
                || matches!(token, Token::Index(_));
            let is_list = items.len() > 1
                || items.first().is_some_and(|only| only.contains(','))
                || is_set_off && !is_key;
            return Ok(is_list.then(|| NumberRun {
                label,
                items,
                text: &text[start..to],
                is_bracketed: true,
            }));
        }
    }
    let line = text.split(['\r', '\n']).next().unwrap_or_default();
    if items.is_empty() {
        Ok(None)
    } else {
        Err(Remark::new(line.trim(), "opens a bracket that is never closed"))
    }
}

/// Refuses a line whose text could be a damaged part of one of its lists: `9 x 1 2`, `1 2 x`.
fn check_text<'a>(line: &Line<'a>, whole: &'a str) -> Result<(), Remark<'a>> {
    let is_damage = |run: &NumberRun<'_>| {
        let after_colon = run.label.rsplit([':', '=', '>']).next().unwrap_or_default().trim();
        let has_word =
            run.label.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 3);
        let starts_with_value = after_colon.split([' ', '\t', ',']).next().is_some_and(is_value);
        !after_colon.is_empty()
            && after_colon.contains(char::is_alphanumeric)
            && (starts_with_value || !has_word || after_colon.ends_with(','))
    };
    let lists = || {
        line.runs
            .iter()
            .filter(|run| !run.is_bracketed && (run.items.len() > 1 || run.label.is_empty()))
    };
    let is_remark = line.rest.starts_with('(') || line.rest.contains([':', '=']);
    if is_remark
        && !line.runs.is_empty()
        && line.rest.contains(char::is_numeric)
        && !line.rest.contains(char::is_alphabetic)
    {
        return Err(super::advice::on_bracket(whole));
    }
    let has_stray_end = !is_remark && line.rest.contains(char::is_alphanumeric);
    // As in `1 2 3 - 0`.
    let has_stray_value = line.runs.iter().skip(1).any(|run| {
        !run.is_bracketed && run.items.len() == 1 && !run.label.contains(char::is_alphabetic)
    });
    match has_stray_value
        || lists().any(is_damage)
        || has_stray_end && line.runs.last().is_some_and(|last| !last.is_bracketed)
    {
        true => Err(super::advice::on_line(whole, false)),
        false => Ok(()),
    }
}

/// A word with the double quotes round it, if it has any. They are a part of how it was written.
fn with_quotes(text: &str, start: usize, end: usize) -> &str {
    let is_quoted = text[..start].ends_with('"') && text[end..].starts_with('"');
    if is_quoted { &text[start - 1..=end] } else { &text[start..end] }
}
