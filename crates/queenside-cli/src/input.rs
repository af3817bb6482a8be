//! A file or standard input as text, and errors that name a line of it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{anyhow, bail};

/// The most of a bad line that an error quotes.
const QUOTED_CHARS: usize = 40;

/// An input that is open, and what to call it.
pub struct Stream {
    pub name: String,
    pub reader: Box<dyn Read>,
}

impl Stream {
    /// `-` is standard input, and so is no path, unless that would wait for typing.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        match path {
            None if io::stdin().is_terminal() => bail!("name a file, or `-` to type the input"),
            Some(path) if path != "-" => {
                let name = path.display().to_string();
                Ok(Self { reader: Box::new(File::open(path).map_err(cannot_read(&name))?), name })
            }
            _ => Ok(Self { name: "standard input".into(), reader: Box::new(io::stdin()) }),
        }
    }
}

/// As text, since an `io::Error` that reaches the top is a failed write.
fn cannot_read(name: &str) -> impl Fn(io::Error) -> anyhow::Error {
    move |error| anyhow!("cannot read {name}: {error}")
}

/// An input that has been read whole.
pub struct Input {
    name: String,
    bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: Option<&Path>) -> anyhow::Result<Self> {
        let (Stream { name, mut reader }, mut bytes) = (Stream::open(path)?, Vec::new());
        reader.read_to_end(&mut bytes).map_err(cannot_read(&name))?;
        Ok(Self { name, bytes })
    }

    /// UTF-8, or whatever a byte order mark says.
    pub fn text(&self) -> anyhow::Result<Cow<'_, str>> {
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&self.bytes);
        match damaged
            .then(|| lines(&text).find(|line| line.contains(char::REPLACEMENT_CHARACTER)))
            .flatten()
        {
            Some(line) => {
                Err(self.error_at(&text, line, "is not UTF-8; save the file in that encoding"))
            }
            None => Ok(text),
        }
    }

    /// `place` is a part of `text`.
    pub fn error_at(&self, text: &str, place: &str, cause: &str) -> anyhow::Error {
        let before = &text[..place.as_ptr().addr() - text.as_ptr().addr()];
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        // Escaped, so that a control character in the file does nothing to the terminal.
        let show = |c: char| {
            if matches!(c, '"' | '\'' | '\\') {
                c.to_string()
            } else {
                c.escape_debug().to_string()
            }
        };
        let quoted: String = place.chars().take(QUOTED_CHARS).map(show).collect();
        let more = if place.chars().nth(QUOTED_CHARS).is_some() { "..." } else { "" };
        anyhow!("{}:{line}: `{quoted}{more}` {cause}", self.name)
    }
}

/// The text between line breaks of any kind. CRLF gives an empty one too.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
