//! Stage 1, *lex*: cuts a text into whole words and the signs between them.
//!
//! Boards and the numbers of `sort` share this lexer. It knows no value: a word runs up to the next
//! sign of one table, and is never cut, so `.9`, `−5` and `group1` stay what they are.

mod dialect;

use super::source::first_char;

/// How many bytes the lexer may look at past the end of a word or sign.
pub const LOOK_AHEAD: usize = 256;

/// What stands between two values of a list. Of two that stand together, the later one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Joint {
    /// Nothing, as between the marks of `.Q..`.
    Touch,
    #[default]
    Space,
    Tab,
    Comma,
    Semicolon,
    Bar,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Separator(Joint),
    /// A colon, `=` or an arrow.
    Colon,
    Open,
    Close,
    Quote,
    LineBreak,
    /// `\n` as two characters, in a printed string.
    EscapedLineBreak,
    /// The word in a bracket that holds one word or none: `[Q]`, `[ ]`, `(3)`.
    Boxed(&'a str),
    /// A number that may only count what follows it: `3.` or R's `[3]`, before a plain value.
    Index(&'a str),
    /// The inside of a string whose spaces are squares: `" Q  "` or `' '`.
    Spaced(&'a str),
}

#[derive(Clone, Debug, Default)]
pub struct Lexer {
    /// Characters that the caller has named as marks, and that so are no signs.
    pub marks: Vec<char>,
    /// A comma between two digits is a part of its word, since it could be a part of a number.
    pub keeps_inner_commas: bool,
}

impl Lexer {
    /// The token that a piece of UTF-8 starts with, and its length in bytes.
    pub fn token<'a>(&self, text: &'a [u8]) -> Option<(Token<'a>, usize)> {
        let plain = self.sign(first_char(text)?, text).unwrap_or_else(|| {
            let word = self.word(text);
            (Token::Word(word), word.len())
        });
        Some(dialect::rewrite(self, plain, text).unwrap_or(plain))
    }

    /// The tokens of a whole text, each with the bytes that it takes.
    pub fn tokens<'a>(
        &self,
        text: &'a str,
    ) -> impl Iterator<Item = (Token<'a>, std::ops::Range<usize>)> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let (token, len) = self.token(&text.as_bytes()[start..])?;
            start += len;
            Some((token, start - len..start))
        })
    }

    /// The sign that `c` is or starts, and its length. `text` starts with `c`.
    #[inline]
    fn sign(&self, c: char, text: &[u8]) -> Option<(Token<'static>, usize)> {
        let sign = match (narrow(c), text.get(1)) {
            ('\r', Some(b'\n')) => return Some((Token::LineBreak, 2)),
            ('\n' | '\r', _) => Token::LineBreak,
            _ if self.marks.contains(&c) => return None,
            ('-' | '=', Some(b'>')) | ('<', Some(b'-')) => return Some((Token::Colon, 2)),
            ('\\', Some(b'n' | b'r')) => return Some((Token::EscapedLineBreak, 2)),
            (',' | '、', _) => Token::Separator(Joint::Comma),
            (';', _) => Token::Separator(Joint::Semicolon),
            ('\t', _) => Token::Separator(Joint::Tab),
            ('|' | '│' | '║' | '┃', _) => Token::Separator(Joint::Bar),
            (':' | '=' | '→', _) => Token::Colon,
            ('[' | '(' | '{', _) => Token::Open,
            (']' | ')' | '}', _) => Token::Close,
            ('"' | '\'' | '“' | '”' | '‘' | '’', _) => Token::Quote,
            // Angle brackets seldom pair up. Joining files leaves byte order marks in the middle, text
            // from a web page has spaces of no width, and DOS ends a file with Ctrl-Z.
            ('<' | '>' | '\u{feff}' | '\u{200b}' | '\u{1a}', _) => Token::Separator(Joint::Space),
            _ if c.is_whitespace() => Token::Separator(Joint::Space),
            _ => return None,
        };
        Some((sign, c.len_utf8()))
    }

    /// The word that a text starts with. It is empty if a sign comes first.
    fn word<'a>(&self, text: &'a [u8]) -> &'a str {
        let (mut len, mut last) = (0, ' ');
        while let Some(c) = first_char(&text[len..]) {
            // Most characters of most words cannot start a sign.
            if c.is_ascii_alphanumeric() && last.is_ascii() || c == '.' {
                (len, last) = (len + 1, c);
                continue;
            }
            let rest = &text[len..];
            let next = || first_char(&rest[1..]).unwrap_or(' ');
            len += match c {
                '\'' if is_letter(last) && is_letter(next()) => 1,
                ',' if self.keeps_inner_commas
                    && last.is_ascii_digit()
                    && next().is_ascii_digit() =>
                {
                    1
                }
                ':' if last.is_ascii_digit() && is_rest_of_clock_time(rest) => ":30:15".len(),
                _ if self.sign(c, rest).is_some() => break,
                _ if is_unspaced(c) && last.is_numeric() || is_unspaced(last) && c.is_numeric() => {
                    break;
                }
                _ => c.len_utf8(),
            };
            last = c;
        }
        str::from_utf8(&text[..len]).expect("it ends after a whole character")
    }
}

/// The ASCII character for its full-width form, which Chinese and Japanese keyboards type. Any other
/// character stays as it is.
#[inline]
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

/// Chinese and Japanese put no space between a word and a number.
fn is_unspaced(c: char) -> bool {
    ('\u{3040}'..='\u{9fff}').contains(&c)
}

fn is_rest_of_clock_time(text: &[u8]) -> bool {
    matches!(text, [b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', ..])
}

/// A byte that was not UTF-8 was most likely an accented letter.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What labels such as `Solution 1:` and `Solution 12:` have in common.
pub fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}

/// Whether a word is how some language prints the lack of a value.
pub fn is_missing(word: &str) -> bool {
    const NAMES: [&str; 9] =
        ["none", "null", "nil", "nan", "na", "n/a", "#n/a", "undefined", "nothing"];
    let name = word.strip_prefix("np.").unwrap_or(word);
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a word is what stands for the middle of a list that was too long to print.
pub fn is_ellipsis(word: &str) -> bool {
    word == "..." || word == "…"
}
