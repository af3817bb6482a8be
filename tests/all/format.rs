//! The seven formats, byte for byte.

use queenside::format::{Base, Diagonals};
use queenside::{Board, BoardWriter, Format, Purpose, Solution};

fn written(solutions: impl IntoIterator<Item = Solution>, format: Format, base: Base) -> String {
    let mut writer = BoardWriter::new(Vec::new(), format).base(base);
    solutions.into_iter().for_each(|solution| writer.write(&solution).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn list(n: usize, format: Format) -> String {
    written(queenside::solutions(n).unwrap(), format, Base::Zero)
}

/// Odd columns and then even ones, which is a solution unless n is 2 or 3 modulo 6.
fn staircase(n: u32) -> Solution {
    Solution::new((1..n).step_by(2).chain((0..n).step_by(2)).collect::<Vec<_>>()).unwrap()
}

#[test]
fn four_queens_in_each_format() {
    assert_eq!(list(4, Format::Rows), ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
    assert_eq!(
        list(4, Format::Leetcode).trim_end(),
        r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#
    );
    assert_eq!(list(4, Format::Jsonl), "[1,3,0,2]\n[2,0,3,1]\n");
    assert_eq!(list(4, Format::Columns), "1 3 0 2\n2 0 3 1\n");
    assert_eq!(list(4, Format::Squares), "b4 d3 a2 c1\nc4 a3 d2 b1\n");
    assert_eq!(list(4, Format::Fen), "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n");
    assert_eq!(list(1, Format::Grid), "-----\n| Q |\n-----\n");
}

#[test]
fn one_empty_board_differs_from_no_board() {
    assert_eq!(
        Format::ALL.iter().map(|&format| list(0, format)).collect::<Vec<_>>(),
        ["-\n", "", "[[]]\n", "[]\n", "\n", "\n", "\n"]
    );
    assert_eq!(
        Format::ALL.iter().map(|&format| list(3, format)).collect::<Vec<_>>(),
        ["", "", "[]\n", "", "", "", ""]
    );
}

#[test]
fn boards_of_any_size_equal_the_plain_rendering() {
    for n in (4..140).filter(|n| ![2, 3].contains(&(n % 6))).chain([32]) {
        let solution =
            if n == 32 { queenside::solutions(32).unwrap().next().unwrap() } else { staircase(n) };
        let write = |format, base| written([solution.clone()], format, base);
        let joined = |separator, text: &dyn Fn(u32, u32) -> String| {
            solution
                .columns()
                .iter()
                .zip(0..)
                .map(|(&column, row)| text(row, column))
                .collect::<Vec<_>>()
                .join(separator)
        };
        for (base, first) in [(Base::Zero, 0), (Base::One, 1)] {
            assert_eq!(
                write(Format::Columns, base),
                joined(" ", &|_, column| (column + first).to_string()) + "\n"
            );
            assert_eq!(
                write(Format::Jsonl, base),
                format!("[{}]\n", joined(",", &|_, column| (column + first).to_string()))
            );
            assert_eq!(write(Format::Rows, base), solution.to_rows().join("\n") + "\n");
        }
        assert_eq!(write(Format::Grid, Base::Zero), format!("{solution}\n"));
        assert_eq!(
            write(Format::Leetcode, Base::Zero),
            format!("[{:?}]\n", solution.to_rows()).replace(' ', "")
        );
        let gap = |squares: u32| if squares == 0 { String::new() } else { squares.to_string() };
        assert_eq!(
            write(Format::Fen, Base::Zero),
            joined("/", &|_, column| format!("{}Q{}", gap(column), gap(n - 1 - column))) + "\n"
        );
        if n <= 26 {
            let square = |row, column| format!("{}{}", char::from(b'a' + column as u8), n - row);
            assert_eq!(write(Format::Squares, Base::Zero), joined(" ", &square) + "\n");
        }
    }
}

#[test]
fn squares_end_with_the_alphabet() {
    assert!(Format::Squares.check_size(26).is_ok() && Format::Squares.check_size(27).is_err());
    let mut writer = BoardWriter::new(Vec::new(), Format::Squares);
    assert_eq!(writer.write(&staircase(28)).unwrap_err().kind(), std::io::ErrorKind::InvalidInput);
    assert!(writer.finish().unwrap().is_empty());
}

#[test]
fn a_write_that_fails_in_the_last_flush_is_an_error() {
    let mut too_short = [0; 4];
    let mut writer = BoardWriter::new(&mut too_short[..], Format::Columns);
    writer.write(&staircase(4)).unwrap();
    assert!(writer.finish().is_err());
}

#[test]
fn a_huge_board_is_displayed_as_it_goes() {
    use std::io::Write;

    for board in [Board::new(usize::MAX), Board::from(&staircase(1_000_000))] {
        let mut start = [0; 100];
        assert!(write!(&mut start[..], "{board}").is_err(), "it does not fit");
        assert_eq!(start, [b'-'; 100]);
    }
}

#[test]
fn boards_and_options_parse() {
    let first = Solution::new([1, 3, 0, 2]).unwrap();
    for text in ["2 4 1 3", "b4 d3 a2 c1", "(0, 1) (1, 3) (2, 0) (3, 2)", &first.to_string()] {
        assert_eq!(text.parse::<Solution>().unwrap(), first);
        assert_eq!(text.parse::<Board>().unwrap().to_solution().unwrap(), first);
    }
    for squares in ["b4 d5", "a1", "a1 b3 c5 h2"] {
        assert_eq!(squares.parse::<Board>().unwrap().size(), 8);
    }
    for (text, cause) in
        [("", "no board"), ("1 3 0 2\n2 0 3 1", "second"), ("b4 j9", "size"), ("X.\n..", "blocked")]
    {
        assert!(text.parse::<Board>().unwrap_err().to_string().contains(cause), "{text}");
    }
    assert!("a1 b2".parse::<Board>().is_err() && "0 1 2 3".parse::<Solution>().is_err());

    assert_eq!(("1".parse(), "Show".parse()), (Ok(Base::One), Ok(Purpose::Show)));
    assert_eq!(["3", "ALL"].map(str::parse), [Ok(Diagonals::First(3)), Ok(Diagonals::All)]);
    assert!("2".parse::<Base>().is_err() && "some".parse::<Diagonals>().is_err());
}
