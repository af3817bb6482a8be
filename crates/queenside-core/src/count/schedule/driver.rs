//! Why no graphics card was found.
//!
//! Vulkan says nothing of a driver that it could not load. The usual cause is a library that the driver
//! needs and a bare container lacks, so on Linux we look for those.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// A library, and the package of Debian and Ubuntu that has it.
type Library = (&'static str, &'static str);

const LOADER: Library = ("libvulkan.so.1", "libvulkan1");
/// NVIDIA's Vulkan driver is part of its library for X11, and needs these even with no display.
const FOR_NVIDIA: [Library; 2] = [("libXext.so.6", "libxext6"), ("libEGL.so.1", "libegl1")];

pub fn machine_has_nvidia_card() -> bool {
    Path::new("/dev/nvidiactl").exists()
}

pub fn why_no_card() -> String {
    advice(machine_has_nvidia_card(), installed_libraries().as_deref())
}

/// `installed` is a text with the name of every library, if those are known.
fn advice(has_nvidia_card: bool, installed: Option<&str>) -> String {
    let needed = [LOADER].into_iter().chain(FOR_NVIDIA.into_iter().filter(|_| has_nvidia_card));
    let missing =
        needed.filter(|(library, _)| installed.is_some_and(|names| !names.contains(library)));
    let (libraries, packages): (Vec<_>, Vec<_>) = missing.unzip();
    if libraries.is_empty() {
        return "no GPU was found; install your card's Vulkan driver \
            (on Debian, `mesa-vulkan-drivers` or `nvidia-vulkan-icd`)"
            .into();
    }
    format!(
        "no GPU was found; install your card's Vulkan driver, and {}, which it needs and this machine lacks (on Debian, `{}`)",
        libraries.join(" and "),
        packages.join(" ")
    )
}

/// The names in the linker's cache and in the folders of `LD_LIBRARY_PATH`.
fn installed_libraries() -> Option<String> {
    let cache = Command::new("/sbin/ldconfig")
        .arg("-p")
        .output()
        .ok()
        .filter(|end| end.status.success())?;
    let mut names = String::from_utf8_lossy(&cache.stdout).into_owned();
    for folder in env::split_paths(&env::var_os("LD_LIBRARY_PATH").unwrap_or_default()) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            names += &entry.file_name().to_string_lossy();
        }
    }
    Some(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_libraries_that_are_needed_and_missing_are_named() {
        let bare_container = Some("libvulkan.so.1 libEGL.so.1 libGLX_nvidia.so.0");
        let said = advice(true, bare_container);
        assert!(
            said.contains("libXext.so.6")
                && said.contains("`libxext6`")
                && !said.contains("libEGL"),
            "{said}"
        );
        assert!(
            !advice(false, bare_container).contains("lacks")
                && !advice(true, None).contains("lacks")
        );
        assert!(advice(false, Some("")).contains("`libvulkan1`"));
    }
}
