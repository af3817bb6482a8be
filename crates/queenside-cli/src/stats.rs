//! What `--stats` prints about a classroom search, on standard error.

use queenside::textbook::Profile;
use queenside::textbook::local::Run;

use crate::exit;

/// The nodes of each row, and then their sum. `extent` says how much of the tree that is.
pub fn say_nodes(profile: &Profile, extent: &str) {
    exit::say(format_args!("{profile}{extent}\t{}", profile.nodes().iter().sum::<u64>()));
}

pub fn say_run(run: &Run, seed: u64) {
    let (steps, restarts, cost) = (run.steps(), run.restarts(), run.state().cost());
    exit::say(format_args!("seed\t{seed}\nsteps\t{steps}\nrestarts\t{restarts}\ncost\t{cost}"));
}
