//! Facts in, grades out. Nothing here reads a file or a clock, or knows of a compiler or an LMS.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod assessment;
mod decision;
pub mod key;
mod late;
mod rubric;
mod scale;

pub use assessment::{Assessment, Assessor};
pub use decision::{Decision, Judgement, Opinion, Opinions, Reasoned, standing};
pub use late::{Late, LatePolicy, in_days};
pub use rubric::{ManualPart, Rubric};
pub use scale::Scale;
