//! Every queen that is attacked, where a verdict names only the first few.

use queenside_core::common::error;

use super::error::PictureError;
use crate::board::{Instance, Line, Square};

/// Visits each queen that shares a line with another, with that line's kind: the kinds in turn,
/// and for each the queens in reading order.
pub(super) fn for_each(
    board: &Instance,
    mut visit: impl FnMut(Square, Line),
) -> Result<(), PictureError> {
    let (n, no_memory) = (board.size(), |_| PictureError::OutOfMemory);
    // On a huge solution this is far quicker than what follows.
    if board.verify().map_err(no_memory)?.attacking_pairs() == 0 {
        return Ok(());
    }
    for line in Line::ALL {
        let mut queens_on = error::filled(2 * n, 0u8).map_err(no_memory)?;
        for queen in board.queens() {
            let count = &mut queens_on[line.through(queen, n)];
            *count = count.saturating_add(1);
        }
        let clashing = board.queens().filter(|&queen| queens_on[line.through(queen, n)] > 1);
        clashing.for_each(|queen| visit(queen, line));
    }
    Ok(())
}
