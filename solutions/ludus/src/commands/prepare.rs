//! `prepare`, and the workshop that the grading commands share.

use crate::catalog::ASSIGNMENTS;
use crate::handout;
use anstream::eprintln;
use anyhow::Result;
use clap::Args;
use ludus_grader::{Confinement, Libraries, Marker, Workshop, abandon_grading};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

/// Build the libraries that grading needs, and try them; `grade` does this itself too
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludus prepare\n\nThey are kept in $LUDUS_CACHE, or else in ~/.cache/ludus."
)]
pub(super) struct Prepare {
    /// Take the crates from this folder, the `ludus/vendor` of a `handout --vendor`, not from the network
    #[arg(long, value_name = "DIR")]
    vendor: Option<PathBuf>,
    #[command(flatten)]
    trust: Trust,
}

impl Prepare {
    pub(super) fn run(self) -> Result<()> {
        let folder = libraries(self.vendor.as_deref())?.folder().display().to_string();
        let edition = ASSIGNMENTS[0].under(&[] as &[&str])?;
        match self.trust.workshop(&[]) {
            Ok(workshop) => {
                Marker::new(&edition, &workshop, 0).prove()?;
                Ok(say!("Ready to grade, with no network. The libraries are in {folder}.")?)
            }
            // They may be for another machine: a cluster's nodes, or the image that is being built.
            Err(cause) => {
                Marker::new(&edition, &Trust { unconfined: true }.workshop(&[])?, 0).prove()?;
                eprintln!("Warning: `ludus grade` will refuse on this machine: {cause:#}");
                Ok(say!("The libraries are in {folder}.")?)
            }
        }
    }
}

fn libraries(vendor: Option<&Path>) -> Result<Libraries> {
    clean_up_when_interrupted()?;
    let announce = || {
        eprintln!("Building the libraries that grading needs, as the cache has no sound copy.");
    };
    Libraries::prepare(&handout::shared()?, vendor, announce)
}

/// Has Ctrl-C or `kill` remove the scratch folders, and then end the process as it usually does.
fn clean_up_when_interrupted() -> Result<()> {
    static WATCHING: AtomicBool = AtomicBool::new(false);
    if !WATCHING.swap(true, Ordering::Relaxed) {
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        thread::spawn(move || {
            let signal = signals.forever().next()?;
            abandon_grading();
            emulate_default_handler(signal).ok()
        });
    }
    Ok(())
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
