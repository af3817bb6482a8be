//! The text as a stream of characters, with a line count and a look ahead.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

const CHUNK: usize = 1 << 16;

pub(super) struct Source<'a> {
    input: Option<Box<dyn Read + 'a>>,
    error: Option<io::Error>,
    buffer: Vec<u8>,
    at: usize,
    /// Of the next character, from 1.
    pub line: usize,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: Some(Box::new(decoded)), error: None, buffer: Vec::new(), at: 0, line: 1 }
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
        let Some(input) = &mut self.input else { return };
        self.buffer.drain(..std::mem::take(&mut self.at));
        let wanted = len.max(CHUNK);
        match input.take(wanted as u64).read_to_end(&mut self.buffer) {
            Ok(got) if got == wanted => {}
            end => (self.input, self.error) = (None, end.err()),
        }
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
        Some(match self.ahead(4) {
            [] => return None,
            [b'\r', b'\n', ..] => ('\n', 2),
            [b'\r', ..] => ('\n', 1),
            &[byte @ ..0x80, ..] => (byte.into(), 1),
            bytes => {
                let first =
                    bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
                first.map_or((char::REPLACEMENT_CHARACTER, 1), |c| (c, c.len_utf8()))
            }
        })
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

    pub fn eat(&mut self, wanted: char) -> bool {
        self.take_if(|c| c == wanted).is_some()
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
        loop {
            let ahead = self.ahead(1);
            let digits = ahead.iter().take_while(|byte| byte.is_ascii_digit());
            let (sum, len) =
                digits.fold((value.unwrap_or(0), 0), |(sum, len): (u64, usize), digit| {
                    ((10 * sum + u64::from(digit - b'0')).min(u64::from(u32::MAX - 1)), len + 1)
                });
            let may_go_on = len > 0 && len == ahead.len();
            self.skip(len);
            value = if len > 0 { Some(sum) } else { value };
            if !may_go_on {
                return value.map(|value| value as u32);
            }
        }
    }

    /// A name in lower case, cut at a length that no known one has.
    pub fn name(&mut self) -> String {
        let letters =
            std::iter::from_fn(|| self.take_if(|c| c.is_ascii_alphanumeric() || c == '_'));
        letters.take(40).map(|c| c.to_ascii_lowercase()).collect()
    }

    /// Skips white space, comments and Markdown's fences.
    pub fn skip_gaps(&mut self) {
        self.skip_while(char::is_whitespace);
        while matches!(self.ahead(3), [b'$' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
        {
            self.skip_line();
            self.skip_while(char::is_whitespace);
        }
    }

    /// Skips white space, Markdown's fences, and labels such as `Solution 3:`, `Output:` or `q =` before a board.
    #[inline]
    pub fn skip_to_board(&mut self) {
        self.skip_while(char::is_whitespace);
        while let Some(len) = label_len(self.ahead(64)) {
            self.skip(len);
            self.skip_while(char::is_whitespace);
        }
    }

    pub fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::at(self.line, cause)
    }

    /// An error that quotes the word at hand.
    pub fn expected(&mut self, what: &str) -> ReadError {
        let ahead = self.ahead(24);
        let text = String::from_utf8_lossy(&ahead[..ahead.len().min(24)]).into_owned();
        match text.split(char::is_whitespace).next().unwrap_or_default() {
            "" if text.is_empty() => self.error(format!("expected {what}, but the text ends")),
            "" => self.error(format!("expected {what}, but found a gap")),
            word => self.error(format!("expected {what}, but found `{}`", word.escape_debug())),
        }
    }
}

#[inline]
fn label_len(text: &[u8]) -> Option<usize> {
    if text.starts_with(b"```") {
        return Some(
            text.iter().take_while(|&&byte| byte == b'`' || byte.is_ascii_alphabetic()).count(),
        );
    }
    text.first().filter(|first| first.is_ascii_alphabetic())?;
    let is_word = |word: &&str| {
        text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    let word = ["solution", "board", "output", "q"].into_iter().find(is_word)?;
    let numbering =
        |byte: &&u8| **byte == b' ' || word != "q" && (byte.is_ascii_digit() || **byte == b'#');
    let rest = &text[word.len()..];
    let between = rest.iter().take_while(numbering).count();
    let numbers = rest[..between]
        .split(|byte| !byte.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .count();
    match rest.get(between) {
        Some(b':' | b'=') => Some(word.len() + between + 1),
        Some(b'\r' | b'\n') if word != "q" && numbers <= 1 => Some(word.len() + between),
        _ => None,
    }
}
