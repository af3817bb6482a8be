//! A file for each verb.

pub mod complete;
pub mod completions;
pub mod count;
pub mod export;
pub mod find;
pub mod generate;
pub mod info;
pub mod list;
pub mod manual;
pub mod merge;
pub mod selftest;
pub mod show;
pub mod slurm;
pub mod sort;
pub mod trace;
pub mod verify;
