//! The one place where a user's text becomes a part of a message.

/// The most characters of a user's text that a message quotes.
const QUOTED_CHARS: usize = 40;

/// A user's text with escapes for the characters that would control a terminal, or reverse the
/// direction of what follows them.
pub fn harmless(text: &str) -> String {
    let is_harmful =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let escape = |c: char| if is_harmful(c) { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// The start of a user's text, [`harmless`] and in backticks.
pub fn quote(text: &str) -> String {
    let text = text.trim();
    let start: String = text.chars().take(QUOTED_CHARS).collect();
    format!("`{}{}`", harmless(&start), if start.len() < text.len() { "..." } else { "" })
}
