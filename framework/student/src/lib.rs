//! All that runs on a student's machine: `cargo run -- check` and its fellow commands, the public
//! snapshot tests, and `cases.txt`.
//!
//! The grader judges answers with the same [`Check`] and explains them with the same [`Finding`], so
//! a failure reads alike at home and in the marked feedback.

mod capture;
mod cases;
mod check;
mod commands;
mod finding;
mod handout;
mod ladder;
mod own_cases;
mod points;
mod project;
#[cfg(feature = "snapshots")]
mod public;
mod remote;
mod scope;
mod seal;
mod snapshot;
mod stamp;
mod submission;
mod text;
mod worker;

pub use capture::Capture;
pub use cases::{CASES_FILE, Case, CaseLine, MOST_CASES, read_cases, read_cases_up_to};
pub use check::Check;
pub use commands::{launch, main};
pub use finding::{Finding, RUNNER, Row, for_a_shell, heading, rows};
pub use handout::{HINTS_FILE, Handout, Playable};
pub use ladder::{Ladder, Rung, forfeit_rows};
pub use points::{MOST_POINTS, points, rounded};
pub use project::Project;
#[cfg(feature = "snapshots")]
pub use public::{test_own_cases, test_public_check};
pub use scope::{Scope, folded};
pub use seal::{is_sealed, seal};
pub use snapshot::Snapshot;
pub use stamp::Stamp;
pub use submission::{MOST_SOURCE_BYTES, is_report};
pub use text::{clipped, printable, printable_lines, some_of};
