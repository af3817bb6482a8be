//! A list that runs over many lines without brackets: one number a line, or wrapped.

use super::blanks;
use super::columns::List;
use super::{could_be_list, numbers};
use crate::Error;
use crate::board::{EMPTY_ROW, MAX_SIZE};
use crate::format::read::error::{Needs, ReadError};
use crate::format::read::input::Input;
use crate::format::read::options::Purpose;
use crate::format::read::rows::cell::Cell;
use crate::format::read::rows::row::Row;
use crate::format::read::rows::scan::Piece;
use crate::format::read::rows::sieve::{Gap, Sieve};

/// Paragraphs are counted up to here. A text with more is double-spaced.
const MAX_PARAGRAPHS: usize = 1 << 22;

/// Where numbers start again after a gap.
struct Paragraph {
    line: usize,
    start: usize,
    gap: Gap,
}

/// Reads to the end of the text. That is one list, or several if gaps part it into equal ones.
pub fn read(
    sieve: &mut Sieve,
    width: usize,
    input: &mut Input<'_>,
) -> Result<Vec<List>, ReadError> {
    let mut all = Vec::new();
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    let mut gap = Gap::Text;
    while let Some(piece) = sieve.next(input)? {
        match piece {
            Piece::Row(row)
                if row.is_bare() && (could_be_list(&row) || row.cells == [Cell::BLANK]) =>
            {
                sieve.use_row();
                if gap != Gap::None && paragraphs.len() < MAX_PARAGRAPHS {
                    paragraphs.push(Paragraph { line: row.line, start: all.len(), gap });
                }
                gap = Gap::None;
                append(&mut all, row, width)?;
            }
            Piece::Row(row) => sieve.set_aside(row)?,
            Piece::Close => {}
            Piece::LineEnd if sieve.has_text() && sieve.could_be_board(0) => {
                return Err(sieve.damaged());
            }
            Piece::LineEnd => gap = gap.max(sieve.end_line(input)?),
        }
    }
    split(all, &paragraphs, input)
}

fn append(all: &mut Vec<u32>, mut row: Row, width: usize) -> Result<(), ReadError> {
    let line = row.line;
    if row.cells.len() > 1 {
        row.cells = blanks::unpadded(&row.cells);
    }
    if width == 1 && row.cells.len() > 1 {
        let cause =
            format!("line has {} numbers, but the other lines have one each", row.cells.len());
        return Err(ReadError::at(line, cause));
    }
    let more = numbers(row)?;
    if all.capacity() - all.len() < more.len() {
        // By a quarter, since a board can take most of the memory that there is.
        Error::check_size(all.len() + more.len(), MAX_SIZE, "a board")
            .and_then(|()| {
                all.try_reserve_exact(all.len() / 4 + more.len() + 32)
                    .map_err(|_| Error::OutOfMemory)
            })
            .map_err(|error| ReadError::at(line, error))?;
    }
    all.extend(more);
    Ok(())
}

fn split(
    mut all: Vec<u32>,
    paragraphs: &[Paragraph],
    input: &mut Input<'_>,
) -> Result<Vec<List>, ReadError> {
    let Some(first) = paragraphs.first() else { return Ok(Vec::new()) };
    let ends = paragraphs.iter().skip(1).map(|next| next.start).chain([all.len()]);
    let parts: Vec<&[u32]> =
        paragraphs.iter().zip(ends).map(|(part, end)| &all[part.start..end]).collect();
    let len = parts[0].len();
    let fits =
        |part: &&[u32]| part.len() == len && part.iter().all(|&number| number as usize <= len);
    if parts.len() > 1
        && len >= 4
        && parts.iter().filter(|part| fits(part)).count() * 2 > parts.len()
    {
        let lists = paragraphs.iter().zip(parts);
        return Ok(lists
            .map(|(part, numbers)| List { line: part.line, numbers: numbers.to_vec() })
            .collect());
    }

    if let Some(after_text) = paragraphs.iter().skip(1).find(|part| part.gap == Gap::Text) {
        let cause = "the text above this line parts a list of one number a line, and could be a damaged number";
        return Err(ReadError::at(after_text.line, cause));
    }
    let is_evenly_spaced = parts.len() == 1 || parts.iter().all(|part| part.len() == 1);
    if !is_evenly_spaced
        && input.options.purpose == Purpose::Complete
        && input.options.size != Some(all.len())
    {
        let cause =
            "the blank line above this one could be a row without a queen; write such a row as `.`";
        return Err(ReadError::at(paragraphs[1].line, cause));
    }
    if matches!(all[..], [only] if only > 1 && only != EMPTY_ROW) {
        return Err(ReadError::at(
            first.line,
            "one number is no board; put spaces between the columns",
        ));
    }
    // pandas writes the name of a column, which is 0, above it. A program may write n.
    let could_be_header = all.len() > 4
        && (all[0] == 0 || all[0] as usize == all.len() - 1)
        && input.options.header.is_none();
    if could_be_header && input.options.size == Some(all.len() - 1) {
        input.notes.skip_line(first.line, all.remove(0).to_string().as_bytes())?;
    } else if could_be_header {
        input.notes.alternative =
            Some((format!("line {} could be a header", first.line), Needs::Header));
    }
    Ok(vec![List { line: first.line, numbers: all }])
}
