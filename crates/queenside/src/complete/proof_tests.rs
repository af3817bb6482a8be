//! Proofs against a plain checker of the four rules that they use. `.ci/solvers` also gives some to
//! the real VeriPB, where that is installed.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use queenside_core::common::random::Random;
use queenside_core::common::stop::Stop;

use super::branching::Layout;
use super::cover::Cover;
use super::exact::Walk;
use super::finding::Replay;
use super::open::Open;
use super::proof::Proof;
use super::reason::Reason;
use super::relaxation::Relaxation;
use super::tests::{boards, tight_boards};
use super::{forced, tight};
use crate::board::{Instance, Square};
use crate::complete::Completer;
use crate::export::{Language, ZeroOne};

/// The sum of each variable times its coefficient is at least `least`.
#[derive(Clone, Default)]
struct Inequality {
    coefficients: BTreeMap<usize, i64>,
    least: i64,
}

impl Inequality {
    /// From words such as `1 x3 1 ~x4 >= 1`, where `~x4` is 1 - x4.
    fn parse(words: &[&str]) -> Self {
        let [terms @ .., ">=", least] = words else { panic!("{words:?}") };
        let mut parsed = Self { least: least.parse().unwrap(), ..Self::default() };
        for term in terms.chunks(2) {
            let mut coefficient: i64 = term[0].parse().unwrap();
            if term[1].starts_with('~') {
                parsed.least -= coefficient;
                coefficient = -coefficient;
            }
            let variable = term[1].trim_start_matches(['~', 'x']).parse().unwrap();
            *parsed.coefficients.entry(variable).or_default() += coefficient;
        }
        parsed
    }

    fn add(&mut self, other: &Self, times: i64) {
        for (&variable, &coefficient) in &other.coefficients {
            *self.coefficients.entry(variable).or_default() += times * coefficient;
        }
        self.least += times * other.least;
    }

    /// With this value put in for a variable.
    fn given(&self, variable: usize, value: i64) -> Self {
        let mut rest = self.clone();
        rest.least -= value * rest.coefficients.remove(&variable).unwrap_or(0);
        rest
    }

    /// Whether the other is this plus an inequality that every assignment meets.
    fn implies(&self, other: &Self) -> bool {
        let mut difference = other.clone();
        difference.add(self, -1);
        let least_sum: i64 = difference.coefficients.values().map(|&times| times.min(0)).sum();
        least_sum >= difference.least
    }

    fn negated(&self) -> Self {
        let mut negated = Self { least: 1, ..Self::default() };
        negated.add(self, -1);
        negated
    }
}

/// Whether setting the variables that single inequalities force comes to a conflict.
fn propagates_to_conflict(inequalities: &[&Inequality]) -> bool {
    let mut values = BTreeMap::new();
    loop {
        let known = values.len();
        for inequality in inequalities {
            let best = |(variable, &coefficient): (_, &i64)| match values.get(variable) {
                Some(&value) => coefficient * i64::from(value),
                None => coefficient.max(0),
            };
            let slack = inequality.coefficients.iter().map(best).sum::<i64>() - inequality.least;
            if slack < 0 {
                return true;
            }
            for (&variable, &coefficient) in &inequality.coefficients {
                if coefficient.abs() > slack {
                    values.entry(variable).or_insert(coefficient > 0);
                }
            }
        }
        if values.len() == known {
            return false;
        }
    }
}

fn is_accepted(proof: &str, instance: &Instance) -> bool {
    fn words(line: &str) -> Vec<&str> {
        line.trim_end_matches(';').split_whitespace().collect()
    }
    let model = crate::export(instance, Language::Opb).unwrap().to_string();
    let lines = model.lines().filter(|line| !line.starts_with('*'));
    // Numbers start at 1.
    let mut known = vec![None];
    known.extend(lines.map(|line| Some(Inequality::parse(&words(line)))));
    let number = |word: &str| word.parse::<usize>().unwrap();
    for line in proof.lines() {
        match &words(line)[..] {
            ["f", count] if number(count) + 1 != known.len() => return false,
            ["rup", clause @ ..] => {
                let clause = Inequality::parse(clause);
                let negated = clause.negated();
                let all: Vec<_> = known.iter().flatten().chain([&negated]).collect();
                if !propagates_to_conflict(&all) {
                    return false;
                }
                known.push(Some(clause));
            }
            // Where the new inequality fails, the variable's new value must mend it and break no other.
            ["red", new @ .., ":", variable, "->", value] => {
                let (new, variable) = (Inequality::parse(new), number(&variable[1..]));
                let others = [new.negated(), Inequality::default()];
                let premises = || known.iter().flatten().chain(&others);
                let touched = known.iter().flatten().chain([&new]);
                let goals: Vec<_> = touched
                    .filter(|old| old.coefficients.contains_key(&variable))
                    .map(|old| old.given(variable, number(value) as i64))
                    .collect();
                if !goals.iter().all(|goal| premises().any(|premise| premise.implies(goal))) {
                    return false;
                }
                known.push(Some(new));
            }
            ["pol", terms @ ..] => {
                let numbers = terms.iter().filter_map(|word| word.parse::<usize>().ok());
                let mut sum = Inequality::default();
                for term in numbers.collect::<Vec<_>>().chunks(2) {
                    sum.add(known[term[0]].as_ref().unwrap(), term[1] as i64);
                }
                known.push(Some(sum));
            }
            ["del", "id", numbers @ ..] => {
                numbers.iter().for_each(|&word| drop(known[number(word)].take().unwrap()));
            }
            ["conclusion", "UNSAT", ":", word] => {
                let last = known[number(word)].as_ref().unwrap();
                return last.coefficients.is_empty() && last.least > 0;
            }
            _ => {}
        }
    }
    false
}

