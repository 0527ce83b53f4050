//! Keeping a folder of results in step with an assignment in an LMS.
//!
//! A [`Link`] pulls new attempts into the [`Inbox`], and answers each with early feedback. That costs the
//! same in a class of any size. From time to time the inbox is graded, as a download would be. When
//! staff say so, a [`Plan`] takes the marks back.

mod connection;
mod differences;
mod feedback;
mod import;
mod inbox;
mod ledger;
mod link;
mod page;
mod plan;
mod pull;
mod release;
mod state;
mod store;

pub use connection::{Connection, Connections};
pub use feedback::sample_feedback;
pub use inbox::Inbox;
pub use link::{Event, Link};
pub use page::Page;
pub use plan::Plan;
pub use pull::Depth;
pub use release::Receipt;
