//! The commands in the README and the docs print and draw what is shown there.

mod common;

use std::fs::{self, File};
use std::path::Path;

use common::{queenside, stdout};

#[test]
fn the_examples_are_true() {
    trycmd::TestCases::new().case("../../README.md").case("../../docs/*.md");
}

#[test]
fn the_drawings_are_what_the_command_draws() {
    for (name, boards, flags) in [
        ("twelve.svg", stdout("list 8 --distinct"), ""),
        ("attacks.svg", "b4 d5".into(), "--size 8 --attacks"),
    ] {
        let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let mut show = queenside(&format!("show {flags} --output"));
        let input = drawn.with_extension("txt");
        fs::write(&input, boards).unwrap();
        assert!(show.arg(&drawn).stdin(File::open(input).unwrap()).status().unwrap().success());
        let [drawn, shown] = [drawn, Path::new("../../docs").join(name)]
            .map(|path| fs::read_to_string(path).unwrap());
        assert!(
            drawn.lines().eq(shown.lines()),
            "docs/{name} is stale; docs/pictures.md has its command"
        );
    }
}
