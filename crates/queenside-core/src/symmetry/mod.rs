//! Turning and flipping a solution gives eight *images* of it, which make up its *class*.
//! A search for classes wants one image of each.

mod border;

pub(crate) use border::Border;

/// Whether the solution with these columns is the least of its images.
pub fn is_canonical(columns: &[u32]) -> bool {
    let mut rows = vec![0; columns.len()];
    for (row, &column) in columns.iter().enumerate() {
        rows[column as usize] = row as u32;
    }
    // Each image reads the columns or their inverse, from either end, mirrored or not.
    let last = columns.len().saturating_sub(1) as u32;
    let mirrored = |&line: &u32| last - line;
    let own = || columns.iter().copied();
    [columns, &rows].into_iter().all(|lines| {
        own().le(lines.iter().copied())
            && own().le(lines.iter().rev().copied())
            && own().le(lines.iter().map(mirrored))
            && own().le(lines.iter().rev().map(mirrored))
    })
}
