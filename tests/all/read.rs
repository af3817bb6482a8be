//! Reading boards and instances as people save, type and paste them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queenside::format::{Base, Diagonals, Needs};
use queenside::{BoardReader, BoardWriter, Format, Instance, Purpose, ReadError, Square};

fn read(reader: BoardReader<'_>) -> Result<Vec<Instance>, ReadError> {
    reader.map(|item| item.map(|(_, board)| board)).collect()
}

fn text_of(boards: &[Instance], format: Format, base: Base) -> std::io::Result<Vec<u8>> {
    let mut writer = BoardWriter::new(Vec::new(), format).base(base);
    boards.iter().try_for_each(|board| writer.write_instance(board))?;
    writer.finish()
}

/// The boards as rows, with `/` between rows and a space between boards.
#[track_caller]
fn rows(reader: BoardReader<'_>) -> String {
    let text = text_of(&read(reader).unwrap(), Format::Rows, Base::Zero).unwrap();
    String::from_utf8(text).unwrap().trim_end().replace("\n\n", " ").replace('\n', "/")
}

fn shown(text: &str) -> BoardReader<'_> {
    BoardReader::new(text.as_bytes(), Purpose::Show)
}

const FIRST: &str = ".Q../...Q/Q.../..Q.";

#[test]
fn every_full_board_that_is_written_reads_back() {
    let lists = (1..=7).map(|n| queenside::solutions(n).unwrap().collect::<Vec<_>>());
    for list in
        lists.chain([10, 26, 300].map(|n| {
            (0..3).map(|seed| queenside::find_random(n, seed).unwrap().unwrap()).collect()
        }))
    {
        let boards: Vec<_> = list.iter().map(Instance::from).collect();
        for (&format, base) in
            Format::ALL.iter().flat_map(|format| [(format, Base::Zero), (format, Base::One)])
        {
            let Ok(text) = text_of(&boards, format, base) else {
                assert!(format == Format::Squares && boards[0].size() > 26);
                continue;
            };
            assert!(
                read(BoardReader::new(&text[..], Purpose::Show)).unwrap() == boards,
                "{format}, {:?}",
                list.first()
            );
        }
    }
}

#[test]
fn a_line_longer_than_the_buffer_reads_back() {
    let board = [Instance::from(&queenside::find_random(100_000, 1).unwrap().unwrap())];
    for format in [Format::Columns, Format::Jsonl, Format::Fen] {
        let text = text_of(&board, format, Base::One).unwrap();
        assert!(read(BoardReader::new(&text[..], Purpose::Verify)).unwrap() == board, "{format}");
    }
}

