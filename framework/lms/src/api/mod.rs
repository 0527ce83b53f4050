//! What Ludus can ask of an LMS over the network, in words that suit any of them.

mod comment;
mod fault;
mod remote;
mod site;
mod token;

pub(crate) use comment::Comment;
pub use fault::Fault;
pub(crate) use fault::unless_refused;
pub(crate) use remote::{
    Group, LatePenalty, RemoteAssignment, RemoteAttempt, RemoteFile, RemoteGrade, RemoteStudent,
    Sender, UserId,
};
pub(crate) use site::{Payload, Request, Site, origin};
pub use token::{Token, tokens_folder};

use anyhow::{Result, bail};
use jiff::Timestamp;
use ludus_gradebook::AttemptPolicy;
use std::path::Path;
use ureq::http::Uri;

/// The way into one kind of LMS.
pub(crate) trait Gateway: Sync {
    /// Its name, as people write it.
    fn title(&self) -> &'static str;

    /// Reads the address of an assignment's page, if it is one of this LMS's.
    fn read_address(&self, address: &Uri) -> Option<Location>;

    /// Tells an instructor where a token for a site comes from.
    fn token_advice(&self, root: &str) -> String;

    fn takes_passwords(&self) -> bool {
        false
    }

    /// Gets a token for a username and a password.
    fn log_in(&self, _root: &str, _username: &str, _password: &str) -> Result<Token> {
        bail!("{} gives no token for a password", self.title())
    }

    fn open(&self, site: Site, location: &Location) -> Result<Box<dyn Api>>;
}

/// Where an assignment is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    /// The address of the site, with no slash at its end.
    pub(crate) root: String,
    /// The rest of the address of the assignment's page.
    pub(crate) page: String,
}

/// One assignment in an LMS. It may remember what it has been told, so each poll opens a new one.
pub(crate) trait Api {
    fn site(&self) -> &Site;

    fn assignment(&self) -> &RemoteAssignment;

    fn late_penalty(&self) -> Result<LatePenalty>;

    /// Why students can't be given feedback at once, if they can't.
    fn obstacle_to_feedback(&self) -> Result<Option<&'static str>>;

    /// What else staff should know about its settings.
    fn remarks(&self, attempt: AttemptPolicy) -> Result<Vec<String>>;

    /// The active students who have the assignment.
    fn students(&self) -> Result<Vec<RemoteStudent>>;

    /// A student's own deadline, after any extension or override.
    fn deadline(&self, student: UserId) -> Result<Option<Timestamp>>;

    /// The attempts that have changed since some time, or else all. Each sender's latest comes last.
    fn attempts(&self, since: Option<Timestamp>) -> Result<Vec<RemoteAttempt>>;

    /// The attempts of a student or their group that [`Api::attempts`] leaves out.
    fn earlier_attempts(&self, _student: UserId) -> Result<Vec<RemoteAttempt>> {
        Ok(Vec::new())
    }

    fn download(&self, file: &RemoteFile, path: &Path) -> Result<()>;

    /// Shows some students a comment on their attempt, unless they have it already. This touches no
    /// mark, attempt or words of a teacher's. It returns whether they were all notified.
    fn tell(&self, students: &[UserId], thread: Option<u64>, comment: &Comment) -> Result<bool>;

    fn grade(&self, student: UserId) -> Result<RemoteGrade>;

    /// Sets a mark, and adds its feedback to whatever a teacher has written.
    fn set_grade(&self, student: UserId, grade: &NewGrade) -> Result<()>;
}

/// A mark and its feedback, on their way to an LMS.
pub(crate) struct NewGrade {
    pub(crate) mark: f64,
    pub(crate) comment: Comment,
    /// The same feedback as a page, with the markers' comments beside the code.
    pub(crate) page: String,
    /// Whether the LMS must take no late penalty of its own from it.
    pub(crate) is_final: bool,
}

impl NewGrade {
    pub(crate) const PAGE_NAME: &str = "ludus-feedback.html";
}
