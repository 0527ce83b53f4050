//! What the author of an assignment declares.

mod api;
mod bug;
mod changes;
mod check_spec;
mod edition;
mod entry;
mod language;
mod mistake_kind;
mod offering;
mod player_spec;
mod slip;
mod term;
mod variant;

pub use api::Api;
pub use bug::Bug;
pub(crate) use changes::Changes;
pub use check_spec::{CheckSpec, Part};
pub use edition::Edition;
pub use entry::{Census, Entry, MakeGame, Welcome};
pub use language::Language;
pub use mistake_kind::MistakeKind;
pub use offering::Offering;
pub use player_spec::PlayerSpec;
pub use slip::Slip;
pub use term::{OwnTests, Term};
pub use variant::Variant;

use ludus_core::text::{RuleKey, SettingError, Settings};

/// All of an assignment that is the same every term. Write one as `Assignment { .., ..Assignment::BLANK }`.
#[derive(Clone, Copy)]
pub struct Assignment {
    /// Its name on the command line, and under `assignments/` and `solutions/`.
    pub name: &'static str,
    /// One line about it.
    pub summary: &'static str,
    /// What students write it in.
    pub language: Language,
    /// For Prolog, the files that turn a question into a goal, by their paths in a handout. One is
    /// `runner/questions.pl`; the harness says what it must define.
    pub glue: &'static [(&'static str, &'static str)],
    /// The module of its [`Api`] crate that has its trait and its `questions`. If this is empty, they
    /// are at the crate's root.
    pub module: &'static str,
    /// Whether that module also makes a `game` of a solution.
    pub playable: bool,
    /// Whether it also has `extras`, the commands that the assignment adds for its students.
    pub extras: bool,
    /// The ways in which its rules can be varied.
    pub keys: &'static [RuleKey],
    /// The values of each rule that students write, with the default first: `("cap", &["none", "1"])`.
    /// Every combination is a [`Variant`]. A change here changes what the names of terms stand for.
    pub variants: &'static [(&'static str, &'static [&'static str])],
    /// The other assignments whose answers its handout gives away, so that a course sets only one.
    pub reveals: &'static [&'static str],
    /// The reference, shaped like a student's main file. See [`Edition::source`].
    pub answer: &'static str,
    /// A right solution written another way, in the same shape. It guards against checks that
    /// demand more than the brief does.
    pub another_answer: &'static str,
    /// The templates of its own files in a handout, by path: the brief, the skeleton, `cases.txt`.
    pub templates: &'static [(&'static str, &'static str)],
    /// Works out the rest from this term's rules.
    pub term: fn(&Settings) -> Result<Term, SettingError>,
}

impl Assignment {
    /// An assignment with nothing in it, to fill in the fields that another leaves out.
    pub const BLANK: Assignment = Assignment {
        name: "",
        summary: "",
        language: Language::Rust,
        glue: &[],
        module: "",
        playable: false,
        extras: false,
        keys: &[],
        variants: &[],
        reveals: &[],
        answer: "",
        another_answer: "",
        templates: &[],
        term: |_| Err(SettingError("the assignment has no `term`".to_string())),
    };

    /// The path in Rust of the module that has its trait, given the name of its API crate.
    pub fn module_in(&self, api: &str) -> String {
        if self.module.is_empty() { api.to_string() } else { format!("{api}::{}", self.module) }
    }

    /// The assignment under rules that are given as `KEY=VALUE`.
    pub fn under(&'static self, rules: &[impl AsRef<str>]) -> Result<Edition, SettingError> {
        let settings = Settings::parse(self.keys, rules)?;
        Ok(Edition { assignment: self, term: (self.term)(&settings)?, settings })
    }
}
