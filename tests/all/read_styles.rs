//! Right and wrong boards, printed in random styles, are read exactly or refused.

use std::sync::LazyLock;

use fastrand::Rng;
use queenside::{BoardReader, Instance, Marker, Purpose, Square};

/// How many failures a test shows.
const SHOWN: usize = 20;

/// The column of each row's queen.
type Columns = Vec<usize>;

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// How one file prints its boards.
#[derive(Debug)]
struct Style {
    kind: Kind,
    /// The queen and the empty square.
    marks: (&'static str, &'static str),
    brackets: (&'static str, &'static str),
    separator: &'static str,
    base: usize,
    /// `#` stands for the board's number.
    label: &'static str,
    between: &'static str,
    above: &'static str,
    below: &'static str,
    line_end: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    List,
    Table,
    Digits,
    Pairs,
    PairALine,
    Dict,
    Squares,
    Drawing,
    LabelledDrawing,
    Boxed,
    Nested,
    Flat,
}

impl Style {
    fn random(random: &mut Rng) -> Self {
        use Kind::*;
        let kinds = [
            List,
            Table,
            Digits,
            Pairs,
            PairALine,
            Dict,
            Squares,
            Drawing,
            LabelledDrawing,
            Boxed,
            Nested,
            Flat,
        ];
        let marks = [
            ("Q", "."),
            ("Q", "-"),
            ("Q", "_"),
            ("Q", "*"),
            ("Q", "O"),
            ("q", "x"),
            ("1", "0"),
            ("X", "."),
            ("*", "-"),
            ("#", "."),
            ("♛", "·"),
            ("@", "o"),
            ("true", "false"),
            ("1.0", "0.0"),
            ("\x1b[31mQ\x1b[0m", "."),
            ("D", "+"),
            ("●", "○"),
        ];
        let labels = [
            "",
            "",
            "Solution #:",
            "Solution ##",
            "Lösung Nr. # =",
            "解 #：",
            "Board (#)",
            "#.",
            "[#]",
            "No. # ->",
        ];
        let above = [
            "",
            "",
            "Enter the number of queens: \n",
            "N-Queens solver v2.1\n====================\n",
            "$ ./queens\n",
            "Решения:\n\n",
            "2026-12-26 10:15:00 started\n",
            "Solving...\n--------\n",
            "```text\n",
        ];
        let below = [
            "",
            "",
            "Total: 92 solutions\n",
            "Time = 0.001 s\n",
            "done in 10ms\n",
            "real\t0m0.004s\n",
            "```\n",
            "724\n",
        ];
        Self {
            kind: pick(random, &kinds),
            marks: pick(random, &marks),
            brackets: pick(random, &[("[", "]"), ("(", ")"), ("{", "}")]),
            separator: pick(random, &[" ", " ", ", ", ",", "\t", "  ", ";", " | "]),
            base: random.usize(..2),
            label: pick(random, &labels),
            between: pick(
                random,
                &["", "\n", "\n\n", "----------\n", "****************\n", "==\n"],
            ),
            above: pick(random, &above),
            below: pick(random, &below),
            line_end: pick(random, &["\n", "\n", "\r\n", " \n"]),
        }
    }

    fn print(&self, boards: &[Columns]) -> String {
        let mut text = String::from(self.above);
        if self.kind == Kind::Table {
            text += &format!(",{}\n", self.numbers(&(0..boards[0].len()).collect(), ","));
        }
        for (index, board) in boards.iter().enumerate() {
            let label = self.label.replacen("##", "№#", 1).replace('#', &(index + 1).to_string());
            let body = self.print_board(board, index);
            text += &match self.kind {
                Kind::Table => body,
                _ if label.is_empty() => body + self.between,
                _ if body.trim_end().contains('\n') => format!("{label}\n{body}{}", self.between),
                _ => format!("{label} {body}{}", self.between),
            };
        }
        (text + self.below).replace('\n', self.line_end)
    }

