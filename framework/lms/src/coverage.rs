use ludus_course::{Grades, StudentGrade};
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
    pub(crate) fn pending(grades: &Grades, student: &StudentGrade) -> Reason {
        let unmarked = grades.manual.iter().zip(&student.manual).filter(|(_, mark)| mark.is_none());
        let unmarked: Vec<&str> = unmarked.map(|(part, _)| &*part.name).collect();
        Reason::Pending(if student.automatic.is_some() && student.raw.is_none() {
            format!("a mark for {}", unmarked.join(" and "))
        } else {
            "staff; see \"Needs attention\" in the report".to_string()
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reason::Pending(what) => write!(f, "pending: waiting for {what}"),
            Reason::NotInSheet => write!(f, "graded, but not in the sheet"),
            Reason::NotGraded => write!(f, "in the sheet, but not graded"),
            Reason::Ambiguous => write!(f, "can't be told from another; grade with --worksheet"),
            Reason::Settled(what) => write!(f, "left alone: the sheet says {what}"),
            Reason::NoSource => write!(f, "has no source files"),
            Reason::SameSubmission(other) => write!(f, "shares one submission with {other}"),
        }
    }
}
