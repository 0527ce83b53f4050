use crate::{Directory, Key, Person};
use anyhow::{Result, ensure};
use jiff::Timestamp;
use ludus_gradebook::Doubt;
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
    /// Whether the LMS has switched the deadline off for them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_no_deadline: bool,
    /// A digest of the part of the history that it was made from.
    #[serde(default)]
    pub evidence: String,
    /// What in their row of the worksheet could not be understood.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
    /// Their other attempts that have been checked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) others: Vec<Checked>,
    /// What staff should know, besides the marks.
    pub notes: Vec<String>,
    /// What came of marking.
    #[serde(flatten)]
    pub evaluation: Evaluation,
}

/// One attempt, and what came of checking it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checked {
    pub(crate) provenance: Provenance,
    pub(crate) evaluation: Evaluation,
}

/// Which work was marked, and by what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Its place among the attempts, from 1. Earlier releases did not note that.
    #[serde(default)]
    pub(crate) number: Option<usize>,
    /// The digest of the attempt as it was sent, if staff have fixed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) unfixed: Option<String>,
    /// A digest of what the course said about the checks.
    #[serde(default)]
    pub(crate) settings: Option<String>,
    /// For work with no time: whether it is known to be on time, and when Ludus first saw it.
    #[serde(default)]
    pub(crate) is_on_time: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seen: Option<Timestamp>,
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
            has_no_deadline: false,
            evidence: String::new(),
            notes: Vec::new(),
            doubts: Vec::new(),
            others: Vec::new(),
            evaluation,
        }
    }

    /// Every attempt that has been checked, the one that counts first.
    pub(crate) fn checked(&self) -> impl Iterator<Item = (&Provenance, &Evaluation)> {
        let own = self.provenance.iter().map(|provenance| (provenance, &self.evaluation));
        own.chain(self.others.iter().map(|other| (&other.provenance, &other.evaluation)))
    }

    /// Makes the attempt with a number the one that counts. It returns whether that is a change.
    pub(crate) fn count(&mut self, number: Option<usize>) -> bool {
        let other = self.others.iter_mut().find(|other| other.provenance.number == number);
        let Some((other, provenance)) = other.zip(self.provenance.as_mut()) else { return false };
        std::mem::swap(&mut other.provenance, provenance);
        std::mem::swap(&mut other.evaluation, &mut self.evaluation);
        self.others.sort_by_key(|other| other.provenance.number);
        true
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

impl Provenance {
    /// Whether work that has no time counts as on time. In earlier releases it did, unless the LMS objected.
    pub(crate) fn counts_as_on_time(&self) -> bool {
        self.is_on_time || self.number.is_none() && !self.flagged_late && !self.is_time_in_doubt
    }
}
