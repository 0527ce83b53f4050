//! Deciding whose fault a failure is, by trying a program that is known to be right.

use super::Marker;
use super::check_run::Stop;
use crate::Files;
use crate::build::Built;
use anyhow::{Result, anyhow, bail};
use ludus_student::Check;
use std::time::Duration;

/// Ample for the reference to answer a few public questions.
const CONTROL_CPU: Duration = Duration::from_secs(10);

impl Marker<'_> {
    /// Proves that this machine can mark: it builds the reference as it would a student's work, and
    /// asks it the first public question of each check. An error names the cause and the cure.
    pub fn prove(&self) -> Result<()> {
        self.try_the_reference().map_err(|cause| {
            anyhow!(
                "this machine can't grade, so no student is at fault: {cause:#}\n\
                 Check that `cargo build` works here with the `cc` on your PATH, that TMPDIR has \
                 room, and that no `ulimit` is tighter than the grader's own limits."
            )
        })
    }

    /// Builds a student's sources. A failure counts only if the reference builds straight after it,
    /// and the student's then fails again.
    pub(super) fn build(&self, sources: &Files) -> Result<Built> {
        let build = || self.builder.build(self.edition.assignment, self.api(), sources);
        match build() {
            Ok(Built::Program(program)) => Ok(Built::Program(program)),
            Ok(Built::Refused(_)) | Err(_) => self.prove().and_then(|()| build()),
        }
    }

    fn try_the_reference(&self) -> Result<()> {
        let edition = self.edition;
        let sources = edition.sources(edition.source(edition.assignment.answer));
        let program = match self.builder.build(edition.assignment, self.api(), &sources)? {
            Built::Program(program) => program,
            Built::Refused(message) => bail!("a right solution does not build.\n{message}"),
        };
        let cases = edition.first_public_cases()?;
        let pairs = cases.iter().map(|case| (&*case.question, &*case.expected));
        let run =
            self.run(&program, &Check { limit: CONTROL_CPU, ..Check::default() }, pairs, 1)?;
        match run.stop {
            Stop::Finished => Ok(()),
            Stop::Wrong(wrong) => bail!("a right solution answers `{}` wrongly.", wrong.question),
            Stop::Died(_) => bail!("a right solution does not run ({}).", run.exit.status),
        }
    }
}
