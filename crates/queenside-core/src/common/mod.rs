//! What every other layer needs, and what knows nothing of queens: errors, stopping, threads,
//! random numbers, sorting, files, and which instructions and graphics cards this machine has.

pub mod adapter;
pub mod backend;
pub mod bits;
pub mod error;
pub mod file;
pub mod names;
mod quoting;
pub mod random;
pub mod small_sort;
pub mod stop;
pub mod threads;

pub use adapter::{Adapter, adapters};
pub use backend::Backend;
pub use error::Error;
pub use file::replace_file;
pub use names::UnknownName;
pub use quoting::{harmless, quote};
pub use threads::available_threads;
