//! Moodle's web services.

mod assignment;
mod client;
mod marks;
mod pulling;
mod replies;
mod telling;

use crate::api::{
    Api, Comment, Gateway, LatePenalty, Location, NewGrade, RemoteAssignment, RemoteAttempt,
    RemoteFile, RemoteGrade, RemoteStudent, Site, Token, UserId, origin,
};
use anyhow::Result;
use assignment::Assignment;
use client::Client;
use jiff::Timestamp;
use ludus_gradebook::AttemptPolicy;
use std::path::Path;
use ureq::http::Uri;

const PAGE: &str = "/mod/assign/view.php";

pub(in crate::systems) struct MoodleGateway;

impl Gateway for MoodleGateway {
    fn title(&self) -> &'static str {
        "Moodle"
    }

    fn read_address(&self, address: &Uri) -> Option<Location> {
        let folder = address.path().strip_suffix(PAGE)?;
        let id: u64 = address
            .query()?
            .split('&')
            .find_map(|field| field.strip_prefix("id="))?
            .parse()
            .ok()?;
        Some(Location { root: origin(address).ok()? + folder, page: format!("{PAGE}?id={id}") })
    }

    fn token_advice(&self, root: &str) -> String {
        format!(
            "Your Moodle username and password can get one, if the site lets the Moodle app in. With single \
             sign-on, look under \"Security keys\" at {root}/user/managetoken.php, or ask the administrator \
             for a token for the \"Moodle mobile web service\"."
        )
    }

    fn takes_passwords(&self) -> bool {
        true
    }

    fn log_in(&self, root: &str, username: &str, password: &str) -> Result<Token> {
        Client::log_in(root, username, password)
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

    fn late_penalty(&self) -> Result<LatePenalty> {
        Ok(if self.settings.gradepenalty == 0 {
            LatePenalty::None
        } else {
            LatePenalty::Unavoidable
        })
    }

    fn obstacle_to_feedback(&self) -> Result<Option<&'static str>> {
        let site = self.site_info()?;
        let has_a_channel = site.has("usecomments") || site.has("messaging");
        Ok((!has_a_channel).then_some("the site has switched off both comments and messages"))
    }

    fn remarks(&self, attempt: AttemptPolicy) -> Result<Vec<String>> {
        let (settings, site) = (&self.settings, self.site_info()?);
        let [has_comments, has_files] =
            ["comments", "file"].map(|plugin| settings.has("assignfeedback", plugin));
        let reopens = ["automatic", "untilpass"].contains(&&*settings.attemptreopenmethod)
            && settings.maxattempts != 1;
        let remarks = [
            (
                !settings.has("assignsubmission", "file"),
                "\"File submissions\" are off, so students can't upload their work.",
            ),
            (
                !has_comments,
                "\"Feedback comments\" are off, so the feedback with a mark can't be read on the page. Switch them on under \"Feedback types\".",
            ),
            (
                !has_files,
                "\"Feedback files\" are off, so students get no page with markers' comments beside their code. Switch them on under \"Feedback types\".",
            ),
            (
                reopens,
                "Attempts reopen automatically. So each mark that is released may open a new attempt, and its feedback then shows under \"Previous attempts\".",
            ),
            (
                attempt != AttemptPolicy::Last,
                "The course counts the first or the best attempt, but Moodle overwrites an attempt when a student uploads again. Ludus has only those that it pulled in time, so keep `ludus sync --watch` running.",
            ),
            (
                settings.submissiondrafts != 0,
                "Students must press \"Submit\", and can change nothing after that. So they get feedback on their drafts too.",
            ),
            (
                settings.markingworkflow != 0,
                "There is a marking workflow. Students see no mark until you set it to \"Released\" in Moodle.",
            ),
            (
                site.has("usecomments") && !site.has("messaging"),
                "The site has switched messages off, so students are not notified of their feedback.",
            ),
            (
                !site.has("usecomments") && site.has("messaging"),
                "The site has switched comments off, so feedback goes in a message, which may cut it short.",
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
        pulling::deadline(self, student)
    }

    fn attempts(&self, since: Option<Timestamp>) -> Result<Vec<RemoteAttempt>> {
        pulling::attempts(self, since)
    }

    fn earlier_attempts(&self, student: UserId) -> Result<Vec<RemoteAttempt>> {
        pulling::earlier_attempts(self, student)
    }

    fn download(&self, file: &RemoteFile, path: &Path) -> Result<()> {
        self.client.download(file, path)
    }

    fn tell(&self, students: &[UserId], thread: Option<u64>, comment: &Comment) -> Result<bool> {
        telling::tell(self, students, thread, comment)
    }

    fn grade(&self, student: UserId) -> Result<RemoteGrade> {
        marks::grade(self, student)
    }

    fn set_grade(&self, student: UserId, grade: &NewGrade) -> Result<()> {
        marks::set_grade(self, student, grade)
    }
}
