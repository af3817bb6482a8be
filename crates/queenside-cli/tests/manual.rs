//! The commands in the README and the docs print what is shown there.

#[test]
fn the_examples_are_true() {
    trycmd::TestCases::new().case("../../README.md").case("../../docs/*.md");
}
