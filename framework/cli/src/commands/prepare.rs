//! `prepare`.

use super::Trust;
use super::options::CourseChoice;
use super::trust::toolchain;
use crate::{Catalog, say};
use anstream::eprintln;
use anyhow::{Context, Result};
use clap::Args;
use ludus_course::Course;
use ludus_grader::internal::Autograder;
use std::path::{Path, PathBuf};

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
        let first = catalog.built_in().first().context("the catalog has no assignment")?;
        let language = first.assignment.language;
        let folder = toolchain(catalog, &course, language, self.vendor.as_deref())?
            .folder()
            .map(Path::to_path_buf)
            .unwrap_or_default();
        let prove = |builder| {
            Autograder::new(catalog.edition(&Course::default(), first.name, &[])?, builder, 0)
                .prove()
        };
        match self.trust.builder(catalog, &course, language, &[]) {
            Ok(builder) => {
                prove(builder)?;
                Ok(say!(
                    "Ready to grade, with no network. The libraries are in {}.",
                    folder.display()
                )?)
            }
            // They may be for another machine: a cluster's nodes, or the image that is being built.
            Err(cause) => {
                prove(Trust { unconfined: true }.builder(catalog, &course, language, &[])?)?;
                eprintln!("Warning: `ludus grade` will refuse on this machine: {cause:#}");
                Ok(say!("The libraries are in {}.", folder.display())?)
            }
        }
    }
}
