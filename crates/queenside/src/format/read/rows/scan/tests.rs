use super::*;

fn pieces(text: &str, spelling: Spelling) -> Vec<String> {
    let mut source = Source::of_text(text);
    let mut scanner = Scanner::new(spelling, false);
    let pieces = std::iter::from_fn(|| scanner.next(&mut source).ok().flatten());
    pieces.map(|piece| format!("{piece:?}")).collect()
}

#[test]
fn the_fast_path_cuts_the_same_rows_as_the_general_one() {
    let tokens = "0 1 12 905 87654 9999999 1234567890 . Q ..Q. ... - + X -- word x".split(' ');
    let signs = "   ,,|\n\n\r[]()\"':=>;\t".chars().map(String::from);
    let parts: Vec<String> = tokens.map(String::from).chain(signs).collect();
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..20_000 {
        let text: String =
            (0..random.usize(..14)).map(|_| parts[random.usize(..parts.len())].as_str()).collect();
        // A named mark turns the fast path off, and this one stands in no text.
        let general = Spelling { marks: vec!['\u{e000}'], ..Spelling::default() };
        assert_eq!(pieces(&text, Spelling::default()), pieces(&text, general), "{text:?}");
    }
}
