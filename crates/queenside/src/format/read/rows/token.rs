//! What a token is. A token is the text between two spaces, separators or brackets.

use super::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// One value: `7`, `7.0`, `None`, `b4`, `Q`.
    Cell(Cell),
    /// A cell for each character: `.Q..`, `0100`.
    Marks,
    /// Two numbers, as Prolog joins them: `1-3`, `1/3`.
    Pair(Cell, Cell),
    /// Four or more numbers joined by dashes: `1-3-0-2`.
    Dashed,
    /// Anything else.
    Word,
}

/// What tokens cannot tell by themselves.
#[derive(Clone, Debug, Default)]
pub struct Spelling {
    /// From this many digits on, each digit of a number is a cell: `15863724`.
    pub digit_strings: Option<usize>,
    /// The characters that the caller has named as marks.
    pub marks: Vec<char>,
}

impl Spelling {
    /// The scanner's fast path knows only the usual spelling.
    #[inline]
    pub fn allows_fast_path(&self) -> bool {
        self.digit_strings.is_none() && self.marks.is_empty()
    }

    pub fn classify(&self, text: &str) -> Token {
        let mut chars = visible(text);
        if let (Some(only), None) = (chars.next(), chars.next())
            && (!only.is_alphabetic() || self.is_drawn(text))
        {
            return Token::Cell(Cell::of_char(only));
        }
        if is_digits(text) {
            return match self.digit_strings {
                Some(least) if text.len() >= least => Token::Marks,
                _ => Token::Cell(whole(text)),
            };
        }
        if let Some(cell) = constant(text).or_else(|| decimal(text)).or_else(|| square(text)) {
            return Token::Cell(cell);
        }
        if text.split(['-', '/']).all(is_digits) {
            let numbers: Vec<_> = text.split(['-', '/']).take(4).map(whole).collect();
            return match numbers[..] {
                [first, second] => Token::Pair(first, second),
                [_, _, _, _] if !text.contains('/') => Token::Dashed,
                _ => Token::Word,
            };
        }
        if self.is_drawn(text) && !is_measure(text) { Token::Marks } else { Token::Word }
    }

    /// Whether every character could be a mark of a drawing.
    fn is_drawn(&self, text: &str) -> bool {
        let is_ordinal = text.strip_prefix(['#', '№']).is_some_and(is_digits);
        let is_foreign_digit = |c: char| matches!(c, '2'..='9') && !self.marks.contains(&c);
        let is_markdown_fence = text.starts_with("```");
        !is_ordinal
            && !is_markdown_fence
            && !text.contains(is_foreign_digit)
            && text.split(|c| !is_letter(c)).all(|letters| self.are_marks(letters))
    }

    /// Tells the letters of `QOOO` and `EEDE` from those of a word.
    fn are_marks(&self, letters: &str) -> bool {
        if letters.chars().all(|c| "QqXxOo".contains(c) || self.marks.contains(&c)) {
            return true;
        }
        // In scripts without capitals, one letter is often a whole word.
        if !letters.chars().all(|c| c.is_lowercase() || c.is_uppercase()) {
            return false;
        }
        let first = letters.chars().next();
        let mut others = letters.chars().filter(|&c| Some(c) != first);
        match others.next() {
            None => true,
            Some(second) => letters.chars().count() >= 4 && others.all(|c| c == second),
        }
    }
}

/// `0.001s`, `100%` and `10x10` have no digit that a matrix lacks, but are words all the same.
fn is_measure(text: &str) -> bool {
    let is_size = text
        .split_once(['x', 'X', '×'])
        .is_some_and(|(a, b)| a == b && a.starts_with('1') && is_digits(a));
    is_size
        || text
            .strip_suffix(['s', 'm', 'h', '%'])
            .is_some_and(|number| number.parse::<f64>().is_ok())
}

/// Without the selectors that choose between the text and the emoji form of a symbol.
pub fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'))
}

/// A byte that was not UTF-8 was most likely an accented letter.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn whole(digits: &str) -> Cell {
    Cell::of_number(digits.parse().unwrap_or(u64::MAX))
}

/// The number that ends a key such as `Q3` or `queen_3`.
pub fn key_number(text: &str) -> Option<Cell> {
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
    (name.len() < text.len()).then(|| whole(&text[name.len()..]))
}

/// How languages print truth values and the lack of a value.
fn constant(text: &str) -> Option<Cell> {
    let name = text.strip_prefix("np.").unwrap_or(text).trim_end_matches('_');
    let is_one_of = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    if is_one_of(&["true", "#t"]) {
        Some(Cell::TRUE)
    } else if is_one_of(&["false", "#f"]) {
        Some(Cell::FALSE)
    } else {
        let missing = ["none", "null", "nil", "nan", "na", "<na>", "undefined", "nothing"];
        is_one_of(&missing).then_some(Cell::MISSING)
    }
}

/// A number with a sign, a point, an exponent or R's `L`.
fn decimal(text: &str) -> Option<Cell> {
    let text = text.strip_suffix('L').unwrap_or(text).replace('\u{2212}', "-");
    if !text.strip_prefix(['-', '+']).unwrap_or(&text).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    Some(match text.parse::<f64>().ok()? {
        -1.0 => Cell::MISSING,
        value if value >= 0.0 && value.fract() == 0.0 => Cell::of_number(value as u64),
        _ => Cell::ODD_NUMBER,
    })
}

/// `b4`, `B4` or `Qb4`. Names such as `q0` have the same form, and get the rank 0.
fn square(text: &str) -> Option<Cell> {
    let text = text.trim_start_matches(['♕', '♛']);
    let (file, rank) = match text.as_bytes() {
        [b'Q' | b'q', file, rank @ ..] if file.is_ascii_alphabetic() => (file, rank),
        [file, rank @ ..] if file.is_ascii_alphabetic() => (file, rank),
        _ => return None,
    };
    let rank = str::from_utf8(rank).ok().filter(|rank| is_digits(rank))?;
    // `Q000` is a row of a drawing.
    let is_padded = rank.starts_with('0') && text.len() > 2;
    let rank = rank.parse().ok().filter(|_| !is_padded)?;
    Some(Cell::of_square(file.to_ascii_lowercase() - b'a', rank))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_told_from_rows_of_marks() {
        let spelling = Spelling::default();
        for word in
            ["No.", "of", "Solving...", "8x8", "#12", "2026-12-26", "解", "0.001s", "10x10", "1..8"]
        {
            assert_eq!(spelling.classify(word), Token::Word, "{word}");
        }
        for row in [".Q..", "QOOO", "xxQx", "EEDE", "0Q00", "Q000", "-1--", "⬜👑⬜⬛"] {
            assert_eq!(spelling.classify(row), Token::Marks, "{row}");
        }
    }

    #[test]
    fn a_whole_number_is_one_however_it_is_printed() {
        for three in ["3", "03", "3.", "3.0", "+3", "3L", "3.000000000000000000e+00"] {
            assert_eq!(Spelling::default().classify(three), Token::Cell(Cell::of_number(3)));
        }
    }
}
