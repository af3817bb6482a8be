//! Random instances, models for other solvers, and what a report says of a search.

use std::collections::HashMap;

use queenside::complete::CompletionMethod;
use queenside::format::Diagonals;
use queenside::generate::Generated;
use queenside::{
    BoardReader, Completer, Error, Generator, Instance, Language, Line, Purpose, RandomModel,
    Square,
};

fn generate(n: usize, model: RandomModel, min_free: usize, boards: usize) -> Vec<Generated> {
    let generator = Generator::new(n, model).min_free(min_free);
    generator.boards(1).unwrap().take(boards).map(Result::unwrap).collect()
}

/// The fewest free squares of a row or column without a queen.
fn fewest_free(instance: &Instance) -> usize {
    let n = instance.size();
    let is_free = |square: &Square| {
        !instance.is_blocked(*square) && instance.queens().all(|at| at.line_to(*square).is_none())
    };
    let rows = (0..n).map(|row| (0..n).map(|at| Square::new(row, at)).collect::<Vec<_>>());
    let columns = (0..n).map(|column| (0..n).map(|at| Square::new(at, column)).collect());
    let open = rows.chain(columns).filter(|line| instance.queens().all(|at| !line.contains(&at)));
    open.map(|line| line.into_iter().filter(is_free).count()).min().unwrap_or(n)
}

#[test]
fn a_generated_board_has_what_was_asked_and_reads_back() {
    use RandomModel::{AllDiagonals, Blocks, Queens};
    let models =
        [Queens(0), Queens(4), Blocks(0), Blocks(90), RandomModel::Diagonals(9), AllDiagonals];
    for (model, min_free) in models.into_iter().flat_map(|model| [(model, 0), (model, 3)]) {
        let boards = generate(12, model, min_free, 30);
        for board in &boards {
            let (instance, text) = (board.instance(), board.to_string());
            let reader = BoardReader::new(text.as_bytes(), Purpose::Complete);
            let (_, read) = reader.diagonals(Diagonals::All).next().unwrap().unwrap();
            assert_eq!(&read, instance, "{text}");
            assert_eq!(instance.verify().unwrap().attacking_pairs(), 0);
            assert!(fewest_free(instance) >= min_free, "{text}");
            match model {
                Queens(queens) => assert_eq!(instance.queens().count(), queens),
                Blocks(blocks) => assert_eq!(instance.blocked_squares().len(), blocks),
                AllDiagonals => assert_eq!(fewest_free(instance), min_free),
                _ => assert!(text.starts_with("n = 12\nnumdiags = 9\ndiags = [[")),
            }
        }
        // Without the option, these models do go below it.
        let is_tight = |board: &Generated| fewest_free(board.instance()) < 3;
        assert!(
            min_free > 0 || !matches!(model, Blocks(90) | Queens(4)) || boards.iter().any(is_tight)
        );
    }
}

#[test]
fn a_seed_gives_the_same_boards_everywhere() {
    let last = |model| generate(6, model, 2, 2)[1].to_string();
    assert_eq!(last(RandomModel::Queens(2)), "letting n = 6\nletting init = [[2, 4], [5, 3]]\n");
    assert_eq!(
        last(RandomModel::Blocks(3)),
        "letting n = 6\nletting blocks = [[3, 3], [3, 5], [5, 3]]\n"
    );
    assert_eq!(
        last(RandomModel::Diagonals(3)),
        "n = 6\nnumdiags = 3\ndiags = [[8, 1], [6, 1], [2, 0]]\n"
    );
}

#[test]
fn a_first_queen_or_block_is_as_likely_on_each_square() {
    for model in [RandomModel::Queens(1), RandomModel::Blocks(1)] {
        let mut seen = HashMap::<_, f64>::new();
        for board in generate(4, model, 0, 1600) {
            *seen.entry(board.to_string()).or_default() += 1.0;
        }
        let chi_square: f64 = seen.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        // With 15 degrees of freedom, chance passes 37.7 once in 1,000 times.
        assert!(seen.len() == 16 && chi_square < 37.7, "{chi_square}");
    }
}