fn text(proof: &Proof<'_>) -> String {
    let mut text = Vec::new();
    proof.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Impossible boards with about five free squares a line, which take a search.
fn sparse_boards() -> impl Iterator<Item = Instance> {
    let mut random = Random::new(17);
    let board = move |n| {
        let mut instance = Instance::new(n).unwrap();
        for at in (0..n * n).filter(|_| random.below(n) >= 6) {
            instance.block(Square::new(at / n, at % n)).unwrap();
        }
        instance
    };
    let is_impossible = |instance: &Instance| Completer::new(instance).count().unwrap() == 0;
    (10..20).flat_map(|n| [n; 8]).map(board).filter(is_impossible)
}

#[test]
fn every_impossible_board_gets_a_proof_and_no_other() {
    let mut sums = 0;
    for (instance, is_possible) in boards(500) {
        let (_, proof) = Completer::new(&instance).find_with_proof().unwrap();
        assert_eq!(proof.is_none(), is_possible);
        if let Some(proof) = proof.as_ref().map(text) {
            assert!(is_accepted(&proof, &instance), "{instance:?}");
            sums += usize::from(proof.contains("pol"));
        }
    }
    assert!(sums > 50, "{sums}");
}

#[test]
fn each_search_proves_what_it_refutes() {
    let stop = Stop::default();
    // For each search its clauses, and then the sums of the guided one.
    let mut steps = [0; 4];
    let patterned = boards(600).filter(|&(_, is_possible)| !is_possible).map(|(board, _)| board);
    for instance in patterned.chain(sparse_boards()) {
        let Some(mut open) = Open::new(&instance).unwrap() else { continue };
        if forced::propagate(&mut open, &stop).unwrap().dead_line.is_some() {
            continue;
        }
        let tight = Cover::of_lines(&open, tight::tight_lines(&open, &stop).unwrap(), &stop);
        for cover in [Cover::whole(&open, &stop).unwrap(), tight.unwrap()].map(Arc::new) {
            let walk = Walk::new(&cover).unwrap();
            if walk.clone().advance(&mut { u64::MAX }) == super::exact::Pause::Found {
                continue;
            }
            let searches = [
                Replay::Exact(cover.clone(), Box::new(walk)),
                Replay::Learning(cover.clone()),
                Replay::Guided(cover.clone(), 1, Relaxation::new(&cover).unwrap()),
            ];
            for (index, search) in searches.into_iter().enumerate() {
                let board = Cow::Borrowed(&instance);
                let proof = text(&Proof {
                    instance: board,
                    reason: Reason::SEARCH,
                    search: Some(search),
                    stop,
                });
                assert!(is_accepted(&proof, &instance), "search {index} on {instance:?}");
                steps[index] += proof.matches("rup").count() - 1;
                steps[3] += proof.matches("pol").count();
            }
        }
    }
    assert!(steps.iter().all(|&count| count > 50), "{steps:?}");
}

#[test]
fn branching_on_counts_proves_what_it_refutes() {
    let stop = Stop::default();
    let (mut proofs, mut regions) = (0, 0);
    for (instance, is_possible) in boards(300).chain(tight_boards(250)) {
        let Some(mut open) = Open::new(&instance).unwrap() else { continue };
        if is_possible || forced::propagate(&mut open, &stop).unwrap().dead_line.is_some() {
            continue;
        }
        let layout = Layout::new(&Cover::whole(&open, &stop).unwrap()).unwrap();
        let search = Some(Replay::Branching(Arc::new(layout)));
        let board = Cow::Borrowed(&instance);
        let proof = text(&Proof { instance: board, reason: Reason::SEARCH, search, stop });
        assert!(is_accepted(&proof, &instance), "{instance:?}");
        proofs += 1;
        // The definitions of the vacancies all come before any other step.
        let later = proof.lines().skip(2).skip_while(|line| line.starts_with("red"));
        regions += later.filter(|line| line.starts_with("red")).count();
    }
    assert!(proofs > 50 && regions > 10, "{proofs}, {regions}");
}

#[test]
fn a_proof_that_lacks_its_steps_is_rejected() {
    let instance = Instance::new(3).unwrap();
    let proof = text(&Completer::new(&instance).find_with_proof().unwrap().1.unwrap());
    assert!(is_accepted(&proof, &instance));
    assert!(!is_accepted(&proof, &Instance::new(4).unwrap()));
    let constraints = ZeroOne::new(&instance).unwrap().constraints.len();
    let bare = format!("rup >= 1 ;\nconclusion UNSAT : {} ;", constraints + 1);
    assert!(!is_accepted(&bare, &instance));
}

#[test]
fn a_failed_write_is_reported_as_itself() {
    let instance = Instance::new(3).unwrap();
    let proof = Completer::new(&instance).find_with_proof().unwrap().1.unwrap();
    let error = proof.write(&mut [0; 60][..]).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::WriteZero);
}
