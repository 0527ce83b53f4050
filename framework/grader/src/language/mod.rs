//! The languages that students write in. Each is one folder, whose `mod.rs` implements `Support`.

mod api;
mod prolog;
mod rust;
mod support;
mod toolchain;

pub use api::Api;
pub(crate) use rust::text_of;
pub use rust::{GENERATED, generate};
pub(crate) use support::Conventions;
pub use support::{GIVEN, Materials, Omission, Trimmed, fill};
pub(crate) use toolchain::{CANARY_SECRET, Interface};
pub use toolchain::{Installation, Lint, Toolchain};

use support::Support;

/// What students write an assignment in. The questions, the checks and the feedback are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// A library that implements the assignment's trait.
    #[default]
    Rust,
    /// Predicates for SWI-Prolog, which the assignment's `glue` calls.
    Prolog,
}

#[doc(hidden)]
impl Language {
    pub const ALL: [Language; 2] = [Language::Rust, Language::Prolog];

    /// All that Ludus knows about it. No other code asks which language it has.
    pub fn support(self) -> &'static dyn Support {
        match self {
            Language::Rust => &rust::Rust,
            Language::Prolog => &prolog::Prolog,
        }
    }

    pub fn conventions(self) -> &'static Conventions {
        self.support().conventions()
    }

    /// The language of a source file, going by its name.
    pub fn of_file(name: &str) -> Option<Language> {
        let (_, extension) = name.rsplit_once('.')?;
        Language::ALL.into_iter().find(|language| language.conventions().extension == extension)
    }

    pub(crate) fn is_default(&self) -> bool {
        *self == Language::default()
    }
}
