//! The text as a stream of characters, with a line count and a look ahead.

use std::io::{self, Read};

use super::error::{ReadError, quote};
use crate::format::text;

/// How many bytes are read at a time.
const BLOCK: usize = 1 << 16;
/// How much of a line is looked at to tell what it is.
const LINE_START: usize = 1 << 10;
const ESCAPE: u8 = 0x1b;

pub(super) struct Source<'a> {
    /// Gives valid UTF-8. `None` once it has ended.
    input: Option<Box<dyn Read + 'a>>,
    error: Option<io::Error>,
    buffer: Vec<u8>,
    at: usize,
    /// The line of the next character, from 1.
    pub line: usize,
    /// How many bytes have come from the input.
    pub bytes_read: usize,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self::of_utf8(Box::new(text::decoded(input)))
    }

    pub fn of_text(text: &'a str) -> Self {
        Self::of_utf8(Box::new(text.as_bytes()))
    }

    fn of_utf8(input: Box<dyn Read + 'a>) -> Self {
        Self { input: Some(input), error: None, buffer: Vec::new(), at: 0, line: 1, bytes_read: 0 }
    }

    /// What has been read and not taken: at least `len` bytes, unless the text ends first.
    #[inline]
    pub fn ahead(&mut self, len: usize) -> &[u8] {
        if self.buffer.len() - self.at < len {
            self.fill(len);
        }
        &self.buffer[self.at..]
    }

    #[cold]
    fn fill(&mut self, len: usize) {
        while let Some(input) = &mut self.input
            && self.buffer.len() - self.at < len
        {
            self.buffer.drain(..std::mem::take(&mut self.at));
            let start = self.buffer.len();
            let wanted = BLOCK.max(len - start);
            let mut end = input.take(wanted as u64).read_to_end(&mut self.buffer);
            self.bytes_read += self.buffer.len() - start;
            let has_more = matches!(end, Ok(got) if got == wanted);
            if self.buffer[start..].contains(&ESCAPE) {
                end = end.and_then(|_| remove_colours(&mut self.buffer, start, input));
            }
            if !has_more || end.is_err() {
                self.input = None;
                self.error = end.err();
            }
        }
    }

    /// The next `len` bytes or so as text, and whether more follow them.
    pub fn sample(&mut self, len: usize) -> (&str, bool) {
        let ahead = self.ahead(len + 1);
        (whole_chars(&ahead[..ahead.len().min(len)]), ahead.len() > len)
    }

    /// The line from here, or the start of it if it is long. Nothing is taken.
    pub fn rest_of_line(&mut self) -> String {
        let (text, _) = self.sample(LINE_START);
        text.split(['\r', '\n']).next().unwrap_or_default().into()
    }

    pub fn take_error(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Takes bytes that hold no line break.
    #[inline]
    pub fn skip(&mut self, len: usize) {
        self.at += len;
    }

    /// The next character and its length. Every kind of line break is `\n`.
    #[inline]
    fn decode(&mut self) -> Option<(char, usize)> {
        match self.ahead(4) {
            [b'\r', b'\n', ..] => Some(('\n', 2)),
            [b'\r', ..] => Some(('\n', 1)),
            bytes => first_char(bytes).map(|c| (c, c.len_utf8())),
        }
    }

    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        self.decode().map(|(c, _)| c)
    }

    #[inline]
    pub fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let (c, len) = self.decode().filter(|&(c, _)| wanted(c))?;
        self.at += len;
        self.line += usize::from(c == '\n');
        Some(c)
    }

    #[inline]
    pub fn eat(&mut self, wanted: char) -> bool {
        self.take_if(|c| c == wanted).is_some()
    }

    /// Takes a text without a line break, if it is at hand.
    pub fn eat_text(&mut self, wanted: &str) -> bool {
        let is_next = self.ahead(wanted.len()).starts_with(wanted.as_bytes());
        if is_next {
            self.skip(wanted.len());
        }
        is_next
    }

    pub fn skip_while(&mut self, skipped: impl Fn(char) -> bool) {
        while self.take_if(&skipped).is_some() {}
    }

    /// Up to the line break.
    pub fn skip_line(&mut self) {
        self.skip_while(|c| c != '\n');
    }

    /// The number at hand, if there is one. One too large becomes `u32::MAX - 1`, which is off every board.
    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        let mut value = None;
        while let [digit @ b'0'..=b'9', ..] = *self.ahead(1) {
            let longer = 10 * u64::from(value.unwrap_or(0)) + u64::from(digit - b'0');
            value = Some(longer.min(u64::from(u32::MAX - 1)) as u32);
            self.skip(1);
        }
        value
    }

    /// A name in lower case, cut at a length that no known one has.
    pub fn name(&mut self) -> String {
        let letters =
            std::iter::from_fn(|| self.take_if(|c| c.is_ascii_alphanumeric() || c == '_'));
        letters.take(40).map(|c| c.to_ascii_lowercase()).collect()
    }

    pub fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::at(self.line, cause)
    }

    /// An error that quotes the word at hand.
    pub fn expected(&mut self, what: &str) -> ReadError {
        let found = match self.rest_of_line().split(char::is_whitespace).next() {
            _ if self.peek().is_none() => "the text ends".into(),
            None | Some("") => "found a gap".into(),
            Some(word) => format!("found {}", quote(word)),
        };
        self.error(format!("expected {what}, but {found}"))
    }
}

/// Where a slice of a text starts in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The number of the line on which a slice of a text starts.
pub(crate) fn line_of(text: &str, part: &str) -> usize {
    let above = &text[..offset(text, part)];
    1 + above.matches(['\n', '\r']).count() - above.matches("\r\n").count()
}

#[inline]
pub(super) fn first_char(text: &[u8]) -> Option<char> {
    match *text.first()? {
        byte @ ..0x80 => Some(byte.into()),
        _ => whole_chars(&text[..text.len().min(4)]).chars().next(),
    }
}

/// A piece of valid UTF-8, without the character that its end may have cut.
pub(super) fn whole_chars(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// Removes terminal colours and cursor moves (`ESC [ 1;31 m`) from the buffer after `start`. It
/// knows no sequence that can span text, so a stray escape never hides a board.
fn remove_colours(buffer: &mut Vec<u8>, start: usize, input: &mut dyn Read) -> io::Result<usize> {
    /// Longer than any real sequence.
    const LONGEST: usize = 64;
    let (mut from, mut to) = (start, start);
    while from < buffer.len() {
        if buffer[from] == ESCAPE {
            if buffer.len() - from < LONGEST {
                input.take(LONGEST as u64).read_to_end(buffer)?;
            }
            let rest = &buffer[from + 1..buffer.len().min(from + LONGEST)];
            let parameters = rest.iter().skip(1).take_while(|byte| (b'0'..=b'?').contains(byte));
            let len = 1 + parameters.count();
            // `tput sgr0` prints `ESC ( B` too.
            if matches!(rest.first(), Some(b'[' | b'('))
                && rest.get(len).is_some_and(u8::is_ascii_alphabetic)
            {
                from += len + 2;
                continue;
            }
        }
        buffer[to] = buffer[from];
        from += 1;
        to += 1;
    }
    buffer.truncate(to);
    Ok(to - start)
}
