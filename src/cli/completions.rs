//! `docoracle completions`: a script that completes commands and flags.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use super::exit::Exit;
use super::output::print;

#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut program: clap::Command) -> Result<Exit> {
    // The generator panics where it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "docoracle", &mut script);
    print(|out| out.write_all(&script))?;
    Ok(Exit::Clean)
}
