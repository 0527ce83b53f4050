//! Turns submissions into marks.
//!
//! 1. [`intake`] finds each student's work, and takes only its source files.
//! 2. A [`Builder`] builds that with `rustc`, against libraries that were built once, or
//!    sees that it loads in `swipl`.
//! 3. A [`Marker`] asks the program an [`Assignment`]'s hidden questions, and compares its answers
//!    with the reference's. Compiler and program both run under [`Confinement`].
//! 4. [`Grading`] adds a [`Delivery`] to the history in [`Results`], and does that for the [`Class`]
//!    which follows from it. Each student gets a [`Record`].
//! 5. A [`Gradebook`] joins those to the [`course`]: manual marks, deadlines and letter grades.
//!
//! Where students write a player, a [`tournament`] has those play each other. A [`quiz`] asks each student
//! about their own code.
//!
//! Student code only ever answers questions. The reference, the comparison, the clock and the score
//! stay in this process.

mod assignment;
mod build;
mod class;
mod confine;
pub mod course;
mod deprecated;
mod digest;
pub mod export;
mod gradebook;
pub mod intake;
mod lms;
pub mod manual;
mod marking;
pub mod quiz;
mod report;
mod results;
mod scratch;
pub mod sheet;
mod text;
pub mod tool;
pub mod tournament;

pub use assignment::{
    Api, Assignment, Bug, Census, CheckSpec, Edition, Entry, Language, MakeGame, MistakeKind,
    Offering, OwnTests, Part, PlayerSpec, Slip, Term, Variant, Welcome,
};
pub use build::{
    Builder, Files, Libraries, PROLOG_HARNESS, cache_folder, write_files, write_whole,
};
pub use class::{Class, Delivery, Grading, Progress, Shard};
pub use confine::{Confinement, PROGRAM_MEGABYTES};
#[allow(deprecated)]
pub use deprecated::{Concern, Rule, Standing, Workshop};
pub use digest::digest;
pub use gradebook::{Gradebook, Moved, StudentGrade};
pub use lms::gradescope;
pub use ludus_student::Rung;
pub use marking::{Comparison, Marker};
pub use results::{
    CheckResult, Diagnosis, Failure, Marks, Mistake, Receipt, Record, Results, Status, Survey,
    Tally, points,
};
pub use scratch::abandon_grading;

/// Property tests that try the same cases on every run.
#[cfg(test)]
fn seeded_tests() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
