//! The deque against `VecDeque`, and the sorts against the standard library's and three radix
//! sorts: `cargo bench --bench sorting`. Words after `--` choose tables; `quick` only tries them out.

mod deque;
mod sorts;

/// Prints a table, with its sizes divided by the argument.
type Table = fn(usize);

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let chosen: Vec<_> = words.iter().filter(|word| *word != "quick").collect();
    let shrink = if is_quick() { 100 } else { 1 };
    let tables: [(&str, Table); 4] = [
        ("deque", deque::table),
        ("uniform", sorts::uniform),
        ("patterns", sorts::patterns),
        ("types", sorts::types),
    ];
    if let Some(unknown) = chosen.iter().find(|word| tables.iter().all(|(name, _)| name != *word)) {
        eprintln!("there is no table `{unknown}`; there are {:?}", tables.map(|(name, _)| name));
        std::process::exit(2);
    }
    for (name, table) in tables {
        if chosen.is_empty() || chosen.iter().any(|word| *word == name) {
            table(shrink);
            println!();
        }
    }
}

/// Whether the tables are only tried out: with small sizes, and in one round.
fn is_quick() -> bool {
    std::env::args().any(|word| word == "quick")
}

/// Runs the entrants in turns, so that a noisy machine slows them all alike. Each returns its
/// seconds. Gives for each its median, and the median of its ratios to the first entrant.
fn race(rounds: usize, entrants: &mut [&mut dyn FnMut() -> f64]) -> Vec<(f64, f64)> {
    let rounds = if is_quick() { 1 } else { rounds };
    let rounds: Vec<Vec<f64>> =
        (0..rounds).map(|_| entrants.iter_mut().map(|run| run()).collect()).collect();
    let median = |value: &dyn Fn(&Vec<f64>) -> f64| {
        let mut values: Vec<_> = rounds.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    (0..entrants.len())
        .map(|i| (median(&|round| round[i]), median(&|round| round[i] / round[0])))
        .collect()
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = std::time::Instant::now();
    work();
    start.elapsed().as_secs_f64()
}
