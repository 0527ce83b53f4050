use crate::{Directory, Key, Person};
use anyhow::{Result, ensure};
use jiff::Timestamp;
use ludus_grader::internal::{Autograder, Evaluation};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// All that the grader knows of one student's submission. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The version of this format: [`Record::FORMAT`] when it is written.
    pub format: u32,
    /// The student's id, which also names their files.
    pub student: String,
    pub person: Person,
    /// All else that they are or were known by.
    #[serde(default)]
    pub keys: BTreeSet<Key>,
    pub assignment: String,
    /// The rules that it was graded by, as `KEY=VALUE`.
    pub rules: Vec<String>,
    pub confinement: String,
    pub max_score: f64,
    /// What was handed in, if anything was.
    #[serde(rename = "receipt")]
    pub provenance: Option<Provenance>,
    /// The student's own deadline, if the LMS has one for them.
    #[serde(default)]
    pub due: Option<Timestamp>,
    /// A digest of the part of the history that it was made from.
    #[serde(default)]
    pub evidence: String,
    /// What staff should know, besides the marks.
    pub notes: Vec<String>,
    /// What came of marking.
    #[serde(flatten)]
    pub evaluation: Evaluation,
}

/// Which work was marked, and by what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The name in the download of the attempt that counts. There is none if staff supplied the only one.
    pub origin: Option<String>,
    pub attempts: usize,
    /// When it was handed in, if the download or a worksheet says.
    pub sent: Option<Timestamp>,
    pub flagged_late: bool,
    /// Whether staff's version was marked in its place.
    #[serde(rename = "mended")]
    pub is_fix: bool,
    pub work: String,
    /// A digest of all else that bears on the marks. While both are unchanged, so are the marks.
    #[serde(rename = "marker")]
    pub fingerprint: String,
    /// The folder in `received/` that has the work which was marked.
    #[serde(default)]
    pub sources: Option<String>,
    /// The names in the download of their latest attempt's files, which an LMS wants on feedback.
    #[serde(default)]
    pub names: Vec<String>,
    /// Whether other students have the same attempts.
    #[serde(default)]
    pub is_shared: bool,
    /// Whether it came under a group's own name.
    #[serde(default)]
    pub is_from_group: bool,
    /// Whether the LMS calls it a draft, and the course has not said what becomes of those.
    #[serde(default)]
    pub is_draft: bool,
    /// Whether the worksheet is older than the work, and so has no time for it.
    #[serde(default)]
    pub is_time_in_doubt: bool,
    /// When they last handed anything in, as far as is known.
    #[serde(default)]
    pub latest: Option<Timestamp>,
    /// Whether that is later than any work which was received, and might have counted.
    #[serde(default)]
    pub is_latest_missing: bool,
}

impl Record {
    /// The version of the format that this release writes.
    pub const FORMAT: u32 = 1;

    /// A record of work that some autograder has checked, with nothing known of how it was handed in.
    pub fn new(
        autograder: &Autograder,
        student: &str,
        person: Person,
        evaluation: Evaluation,
    ) -> Record {
        let edition = autograder.edition();
        Record {
            format: Record::FORMAT,
            student: student.to_string(),
            person,
            keys: BTreeSet::new(),
            assignment: edition.name.clone(),
            rules: edition.stamp().rules,
            confinement: autograder.builder().sandbox.confinement.name().to_string(),
            max_score: edition.points().into(),
            provenance: None,
            due: None,
            evidence: String::new(),
            notes: Vec::new(),
            evaluation,
        }
    }

    /// What it has in common with the records of those who share its work, if any do.
    pub(crate) fn team(&self) -> Option<(&Option<String>, &Option<String>)> {
        self.provenance.as_ref().filter(|it| it.is_shared).map(|it| (&it.origin, &it.sources))
    }

    /// The student's id, and then any that they had before.
    pub fn ids(&self) -> Vec<&str> {
        let former = self.keys.iter().filter(|key| key.system() == Key::ROW).map(Key::id);
        [&*self.student].into_iter().chain(former).collect()
    }

    pub fn read(json: &str) -> Result<Record> {
        read_format(json, Record::FORMAT)
    }
}

/// Reads some JSON, unless its `format` is newer than this release's.
pub fn read_format<T: DeserializeOwned>(json: &str, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let Versioned { format } = serde_json::from_str(json)?;
    ensure!(format <= newest, "it has format {format}, from a newer Ludus; upgrade to read it");
    Ok(serde_json::from_str(json)?)
}

impl Directory {
    /// The students who have these records, in the same order.
    pub fn of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Directory {
        let mut directory = Directory::default();
        for record in records {
            directory.add(&record.student, &record.person, &record.keys);
        }
        directory
    }
}
