//! `queenside manual`: one page for all commands, made from the text of `--help`.

use std::io::{self, Write};

use clap::builder::StyledStr;
use clap::{Arg, Command, CommandFactory};
use clap_mangen::Man;

use crate::exit::Exit;

pub fn run() -> anyhow::Result<Exit> {
    let root = crate::Cli::command().disable_help_subcommand(true);
    let mut root = root.mut_subcommands(|command| command.mut_args(with_values_inline));
    root.build();
    let name = root.clone().about("list, count, find, complete and verify n-queens solutions");
    let mut page = section(&root, Man::render_title)?;
    // No hyphenation, which would split the names of flags and values.
    page += ".nh\n";
    page += &section(&name, Man::render_name_section)?;
    page += ".SH SYNOPSIS\n\\fBqueenside\\fR [\\fIN\\fR] [\\fIOPTIONS\\fR]\n.br\n";
    page += "\\fBqueenside\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR] [\\fIOPTIONS\\fR]\n";
    page += &section(&root, Man::render_description_section)?;
    page.extend(root.get_after_help().map(as_typed));
    for command in root.get_subcommands() {
        page += &format!(".SH \"queenside {}\"\n", command.get_name());
        page += &as_typed(&command.clone().render_usage());
        page += ".PP\n";
        for render in [Man::render_description_section, Man::render_options_section] {
            // The first heading repeats the obvious, and the others belong under the command's.
            let text = section(command, render)?;
            let lines = text.split_inclusive('\n');
            page.extend(
                lines
                    .filter(|line| !matches!(line.trim_end(), ".SH DESCRIPTION" | ".SH OPTIONS"))
                    .map(|line| line.replacen(".SH ", ".SS ", 1)),
            );
        }
        page.extend(command.get_after_help().map(as_typed));
    }
    let mut out = io::stdout();
    out.write_all(page.as_bytes())?;
    out.flush()?;
    Ok(Exit::Done)
}

fn section(
    command: &Command,
    render: fn(&Man, &mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    let mut text = Vec::new();
    render(&Man::new(command.clone()), &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Names a flag's values in its help. Left to itself, `Man` gives each a paragraph.
fn with_values_inline(arg: Arg) -> Arg {
    let values = arg.get_possible_values();
    let is_explained = values.iter().any(|value| value.get_help().is_some());
    if values.is_empty() || is_explained || !arg.get_action().takes_values() {
        return arg;
    }
    let shown = values.iter().filter(|value| !value.is_hide_set());
    let names: Vec<_> = shown.map(|value| value.get_name()).collect();
    let help = arg.get_long_help().or(arg.get_help()).cloned().unwrap_or_default();
    let help = format!("{help} [possible values: {}]", names.join(", "));
    arg.help(help).long_help(None).hide_possible_values(true)
}

/// Text with its line breaks, and with the quotes and hyphens that a shell takes.
fn as_typed(text: &StyledStr) -> String {
    let text = text.to_string().replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq");
    let lines: String = text.lines().map(|line| format!("\\&{line}\n")).collect();
    format!(".PP\n.nf\n{lines}.fi\n")
}
