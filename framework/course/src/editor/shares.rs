use crate::{StudentGrade, marker_id};
use ludus_grader::internal::Status;
use std::collections::{BTreeSet, HashMap};

/// Who is to mark whom.
pub struct Shares {
    pub markers: Vec<String>,
    by_student: Vec<Option<String>>,
}

impl Shares {
    /// A student goes to the marker that is `named` for them. The other submissions are dealt out in turn.
    pub(super) fn deal(
        markers: &[String],
        rows: &[StudentGrade],
        named: Vec<Option<&str>>,
    ) -> Shares {
        let mut markers: Vec<_> = markers.iter().map(|name| marker_id(name)).collect();
        let (mut turns, mut teams) = (markers.clone().into_iter().cycle(), HashMap::new());
        let deal = |(row, named): (&StudentGrade, Option<&str>)| match (named, row.record.team()) {
            (Some(name), _) => Some(marker_id(name)),
            _ if row.record.evaluation.status == Status::NoSubmission => None,
            (_, None) => turns.next(),
            (_, Some((origin, sources))) => teams
                .entry((origin.clone(), sources.clone()))
                .or_insert_with(|| turns.next())
                .clone(),
        };
        let by_student: Vec<_> = rows.iter().zip(named).map(deal).collect();
        markers.extend(by_student.iter().flatten().cloned());
        Shares { markers: BTreeSet::from_iter(markers).into_iter().collect(), by_student }
    }

    pub fn marker_of(&self, at: usize) -> Option<&str> {
        self.by_student[at].as_deref()
    }
}
