//! Right output passes in any layout, and never passes once one board or list in it is damaged.

use fastrand::Rng;
use queenside::numbers::{Options, OrderMarker};
use queenside::{BoardReader, Marker, Purpose};

const FILES: u64 = 6000;
/// How many failures a test shows.
const SHOWN: usize = 12;

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

#[track_caller]
fn assert_none(what: &str, mut texts: Vec<String>) {
    texts.sort_by_key(String::len);
    assert!(
        texts.is_empty(),
        "{} {what}, as\n{}",
        texts.len(),
        texts[..texts.len().min(SHOWN)].join("\n")
    );
}

/// A board as a program holds it, which may be wrong in any way: a value for each row, and the
/// number of squares that it draws in each.
#[derive(Clone, Debug)]
struct Board {
    columns: Vec<i64>,
    widths: Vec<usize>,
}

impl Board {
    fn is_solution(&self) -> bool {
        let in_base = |base: i64| {
            let columns: Option<Vec<u32>> =
                self.columns.iter().map(|&column| (column - base).try_into().ok()).collect();
            columns.is_some_and(|columns| queenside::Solution::new(columns).is_ok())
        };
        in_base(0) || in_base(1)
    }

    /// Damages it so that it is no solution of its old size.
    fn damage(&mut self, random: &mut Rng, is_drawn: bool) {
        let (n, whole) = (self.columns.len(), self.clone());
        let row = random.usize(..n);
        let mut junk = random.fork();
        let mut junk = || pick(&mut junk, &[-1, -1, 0, n as i64, 99, -7, 32767, 1_000_000_007]);
        match random.u8(..10) {
            0 => self.columns[row] = junk(),
            1 => self.columns.fill(junk()),
            2 => self.columns.fill_with(junk),
            3 => self.columns[row..].fill(junk()),
            4 => self.columns.swap(row, random.usize(..n)),
            5 => self.columns = (0..n as i64).collect(),
            6 => drop(self.columns.remove(row)),
            7 => self.columns.truncate(row.max(1)),
            8 if is_drawn => self.widths[row] = pick(random, &[n - 1, n + 1, n - 2, 2]),
            _ => self.columns.insert(random.usize(..=n), pick(random, &[-1, 0, 1, n as i64])),
        }
        if self.is_solution() && self.columns.len() == n && self.widths == whole.widths {
            *self = whole;
            self.damage(random, is_drawn);
        }
    }
}

/// How a program prints a board. In the patterns, `R` is the row, `C` the column, `S` the square, and
/// `D` the drawing of the row.
#[derive(Clone, Copy, Debug)]
struct Layout {
    open: &'static str,
    row: &'static str,
    between: &'static str,
    close: &'static str,
}

const LAYOUTS: &[[&str; 4]] = &[
    ["", "C", " ", ""],
    ["", "C", ",", ""],
    ["", "C\t", "", ""],
    ["[", "C", ", ", "]"],
    ["(", "C", " ", ")"],
    ["[ ", "C", " ", " ] in 0.02 s"],
    ["", "C", " -> ", ""],
    ["| ", "C", " | ", " |"],
    ["", "C", "\n", "\n"],
    ["[", "np.int64(C)", ", ", "]"],
    ["[", "(R, C)", ", ", "]"],
    ["", "(R,C)", "", ""],
    ["", "R-C", ", ", ""],
    ["{", "R: C", ", ", "}"],
    ["", "q[R]=C", " ", ""],
    ["", "queen(R,C)", " ", ""],
    ["", "R C", "\n", "\n"],
    ["", "Row R: column C", "\n", ""],
    ["", "Queen R at (R, C)", "\n", "\n"],
    ["", "S", " ", ""],
    ["", "D", "\n", ""],
    ["", "D", "\n", "\n"],
    ["", "D", "\n\n", "\n\n"],
    ["", "| D |", "\n", "\n-----------"],
    ["", "R  D", "\n", "\n"],
    ["", "[D]", "\n", ""],
    ["[", "[D]", ",\n ", "]"],
    ["[", "\"D\"", ", ", "]"],
];

#[derive(Debug)]
struct Style {
    layout: Layout,
    base: i64,
    /// The queen, the empty square, and what stands between squares.
    marks: [&'static str; 3],
    /// `#` stands for the board's number.
    label: &'static str,
    above: &'static str,
    below: &'static str,
}

impl Style {
    fn random(random: &mut Rng) -> Self {
        let [open, row, between, close] = pick(random, LAYOUTS);
        let marks = [
            ["Q", ".", " "],
            ["Q", ".", ""],
            ["1", "0", " "],
            ["Q", "-", "\t"],
            ["*", "_", " "],
            ["Q", "0", ", "],
            ["X", "O", " "],
        ];
        Self {
            layout: Layout { open, row, between, close },
            base: if row.starts_with("queen") { 1 } else { random.i64(0..2) },
            marks: pick(random, &marks),
            label: match row.starts_with("queen") {
                true => "Answer: #\n",
                false => pick(
                    random,
                    &["", "", "Solution #: ", "Solution #\n", "#) ", "Result: ", "Lösung #:\n"],
                ),
            },
            above: pick(random, &["", "Enter n: \n", "N-Queens\n========\n"]),
            below: pick(random, &["", "Done in 0.5 s\n", "Total: 92\n"]),
        }
    }

