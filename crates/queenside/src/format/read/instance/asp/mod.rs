//! ASP facts and answer sets, from 1: `num(1..8).`, `block(2,3).` and `queen(1,5).`
//!
//! Facts end in a period, and all those of a file make one board. A solver prints atoms without
//! periods, a line for each answer, among its own reports.

mod facts;

use super::syntax::{self, Syntax::Asp, split_name};
use super::term::{Constants, RULES_ARE_REFUSED, Term};
use crate::format::Base;
use crate::format::read::error::ReadError;
use crate::format::read::input::{Input, Next};
use crate::format::read::options::Purpose;
use crate::format::read::source::Source;
use facts::{Fact, Facts, Predicate};

/// No file needs more, and each is held to its end.
const MAX_CONSTANTS: usize = 1000;

/// The name and the start of the arguments of the atom that a text starts with.
fn atom(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = split_name(text);
    let arguments = rest.trim_start_matches(' ').strip_prefix('(').filter(|_| {
        rest.starts_with('(')
            || name.starts_with(char::is_lowercase) && Predicate::named(name).is_some()
    })?;
    name.starts_with(char::is_alphabetic).then_some((name, arguments))
}

/// Whether a line starts with atoms, of which one is known.
pub fn has_facts(text: &str) -> bool {
    let is_known = |text: &str| {
        let Some((name, rest)) = atom(text) else { return false };
        let Some((arguments, after)) = rest.split_once(')') else { return false };
        match Predicate::named(name) {
            // `q(1) = 2`, `Board(4x4)` and `Queen(row=0, column=1)` are other things.
            _ if arguments.contains('=') => false,
            Some(predicate) if predicate.arguments() == 1 => after.trim_start().starts_with('.'),
            Some(_) => arguments.contains(',') && !after.trim_start().starts_with([':', '=']),
            None => false,
        }
    };
    text.split(['\r', '\n']).any(|line| {
        let line = line.rsplit("*%").next().unwrap_or(line).trim_start().trim_start_matches('"');
        let starts = line.match_indices([' ', '.', '"']).map(|(at, _)| at + 1);
        line.starts_with("#const")
            || atom(line).is_some()
                && [0].into_iter().chain(starts).any(|start| is_known(&line[start..]))
    })
}

#[derive(Clone, Copy)]
enum Ahead {
    Atom,
    /// Such as `#const`.
    Directive,
    Rule,
    Text,
    End,
}

/// Skips what stands between atoms, and says what comes next.
fn look_ahead(source: &mut Source<'_>) -> Result<Ahead, ReadError> {
    // clingo's JSON has commas and quotes round its atoms.
    while Asp.eat(source, ",")? || source.eat('"') {}
    let (text, _) = source.sample(64);
    let line = text.split(['\r', '\n']).next().unwrap_or_default();
    let is_predicate =
        |name: &str| name.starts_with(char::is_lowercase) || Predicate::named(name).is_some();
    Ok(if text.is_empty() {
        Ahead::End
    } else if line.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic)) {
        Ahead::Directive
    } else if atom(line).is_some_and(|(name, _)| is_predicate(name)) {
        Ahead::Atom
    } else if line.starts_with(':')
        || line.contains(":-") && !line.ends_with(":-")
        || line.contains('{') && line.contains('(')
    {
        Ahead::Rule
    } else {
        Ahead::Text
    })
}

#[derive(Default)]
pub struct AspReader {
    constants: Constants,
    /// The base of the last board.
    base: u32,
    /// The atom before this one had no period, but a sign that joins the two.
    is_after_comma: bool,
}

impl AspReader {
    pub fn base(&self) -> Base {
        if self.base == 0 { Base::Zero } else { Base::One }
    }

