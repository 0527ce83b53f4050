use crate::{Check, Finding, Ladder, Project, Scope, Snapshot, worker};
use ludus_core::text::{Factory, RuleKey, SettingError, Settings};
use ludus_protocol::{Questions, Reply};
use std::path::Path;
use std::{env, io};

/// The file of a handout that has the later stages of `hint`, if its assignment has any.
pub const HINTS_FILE: &str = "runner/hints.txt";

/// What a handout's runner knows about its assignment. `ludus handout` writes it out.
pub struct Handout {
    /// All that needs none of the student's code.
    pub project: Project,
    /// The public checks, in the order of the brief: each one's id, its method, and the others that it uses.
    pub checks: &'static [(&'static str, &'static str, &'static [&'static str])],
    /// How the student's player is marked, if they write one.
    pub ladder: fn() -> Option<Ladder>,
    /// Whether marking also counts the cost of the code.
    pub counts_cost: bool,
    /// The most cases that count in `cases.txt`.
    pub max_cases: usize,
    /// The questions, put to the student's solution.
    pub questions: fn() -> Questions,
    /// The game that the student's solution makes, if it makes one.
    pub game: Option<Playable>,
}

/// A game that runs on a student's own code.
pub struct Playable {
    /// The rules that can be varied without changing that code.
    pub keys: &'static [RuleKey],
    /// This term's values, as `KEY=VALUE`. Those of other keys are ignored.
    pub rules: &'static [&'static str],
    /// The questions that the code must answer first.
    pub needs: &'static [&'static str],
    /// Makes the game.
    pub make: fn(&Settings) -> Result<Box<dyn Factory>, SettingError>,
}

/// A public check, tried on the student's code.
pub(crate) struct Attempt {
    pub(crate) snapshot: Snapshot,
    pub(crate) scope: Scope,
    pub(crate) replies: Vec<Reply>,
    pub(crate) finding: Option<Finding>,
}

impl Handout {
    /// Reads a public check, as long as it is as it was handed out.
    pub(crate) fn snapshot(&self, id: &str) -> io::Result<Snapshot> {
        let path = Snapshot::path(id);
        let file = self.project.read(&path).ok();
        file.and_then(|file| Snapshot::read(id, &file, &(self.questions)())).ok_or_else(|| {
            io::Error::other(format!(
                "{path} is missing or has been changed. It holds the right answers, so changing it \
                 hides a bug and earns nothing. Copy it back from the handout."
            ))
        })
    }

    /// Puts a public check's questions to the student's code, by way of the `runner` program.
    pub(crate) fn attempt(&self, runner: &Path, id: &str) -> io::Result<Attempt> {
        let (questions, snapshot) = ((self.questions)(), self.snapshot(id)?);
        let asked: Vec<&str> = snapshot.cases.iter().map(|case| &*case.question).collect();
        let replies = worker::ask(runner, &asked, snapshot.check.limit)?;
        let judge = |(case, reply)| snapshot.check.judge(&questions, case, reply);
        let finding = snapshot.cases.iter().zip(&replies).find_map(judge);
        let declared = self.checks.iter().find(|(check, ..)| *check == id);
        let (method, uses) = declared.map_or((id, &[][..]), |(_, method, uses)| (method, uses));
        let uses = uses.iter().map(ToString::to_string).collect();
        let scope = Scope { check: id.into(), method: method.into(), uses };
        Ok(Attempt { snapshot, scope, replies, finding })
    }

    /// Attempts every public check, with this program as the runner.
    pub(crate) fn attempt_all(&self) -> io::Result<Vec<Attempt>> {
        let runner = env::current_exe()?;
        self.checks.iter().map(|(id, ..)| self.attempt(&runner, id)).collect()
    }
}

impl Attempt {
    /// The teaching block, if the check failed.
    pub(crate) fn block(&self) -> Option<String> {
        let Check { title, points, hint, .. } = &self.snapshot.check;
        Some(self.finding.as_ref()?.block(title, &format!("0/{points}"), hint))
    }
}
