//! Blank cells in a list of columns: rows without a queen, or only padding.

use crate::format::read::error::{Needs, ReadError};
use crate::format::read::options::{Options, Purpose};
use crate::format::read::rows::cell::{self, Cell};
use crate::format::read::rows::row::Row;

/// The cells without what could be padding: blanks at the ends, and tabs that only align.
pub fn unpadded(cells: &[Cell]) -> Vec<Cell> {
    cell::trim(cells).iter().copied().filter(|&cell| cell != Cell::TAB_BLANK).collect()
}

/// Removes the blanks that are padding. `width` is the size of most boards.
pub fn settle(row: &mut Row, width: usize, options: &Options) -> Result<(), ReadError> {
    let short = unpadded(&row.cells);
    let (short_len, full_len) = (short.len(), row.cells.len());
    if short_len == full_len || options.size == Some(full_len) {
        return Ok(());
    }
    let size = options.size.filter(|&size| size < full_len);
    if let Some(size) =
        size.filter(|&size| size != short_len && cell::trim_end(&row.cells).len() <= size)
    {
        row.cells.truncate(size);
        return Ok(());
    }
    let has_both_ends =
        short.contains(&Cell::of_number(0)) && short.contains(&Cell::of_number(short_len as u64));
    let short_fits = cell::all_within(&short, short_len) && !has_both_ends;
    // A list that has a mark for its empty rows does not use blanks for them too.
    let is_padding = size == Some(short_len) || short.iter().any(|cell| cell.is_empty_row());
    match options.purpose {
        _ if is_padding => row.cells = short,
        Purpose::Verify if short_fits || short_len == width && full_len == short_len + 1 => {
            row.cells = short
        }
        Purpose::Show if cell::is_permutation(&short) => row.cells = short,
        Purpose::Show | Purpose::Complete if short_fits => {
            let cause = format!(
                "the blank cells could be empty rows of a board of size {full_len}, or padding round one of size {short_len}"
            );
            return Err(ReadError::needing(Needs::Size, row.line, cause));
        }
        _ => {}
    }
    Ok(())
}
