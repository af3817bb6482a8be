//! A file for each verb.

pub mod completions;
pub mod count;
pub mod info;
pub mod list;
pub mod selftest;
pub mod sort;
