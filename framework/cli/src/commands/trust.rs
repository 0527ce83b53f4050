//! The builder and the autograder that the grading commands share.

use crate::Catalog;
use crate::handout::shared_crates;
use crate::interrupt::clean_up_when_interrupted;
use anstream::eprintln;
use anyhow::Result;
use clap::Args;
use ludus_course::Course;
use ludus_grader::Language;
use ludus_grader::internal::{Autograder, Builder, Edition, Installation, Toolchain};
use ludus_lms::tokens_folder;
use ludus_sandbox::Confinement;
use std::env;
use std::path::{Path, PathBuf};

pub(super) fn toolchain(
    catalog: &Catalog,
    course: &Course,
    language: Language,
    vendor: Option<&Path>,
) -> Result<Box<dyn Toolchain>> {
    clean_up_when_interrupted()?;
    let announce = || {
        eprintln!("Building the libraries that grading needs, as the cache has no sound copy.");
    };
    let (crates, course) = (shared_crates(catalog.sources())?, course.folder.as_deref());
    language.support().toolchain(&Installation { crates, course, vendor, announce })
}

/// The option that says how far submitted code is trusted.
#[derive(Args, Default)]
pub struct Trust {
    /// Run submitted code with your own rights, limited only in time, memory and output
    #[arg(long)]
    pub(crate) unconfined: bool,
}

impl Trust {
    /// The option as it was typed, with a space before it, for passing on.
    pub fn flag(&self) -> &'static str {
        if self.unconfined { " --unconfined" } else { "" }
    }

    /// An autograder with such a builder.
    pub(super) fn autograder(
        &self,
        catalog: &Catalog,
        course: &Course,
        edition: Edition,
        private: &[PathBuf],
        seed: u64,
    ) -> Result<Autograder> {
        let builder = self.builder(catalog, course, edition.assignment.language, private)?;
        Ok(Autograder::new(edition, builder, seed))
    }

    /// A builder whose programs can read neither this command nor any of the `private` paths.
    pub(super) fn builder(
        &self,
        catalog: &Catalog,
        course: &Course,
        language: Language,
        private: &[PathBuf],
    ) -> Result<Builder> {
        let toolchain = toolchain(catalog, course, language, None)?;
        if self.unconfined {
            return Ok(Builder::with(toolchain, Confinement::Unconfined));
        }
        let private = private.iter().filter_map(|path| path.canonicalize().ok());
        Builder::confined(toolchain, &private.chain([env::current_exe()?]).collect::<Vec<_>>())
    }
}

/// What students' code must not be able to read.
pub(super) fn private(course: &Course, inputs: &[PathBuf], out: &Path) -> Result<Vec<PathBuf>> {
    let has_secrets = !course.assignment_files()?.is_empty();
    let secrets = course.file("assignments").filter(|_| has_secrets);
    Ok(inputs.iter().cloned().chain([out.into()]).chain(secrets).chain(tokens_folder()).collect())
}
