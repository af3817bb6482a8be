//! Published instance files against their published verdicts and counts. They are other people's
//! data and no part of this repository, so the tests run only where a copy stands beside it.

mod common;

use std::io::Write;
use std::process::Output;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/instances");

fn rows(table: &str) -> Vec<Vec<String>> {
    let Ok(text) = std::fs::read_to_string(format!("{FOLDER}/{table}")) else {
        // Past the test harness, which hides `eprintln!`.
        let mut stderr = std::io::stderr();
        writeln!(stderr, "SKIPPED: there is no {FOLDER}/{table}").unwrap();
        return Vec::new();
    };
    text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

fn complete(flags: &str, file: &str, diagonals: &str) -> Output {
    let mut command = common::queenside(&format!("complete {flags}"));
    command
        .arg(format!("{FOLDER}/{file}"))
        .args((diagonals != "-").then(|| format!("--diagonals={diagonals}")))
        .output()
        .unwrap()
}

#[test]
fn every_verdict_is_reproduced() {
    for row in rows("verdicts.tsv") {
        let verdict = if row[2] == "unknown" { &row[6] } else { &row[2] };
        assert_eq!(
            complete("", &row[0], &row[5]).status.code(),
            Some(i32::from(verdict == "unsat")),
            "{}",
            row[0]
        );
    }
}

#[test]
fn every_count_is_reproduced() {
    for row in rows("counts.tsv") {
        assert_eq!(
            complete("--count", &row[0], &row[1]).stdout,
            format!("{}\n", row[2]).as_bytes(),
            "{}",
            row[0]
        );
        assert_eq!(
            complete("--all", &row[0], &row[1])
                .stdout
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count()
                .to_string(),
            row[2]
        );
    }
}
