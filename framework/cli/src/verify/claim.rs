use crate::Catalog;
use ludus_course::Course;
use ludus_grader::internal::Edition;
use std::sync::Arc;

/// An assignment as a course sets it, and where it was found.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) course: &'a Course,
    pub(crate) edition: &'a Arc<Edition>,
}

/// Something that should be true of an assignment.
pub(crate) struct Claim {
    pub(crate) claim: String,
    /// Whether it is, or `None` if that can't be found out here.
    pub(crate) holds: Option<bool>,
    pub(crate) evidence: String,
    /// Whether it is only advice: if it doesn't hold, no mark is wrong and nothing leaks.
    pub(crate) is_advice: bool,
}

impl Claim {
    pub(crate) fn new(claim: impl Into<String>, holds: bool, evidence: impl Into<String>) -> Claim {
        Claim {
            claim: claim.into(),
            holds: Some(holds),
            evidence: evidence.into(),
            is_advice: false,
        }
    }

    #[must_use]
    pub(crate) fn advice(self) -> Claim {
        Claim { is_advice: true, ..self }
    }

    pub(crate) fn fails(&self) -> bool {
        self.holds == Some(false) && !self.is_advice
    }

    /// A claim that holds unless there are faults. With none, `searched` says where we looked.
    pub(crate) fn unless(claim: &str, faults: Vec<String>, searched: String) -> Claim {
        let evidence =
            if faults.is_empty() { searched } else { faults[..faults.len().min(5)].join("; ") };
        Claim::new(claim, faults.is_empty(), evidence)
    }
}