    pub fn in_words(&self) -> String {
        format!("ASP atoms, from {}", self.base)
    }

    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        let mut facts = Facts::default();
        let mut has_periods = false;
        // How many queens there were before the last line of atoms, and that line.
        let (mut earlier_queens, mut last_line) = (0, 0);
        loop {
            let ahead = look_ahead(&mut input.source)?;
            let line = input.source.line;
            // Text ends an answer, and so does the end of a line that has filled the board.
            let is_answer = !has_periods
                || input.options.purpose != Purpose::Complete && facts.could_be_answer();
            let is_ended = match ahead {
                Ahead::Atom => !has_periods && is_full(&facts, earlier_queens),
                Ahead::Text => is_answer && !facts.is_empty(),
                _ => false,
            };
            match ahead {
                _ if is_ended && line > last_line => break,
                Ahead::End => break,
                Ahead::Directive => self.directive(&mut input.source)?,
                Ahead::Rule => return Err(input.source.error(RULES_ARE_REFUSED)),
                Ahead::Text => syntax::skip_text(input, facts.is_empty())?,
                Ahead::Atom => {
                    if line > last_line {
                        earlier_queens = facts.queens.len();
                    }
                    has_periods |= self.atom(input, &mut facts)?;
                    last_line = input.source.line;
                }
            }
        }
        if facts.is_empty() {
            return Ok(None);
        }
        let (line, board, base) = facts.finish(&self.constants, &input.options)?;
        self.base = base;
        Ok(Some((line, board)))
    }

    fn directive(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        source.eat('#');
        match source.name().as_str() {
            "const" => {
                Asp.skip_gaps(source)?;
                let name = source.name();
                Asp.expect(source, "=")?;
                if self.constants.insert(name.clone(), Term::read(source)?).is_some() {
                    return Err(source.error(format!("the constant `{name}` is defined twice")));
                }
                if self.constants.len() > MAX_CONSTANTS {
                    return Err(
                        source.error(format!("a file may have up to {MAX_CONSTANTS} constants"))
                    );
                }
            }
            // These say what to print, and change no answer.
            "show" | "defined" => source.skip_while(|c| c != '.' && c != '\n'),
            other => {
                return Err(
                    source.error(format!("`#{other}` is not read; only `#const` and `#show` are"))
                );
            }
        }
        Asp.expect(source, ".")
    }

    /// Reads an atom, and says whether a period made it a fact.
    fn atom(&mut self, input: &mut Input<'_>, facts: &mut Facts) -> Result<bool, ReadError> {
        let source = &mut input.source;
        let line = source.line;
        let name = source.name();
        let Some(predicate) = Predicate::named(&name) else {
            return Self::skip_unknown_atom(&name, input).map(|()| false);
        };
        Asp.expect(source, "(")?;
        // `block(1,2; 3,3)` is two facts.
        loop {
            let mut arguments = vec![Term::read(source)?];
            if predicate.arguments() == 2 {
                Asp.expect(source, ",")?;
                arguments.push(Term::read(source)?);
            }
            facts.add(Fact { line, predicate, arguments }, &self.constants)?;
            if !source.eat(';') {
                break;
            }
        }
        Asp.expect(source, ")")?;
        source.skip_while(|c| c == ' ' || c == '\t');
        if input.options.purpose != Purpose::Verify
            && source.take_if(|c| ",;|".contains(c)).is_some()
        {
            self.is_after_comma = true;
            return Ok(false);
        }
        let is_fact = source.eat('.');
        if std::mem::take(&mut self.is_after_comma) && is_fact {
            return Err(source.error("in ASP a comma, `;` or `|` between facts means \"or\", which is not read; end each fact with a period"));
        }
        Ok(is_fact)
    }

    /// A solver prints the atoms of its encoding too. In an instance, one could be a constraint.
    fn skip_unknown_atom(name: &str, input: &mut Input<'_>) -> Result<(), ReadError> {
        let source = &mut input.source;
        let line = source.line;
        source.skip_while(|c| !c.is_whitespace() && c != ')');
        let is_whole = source.eat(')');
        source.skip_while(|c| c == ')');
        let is_statement =
            source.peek() == Some('.') || source.rest_of_line().trim_start().starts_with(':');
        if !is_whole || is_statement || input.options.purpose == Purpose::Complete {
            let cause =
                format!("`{name}` is not a predicate; there are num, board, block and queen");
            return Err(ReadError::at(line, cause));
        }
        input.notes.skip_label(line, format!("{name}(...)").as_bytes())
    }
}

/// Whether the last line has made a whole answer, rather than a part of one that is wrapped.
fn is_full(facts: &Facts, earlier_queens: usize) -> bool {
    let queens = &facts.queens;
    queens.len() >= earlier_queens + 4
        && queens
            .iter()
            .flat_map(|queen| queen.numbers)
            .all(|number| number as usize <= queens.len())
}
