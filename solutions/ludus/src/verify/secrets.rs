//! The claim that a handout gives nothing away.

use super::Claim;
use crate::catalog::ASSIGNMENTS;
use anyhow::Result;
use ludus_core::seeded;
use ludus_grader::{Assignment, Edition, Files};
use std::collections::{BTreeSet, HashSet};

/// A shorter line of code may well be written twice by chance.
const TELLING_LENGTH: usize = 44;

/// Some text that gives answers away.
struct Secret {
    text: String,
    /// The assignments whose answers those are.
    spoils: Vec<&'static str>,
}

impl Secret {
    /// Whether an assignment says that its handout gives this away. None may give away its own.
    fn is_declared_by(&self, assignment: &Assignment) -> bool {
        self.spoils.iter().all(|name| *name != assignment.name && assignment.reveals.contains(name))
    }
}

pub(super) fn claim(edition: &Edition, handout: &Files) -> Result<Claim> {
    let mut secrets: Vec<Secret> = ASSIGNMENTS.iter().flat_map(secrets_of).collect();
    let hints = edition.term.bugs.iter().map(|bug| squeezed(bug.hint));
    secrets.extend(hints.map(|text| Secret { text, spoils: vec![edition.assignment.name] }));

    let (mut leaks, mut excepted) = (Vec::new(), BTreeSet::new());
    for (path, text) in handout {
        let text = squeezed(text);
        for secret in secrets.iter().filter(|secret| text.contains(&secret.text)) {
            if secret.is_declared_by(edition.assignment) {
                excepted.extend(secret.spoils.iter().copied());
            } else {
                let spoiled = secret.spoils.join(" and ");
                leaks.push(format!("{path} holds `{}`, a secret of {spoiled}", secret.text));
            }
        }
    }
    leaks.extend(answered_questions(edition, handout)?);
    let mut searched = format!(
        "{} files, against {} secret lines and every hidden case",
        handout.len(),
        secrets.len()
    );
    if !excepted.is_empty() {
        let names = Vec::from_iter(excepted).join(" and ");
        searched += &format!("; the exception, as declared, is that it reveals {names}");
    }
    Ok(Claim::unless("nothing secret is in the handout", leaks, searched))
}

/// An assignment's solutions and, if it reveals other assignments, the runner with which it does so.
fn secrets_of(assignment: &Assignment) -> Vec<Secret> {
    let mut sources = vec![
        (assignment.answer, vec![assignment.name]),
        (assignment.another_answer, vec![assignment.name]),
    ];
    if !assignment.reveals.is_empty() {
        let runner = assignment.templates.iter().filter(|(path, _)| path.starts_with("runner/"));
        sources.extend(runner.map(|(_, source)| (*source, assignment.reveals.to_vec())));
    }
    let secrets = sources.into_iter().flat_map(|(source, spoils)| {
        telling_lines(source).map(move |text| Secret { text, spoils: spoils.clone() })
    });
    secrets.collect()
}

/// The lines of a solution that are its own work: not comments, nor what the skeleton gives.
fn telling_lines(source: &str) -> impl Iterator<Item = String> {
    let is_given = |line: &&str| {
        ["//", "#[", "use ", "fn ", "impl "].iter().any(|start| line.starts_with(start))
    };
    let own = source.lines().map(str::trim).filter(move |line| !is_given(line));
    own.map(squeezed).filter(|line| line.len() >= TELLING_LENGTH)
}

/// Text without its layout, so that formatting can't hide a copy.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The hidden and model questions that a handout answers, beyond the public examples.
fn answered_questions(edition: &Edition, handout: &Files) -> Result<Vec<String>> {
    let before_arrows =
        handout.values().flat_map(|text| text.lines()).filter_map(|line| line.split_once(" => "));
    let mut answered: HashSet<&str> =
        before_arrows.map(|(question, _)| question.trim_matches([' ', '#', '/', '`'])).collect();
    for case in edition.snapshots()?.iter().flat_map(|snapshot| &snapshot.cases) {
        answered.remove(&*case.question);
    }
    let hidden = edition.checks().flat_map(|(_, rule)| rule.questions(seeded(0)));
    let secret =
        hidden.chain(edition.term.own_tests.model.lines().map(|line| line.trim().to_string()));
    let leaked = secret.filter(|question| !question.is_empty() && answered.contains(&**question));
    Ok(leaked.map(|question| format!("`{question}` is answered")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog;
    use crate::handout::{Form, render};

    #[test]
    fn a_reformatted_line_of_the_reference_or_one_hidden_case_is_a_leak() {
        let edition = catalog::edition("flip", &[]).unwrap();
        let holds_with = |extra: &str| {
            let mut handout = render(&edition, Form::Skeleton).unwrap();
            handout.insert("notes.txt".to_string(), extra.to_string());
            claim(&edition, &handout).unwrap().holds
        };
        assert_eq!(holds_with("nothing to see"), Some(true));
        assert_eq!(
            holds_with("let unlocked = position.mover\n  .iter().filter(|die| !die.locked);"),
            Some(false)
        );
        assert_eq!(holds_with("# lost 5/6 => no"), Some(false));
    }

    fn claim_of(assignment: &'static Assignment, extra: &str) -> Claim {
        let edition = assignment.under(&[""; 0]).unwrap();
        let mut handout = render(&edition, Form::Skeleton).unwrap();
        handout.insert("notes.txt".to_string(), extra.to_string());
        claim(&edition, &handout).unwrap()
    }

    #[test]
    fn a_runner_that_reveals_flip_passes_only_where_it_is_declared() {
        const DICE: Assignment = ludus_flip_dice::ASSIGNMENT;
        let declared = claim_of(&DICE, "");
        assert_eq!(declared.holds, Some(true), "{}", declared.evidence);
        assert!(declared.evidence.ends_with("reveals flip and flip-prolog"));

        assert_eq!(claim_of(&Assignment { reveals: &[], ..DICE }, "").holds, Some(false));
        assert_eq!(claim_of(&Assignment { reveals: &["flip"], ..DICE }, "").holds, Some(false));
        let (_, rules) = DICE.templates.iter().find(|(path, _)| path.ends_with("game.rs")).unwrap();
        assert_eq!(claim_of(&ludus_flags::ASSIGNMENT, rules).holds, Some(false));
    }

    #[test]
    fn a_declaration_excuses_no_other_secret() {
        const DICE: Assignment = ludus_flip_dice::ASSIGNMENT;
        assert_eq!(claim_of(&DICE, DICE.answer).holds, Some(false));
        assert_eq!(claim_of(&DICE, ludus_flags::ASSIGNMENT.answer).holds, Some(false));
    }
}
