//! The local searches: the published figures, and each step held to the search's definition.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicBool;

use queenside::textbook::local::{Action, Experiment, Method, Run, Solver, State, Step};
use queenside::{Error, Instance, Solution, Square};

/// Russell and Norvig's example, with rows for their columns.
const BOOK: [u32; 8] = [4, 5, 6, 3, 4, 5, 6, 5];

fn solver(n: usize, method: Method) -> Solver<'static> {
    Solver::new(n, method).unwrap()
}

fn experiment(solver: &Solver<'_>, runs: usize) -> Experiment {
    solver.runs().take(runs).map(Result::unwrap).collect()
}

/// Visits each step with the columns from before it, and checks its cost and number on the way.
fn for_each_step(solver: &Solver<'_>, mut visit: impl FnMut(&[u32], Step<'_>)) -> Run {
    let mut before = Vec::new();
    let mut steps = 0;
    let end = solver.watch(|step| {
        steps += u64::from(!matches!(step.action(), Action::Start | Action::Restart));
        assert_eq!(step.number(), steps);
        assert_eq!(step.state().cost(), pairs(step.state().columns()));
        visit(&before, step);
        before = step.state().columns().to_vec();
        Continue::<()>(())
    });
    let run = end.unwrap().continue_value().unwrap();
    assert_eq!((run.steps(), run.state().columns()), (steps, &before[..]));
    run
}

/// The cost, pair by pair.
fn pairs(columns: &[u32]) -> u64 {
    let queen = |row: usize| Square::new(row, columns[row] as usize);
    let above = |row| (0..row).filter(|&other| queen(other).line_to(queen(row)).is_some()).count();
    (0..columns.len()).map(above).sum::<usize>() as u64
}

fn moved(columns: &[u32], to: Square) -> Vec<u32> {
    let mut columns = columns.to_vec();
    columns[to.row()] = to.column() as u32;
    columns
}

/// The cost after each move.
fn neighbours(columns: &[u32]) -> impl Iterator<Item = u64> {
    let n = columns.len();
    let squares = (0..n * n).map(move |at| Square::new(at / n, at % n));
    squares
        .filter(|to| columns[to.row()] as usize != to.column())
        .map(|to| pairs(&moved(columns, to)))
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not {expected}");
}

#[test]
fn the_books_state_costs_17_and_eight_moves_lead_to_12() {
    let state = State::new(&BOOK).unwrap();
    let best: Vec<_> = state.best_moves().into_iter().map(|to| state.cost_after(to)).collect();
    assert_eq!((state.cost(), best), (17, vec![Some(12); 8]));
    for to in (0..64).map(|at| Square::new(at / 8, at % 8)) {
        assert_eq!(state.cost_after(to), Some(pairs(&moved(&BOOK, to))));
    }
    assert_eq!(state.cost_after(Square::new(0, 8)), None);
    assert_eq!(State::try_from(&Instance::from(&state)).unwrap(), state);
    assert!(matches!(State::new(&[0, 2]), Err(Error::OffBoard)));
    assert!(State::try_from(&Instance::new(4).unwrap()).is_err());
}

/// The book has 14%, 4 and 3. The centres here are from an independent program's 20,000 runs.
#[test]
fn plain_hill_climbing_has_the_published_figures() {
    let plain = experiment(&solver(8, Method::HillClimbing).seed(1), 20_000);
    assert_near(plain.solved() as f64 / 20_000.0, 0.136, 0.01);
    assert_near(plain.mean_steps_solved().unwrap(), 4.05, 0.1);
    assert_near(plain.mean_steps_stuck().unwrap(), 3.05, 0.05);
}

/// The book has 94%, and "about" 21 and 64.
#[test]
fn sideways_moves_have_the_published_figures() {
    let sideways = solver(8, Method::HillClimbing).seed(1).sideways(100).unwrap();
    let sideways = experiment(&sideways, 20_000);
    assert_near(sideways.solved() as f64 / 20_000.0, 0.943, 0.01);
    assert_near(sideways.mean_steps_solved().unwrap(), 19.2, 1.0);
    assert_near(sideways.mean_steps_stuck().unwrap(), 62.2, 5.0);
}

