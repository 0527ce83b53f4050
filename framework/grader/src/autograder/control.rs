//! Deciding whose fault a failure is, by trying a program that is known to be right.

use super::examiner::{Examiner, Stop};
use crate::files::Files;
use crate::program::{Built, Purpose};
use anyhow::{Result, anyhow, bail};
use ludus_student::Check;
use std::time::Duration;

/// Ample for the reference to answer a few public questions.
const CONTROL_CPU: Duration = Duration::from_secs(10);

/// Proves that this machine can grade: it builds the reference as it would a student's work, and
/// asks it the first public question of each check. An error names the cause and the cure.
pub(super) fn prove(examiner: &Examiner) -> Result<()> {
    try_the_reference(examiner).map_err(|cause| {
        anyhow!(
            "this machine can't grade, so no student is at fault: {cause:#}\n\
                 Check that `cargo build` works here with the `cc` on your PATH, that TMPDIR has \
                 room, and that no `ulimit` is tighter than the grader's own limits."
        )
    })
}

/// Builds a student's sources. A failure counts only if the reference builds straight after it,
/// and the student's then fails again.
pub(super) fn build_with_control(examiner: &Examiner, sources: &Files) -> Result<Built> {
    let build = || examiner.builder.build(&examiner.edition, sources, Purpose::Answering);
    match build() {
        Ok(Built::Program(program)) => Ok(Built::Program(program)),
        Ok(Built::Refused(_)) | Err(_) => prove(examiner).and_then(|()| build()),
    }
}

fn try_the_reference(examiner: &Examiner) -> Result<()> {
    let edition = &examiner.edition;
    let sources = edition.sources(edition.source(edition.assignment.answer));
    let program = match examiner.builder.build(edition, &sources, Purpose::Answering)? {
        Built::Program(program) => program,
        Built::Refused(message) => bail!("a right solution does not build.\n{message}"),
    };
    let firsts = edition.checks().filter_map(|(_, spec)| spec.public_questions().first());
    let cases = firsts.map(|question| edition.case(question)).collect::<Result<Vec<_>>>()?;
    let pairs = cases.iter().map(|case| (&*case.question, &*case.expected));
    let run =
        examiner.run(&program, &Check { limit: CONTROL_CPU, ..Check::default() }, pairs, 1)?;
    match run.stop {
        Stop::Finished => Ok(()),
        Stop::Wrong(wrong) => bail!("a right solution answers `{}` wrongly.", wrong.question),
        Stop::Died(_) => bail!("a right solution does not run ({}).", run.exit.status),
    }
}
