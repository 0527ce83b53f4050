//! `prepare`, and the workshop that the grading commands share.

use crate::handout;
use anstream::eprintln;
use anyhow::Result;
use clap::Args;
use ludus_grader::{Confinement, Libraries, Workshop};
use std::env;
use std::path::{Path, PathBuf};

/// Build the libraries that grading needs; `grade` does this itself the first time
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludus prepare\n\nThey are kept in $LUDUS_CACHE, or else in ~/.cache/ludus."
)]
pub(super) struct Prepare {
    /// Take the crates from this folder, the `ludus/vendor` of a `handout --vendor`, not from the network
    #[arg(long, value_name = "DIR")]
    vendor: Option<PathBuf>,
}

impl Prepare {
    pub(super) fn run(self) -> Result<()> {
        let libraries = libraries(self.vendor.as_deref())?;
        Ok(say!(
            "Ready to grade, with no network. The libraries are in {}.",
            libraries.folder().display()
        )?)
    }
}

fn libraries(vendor: Option<&Path>) -> Result<Libraries> {
    let announce =
        || eprintln!("Building the libraries that grading needs. This happens only once.");
    Libraries::prepare(&handout::shared()?, vendor, announce)
}

/// The option that says how far submitted code is trusted.
#[derive(Args, Default)]
pub(super) struct Trust {
    /// Run submitted code with your own rights, limited only in time, memory and output
    #[arg(long)]
    unconfined: bool,
}

impl Trust {
    /// The option as it was typed, with a space before it, for passing on.
    pub(super) fn flag(&self) -> &'static str {
        if self.unconfined { " --unconfined" } else { "" }
    }

    /// A workshop whose programs can read neither this command nor any of the `private` paths.
    pub(super) fn workshop(&self, private: &[PathBuf]) -> Result<Workshop> {
        let libraries = libraries(None)?;
        if self.unconfined {
            return Ok(Workshop::with(libraries, Confinement::Unconfined));
        }
        let private = private.iter().filter_map(|path| path.canonicalize().ok());
        Workshop::confined(libraries, &Vec::from_iter(private.chain([env::current_exe()?])))
    }
}
