//! Reading boards and instances as people save, type and paste them, and as programs print them.
//!
//! `notation` looks at the start of the text to tell how it is written. That notation's reader then
//! takes one board at a time from the `source`, so no file is ever held whole. What it skips or has
//! to decide goes into the `notes`. Where it cannot decide, its error names the option that would.

mod error;
mod fen;
mod input;
mod instance;
mod notation;
mod notes;
mod options;
mod parse;
mod reader;
mod rows;
mod sat;
mod source;

pub use error::{Needs, ReadError};
pub use options::{Diagonals, InputFormat, Meaning, Purpose};
pub use reader::BoardReader;
