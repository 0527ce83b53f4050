//! What `connect`, `sync` and `release` share: an assignment that is connected to an LMS.

use super::Trust;
use super::grading::{Graded, GradingOptions};
use super::options::CourseChoice;
use super::trust::private;
use crate::Catalog;
use crate::misuse::Misuse;
use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use ludus_course::{Course, Remembering, Results};
use ludus_grader::internal::{Autograder, Edition};
use ludus_lms::{Connection, Inbox, Link, Page, Token};
use std::collections::BTreeSet;
use std::path::PathBuf;

pub(super) struct Connected<'a> {
    catalog: &'a Catalog,
    pub(super) course: &'a Course,
    pub(super) name: &'a str,
    pub(super) connection: &'a Connection,
    pub(super) page: Page,
}

/// An autograder that is made when it is first needed, and kept for as long as it is the right one.
#[derive(Default)]
pub(super) struct KeptAutograder(Option<(String, Autograder)>);

impl CourseChoice {
    /// The folder of a course, for a command that can't do without one.
    pub(super) fn required(&self) -> Result<PathBuf> {
        let advice = "run this in a course folder, or pass --course DIR; `ludus init` makes one";
        self.folder()?.ok_or_else(|| Misuse::of(advice))
    }
}

impl<'a> Connected<'a> {
    pub(super) fn new(
        catalog: &'a Catalog,
        course: &'a Course,
        name: &'a str,
        connection: &'a Connection,
    ) -> Result<Connected<'a>> {
        Ok(Connected { catalog, course, name, connection, page: connection.page()? })
    }

    /// Opens the assignment in the LMS, with the token in the environment or else the one that is kept.
    pub(super) fn link(&self) -> Result<Link<'a>> {
        let token = match Token::from_environment()? {
            Some(token) => token,
            None => Token::load(self.page.site())?.with_context(|| {
                format!(
                    "you have no token for {}; run `ludus connect {}`",
                    self.page.site(),
                    self.name
                )
            })?,
        };
        Link::open(self.course, self.name, &self.page, token)
    }

    /// Its results, and their inbox, once no other process is using that.
    pub(super) fn inbox(&self) -> Result<(Results, Inbox)> {
        let results = Results::create(&self.connection.results_in(self.course), self.name)?;
        results.join(self.course)?;
        let inbox = Inbox::lock(&results, &self.page.to_string())?;
        Ok((results, inbox))
    }

    pub(super) fn edition(&self) -> Result<Edition> {
        self.catalog.edition(self.course, self.name, &self.course.policy(self.name).rules)
    }

    /// It always confines students' code, which could otherwise read the token.
    pub(super) fn autograder<'k>(&self, kept: &'k mut KeptAutograder) -> Result<&'k Autograder> {
        let (edition, seed) = (self.edition()?, self.connection.seed);
        let wanted = format!("{} {} {seed}", edition.digest, edition.stamp());
        let current = match kept.0.take().filter(|(made_for, _)| *made_for == wanted) {
            Some(current) => current,
            None => {
                let private = private(self.course, &[], &self.connection.results_in(self.course))?;
                let autograder = Trust::default().autograder(
                    self.catalog,
                    self.course,
                    edition,
                    &private,
                    seed,
                )?;
                autograder.prove()?;
                (wanted, autograder)
            }
        };
        Ok(&kept.0.insert(current).1)
    }

    /// Brings the results up to date with the inbox.
    pub(super) fn grade(
        &self,
        results: &Results,
        inbox: &mut Inbox,
        autograder: &Autograder,
    ) -> Result<Graded> {
        let import = inbox.import(self.course, self.name, None, Timestamp::now())?;
        let checker = Remembering { checker: autograder, results };
        let graded = GradingOptions::default().grade(
            self.catalog.sources(),
            import,
            results,
            autograder,
            &checker,
        )?;
        inbox.note_graded()?;
        graded.context("there is nobody to grade")
    }
}

/// One token is for one site, and must not be tried at another.
pub(super) fn ensure_one_site<'a>(connections: impl Iterator<Item = &'a Connection>) -> Result<()> {
    let sites: BTreeSet<String> =
        connections.flat_map(Connection::page).map(|page| page.site().to_string()).collect();
    ensure!(
        sites.len() < 2 || Token::from_environment()?.is_none(),
        "LUDUS_TOKEN is for one site, but these assignments are on {}; name those of its site",
        sites.into_iter().collect::<Vec<_>>().join(" and ")
    );
    Ok(())
}
