//! Building submissions, in any language.

use crate::assignment::Edition;
use crate::files::Files;
use crate::language::{CANARY_SECRET, Toolchain};
use crate::program::{Built, Program, Purpose};
use crate::sandbox::Sandbox;
use crate::{cache, letter_case};
use anyhow::{Result, bail};
use ludus_sandbox::Confinement;
use std::path::PathBuf;

/// Builds untrusted code in one language, and has the sandbox that it runs in.
pub struct Builder {
    pub toolchain: Box<dyn Toolchain>,
    pub sandbox: Sandbox,
    /// Whether planted bugs are added to the cache. Those of every variant would fill a gigabyte.
    pub keeps_programs: bool,
}

impl Builder {
    /// A builder with the best confinement that proves itself here. Confined code must be unable
    /// to open any of the `private` paths.
    ///
    /// Landlock quietly enforces less on an older kernel, and a container may take any part away, so
    /// the only way to know is to try.
    pub fn confined(toolchain: Box<dyn Toolchain>, private: &[PathBuf]) -> Result<Builder> {
        // A full disk would fail the canaries too, and must not be met with advice to go without them.
        Sandbox::new(Confinement::Unconfined)
            .scratch(&Files::from([("room".into(), " ".repeat(1 << 16))]))?;
        let prove = |confinement| {
            let sandbox = Sandbox::new(confinement);
            let nest = sandbox.scratch(&Files::from([("secret".into(), CANARY_SECRET.into())]))?;
            let proof = toolchain.try_canaries(&sandbox, nest.path(), private);
            tracing::info!(?confinement, ?proof, "tried the canaries");
            proof
        };
        let Err(landlock) = prove(Confinement::Landlock) else {
            return Ok(Builder::with(toolchain, Confinement::Landlock));
        };
        let Err(other_user) = prove(Confinement::OtherUser) else {
            return Ok(Builder::with(toolchain, Confinement::OtherUser));
        };
        bail!(
            "students' code can't be confined here, so nothing was run.\n\
             \x20 With Landlock: {landlock:#}\n\
             \x20 As another user: {other_user:#}\n\
             Grade on Linux 5.13 or later with Landlock enabled; or as root, with the toolchain and \
             LUDUS_CACHE open to all users and the submissions, the results, the course's assignments/ \
             and ludus itself closed to them. If you trust every submission, or this machine is disposable, pass --unconfined."
        )
    }

    /// A builder that trusts `confinement` without trying it.
    pub fn with(toolchain: Box<dyn Toolchain>, confinement: Confinement) -> Builder {
        Builder { toolchain, sandbox: Sandbox::new(confinement), keeps_programs: true }
    }

    /// Builds sources into a program that answers an assignment's questions.
    pub fn build(&self, edition: &Edition, sources: &Files, purpose: Purpose) -> Result<Built> {
        let sources = letter_case::with_other_spellings(sources);
        self.toolchain.build(&self.sandbox, edition.interface(), sources, purpose)
    }

    /// Builds the staff's own source, or finds it already built.
    pub(crate) fn build_cached(&self, edition: &Edition, source: String) -> Result<Program> {
        let cached = self.toolchain.cached(edition.interface(), &source);
        let path = match cached {
            Some(program) if cache::is_intact(&program.path) => return Ok(program),
            missing => missing.map(|program| program.path).filter(|_| self.keeps_programs),
        };
        let program = match self.build(edition, &edition.sources(source), Purpose::Answering)? {
            Built::Program(program) => program,
            Built::Refused(message) => bail!("it does not build:\n{message}"),
        };
        // The copy only saves the next run some time, so a cache that is read-only is no fault.
        let _ = path.map(|path| cache::keep(&program.path, &path));
        Ok(program)
    }
}
