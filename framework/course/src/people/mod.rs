//! Who is who: what sheets and downloads say about people, and how a student is looked up.

mod directory;
pub(crate) mod key;
mod naming;
mod person;
mod profile;
mod roster;
mod subject;

pub use directory::Directory;
pub use key::Key;
pub(crate) use key::disagree;
pub use naming::Naming;
pub use person::{Person, safe_id};
pub(crate) use profile::Placement;
pub use profile::{Listing, Profile, Source, State};
pub use roster::{Membership, Roster};
pub(crate) use subject::{Subject, Subjects};
