use super::Term;
use crate::Language;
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
    /// The module of its API crate that has its trait and its `questions`. If this is empty, they
    /// are at the crate's root.
    pub module: &'static str,
    /// Whether that module also makes a `game` of a solution.
    pub playable: bool,
    /// Whether it also has `extras`, the commands that the assignment adds for its students.
    pub extras: bool,
    /// The ways in which its rules can be varied.
    pub keys: &'static [RuleKey],
    /// The values of each rule that students write, with the default first: `("cap", &["none", "1"])`.
    /// Every combination is a variant. A change here changes what the names of terms stand for.
    pub variants: &'static [(&'static str, &'static [&'static str])],
    /// The other assignments whose answers its handout gives away, so that a course sets only one.
    pub reveals: &'static [&'static str],
    /// The reference, shaped like a student's main file. Ludus writes this term's rules into its
    /// `const THIS_TERM: Rules` or its `this_term/1`, if it has one.
    pub answer: &'static str,
    /// A right solution written another way, in the same shape. It guards against checks that
    /// demand more than the brief does, and may be left out.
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
}
