//! `queenside find --first`

use queenside::Solution;

pub fn find(n: usize, _threads: usize) -> anyhow::Result<Option<Solution>> {
    Ok(queenside::find_first(n)?)
}
