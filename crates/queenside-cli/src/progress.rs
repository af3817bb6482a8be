//! A progress bar with the time left, for work that lasts, on a terminal only.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle};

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
        let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}%  {left} left");
        let style = style
            .expect("the template is valid")
            .progress_chars("=> ")
            .with_key("left", write_time_left);
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style).with_message(label).with_finish(ProgressFinish::AndClear),
            shown: Once::new(),
        }
    }

    pub fn set(&self, fraction: f64) {
        if self.bar.elapsed() >= DELAY {
            // This target draws nothing unless standard error is a terminal.
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.set_position((fraction * STEPS as f64) as u64);
    }
}

/// From the whole run so far: fractions are weighted by cost, so recent speed says no more.
fn write_time_left(state: &ProgressState, out: &mut dyn std::fmt::Write) {
    let per_step = state.elapsed().as_secs_f64() / state.pos() as f64;
    let _ = match Duration::try_from_secs_f64(per_step * STEPS.saturating_sub(state.pos()) as f64) {
        Ok(left) => write!(out, "{}", indicatif::HumanDuration(left)),
        Err(_) => out.write_str("unknown time"),
    };
}