#[test]
fn one_board_in_the_ways_that_people_write_it() {
    let texts = [
        "1 3 0 2",
        "2,4,1,3",
        "1;3;0;2",
        "1,3,0,2,,\n,,,,,",
        "1\t3\t0\t2",
        "[1, 3, 0, 2]",
        "(2, 4, 1, 3)",
        "{1,3,0,2}",
        "[[1 3\n 0 2]]",
        "\"1\",\"3\",\"0\",\"2\"",
        "1\n3\n0\n2",
        "1.0 3.0 0.0 2.0",
        "1302",
        "解１：［１，３，０，２］",
        "1\u{200b} 3 0 2",
        "a,b,c,d\n-,-,-,-\n1,3,0,2",
        "r0  r1  r2  r3\n--  --  --  --\n1   3   0   2",
        "Array\n(\n    [0] => 1\n    [1] => 3\n    [2] => 0\n    [3] => 2\n)",
        "Queen(row=0, col=1)\nQueen(row=1, col=3)\nQueen(row=2, col=0)\nQueen(row=3, col=2)",
        "[(0,1),(1,3),(2,0),(3,2)]",
        "{0: 1, 1: 3, 2: 0, 3: 2}",
        "array([1., 3., 0., 2.])",
        "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]",
        "[1] 2 4 1 3",
        "[[1]]\n[1] 2 4 1 3",
        "     [,1] [,2] [,3] [,4]\n[1,]    2    4    1    3",
        "Solution 2/2 (n=4): (1, 3, 0, 2)",
        "[1, 3, 0, 2] (after 111 steps)",
        "Qs = [1-2, 2-4, 3-1, 4-3]",
        "((0 . 1) (1 . 3) (2 . 0) (3 . 2))",
        "[[.Q.., ...Q, Q..., ..Q.]]",
        ",Q,,\n,,,Q\nQ,,,\n,,Q,",
        "  a b c d\n4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .",
        "1 3 0 2\nSegmentation fault",
        "q = [2, 4, 1, 3];\n----------\n==========",
        "Solution 1: [1, 3, 0, 2]",
        "b4 d3 a2 c1",
        "A2, B4, C1, D3",
        "Qb4 Qd3 Qa2 Qc1",
        "b4\nd3\na2\nc1",
        "1Q2/3Q/Q3/2Q1 w - - 0 1",
        "1q2/3q/q3/2q1",
        ".Q..\n...Q\nQ...\n..Q.",
        ". q . .\n. . . q\nq . . .\n. . q .",
        "_ ♛ _ _\n_ _ _ ♛\n♕ _ _ _\n_ _ ♕ _",
        "-Q--\n---Q\nQ---\n--Q-",
        "* Q * *\n* * * Q\nQ * * *\n* * Q *",
        "+Q++\n+++Q\nQ+++\n++Q+",
        "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
        "0100\n0001\n1000\n0010",
        "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
        "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
        "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
        "Output: [[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]",
        "['.Q..', '...Q', 'Q...', '..Q.']",
        "[\n [\".Q..\",\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"]\n]",
        "[\"0100\",\"0001\",\"1000\",\"0010\"]",
        "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']",
        "Solution 1\n. Q . . \n. . . Q \nQ . . . \n. . Q . \n----------\n==========",
        "+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   | Q |\n| Q |   |   |   |\n|   |   | Q |   |\n+---+---+---+---+",
        "┌─┬─┬─┬─┐\n│ │♛│ │ │\n│ │ │ │♛│\n│♛│ │ │ │\n│ │ │♛│ │\n└─┴─┴─┴─┘",
        "| |Q| | |\n|---|---|---|---|\n| | | |Q|\n|Q| | | |\n| | |Q| |",
        "queen(1,2) queen(2,4) queen(3,1) queen(4,3)",
        "letting n = 4\nletting init = [[0, 1], [1, 3], [2, 0], [3, 2]]",
    ];
    for text in texts {
        let saved = [
            format!("{text}\n"),
            text.to_string(),
            format!("// pasted\n```text\n{text}\n```\n"),
            format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            format!("\n  {} \n\n", text.replace('\n', " \n\n  ")),
            format!("# made by hand\nThe 4-queens problem\n\n{text}\n"),
        ];
        for text in saved {
            assert_eq!(
                read(shown(&text)).map(|boards| boards.len()).map_err(|error| error.to_string()),
                Ok(1),
                "{text:?}"
            );
            assert_eq!(rows(shown(&text)), FIRST, "{text:?}");
        }
        let utf16: Vec<_> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(rows(BoardReader::new(&utf16[..], Purpose::Show)), FIRST);
    }
}

#[test]
fn a_header_that_is_out_of_order_is_refused_until_it_is_named_as_one() {
    for header in ["r2,r0,r3,r1", "r3,r2,r1,r0", "c,a,d,b", "d,c,b,a,name"] {
        let text = format!("{header}\n1,3,0,2\n");
        let refusal = read(BoardReader::new(text.as_bytes(), Purpose::Verify)).unwrap_err();
        let names_the_flag =
            matches!(refusal, ReadError::Text { line: 1, needs: Some(Needs::Header), .. });
        assert!(names_the_flag, "{header}: {refusal}");
        assert_eq!(rows(shown(&text).header(true)), FIRST);
    }
}

