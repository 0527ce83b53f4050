//! The claims that neither a handout nor a published repository gives anything away.

use super::{Claim, Subject};
use crate::catalog;
use crate::publish::{public_sources, published_files};
use anyhow::Result;
use ludus_core::seeded;
use ludus_grader::Entry;
use ludus_grader::internal::{Edition, Files, GIVEN, Planted, Trimmed};
use std::collections::{BTreeSet, HashMap, HashSet};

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
    fn is_declared_by(&self, entry: &Entry) -> bool {
        self.spoils
            .iter()
            .all(|name| *name != entry.name && entry.assignment.reveals.contains(name))
    }
}

pub(super) fn claims(subject: Subject, handout: Files, left_out: &Trimmed) -> Result<[Claim; 2]> {
    let Subject { catalog, course, edition } = subject;
    let assignment = edition.assignment;
    let others = catalog.built(|name| course.owns(name));
    let mut secrets: Vec<Secret> = others.flat_map(secrets_of).collect();
    let hints = edition.term.bugs.iter().map(|bug| squeezed(bug.hint));
    secrets.extend(hints.map(|text| Secret { text, spoils: vec![edition.entry.name] }));
    let passages = staff_passages(subject)?;

    let search = |claim: &str, mut files: Files| {
        // The instructor has asked for this much of the reference to be given.
        let main = |path: &&String| path.ends_with(assignment.language.conventions().main_file);
        for (_, text) in
            files.iter_mut().filter(|(path, _)| main(path) && !left_out.given.is_empty())
        {
            text.truncate(text.find(GIVEN).unwrap_or(text.len()));
        }
        let (mut leaks, excepted) = leaks_in(&files, &edition.entry, &secrets, &passages);
        leaks.extend(answered_questions(edition, &files)?);
        let (files, secrets) = (files.len(), secrets.len() + passages.len());
        let mut searched = format!(
            "{files} files, against {secrets} pieces of staff's files and every hidden case"
        );
        if !excepted.is_empty() {
            let names = Vec::from_iter(excepted).join(" and ");
            searched += &format!("; the exception, as declared, is that it reveals {names}");
        }
        if !left_out.given.is_empty() {
            let names = left_out.given.iter().cloned().collect::<Vec<_>>().join(", ");
            searched +=
                &format!("; it gives the reference for {names}, which is left out but needed");
        }
        anyhow::Ok(Claim::unless(claim, leaks, searched))
    };
    let published = published_files(catalog.sources(), course, &[edition.as_ref()])?;
    Ok([
        search("nothing secret is in the handout", handout)?,
        search("nothing secret is in a published repository", published)?,
    ])
}

/// What an assignment's files give away, and the assignments that they reveal only as declared.
fn leaks_in(
    files: &Files,
    entry: &Entry,
    secrets: &[Secret],
    passages: &HashMap<String, String>,
) -> (Vec<String>, BTreeSet<&'static str>) {
    let (mut leaks, mut excepted) = (Vec::new(), BTreeSet::new());
    for (path, text) in files {
        let copied = passages_of(text).into_iter().find_map(|passage| passages.get(&passage));
        leaks.extend(copied.map(|source| format!("{path} holds a passage of {source}")));
        let text = squeezed(text);
        for secret in secrets.iter().filter(|secret| text.contains(&secret.text)) {
            if secret.is_declared_by(entry) {
                excepted.extend(secret.spoils.iter().copied());
            } else {
                let spoiled = secret.spoils.join(" and ");
                leaks.push(format!("{path} holds `{}`, a secret of {spoiled}", secret.text));
            }
        }
    }
    (leaks, excepted)
}

/// Each passage of the assignment's staff crate, with its file. The templates are meant for students,
/// and what is in Ludus's public code too is no secret.
fn staff_passages(
    Subject { catalog, course, edition }: Subject,
) -> Result<HashMap<String, String>> {
    let base = catalog::base(course, &edition.name);
    let mut files = catalog.sources().below(&format!("solutions/{base}/"));
    if course.owns(&base) {
        let start = format!("assignments/{base}/staff/");
        let inside = |(path, bytes): (String, Vec<u8>)| {
            Some((path.strip_prefix(&start)?.into(), String::from_utf8_lossy(&bytes).into()))
        };
        files = course.assignment_files()?.into_iter().filter_map(inside).collect();
    }
    files.retain(|path, _| {
        !path.starts_with("handout/") && path != "Cargo.toml" && path != Planted::PATH
    });
    let mut passages = HashMap::new();
    for (path, text) in files {
        passages.extend(passages_of(&text).into_iter().map(|passage| (passage, path.clone())));
    }
    if course.owns(&base) {
        for text in public_sources(catalog.sources()).values() {
            passages_of(text).iter().for_each(|passage| drop(passages.remove(passage)));
        }
    }
    Ok(passages)
}