    fn numbers(&self, board: &Columns, separator: &str) -> String {
        board
            .iter()
            .map(|column| (column + self.base).to_string())
            .collect::<Vec<_>>()
            .join(separator)
    }

    fn print_board(&self, board: &Columns, index: usize) -> String {
        let n = board.len();
        let (open, close) = self.brackets;
        let squares = |queen: usize| {
            (0..n).map(move |column| if column == queen { self.marks.0 } else { self.marks.1 })
        };
        let row =
            |queen: usize, separator: &str| squares(queen).collect::<Vec<_>>().join(separator);
        let each = |separator: &str, print: &dyn Fn(usize, usize) -> String| {
            board
                .iter()
                .enumerate()
                .map(|(row, &column)| print(row, column))
                .collect::<Vec<_>>()
                .join(separator)
        };
        let base = self.base;
        let is_one_char = self.marks.1.chars().count() == 1;
        let packed = if is_one_char && self.separator == "," { "" } else { self.separator };
        let body = match self.kind {
            Kind::List if self.separator.contains(',') => {
                format!("{open}{}{close}", self.numbers(board, self.separator))
            }
            Kind::List => self.numbers(board, self.separator),
            Kind::Table => format!("{index},{}", self.numbers(board, ",")),
            Kind::Digits => self.numbers(board, if n < 10 { "" } else { " " }),
            Kind::Pairs => format!(
                "[{}]",
                each(", ", &|row, column| format!(
                    "{open}{}, {}{close}",
                    row + base,
                    column + base
                ))
            ),
            Kind::PairALine => each("\n", &|row, column| {
                format!("{}{}{}", row + base, self.separator, column + base)
            }),
            Kind::Dict => format!(
                "{{{}}}",
                each(", ", &|row, column| format!("{}: {}", row + base, column + base))
            ),
            Kind::Squares => {
                each(" ", &|row, column| format!("{}{}", char::from(b'a' + column as u8), n - row))
            }
            Kind::Drawing => each("\n", &|_, queen| row(queen, packed)),
            Kind::LabelledDrawing => {
                let header = self.numbers(&(0..n).collect(), " ");
                format!(
                    "  {header}\n{}",
                    each("\n", &|number, queen| format!("{} {}", number + base, row(queen, " ")))
                )
            }
            Kind::Boxed => {
                let rule = format!("{}+", "+---".repeat(n));
                format!(
                    "{rule}\n{}",
                    each("\n", &|_, queen| format!("| {} |\n{rule}", row(queen, " | ")))
                )
            }
            Kind::Nested => format!(
                "{open}{}{close}",
                each(",\n ", &|_, queen| format!("{open}{}{close}", row(queen, ", ")))
            ),
            Kind::Flat => each(" ", &|_, queen| row(queen, " ")),
        };
        body + "\n"
    }
}

/// For each size to 12, all its solutions or a few hundred.
static SOLUTIONS: LazyLock<Vec<Vec<Columns>>> = LazyLock::new(|| {
    let to_columns = |solution: queenside::Solution| {
        solution.columns().iter().map(|&column| column as usize).collect()
    };
    let of_size = |n: usize| {
        let step = if n > 10 { 40 } else { 1 };
        queenside::solutions(n.max(1)).unwrap().step_by(step).map(to_columns).collect()
    };
    (0..=12).map(of_size).collect()
});

fn random_boards(random: &mut Rng) -> Vec<Columns> {
    let n = random.usize(4..=12);
    let board = |random: &mut Rng| {
        let mut columns = SOLUTIONS[n][random.usize(..SOLUTIONS[n].len())].clone();
        match random.u8(..6) {
            0 => columns.swap(random.usize(..n), random.usize(..n)),
            1 => columns[random.usize(..n)] = random.usize(..n),
            _ => {}
        }
        columns
    };
    (0..random.usize(1..6)).map(|_| board(random)).collect()
}

