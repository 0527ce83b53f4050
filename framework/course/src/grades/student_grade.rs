use super::sheets::Typed;
use crate::{Detail, Record, folded};
use ludus_gradebook::{Facts, Grade};
use ludus_grader::internal::Status;
use ludus_student::{points, printable};
use std::collections::{HashMap, HashSet};

/// One student's grade, with what it was made from.
#[derive(Clone, Debug)]
pub struct StudentGrade {
    /// What the grader found, for the attempt that counts.
    pub record: Record,
    pub facts: Facts,
    pub grade: Grade,
    pub comment: Option<String>,
    /// What staff must look at, each with what to do. It is not for the student's eyes.
    pub attention: Vec<String>,
    /// How much the student's feedback shows just now.
    pub detail: Detail,
    /// Whether the stored record has another attempt as the one that counts.
    pub has_switched: bool,
    pub is_group_extension: bool,
    pub has_extended_teammate: bool,
}

impl StudentGrade {
    pub(super) fn new(
        mut record: Record,
        facts: Facts,
        grade: Grade,
        typed: &Typed,
        detail: Detail,
    ) -> StudentGrade {
        let has_switched = record.count(grade.counted);
        let attention =
            [&grade.holds, &grade.notes, &record.notes, &record.evaluation.observations];
        StudentGrade {
            attention: attention.into_iter().flatten().map(|it| printable(it)).collect(),
            comment: typed.comment.clone(),
            is_group_extension: grade
                .extension
                .as_ref()
                .is_some_and(|source| typed.group_extensions.contains(source)),
            has_extended_teammate: false,
            record,
            facts,
            grade,
            detail,
            has_switched,
        }
    }

    /// The student's full name, or failing that their id.
    pub fn name(&self) -> &str {
        self.record.person.name.as_deref().unwrap_or(&self.record.student)
    }

    /// Whether staff's fixed or chosen version was marked, in place of what the student sent.
    pub fn is_fixed(&self) -> bool {
        self.record.provenance.as_ref().is_some_and(|provenance| provenance.is_fix)
    }

    /// Whether their 0 is only for having sent nothing.
    pub fn sent_nothing(&self) -> bool {
        self.record.evaluation.status == Status::NoSubmission
            && self.grade.raw == Some(0.0)
            && !self.grade.is_adjusted()
    }

    /// The name in the download of the submission that they share, if they share one.
    pub fn shared_origin(&self) -> Option<&str> {
        self.record.provenance.as_ref().filter(|provenance| provenance.is_shared)?.origin.as_deref()
    }

    /// The group that they share their work with, if they do.
    fn group(&self) -> Option<String> {
        let is_shared = self.record.provenance.as_ref()?.is_shared;
        self.record.person.group.as_deref().filter(|_| is_shared).map(folded)
    }

    /// Their extension, and whom it covers.
    fn extension(&self) -> Option<&'static str> {
        let is_shared =
            self.record.provenance.as_ref().is_some_and(|provenance| provenance.is_shared);
        match (self.grade.extension.is_some(), is_shared) {
            (true, true) if self.is_group_extension => Some("the whole group has an extension"),
            (true, true) => Some("has an extension, which covers no teammate"),
            (true, false) => Some("has an extension"),
            (false, _) => {
                self.has_extended_teammate.then_some("not covered by a teammate's extension")
            }
        }
    }

    /// One line for staff: all that is unusual, and where the points went.
    pub fn remark(&self) -> String {
        let is_fix = self.is_fixed().then(|| "mended by staff".to_string());
        let attempts = self.record.provenance.iter().filter(|provenance| provenance.attempts > 1);
        let attempts = attempts.map(|provenance| format!("{} attempts", provenance.attempts));
        let evaluation =
            Some(printable(&self.record.evaluation.remark())).filter(|remark| !remark.is_empty());
        let before = self.grade.unadjusted.map_or("pending".to_string(), points);
        is_fix
            .into_iter()
            .chain(self.grade.is_adjusted().then(|| format!("adjusted from {before}")))
            .chain(self.extension().map(String::from))
            .chain(
                self.grade
                    .lines
                    .last()
                    .filter(|line| line.label == "released")
                    .map(|_| "the released mark stands".into()),
            )
            .chain(self.grade.lateness())
            .chain(attempts)
            .chain(evaluation)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

/// Tells each row whether a teammate has an extension. While one of them can still hand in, the
/// feedback on the work that they share shows no more than that teammate may see.
pub(super) fn note_extensions_in_groups(rows: &mut [StudentGrade]) {
    let mut details: HashMap<String, Detail> = HashMap::new();
    for row in rows.iter() {
        if let Some(origin) = row.shared_origin() {
            let least = details.entry(origin.to_string()).or_insert(row.detail);
            *least = row.detail.min(*least);
        }
    }
    let groups: HashSet<String> = rows
        .iter()
        .filter(|row| row.grade.extension.is_some())
        .filter_map(StudentGrade::group)
        .collect();
    for row in rows {
        row.detail = row.shared_origin().map_or(row.detail, |origin| details[origin]);
        row.has_extended_teammate = row.group().is_some_and(|group| groups.contains(&group));
    }
}
