//! What the author of an assignment declares.
//!
//! A staff crate has one public function, `entry()`. It returns an [`Entry`] for an [`Assignment`], which
//! works out a [`Term`] from this term's rules. A term has [`Part`]s, and each part has [`CheckSpec`]s.
//!
//! ```
//! use ludus_grader::{Assignment, Bug, CheckSpec, Entry, OwnTests, Part, Term};
//! # fn questions() -> ludus_protocol::Questions { unimplemented!() }
//!
//! const ASSIGNMENT: Assignment = Assignment {
//!     name: "halves",
//!     summary: "Tell even numbers from odd ones",
//!     answer: "/* The reference, usually from include_str!. */ number % 2 == 0",
//!     term: |_rules| Ok(term()),
//!     ..Assignment::BLANK
//! };
//!
//! fn term() -> Term {
//!     let parity = CheckSpec::new("parity", 10, "even: every second number is even")
//!         .hint("Zero is even.")
//!         .examples(["even 4", "even 7"])
//!         .hidden(|_rng| (0..100).map(|number| format!("even {number}")));
//!     Term {
//!         parts: vec![Part { title: "Parity", rules: vec![parity] }],
//!         bugs: vec![Bug::new("odd is even", "== 0", "== 1", "Try an odd number.")],
//!         own_tests: OwnTests::like("even 0\neven 1"),
//!         ..Term::of(questions())
//!     }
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
mod program;
mod referee;
mod sandbox;
mod scratch;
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

pub use ludus_student::Rung;
