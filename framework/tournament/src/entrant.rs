//! Who takes part, and who can't.

use anyhow::{Result, anyhow};
use ludus_course::Record;
use ludus_grader::internal::{Autograder, Program, Side, Work, digest};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::OnceLock;

/// One player: a student's, a group's or the staff's.
#[derive(Default)]
pub(crate) struct Entrant {
    /// The id of its first student, or the name of a staff player.
    pub(crate) id: String,
    pub(crate) students: Vec<String>,
    pub(crate) name: String,
    pub(crate) nickname: String,
    pub(crate) work: Option<Work>,
    /// A digest of its sources.
    pub(crate) digest: String,
    /// It is built when it is first needed.
    pub(crate) program: OnceLock<Result<Program, String>>,
}

/// Why a student takes no part.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Absence {
    /// A few words, which anybody may see.
    pub(crate) reason: Hindrance,
    /// For staff and the student.
    pub(crate) detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hindrance {
    #[serde(rename = "nothing was handed in")]
    NoSubmission,
    #[serde(rename = "needs attention")]
    NeedsAttention,
    #[serde(rename = "does not build")]
    DoesNotBuild,
    #[serde(rename = "the player is not started")]
    NotStarted,
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

impl Absence {
    pub(crate) fn new(reason: Hindrance, detail: impl Into<String>) -> Absence {
        Absence { reason, detail: detail.into() }
    }
}

impl Entrant {
    pub(crate) fn staff(name: &str) -> Entrant {
        Entrant { id: name.into(), name: name.into(), nickname: name.into(), ..Entrant::default() }
    }

    pub(crate) fn of(members: &[Record], work: Option<Work>) -> Entrant {
        let name = |it: &Record| it.person.name.clone().unwrap_or_else(|| it.student.clone());
        let sources =
            work.iter().flat_map(|work| &work.sources).flat_map(|(path, text)| [path, text]);
        Entrant {
            id: members[0].student.clone(),
            students: members.iter().map(|it| it.student.clone()).collect(),
            name: members.iter().map(name).collect::<Vec<_>>().join(" and "),
            digest: digest(sources),
            work,
            ..Entrant::default()
        }
    }

    pub(crate) fn side(&self, autograder: &Autograder) -> Result<Side<'_>> {
        let Some(work) = &self.work else { return Ok(Side::Staff(&self.id)) };
        let build = || {
            autograder
                .program_of(work)
                .map_err(|it| format!("{it:#}"))?
                .map_err(|evaluation| evaluation.remark())
        };
        let program = self.program.get_or_init(build).as_ref();
        program.map(Side::Student).map_err(|why| anyhow!("can't build {} again: {why}", self.id))
    }
}
