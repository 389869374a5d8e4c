//! Shell completions and the man page, both made from the definition of the arguments.

use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Exit, print};
use crate::Result;

pub fn completions(mut command: Command, shell: Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "cagescan", &mut script);
    print::result(script)?;
    Ok(Exit::Success)
}

pub fn man(command: Command) -> Result<Exit> {
    print::result(page(command)?)?;
    Ok(Exit::Success)
}

/// One page with a section for each command, which is easier to install and to search than a page for each.
fn page(command: Command) -> io::Result<String> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let whole = Man::new(command.clone());
    let mut page = section(|out| whole.render_title(out))?;
    page += &section(|out| whole.render_name_section(out))?;
    page += &section(|out| whole.render_synopsis_section(out))?;
    page += &section(|out| whole.render_description_section(out))?;
    for subcommand in command.get_subcommands() {
        let part = Man::new(subcommand.clone());
        let heading = format!(".SH \"CAGESCAN {}\"", subcommand.get_name().to_uppercase());
        page += &section(|out| part.render_synopsis_section(out))?.replace(".SH SYNOPSIS", &heading);
        page += &section(|out| part.render_description_section(out))?.replace(".SH DESCRIPTION", ".PP");
        page += &section(|out| part.render_options_section(out))?.replace(".SH OPTIONS\n", "");
    }
    page += &section(|out| whole.render_extra_section(out))?.replace(".SH EXTRA", ".SH \"EXIT STATUS\"");
    Ok(page)
}

fn section(render: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> io::Result<String> {
    let mut roff = Vec::new();
    render(&mut roff)?;
    Ok(String::from_utf8_lossy(&roff).into_owned())
}
