//! Instance files and answer sets, each read by the rules of its own language.
//!
//! Unlike a program's output, these have a grammar. So an unknown statement is refused by name and
//! never skipped: it might be a constraint.

pub mod asp;
pub mod keys;
mod pair;
mod syntax;
mod term;
