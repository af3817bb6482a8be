//! The scanner's looks at the next few characters. Each knows one habit of people or languages.

use super::cell::Cell;
use super::token::{self, Spelling, Token};
use crate::format::read::error::ReadError;
use crate::format::read::options::MAX_NAMED_SIZE;
use crate::format::read::source::{Source, whole_chars};

/// The rule of a boxed drawing of the largest size, with room for symbols of three bytes.
const MAX_TOKEN_BYTES: usize = 16 * MAX_NAMED_SIZE;

/// A character that is no part of a token.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Space,
    LineBreak,
    /// `\n` as two characters, in a printed string.
    EscapedLineBreak,
    Comma,
    Semicolon,
    Tab,
    Bar,
    /// Also `=` and arrows.
    Colon,
    Open,
    Close,
    Quote,
}

/// The sign that `c` is or starts, and its length in bytes. `ahead` starts with `c`.
#[inline]
pub fn sign(c: char, ahead: &[u8], spelling: &Spelling) -> Option<(Sign, usize)> {
    let sign = match (c, ahead.get(1)) {
        ('\n', _) => Sign::LineBreak,
        _ if spelling.marks.contains(&c) => return None,
        ('-' | '=', Some(b'>')) => return Some((Sign::Colon, 2)),
        ('\\', Some(b'n' | b'r')) => return Some((Sign::EscapedLineBreak, 2)),
        (',' | '，' | '、', _) => Sign::Comma,
        (';', _) => Sign::Semicolon,
        ('\t', _) => Sign::Tab,
        ('|' | '│' | '║' | '┃', _) => Sign::Bar,
        (':' | '=' | '：' | '→', _) => Sign::Colon,
        ('[' | '(' | '{' | '（', _) => Sign::Open,
        (']' | ')' | '}' | '）', _) => Sign::Close,
        ('"' | '\'' | '“' | '”' | '‘' | '’', _) => Sign::Quote,
        // Joining files leaves byte order marks in the middle, and DOS ends one with Ctrl-Z.
        _ if c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}') => Sign::Space,
        _ => return None,
    };
    Some((sign, c.len_utf8()))
}

/// Whether this byte surely ends a token that is neither a key nor a type's name.
#[inline]
fn ends_plain_token(ahead: &[u8]) -> bool {
    match ahead {
        [b' ', next, ..] => !matches!(next, b':' | b'=' | b'-'),
        [b'"' | b'\'', b',' | b'\n' | b'\r' | b']', ..] => true,
        [b',' | b'\n' | b'\r' | b']' | b'|', ..] => true,
        _ => false,
    }
}

/// The value and length of a number of up to nine digits.
#[inline]
pub fn plain_number(ahead: &[u8]) -> Option<(u64, usize)> {
    let (mut value, mut len) = ahead.first_chunk().map_or((0, 0), leading_digits);
    while let Some(digit @ b'0'..=b'9') = ahead.get(len)
        && len < 9
    {
        value = 10 * value + u64::from(digit - b'0');
        len += 1;
    }
    ends_plain_token(&ahead[len..]).then_some((value, len))
}

/// The value and number of the digits that these bytes start with, of which there is at least one.
/// It works on all eight at once, as the bytes of one word.
#[inline]
fn leading_digits(bytes: &[u8; 8]) -> (u64, usize) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'));
    // The top bit is set in each byte that is past 9.
    let others = (values.wrapping_add(EACH_BYTE * (0x80 - 10)) | values) & (EACH_BYTE * 0x80);
    let len = others.trailing_zeros() / 8;
    // Pad with leading zeros, and then join neighbours: to two digits, four and eight.
    let digits = values << (64 - 8 * len);
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours & 0xffff) * 10_000 + (fours >> 32), len as usize)
}

/// A token of the marks that Queenside itself writes.
#[inline]
pub fn plain_marks(ahead: &[u8]) -> Option<&[u8]> {
    let len = ahead.iter().position(|byte| !matches!(byte, b'.' | b'Q' | b'-' | b'+' | b'X'))?;
    let marks = &ahead[..len];
    (len > 0 && marks != b"..." && ends_plain_token(&ahead[len..])).then_some(marks)
}

