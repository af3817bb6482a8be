//! Telling a text's format from its start.

use super::drawing::{self, Symbol};
use super::source::Source;
use super::{InputFormat, ReadError, squares};

const WINDOW: usize = 1 << 16;

/// Skips comments and one title line. `None` if the text has nothing but white space and comments.
pub(super) fn format(
    source: &mut Source<'_>,
    named: Option<InputFormat>,
) -> Result<Option<InputFormat>, ReadError> {
    let mut title = None;
    loop {
        source.skip_to_board();
        let ahead = source.ahead(WINDOW);
        let is_cut = ahead.len() >= WINDOW;
        let text = String::from_utf8_lossy(&ahead[..ahead.len().min(WINDOW)]).into_owned();
        let Some(first_line) = text.split(['\r', '\n']).next().filter(|line| !line.is_empty())
        else {
            return title.map_or(Ok(None), Err);
        };
        if let Some(found) = guess(&text, first_line, is_cut) {
            return Ok(Some(named.unwrap_or(found)));
        }
        if !is_comment(first_line) {
            let quoted: String = first_line.chars().take(40).collect();
            let unknown = source
                .error(format!("`{}` fits no board or instance format", quoted.escape_debug()));
            if !is_title(first_line) || title.is_some() {
                return if named.is_some() { Ok(named) } else { Err(unknown) };
            }
            title = Some(unknown);
        }
        source.skip_line();
    }
}

/// `#` is also a blocked square, so it needs a word after it.
fn is_comment(line: &str) -> bool {
    let has_word =
        || line.chars().filter(|&c| c.is_alphabetic() && !"QqXx".contains(c)).count() >= 3;
    line.starts_with(['%', '$']) || line.starts_with("//") || line.starts_with("# ") && has_word()
}

/// Whether a line is mostly words. Any other is a board gone wrong, and skipping it would lose it.
fn is_title(line: &str) -> bool {
    let is_word = |part: &&str| {
        let is_missing_value =
            ["nan", "inf", "infinity", "null", "none"].contains(&part.to_lowercase().as_str());
        part.chars().take(2).filter(|&c| c.is_alphabetic() && !"QqXx".contains(c)).count() > 0
            && part.chars().take_while(|c| c.is_alphabetic()).count() >= 2
            && !is_missing_value
    };
    let parts = || line.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    let numbers =
        parts().filter(|part| !is_word(part) && part.contains(|c: char| c.is_numeric())).count();
    numbers <= 2 && parts().filter(is_word).count() >= numbers.max(1)
}

fn guess(text: &str, first_line: &str, is_cut: bool) -> Option<InputFormat> {
    let name_len = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
    let (name, after_name) = (text[..name_len].to_ascii_lowercase(), text[name_len..].trim_start());
    let first_word = first_line.split_whitespace().next()?;
    let is_json = text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));

    if is_json
        || ["letting", "language"].contains(&name.as_str())
        || !name.is_empty() && after_name.starts_with('=')
    {
        Some(InputFormat::Keys)
    } else if !name.is_empty() && text[name_len..].starts_with('(') {
        Some(InputFormat::Asp)
    } else if first_word.contains('/')
        && !first_word.starts_with('/')
        && first_word.chars().all(|c| c.is_ascii_digit() || "Qq/\"".contains(c))
    {
        Some(InputFormat::Fen)
    } else if squares::is_list(first_line) {
        Some(InputFormat::Squares)
    } else if is_list_of_rows(text) || is_drawing(text, is_cut) {
        Some(InputFormat::Drawing)
    } else {
        let is_number_part =
            |c: char| c.is_ascii_digit() || c.is_whitespace() || ".?-,;[](){}\"'".contains(c);
        first_line.chars().all(is_number_part).then_some(InputFormat::Numbers)
    }
}

/// LeetCode's strings, as against numbers in quotes.
fn is_list_of_rows(text: &str) -> bool {
    let string =
        text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix(['"', '\'']);
    let row = string.and_then(|rest| rest.split(['"', '\'']).next()).unwrap_or_default();
    text.starts_with('[')
        && (row == ".." || row.len() >= 3 && row.chars().all(|c| "01.".contains(c)))
}

/// `0`, `1` and `.` can also make lists of numbers. They are a drawing where n rows of n stand together.
fn is_drawing(text: &str, is_cut: bool) -> bool {
    let symbols = |row: &str| {
        row.chars()
            .filter(|&c| !matches!(drawing::symbol(c), Some(Symbol::Filler)))
            .collect::<Vec<_>>()
    };
    let mut rows =
        text.split(['\r', '\n', ']']).map(symbols).filter(|row| !row.is_empty()).peekable();
    let Some(width) = rows.peek().map(Vec::len) else { return false };
    let rows: Vec<_> = rows.take(width).collect();
    let is_plain = |c: &char| "01.".contains(*c);
    let is_drawn = |row: &Vec<char>| {
        row.iter().all(|&c| drawing::symbol(c).is_some())
            && !row.windows(2).any(|pair| pair == ['-', '1'])
    };
    if !is_drawn(&rows[0]) {
        return false;
    }
    if rows.iter().take_while(|row| is_drawn(row)).any(|row| !row.iter().all(is_plain)) {
        return true;
    }
    // The window may end within the matrix, and within a row.
    let is_partial = is_cut && rows.len() < width;
    let whole_rows = &rows[..rows.len() - usize::from(is_partial && rows.len() > 1)];
    let is_square = (is_partial || rows.len() == width)
        && whole_rows.iter().all(|row| row.len() == width && row.iter().all(is_plain));
    let is_blank = rows.iter().flatten().all(|&c| c == '.');
    // One very long line of dots is a partial list.
    is_square
        && (width >= 3 || width == 2 && is_blank)
        && (rows.len() > 1 || !rows[0].contains(&'.'))
}