/// Every few lines in a row that are long enough to tell a copy by.
fn passages_of(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(own_lines(text).filter(|line| line.len() > 3));
    lines.windows(3).map(<[String]>::concat).filter(|it| it.len() >= 2 * TELLING_LENGTH).collect()
}

/// An assignment's solutions and, if it reveals other assignments, the runner with which it does so.
fn secrets_of(Entry { name, assignment, .. }: &Entry) -> Vec<Secret> {
    let mut sources =
        vec![(assignment.answer, vec![*name]), (assignment.another_answer, vec![*name])];
    if !assignment.reveals.is_empty() {
        let runner = assignment.templates.iter().filter(|(path, _)| path.starts_with("runner/"));
        sources.extend(runner.map(|(_, source)| (*source, assignment.reveals.to_vec())));
    }
    let secrets = sources.into_iter().flat_map(|(source, spoils)| {
        telling_lines(source).map(move |text| Secret { text, spoils: spoils.clone() })
    });
    secrets.collect()
}

fn telling_lines(source: &str) -> impl Iterator<Item = String> {
    own_lines(source).filter(|line| line.len() >= TELLING_LENGTH)
}

/// The lines of a source that are its own work: not comments, nor what the skeleton gives.
fn own_lines(source: &str) -> impl Iterator<Item = String> {
    let is_given = |line: &&str| {
        ["//", "#[", "use ", "fn ", "impl ", "impl<"].iter().any(|start| line.starts_with(start))
    };
    let own = source.lines().map(str::trim).filter(move |line| !is_given(line));
    own.map(squeezed)
}

/// Text without its layout, so that formatting can't hide a copy.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The hidden and model questions that a handout answers, beyond the public examples.
fn answered_questions(edition: &Edition, handout: &Files) -> Result<Vec<String>> {
    let before_arrows = handout
        .values()
        .flat_map(|text| text.lines())
        .filter_map(|line| edition.term.reference.split_once(line, " => "));
    let mut answered: HashSet<&str> =
        before_arrows.map(|(question, _)| question.trim_matches([' ', '#', '/', '`'])).collect();
    for check in edition.declared_checks() {
        edition.snapshot(check)?.cases.iter().for_each(|case| _ = answered.remove(&*case.question));
    }
    let hidden = edition.declared_checks().flat_map(|(_, rule)| rule.questions(seeded(0)));
    let secret =
        hidden.chain(edition.term.own_tests.model.lines().map(|line| line.trim().to_string()));
    let leaked = secret.filter(|question| !question.is_empty() && answered.contains(&**question));
    Ok(leaked.map(|question| format!("`{question}` is answered")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use ludus_grader::Assignment;

    const RULE: &str = "let unlocked = position.mover.iter().filter(|die| !die.locked);";
    const RUNNER: &str = "let choices = middle.iter().filter(|pips| **pips < played).count();";
    const BAG: &str = "let total = self.dice.iter().copied().map(u32::from).sum::<u32>();";
    const GAME: Assignment = Assignment { name: "game", answer: RULE, ..Assignment::BLANK };
    const PARTS: Assignment = Assignment {
        name: "parts",
        answer: BAG,
        reveals: &["game", "again"],
        templates: &[("runner/game.rs", RUNNER)],
        ..Assignment::BLANK
    };

    fn leaks(assignment: &'static Assignment, text: &str) -> usize {
        let secrets: Vec<_> = [&GAME, &PARTS].map(Entry::new).iter().flat_map(secrets_of).collect();
        let files = Files::from([("notes.txt".into(), text.into())]);
        leaks_in(&files, &Entry::new(assignment), &secrets, &HashMap::new()).0.len()
    }

    #[test]
    fn a_reformatted_line_of_a_reference_is_a_leak() {
        assert_eq!(leaks(&GAME, "nothing to see"), 0);
        assert_eq!(leaks(&GAME, &RULE.replace(".iter", "\n  .iter")), 1);
    }

    #[test]
    fn a_runner_that_reveals_others_passes_only_where_it_is_declared() {
        assert_eq!(leaks(&PARTS, RUNNER), 0);
        assert_eq!(leaks(&Assignment { reveals: &["game"], ..PARTS }, RUNNER), 1);
        assert_eq!(leaks(&GAME, RUNNER), 1);
        assert_eq!(leaks(&PARTS, BAG), 1, "a declaration excuses no other secret");
    }
}
