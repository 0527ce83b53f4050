//! Servers on this machine that answer as Moodle and Canvas do, traps and all. Each has one assignment.
//!
//! They are strict: a function, path or parameter that they don't know is an error. Only tests and
//! benchmarks use them.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod canvas;
mod exchange;
mod moodle;
mod school;
mod server;

pub use school::{Attempt, Grade, Mishap, School, Settings, Student, System, TEACHER};
pub use server::StandIn;