#[test]
fn given_pairs_may_stand_in_a_fence_of_markdown() {
    let text = "```csv\nrow,column\n0,1\n2,0\n```\n";
    let reader = BoardReader::new(text.as_bytes(), Purpose::Complete).size(4);
    assert_eq!(rows(reader), ".Q../..../Q.../....");
    let labelled = "Löcher:\n```\n0,1\n2,0\n```\n";
    assert!(read(BoardReader::new(labelled.as_bytes(), Purpose::Complete).size(4)).is_err());
}

#[test]
fn a_crowded_drawing_whose_size_is_a_square_is_not_read_as_a_board_a_row() {
    let mut random = fastrand::Rng::with_seed(3);
    for n in [16, 25, 36] {
        for crowded_rows in [1, 2, n / 2, n] {
            let mut board = Instance::new(n).unwrap();
            for row in (0..crowded_rows).flat_map(|row| std::iter::repeat_n(row, n.isqrt())) {
                board.add_queen(Square::new(row, random.usize(..n))).unwrap();
            }
            let boards = [board];
            for format in [Format::Grid, Format::Rows, Format::Leetcode] {
                let text = text_of(&boards, format, Base::Zero).unwrap();
                let again = read(BoardReader::new(&text[..], Purpose::Show)).unwrap();
                assert!(again == boards, "n = {n}, {crowded_rows} rows, {format}");
            }
        }
    }
}

#[test]
fn boards_of_one_square() {
    assert_eq!(rows(shown("Solution 1:\nQ\n")), "Q");
    assert_eq!(rows(shown("[0]\n[0]\n")), "Q Q");
}

#[test]
fn a_list_is_on_the_line_of_its_bracket() {
    let text = "[\n [\n  1, 3,\n  0, 2\n ],\n [\n  2, 0,\n  3, 1\n ]\n]";
    assert_eq!(shown(text).map(|item| item.unwrap().0).collect::<Vec<_>>(), [2, 6]);
}

