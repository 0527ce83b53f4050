//! The `ludus` command, run as its users run it.

mod adoption;
mod candy;
mod confinement;
mod course;
mod exports;
mod faults;
mod games;
mod gradescope;
mod grading;
mod handouts;
mod manual;
mod matches;
mod poker_flags;
mod prolog;
mod regrading;
mod report;
mod rosters;
mod stored;
mod student;
mod support;
mod systems;
mod terminal;
mod transcripts;
mod variants;
mod web;
