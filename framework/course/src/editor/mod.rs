//! Changing markers' entries.

mod choosing;
mod comments;
mod shares;
mod unmarked;

pub use choosing::Go;
pub use comments::{CommentEdit, comment_ids};
pub use unmarked::is_unmarked;

use crate::{COURSE_FILE, Course, Grades, Results, marker_id, rubric_path};
use anyhow::{Context, Result};
use jiff::Timestamp;
use ludus_gradebook::key;
use ludus_gradebook::{Decision, Judgement};
use serde::{Deserialize, Serialize};
use shares::Shares;
use std::collections::{BTreeSet, HashMap};
use std::error::Error;
use std::fmt;
use std::time::SystemTime;
use unmarked::needs_marks;

/// One assignment's marking, for a page to show and change.
///
/// It keeps the class's gradebook, for the sake of speed. But it reads a student's files again each time
/// that they are shown or changed, and the whole gradebook when a sheet or the results have changed.
pub struct Editor {
    pub grades: Grades,
    pub shares: Shares,
    places: HashMap<String, usize>,
    /// The places of those who have each known slip.
    diagnosed: HashMap<String, BTreeSet<usize>>,
    /// When each file that the gradebook depends on was last changed.
    times: Vec<Option<SystemTime>>,
}

/// A new entry for one key, or none.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    to: Target,
    key: String,
    entry: Option<Decision>,
    /// Whether it puts an earlier entry back, exactly as that was.
    #[serde(default)]
    is_undo: bool,
    /// The version that it takes back. If that has been changed since, it is refused.
    undoes: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    Comments,
    Student(String),
    /// A student, and all who share their work.
    Team(String),
    /// All who have the known slip with this name.
    Diagnosis(String),
}

/// A request that is wrong in itself, so that it is no use to try it again.
#[derive(Debug)]
pub struct Invalid(String);

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Invalid {}

impl Editor {
    pub fn open(results: &Results, course: &Course) -> Result<Editor> {
        let grades = Grades::read(results, course, Timestamp::now())?;
        let places = grades.rows.iter().map(|row| row.record.student.clone()).zip(0..).collect();
        let mut diagnosed = HashMap::<_, BTreeSet<_>>::new();
        for (at, row) in grades.rows.iter().enumerate() {
            for diagnosis in row.record.evaluation.failures().flat_map(|(_, it)| &it.diagnosis) {
                diagnosed.entry(diagnosis.name.clone()).or_default().insert(at);
            }
        }
        let named = grades.typed.iter().map(|typed| typed.marker.as_deref()).collect();
        let shares = Shares::deal(&course.policy(&grades.assignment).markers, &grades.rows, named);
        Ok(Editor { times: times(&grades), grades, shares, places, diagnosed })
    }

    pub fn reload(&mut self) -> Result<()> {
        *self = Editor::open(&self.grades.results, &self.grades.course.read_again()?)?;
        Ok(())
    }

    /// Reads what other programs may have changed, as far as that is quick.
    pub fn catch_up(&mut self) -> Result<()> {
        if times(&self.grades) != self.times {
            return self.reload();
        }
        self.read_comments()
    }

    fn read_comments(&mut self) -> Result<()> {
        self.grades.comment_files.update(&mut self.grades.scheme.comments)
    }

    pub(crate) fn place(&self, student: &str) -> Result<usize> {
        self.places
            .get(student)
            .copied()
            .context(Invalid(format!("there is no student `{student}`")))
    }

    /// Makes a marker's changes, in order. It returns those that would undo them, once all are on disk.
    pub fn apply(&mut self, marker: &str, changes: Vec<Change>) -> Result<Vec<Change>> {
        if marker.trim().is_empty() {
            return Err(Invalid("a marker needs a name".into()).into());
        }
        // Another server may be changing the same marker's files.
        let (_lock, marker) = (self.grades.results.lock(".marking")?, marker_id(marker));
        self.catch_up()?;
        let mut undo = Vec::new();
        for change in changes {
            let value = change.entry.as_ref().and_then(|entry| entry.value.as_ref());
            let students = self.students(&change.to)?;
            let objection = |value| {
                let to_each = |at: &usize| self.objection_for(*at, &change.key, value);
                self.objection(&change, value)
                    .or_else(|| students.iter().flatten().find_map(to_each))
            };
            if let Some(why) = value.filter(|_| !change.is_undo).and_then(objection) {
                return Err(Invalid(why).into());
            }
            for at in &students {
                undo.extend(self.write(&marker, *at, &change)?);
            }
            let moved = match students[..] {
                [None] => self.read_comment(&change.key)?,
                _ => students.into_iter().flatten().collect(),
            };
            moved.into_iter().for_each(|at| self.grades.refresh(at));
        }
        undo.reverse();
        Ok(undo)
    }

