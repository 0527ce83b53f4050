//! The Flip assignment in Prolog. Everything here is secret.
//!
//! Answers are judged against Flip's Rust reference, so the Prolog one is marked like any other.

mod bugs;
mod checks;
mod questions;
mod slips;

use ludus_core::text::{SettingError, Settings};
use ludus_flip::{ASSIGNMENT as FLIP, Rules};
use ludus_grader::{Assignment, Entry, Language, OwnTests, Term};

/// The assignment.
pub const ASSIGNMENT: Assignment = Assignment {
    name: "flip-prolog",
    summary: "write the rules of a dice game as Prolog relations, and search them",
    language: Language::Prolog,
    glue: &[
        ("runner/notation.pl", include_str!("../handout/notation.pl")),
        ("runner/questions.pl", include_str!("../handout/questions.pl")),
    ],
    keys: FLIP.keys,
    variants: FLIP.variants,
    answer: include_str!("../prolog/answer.pl"),
    another_answer: include_str!("../prolog/another_answer.pl"),
    templates: &[
        ("README.md", include_str!("../handout/README.md.j2")),
        ("report.md", include_str!("../handout/report.md.j2")),
        ("runner/hints.txt", include_str!("../handout/hints.txt.j2")),
        ("src/solution.pl", include_str!("../handout/solution.pl.j2")),
    ],
    term,
    ..Assignment::BLANK
};

/// The assignment, as a catalog lists it.
pub fn entry() -> Entry {
    Entry::new(&ASSIGNMENT)
        .with_notation(
            "The position `1.6/5/124/4` is mover/opponent/middle/played, and each digit is a die. \
             Dice after a dot are locked. In a drawing, `[1]` is a free die and `(6)` a locked \
             one. A list is sorted. In the code, that position is `position([free(1), locked(6)], \
             [free(5)], [1, 2, 4], 4)`.",
        )
        .with_slips(slips::SLIPS)
        .with_rubric(include_str!("../handout/rubric.toml"))
        .with_hollow_answer(include_str!("../prolog/hollow_answer.pl"))
}

fn term(settings: &Settings) -> Result<Term, SettingError> {
    let rules = Rules::read(settings)?;
    let Term { reference, stamp, admit, prose, .. } = (FLIP.term)(settings)?;
    Ok(Term {
        rules_source: as_list(&stamp),
        stamp,
        parts: checks::parts(rules),
        own_tests: OwnTests::like(bugs::model_cases(rules)),
        bugs: bugs::BUGS.to_vec(),
        // Only Flip's own questions hold a position, which the rules might forbid.
        admit: Box::new(
            move |question| if question.contains('/') { admit(question) } else { Ok(()) },
        ),
        prose,
        ..Term::of(questions::nim().and(reference).and(questions::openings(rules)))
    })
}

/// `last-die=loses` and `fee=1` become `[last_die(loses), fee(1)]`.
fn as_list(rules: &[String]) -> String {
    let term = |rule: &String| rule.replace('-', "_").replace('=', "(") + ")";
    format!("[{}]", Vec::from_iter(rules.iter().map(term)).join(", "))
}
