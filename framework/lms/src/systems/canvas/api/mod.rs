//! Canvas's REST API.

mod assignment;
mod client;
mod pulling;
mod pushing;
mod replies;

use crate::api::{
    Api, Comment, Gateway, LatePenalty, Location, NewGrade, RemoteAssignment, RemoteAttempt,
    RemoteFile, RemoteGrade, RemoteStudent, Request, Site, UserId, origin, unless_refused,
};
use anyhow::Result;
use assignment::Assignment;
use client::Client;
use jiff::Timestamp;
use ludus_gradebook::AttemptPolicy;
use replies::LatePolicyReply;
use std::path::Path;
use ureq::http::Uri;

pub(in crate::systems) struct CanvasGateway;

impl Gateway for CanvasGateway {
    fn title(&self) -> &'static str {
        "Canvas"
    }

    /// The assignment's own page, any page below it, or SpeedGrader.
    fn read_address(&self, address: &Uri) -> Option<Location> {
        let in_query =
            || address.query()?.split('&').find_map(|field| field.strip_prefix("assignment_id="));
        let (course, assignment) = match address.path().split('/').collect::<Vec<_>>()[..] {
            ["", "courses", course, "assignments", assignment, ..] => (course, assignment),
            ["", "courses", course, "gradebook", "speed_grader"] => (course, in_query()?),
            _ => return None,
        };
        let is_an_id = |id: &str| id.split('~').all(|part| part.parse::<u64>().is_ok());
        let (root, page) =
            (origin(address).ok()?, format!("/courses/{course}/assignments/{assignment}"));
        (is_an_id(course) && is_an_id(assignment)).then_some(Location { root, page })
    }

    fn token_advice(&self, root: &str) -> String {
        format!(
            "Make one with \"New Access Token\" at {root}/profile/settings. If that button is missing, ask the \
             administrator."
        )
    }

    fn open(&self, site: Site, location: &Location) -> Result<Box<dyn Api>> {
        Ok(Box::new(Assignment::open(Client(site), location)?))
    }
}

impl Api for Assignment {
    fn site(&self) -> &Site {
        &self.client.0
    }

    fn assignment(&self) -> &RemoteAssignment {
        &self.summary
    }

    /// A course that has never had a late policy answers with 404.
    fn late_penalty(&self) -> Result<LatePenalty> {
        let policy =
            self.client.get::<LatePolicyReply>(&format!("{}/late_policy", self.course), &[]);
        let deducts = unless_refused(policy)?
            .is_some_and(|it| it.late_policy.late_submission_deduction_enabled);
        Ok(if deducts { LatePenalty::Avoidable } else { LatePenalty::None })
    }

    fn obstacle_to_feedback(&self) -> Result<Option<&'static str>> {
        let why = "grading is anonymous: a comment would be hidden, and a message would show you whose work is whose";
        Ok(self.summary.is_anonymous.then_some(why))
    }

    fn remarks(&self, _: AttemptPolicy) -> Result<Vec<String>> {
        let takes_files = self.settings.submission_types.iter().any(|kind| kind == "online_upload");
        let remarks = [
            (!takes_files, "\"File Uploads\" are off, so students can't upload their work."),
            (
                self.posts_manually(),
                "Grades are posted manually, so students see no mark until you post them. That hides comments too, so any early feedback goes to each student's Inbox.",
            ),
            (
                self.summary.shares_marks,
                "Canvas gives a whole group one mark. If members may get different marks, tick \"Assign Grades to Each Student Individually\".",
            ),
        ];
        Ok(remarks
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, remark)| remark.into())
            .collect())
    }

    fn students(&self) -> Result<Vec<RemoteStudent>> {
        pulling::students(self)
    }

    fn deadline(&self, student: UserId) -> Result<Option<Timestamp>> {
        let known = self.deadlines.borrow().get(&student).copied();
        known.map_or_else(|| Ok(self.submission(student)?.cached_due_date), Ok)
    }

    fn attempts(&self, since: Option<Timestamp>) -> Result<Vec<RemoteAttempt>> {
        pulling::attempts(self, since)
    }

    fn download(&self, file: &RemoteFile, path: &Path) -> Result<()> {
        self.client.0.download(&Request::get(&file.url), file, path, Ok)
    }

    fn tell(&self, students: &[UserId], _: Option<u64>, comment: &Comment) -> Result<bool> {
        students.iter().try_for_each(|student| pushing::tell(self, *student, comment))?;
        Ok(true)
    }

    fn grade(&self, student: UserId) -> Result<RemoteGrade> {
        pushing::grade(self, student)
    }

    fn set_grade(&self, student: UserId, grade: &NewGrade) -> Result<()> {
        pushing::set_grade(self, student, grade)
    }
}
