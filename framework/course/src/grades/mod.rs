//! Final marks: the records, joined to what staff have typed and what the course says.
//!
//! None of this is stored. It is worked out afresh each time, so a regrade can't overwrite a manual
//! mark, and a new extension needs no regrade.

mod adjustments;
mod student_grade;

pub use adjustments::Adjustment;
pub(crate) use adjustments::Adjustments;
pub use student_grade::StudentGrade;

use crate::marking::MarkersFiles;
use crate::settings::Policy;
use crate::{Course, Directory, Record, Results, rubric_path};
use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use ludus_gradebook::{Assessor, Judgement, ManualPart, Opinion, Opinions, key, standing};
use ludus_grader::internal::Status;
use ludus_sandbox::Confinement;
use ludus_student::{points, some_of};
use rayon::prelude::*;
use std::collections::HashSet;

/// The marks of a whole class in one assignment.
pub struct Grades {
    pub results: Results,
    pub course: Course,
    pub assignment: String,
    /// What the automatic checks are worth in this course.
    pub automatic_points: f64,
    pub manual: Vec<ManualPart>,
    pub rows: Vec<StudentGrade>,
    /// What staff should look at, where that concerns no one student.
    pub notices: Vec<String>,
    pub assessor: Assessor,
    pub(crate) files: MarkersFiles,
    /// What the sheets say about each student.
    pub(crate) typed: Vec<Adjustment>,
}

impl Grades {
    /// Works out every student's marks. `now` decides only how much their feedback shows.
    pub fn read(results: &Results, course: &Course, now: Timestamp) -> Result<Grades> {
        results.suit(course)?;
        let (mut records, history) = (results.records()?, results.history()?);
        let strays = results.strays(&records);
        // A grader that was killed may have left a record under an id that its student no longer has.
        let known = history.known_ids();
        records.retain(|it| {
            history.evidence.contains_key(&it.student) || !known.contains(&*it.student)
        });
        let first = records
            .first()
            .with_context(|| format!("{} has no results yet", results.folder().display()))?;
        let assignment = first.assignment.clone();
        ensure!(
            records.iter().all(|record| record.assignment == assignment),
            "{} mixes the results of two assignments",
            results.folder().display()
        );
        let policy = course.policy(&assignment);
        let automatic_points = policy.points.unwrap_or(first.max_score);
        let mut grades = Grades::empty(results, course, &assignment, automatic_points);
        grades.manual.clone_from(&policy.manual);
        let directory = Directory::of(&records);
        let Adjustments { mut students, mut notices } =
            Adjustments::read(course, &assignment, &policy, &directory)?;
        let (rubric, parts) = (course.rubric(&assignment)?, policy.entered_parts());
        for part in
            rubric.parts().into_iter().filter(|name| parts.iter().all(|it| it.name != *name))
        {
            let (file, total) = (rubric_path(&assignment), points(rubric.total(part)));
            notices.push(format!(
                "The criteria for `{part}` in {file} are not used until course.toml has `manual = {{ {part} = {total} }}`."
            ));
        }
        grades.files = MarkersFiles::open(course, &assignment, &directory, &mut notices);
        grades.assessor = Assessor {
            rubric,
            parts,
            comments: standing(grades.files.read(None)?),
            most: grades.max_score(),
        };
        let ids: HashSet<&String> = records.iter().map(|record| &record.student).collect();
        let ungraded = Vec::from_iter(history.evidence.keys().filter(|id| !ids.contains(id)));
        let notice = |what, names: String| (!names.is_empty()).then(|| format!("{what}: {names}."));
        grades.notices = [
            &course.notices,
            &history.notices,
            &notices,
            &course.unused_files(),
            &oddities(&records),
        ]
        .map(|it| &it[..])
        .concat();
        grades.notices.extend(notice("Not graded yet", some_of(ungraded)));
        grades.notices.extend(notice(
            "Not used, as the name is not that of the student inside",
            some_of(strays),
        ));

        for (record, adjustment) in records.iter().zip(&mut students) {
            if history
                .evidence
                .get(&record.student)
                .is_some_and(|evidence| *evidence != record.evidence)
            {
                adjustment.mistakes.push(
                    "Something has arrived for them that is not marked yet. Grade again.".into(),
                );
            }
        }
        let grade = |(record, typed)| grades.grade(record, typed, &policy, now);
        (grades.rows, grades.typed) =
            (records.into_par_iter().zip(&students).map(grade).collect(), students);
        student_grade::note_extensions_in_groups(&mut grades.rows);

        let undated = grades
            .rows
            .iter()
            .filter(|row| row.record.provenance.is_some() && row.sent.is_none())
            .count();
        if undated > 0
            && policy.deadline.is_some()
            && course.late_policy(&grades.assignment).has_penalty()
        {
            grades.notices.push(format!(
                "No time of submission is known for {undated} of the students, so they count as on time. \
                 Pass a worksheet that has the times with --worksheet, or fill in `submitted` in extensions.csv."
            ));
        }
        Ok(grades)
    }

    /// One with no students, and no manual parts.
    pub fn empty(
        results: &Results,
        course: &Course,
        assignment: &str,
        automatic_points: f64,
    ) -> Grades {
        let (manual, rows, notices, assessor, files, typed) = Default::default();
        Grades {
            results: results.clone(),
            course: course.clone(),
            files,
            assignment: assignment.into(),
            automatic_points,
            manual,
            rows,
            notices,
            assessor,
            typed,
        }
    }

    fn grade(
        &self,
        record: Record,
        typed: &Adjustment,
        policy: &Policy,
        now: Timestamp,
    ) -> StudentGrade {
        let mut typed = typed.clone();
        let mut opinions = self.files.read(Some(&record.student)).unwrap_or_else(|error| {
            typed.mistakes.push(format!("{error:#}."));
            Opinions::new()
        });
        let sheet = format!("marks/{}.csv", self.assignment);
        let marks = self.assessor.parts.iter().zip(&typed.manual).filter_map(|(part, mark)| {
            Some((
                format!("{}{}", key::PART, part.name),
                Opinion::of_sheet(&sheet, Judgement::Points((*mark)?)),
            ))
        });
        for (key, opinion) in marks.chain(typed.changes.clone()) {
            opinions.entry(key).or_default().push(opinion);
        }
        let needs_lints =
            record.evaluation.status == Status::Graded && !self.assessor.rubric.lints.is_empty();
        let lints = if needs_lints { self.results.lints(&record) } else { Some(Vec::new()) };
        let linters = lints.map(|all| all.into_iter().map(|lint| lint.linter).collect());
        typed.assessment =
            self.assessor.assess(opinions, record.provenance.as_ref().map(|it| &it.work), linters);
        typed.manual.clone_from(&typed.assessment.marks);
        StudentGrade::new(record, typed, &self.course, policy, self.automatic_points, now)
    }

    /// Reads the markers' files about the student at a place again.
    pub fn refresh(&mut self, at: usize) {
        let (record, policy) = (self.rows[at].record.clone(), self.course.policy(&self.assignment));
        self.rows[at] = self.grade(record, &self.typed[at], &policy, Timestamp::now());
    }

    /// The most points that there are to earn, automatic and manual together.
    pub fn max_score(&self) -> f64 {
        self.manual.iter().fold(self.automatic_points, |sum, part| sum + part.points)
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
