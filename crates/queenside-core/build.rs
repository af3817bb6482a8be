//! Names this build, for checkpoints to record: the version, a digest of the source, and the compiler.
//!
//! A digest names the source wherever it came from: a checkout, a package or a changed copy.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    // The offset basis of FNV-1a.
    let mut digest = 0xcbf2_9ce4_8422_2325;
    add_to(&mut digest, Path::new("src"))?;
    let compiler =
        Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).arg("-V").output()?;
    let compiler = String::from_utf8_lossy(&compiler.stdout);
    let compiler = compiler.split_whitespace().nth(1).unwrap_or_default();
    let version = env!("CARGO_PKG_VERSION");
    println!("cargo::rustc-env=QUEENSIDE_BUILD={version}+{digest:016x}.rust-{compiler}");
    Ok(())
}

/// Adds each source file at or below `path` by FNV-1a. Line ends are left out, since Git may change them.
fn add_to(digest: &mut u64, path: &Path) -> io::Result<()> {
    if path.is_dir() {
        let mut entries =
            path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| add_to(digest, entry));
    }
    if path.extension().is_some_and(|ending| ending == "rs" || ending == "wgsl") {
        for byte in fs::read(path)?.into_iter().filter(|&byte| byte != b'\r') {
            *digest = (*digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    Ok(())
}
