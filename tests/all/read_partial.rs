//! Partial boards, drawn in random styles, are read exactly or refused. No verdict would show a misreading.

use fastrand::Rng;
use queenside::{BoardReader, Instance, Purpose, ReadError};

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Rows of `.`, `Q` and `X`.
fn random_board(random: &mut Rng) -> Vec<Vec<char>> {
    let n = pick(random, &[3, 4, 4, 5, 6, 8, 9]);
    let mut board = vec![vec!['.'; n]; n];
    if random.u8(..20) == 0 {
        board[pick(random, &[0, n - 1])].fill('X');
    }
    for (mark, count) in [('X', pick(random, &[0, 0, 1, 3])), ('Q', random.usize(..3))] {
        (0..count).for_each(|_| board[random.usize(..n)][random.usize(..n)] = mark);
    }
    board
}

fn draw(board: &[Vec<char>], random: &mut Rng) -> String {
    let n = board.len();
    let separator = pick(random, &["", " ", ",", ", ", ";", "\t", "|", " | "]);
    let empties = ["0", ".", ".", "_", "-", " ", ""];
    let empty = pick(random, &empties[..if separator.trim().is_empty() { 5 } else { 7 }]);
    let queen = if empty == "0" { pick(random, &["1", "Q"]) } else { "Q" };
    let squares = |row: &Vec<char>| {
        let square = |mark: &char| match mark {
            '.' => empty,
            'Q' => queen,
            _ => "X",
        };
        row.iter().map(square).collect::<Vec<_>>()
    };
    let rows = || board.iter().map(|row| squares(row).join(separator));
    let boxed = || board.iter().map(|row| format!("| {} |\n", squares(row).join(" | ")));
    let gap = if separator.is_empty() { " " } else { separator };
    let numbered = |number: &dyn Fn(usize) -> usize| -> String {
        rows().enumerate().map(|(index, row)| format!("{}{gap}{row}\n", number(index))).collect()
    };
    let axis = |first: u8| -> String {
        (0..n as u8).map(|column| format!("{gap}{}", char::from(first + column))).collect()
    };
    let rule = "+---".repeat(n) + "+\n";
    match random.u8(..9) {
        0 => rows().map(|row| row + "\n").collect(),
        1 => format!("My puzzle:\n{}\nGood luck", rows().collect::<Vec<_>>().join("\n")),
        2 => rows().map(|row| format!("[{row}]\n")).collect(),
        3 => boxed().collect(),
        4 => boxed().fold(rule.clone(), |above, row| above + &row + &rule),
        5 => format!("{}|\n{}|\n{}", "| ".repeat(n), "|---".repeat(n), boxed().collect::<String>()),
        6 => numbered(&|index| index + 1),
        7 => axis(b'0') + "\n" + &numbered(&|index| index),
        _ => numbered(&|index| n - index) + &axis(b'a'),
    }
}

fn read(text: &str) -> Result<Vec<Instance>, ReadError> {
    BoardReader::new(text.as_bytes(), Purpose::Complete).map(|item| Ok(item?.1)).collect()
}

#[test]
fn a_partial_drawing_is_read_exactly_or_refused() {
    const BOARDS: usize = 10_000;
    let (mut random, mut exact, mut misread) = (Rng::with_seed(23), 0, Vec::new());
    for _ in 0..BOARDS {
        let board = random_board(&mut random);
        let plain: String = board.iter().map(|row| String::from_iter(row) + "\n").collect();
        let text = draw(&board, &mut random);
        match (read(&text), read(&plain)) {
            (Ok(boards), Ok(meant)) if boards == meant => exact += 1,
            (Ok(boards), _) if !boards.is_empty() => misread.push(text),
            _ => {}
        }
    }
    assert!(misread.is_empty(), "{}: {:#?}", misread.len(), &misread[..misread.len().min(20)]);
    assert!(exact > BOARDS * 9 / 10, "only {exact} were read");
}
