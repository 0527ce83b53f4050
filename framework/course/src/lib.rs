//! A course's folder and its folders of results. This crate gathers the facts that a grade is made from.
//!
//! Work passes through it in this order: `intake` opens a submission, `class` finds out whose it is and has
//! it checked, `results` keeps that, and `grades` joins it to the `settings` and to what staff have typed.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod class;
mod clock;
mod copies;
mod editor;
mod grades;
mod intake;
mod marking;
mod people;
mod results;
mod settings;
mod shard;
mod text;
mod workbook;

pub mod sheet;

pub use class::{Checker, Collector, Import, RecordUpdate, Remembering};
pub use clock::{Clock, Sent};
pub use copies::{Likeness, Passage};
pub use editor::{Change, CommentEdit, Editor, Go, Invalid, comment_ids, is_unmarked};
pub use grades::{GRADES_FILE, Grades, Rulings, StudentGrade};
pub use intake::{
    FileTree, MOST_COPIES, MOST_ENTRIES, MOST_STUDENTS, MOST_UNPACKED_BYTES, Pull, Submission,
    looks_like_a_submission, members,
};
pub use marking::{BLANK_RUBRIC, marker_id, rubric_path};
pub use people::{
    Directory, Key, Listing, Membership, Naming, Person, Profile, Roster, Source, State, safe_id,
};
pub use results::{QUIZ_FORMAT, Record, Results, lint_class, read_format};
pub use settings::{
    COURSE_FILE, Course, Detail, QUIZ_PART, QUIZ_QUESTIONS, Ration, is_assignment_name,
    own_assignments,
};
pub use shard::Shard;
pub use text::{folded, is_number, is_rounded, rounded_id, squashed, without_accents};

/// Property tests that try the same cases on every run.
#[cfg(test)]
fn seeded_tests() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
