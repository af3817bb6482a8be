//! The search alone against a plain search, and its checker against damaged arguments.

use queenside_core::common::Error;
use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;

use super::newton::{End, Examiner};
use super::node::Node;
use super::{Brancher, Layout};
use crate::board::{Instance, Line, Square};
use crate::complete::cover::Cover;
use crate::complete::crew::Crew;
use crate::complete::exact::Searched;
use crate::complete::problem::Problem;
use crate::complete::reason::ForcedQueen;
use crate::complete::reason::regions::{Ledger, Split, Weights};
use crate::complete::tests::{boards, tight_boards};
use crate::complete::{Outcome, complete};

fn crew(threads: usize) -> Crew<'static> {
    Crew::new(threads, Stop::default(), Default::default()).unwrap()
}

/// In many short turns. Returns the completion, if any, and the nodes. `None` if forced queens decide.
fn search(instance: &Instance, threads: usize) -> Option<(Option<Vec<u32>>, u64)> {
    let crew = crew(threads);
    let problem = Problem::new(instance, &crew).unwrap().ok()?;
    let cover = Cover::whole(&problem.open, &crew.stop).unwrap();
    let mut brancher =
        Brancher::new(&cover, instance, problem.scene(instance, &crew).forced).unwrap();
    let found = loop {
        match brancher.find(300_000, &crew).unwrap() {
            Searched::Found(queens) => {
                break Some(problem.open.solution(queens, instance).unwrap());
            }
            Searched::Exhausted => break None,
            Searched::Unfinished => {}
        }
    };
    Some((found.map(|solution| solution.columns().to_vec()), crew.nodes()))
}

/// The first queens of the board that takes the leftmost free square of each row.
fn greedy(n: usize, queens: usize) -> Instance {
    let mut instance = Instance::new(n).unwrap();
    let columns = [0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18, 6, 21, 9];
    for (row, &column) in columns[..queens].iter().enumerate() {
        instance.add_queen(Square::new(row, column)).unwrap();
    }
    instance
}

#[test]
fn it_agrees_with_a_plain_search() {
    // Of the boards that took a cut, those without a completion and those with one.
    let mut verdicts = [0; 2];
    for (instance, is_possible) in boards(600).chain(tight_boards(180)) {
        let Some((found, nodes)) = search(&instance, 1) else { continue };
        assert_eq!(found.is_some(), is_possible, "{instance:?}");
        verdicts[usize::from(is_possible)] += usize::from(nodes > 1);
    }
    assert!(verdicts.iter().all(|&boards| boards > 12), "{verdicts:?}");
}

#[test]
fn a_region_that_needs_a_fraction_of_a_queen_is_refuted_in_a_few_nodes() {
    for (n, queens) in [(34, 11), (36, 12), (38, 13), (40, 13), (48, 15)] {
        let (found, nodes) = search(&greedy(n, queens), 1).unwrap();
        assert!(found.is_none() && (3..60).contains(&nodes), "n = {n}: {nodes} nodes");
    }
}

#[test]
fn the_completion_and_the_nodes_are_the_same_on_any_number_of_threads() {
    let mut most_nodes = 0;
    for instance in [greedy(26, 8), greedy(28, 9), greedy(30, 9), greedy(36, 12)] {
        let alone = search(&instance, 1);
        assert_eq!(search(&instance, 3), alone);
        most_nodes = most_nodes.max(alone.unwrap().1);
    }
    // Rounds have several dives only after the first few.
    assert!(most_nodes > 100, "{most_nodes}");
}

#[derive(Clone)]
enum Step {
    Weigh(Weights),
    Split(Split),
}

/// The steps that refute an impossible board, depth first, and the forced queens before them.
fn argument(instance: &Instance) -> Option<(Vec<ForcedQueen>, Vec<Step>)> {
    let crew = crew(1);
    let problem = Problem::new(instance, &crew).unwrap().ok()?;
    let layout = Layout::new(&Cover::whole(&problem.open, &crew.stop).unwrap()).unwrap();
    let mut examiner = Examiner::new(&layout, &crew.stop);
    let (mut nodes, mut steps) = (vec![Node::root(&layout)], Vec::new());
    while let Some(mut node) = nodes.pop() {
        let (used, end) = examiner.examine(&mut node).unwrap();
        steps.extend(used.into_iter().map(Step::Weigh));
        if let End::Open { cut, .. } = end {
            steps.push(Step::Split(cut.on_board(&layout)));
            nodes.extend(node.children(&cut, &layout));
        }
    }
    Some((problem.scene(instance, &crew).forced.to_vec(), steps))
}