fn instance(columns: &Columns) -> Instance {
    let mut board = Instance::new(columns.len()).unwrap();
    for (row, &column) in columns.iter().enumerate() {
        board.add_queen(Square::new(row, column)).unwrap();
    }
    board
}

/// A wrong board may lack both its first and its last column, and then does not show its base.
fn is_read_exactly(read: &Instance, printed: &Columns) -> bool {
    let shows_base = printed.contains(&0) && printed.contains(&(printed.len() - 1));
    // An `x` is a blocked square, which is all the same on a full board.
    let has_same_queens = read.queens().eq(instance(printed).queens());
    let is_still_wrong = !shows_base && read.to_solution().is_none();
    read.size() == printed.len() && (has_same_queens || is_still_wrong)
}

#[test]
fn boards_in_any_style_are_read_exactly_or_refused() {
    const FILES: u64 = 4000;
    let mut refusals = Vec::new();
    let mut misreadings = Vec::new();
    for seed in 0..FILES {
        let random = &mut Rng::with_seed(seed);
        let boards = random_boards(random);
        let text = Style::random(random).print(&boards);
        match BoardReader::new(text.as_bytes(), Purpose::Verify).collect::<Result<Vec<_>, _>>() {
            Ok(read)
                if read.len() == boards.len()
                    && read
                        .iter()
                        .zip(&boards)
                        .all(|(read, printed)| is_read_exactly(&read.1, printed)) => {}
            Ok(read) => {
                let sizes: Vec<usize> = read.iter().map(|(_, board)| board.size()).collect();
                misreadings.push(format!("seed {seed}, as boards of sizes {sizes:?}:\n{text}"));
            }
            Err(error) => refusals.push(format!("seed {seed}: {error}\n{text}")),
        }
    }
    misreadings.sort_by_key(String::len);
    refusals.sort_by_key(String::len);
    assert!(
        misreadings.is_empty(),
        "{} misread, as\n{}",
        misreadings.len(),
        misreadings[..misreadings.len().min(SHOWN)].join("\n")
    );
    // A reader that refused everything would be safe, and of no use.
    assert!(
        refusals.len() as u64 <= FILES / 200,
        "{} refused, as\n{}",
        refusals.len(),
        refusals[..SHOWN].join("\n")
    );
}

#[test]
fn a_file_that_lost_a_part_of_a_board_does_not_pass() {
    let mut passed = Vec::new();
    for seed in 0..4000 {
        let random = &mut Rng::with_seed(seed);
        let n = random.usize(4..=6);
        let mut boards = SOLUTIONS[n].clone();
        // All solutions, and one board more, which is wrong and then damaged.
        let place = random.usize(..=boards.len());
        let mut wrong = boards[0].clone();
        wrong.swap(0, 1);
        assert!(instance(&wrong).to_solution().is_none());
        boards.insert(place, wrong.clone());

        let style = Style::random(random);
        let whole = style.print_board(&wrong, place).replace('\n', style.line_end);
        let mut damaged: Vec<char> = whole.chars().collect();
        let at = random.usize(..whole.trim_end().chars().count());
        match random.u8(..3) {
            0 => drop(damaged.drain(at..=at)),
            1 => damaged[at] = pick(random, &['?', 'l', 'Z', '%', ' ']),
            _ => damaged.insert(at, pick(random, &['?', 'l', '7', '\n'])),
        }
        let text = style.print(&boards).replace(&whole, &String::from_iter(damaged));
        let reader = BoardReader::new(text.as_bytes(), Purpose::Verify).size(n);
        if Marker::new().all(true).mark(reader).finish().passed() {
            passed.push(format!("seed {seed}:\n{text}"));
        }
    }
    passed.sort_by_key(String::len);
    assert!(
        passed.is_empty(),
        "{} passed, as\n{}",
        passed.len(),
        passed[..passed.len().min(SHOWN)].join("\n")
    );
}
