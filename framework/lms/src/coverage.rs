use ludus_course::StudentGrade;
use ludus_gradebook::Grade;
use std::fmt;

/// Whom an export holds, and whom it doesn't.
#[derive(Debug, Default)]
pub struct Coverage {
    pub included: usize,
    pub left_out: Vec<(String, Reason)>,
}

/// Why somebody was left out of an export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Their final mark waits for this.
    Pending(String),
    Excused,
    NotInSheet,
    NotGraded,
    /// Their row could be another student's.
    Ambiguous,
    /// The sheet says this, which is not to be overruled.
    Settled(String),
    NoSource,
    /// They handed in together with this student.
    SameSubmission(String),
}

impl Coverage {
    pub(crate) fn leave_out(&mut self, student: &StudentGrade, reason: Reason) {
        self.left_out.push((student.record.student.clone(), reason));
    }
}

impl Reason {
    /// What stands between a student and a final mark.
    pub(crate) fn of(Grade { excuse, holds, waits_for, .. }: &Grade) -> Reason {
        match (excuse, &holds[..]) {
            (Some(_), _) => Reason::Excused,
            (None, []) => Reason::Pending(format!("a mark for {}", waits_for.join(" and "))),
            (None, _) => Reason::Pending("staff; see \"Needs attention\" in the report".into()),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reason::Pending(what) => write!(f, "pending: waiting for {what}"),
            Reason::Excused => write!(f, "excused; enter that in the LMS yourself"),
            Reason::NotInSheet => write!(f, "graded, but not in the sheet"),
            Reason::NotGraded => write!(f, "in the sheet, but not graded"),
            Reason::Ambiguous => write!(f, "can't be told from another; grade with --worksheet"),
            Reason::Settled(what) => write!(f, "left alone: the sheet says {what}"),
            Reason::NoSource => write!(f, "has no source files"),
            Reason::SameSubmission(other) => write!(f, "shares one submission with {other}"),
        }
    }
}
