//! The file that a picture or a page goes to.

use std::fs;
use std::path::Path;

use anyhow::ensure;
use queenside::Picture;

use crate::file;

pub fn is_picture(path: &Path) -> bool {
    file::has_extension(path, "svg") || file::has_extension(path, "png")
}

/// In the format that the file's name asks for, which [`is_picture`] has passed.
pub fn write_picture(path: &Path, picture: &Picture) -> anyhow::Result<()> {
    if file::has_extension(path, "svg") {
        file::write(path, picture.to_svg()?)
    } else {
        file::write(path, picture.to_png()?)
    }
}

/// Refuses an output that is the file `input` under any name. `-` is standard input, which the
/// shell may have opened on that file.
pub fn spare_input(output: &Path, input: Option<&Path>) -> anyhow::Result<()> {
    let Some(input) = input else { return Ok(()) };
    let input = if input == "-" { Path::new("/dev/stdin") } else { input };
    ensure!(
        identity(output).is_none_or(|output| Some(output) != identity(input)),
        "{}: this is also an input, and would be overwritten; give the output another name",
        output.display()
    );
    Ok(())
}

/// What all names of one file have in common, be they symbolic or hard links.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
}

/// This misses hard links. They do no harm, since the output replaces only its own name.
#[cfg(not(unix))]
fn identity(path: &Path) -> Option<std::path::PathBuf> {
    fs::canonicalize(path).ok()
}
