//! `prepare`, and the builder that the grading commands share.

use super::course::CourseChoice;
use crate::handout;
use crate::{Catalog, say};
use anstream::eprintln;
use anyhow::{Context, Result};
use clap::Args;
use ludus_grader::course::Course;
use ludus_grader::{Builder, Confinement, Libraries, Marker, abandon_grading};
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
    course: CourseChoice,
    #[command(flatten)]
    trust: Trust,
}

impl Prepare {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let course = self.course.open_or_warn(catalog);
        let folder =
            libraries(catalog, &course, self.vendor.as_deref())?.folder().display().to_string();
        let first = catalog.built_in().first().context("the catalog has no assignment")?;
        let edition = first.assignment.under(&[] as &[&str])?;
        match self.trust.builder(catalog, &course, &[]) {
            Ok(builder) => {
                Marker::new(&edition, &builder, 0).prove()?;
                Ok(say!("Ready to grade, with no network. The libraries are in {folder}.")?)
            }
            // They may be for another machine: a cluster's nodes, or the image that is being built.
            Err(cause) => {
                Marker::new(
                    &edition,
                    &Trust { unconfined: true }.builder(catalog, &course, &[])?,
                    0,
                )
                .prove()?;
                eprintln!("Warning: `ludus grade` will refuse on this machine: {cause:#}");
                Ok(say!("The libraries are in {folder}.")?)
            }
        }
    }
}

fn libraries(catalog: &Catalog, course: &Course, vendor: Option<&Path>) -> Result<Libraries> {
    clean_up_when_interrupted()?;
    let announce = || {
        eprintln!("Building the libraries that grading needs, as the cache has no sound copy.");
    };
    Libraries::prepare(
        &handout::shared(catalog.sources())?,
        course.folder.as_deref(),
        vendor,
        announce,
    )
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
pub struct Trust {
    /// Run submitted code with your own rights, limited only in time, memory and output
    #[arg(long)]
    unconfined: bool,
}

impl Trust {
    /// The option as it was typed, with a space before it, for passing on.
    pub fn flag(&self) -> &'static str {
        if self.unconfined { " --unconfined" } else { "" }
    }

    /// A builder whose programs can read neither this command nor any of the `private` paths.
    pub(super) fn builder(
        &self,
        catalog: &Catalog,
        course: &Course,
        private: &[PathBuf],
    ) -> Result<Builder> {
        let libraries = libraries(catalog, course, None)?;
        if self.unconfined {
            return Ok(Builder::with(libraries, Confinement::Unconfined));
        }
        let private = private.iter().filter_map(|path| path.canonicalize().ok());
        Builder::confined(libraries, &Vec::from_iter(private.chain([env::current_exe()?])))
    }
}
