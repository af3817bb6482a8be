//! `complete` against CaDiCaL and CP-SAT on published instance files, which are not part of this
//! repository. The folder's `solve.py` runs those solvers, and needs `pip install ortools python-sat`.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use wait4::Wait4;

const FAMILIES: [(&str, &[&str]); 2] = [
    (
        "Blocked boards, n = 48 to 56",
        &["blocked-asp/blockedqueens.4", "blocked-asp/blockedqueens.5"],
    ),
    ("Excluded diagonals", &["excluded-diagonals/"]),
];

/// Totals over the files that CaDiCaL decides within `solve.py`'s 20 seconds.
pub fn print_table(folder: &Path) -> anyhow::Result<()> {
    let Ok(table) = std::fs::read_to_string(folder.join("verdicts.tsv")) else {
        println!("\ncomplete: skipped, as {} has no verdicts.tsv", folder.display());
        return Ok(());
    };
    println!("\ncomplete, processor seconds in total\n");
    println!(
        "| | Files | Queenside | CaDiCaL | CP-SAT | The better on each file | Its ratio |\n|---|---:|---:|---:|---:|---:|---:|"
    );
    for (family, prefixes) in FAMILIES {
        let (mut files, mut totals) = (0, [0.0; 4]);
        for row in table.lines().filter(|row| prefixes.iter().any(|prefix| row.starts_with(prefix)))
        {
            let fields: Vec<_> = row.split('\t').collect();
            let (file, diagonals) =
                (folder.join(fields[0]), Some(fields[5]).filter(|&count| count != "-"));
            let (verdict, cadical) = solver(folder, &file, diagonals, "cadical")?;
            if verdict == "unknown" {
                continue;
            }
            let (_, cp_sat) = solver(folder, &file, diagonals, "cpsat")?;
            let times = [ours(&file, diagonals, &verdict)?, cadical, cp_sat, cadical.min(cp_sat)];
            totals.iter_mut().zip(times).for_each(|(total, time)| *total += time);
            files += 1;
        }
        let [ours, cadical, cp_sat, better] = totals;
        println!(
            "| {family} | {files} | {ours:.3} | {cadical:.2} | {cp_sat:.2} | {better:.2} | {:.0} |",
            better / ours
        );
    }
    Ok(())
}

/// The verdict, and the user time for building the model and solving it.
fn solver(
    folder: &Path,
    file: &Path,
    diagonals: Option<&str>,
    name: &str,
) -> anyhow::Result<(String, f64)> {
    let mut command = Command::new("python3");
    command
        .arg(folder.join("solve.py"))
        .arg(file)
        .args(["--solver", name])
        .args(diagonals.map(|count| format!("--diags={count}")));
    let printed = String::from_utf8(command.stderr(Stdio::inherit()).output()?.stdout)?;
    let [verdict, seconds, ..] = printed.split('\t').collect::<Vec<_>>()[..] else {
        anyhow::bail!("solve.py gave no verdict")
    };
    Ok((verdict.into(), seconds.parse()?))
}

/// User and system time of the whole process, with its start and its reading.
fn ours(file: &Path, diagonals: Option<&str>, verdict: &str) -> anyhow::Result<f64> {
    let mut command = Command::new(super::QUEENSIDE);
    command.args(["complete", "--threads", "1"]).arg(file);
    command.args(diagonals.map(|count| format!("--diagonals={count}")));
    let end = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .context("cannot start queenside")?
        .wait4()?;
    ensure!(
        end.status.code() == Some(i32::from(verdict == "unsat")),
        "{} is {verdict}, but we {}",
        file.display(),
        end.status
    );
    Ok((end.rusage.utime + end.rusage.stime).as_secs_f64())
}
