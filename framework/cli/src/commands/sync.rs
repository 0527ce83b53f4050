//! `sync`.

use super::connected::{Connected, KeptAutograder, ensure_one_site};
use super::grade_report;
use super::grading::Graded;
use super::options::CourseChoice;
use crate::misuse::Misuse;
use crate::workspace::NeedsBuild;
use crate::{Catalog, prompt, say};
use anyhow::{Result, ensure};
use clap::Args;
use jiff::Timestamp;
use ludus_course::{Clock, Course, RecordUpdate, Remembering};
use ludus_lms::{Connection, Connections, Depth, Event};
use ludus_student::printable;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// Pull new work from the LMS, grade it, and send each student early feedback
#[derive(Args)]
#[command(after_help = "Examples:\n  ludus sync\n  ludus sync flip --watch\n\n\
    It sends no marks: `ludus release` does that.")]
pub(super) struct SyncWithLms {
    /// The assignments [default: all that `ludus connect` has joined to an LMS]
    #[arg(value_name = "ASSIGNMENT")]
    assignments: Vec<String>,
    /// Keep going until you stop it, with a line for each event
    #[arg(long)]
    watch: bool,
    /// The pause between polls
    #[arg(long, value_name = "SECONDS", default_value_t = 20, requires = "watch")]
    every: u64,
    /// Read the whole class and every deadline first, as it does anyway in a terminal
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    course: CourseChoice,
}

/// What is kept of one assignment from each poll to the next.
#[derive(Default)]
struct Served {
    autograder: KeptAutograder,
    /// What has been said of a state that lasts, so that it is said only once.
    trouble: Option<String>,
    summary: Option<String>,
}

/// Prints a line for each event, and counts the failures.
#[derive(Default)]
struct Log {
    clock: RefCell<Clock>,
    failures: Cell<usize>,
}

impl SyncWithLms {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let folder = self.course.required()?;
        let (mut served, log, code) =
            (BTreeMap::<String, Served>::new(), Log::default(), Course::own_code(&folder)?);
        let mut depth =
            if self.full || prompt::is_interactive() { Depth::Everything } else { Depth::News };
        let mut settings = self.settings(catalog, &folder)?;
        loop {
            let (course, connections) = &settings;
            log.clock.replace(course.clock.clone());
            for (name, connection) in connections {
                let own = served.entry(name.clone()).or_default();
                let polled = Connected::new(catalog, course, name, connection)
                    .and_then(|connected| poll(&connected, own, depth, &log));
                log.lasting(name, &mut own.trouble, polled);
            }
            if !self.watch {
                ensure!(
                    log.failures.get() == 0,
                    "not everything was done; the next sync will try again"
                );
                return Ok(());
            }
            thread::sleep(Duration::from_secs(self.every));
            depth = Depth::News;

            // Staff edit the course while this runs. A mistake there leaves the last sound settings in use.
            if let Some(outdated) = catalog
                .outdated(&folder)
                .filter(|_| Course::own_code(&folder).is_ok_and(|now| now != code))
            {
                return Err(outdated.into());
            }
            let reread = match self.settings(catalog, &folder) {
                Err(error) if error.is::<NeedsBuild>() => return Err(error),
                reread => reread.map(|new| settings = new),
            };
            log.lasting(
                "the course",
                &mut served.entry(String::new()).or_default().trouble,
                reread,
            );
        }
    }

    /// The course, and the connections that are to be served.
    fn settings(
        &self,
        catalog: &Catalog,
        folder: &Path,
    ) -> Result<(Course, BTreeMap<String, Connection>)> {
        let course = catalog.course(folder)?;
        let mut connections = Connections::read(&course)?.assignments;
        let named: Vec<String> = self.assignments.iter().map(|name| name.to_lowercase()).collect();
        if let Some(name) = named.iter().find(|name| !connections.contains_key(*name)) {
            return Err(Misuse::of(format!(
                "`{name}` is not connected to an LMS; see `ludus connect --help`"
            )));
        }
        connections.retain(|name, _| named.is_empty() || named.contains(name));
        if connections.is_empty() {
            return Err(Misuse::of(
                "no assignment is connected to an LMS; see `ludus connect --help`",
            ));
        }
        ensure_one_site(connections.values())?;
        catalog.need(&course, &connections.keys().cloned().collect::<Vec<_>>())?;
        Ok((course, connections))
    }
}

/// Pulls what is new, answers it, and then brings the results up to date.
fn poll(connected: &Connected, served: &mut Served, depth: Depth, log: &Log) -> Result<()> {
    let ((results, mut inbox), link) = (connected.inbox()?, connected.link()?);
    let (failures, say) = (log.failures.get(), |event| log.event(connected.name, event));
    link.pull(&mut inbox, depth, Timestamp::now(), &say)?;
    if connected.connection.early_feedback && link.owes_feedback(&inbox, Timestamp::now())? {
        let checker = Remembering {
            checker: connected.autograder(&mut served.autograder)?,
            results: &results,
        };
        link.send_feedback(&mut inbox, &checker, Timestamp::now(), &say)?;
    }
    if inbox.needs_grading() {
        let graded =
            connected.grade(&results, &mut inbox, connected.autograder(&mut served.autograder)?)?;
        let (summary, failed) = (summary(connected, &graded), graded.count(RecordUpdate::Failed));
        if failed > 0 {
            say(Event::Failure(format!(
                "the grader failed on the work of {failed}; the report says why"
            )));
        }
        let has_news = graded.count(RecordUpdate::Checked) > 0 || !graded.moved.is_empty();
        if depth == Depth::Everything || has_news && served.summary.as_ref() != Some(&summary) {
            say(Event::News(served.summary.insert(summary).clone()));
        }
    }
    // The compiler may have been replaced since the autograder was made.
    if log.failures.get() > failures {
        served.autograder = KeptAutograder::default();
    }
    Ok(())
}

fn summary(connected: &Connected, graded: &Graded) -> String {
    let report = graded.grades.results.folder().join("report.html");
    let off = format!(
        " Early feedback is off until you agree to it in `ludus connect {}`.",
        connected.name
    );
    let off = if connected.connection.early_feedback { "" } else { &off };
    format!("{} See {}.{off}", grade_report::progress(&graded.grades), report.display())
}

impl Log {
    fn event(&self, subject: &str, event: Event) {
        let time =
            self.clock.borrow().zoned(Timestamp::now()).strftime("%Y-%m-%d %H:%M:%S").to_string();
        // Students must have their feedback even if nobody is reading this.
        match event {
            Event::News(news) => say!("{time} {subject}: {}", printable(&news)).unwrap_or_default(),
            Event::Failure(failure) => {
                self.failures.set(self.failures.get() + 1);
                anstream::eprintln!("{time} {subject}: {}", printable(&failure));
            }
        }
    }

    /// Reports an error when it begins, changes or ends, and not at each poll in between.
    fn lasting(&self, subject: &str, trouble: &mut Option<String>, outcome: Result<()>) {
        let now = outcome.err().map(|error| format!("{error:#}"));
        match &now {
            _ if now == *trouble => {}
            Some(error) => self.event(subject, Event::Failure(error.clone())),
            None => self.event(subject, Event::News("all is well again".into())),
        }
        *trouble = now;
    }
}