#[test]
fn the_defaults_solve_at_least_95_of_100_seeds() {
    for (method, sizes) in [
        (Method::Annealing, &[4, 6, 8, 100][..]),
        (Method::Genetic, &[4, 6, 8, 16]),
        (Method::MinConflicts, &[4, 6, 8, 10, 1000]),
    ] {
        for &n in sizes {
            let runs = (0..100).map(|seed| solver(n, method).seed(seed).run().unwrap());
            let solved = runs.collect::<Experiment>().solved();
            assert!(solved >= 95, "{method}, n = {n}: {solved}");
        }
    }
}

#[test]
fn min_conflicts_needs_few_repairs_on_a_large_board() {
    let run = solver(100_000, Method::MinConflicts).run().unwrap();
    assert!(Solution::new(run.state().columns()).is_ok());
    assert!(run.steps() < 300 && run.restarts() == 0, "{}", run.steps());
}

#[test]
fn hill_climbing_makes_a_best_move_and_restarts_only_when_stuck() {
    for seed in 0..30 {
        let climb = solver(8, Method::HillClimbing).seed(seed).sideways(2).unwrap();
        let mut in_a_row = 0;
        let is_stuck = |columns: &[u32], in_a_row| {
            let best = neighbours(columns).min().unwrap();
            best > pairs(columns) || best == pairs(columns) && in_a_row == 2
        };
        let run = for_each_step(&climb.restarts(1).unwrap(), |before, step| match step.action() {
            Action::Move { from, to, .. } => {
                assert!(!is_stuck(before, in_a_row));
                assert_eq!(step.state().columns(), moved(before, to));
                assert_eq!(moved(step.state().columns(), from), before);
                assert_eq!(Some(step.state().cost()), neighbours(before).min());
                in_a_row = if step.state().cost() == pairs(before) { in_a_row + 1 } else { 0 };
            }
            Action::Restart => assert!(is_stuck(before, std::mem::take(&mut in_a_row))),
            other => assert_eq!(other, Action::Start),
        });
        if run.solution().is_none() {
            assert!(is_stuck(run.state().columns(), in_a_row));
            assert!(run.restarts() == 1 && !run.is_out_of_steps());
        }
    }
}

#[test]
fn annealing_makes_a_bad_move_as_often_as_its_temperature_says() {
    let warm = solver(20, Method::Annealing).temperature(2.0).unwrap().max_steps(20_000);
    let mut made = 0.0;
    let mut expected = 0.0;
    for_each_step(&warm.cooling(0.99995).unwrap(), |before, step| {
        let (Action::Move { to, .. } | Action::Reject { to, .. }) = step.action() else { return };
        let is_made = matches!(step.action(), Action::Move { .. });
        assert_eq!(step.state().columns() != before, is_made);
        let temperature = step.temperature().unwrap();
        assert_near(temperature, 2.0 * 0.99995f64.powi(step.number() as i32 - 1), 1e-9);
        let rise = pairs(&moved(before, to)) as f64 - pairs(before) as f64;
        if rise > 0.0 {
            made += f64::from(is_made);
            expected += (-rise / temperature).exp();
        } else {
            assert!(is_made);
        }
    });
    assert_near(made / expected, 1.0, 0.05);
}

#[test]
fn every_child_has_the_rows_of_its_parents_but_for_its_mutation() {
    let breeding = solver(20, Method::Genetic).population(30).unwrap().mutation(0.25).unwrap();
    let mut elders: Vec<Vec<u32>> = Vec::new();
    let mut mutations = 0;
    let run = for_each_step(&breeding.max_steps(50), |_, step| {
        let population = step.population();
        assert_eq!((population.len(), population[0].state()), (30, step.state()));
        assert!(population.is_sorted_by_key(|member| pairs(member.state().columns())));
        for member in population {
            assert_eq!(member.birth().is_none(), step.action() == Action::Start);
            let Some(birth) = member.birth() else { continue };
            assert!((1..20).contains(&birth.cut));
            for (row, &column) in member.state().columns().iter().enumerate() {
                let inherited = elders[birth.parents[usize::from(row >= birth.cut)]][row];
                assert_eq!(column != inherited, birth.mutated_row == Some(row));
            }
            mutations += u32::from(birth.mutated_row.is_some());
        }
        elders = population.iter().map(|member| member.state().columns().to_vec()).collect();
    });
    assert_near(f64::from(mutations) / (30 * run.steps()) as f64, 0.25, 0.04);
}

