//! What a reader tells its user beside the boards: what it skipped, and what it had to decide.

use super::error::{Needs, ReadError, quote};

#[derive(Debug, Default)]
pub(super) struct Notes {
    /// Skipping is an error.
    pub is_strict: bool,
    /// Lines with nothing but text.
    whole_lines: usize,
    /// Lines with text beside a board.
    labelled_lines: usize,
    /// The first line with any text, and its words.
    first: Option<(usize, String)>,
    remarks: Vec<String>,
    /// Another way to read the text, which is worth naming if its boards turn out wrong.
    pub alternative: Option<(String, Needs)>,
}

impl Notes {
    /// Records that a whole line was skipped.
    pub fn skip_line(&mut self, line: usize, text: &[u8]) -> Result<(), ReadError> {
        self.whole_lines += 1;
        self.skip(line, text, "is no part of a board")
    }

    /// Records that text beside a board was skipped.
    pub fn skip_label(&mut self, line: usize, text: &[u8]) -> Result<(), ReadError> {
        self.labelled_lines += 1;
        self.skip(line, text, "has text beside the board")
    }

    fn skip(&mut self, line: usize, text: &[u8], fault: &str) -> Result<(), ReadError> {
        let quoted = || quote(&String::from_utf8_lossy(text));
        if self.is_strict {
            let cause = format!("{} {fault}, and strict reading skips nothing", quoted());
            return Err(ReadError::at(line, cause));
        }
        self.first.get_or_insert_with(|| (line, quoted()));
        Ok(())
    }

    /// Records a decision, once.
    pub fn remark(&mut self, remark: String) {
        // A hostile text could otherwise make a new remark on every line.
        const MOST: usize = 8;
        if self.remarks.len() < MOST && !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    pub fn in_words(&self) -> Vec<String> {
        self.skipped().into_iter().chain(self.remarks.iter().cloned()).collect()
    }

    fn skipped(&self) -> Option<String> {
        let (line, text) = self.first.as_ref()?;
        let lines = |count: usize| format!("{count} line{}", if count == 1 { "" } else { "s" });
        let what = match (self.whole_lines, self.labelled_lines) {
            (whole, 0) => format!("{} of text", lines(whole)),
            (0, labelled) => format!("the text beside boards on {}", lines(labelled)),
            (whole, labelled) => {
                format!("{} of text, and the text beside boards on {labelled} more", lines(whole))
            }
        };
        Some(format!("skipped {what}; the first is line {line}: {text}"))
    }
}
