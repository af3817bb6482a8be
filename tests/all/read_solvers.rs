//! What solvers print, and instance files by their own specifications.

use queenside::{BoardReader, Instance, Purpose, ReadError};

fn read(text: &str, purpose: Purpose) -> Result<Vec<Instance>, ReadError> {
    BoardReader::new(text.as_bytes(), purpose).map(|item| item.map(|(_, board)| board)).collect()
}

#[track_caller]
fn solutions(text: &str) -> Vec<Vec<u32>> {
    let boards = read(text, Purpose::Verify).unwrap_or_else(|error| panic!("{text}: {error}"));
    boards.iter().map(|board| board.to_solution().expect(text).columns().to_vec()).collect()
}

#[test]
fn the_answers_of_solvers() {
    for text in [
        "clingo version 5.8.0\nReading from q.lp\nSolving...\nAnswer: 1 (Time: 0.001s)\n\
         queen(1,2) queen(3,1) queen(2,4) queen(4,3)\nAnswer: 2\n\
         queen(1,3) queen(2,1) queen(3,4) queen(4,2)\nSATISFIABLE\n\nModels : 2\nCalls : 1\n",
        "q = [2, 4, 1, 3];\n----------\nq = array1d(1..4, [3, 1, 4, 2]);\n----------\n==========\n",
        "c 16 variables\ns SATISFIABLE\nv -1 2 -3 -4 -5 -6 -7 8 9\nv -10 -11 -12 -13 -14 15 -16 0\n\
         s SATISFIABLE\nv -1 -2 3 -4 5 -6 -7 -8 -9 -10 -11 12 -13 14 -15 -16 0\n",
        "Solution 0, time = 0.001 s\n_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\n\n\
         Solution 1, time = 0.002 s\n_ _ Q _\nQ _ _ _\n_ _ _ Q\n_ Q _ _\n\n\
         Statistics\n  conflicts      : 3\n  solutions found: 2\n",
    ] {
        assert_eq!(solutions(text), [[1, 3, 0, 2], [2, 0, 3, 1]], "{text}");
    }
}

#[test]
fn the_variables_of_an_encoding_are_no_squares() {
    let model = "v -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 17 18 -19 20 0";
    assert_eq!(solutions(model), [[1, 3, 0, 2]]);
}

#[test]
fn instances_by_their_own_specifications() {
    let plain = read("XX..\n....\n...X\n....", Purpose::Complete).unwrap();
    for text in [
        "num(1..4). %* a\nblock(2,2). *% block(1,1). block(1,2). %* b *% block(3,4).",
        "#const n = 4.\nnum(1..n). block(1,1..2). block(n-1,n).",
        "n = 4; /* blocks = [| 2, 2 |]; */ blocks = [| 1, 1 | 1, 2 | 3, 4 |];",
        "n = 4;\nblocks = array2d(1..3, 1..2, [1, 1, 1, 2, 3, 4]);",
        "letting n = 4\nletting blocks = [[1, 1; int(1..2)], [1, 2; int(1..2)], [3, 4; int(1..2)]; int(1..3)]",
    ] {
        assert_eq!(read(text, Purpose::Complete).unwrap(), plain, "{text}");
    }
}

#[test]
fn what_could_change_an_instance_is_never_dropped() {
    for (text, cause) in [
        ("num(1..4). %* block(1,1).", "comment"),
        ("n = 4; /* blocks = [[1, 1]];", "comment"),
        ("num(1..4). block(X,X) :- num(X).", "rule"),
        ("num(1..n).", "`n`"),
        ("num(1..1000000). block(1..1000000,1..1000000).", "up to 20000000"),
    ] {
        let error = read(text, Purpose::Complete).expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_solver_that_finds_no_solution_is_quoted_as_such() {
    for text in ["c parsing\ns UNSATISFIABLE\n", "Solving...\nUNSATISFIABLE\n\nModels : 0\n"] {
        let error = read(text, Purpose::Verify).unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains("no solution"), "{error}");
    }
}

#[test]
fn instances_in_json_may_follow_one_another() {
    let each = [r#"{"n": 4, "blocks": [[0, 1]]}"#, "{\n  \"blocks\": [[2, 3]],\n  \"n\": 5\n}"];
    let apart = each.map(|text| read(text, Purpose::Complete).unwrap()).concat();
    assert_eq!(read(&each.join("\n"), Purpose::Complete).unwrap(), apart);
    assert_eq!(apart.len(), 2);
}
