//! Facts in, grades out. Nothing here reads a file or a clock, or knows of a compiler or an LMS.
//!
//! [`grade`] decides every mark, from one student's [`Facts`] and the assignment's [`Scheme`]. It keeps the
//! laws in `docs/laws.md`, and its comments give their numbers.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod assessment;
mod assessor;
mod comments;
mod decision;
mod facts;
mod grading;
pub mod key;
mod late;
mod objection;
mod outcome;
mod part;
mod release;
mod rubric;
mod scale;
mod scheme;

pub use assessment::Assessment;
pub use comments::{Comments, SharedComment};
pub use decision::{Comment, Decision, Judgement, Opinion, Opinions, Reasoned};
pub use facts::{AttemptFacts, Checks, Doubt, Facts, Reach, Release, Sourced, Window};
pub use grading::grade;
pub use late::{LatePolicy, in_days};
pub use outcome::{Earned, Grade, Line};
pub use part::ManualPart;
pub use rubric::Rubric;
pub use scale::Scale;
pub use scheme::{AttemptPolicy, Scheme};

#[cfg(test)]
mod tests;
