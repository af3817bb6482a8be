//! Replacing a file so that a failure leaves the old one whole.
//!
//! The new content goes to a temporary file in the same folder, is flushed to the disk, and is then
//! renamed over the old file. A reader sees the old content or the new, never a part.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Linux gives up after as many, and takes the links for a loop.
const MAX_LINKS: usize = 40;
/// The paths in these folders stand for files that a process has open. `/dev/stdout` leads there.
const OPEN_FILES: [&str; 2] = ["/proc", "/dev/fd"];

/// Writes a file like [`std::fs::write`], but a full disk or a crash leaves the old file as it was.
///
/// A symbolic link is followed, even to a file that does not exist yet, and an old file's
/// permissions are kept. What cannot be replaced is written in place: a device, a pipe, or a file
/// whose folder takes no new files.
///
/// # Errors
///
/// If the file cannot be written.
pub fn replace_file(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<()> {
    replace_file_by(path.as_ref(), |file| file.write_all(content.as_ref()))
}

/// [`replace_file`] for content that is made as it is written. `fill` may be called a second time.
pub fn replace_file_by(
    path: &Path,
    fill: impl Fn(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write_in_place = || fill(&mut File::create(path)?);
    let target = follow_links(path)?;
    if !is_replaceable(&target) {
        return write_in_place();
    }
    // Renaming needs no leave to write to the old file, but a read-only file should stay.
    if target.exists() {
        File::options().write(true).open(&target)?;
    }
    match fill_in_one_step(&target, &fill) {
        Err(error) if forbids_renaming(&error) => write_in_place(),
        end => end,
    }
}

/// `target` must be no link, or the link itself would be replaced.
pub(crate) fn replace_in_one_step(target: &Path, content: &[u8]) -> io::Result<()> {
    fill_in_one_step(target, |file| file.write_all(content))
}

#[cfg(not(target_family = "wasm"))]
fn fill_in_one_step(
    target: &Path,
    fill: impl Fn(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
    fill(&mut file)?;
    file.commit()
}

/// A browser has no files.
#[cfg(target_family = "wasm")]
fn fill_in_one_step(_: &Path, _: impl Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// The path that a chain of symbolic links ends at. Unlike with [`std::fs::canonicalize`], no file need
/// be there.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() || stands_for_an_open_file(&path) {
            return Ok(path);
        }
        let destination = path.read_link()?;
        // A relative link starts at the folder that holds it.
        path.pop();
        path.push(destination);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether `target` is a plain file, or the name for a new one.
pub(crate) fn is_replaceable(target: &Path) -> bool {
    let ends_in_separator = target.to_string_lossy().ends_with(std::path::is_separator);
    let names_a_file = target.file_name().is_some() && !ends_in_separator;
    let is_something_else = target.metadata().is_ok_and(|found| !found.is_file());
    names_a_file && !is_something_else && !stands_for_an_open_file(target)
}

fn stands_for_an_open_file(path: &Path) -> bool {
    OPEN_FILES.iter().any(|folder| path.starts_with(folder))
}

/// The folder is not ours, the file is mounted into a container, or its name is too long to make a
/// temporary one from.
fn forbids_renaming(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::ResourceBusy
            | ErrorKind::InvalidFilename
    )
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_are_followed_and_permissions_kept() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("d")).unwrap();
        symlink("d/middle", at("link")).unwrap();
        symlink("real", at("d/middle")).unwrap();
        replace_file(at("link"), "old").unwrap();
        fs::set_permissions(at("d/real"), fs::Permissions::from_mode(0o640)).unwrap();
        let old = File::open(at("d/real")).unwrap();

        replace_file(at("link"), "new").unwrap();
        assert!(at("link").is_symlink() && at("d/middle").is_symlink());
        assert_eq!(fs::read(at("d/real")).unwrap(), b"new");
        assert_eq!(at("d/real").metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(io::read_to_string(old).unwrap(), "old", "it was written in place");
    }

    #[test]
    fn what_cannot_be_replaced_is_written_in_place_or_refused() {
        let folder = tempfile::tempdir().unwrap();
        let long = folder.path().join("n".repeat(255));
        replace_file(&long, "text").unwrap();
        assert_eq!(fs::read(long).unwrap(), b"text");

        assert!(!is_replaceable(Path::new("/dev/null")));
        assert!(!is_replaceable(&follow_links(Path::new("/dev/stdout")).unwrap()));

        symlink("loop", folder.path().join("loop")).unwrap();
        for name in ["loop", "", "new/", "no/such/folder"] {
            assert!(replace_file(folder.path().join(name), "text").is_err(), "{name}");
        }
    }
}
