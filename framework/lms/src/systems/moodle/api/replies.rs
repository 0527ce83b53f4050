//! As much of Moodle's replies as Ludus reads. A time is in Unix seconds, and 0 means none.

use crate::api::{RemoteFile, UserId};
use jiff::Timestamp;
use serde::Deserialize;

pub(super) fn time(seconds: i64) -> Option<Timestamp> {
    Timestamp::from_second(seconds).ok().filter(|_| seconds > 0)
}

#[derive(Deserialize)]
pub(super) struct ModuleReply {
    pub cm: Module,
}

#[derive(Deserialize)]
pub(super) struct Module {
    pub id: u64,
    pub course: u64,
    pub modname: String,
    #[serde(default)]
    pub advancedgrading: Vec<GradingMethod>,
}

#[derive(Deserialize)]
pub(super) struct GradingMethod {
    pub method: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Courses {
    pub courses: Vec<Course>,
}

#[derive(Deserialize)]
pub(super) struct Course {
    pub fullname: String,
    pub assignments: Vec<Assignment>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Assignment {
    pub id: u64,
    pub cmid: u64,
    pub course: u64,
    pub name: String,
    pub duedate: i64,
    /// The most points. It is negative for a scale.
    pub grade: f64,
    #[serde(default)]
    pub gradepenalty: u8,
    pub teamsubmission: u8,
    pub submissiondrafts: u8,
    pub blindmarking: u8,
    pub revealidentities: u8,
    pub markingworkflow: u8,
    pub attemptreopenmethod: String,
    pub maxattempts: i64,
    configs: Vec<Config>,
}

#[derive(Clone, Deserialize)]
struct Config {
    plugin: String,
    subtype: String,
    name: String,
    value: Option<String>,
}

impl Assignment {
    /// Whether a plugin such as `assignfeedback_file` is switched on.
    pub(super) fn has(&self, subtype: &str, plugin: &str) -> bool {
        let setting =
            |it: &&Config| it.subtype == subtype && it.plugin == plugin && it.name == "enabled";
        self.configs.iter().find(setting).is_some_and(|it| it.value.as_deref() == Some("1"))
    }
}

#[derive(Deserialize)]
pub(super) struct SiteInfo {
    pub userid: UserId,
    advancedfeatures: Vec<Feature>,
}

#[derive(Deserialize)]
struct Feature {
    name: String,
    value: i64,
}

impl SiteInfo {
    pub(super) fn has(&self, feature: &str) -> bool {
        self.advancedfeatures.iter().any(|it| it.name == feature && it.value != 0)
    }
}

/// Several functions reply with a list of rows for each assignment, each under a name of its own.
#[derive(Deserialize)]
pub(super) struct PerAssignment<Row> {
    assignments: Vec<Rows<Row>>,
}

#[derive(Deserialize)]
struct Rows<Row> {
    #[serde(alias = "submissions", alias = "grades", alias = "userflags", alias = "mappings")]
    rows: Vec<Row>,
}

impl<Row> PerAssignment<Row> {
    pub(super) fn rows(self) -> impl Iterator<Item = Row> {
        self.assignments.into_iter().flat_map(|assignment| assignment.rows)
    }
}

#[derive(Deserialize)]
pub(super) struct Participant {
    pub id: UserId,
    pub fullname: String,
    pub email: Option<String>,
    pub username: Option<String>,
    pub idnumber: Option<String>,
    #[serde(default)]
    pub suspended: bool,
    /// Their participant number under blind marking, and otherwise -1.
    pub recordid: Option<i64>,
    pub groupid: Option<u64>,
    pub groupname: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Dates {
    pub duedate: i64,
}

#[derive(Deserialize)]
pub(super) struct Mapping {
    pub id: i64,
    pub userid: UserId,
}

#[derive(Deserialize)]
pub(super) struct Flags {
    pub userid: UserId,
    pub extensionduedate: i64,
}

#[derive(Deserialize)]
pub(super) struct Submission {
    pub id: u64,
    pub userid: UserId,
    pub groupid: u64,
    pub attemptnumber: u32,
    pub timemodified: i64,
    pub status: String,
    #[serde(default)]
    pub plugins: Vec<Plugin>,
}

#[derive(Deserialize)]
pub(super) struct Plugin {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(default)]
    fileareas: Vec<FileArea>,
    #[serde(default)]
    pub editorfields: Vec<EditorField>,
}

#[derive(Deserialize)]
struct FileArea {
    #[serde(default)]
    files: Vec<File>,
}

#[derive(Deserialize)]
struct File {
    filepath: String,
    filename: String,
    filesize: u64,
    fileurl: String,
    timemodified: i64,
}

#[derive(Deserialize)]
pub(super) struct EditorField {
    pub text: Option<String>,
    pub format: u8,
}

/// The files that were uploaded, as work or as feedback.
pub(super) fn files(plugins: &[Plugin]) -> Vec<RemoteFile> {
    let areas =
        plugins.iter().filter(|plugin| plugin.kind == "file").flat_map(|plugin| &plugin.fileareas);
    let file = |file: &File| RemoteFile {
        path: format!("{}{}", file.filepath, file.filename),
        size: file.filesize,
        url: file.fileurl.clone(),
        version: format!("{} {} {}", file.fileurl, file.filesize, file.timemodified),
    };
    areas.flat_map(|area| &area.files).map(file).collect()
}

/// All that one student's page shows.
#[derive(Deserialize)]
pub(super) struct Status {
    pub lastattempt: Option<LastAttempt>,
    pub feedback: Option<Feedback>,
    #[serde(default)]
    pub previousattempts: Vec<PreviousAttempt>,
}

#[derive(Deserialize)]
pub(super) struct LastAttempt {
    /// Under a marking workflow, this is its state.
    pub gradingstatus: String,
}

#[derive(Deserialize)]
pub(super) struct Feedback {
    pub grade: Option<Grade>,
    #[serde(default)]
    pub plugins: Vec<Plugin>,
}

#[derive(Deserialize)]
pub(super) struct PreviousAttempt {
    pub submission: Option<Submission>,
    pub grade: Option<Grade>,
    #[serde(default)]
    pub feedbackplugins: Vec<Plugin>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Grade {
    pub userid: UserId,
    pub attemptnumber: u32,
    pub timemodified: i64,
    /// It is -1 until somebody saves the grade.
    pub grader: i64,
    grade: Option<String>,
}

impl Grade {
    pub(super) fn mark(&self) -> Option<f64> {
        self.grade.as_ref()?.parse().ok().filter(|mark| *mark >= 0.0)
    }
}

#[derive(Deserialize)]
pub(super) struct Gradebook {
    pub usergrades: Vec<UserGrades>,
}

#[derive(Deserialize)]
pub(super) struct UserGrades {
    pub gradeitems: Vec<GradeItem>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct GradeItem {
    pub cmid: Option<u64>,
    pub itemnumber: Option<u64>,
    pub gradeishidden: Option<bool>,
    pub gradeislocked: Option<bool>,
    pub gradeisoverridden: Option<bool>,
}

#[derive(Deserialize)]
pub(super) struct Comments {
    pub comments: Vec<Content>,
}

#[derive(Deserialize)]
pub(super) struct Messages {
    pub messages: Vec<Content>,
}

#[derive(Deserialize)]
pub(super) struct Content {
    #[serde(alias = "text")]
    pub content: String,
}

#[derive(Deserialize)]
pub(super) struct SentMessage {
    /// It is -1 if the message was refused.
    pub msgid: i64,
    pub errormessage: Option<String>,
}