#[test]
fn min_conflicts_always_takes_a_least_attacked_square() {
    let is_best_in_row = |columns: &[u32], row, n| {
        (0..n).all(|column| pairs(&moved(columns, Square::new(row, column))) >= pairs(columns))
    };
    for (seed, n) in (0..40).zip([6, 12].into_iter().cycle()) {
        for_each_step(&solver(n, Method::MinConflicts).seed(seed), |before, step| {
            let columns = step.state().columns();
            if let Action::Move { from, to, .. } = step.action() {
                let queens = (0..n).map(|row| Square::new(row, before[row] as usize));
                assert!(queens.filter(|&at| at != from).any(|at| at.line_to(from).is_some()));
                assert!(columns == moved(before, to) && is_best_in_row(columns, to.row(), n));
            } else {
                // A greedy start knows only the rows above.
                assert!((0..n).all(|row| is_best_in_row(&columns[..=row], row, n)));
            }
        });
    }
}

#[test]
fn every_search_keeps_to_its_start_its_limit_and_its_stop() {
    for &method in Method::ALL {
        assert_eq!(method.name().parse(), Ok(method));
        let book = State::new(&BOOK).unwrap();
        let limited = solver(8, method).start(book.clone()).unwrap().max_steps(1);
        let run = for_each_step(&limited, |_, step| {
            let is_member = step.population().iter().any(|member| *member.state() == book);
            assert!(step.action() != Action::Start || *step.state() == book || is_member);
        });
        assert!(run.steps() == 1 && run.is_out_of_steps() && run.solution().is_none());

        let solved = solver(4, method).start(State::new(&[1, 3, 0, 2]).unwrap()).unwrap();
        assert_eq!(solved.run().unwrap().costs(), [(0, 0)]);

        let second = limited.watch(|step| if step.number() == 1 { Break(7) } else { Continue(()) });
        assert_eq!(second.unwrap(), Break(7));
        assert!(matches!(limited.stop_on(&AtomicBool::new(true)).run(), Err(Error::Stopped)));
    }
}

#[test]
fn the_smallest_boards_are_solved_or_given_up() {
    for &method in Method::ALL {
        let is_solved = |n| solver(n, method).max_steps(500).run().unwrap().solution().is_some();
        assert_eq!([0, 1, 2, 3].map(is_solved), [true, true, false, false], "{method}");
    }
}

#[test]
fn the_costs_of_a_long_run_are_an_even_sample_with_both_ends() {
    let mut all = Vec::new();
    let hot = solver(3, Method::Annealing).max_steps(10_001);
    let run = for_each_step(&hot, |_, step| all.push((step.number(), step.state().cost())));
    let expected: Vec<_> = all.iter().step_by(16).chain(all.last()).copied().collect();
    assert_eq!(run.costs(), expected);
}

/// These pin what a seed gives, which must be the same on every platform and in every release.
#[test]
fn a_seed_gives_the_same_run_everywhere() {
    let runs = Method::ALL.iter().map(|&method| solver(8, method).seed(7).run().unwrap());
    let ends: Vec<_> =
        runs.map(|run| format!("{} {:?}", run.steps(), run.state().columns())).collect();
    assert_eq!(
        ends,
        [
            "3 [5, 3, 0, 7, 4, 1, 1, 6]",
            "1221 [4, 6, 1, 5, 2, 0, 3, 7]",
            "19 [3, 5, 7, 1, 6, 0, 2, 4]",
            "10 [6, 3, 1, 4, 7, 0, 2, 5]"
        ]
    );
}
