//! Files in the shape of judges' formats, solvers' output and students' programs.
//!
//! Each line of `real-files/cases.tsv` has a file, what is expected of it, whether it is ambiguous
//! or damaged enough to be refused, and what it is shaped like.

mod common;

use std::path::{Path, PathBuf};

use common::{run_in, run_on};

/// The files that are refused, with words of the real cause, and the flags that settle it.
const REFUSALS: &[(&str, &str, Option<&str>)] = &[
    ("stars-reserved", "`*` could be a queen, a blocked square", Some("--blocked-mark *")),
    ("numpy-cut-short", "left a part out", None),
    ("holes-as-pairs", "pairs are read as queens", None),
    ("wrong-short-row", "row has 3 squares", None),
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/real-files")
}

/// The command that an expectation is about.
fn command(expected: &str) -> &'static str {
    match expected.split(' ').next() {
        Some("boards") => "verify --json",
        Some("says") => "verify",
        Some("count") => "complete --count",
        Some("sorted") => "sort",
        _ => panic!("`{expected}` is no expectation"),
    }
}

#[track_caller]
fn assert_holds(name: &str, expected: &str, (code, stdout, stderr): (Option<i32>, String, String)) {
    let (kind, values) = expected.split_once(' ').unwrap();
    if kind == "says" {
        return assert!(stderr.contains(values), "{name}: {stderr}");
    }
    assert!(matches!(code, Some(0 | 1)), "{name}: {stderr}");
    let found = if kind == "boards" {
        // The size, the solutions of that size, and all other boards.
        let n = values.split(' ').next().unwrap();
        let right = stdout.matches(&format!(r#""n":{n},"valid":true"#)).count();
        let wrong = stdout.matches(r#""valid":false"#).count();
        assert_eq!(right + wrong, stdout.lines().count(), "{name}: {stdout}");
        format!("{n} {right} {wrong}")
    } else {
        stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(found, values, "{name}");
}

/// The name of each file, what is expected of it, and whether it may be refused.
fn cases() -> Vec<(String, String, bool)> {
    let table = std::fs::read_to_string(folder().join("cases.tsv")).unwrap();
    let case = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        (fields[0].into(), fields[1].into(), fields[2] == "allowed")
    };
    let cases: Vec<_> = table.lines().skip(1).map(case).collect();
    assert_eq!(cases.len(), folder().join("files").read_dir().unwrap().count());
    cases
}

#[test]
fn each_file_is_read_rightly_or_refused_for_its_real_cause() {
    for (name, expected, may_be_refused) in cases() {
        let run =
            |flags| run_in(&folder(), &format!("{} {flags} files/{name}", command(&expected)));
        let Some(&(_, cause, flags)) = REFUSALS.iter().find(|refusal| refusal.0 == name) else {
            assert_holds(&name, &expected, run(""));
            continue;
        };
        let (code, _, stderr) = run("");
        assert!(may_be_refused && code == Some(2) && stderr.contains(cause), "{name}: {stderr}");
        if let Some(flags) = flags {
            assert!(stderr.contains(flags.split(' ').next().unwrap()), "{name}: {stderr}");
            assert_holds(&name, &expected, run(flags));
        }
    }
}

#[test]
fn each_file_gives_the_same_as_windows_saves_it() {
    for (name, expected, _) in cases() {
        let text = std::fs::read_to_string(folder().join("files").join(&name)).unwrap();
        let plain = run_on(command(&expected), &text);
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
        let windows = format!("\u{feff}{}\r\n", lines.join("\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(run_on(command(&expected), windows), plain, "{name}");
        assert_eq!(run_on(command(&expected), utf16), plain, "{name} in UTF-16");
    }
}