    fn objection(&self, change: &Change, value: &Judgement) -> Option<String> {
        let most = self.grades.scheme.total();
        match (&change.to, value) {
            (Target::Comments, Judgement::Comment(it)) if it.text.trim().is_empty() => {
                Some("a comment needs some words".into())
            }
            (Target::Comments, Judgement::Comment(it)) => (it.points.abs() > most)
                .then(|| format!("a comment's points are from -{most} to {most}")),
            (Target::Comments, _) => Some("that is not a comment".into()),
            _ => self.grades.scheme.objection(&change.key, value),
        }
    }

    /// Why a value that is sound in itself can't stand for the student at a place.
    fn objection_for(&self, at: usize, key: &str, value: &Judgement) -> Option<String> {
        let (row, scheme) = (&self.grades.rows[at], &self.grades.scheme);
        match value {
            Judgement::Points(score) => {
                let most = row.facts.hurdles_out_of.get(key.strip_prefix(key::PART)?)?;
                (score > most).then(|| format!("{score} is not from 0 to {most}"))
            }
            Judgement::Done(_) if needs_marks(row) => {
                // A hurdle is each student's own, and is often sat after the work is marked.
                let mut marks = scheme.parts.iter().zip(&row.grade.assessment.marks);
                let (part, _) =
                    marks.find(|(part, mark)| mark.is_none() && part.threshold.is_none())?;
                Some(format!("this student is not done, as their {} has no mark yet", part.name))
            }
            _ => None,
        }
    }

    /// The places of those whom a change is for. The shared comments have none.
    fn students(&self, target: &Target) -> Result<Vec<Option<usize>>> {
        Ok(match target {
            Target::Comments => vec![None],
            Target::Student(id) => vec![Some(self.place(id)?)],
            Target::Team(id) => self.team(self.place(id)?).into_iter().map(Some).collect(),
            Target::Diagnosis(name) => self.diagnosed(name).map(Some).collect(),
        })
    }

    pub fn team(&self, at: usize) -> Vec<usize> {
        self.grades.teams[at].clone()
    }

    pub fn diagnosed(&self, name: &str) -> impl Iterator<Item = usize> {
        self.diagnosed.get(name).into_iter().flatten().copied()
    }

    fn write(
        &mut self,
        marker: &str,
        at: Option<usize>,
        change: &Change,
    ) -> Result<Option<Change>> {
        let Grades { rows, scheme, files, comment_files, .. } = &mut self.grades;
        let row = at.map(|at| &rows[at]);
        let new = |old: Option<&Decision>| {
            if change.undoes.is_some() && change.undoes.as_ref() != old.map(|old| &old.version) {
                return Err(
                    Invalid("that has been changed since, so it can't be undone".into()).into()
                );
            }
            let Some(mut entry) = change.entry.clone().filter(|_| !change.is_undo) else {
                return Ok(change.entry.clone());
            };
            // Law 2: an adjustment overrules only those that have its reason.
            if let Some(reason) = entry
                .value
                .as_ref()
                .filter(|_| change.key.starts_with(key::BONUS))
                .map(Judgement::reason)
            {
                let others =
                    row.iter().flat_map(|row| row.grade.assessment.opinions.values().flatten());
                let others = others.filter(|it| {
                    it.entry.value.as_ref().is_some_and(|value| value.reason() != reason)
                });
                others.for_each(|other| {
                    entry.replaces.retain(|version| *version != other.entry.version)
                });
            }
            // What this marker has overruled stays so.
            entry.replaces.extend(old.into_iter().flat_map(|old| old.replaces.clone()));
            entry.replaces.sort();
            entry.replaces.dedup();
            if let Target::Diagnosis(_) = change.to {
                entry.work =
                    row.and_then(|it| it.record.provenance.as_ref()).map(|it| it.work.clone());
            }
            let is_shared = matches!(change.to, Target::Team(_));
            Ok(Some(Decision { out_of: scheme.out_of(&change.key), is_shared, ..entry }))
        };
        let old = match at {
            Some(at) => files.change(at, (marker, &change.key), new)?,
            None => comment_files.change((marker, &change.key), new)?,
        };
        let student = row.map(|row| &*row.record.student);

        // Another marker may have used a new comment by the time that this is undone, so it stays.
        let is_new_comment = at.is_none()
            && old.is_none()
            && change.entry.as_ref().is_some_and(|it| it.replaces.is_empty());
        let to = student.map_or(Target::Comments, |id| Target::Student(id.into()));
        Ok((!is_new_comment).then(|| Change {
            to,
            key: change.key.clone(),
            entry: old,
            is_undo: true,
            undoes: change.entry.as_ref().map(|entry| entry.version.clone()),
        }))
    }
}

fn times(grades: &Grades) -> Vec<Option<SystemTime>> {
    let sheets = [&format!("marks/{}", grades.assignment), "extensions", "adjustments"];
    let sheets = sheets.map(|name| grades.course.sheet_file(name).ok().flatten());
    let in_results = ["records", "notes.json"].map(|name| Some(grades.results.folder().join(name)));
    let paths = sheets
        .into_iter()
        .chain(
            [&*rubric_path(&grades.assignment), COURSE_FILE].map(|path| grades.course.file(path)),
        )
        .chain(in_results);
    paths.map(|path| path?.metadata().and_then(|it| it.modified()).ok()).collect()
}
