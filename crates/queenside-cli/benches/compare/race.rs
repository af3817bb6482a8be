//! Timing commands in turns, so that a noisy machine slows them all alike, and checking that they
//! give the same answer.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use wait4::{ResourceUsage, Wait4};

/// What the entrants of one table print.
#[derive(Clone, Copy)]
pub enum Answer {
    /// A number, perhaps among other words. It is checked in every timed run.
    Count,
    /// A long text. It is compared in a run of its own, and goes to the null device when timed.
    List,
    /// Any one solution. It is verified in a run of its own.
    Solution,
    /// Like `List`, but timed by the processor time used.
    Sorted,
}

pub struct Entrant {
    name: String,
    words: Vec<String>,
    copies: usize,
    has_other_input: bool,
}

struct Sample {
    seconds: f64,
    peak_bytes: u64,
    printed: String,
}

impl Entrant {
    pub fn new(name: &str, words: impl IntoIterator<Item = String>) -> Self {
        Self {
            name: name.into(),
            words: words.into_iter().collect(),
            copies: 1,
            has_other_input: false,
        }
    }

    /// Runs this many processes at once, and divides their time by that.
    pub fn copies(self, copies: usize) -> Self {
        Self { copies, ..self }
    }

    /// Its text is not compared with the others'.
    pub fn on_other_input(self) -> Self {
        Self { has_other_input: true, ..self }
    }

    fn spawn(&self, stdout: Stdio) -> anyhow::Result<Child> {
        let child = Command::new(&self.words[0])
            .args(&self.words[1..])
            .stdout(stdout)
            .stderr(Stdio::null())
            .spawn();
        child.with_context(|| format!("cannot start `{}`", self.name))
    }

    /// Waits for a clean exit.
    fn finish(&self, mut child: Child) -> anyhow::Result<ResourceUsage> {
        let end = child.wait4()?;
        ensure!(end.status.success(), "`{}` ended with {}", self.words.join(" "), end.status);
        Ok(end.rusage)
    }

    fn time(&self, answer: Answer) -> anyhow::Result<Sample> {
        let stdout =
            || if matches!(answer, Answer::Count) { Stdio::piped() } else { Stdio::null() };
        let mut cpu = Duration::ZERO;
        let (start, mut peak_bytes, mut printed) = (Instant::now(), 0, String::new());
        for mut child in
            (0..self.copies).map(|_| self.spawn(stdout())).collect::<Result<Vec<_>, _>>()?
        {
            printed = child.stdout.take().map(io::read_to_string).transpose()?.unwrap_or_default();
            let used = self.finish(child)?;
            peak_bytes = peak_bytes.max(used.maxrss);
            cpu += used.utime + used.stime;
        }
        let time = if matches!(answer, Answer::Sorted) { cpu } else { start.elapsed() };
        Ok(Sample { seconds: time.as_secs_f64() / self.copies as f64, peak_bytes, printed })
    }

    fn verify_output(&self) -> anyhow::Result<()> {
        let mut child = self.spawn(Stdio::piped())?;
        let verified = Command::new(super::QUEENSIDE)
            .arg("verify")
            .stdin(child.stdout.take().expect("it is piped"))
            .output()?;
        ensure!(verified.status.success(), "`{}` prints no solution", self.name);
        self.finish(child).map(drop)
    }

    fn hash_of_output(&self) -> anyhow::Result<u64> {
        let mut child = self.spawn(Stdio::piped())?;
        let mut out = child.stdout.take().expect("it is piped");
        let (mut hasher, mut block) = (DefaultHasher::new(), Vec::new());
        while out.by_ref().take(1 << 16).read_to_end(&mut block)? > 0 {
            hasher.write(&block);
            block.clear();
        }
        self.finish(child)?;
        Ok(hasher.finish())
    }
}

/// Ratios and answers are held against the first entrant's.
pub fn print_table(entrants: &[Entrant], answer: Answer, rounds: u16) -> anyhow::Result<()> {
    if let Answer::List | Answer::Sorted = answer {
        let expected = entrants[0].hash_of_output()?;
        for entrant in entrants[1..].iter().filter(|entrant| !entrant.has_other_input) {
            ensure!(
                entrant.hash_of_output()? == expected,
                "`{}` prints another list",
                entrant.name
            );
        }
    }
    if let Answer::Solution = answer {
        entrants.iter().try_for_each(Entrant::verify_output)?;
    }
    let rounds: Vec<_> = (0..rounds).map(|_| round(entrants, answer)).collect::<Result<_, _>>()?;

    println!("| | Median seconds | Time ratio | Its range | Peak MB |\n|---|---:|---:|---:|---:|");
    for (i, Entrant { name, .. }) in entrants.iter().enumerate() {
        let [_, seconds, _] = spread(rounds.iter().map(|round| round[i].seconds));
        let [low, ratio, high] =
            spread(rounds.iter().map(|round| round[i].seconds / round[0].seconds));
        let [.., peak] = spread(rounds.iter().map(|round| round[i].peak_bytes as f64 / 1e6));
        println!("| {name} | {seconds:.3} | {ratio:.2} | {low:.2} to {high:.2} | {peak:.0} |");
    }
    Ok(())
}

fn round(entrants: &[Entrant], answer: Answer) -> anyhow::Result<Vec<Sample>> {
    let samples: Vec<_> =
        entrants.iter().map(|entrant| entrant.time(answer)).collect::<Result<_, _>>()?;
    if let Answer::Count = answer {
        let count = samples[0].printed.trim();
        for (entrant, sample) in entrants.iter().zip(&samples) {
            let printed = sample.printed.replace([',', '_', '\''], "");
            let agrees = printed.split(|c: char| !c.is_ascii_digit()).any(|number| number == count);
            ensure!(agrees, "`{}` does not print {count}", entrant.name);
        }
    }
    Ok(samples)
}

/// The least, the median and the greatest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
}
