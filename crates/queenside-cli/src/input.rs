//! A file or standard input as text, and errors that name a line of it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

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
                let name = harmless(&name_of(Some(path)));
                Ok(Self { reader: Box::new(File::open(path).map_err(cannot_read(&name))?), name })
            }
            _ => Ok(Self { name: name_of(None), reader: Box::new(io::stdin()) }),
        }
    }
}

/// Each of these paths, or standard input if there is none.
pub fn each_path(paths: &[PathBuf]) -> impl Iterator<Item = Option<&Path>> {
    paths.iter().map(|path| Some(path.as_path())).chain(paths.is_empty().then_some(None))
}

/// What to call an input, with whatever characters its path has.
pub fn name_of(path: Option<&Path>) -> String {
    path.filter(|&path| path != "-")
        .map_or("standard input".into(), |path| path.display().to_string())
}

/// A user's text with escapes for the characters that would control a terminal, or reverse the
/// direction of what follows them.
pub fn harmless(text: &str) -> String {
    let is_harmful =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let escape = |c: char| if is_harmful(c) { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// The start of a user's text in backticks.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_CHARS).collect();
    format!("`{}{}`", harmless(&start), if start.len() < text.len() { "..." } else { "" })
}

/// As text, since an `io::Error` that reaches the top is a failed write.
fn cannot_read(name: &str) -> impl Fn(io::Error) -> anyhow::Error {
    move |error| anyhow!("cannot read {name}: {error}")
}

/// An input that has been read whole.
pub struct Input {
    pub name: String,
    pub text: String,
}

impl Input {
    pub fn read(path: Option<&Path>) -> anyhow::Result<Self> {
        let Stream { name, reader } = Stream::open(path)?;
        let text = queenside::read_text(reader).map_err(cannot_read(&name))?;
        let input = Self { name, text };
        if input.text.contains(char::REPLACEMENT_CHARACTER) {
            let damaged =
                lines(&input.text).find(|line| line.contains(char::REPLACEMENT_CHARACTER));
            let cause = "is not UTF-8; save the file in that encoding";
            return Err(anyhow!(input.about(damaged.expect("some line holds it"), cause)));
        }
        Ok(input)
    }

    /// The number of the line where a part of the text starts.
    pub fn line_of(&self, place: &str) -> usize {
        let before = &self.text[..place.as_ptr().addr() - self.text.as_ptr().addr()];
        1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
    }

    /// A message about a part of the text, with the file, the line and that part in front.
    pub fn about(&self, place: &str, words: &str) -> String {
        format!("{}:{}: {} {words}", self.name, self.line_of(place), quote(place))
    }
}

/// The text between line breaks of any kind. CRLF gives an empty one too.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
