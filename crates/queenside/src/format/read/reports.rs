//! Lines that are no boards, and still say something of the file: a crash, a solver's status, "there is
//! no solution", a program's source, a comment.

use super::lex::is_digits;

/// What runtimes and shells print when a program dies, in lower case and with bars between.
const CRASHES: &str = "traceback (most recent|stack traceback|exception in thread|unhandled exception|\
    uncaught exception|*** exception|segmentation fault|core dumped|bus error|floating point exception|\
    illegal instruction|stack smashing|double free|sanitizer:|terminate called|panicked at|stack overflow|\
    overflowed its stack|stack limit|out of memory|fatal error|runtime error|assertion failed|assertion `|\
    keyboardinterrupt|time limit exceeded|command not found|no such file or directory|execution halted|\
    syntax error|sigsegv|sigabrt|abort trap|by signal|received signal|(): invalid |(): corrupted|\
    index out of range|index out of bounds|index exceeds|attempt to index|attempt to call|\
    division by zero|: prelude.|.pl line |.java:|speicherzugriffsfehler|erreur de segmentation|\
    violación de segmento|ошибка сегментирования";
/// Words that show a crash only at the start of a line.
const CRASH_STARTS: &str = "panic:|exception:|error in |error using |aborted|terminated|killed|timed out|timeout|^c|make: ***|*** - ";
/// What stands before the exit code of a program.
const EXIT_CODES: &str = "exit code |exit status |process returned |with return value ";
/// What only a program's source has at the start of a line.
const SOURCE_STARTS: &str = "#include <|#include<|using namespace |public class |public static |int main(|\
    void main(|fn main(|func main(|package main|import |if __name__ ==|print(|printf(|console.log(|\
    System.out.|(defun |(define (";

/// Whether a line is a part of the report of a crash.
pub fn is_crash(line: &str) -> bool {
    let line = line.trim();
    let lower = line.to_lowercase();
    // `NameError: ...` and `java.lang.StackOverflowError`, but not `Error: 0`, which is a measure.
    let names_exception = line.split([' ', '(', ')', ':']).any(|word| {
        ["Error", "Exception"].iter().any(|kind| {
            word.strip_suffix(kind).is_some_and(|name| name.ends_with(char::is_alphanumeric))
        })
    });
    let error = lower
        .split_once("error:")
        .filter(|(before, _)| before.is_empty() || before.ends_with(": "));
    let is_error =
        error.is_some_and(|(_, cause)| cause.trim_start().starts_with(char::is_alphabetic));
    let code = EXIT_CODES.split('|').find_map(|words| lower.split_once(words));
    let has_failed = code.is_some_and(|(_, code)| {
        code.starts_with(['-', '1', '2', '3', '4', '5', '6', '7', '8', '9'])
    });
    // `Timeout: 10 s` is a setting, but `Killed: 9` names a signal.
    let starts_as_crash = |start: &str| {
        lower.strip_prefix(start).is_some_and(|rest| !rest.starts_with(": ") || start == "killed")
    };
    CRASHES.split('|').any(|words| lower.contains(words))
        || CRASH_STARTS.split('|').any(starts_as_crash)
        || has_failed
        || lower.contains(": line ")
            && [" aborted", " killed"].iter().any(|word| lower.contains(word))
        || (names_exception || is_error) && !says_none(line)
}

/// Whether a line could only be a program's source.
pub fn is_source(line: &str) -> bool {
    let line = line.trim();
    let opens =
        |keyword, ending| line.starts_with(keyword) && line.contains('(') && line.ends_with(ending);
    SOURCE_STARTS.split('|').any(|start| line.starts_with(start))
        || opens("def ", ':')
        || opens("for ", ':') && line.contains(" in range(")
        || opens("function ", '{')
        || line.starts_with("for") && line.matches(';').count() >= 2 && line.contains("++")
}

/// A solver's verdict on its problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Solved,
    NoSolution,
    Unknown,
}

/// The status of a line such as `s UNSATISFIABLE`, `UNSAT`, `=====UNKNOWN=====` or `Status: Optimal`.
pub fn status(line: &str) -> Option<Status> {
    let line = line.trim().trim_matches('=');
    let named = line
        .split_once([':', '='])
        .filter(|(name, _)| name.to_lowercase().contains("status") || name.contains("Result"));
    let word = named
        .map_or(line.strip_prefix("s ").unwrap_or(line), |(_, word)| word)
        .trim_matches([' ', '"', ',']);
    let is_one_of = |words: &str| words.split('|').any(|known| known.eq_ignore_ascii_case(word));
    let statuses = [
        (Status::Solved, "sat|satisfiable|optimum found|optimal|feasible"),
        (Status::NoSolution, "unsat|unsatisfiable|infeasible"),
        (Status::Unknown, "unknown|indet|indeterminate|interrupted|error|unsupported|not solved"),
    ];
    statuses.into_iter().find(|(_, words)| is_one_of(words)).map(|(status, _)| status)
}

/// Whether a line says plainly that there is no solution.
pub fn denies_solution(line: &str) -> bool {
    let lower = line.to_lowercase();
    ["no solution", "not exist", "n't exist"].iter().any(|words| lower.contains(words))
}

/// Whether a line says so in a text without boards. Beside boards, it could speak of one step, or of the
/// end of a list.
pub fn says_none(line: &str) -> bool {
    const PHRASES: &str = "no valid|not possible|impossible|unsolvable|unsatisfiable|infeasible";
    let lower = line.to_lowercase();
    denies_solution(line)
        || PHRASES.split('|').any(|words| lower.contains(words))
        || ["no", "false"].contains(&lower.trim().trim_end_matches('.'))
}

/// The number of a heading such as `Solution 2:` or `Answer: 2 (Time: 0.1s)`, which promises a board.
pub fn heading_number(line: &str) -> Option<u64> {
    let lower = line.split('(').next()?.to_lowercase();
    let mut words = lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !["", "no", "number"].contains(word));
    let number = words
        .next()
        .filter(|first| ["solution", "answer"].contains(first))
        .and_then(|_| words.next())?;
    number.parse().ok().filter(|_| is_digits(number) && words.next().is_none())
}

/// A line that starts as a comment or a fence of Markdown does. `#`, `%` and `$` can also be marks of a drawing.
pub fn is_comment(line: &str) -> bool {
    let letters = || line.chars().filter(|&c| c.is_alphabetic() && !"QqXxOo".contains(c)).count();
    line.starts_with("//")
        || line.starts_with("```")
        || line.starts_with(['%', '$'])
            && (letters() > 0 || line.contains(|c| matches!(c, '2'..='9')))
        || line.starts_with("# ") && letters() >= 3
}
