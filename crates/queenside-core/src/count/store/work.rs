//! Who did the work in a checkpoint, and how long it took.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::count::schedule::Scheduler;

/// The name of this build, as checkpoints record it: the version, a digest of the source that counts, and
/// the compiler's version.
pub const BUILD: &str = env!("QUEENSIDE_BUILD");

/// What one kind of run has added to a count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The name of its backend.
    pub backend: String,
    /// All else that is known of it. A file of format 1 has only the backend.
    pub runs: Option<Runs>,
}

/// The runs of one build, on one kind of processor and one number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Runs {
    /// See [`BUILD`].
    pub build: String,
    /// The CPU, or the graphics cards.
    pub processor: String,
    /// How many threads each had.
    pub threads: usize,
    /// How many units they did.
    pub units: u64,
    /// The wall time of these runs, to the millisecond.
    pub time: Duration,
}

impl Work {
    /// A run that has done nothing yet.
    pub(super) fn starting(scheduler: &Scheduler<'_>) -> Self {
        // The name goes into a line of a file, and from there to terminals.
        let processor =
            scheduler.hardware.processor().replace(|letter: char| !letter.is_ascii_graphic(), " ");
        let runs = Runs {
            build: BUILD.into(),
            processor: Vec::from_iter(processor.split_whitespace()).join(" "),
            threads: scheduler.threads,
            units: 0,
            time: Duration::ZERO,
        };
        Self { backend: scheduler.hardware.backend().to_string(), runs: Some(runs) }
    }

    pub(super) fn with_done(mut self, units: u64, time: Duration) -> Self {
        if let Some(runs) = &mut self.runs {
            runs.units = units;
            runs.time = Duration::from_millis(time.as_millis() as u64);
        }
        self
    }

    fn kind(&self) -> Kind {
        let runs = self
            .runs
            .as_ref()
            .map(|runs| (runs.build.clone(), runs.processor.clone(), runs.threads));
        (self.backend.clone(), runs)
    }
}

/// All that a [`Work`] has but its amounts.
type Kind = (String, Option<(String, String, usize)>);

/// One [`Work`] for each kind of run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WorkLog(BTreeMap<Kind, Work>);

impl WorkLog {
    pub fn iter(&self) -> impl Iterator<Item = &Work> {
        self.0.values()
    }

    /// The names of its backends, each once.
    pub fn backends(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.iter().map(|work| work.backend.clone()));
        names.dedup();
        names
    }

    /// Adds work that it does not have yet.
    pub fn add(&mut self, work: Work) {
        self.combine(work, |known, more| {
            known.units = known.units.saturating_add(more.units);
            known.time = known.time.saturating_add(more.time);
        });
    }

    /// Adds work that it may have some of, as two copies of one checkpoint share their past.
    pub fn add_overlapping(&mut self, work: Work) {
        self.combine(work, |known, other| {
            (known.units, known.time) = (known.units, known.time).max((other.units, other.time));
        });
    }

    fn combine(&mut self, work: Work, amounts: impl FnOnce(&mut Runs, &Runs)) {
        let combine = |known: &mut Work| {
            if let (Some(known), Some(other)) = (&mut known.runs, &work.runs) {
                amounts(known, other);
            }
        };
        self.0.entry(work.kind()).and_modify(combine).or_insert(work);
    }
}