    fn is_drawn(&self) -> bool {
        self.layout.row.contains('D')
    }

    fn row(&self, board: &Board, row: usize) -> String {
        let (n, column) = (board.widths.len() as i64, board.columns[row]);
        let [queen, empty, between] = self.marks;
        let width = *board.widths.get(row).unwrap_or(&board.widths[0]) as i64;
        let squares: Vec<&str> =
            (0..width).map(|square| if square == column { queen } else { empty }).collect();
        let file = char::from(b'`' + (column + 1).clamp(0, 26) as u8);
        let written = if column < 0 { column } else { column + self.base };
        let part = |c: char| match c {
            'R' => (row as i64 + self.base).to_string(),
            'C' => written.to_string(),
            'S' => format!("{file}{}", n - row as i64),
            'D' => squares.join(between),
            _ => c.into(),
        };
        let words = self.layout.row.split_inclusive(' ');
        words
            .map(|word| {
                if word == "Row " {
                    word.into()
                } else {
                    word.chars().map(part).collect::<String>()
                }
            })
            .collect()
    }

    fn print(&self, boards: &[Board]) -> String {
        let Layout { open, between, close, .. } = self.layout;
        let print = |(index, board): (usize, &Board)| {
            let rows: Vec<String> =
                (0..board.columns.len()).map(|row| self.row(board, row)).collect();
            let label = self.label.replace('#', &(index + 1).to_string());
            let is_on_own_line = between.contains('\n') && label.ends_with(' ');
            format!(
                "{label}{}{open}{}{close}\n",
                if is_on_own_line { "\n" } else { "" },
                rows.join(between)
            )
        };
        format!(
            "{}{}{}",
            self.above,
            boards.iter().enumerate().map(print).collect::<String>(),
            self.below
        )
    }
}

fn solutions(random: &mut Rng, n: usize, count: usize) -> Vec<Board> {
    let board = |_| {
        let solution = queenside::find_random(n, random.u64(..)).unwrap().unwrap();
        Board {
            columns: solution.columns().iter().map(|&column| column.into()).collect(),
            widths: vec![n; n],
        }
    };
    (0..count).map(board).collect()
}

fn passes(text: &str, size: Option<usize>) -> bool {
    let reader = BoardReader::new(text.as_bytes(), Purpose::Verify);
    let reader = if let Some(size) = size { reader.size(size) } else { reader };
    Marker::new().mark(reader).finish().passed()
}

/// Whether a board was cut to one number that a right program could have printed too: the size above
/// the boards, or a total.
fn is_like_a_count(boards: &[Board], place: usize, style: &Style) -> bool {
    let [only] = boards[place].columns[..] else { return false };
    let (number, n) = (only + style.base, boards[place].widths.len());
    let totals = [n as u128, boards.len() as u128 - 1, queenside::count(n).unwrap()];
    (place == 0 || place + 1 == boards.len()) && totals.contains(&(number as u128))
}

#[test]
fn right_boards_pass_and_one_damaged_board_never_does() {
    let (mut refused, mut passed) = (Vec::new(), Vec::new());
    for seed in 0..FILES {
        let random = &mut Rng::with_seed(seed);
        let (n, count) = (random.usize(4..=10), random.usize(1..=5));
        let (style, mut boards) = (Style::random(random), solutions(random, n, count));
        // A board that has lost or gained a queen may be a solution of another size, which only the size
        // or the other boards can show.
        let size = (count < 3 || random.bool()).then_some(n);
        let text = style.print(&boards);
        if !passes(&text, size) {
            refused.push(format!("seed {seed}, size {size:?}:\n{text}"));
        }
        let place = random.usize(..count);
        boards[place].damage(random, style.is_drawn());
        let text = style.print(&boards);
        if passes(&text, size) && !is_like_a_count(&boards, place, &style) {
            passed.push(format!("seed {seed}, size {size:?}, board {place}:\n{text}"));
        }
    }
    assert_none("passed", passed);
    assert_none("were refused", refused);
}

#[test]
fn a_wrong_board_in_a_second_layout_never_passes_wherever_it_stands() {
    let mut passed = Vec::new();
    for seed in 0..FILES / 3 {
        let random = &mut Rng::with_seed(seed);
        // Some files have more right boards than the reader holds at once.
        let (n, count) = (random.usize(4..=8), if seed % 200 == 0 { 5000 } else { 3 });
        let right = Style::random(random).print(&solutions(random, n, count));
        let (style, mut wrong) = (Style::random(random), solutions(random, n, 1));
        wrong[0].columns[random.usize(..n)..].fill(pick(random, &[-1, 0, 99]));
        let wrong = (!wrong[0].is_solution()).then(|| style.print(&wrong));
        for text in wrong
            .iter()
            .flat_map(|wrong| [format!("{right}\n{wrong}"), format!("{wrong}\n{right}")])
        {
            if passes(&text, None) {
                passed.push(format!("seed {seed}:\n{}", &text[..text.floor_char_boundary(600)]));
            }
        }
    }
    assert_none("passed", passed);
}

/// What stands before a list, between its numbers, and after it.
const LISTS: &[[&str; 3]] = &[
    ["", " ", ""],
    ["", ", ", ""],
    ["", "\n", ""],
    ["", "\t", "\t"],
    ["[", ", ", "]"],
    ["array([", ",\n       ", "])"],
    ["(", " ", ")"],
    ["", " -> ", ""],
];
const LABELS: &[[&str; 2]] = &[
    ["Before: ", "After: "],
    ["Original array\n", "Sorted array\n"],
    ["Given values:\n", "In order:\n"],
    ["Liste:\n", "Liste:\n"],
    ["", "\n"],
];

#[test]
fn sorted_lists_pass_and_a_damaged_one_never_does() {
    let (mut refused, mut passed) = (Vec::new(), Vec::new());
    for seed in 0..FILES {
        let random = &mut Rng::with_seed(seed);
        let ([open, between, close], [before, after]) = (pick(random, LISTS), pick(random, LABELS));
        let (len, spelling) = (random.usize(4..10), random.usize(..3));
        let mut values: Vec<i32> = (10..60).map(|value| value * 2 - 50).collect();
        random.shuffle(&mut values);
        values.truncate(len);
        let spell = |value: &i32| {
            [format!("{value}"), format!("{}", f64::from(*value) / 100.0), format!("{value}e-3")]
                [spelling]
                .clone()
        };
        let given: Vec<String> = values.iter().map(spell).collect();
        values.sort_unstable();
        let mut sorted: Vec<String> = values.iter().map(spell).collect();

        let shows_given = random.bool();
        let mut marker = OrderMarker::new(Options::new());
        if !shows_given {
            marker = marker.original(given.join("\n").as_bytes()).unwrap();
        }
        let below = pick(random, &["", "Done\n", "Time: 3 ms\n"]);
        let print = |sorted: &[String]| {
            let list = |items: &[String]| format!("{open}{}{close}\n", items.join(between));
            format!(
                "{}{after}{}{below}",
                if shows_given { format!("{before}{}", list(&given)) } else { String::new() },
                list(sorted)
            )
        };
        let passes = |text: &str| marker.mark(text.as_bytes()).is_ok_and(|report| report.passed());
        if !passes(&print(&sorted)) {
            refused.push(format!("seed {seed}:\n{}", print(&sorted)));
        }
        let place = random.usize(..len);
        let junk = pick(
            random,
            &["None", "null", "nan", "-", "?", "1e", "0x1f", "12345", "error", ".9", "−999"],
        );
        match random.u8(..7) {
            0 => sorted.swap(place, (place + 1) % len),
            1 => drop(sorted.remove(place)),
            2 => sorted.insert(place, sorted[place].clone()),
            3 => sorted.truncate(place),
            4 => sorted.clone_from(&given),
            5 => sorted[place..].fill(junk.into()),
            _ => sorted[place] = junk.into(),
        }
        if passes(&print(&sorted))
            && !sorted.iter().cloned().eq(values.iter().map(spell))
            && !given.iter().cloned().eq(values.iter().map(spell))
        {
            passed.push(format!("seed {seed}:\n{}", print(&sorted)));
        }
    }
    assert_none("passed", passed);
    assert_none("were refused", refused);
}

#[test]
fn what_is_left_of_a_board_never_passes_beside_a_right_one() {
    for (wrong, right) in [
        ("Solution 1: []\n", "Solution 2: 1 3 0 2\n"),
        ("Solution 1:\n", "Solution 2: 1 3 0 2\n"),
        ("1,,,\n", "1,3,0,2\n"),
        ("１ １ ２ ２\n", "1 3 0 2\n"),
        ("These are the solutions:\n- - - -\n", "1 3 0 2\n"),
        ("z4 z3 z2 z1\n", "b4 d3 a2 c1\n"),
        ("Error using queens\n", "1 3 0 2\n"),
        ("lua: q.lua:3: attempt to index a nil value\n", "1 3 0 2\n"),
    ] {
        assert!(passes(right, None), "{right}");
        assert!(!passes(&format!("{wrong}{right}"), None), "{wrong}");
    }
}
