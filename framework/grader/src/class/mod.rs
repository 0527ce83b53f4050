//! Grading a whole class into a folder of results.

mod enrolment;
mod grading;
mod shard;

pub use enrolment::Class;
pub use grading::{Grading, Progress};
pub use shard::Shard;
