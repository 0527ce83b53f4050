use serde::{Deserialize, Serialize};

/// What students write an assignment in. The questions, the checks and the feedback are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// A library that implements the assignment's trait.
    #[default]
    Rust,
    /// Predicates for SWI-Prolog, which the assignment's `glue` calls.
    Prolog,
}

impl Language {
    /// Every language.
    pub const ALL: [Language; 2] = [Language::Rust, Language::Prolog];

    /// The file that a solution starts from, from the root of a handout.
    pub fn main_file(self) -> &'static str {
        match self {
            Language::Rust => "src/lib.rs",
            Language::Prolog => "src/solution.pl",
        }
    }

    /// How the name of a source file ends.
    pub fn extension(self) -> &'static str {
        match self {
            Language::Rust => "rs",
            Language::Prolog => "pl",
        }
    }

    /// What a student types before `check`, `ask` or `submit`.
    pub fn runner(self) -> &'static str {
        match self {
            Language::Rust => ludus_student::RUNNER,
            Language::Prolog => "swipl run.pl",
        }
    }

    /// What begins a comment.
    pub(crate) fn comment(self) -> &'static str {
        match self {
            Language::Rust => "//",
            Language::Prolog => "%",
        }
    }

    /// What stands before and after this term's rules, in the source of a reference.
    pub(super) fn around_rules(self) -> (&'static str, &'static str) {
        match self {
            Language::Rust => ("const THIS_TERM: Rules =", ";\n"),
            Language::Prolog => ("this_term(Rules) :-\n    Rules =", ".\n"),
        }
    }

    /// The language of a source file, going by its name.
    pub(crate) fn of_file(name: &str) -> Option<Language> {
        let (_, extension) = name.rsplit_once('.')?;
        Language::ALL.into_iter().find(|language| language.extension() == extension)
    }

    pub(crate) fn is_default(&self) -> bool {
        *self == Language::default()
    }
}
