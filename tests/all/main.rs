//! The tests of the library's public interface. They are one program, since each takes seconds to link.

mod board;
mod common;
mod complete;
mod count;
mod experiments;
mod explain;
mod find;
mod format;
mod layers;
mod links;
mod list;
mod local_search;
mod long_counts;
mod look_ahead;
mod picture;
mod read;
mod read_damage;
mod read_partial;
mod read_solvers;
mod read_styles;
mod sampling;
mod textbook;
