//! `queenside selftest`: does this build, on this machine, give the published numbers?

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use queenside::textbook::{Event, Search};
use queenside::{Algorithm, Backend, Counter, Lister};

use crate::exit::Exit;
use crate::signals;

/// OEIS A000170, from n = 0. Expected values only: no answer is ever taken from here.
const SOLUTIONS: [u128; 18] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
];
/// OEIS A002562, with the one class of n = 0 in front.
const CLASSES: [u128; 16] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053];
/// The first size whose tails are full and whose prefixes have more than the top row.
const LARGEST_LIST: usize = 14;

/// `Err` says what went wrong.
type Check = anyhow::Result<()>;

pub fn run() -> anyhow::Result<Exit> {
    signals::exit_at_once()?;
    let mut report = Report { out: io::stdout().lock(), failures: 0 };
    for &backend in Backend::ALL {
        if backend.is_available() {
            report.add(
                &format!("{backend}: count"),
                counts(&SOLUTIONS, |n| Counter::new(n).backend(backend)),
            )?;
            report.add(
                &format!("{backend}: list"),
                (0..=LARGEST_LIST).try_for_each(|n| list(n, backend)),
            )?;
        } else {
            writeln!(report.out, "skipped {backend}: this CPU lacks it")?;
        }
    }
    report.add("distinct", counts(&CLASSES, |n| Counter::new(n).distinct(true)))?;
    report.add(
        "backtrack",
        counts(&SOLUTIONS[..=14], |n| Counter::new(n).algorithm(Algorithm::Backtrack)),
    )?;
    for &search in Search::ALL {
        let largest = if search == Search::Naive { 5 } else { 9 };
        report.add(
            search.name(),
            counts(&SOLUTIONS[..=largest], |n| {
                Counter::new(n).algorithm(Algorithm::Textbook(search))
            }),
        )?;
    }
    Ok(report.exit())
}

struct Report<W> {
    out: W,
    failures: usize,
}

impl<W: Write> Report<W> {
    fn add(&mut self, name: &str, check: Check) -> io::Result<()> {
        self.failures += usize::from(check.is_err());
        match check {
            Ok(()) => writeln!(self.out, "ok      {name}"),
            Err(fault) => writeln!(self.out, "FAILED  {name}: {fault}"),
        }
    }

    fn exit(&self) -> Exit {
        if self.failures == 0 { Exit::Done } else { Exit::No }
    }
}

fn counts(published: &[u128], counter: impl Fn(usize) -> Counter<'static>) -> Check {
    for (n, &expected) in published.iter().enumerate() {
        let count = counter(n).count()?;
        anyhow::ensure!(count == expected, "n = {n} gave {count}, not {expected}");
    }
    Ok(())
}

fn list(n: usize, backend: Backend) -> Check {
    let mut tuned =
        Lister::new(n).backend(backend).threads(queenside::available_threads()).solutions()?;
    let end = Search::Bitmask.run(n, |event| match event {
        Event::Solution(plain) if tuned.next_ref() != Some(plain) => Break(()),
        _ => Continue(()),
    })?;
    anyhow::ensure!(
        end.is_continue() && tuned.next().is_none(),
        "n = {n} differs from the plain search"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_count_is_named_and_fails_the_test() {
        let mut report = Report { out: Vec::new(), failures: 0 };
        report.add("classes as solutions", counts(&CLASSES, Counter::new)).unwrap();
        assert!(matches!(report.exit(), Exit::No));
        assert_eq!(report.out, b"FAILED  classes as solutions: n = 4 gave 2, not 1\n");
    }
}
