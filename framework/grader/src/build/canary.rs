//! Proving that confinement works, before anything relies on it.
//!
//! Landlock quietly enforces less on an older kernel, and a container may take any part away, so
//! the only way to know is to try.

use super::{Builder, Built, Files};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

const SECRET: &str = "the canary's secret";

impl Builder {
    /// Has the compiler and a program try what they must not be able to. Neither may read `private`.
    pub(super) fn try_canaries(&self, private: &[PathBuf]) -> Result<()> {
        let nest = self.scratch(&Files::from([("secret".into(), SECRET.into())]))?;
        let secret = nest.path().join("secret");
        self.try_program(nest.path(), &[std::slice::from_ref(&secret), private].concat())?;

        let source = format!("compile_error!(include_str!({secret:?}));");
        match self.build_rust(
            &crate::Assignment::BLANK,
            None,
            &Files::from([("src/lib.rs".to_string(), source)]),
            super::Purpose::Answering,
        )? {
            Built::Refused(message) if message.contains("couldn't read") => Ok(()),
            Built::Refused(message) if !message.contains(SECRET) => {
                bail!("the compiler said: {message}")
            }
            _ => bail!("the compiler could read a file that it should not"),
        }
    }

    fn try_program(&self, nest: &Path, secrets: &[PathBuf]) -> Result<()> {
        let canary = self.compiled(self.libraries.canary(), None);
        let (mut command, allowance) = (canary.command(), canary.allowance(Duration::from_secs(5)));
        command.arg(nest.join("written")).args(secrets);
        let report = self.start(command, &allowance)?.wait()?.printed.head();
        let Some(escapes) = report.strip_suffix("done\n") else {
            bail!("a confined program did not run: {report}");
        };
        ensure!(
            escapes.is_empty(),
            "a program could still {}",
            Vec::from_iter(escapes.lines()).join(", ")
        );
        Ok(())
    }
}
