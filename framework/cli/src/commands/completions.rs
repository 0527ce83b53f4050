//! `completions`.

use crate::say;
use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

/// Print the script that lets a shell complete these commands
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludus completions bash > ~/.local/share/bash-completion/completions/ludus"
)]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut command: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "ludus", &mut script);
        Ok(say!("{}", String::from_utf8(script)?.trim_end())?)
    }
}