#[test]
fn a_file_has_one_base() {
    assert_eq!(rows(shown("1 1 2\n1 2 3\n")), "Q../Q../.Q. Q../.Q./..Q");
    assert_eq!(rows(shown("1 1 2\n0 1 2\n")), ".Q./.Q./..Q Q../.Q./..Q");
    assert_eq!(rows(shown("? 1 -1").base(Base::One)), ".../Q../...");
    assert_eq!(rows(shown(". . .")), ".../.../...");
    let verdicts = read(BoardReader::new(&b"1 3 0 2\n2 4 1 3\n"[..], Purpose::Verify)).unwrap();
    assert_eq!(
        verdicts.iter().map(|board| board.verify().unwrap().is_solution()).collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn each_instance_format_has_its_own_base() {
    let blocked = "X.../..../...X/....";
    for text in [
        "letting n = 4\nletting blocks = [[1,1],\n[3,4],\n]",
        "language ESSENCE' 1.0\n$ a comment\nLETTING N be 4 letting blocks be [[1, 1], [3, 4]]",
        "% data\nblocks = [[1,1],[3,4]];\nn = 4;",
        "{\n \"n\": 4,\n \"blocks\": [[0, 0], [2, 3]]\n}",
        "num(1). num(2).\nnum(3). num(4). % rows\nblock(1,1).\nblock(3, 4).",
        "num(1..4). block(1,1). block(3,4).",
        "#...\n....\n...x\n....",
    ] {
        assert_eq!(rows(shown(text)), blocked, "{text:?}");
    }
    let all_three =
        "n = 4 init = [[1, 1]] blocks = [[1, 1]] numdiags = 3 diags = [[5, 1], [1, 0], [3, 1]]";
    assert_eq!(rows(shown(all_three).diagonals(Diagonals::First(2))), "X.X./.Q.X/...X/..X.");
    assert_eq!(rows(shown(all_three).diagonals(Diagonals::All)), "X.XX/.QXX/.X.X/X.X.");
    assert_eq!(
        rows(shown("c5").size(8)),
        "......../......../......../..Q...../......../......../......../........"
    );
}

#[test]
fn a_bad_or_ambiguous_text_names_its_line_and_cause() {
    let cases = [
        (".Q..\n...Q\nQ..\n..Q.", 3, "row has 3 squares, but the rows above have 4", None),
        (".Q..\r\n...Q\r\n", 2, "ends after 2 rows", None),
        ("[[\".Q..\",\"...Q\"],[\"Q...\",\"..Q.\"]]", 1, "ends after 2 rows", None),
        ("[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]", 1, "`]`", None),
        (".Q..\n..KQ\n", 2, "`..KQ` could be a damaged board", None),
        (" Q\n   Q\nQ\n  Q", 1, "one square", None),
        ("XQXX\nXXXQ\nQXXX\nXXQX", 1, "no empty square", Some(Needs::Marks)),
        ("1 3 O 2\n2 0 3 1\n", 1, "damaged board", None),
        ("Dear reader,\nhello\n", 1, "fits no", None),
        ("#DIV/0!,3,0,2\n2,0,3,1", 1, "damaged board", None),
        ("1,3,0,2\n,2,0,3,1", 2, "size 5, or padding", Some(Needs::Size)),
        ("hello", 1, "fits no", None),
        ("[1, 3, 0", 1, "closing bracket", None),
        ("1.5 3.0 0.0 2.0", 1, "no whole number", None),
        ("..*.\n....\n*...\n....", 1, "`*` could be a queen, a blocked", Some(Needs::Marks)),
        ("[0, 2, ..., 7, 9]", 1, "left a part out", None),
        ("1 -3 0 2", 1, "no whole number", None),
        ("[(0,1),(1,3),(2,0),(3,2)]", 1, "do not show the size", Some(Needs::Size)),
        ("1\n3\n0 2\n", 3, "`0 2` names a square", None),
        ("2 0 0 0", 1, "as `.`", None),
        ("2 4 0 3", 1, "both 0 and 4", None),
        ("1 9 0 2", 1, "off a board of size 4", None),
        ("\n. 3 . 1", 2, "from 0 or from 1", Some(Needs::Base)),
        ("b4 d5", 1, "size", Some(Needs::Size)),
        ("1Q2/3Q/Q2/2Q1", 1, "3 squares", None),
        ("1Q2/3Q/Q3", 1, "3 rows", None),
        ("n = 4\ndiags = [[1, 0]]", 2, "how many", Some(Needs::Diagonals)),
        ("n = 4\nnumdiags = 2\ndiags = [[1, 0]]", 2, "lists 1", None),
        ("n = 4\nqueens = [[1, 0]]", 2, "`queens` is not a key", None),
        ("n = 4\nn = 5", 2, "`n` is repeated", None),
        ("n = 4\nblocks = [[1, 1],\n[0, 1]]", 3, "counted from 1", None),
        ("n = 4\ninit = [[1, 4]]", 2, "off a board", None),
        ("n = 4\ninit = [[1, 1], [1, 1]]", 2, "twice", None),
        ("letting init = [[1, 1]]", 1, "`n` is missing", Some(Needs::Size)),
        ("num(1..4).\nwall(1,1).", 2, "`wall` is not a predicate", None),
        ("num(1).\nnum(3).", 2, "gap", None),
        ("n = 99999999999999999999;", 1, "up to n = 1000000", None),
        ("num(1..1000000000).", 1, "up to n = 1000000", None),
        ("99999999999999Q/Q", 1, "up to n = 1000000000", None),
    ];
    let mut surprises = Vec::new();
    for (text, expected_line, expected, expected_needs) in cases {
        match read(BoardReader::new(text.as_bytes(), Purpose::Complete)) {
            Err(ReadError::Text { line, cause, needs, .. })
                if (line, needs) == (expected_line, expected_needs) && cause.contains(expected) => {
            }
            other => surprises.push(format!("{text:?} gave {other:?}")),
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
fn a_failed_read_is_no_end_of_the_text() {
    struct Broken;
    impl std::io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::Other.into())
        }
    }
    let input = std::io::Read::chain(&b"1 3 0 2\n"[..], Broken);
    assert!(matches!(read(BoardReader::new(input, Purpose::Verify)), Err(ReadError::Io(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn any_board_is_verified_and_reads_back_from_any_format_that_takes_it(n in 2..8usize, marks in vec((0..8u8, 0..8usize, 0..8usize), 0..9)) {
        let mut board = Instance::new(n).unwrap();
        let squares: std::collections::BTreeMap<_, _> = marks.iter().map(|&(kind, row, column)| (Square::new(row % n, column % n), kind)).collect();
        for (square, kind) in squares {
            if kind == 0 { board.block(square).unwrap() } else { prop_assert!(board.add_queen(square).unwrap()) }
        }
        let queens: Vec<_> = board.queens().collect();
        let pairs = queens.iter().flat_map(|a| queens.iter().filter(move |&b| a < b && a.line_to(*b).is_some())).count();
        let verdict = board.verify().unwrap();
        prop_assert_eq!((verdict.attacking_pairs(), verdict.is_solution()), (pairs as u128, pairs == 0 && queens.len() == n));

        for &format in Format::ALL {
            let Ok(text) = text_of(std::slice::from_ref(&board), format, Base::Zero) else {
                prop_assert!(![Format::Grid, Format::Rows, Format::Leetcode].contains(&format));
                continue;
            };
            let again = read(BoardReader::new(&text[..], Purpose::Show).base(Base::Zero).size(n)).map_err(|error| error.to_string());
            prop_assert_eq!(again, Ok(vec![board.clone()]), "{}", format);
        }
    }
}

#[test]
fn pairs_are_read_in_the_order_that_the_text_names() {
    let by_column = [(0, 2), (1, 0), (2, 3), (3, 1)];
    let by_row = [(0, 1), (1, 3), (2, 0), (3, 2)];
    let styles = [
        ("col,row\r\n", "A,B\r\n", "", by_column),
        ("Column\tRow\n------\t---\n\n", "A\tB\n", "", by_column),
        ("col_index;row_index\r", "A;B\r", "", by_column),
        ("Queens (column, row): [", "(A, B), ", "]", by_column),
        ("", "Column A: row B\n", "", by_column),
        ("Rows and columns\n", "The queen of column A stands in row B\n", "", by_column),
        ("[", r#"{"col": A, "row": B},"#, "]", by_column),
        ("[\n", "  {\n    \"column\": A,\n    \"row\": B\n  },\n", "]\n", by_column),
        ("row,col\n", "A,B\n", "", by_row),
        ("One per column, in each row\n", "(A, B)\n", "", by_row),
        ("Columns and rows\n", "Row A: column B\n", "", by_row),
        ("[", r#"{"row": A, "col": B},"#, "]", by_row),
    ];
    for (before, queen, after, pairs) in styles {
        let write =
            |(a, b): (u8, u8)| queen.replace('A', &a.to_string()).replace('B', &b.to_string());
        let text = format!("{before}{}{after}", pairs.map(write).concat());
        assert_eq!(rows(shown(&text)), FIRST, "{text}");
    }
    // The flags say the same as the text, and do not undo it.
    let text = "col,row\n0,2\n1,0\n2,3\n3,1\n";
    assert_eq!(rows(shown(text).transpose(true)), FIRST);
    assert_eq!(rows(shown(text).header(true)), FIRST);
}

#[test]
fn a_lone_square_of_any_file_is_a_square() {
    for (column, file) in ('a'..='z').enumerate() {
        for text in [format!("{file}18"), format!("{}18\r\n", file.to_ascii_uppercase())] {
            let boards =
                read(BoardReader::new(text.as_bytes(), Purpose::Complete).size(26)).unwrap();
            assert_eq!(Vec::from_iter(boards[0].queens()), [Square::new(8, column)], "{text}");
        }
    }
}

#[test]
fn a_drawing_of_size_1_reads_back_whatever_its_square_holds() {
    for (mark, boxed) in [(".", "|   |"), ("Q", "| Q |"), ("X", "| X |")] {
        for text in [mark.into(), format!("[[\"{mark}\"]]"), format!("-----\n{boxed}\n-----\n")] {
            assert_eq!(rows(shown(&text)), mark, "{text}");
        }
    }
}
