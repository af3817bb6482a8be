//! What the command, the Python module and the browser page share.
//!
//! This is no public interface: it changes with those three, in any release.

#[cfg(feature = "text")]
pub mod flags;
pub mod number;

#[cfg(feature = "text")]
pub use crate::format::text::read_text;
pub use queenside_core::common::{available_threads, harmless, quote, replace_file};
