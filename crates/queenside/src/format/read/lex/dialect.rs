//! The quirks of single languages, as rewrites of tokens. No later stage knows a language.

use super::{Joint, LOOK_AHEAD, Lexer, Token, is_digits};
use crate::format::read::source::whole_chars;

const NOTHING: Token<'static> = Token::Separator(Joint::Space);
/// The most bytes of a bracket round one value.
const LONGEST_BOX: usize = 64;

/// Another token and length for the `plain` one that `text` starts with, if a quirk applies.
pub fn rewrite<'a>(
    lexer: &Lexer,
    (plain, len): (Token<'a>, usize),
    text: &'a [u8],
) -> Option<(Token<'a>, usize)> {
    match (plain, &text[len..]) {
        (Token::Word(word), [b'(', ..]) if is_type_name(word) => Some((NOTHING, len)),
        (Token::Word("dtype" | "maxlen"), [b'=', value @ ..]) => {
            Some((NOTHING, len + 1 + lexer.word(value).len()))
        }
        (Token::Word(word), rest) => ordinal(lexer, word, rest).map(|index| (index, len)),
        // Most brackets start a list, which shows within a few bytes.
        (Token::Open, [b'0'..=b'9', b',', b'0'..=b'9', ..]) => None,
        (Token::Open, _) => r_label(text).or_else(|| boxed(lexer, text)),
        (Token::Quote, _) => spaced(text),
        // An empty square in some drawings, and a sad face.
        (NOTHING, [b'>', ..]) if text[0] == b'<' => Some((Token::Word("·"), 2)),
        (Token::Colon, [b'(', b'\n' | b'\r', ..] | [b'(']) if len == 1 => Some((NOTHING, 2)),
        _ => None,
    }
}

/// What a language prints before the bracket of a value: `array`, `np.int64`, R's `c`, Lisp's `#2A`.
fn is_type_name(word: &str) -> bool {
    ["array", "matrix", "tensor", "deque", "Some", "c", "#", "#2A"].contains(&word)
        || word.starts_with("np.")
        || word.starts_with("numpy.")
}

/// The `1.` of `1. 2 4 1 3`, as against that of NumPy's `1. 0. 0. 0.`.
fn ordinal<'a>(lexer: &Lexer, word: &'a str, rest: &[u8]) -> Option<Token<'a>> {
    let number = word.strip_suffix(['.', '-']).filter(|number| is_digits(number))?;
    let spaces = rest.iter().take(LONGEST_BOX).take_while(|byte| b" \t".contains(byte)).count();
    let next = &rest[spaces..rest.len().min(LOOK_AHEAD)];
    let is_followed_by_its_like = lexer.word(next).strip_suffix('.').is_some_and(is_digits);
    (!is_followed_by_its_like).then_some(Token::Index(number))
}

/// R's label of a column, `[,3]`, or of an item of a list: a `[[3]]` above that item's `[1]`.
fn r_label(text: &[u8]) -> Option<(Token<'static>, usize)> {
    let [b'[', kind @ (b',' | b'['), b'1'..=b'9', ..] = *text else { return None };
    let text = whole_chars(&text[..text.len().min(LONGEST_BOX)]);
    let rest = text[2..].trim_start_matches(|c: char| c.is_ascii_digit());
    let is_above_item =
        |below: &&str| ["[1] ", "[,1]"].iter().any(|item| below.trim_start().starts_with(item));
    let after = match kind {
        b',' => rest.strip_prefix(']')?,
        _ => rest.strip_prefix("]]").filter(is_above_item)?,
    };
    Some((NOTHING, text.len() - after.len()))
}

/// A bracket round one word or none.
fn boxed<'a>(lexer: &Lexer, text: &'a [u8]) -> Option<(Token<'a>, usize)> {
    let text = &text[..text.len().min(LONGEST_BOX)];
    let padding = |from: usize| text[from..].iter().take_while(|b| b" ,\"'".contains(b)).count();
    let start = 1 + padding(1);
    if text[1..start].contains(&b',') {
        return None;
    }
    let word = lexer.word(&text[start..]);
    let end = start + word.len() + padding(start + word.len());
    // With more commas it is a row, and with spaces in its string it is a row too: `[" Q  "]`.
    let inside = &text[1..end];
    let is_row = inside.iter().filter(|&&byte| byte == b',').count() > 1
        || inside.len() > word.len() + 3 && inside.iter().any(|byte| b"\"'".contains(byte));
    if is_row || !text[0].is_ascii() || !matches!(text.get(end), Some(b']' | b')' | b'}')) {
        return None;
    }
    let after = &text[end + 1..];
    if after.starts_with(b" => ") {
        // A key, as PHP prints it.
        return Some((Token::Word(word), end + 1)).filter(|_| !word.is_empty());
    }
    let is_index = is_digits(word)
        && match &after[after.iter().take_while(|&&byte| byte == b' ').count()..] {
            [b'a'..=b'z', b'a'..=b'z', ..] | [] => false,
            [next, ..] => after[0] == b' ' && !b"[({:=\r\n".contains(next),
        };
    Some((if is_index { Token::Index(word) } else { Token::Boxed(word) }, end + 1))
}

/// A string of spaces and queens: `' '` and `''` are one square, and `" Q  "` is a row.
fn spaced(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let [quote @ (b'"' | b'\''), rest @ ..] = text else { return None };
    let len = rest.iter().take(LOOK_AHEAD - 2).position(|byte| !b" Q".contains(byte))?;
    let inside = whole_chars(&rest[..len]);
    let is_spaced = if len < 4 { !inside.contains('Q') } else { inside.contains(' ') };
    (rest[len] == *quote && is_spaced).then_some((Token::Spaced(inside), len + 2))
}
