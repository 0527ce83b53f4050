//! A grade: the one value that every page, table and export shows.

use crate::late::Late;
use crate::{Assessment, Release, in_days};
use jiff::Timestamp;
use ludus_student::{points, rounded};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grade {
    /// Their amounts add up to the mark.
    pub lines: Vec<Line>,
    /// The final mark. There is none while it is held or a part is unmarked, or for a student who is excused.
    pub mark: Option<f64>,
    pub out_of: f64,
    pub letter: Option<String>,
    /// What staff must settle. These hold the mark, unless it has been released.
    pub holds: Vec<String>,
    /// The manual parts that have no mark yet.
    pub waits_for: Vec<String>,
    /// The reason, if the student is excused.
    pub excuse: Option<String>,
    /// What staff should know, though it holds nothing.
    pub notes: Vec<String>,

    /// The points from the checks, scaled to the course.
    pub checks: Option<f64>,
    /// Those and all that people and linters gave the work, before any penalty.
    pub raw: Option<f64>,
    /// The same, before it is brought between 0 and the total.
    pub(crate) unlimited: f64,
    pub raw_letter: Option<String>,
    pub penalty: Option<f64>,
    /// The mark before any bonus, deduction or final mark that staff set.
    pub unadjusted: Option<f64>,

    /// The number of the attempt that counts, and what each one earned.
    pub counted: Option<usize>,
    pub attempts: Vec<Earned>,
    pub sent: Option<Timestamp>,
    pub deadline: Option<Timestamp>,
    /// Where that deadline is from, if it is an extension.
    pub extension: Option<String>,
    pub late: Option<Late>,
    pub is_waived: bool,
    pub assessment: Assessment,
    /// What is to be stored if the mark is released now. There is nothing if an earlier release decides it.
    pub release: Option<Release>,
    /// What it would be but for an earlier release, if that is less.
    pub unreleased: Option<Box<Grade>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub label: String,
    /// There is none for work that has not been checked or marked yet.
    pub amount: Option<f64>,
    /// For the student.
    pub reason: String,
    /// For staff.
    pub source: String,
}

/// What the checks gave one attempt, and what its lateness would take.
#[derive(Clone, Debug, PartialEq)]
pub struct Earned {
    pub number: usize,
    pub source: String,
    pub checks: Option<f64>,
    pub late: Option<Late>,
}

impl Grade {
    /// What the lines add up to so far.
    pub fn sum(&self) -> f64 {
        rounded(self.lines.iter().filter_map(|line| line.amount).sum::<f64>()) + 0.0
    }

    pub(crate) fn add(
        &mut self,
        label: &str,
        amount: Option<f64>,
        reason: impl Into<String>,
        source: &str,
    ) {
        let amount = amount.map(|amount| rounded(amount) + 0.0);
        self.lines.push(Line {
            label: label.into(),
            amount,
            reason: reason.into(),
            source: source.into(),
        });
    }

    /// Adds the line that brings the sum to `mark`.
    pub(crate) fn bring_to(
        &mut self,
        mark: f64,
        label: &str,
        reason: impl Into<String>,
        source: &str,
    ) {
        self.add(label, Some(mark - self.sum()), reason, source);
    }

    /// Brings the sum back between 0 and the total, if it has left them.
    pub(crate) fn limit(&mut self) {
        let within = self.sum().clamp(0.0, self.out_of);
        if within != self.sum() {
            self.bring_to(
                within,
                "limit",
                format!("a mark is from 0 to {}", points(self.out_of)),
                "",
            );
        }
    }

    /// Whether staff have given a bonus, a deduction or a final mark.
    pub fn is_adjusted(&self) -> bool {
        !self.assessment.adjustments.is_empty() || self.assessment.final_mark.is_some()
    }

    /// How late the work was, in a few words: "2 days late, waived".
    pub fn lateness(&self) -> Option<String> {
        let Late { days, after_return } = self.late?;
        let returned = if after_return { ", after marks were returned" } else { "" };
        let waived = if self.is_waived { ", waived" } else { "" };
        Some(format!("{} late{returned}{waived}", in_days(days)))
    }
}