fn is_accepted(instance: &Instance, forced: &[ForcedQueen], steps: &[Step]) -> bool {
    let follow = || -> Result<bool, Error> {
        let (ledger, root) = Ledger::open(instance, forced)?;
        let mut cases = Vec::from_iter(root);
        for step in steps {
            match (step, cases.pop()) {
                (Step::Weigh(weights), Some(case)) => cases.extend(case.weigh(weights)?),
                (Step::Split(split), Some(case)) => {
                    cases.extend(case.split(split)?.into_iter().flatten());
                }
                (_, None) => break,
            }
        }
        Ok(ledger.is_closed())
    };
    follow().unwrap_or(false)
}

#[test]
fn a_damaged_argument_is_rejected() {
    let instance = greedy(36, 12);
    let (forced, steps) = argument(&instance).unwrap();
    let passes = |steps: &[Step]| is_accepted(&instance, &forced, steps);
    assert!(passes(&steps));
    assert!(!passes(&steps[..steps.len() - 1]));
    assert!(!is_accepted(&greedy(36, 11), &forced, &steps));

    // How often a line, a region's weight and a region's bound were damaged.
    let mut damaged = [0; 3];
    for (index, step) in steps.iter().enumerate() {
        let mut rejects = |kind: usize, step| {
            assert!(!passes(&[&steps[..index], &[step], &steps[index + 1..]].concat()), "{kind}");
            damaged[kind] += 1;
        };
        match step.clone() {
            Step::Weigh(weights) => {
                // Each weight is as low as its squares allow, so even 1 in a million less is too low.
                for line in (0..weights.lines.len()).step_by(9) {
                    let mut weights = weights.clone();
                    weights.lines[line].1 -= 1;
                    rejects(0, Step::Weigh(weights));
                }
                if weights.regions.iter().any(|&weight| weight > 0) {
                    let regions = vec![0; weights.regions.len()];
                    rejects(1, Step::Weigh(Weights { regions, ..weights }));
                }
            }
            Step::Split(Split::Region { squares, most }) => {
                rejects(2, Step::Split(Split::Region { squares, most: most + 3 }));
            }
            Step::Split(_) => {}
        }
    }
    assert!(damaged.iter().all(|&times| times > 0), "{damaged:?}");
}

/// A true argument for a board with one more square blocked is the most tempting false one.
#[test]
fn no_argument_passes_on_a_board_that_has_a_completion() {
    let mut random = Random::new(8);
    let mut tried = 0;
    for (solvable, _) in
        tight_boards(150).filter(|(board, is_possible)| *is_possible && board.size() < 11)
    {
        let (n, mut blocked, mut before) = (solvable.size(), solvable.clone(), solvable.clone());
        while let Outcome::Found(solution) = complete(&blocked).unwrap() {
            before = blocked.clone();
            let row = random.below(n);
            blocked.block(Square::new(row, solution.columns()[row] as usize)).unwrap();
        }
        let Some((forced, steps)) = argument(&blocked) else { continue };
        assert!(is_accepted(&blocked, &forced, &steps));
        assert!(!is_accepted(&before, &forced, &steps));
        tried += 1;
    }
    assert!(tried > 10, "{tried}");
}

#[test]
fn a_weight_that_its_line_or_region_does_not_allow_is_rejected() {
    let instance = Instance::new(4).unwrap();
    let root = || Ledger::open(&instance, &[]).unwrap().1.unwrap();
    // No square would cost less than 0, but a diagonal need not have a queen.
    let corner = vec![((Line::Diagonal, 0), -1), ((Line::Row, 0), 1)];
    assert!(root().weigh(&Weights { lines: corner, regions: Vec::new() }).is_err());
    // The case with more queens has no upper bound.
    let squares = vec![Square::new(0, 0), Square::new(1, 2)];
    let [fewer, more] = root().split(&Split::Region { squares, most: 0 }).unwrap();
    let upper = Weights { lines: Vec::new(), regions: vec![1] };
    assert!(fewer.unwrap().weigh(&upper).is_ok() && more.unwrap().weigh(&upper).is_err());
    assert!(root().split(&Split::Again { most: 0 }).is_err());
}
