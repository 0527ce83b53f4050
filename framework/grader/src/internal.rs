//! What the rest of Ludus uses. It changes freely.
//!
//! A `Builder` builds some `Work` in the sandbox. An `Autograder` asks that program an `Edition`'s hidden
//! questions, and compares its answers with the reference's. The result is an `Evaluation`.
//!
//! Student code only ever answers questions. The reference, the comparison, the clock and the score
//! stay in this process.

pub use crate::assignment::{Change, Changes, Edition, Planted, Variant};
pub use crate::autograder::{Autograder, Mutant, QuestionSet};
pub use crate::builder::Builder;
pub use crate::cache::cache_folder;
pub use crate::code::{Code, Item, LONGEST_BODY, Mutation, edited, is_in_a_word, words};
pub use crate::connection::Connection;
pub use crate::digest::{digest, hash};
pub use crate::enquiry::ask;
pub use crate::evaluation::{CheckResult, Diagnosis, Evaluation, Failure, Status, total};
pub use crate::files::{
    Files, files_in, lock, make_private_folder, names_in, write_files, write_whole,
};
pub use crate::language::{
    Api, GENERATED, GIVEN, Installation, Lint, Materials, Omission, Toolchain, Trimmed, fill,
    generate,
};
pub use crate::probe::{Trace, build_probe, read_code};
pub use crate::program::{Built, Program, Purpose};
pub use crate::referee::{Fault, Referee, Refereed, Side};
pub use crate::scratch::{abandon_grading, uninterrupted};
pub use crate::work::Work;
