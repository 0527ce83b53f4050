//! Each outside system: its downloads, its sheets and its API. A system is one module in `systems`.
//!
//! `api` is what an LMS can be asked over the network, and `sync` is what Ludus does with that.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod api;
mod column;
mod coverage;
mod download;
mod filling;
mod junit;
mod lms;
mod person_row;
mod roster;
mod rows;
mod sources;
mod sync;
mod systems;
mod upload;

pub use api::{Fault, Token, tokens_folder};
pub use coverage::Coverage;
pub use download::find_submissions;
pub use junit::junit;
pub use roster::read_roster;
pub use sources::sources;
pub use sync::{
    Connection, Connections, Depth, Event, Inbox, Link, Page, Plan, Receipt, sample_feedback,
};
pub use systems::{Metadata, ResultsFile, Systems, fill_sheet};
pub use upload::{Upload, UploadOptions, zipped};

#[cfg(test)]
mod tests;

/// Property tests that try the same cases on every run.
#[cfg(test)]
fn seeded_tests() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
