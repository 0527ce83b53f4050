use super::StudentGrade;
use super::notes::{Notes, StudentNotes};
use super::sheets::{Sheets, Typed};
use super::student_grade::note_extensions_in_groups;
use crate::marking::{CommentFiles, StudentFiles};
use crate::results::History;
use crate::{Course, Directory, Record, Results, rubric_path};
use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use ludus_gradebook::{Reach, Scheme, Sourced, grade};
use ludus_sandbox::Confinement;
use ludus_student::{points, some_of};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The grades of a whole class in one assignment.
pub struct Grades {
    pub results: Results,
    pub course: Course,
    pub assignment: String,
    pub scheme: Scheme,
    /// In the order of their ids.
    pub rows: Vec<StudentGrade>,
    /// What staff should look at, where that concerns no one student.
    pub notices: Vec<String>,
    pub(crate) files: StudentFiles,
    pub(crate) comment_files: CommentFiles,
    /// For each student: what the sheets say, what Ludus has noted, and the places of all who share their work.
    pub(crate) typed: Vec<Typed>,
    pub(super) students: Vec<StudentNotes>,
    pub teams: Vec<Vec<usize>>,
    pub(super) notes: Notes,
    /// The digest of each piece of work that anybody has sent.
    pub(super) works: HashSet<String>,
    /// A digest of what the course says about the checks.
    pub(super) settings: String,
    /// The checks whose points everybody gets, and those points.
    pub(super) given: BTreeMap<String, f64>,
}

impl Grades {
    /// Gathers the facts, and works out every student's grade.
    pub fn read(results: &Results, course: &Course, now: Timestamp) -> Result<Grades> {
        results.suit(course)?;
        let (mut records, history, folder) =
            (results.records()?, results.history()?, results.folder().display());
        let strays = results.strays(&records);
        // A grader that was killed may have left a record under an id that its student no longer has.
        let known = history.known_ids();
        records.retain(|it| {
            history.evidence.contains_key(&it.student) || !known.contains(&*it.student)
        });
        let assignment =
            &records.first().with_context(|| format!("{folder} has no results yet"))?.assignment;
        ensure!(
            records.iter().all(|record| record.assignment == *assignment),
            "{folder} mixes the results of two assignments"
        );

        let mut grades = Grades::new(results, course, &records)?;
        let in_the_lms = history.deadline.map(|due| course.clock.zoned(due));
        grades.scheme.deadline = grades.scheme.deadline.take().or(in_the_lms);
        grades.read_marking(&records, &history)?;
        let ids: HashSet<&String> = records.iter().map(|record| &record.student).collect();
        let ungraded = history.evidence.keys().filter(|id| !ids.contains(id));
        let lists = [
            ("Not graded yet", some_of(ungraded)),
            ("Not used, as the name is not that of the student inside", some_of(strays)),
        ];
        grades.notices = [
            &course.notices,
            &history.notices,
            &grades.notices,
            &course.unused_files(),
            &oddities(&records),
        ]
        .map(|it| &it[..])
        .concat();
        grades.notices.extend(
            lists
                .iter()
                .filter(|(_, names)| !names.is_empty())
                .map(|(what, names)| format!("{what}: {names}.")),
        );
        grades.notices.dedup();
        for (record, typed) in records.iter().zip(&mut grades.typed) {
            let is_behind = history
                .evidence
                .get(&record.student)
                .is_some_and(|evidence| *evidence != record.evidence);
            typed.facts.doubts.extend(is_behind.then(|| {
                Reach::Work
                    .doubt("Something has arrived for them that is not marked yet. Grade again.")
            }));
        }
        grades.rows = records
            .into_par_iter()
            .enumerate()
            .map(|(at, record)| grades.row(at, record, now))
            .collect();
        for (at, doubt) in grades.edits() {
            grades.typed[at].facts.doubts.push(doubt);
            grades.rows[at] = grades.row(at, grades.rows[at].record.clone(), now);
        }
        note_extensions_in_groups(&mut grades.rows);
        Ok(grades)
    }

    /// The grade for the checks of one submission, on a system that has its own deadline and its own manual marks.
    pub fn of_one(
        results: &Results,
        course: &Course,
        record: Record,
        sent: Timestamp,
        due: Option<Timestamp>,
    ) -> Result<Grades> {
        let mut grades = Grades::new(results, course, std::slice::from_ref(&record))?;
        grades.files.directory = Directory::of([&record]);
        // Where the brief and that system disagree, a student may rely on either.
        let due = due.map(|due| course.clock.zoned(due));
        (grades.scheme.parts, grades.scheme.deadline) =
            (Vec::new(), grades.scheme.deadline.take().max(due));
        grades.typed[0]
            .stated
            .push(Sourced { value: ludus_gradebook::Window::at(sent), source: String::new() });
        grades.rows = vec![grades.row(0, record, sent)];
        Ok(grades)
    }