/// Takes the token at hand into `text`.
pub fn take_token(
    source: &mut Source<'_>,
    spelling: &Spelling,
    text: &mut String,
) -> Result<(), ReadError> {
    text.clear();
    while let Some(c) = source.peek() {
        let ahead = source.ahead(6);
        let is_in_word = c == '\'' && text.ends_with(token::is_letter) && {
            let next = whole_chars(&ahead[1..ahead.len().min(5)]).chars().next();
            next.is_some_and(token::is_letter)
        };
        if c == ':' && is_clock_time(text, ahead) {
            text.push_str(whole_chars(&ahead[..6]));
            source.skip(6);
            continue;
        }
        if sign(c, ahead, spelling).is_some() && !is_in_word {
            break;
        }
        if c == '\0' {
            return Err(source.error("this is not text; save the file as UTF-8"));
        }
        if text.len() > MAX_TOKEN_BYTES {
            return Err(source.error("the row is wider than any drawing can be"));
        }
        text.push(c);
        source.skip(c.len_utf8());
    }
    Ok(())
}

/// The rest of `10:30:15`, after its hour.
fn is_clock_time(hour: &str, rest: &[u8]) -> bool {
    hour.ends_with(|c: char| c.is_ascii_digit())
        && matches!(rest, [b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', ..])
}

/// A line that starts as a comment does. `#`, `%` and `$` can also be marks of a drawing.
pub fn is_comment(line: &str) -> bool {
    let letters = line.chars().filter(|&c| c.is_alphabetic() && !"QqXxOo".contains(c)).count();
    let has_columns = line.contains(|c| matches!(c, '2'..='9'));
    line.starts_with("//")
        || line.starts_with(['%', '$']) && (letters > 0 || has_columns)
        || line.starts_with("# ") && letters >= 3
}

/// A name that a language prints before a bracket: `array(`, `np.int64(`, `c(`, `#2A(`, `map[`.
pub fn is_type_name(text: &str, token: Token, source: &mut Source<'_>) -> bool {
    let is_name = token == Token::Word || text == "#" || text.chars().all(char::is_alphabetic);
    is_name && matches!(source.peek(), Some('(' | '['))
}

/// The `x_3` of `x_3 = 5`.
pub fn is_numbered_variable(text: &str, source: &mut Source<'_>) -> bool {
    text.starts_with(char::is_alphabetic)
        && token::key_number(text).is_some()
        && matches!(source.ahead(2), [b'=', ..] | [b' ', b'=', ..])
}

/// Takes the `":` or ` =>` that makes the token before it a key.
pub fn eat_key_end(source: &mut Source<'_>) -> bool {
    let ahead = source.ahead(8);
    let quotes = usize::from(matches!(ahead.first(), Some(b'"' | b'\'')));
    let start = quotes + usize::from(ahead.get(quotes) == Some(&b' '));
    let len = match ahead[start..] {
        [b'=' | b'-', b'>', ..] => 2,
        [b':' | b'=', ..] => 1,
        _ => return false,
    };
    source.skip(start + len);
    true
}

fn rest_of_line<'a>(source: &'a mut Source<'_>) -> &'a str {
    let (text, _) = source.sample(64);
    text.split(['\r', '\n']).next().unwrap_or_default()
}

/// The `1.` of `1. 2 4 1 3`, as against that of NumPy's `1. 0. 0. 0.`.
pub fn is_ordinal(text: &str, source: &mut Source<'_>) -> bool {
    let rest = rest_of_line(source);
    let next = rest.split_whitespace().next().filter(|_| rest.starts_with(char::is_whitespace));
    let ends_in_point = |text: &str| text.strip_suffix('.').is_some_and(token::is_digits);
    ends_in_point(text) && (rest.trim().is_empty() || next.is_some_and(|next| !ends_in_point(next)))
}

/// Digits and one more character that is no unit of time: `4x`, `1O`, `3!`.
pub fn is_mistyped_number(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.len() && rest.len() == 1 && rest != "s"
}

/// Takes a bracket round one cell or none: `[Q]`, `[ ]`, the `(3)` of `np.int64(3)`, or R's `[3,]`.
pub fn take_boxed_cell(source: &mut Source<'_>, spelling: &Spelling) -> Option<Cell> {
    // Most brackets start a list, which shows within a few bytes.
    if let [_, b'0'..=b'9', b',', b'0'..=b'9', ..] | [_, b'[', ..] = source.ahead(4) {
        return None;
    }
    let text = rest_of_line(source).strip_prefix(['[', '(', '{'])?;
    let inside = &text[..text.find([']', ')', '}'])?];
    let content = inside.trim_matches([' ', ',', '"', '\'']);
    let is_one_token = content.chars().all(|c| sign(c, &[], spelling).is_none());
    let cell = match spelling.classify(content) {
        _ if inside.trim().is_empty() => Cell::BLANK,
        Token::Cell(cell) if is_one_token && cell != Cell::ODD_NUMBER => cell,
        _ => return None,
    };
    // A string with spaces in it is a row: `[" Q  "]`.
    if inside.contains(['"', '\'']) && inside.trim().contains(' ') {
        return None;
    }
    let len = inside.len() + 2;
    source.skip(len);
    Some(cell)
}

/// Whether the line goes on, after a space, with something that is not in a box itself.
pub fn has_unboxed_rest(source: &mut Source<'_>) -> bool {
    let rest = rest_of_line(source);
    let next = rest.trim_start();
    rest.starts_with(' ') && next.starts_with(|c| !"[({:=".contains(c)) && !next.starts_with("->")
}

/// Takes R's label of a column, `[,3]`, or of an item of a list: a `[[3]]` above that item's `[1]`.
pub fn eat_r_label(source: &mut Source<'_>) -> bool {
    if !matches!(source.ahead(3), [b'[', b',' | b'[', b'1'..=b'9', ..]) {
        return false;
    }
    let (text, _) = source.sample(32);
    let rest = text[2..].trim_start_matches(|c: char| c.is_ascii_digit());
    let end = if text.starts_with("[,") { "]" } else { "]]" };
    let Some(after) = rest.strip_prefix(end) else { return false };
    let is_label =
        end == "]" || ["[1] ", "[,1]"].iter().any(|item| after.trim_start().starts_with(item));
    let len = text.len() - after.len();
    if is_label {
        source.skip(len);
    }
    is_label
}

/// Takes the `[26]` with which R goes on with a long vector, if its number is `index`.
pub fn eat_r_index(source: &mut Source<'_>, index: usize) -> bool {
    let (text, label) = (rest_of_line(source), format!("[{index}] "));
    let len = text.len() - text.trim_start().len() + label.len();
    let is_next = text.trim_start().starts_with(&label);
    if is_next {
        source.skip(len);
    }
    is_next
}

/// Takes a string whose spaces are squares: `' '` and `''` are one, and `" Q  "` is a row.
pub fn take_spaced_string(source: &mut Source<'_>) -> Option<Vec<Cell>> {
    let &[quote @ (b'"' | b'\''), b' ' | b'Q' | b'"' | b'\'', ..] = source.ahead(2) else {
        return None;
    };
    let rest = &source.ahead(256)[1..];
    let len = rest.iter().take(256).position(|&byte| byte != b' ' && byte != b'Q')?;
    let content = &rest[..len];
    if rest[len] != quote {
        return None;
    }
    let cell = |&byte: &u8| if byte == b' ' { Cell::BLANK } else { Cell::of_char('Q') };
    let cells = match len {
        ..4 if !content.contains(&b'Q') => vec![Cell::BLANK],
        4.. if content.contains(&b' ') => content.iter().map(cell).collect(),
        _ => return None,
    };
    source.skip(len + 2);
    Some(cells)
}