/// The points are those of Gent, Jefferson and Nightingale (2017).
#[test]
fn about_half_are_solvable_at_the_published_points() {
    for (n, open_rows) in [(20, 10), (43, 15)] {
        let solvable = |open_rows| {
            let boards = generate(n, RandomModel::Queens(n - open_rows), 0, 150);
            let has_completion = |board: &&Generated| {
                Completer::new(board.instance()).find_with_report().unwrap().reason().is_none()
            };
            boards.iter().filter(has_completion).count()
        };
        assert!(solvable(open_rows - 1) < 75 && solvable(open_rows + 1) > 75, "{n}");
    }
}

#[test]
fn more_than_the_model_can_place_is_refused() {
    use RandomModel::{Blocks, Queens};
    let boards = |n, model, min_free| Generator::new(n, model).min_free(min_free).boards(1);
    let diagonals = RandomModel::Diagonals;
    for (most, one_more, min_free) in
        [(Queens(5), Queens(6), 0), (Blocks(20), Blocks(21), 1), (diagonals(18), diagonals(19), 0)]
    {
        assert!(boards(5, most, min_free).unwrap().next().unwrap().is_ok(), "{most:?}");
        assert!(matches!(boards(5, one_more, min_free), Err(Error::CannotGenerate { .. })));
    }
    assert!(matches!(boards(5, Blocks(0), 6), Err(Error::CannotGenerate { .. })));
    assert!(matches!(boards(2001, Blocks(1), 0), Err(Error::TooLarge { limit: 2000, .. })));
    let stuck = boards(3, Queens(3), 0).unwrap().next().unwrap().unwrap_err().to_string();
    assert!(stuck.ends_with("no further than 2"), "{stuck}");
    assert_eq!(generate(0, RandomModel::AllDiagonals, 0, 1)[0].instance().size(), 0);
}

/// The models of a DIMACS file, by a plain search with unit propagation.
fn count_models(dimacs: &str) -> u128 {
    fn count(mut clauses: Vec<Vec<i64>>, mut unset: u32) -> u128 {
        let with = |clauses: &[Vec<i64>], literals: &[i64]| -> Vec<Vec<i64>> {
            let open = clauses.iter().filter(|own| !own.iter().any(|at| literals.contains(at)));
            open.map(|own| own.iter().copied().filter(|at| !literals.contains(&-at)).collect())
                .collect()
        };
        loop {
            let mut units: Vec<_> =
                clauses.iter().filter(|own| own.len() == 1).map(|own| own[0]).collect();
            units.sort_unstable();
            units.dedup();
            if clauses.iter().any(Vec::is_empty) || units.iter().any(|unit| units.contains(&-unit))
            {
                return 0;
            }
            if units.is_empty() {
                break;
            }
            clauses = with(&clauses, &units);
            unset -= units.len() as u32;
        }
        let Some(clause) = clauses.first() else { return 1 << unset };
        [clause[0], -clause[0]].iter().map(|&at| count(with(&clauses, &[at]), unset - 1)).sum()
    }

    let mut lines = dimacs.lines().skip(1);
    let header: Vec<_> = lines.next().unwrap().split(' ').collect();
    let literals =
        |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<_>>();
    let clauses: Vec<_> =
        lines.map(|line| literals(line).strip_suffix(&[0]).unwrap().to_vec()).collect();
    assert_eq!(header[3], clauses.len().to_string());
    count(clauses, header[2].parse().unwrap())
}

fn dimacs(instance: &Instance) -> String {
    queenside::export(instance, Language::Dimacs).unwrap().to_string()
}

#[test]
fn the_models_of_an_export_are_the_completions() {
    let mut boards: Vec<_> = (0..7).map(|n| Instance::new(n).unwrap()).collect();
    for model in [RandomModel::Queens(2), RandomModel::Blocks(12), RandomModel::Diagonals(3)] {
        boards.extend(generate(7, model, 0, 10).into_iter().map(Generated::into_instance));
    }
    // A further queen may attack another, or stand on a blocked square.
    for index in 7..boards.len() {
        let mut board = boards[index].clone();
        board.add_queen(Square::new(index % 7, index / 7)).unwrap();
        boards.push(board);
    }
    boards[6].exclude(Line::Column, Square::new(0, 2)).unwrap();
    for board in &boards {
        assert_eq!(
            count_models(&dimacs(board)),
            Completer::new(board).count().unwrap(),
            "{board:?}"
        );
    }
}

