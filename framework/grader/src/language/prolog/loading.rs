//! "Building" Prolog, which is laying the sources beside the harness and seeing that they load.
//!
//! Loading runs directives, so it is confined like any other run of a student's code.

use super::swipl::Swipl;
use crate::files::Files;
use crate::language::toolchain::{Interface, Toolchain};
use crate::program::{Built, Program, Purpose};
use crate::sandbox::Sandbox;
use crate::undecided::Undecided;
use anyhow::{Result, bail, ensure};
use ludus_sandbox::{Confinement, Exit, Limits, Syscalls};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The part of a Prolog handout's runner that the grader runs too, by its paths there.
pub(super) const HARNESS: (&str, &str) =
    ("runner/harness.pl", include_str!("../../../../student/prolog/harness.pl"));

pub(super) const MAIN_FILE: &str = "src/solution.pl";
const SERVER: (&str, &str) = ("runner/server.pl", include_str!("server.pl"));
const PROBE: (&str, &str) = ("runner/probe.pl", include_str!("probe.pl"));
const CANARY: &str = include_str!("canary.pl");

/// With no signal handlers, the CPU timer ends the interpreter as it ends any program.
const ARGUMENTS: &[&str] =
    &["-f", "none", "-q", "--no-packs", "--no-signals", "--no-threads", "--no-tty", SERVER.0];

/// The server's last words, if it loaded the solution and was then asked nothing.
const LOADED: &str = "The solution loaded.\n";

const LOADING_CPU: Duration = Duration::from_secs(5);

impl Toolchain for Swipl {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn try_canaries(&self, sandbox: &Sandbox, nest: &Path, private: &[PathBuf]) -> Result<()> {
        let source = format!("nest({nest:?}).\nprivate({private:?}).\n{CANARY}");
        let no_questions = [("runner/questions.pl", ":- module(questions, []).")];
        let canary =
            self.lay_out(sandbox, &no_questions, Files::from([(MAIN_FILE.into(), source)]))?;
        let report = load(sandbox, &canary)?.printed.head();
        let Some(escapes) = report.strip_suffix(LOADED) else {
            bail!("a confined program did not run: {report}");
        };
        ensure!(!escapes.contains("could"), "swipl is not confined: {escapes}");
        Ok(())
    }

    fn build(
        &self,
        sandbox: &Sandbox,
        Interface { glue, .. }: Interface,
        sources: Files,
        purpose: Purpose,
    ) -> Result<Built> {
        let program = match purpose {
            Purpose::Answering => self.lay_out(sandbox, glue, sources)?,
            Purpose::Probing => {
                let server = SERVER.1.replace("use_module(harness)", "use_module(probe)");
                self.lay_out(sandbox, &[glue, &[PROBE, (SERVER.0, &server)]].concat(), sources)?
            }
        };
        let exit = load(sandbox, &program)?;
        let message = exit.printed.head();
        // One that stalls here will stall when it is questioned, and be reported then.
        if exit.stalled || (exit.status.success() && exit.printed.ends_with(LOADED)) {
            Ok(Built::Program(program))
        } else if exit.out_of_cpu {
            let seconds = LOADING_CPU.as_secs();
            Ok(Built::Refused(format!("Loading was stopped after {seconds} seconds.")))
        } else if exit.was_killed() {
            bail!(Undecided::Killed)
        } else {
            // The scratch folder's name means nothing to a student, and differs from run to run.
            let scratch = program.command().get_current_dir().map(fs::canonicalize).transpose()?;
            let message =
                message.replace(&format!("{}/", scratch.unwrap_or_default().display()), "");
            Ok(Built::Refused(why_not_loaded(&message)))
        }
    }
}

impl Swipl {
    fn lay_out(
        &self,
        sandbox: &Sandbox,
        glue: &[(&str, &str)],
        mut files: Files,
    ) -> Result<Program> {
        let ours = [&HARNESS, &SERVER].into_iter().chain(glue);
        files.extend(ours.map(|(path, text)| (path.to_string(), text.to_string())));
        let scratch = sandbox.scratch(&files)?;
        if sandbox.confinement == Confinement::OtherUser {
            // The folder's name is all that guards the sources now. It is on no command line, and
            // an interpreter can't list the folder above.
            fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o711))?;
        }
        let needs = Limits {
            syscalls: Syscalls::FindingFiles,
            read: vec![self.home.clone(), scratch.path().to_path_buf()],
            uses_standard_streams: true,
            ..Limits::computing(LOADING_CPU)
        };
        let (path, scratch) = (self.program.clone(), Some(scratch));
        Ok(Program { path, arguments: ARGUMENTS, needs, scratch, has_stalled: false.into() })
    }
}

/// Runs a program with no questions for it.
fn load(sandbox: &Sandbox, program: &Program) -> Result<Exit> {
    sandbox.run(program.command(), &program.limits(LOADING_CPU))
}

/// The interpreter's complaints, without what the solution printed before them.
fn why_not_loaded(printed: &str) -> String {
    let is_complaint = |line: &&str| line.starts_with("ERROR") || line.starts_with("Warning");
    let complaints: Vec<_> = printed.lines().skip_while(|line| !is_complaint(line)).collect();
    if complaints.is_empty() || printed.contains("it called halt") {
        return format!(
            "{MAIN_FILE} did not load, because it ended the program. Remove the `halt`."
        );
    }
    format!("{}\n{MAIN_FILE} did not load.", complaints.join("\n"))
}
