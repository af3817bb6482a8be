//! The `queenside` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    queenside_cli::run(std::env::args_os()).into()
}
