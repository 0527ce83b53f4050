//! Having the compiler and a program try what they must not be able to.

use super::compiler::Compiler;
use crate::files::Files;
use crate::language::toolchain::{CANARY_SECRET, Interface};
use crate::program::{Built, Purpose};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(super) fn try_canaries(compiler: Compiler, nest: &Path, private: &[PathBuf]) -> Result<()> {
    let (canary, secret) =
        (compiler.libraries.program(compiler.libraries.canary(), None), nest.join("secret"));
    let mut command = canary.command();
    command.arg(nest.join("written")).arg(&secret).args(private);
    let report =
        compiler.sandbox.run(command, &canary.limits(Duration::from_secs(5)))?.printed.head();
    let Some(escapes) = report.strip_suffix("done\n") else {
        bail!("a confined program did not run: {report}");
    };
    ensure!(escapes.is_empty(), "a program could still {}", escapes.trim_end().replace('\n', ", "));

    let source = format!("compile_error!(include_str!({secret:?}));");
    let sources = Files::from([("src/lib.rs".to_string(), source)]);
    match compiler.build(Interface::default(), sources, Purpose::Answering)? {
        Built::Refused(message) if message.contains("couldn't read") => Ok(()),
        Built::Refused(message) if !message.contains(CANARY_SECRET) => {
            bail!("the compiler said: {message}")
        }
        _ => bail!("the compiler could read a file that it should not"),
    }
}
