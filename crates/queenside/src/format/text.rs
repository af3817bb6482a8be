//! The one place where bytes become text.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The input as valid UTF-8, without a byte order mark.
pub(crate) fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input)
}

/// Reads a whole file as Queenside reads every file: as UTF-8, or as UTF-16 where a byte order mark
/// says so. Bytes that are neither become U+FFFD.
///
/// # Errors
///
/// If the input fails, or the text does not fit in memory.
pub fn read_text(input: impl Read) -> io::Result<String> {
    io::read_to_string(decoded(input))
}
