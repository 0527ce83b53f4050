//! "Building" Prolog, which is laying the sources beside the harness and seeing that they load.
//!
//! Loading runs directives, so it is confined like any other run of a student's code.

use super::swipl::Swipl;
use super::{Builder, Built, Files, Program, Purpose};
use crate::Language;
use crate::confine::{Confinement, Exit, Role, Undecided};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

/// The part of a Prolog handout's runner that the grader runs too, by its paths there.
pub const PROLOG_HARNESS: [(&str, &str); 1] =
    [("runner/harness.pl", include_str!("../../../student/prolog/harness.pl"))];

const SERVER: (&str, &str) = ("runner/server.pl", include_str!("server.pl"));
const PROBE: (&str, &str) = ("runner/probe.pl", include_str!("probe.pl"));
const CANARY: &str = include_str!("canary.pl");

/// With no signal handlers, the CPU timer ends the interpreter as it ends any program.
const ARGUMENTS: &[&str] =
    &["-f", "none", "-q", "--no-packs", "--no-signals", "--no-threads", "--no-tty", SERVER.0];

/// The server's last words, if it loaded the solution and was then asked nothing.
const LOADED: &str = "The solution loaded.\n";

const LOADING_CPU: Duration = Duration::from_secs(5);

impl Builder {
    /// Makes a program of Prolog sources and an assignment's glue.
    pub(super) fn build_prolog(
        &self,
        glue: &[(&str, &str)],
        sources: &Files,
        purpose: Purpose,
    ) -> Result<Built> {
        let program = match purpose {
            Purpose::Answering => self.lay_out(self.swipl()?, glue, sources)?,
            Purpose::Probing => {
                let server = SERVER.1.replace("use_module(harness)", "use_module(probe)");
                let glue = [glue, &[PROBE, (SERVER.0, &server)]].concat();
                self.lay_out(self.swipl()?, &glue, sources)?
            }
        };
        let exit = self.load(&program)?;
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

    /// The interpreter, once it has shown that it runs here and is confined. It is sought only
    /// when it is needed, so that a course in Rust can do without.
    pub(super) fn swipl(&self) -> Result<&Swipl> {
        let prove = || {
            let swipl = Swipl::find()?;
            self.try_prolog_canary(&swipl).context("swipl can't be used for grading here")?;
            anyhow::Ok(swipl)
        };
        let swipl = self.swipl.get_or_init(|| prove().map_err(|error| format!("{error:#}")));
        swipl.as_ref().map_err(|reason| anyhow!("{reason}"))
    }

    fn try_prolog_canary(&self, swipl: &Swipl) -> Result<()> {
        let nest = self.scratch(&Files::from([("secret".into(), String::new())]))?;
        let source = format!("nest({:?}).\n{CANARY}", nest.path());
        let sources = Files::from([(Language::Prolog.main_file().to_string(), source)]);
        let no_questions = [("runner/questions.pl", ":- module(questions, []).")];
        let report = self.load(&self.lay_out(swipl, &no_questions, &sources)?)?.printed.head();
        let Some(escapes) = report.strip_suffix(LOADED) else {
            bail!("a confined program did not run: {report}");
        };
        ensure!(
            self.confinement() == Confinement::Unconfined || !escapes.contains("could"),
            "it is not confined: {escapes}"
        );
        Ok(())
    }

    fn lay_out(&self, swipl: &Swipl, glue: &[(&str, &str)], sources: &Files) -> Result<Program> {
        let ours = PROLOG_HARNESS.iter().chain([&SERVER]).chain(glue);
        let ours = ours.map(|(path, text)| (path.to_string(), text.to_string()));
        let scratch = self.scratch(&sources.clone().into_iter().chain(ours).collect())?;
        self.hand_over(scratch.path())?;
        if self.confinement() == Confinement::OtherUser {
            // The folder's name is all that guards the sources now. It is on no command line, and
            // an interpreter can't list the folder above.
            fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o711))?;
        }
        Ok(Program {
            path: swipl.program.clone(),
            arguments: ARGUMENTS,
            role: Role::Interpreter,
            reads: vec![swipl.home.clone(), scratch.path().to_path_buf()],
            scratch: Some(scratch),
            has_stalled: false.into(),
        })
    }

    /// Runs a program with no questions for it.
    fn load(&self, program: &Program) -> Result<Exit> {
        Ok(self.start(program.command(), &program.allowance(LOADING_CPU))?.wait()?)
    }
}

/// The interpreter's complaints, without what the solution printed before them.
fn why_not_loaded(printed: &str) -> String {
    let file = Language::Prolog.main_file();
    let is_complaint = |line: &&str| line.starts_with("ERROR") || line.starts_with("Warning");
    let complaints = Vec::from_iter(printed.lines().skip_while(|line| !is_complaint(line)));
    if complaints.is_empty() || printed.contains("it called halt") {
        return format!("{file} did not load, because it ended the program. Remove the `halt`.");
    }
    format!("{}\n{file} did not load.", complaints.join("\n"))
}