    /// It has only what the records and `course.toml` say, and no rows yet.
    fn new(results: &Results, course: &Course, records: &[Record]) -> Result<Grades> {
        let (assignment, count) = (&records[0].assignment, records.len());
        let (policy, mut teams) = (course.policy(assignment), HashMap::<_, Vec<usize>>::new());
        for (at, record) in records.iter().enumerate() {
            teams.entry(record.team().ok_or(at)).or_default().push(at);
        }
        let checks = || records.iter().flat_map(|record| &record.evaluation.checks);
        let mut given = BTreeMap::new();
        for id in policy.give.iter().filter(|_| checks().next().is_some()) {
            let check = checks().find(|check| check.id == *id);
            let check = check.with_context(|| format!("`give` in course.toml names `{id}`, which is no check; `ludus list {assignment}` shows them"))?;
            given.insert(id.clone(), check.max_score);
        }
        Ok(Grades {
            results: results.clone(),
            course: course.clone(),
            assignment: assignment.clone(),
            scheme: Scheme {
                points: policy.points.unwrap_or(records[0].max_score),
                parts: policy.entered_parts(),
                attempt: policy.attempt,
                deadline: policy.deadline,
                returned: policy.returned,
                late: course.late_policy(assignment).clone(),
                scale: course.scale.clone(),
                ..Scheme::default()
            },
            rows: Vec::new(),
            notices: Vec::new(),
            files: StudentFiles::default(),
            comment_files: CommentFiles::new(course, assignment),
            typed: vec![Typed::default(); count],
            students: vec![StudentNotes::default(); count],
            teams: records
                .iter()
                .enumerate()
                .map(|(at, record)| teams[&record.team().ok_or(at)].clone())
                .collect(),
            notes: Notes::default(),
            works: records
                .iter()
                .flat_map(Record::checked)
                .map(|(provenance, _)| provenance.work.clone())
                .collect(),
            settings: course.checks_digest(assignment)?,
            given,
        })
    }

    /// Adds what people have decided: the rubric, the markers' files, the sheets and the notes about those.
    fn read_marking(&mut self, records: &[Record], history: &History) -> Result<()> {
        let (course, assignment) = (&self.course, &self.assignment);
        self.scheme.rubric = course.rubric(assignment)?;
        for part in self
            .scheme
            .rubric
            .parts()
            .into_iter()
            .filter(|name| self.scheme.parts.iter().all(|it| it.name != *name))
        {
            let (file, total) = (rubric_path(assignment), points(self.scheme.rubric.total(part)));
            self.notices.push(format!("The criteria for `{part}` in {file} are not used until course.toml has `manual = {{ {part} = {total} }}`."));
        }
        self.files = StudentFiles::open(course, assignment, records, &mut self.notices)?;
        // Without the comments, each student who has one is held.
        if let Err(error) = self.comment_files.update(&mut self.scheme.comments) {
            self.notices.push(format!("{error:#}."));
        }
        self.notes = Notes::read(&self.results)?;
        self.students = self.notes.take(&self.files.subjects, &self.files.directory);

        let mut gone = Directory::default();
        for profile in &history.profiles {
            let id = profile.ids.last().filter(|id| !history.evidence.contains_key(*id));
            id.into_iter().for_each(|id| gone.add(id, &profile.person, &profile.keys));
        }
        let (files, noted, students) =
            (&self.files, &self.notes.rows, std::mem::take(&mut self.typed));
        let mut sheets = Sheets {
            course,
            assignment,
            files,
            gone,
            noted,
            named: BTreeMap::new(),
            students,
            notices: Vec::new(),
        };
        sheets.read_all(&self.scheme)?;
        self.notices.append(&mut sheets.notices);
        (self.typed, self.notes.rows) = (sheets.students, sheets.named);
        Ok(())
    }

    fn row(&self, at: usize, record: Record, now: Timestamp) -> StudentGrade {
        let (facts, feedback) = (self.facts(at, &record, now), self.course.feedback);
        let grade = grade(&facts, &self.scheme, now);
        let detail = if grade.deadline.is_some_and(|due| now < due) {
            feedback.before_deadline()
        } else {
            feedback.after_deadline()
        };
        StudentGrade::new(record, facts, grade, &self.typed[at], detail)
    }

    /// Reads the markers' files about the student at a place again.
    pub fn refresh(&mut self, at: usize) {
        let has_switched = self.rows[at].has_switched;
        self.rows[at] = self.row(at, self.rows[at].record.clone(), Timestamp::now());
        self.rows[at].has_switched |= has_switched;
    }

    /// The student whom staff mean by an id, an email address or a name.
    pub fn find(&self, student: &str) -> Result<&StudentGrade, String> {
        self.files.directory.lookup(student).map(|at| &self.rows[at])
    }
}

/// Ways in which the students were not all treated alike, or not safely.
fn oddities(records: &[Record]) -> Vec<String> {
    let mut oddities = Vec::new();
    let marked = || records.iter().filter(|record| record.provenance.is_some());
    if marked().zip(marked().skip(1)).any(|(a, b)| a.rules != b.rules) {
        oddities.push(
            "The students were not all graded by the same rules. Grade the whole class again."
                .to_string(),
        );
    }
    if records.windows(2).any(|pair| pair[0].max_score != pair[1].max_score) {
        oddities.push(
            "The students were marked out of different totals, and are scaled to one. Grade the whole \
             class again."
                .to_string(),
        );
    }
    if marked().any(|record| record.confinement == Confinement::Unconfined.name()) {
        oddities.push("Some work was run unconfined.".to_string());
    }
    oddities
}