#[test]
fn a_long_line_has_further_variables_but_no_further_models() {
    let n = 34;
    let planted = [1, 2].map(|seed| queenside::find_random(n, seed).unwrap().unwrap());
    let mut board = Instance::new(n).unwrap();
    for square in (n..n * n).map(|at| Square::new(at / n, at % n)) {
        if !planted.iter().any(|solution| solution.queens().any(|queen| queen == square)) {
            board.block(square).unwrap();
        }
    }
    let text = dimacs(&board);
    assert!(text.contains(&format!("p cnf {} ", n * n + n - 1)));
    assert_eq!(count_models(&text), Completer::new(&board).count().unwrap());
}

#[test]
fn a_large_board_that_is_nearly_full_numbers_only_its_open_rows() {
    let mut board = Instance::new(5000).unwrap();
    assert!(matches!(queenside::export(&board, Language::Opb), Err(Error::TooLarge { .. })));
    for queen in queenside::find_random(5000, 1).unwrap().unwrap().queens().skip(12) {
        board.add_queen(queen).unwrap();
    }
    let text = dimacs(&board);
    assert!(text.contains("p cnf 144 "));
    assert_eq!(count_models(&text), Completer::new(&board).count().unwrap());
    let queen = board.queens().next().unwrap();
    board.block(queen).unwrap();
    assert_eq!(count_models(&dimacs(&board)), 0);
}

#[test]
fn a_report_names_the_method_and_has_the_same_nodes_on_any_threads() {
    let method = |board: &Instance| Completer::new(board).find_with_report().unwrap().method();
    let mut board = Instance::new(40).unwrap();
    assert_eq!(method(&board), Some(CompletionMethod::LocalSearch));
    for (row, column) in (0..3).flat_map(|row| (2..40).map(move |column| (row, column))) {
        board.block(Square::new(row, column)).unwrap();
    }
    assert_eq!(method(&board), Some(CompletionMethod::Matching));
    board.exclude(Line::Row, Square::new(9, 0)).unwrap();
    assert_eq!(method(&board), Some(CompletionMethod::Propagation));

    let mut long_finds = 0;
    for board in generate(20, RandomModel::Diagonals(18), 4, 6) {
        let report = |threads| Completer::new(board.instance()).threads(threads).find_with_report();
        let alone = report(1).unwrap();
        assert_eq!(report(4).unwrap(), alone);
        long_finds += usize::from(alone.reason().is_none() && alone.nodes() > 100_000);
    }
    assert!(long_finds > 0, "no search was long enough to be shared");
}

/// RoundingSat reads the header by this pattern, which the competition has had since 2024.
#[test]
fn opb24_is_opb_with_the_header_of_the_competition() {
    let [classic, model] = [Language::Opb, Language::Opb24].map(|language| {
        queenside::export(&Instance::new(4).unwrap(), language).unwrap().to_string()
    });
    assert!(classic.starts_with("* #variable= 16 #constraint= 30\n"));
    assert!(classic.lines().skip(1).eq(model.lines().skip(1)));
    let header: Vec<_> = model.lines().next().unwrap().split(' ').collect();
    let ["*", "#variable=", "16", "#constraint=", constraints, "#equal=", equal, "intsize=", bits] =
        header[..]
    else {
        panic!("{header:?}")
    };
    let lines = || model.lines().filter(|line| !line.starts_with('*'));
    assert_eq!(constraints, lines().count().to_string());
    assert_eq!(equal, lines().filter(|line| line.contains(" = ")).count().to_string());
    assert!(bits.parse::<u32>().is_ok_and(|bits| bits >= 3), "{bits}");
}
