//! Reading boards, instances and numbers as people save, type and paste them, and as programs print them.
//!
//! `notation` looks at the start of a text to tell how it is written: in a grammar (`instance`, `fen`,
//! `sat`), or as `printed` boards. That notation's reader then streams the boards from the `source`, so no
//! file is ever held whole. What it skips or has to decide goes into the `notes`, and `reports` knows
//! the lines that matter although they are no boards. Where two readings would give two answers, the error
//! names the option that picks one.

mod error;
mod fen;
mod input;
mod instance;
pub(crate) mod lex;
mod notation;
mod notes;
mod options;
mod parse;
mod printed;
mod reader;
pub(crate) mod reports;
mod sat;
mod source;
mod whole;

pub use error::{Needs, ReadError};
pub use options::{BadMark, Diagonals, InputFormat, Meaning, Purpose, ReadOptions};
pub use reader::BoardReader;
pub(crate) use source::{line_of, offset};
pub(crate) use whole::Ending;
