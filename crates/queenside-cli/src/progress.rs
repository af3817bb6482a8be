//! A progress bar with the time left, for work that lasts, on a terminal only.

use std::sync::Once;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use queenside::Progress;

const STEPS: u64 = 1 << 40;
/// Shorter work is over before a bar could be read.
const DELAY: Duration = Duration::from_millis(400);

/// It clears its line when dropped.
pub struct Bar {
    bar: ProgressBar,
    shown: Once,
}

impl Bar {
    pub fn new(label: String) -> Self {
        let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {percent:>3}%  {msg} left");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style).with_prefix(label).with_finish(ProgressFinish::AndClear),
            shown: Once::new(),
        }
    }

    /// For work that keeps no clock of its own. Its fractions are weighted by cost.
    pub fn set(&self, fraction: f64) {
        let seconds = self.bar.elapsed().as_secs_f64() * (1.0 - fraction) / fraction;
        self.draw(fraction, Duration::try_from_secs_f64(seconds).ok());
    }

    pub fn show(&self, progress: Progress) {
        self.draw(progress.fraction(), Some(progress.time_left()));
    }

    /// Takes the bar away while `print` writes to standard error.
    pub fn aside(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    fn draw(&self, fraction: f64, time_left: Option<Duration>) {
        if self.bar.elapsed() >= DELAY {
            // This target draws nothing unless standard error is a terminal.
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
            self.bar.set_position((fraction * STEPS as f64) as u64);
            self.bar.set_message(
                time_left.map_or("unknown time".into(), |left| HumanDuration(left).to_string()),
            );
        }
    }
}

/// With two digits or more, where a bar's one is too few to tell a time from its bounds.
pub fn in_words(time: Duration) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let seconds = time.as_secs_f64();
    let (name, unit) =
        units.into_iter().find(|(_, unit)| seconds >= 2.0 * unit).unwrap_or(("seconds", 1.0));
    let value = seconds / unit;
    let decimals = [0.1, 1.0, 20.0].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$} {name}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_given_in_a_unit_that_suits_it() {
        let words = [0.0123, 9.96, 119.0, 150.0, 2e7, 3.5e8]
            .map(|seconds| in_words(Duration::from_secs_f64(seconds)));
        assert_eq!(
            words,
            [
                "0.012 seconds",
                "10.0 seconds",
                "119 seconds",
                "2.5 minutes",
                "231 days",
                "11.1 years"
            ]
        );
    }
}
