//! What the author of an assignment declares.
//!
//! A staff crate has one public function, `entry()`. It returns an [`Entry`] for an [`Assignment`], which
//! works out a [`Term`] from this term's rules. A term has [`Part`]s, and each part has [`CheckSpec`]s.
//!
//! ```
//! use ludus_grader::{Assignment, CheckSpec, Entry, Growth, Term};
//! # fn questions() -> ludus_protocol::Questions { unimplemented!() }
//!
//! const ASSIGNMENT: Assignment = Assignment {
//!     name: "queue",
//!     summary: "a priority queue",
//!     answer: "/* The reference, usually from include_str!. */",
//!     term: |_rules| Ok(term()),
//!     ..Assignment::BLANK
//! };
//!
//! fn term() -> Term {
//!     let order = CheckSpec::new("order", 60, "pop: the least item comes first").calling(["push(0..9)", "pop"]);
//!     let cost = CheckSpec::new("cost", 30, "pop: it is quick").calling(["push", "pop"]);
//!     Term::of(questions()).part("Order", [order]).part("Cost", [cost.costing(Growth::Logarithmic)])
//! }
//!
//! pub fn entry() -> Entry {
//!     Entry::new(&ASSIGNMENT)
//! }
//! ```
//!
//! `docs/authoring.md` is the guide. This crate also builds and checks submissions. Only Ludus uses that
//! part of it, which is listed in the source of the hidden module `internal`.
#![allow(missing_docs, reason = "it stays on for `assignment`, which is all that authors see")]

#[warn(missing_docs)]
mod assignment;
mod autograder;
mod builder;
mod cache;
mod code;
mod connection;
mod digest;
mod enquiry;
mod evaluation;
mod files;
#[doc(hidden)]
pub mod internal;
mod language;
mod letter_case;
mod probe;
mod program;
mod referee;
mod sandbox;
mod scratch;
mod sequences;
mod survey;
#[doc(hidden)]
pub mod tool;
mod undecided;
mod work;

pub use assignment::{
    Assignment, Bug, Census, CheckSpec, Entry, MakeGame, MistakeKind, OwnTests, Part, PlayerSpec,
    Slip, Term, Welcome,
};
pub use language::Language;
pub use sequences::{Call, Growth};

pub use ludus_student::Rung;
