//! Boards as programs print them and people type them: drawings, lists, pairs and squares.
//!
//! ```text
//! text --scan--> rows of cells --layout--> boards
//!                                  \--sieve--> skipped text, or a damaged board
//! ```
//!
//! The scanner knows punctuation, and nothing about boards. A *layout* says which rows are boards and
//! how to read them. Each kind of layout surveys a sample from the start of the text, and the one that
//! explains most of it reads the whole text. So one file has one layout.

mod cell;
mod drawing;
mod lists;
mod look_ahead;
mod marks;
mod queens;
mod row;
mod sample;
mod scan;
mod sieve;
mod token;

use super::input::{Input, Next};
use super::options::{InputFormat, Options};
use drawing::Evidence;
pub use look_ahead::is_comment;
use sample::{Sample, commonest, mostly};
use sieve::Sieve;
pub use sieve::line_could_be_board;
use token::Spelling;

enum Layout {
    Drawing(drawing::Layout),
    Lists(lists::Layout),
    Queens(queens::Layout),
}

/// How a text is to be read.
pub struct Survey {
    layout: Layout,
    spelling: Spelling,
    /// How many cells of the sample the layout explains.
    explained: usize,
    /// A longer sample might give another layout.
    pub is_tentative: bool,
}

impl Survey {
    /// `is_cut` says that the text goes on after this sample of it.
    pub fn new(text: &str, is_cut: bool, options: &Options) -> Option<Self> {
        let marks: Vec<char> = options.marks.iter().map(|&(mark, _)| mark).collect();
        let with = |digit_strings| {
            let spelling = Spelling { digit_strings, marks: marks.clone() };
            Self::with_spelling(&Sample::new(text, is_cut, &spelling, options), spelling, options)
        };
        let with_digit_strings = digit_string_len(text).and_then(|len| with(Some(len)));
        // Boards of digits have several times as many cells as numbers. A stray `111` adds only a few.
        match (with_digit_strings, with(None)) {
            (Some(digits), Some(numbers)) if digits.explained <= 2 * numbers.explained => {
                Some(numbers)
            }
            (digits, numbers) => digits.or(numbers),
        }
    }

    fn with_spelling(sample: &Sample, spelling: Spelling, options: &Options) -> Option<Self> {
        let allows = |format| options.format.is_none_or(|named| named == format);
        let drawing =
            allows(InputFormat::Drawing).then(|| drawing::survey(sample, options)).flatten();
        let squares = allows(InputFormat::Squares).then(|| queens::survey::squares(sample));
        let pairs = allows(InputFormat::Pairs).then(|| queens::survey::pairs(sample, options));
        let lists = allows(InputFormat::Numbers).then(|| lists::survey(sample, options));
        let by_queens = [squares.flatten(), pairs.flatten()].into_iter().flatten();
        // Of equals, the later one wins: a list is more likely than the `q1 q2 q3 q4` above it.
        let best = by_queens
            .map(|(layout, queens)| (Layout::Queens(layout), queens))
            .chain(lists.flatten().map(|(layout, queens)| (Layout::Lists(layout), queens)))
            .max_by_key(|&(_, queens)| queens);
        let sentences =
            || allows(InputFormat::Pairs).then(|| queens::survey::sentences(sample)).flatten();

        let (layout, explained) = match (drawing, best) {
            (Some((drawing, Evidence::Strong)), _) => {
                // Rows of one mark may be rules between boards that another spelling shows.
                let explained = if drawing.has_one_mark() { 0 } else { sample.cells() };
                (Layout::Drawing(drawing), explained)
            }
            // A few numbers by themselves may be a size and a total.
            (_, Some((layout, queens))) if queens >= 4 => (layout, queens),
            (drawing, best) => match (sentences(), drawing) {
                (Some(sentences), _) => (Layout::Queens(sentences), 0),
                (None, Some((drawing, _)))
                    if best.as_ref().is_none_or(|&(_, queens)| queens < 2) =>
                {
                    (Layout::Drawing(drawing), 0)
                }
                _ => best?,
            },
        };
        // A row of a wide drawing and a long list with few queens look alike until the line ends.
        let has_columns = sample
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(|cell| cell.number().is_some_and(|number| number > 1));
        let is_within_first_rows = sample.rows.len() < 4 && !has_columns;
        let is_mostly_text = explained < 4 && sample.cells() < 1000;
        let is_tentative = sample.is_cut && (is_within_first_rows || is_mostly_text);
        Some(Self { layout, spelling, explained, is_tentative })
    }
}

/// The length of the sample's runs of digits, if these are boards or rows: `15863724`, `0100`.
fn digit_string_len(text: &str) -> Option<usize> {
    // Fractions and dates stay whole.
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '.' && c != '-');
    let runs: Vec<&str> = words.filter(|word| word.len() >= 3 && token::is_digits(word)).collect();
    let len = commonest(runs.iter().map(|run| run.len()))?;
    let is_board_or_row = |run: &&str| {
        let mut digits: Vec<u8> = run.bytes().map(|digit| digit - b'0').collect();
        digits.sort_unstable();
        digits.dedup();
        let largest = usize::from(digits[digits.len() - 1]);
        largest <= 1 || len >= 4 && largest <= len && digits.len() + 1 >= len
    };
    let runs = || runs.iter().filter(|run| run.len() == len);
    // Half is enough, since the boards may be wrong.
    (!mostly(runs().map(|run| !is_board_or_row(run)))).then_some(len)
}

pub enum Reader {
    Drawing(Box<drawing::Reader>, String),
    Lists(Box<lists::Reader>),
    Queens(Box<queens::Reader>),
}

impl Reader {
    pub fn new(survey: Survey, input: &mut Input<'_>) -> Self {
        let options = &input.options;
        let sieve = Sieve::new(survey.spelling, options);
        let (reader, remarks) = match survey.layout {
            Layout::Drawing(layout) => {
                let (words, remarks) = (layout.in_words(), layout.remarks(options));
                (Self::Drawing(drawing::Reader::new(layout, sieve).into(), words), remarks)
            }
            Layout::Lists(layout) => {
                (Self::Lists(lists::Reader::new(layout, sieve, options).into()), layout.remarks())
            }
            Layout::Queens(layout) => {
                let reader = queens::Reader::new(layout, sieve, options);
                let mut remarks = Vec::new();
                if layout.is_column_first && !options.is_transposed {
                    input.options.is_transposed = true;
                    remarks.push(
                        "took the column first, since the text names it before the row".into(),
                    );
                }
                (Self::Queens(reader.into()), remarks)
            }
        };
        remarks.into_iter().for_each(|remark| input.notes.remark(remark));
        reader
    }

    #[inline]
    pub fn next(&mut self, input: &mut Input<'_>) -> Next {
        match self {
            Self::Drawing(reader, _) => reader.next(input),
            Self::Lists(reader) => reader.next(input),
            Self::Queens(reader) => reader.next(input),
        }
    }

    /// How the text is being read.
    pub fn in_words(&self, options: &Options) -> String {
        match self {
            Self::Drawing(_, words) => words.clone(),
            Self::Lists(reader) => reader.in_words(options),
            Self::Queens(reader) => reader.in_words(options),
        }
    }
}
