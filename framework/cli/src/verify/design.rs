//! The claims that follow from an assignment's checks alone.

use super::Claim;
use anyhow::Result;
use ludus_core::seeded;
use ludus_grader::CheckSpec;
use ludus_grader::internal::Edition;
use ludus_protocol::Reply;
use ludus_student::{Case, Check};
use ludus_ui::grouped;
use std::collections::HashMap;

pub(super) fn claims(edition: &Edition) -> Result<Vec<Claim>> {
    let (mut constant, mut dependent, mut asked, mut refused) = (Vec::new(), 0, 0, Vec::new());
    let mut unknown = Vec::new();
    for (check, spec) in edition.checks() {
        if spec.rung().is_none() && passes_with_constants(edition, &check, spec)? {
            constant.push(format!(
                "it passes `{}`; widen that check, or give it `.only_with` another",
                check.id
            ));
        }
        unknown.extend(unknown_facts(edition, &check, spec)?);
        dependent += if spec.is_dependent() { check.points } else { 0 };
        for question in spec.questions(seeded(0)) {
            asked += 1;
            if let Err(reason) = edition.admit(&question) {
                refused.push(format!("{} asks `{question}`: {reason}", check.id));
            }
        }
    }
    let points = edition.points();
    let checks = format!("{} checks", edition.checks().count());
    let facts: usize = edition.checks().map(|(check, _)| check.facts.len()).sum();
    let mut claims = vec![
        Claim::unless(
            "code that always gives the same answers passes no check",
            constant,
            checks.clone(),
        ),
        Claim::unless(
            "every question of every check can be read, and is within the limits",
            refused,
            format!("{} questions", grouped(asked)),
        ),
    ];
    // The rest are said only to an author who uses what they are about.
    let names = unknown_names(edition);
    if edition.term.reference.calls().is_none() || !names.is_empty() {
        claims.push(Claim::unless(
            "each name in `.using` and `.only_with` is another check's",
            names,
            checks,
        ));
    }
    if facts > 0 {
        claims.push(Claim::unless(
            "each fact in `.comparing` is in some answer",
            unknown,
            format!("{facts} facts"),
        ));
    }
    if dependent > 0 {
        let claim = "checks that are `.dependent()` have at most 30% of the points";
        claims.push(
            Claim::new(claim, dependent * 10 <= points * 3, format!("{dependent} of {points}"))
                .advice(),
        );
    }
    Ok(claims)
}

/// A mistyped name would fold nothing, or give points for nothing.
fn unknown_names(edition: &Edition) -> Vec<String> {
    let (all, mut unknown) = (|| edition.declared_checks().map(|(_, spec)| spec), Vec::new());
    for spec in all() {
        let methods =
            spec.methods().1.iter().filter(|name| all().all(|it| it.methods().0 != *name));
        let sibling = spec.sibling().filter(|id| all().all(|it| it.id() != *id));
        let names = methods.map(String::as_str).chain(sibling);
        unknown.extend(names.map(|name| format!("{} names `{name}`", spec.id())));
    }
    unknown
}

/// A mistyped label would compare nothing, and so pass any answer.
fn unknown_facts(edition: &Edition, check: &Check, spec: &CheckSpec) -> Result<Vec<String>> {
    let (mut unseen, mut questions) = (check.facts.clone(), spec.questions(seeded(0)));
    while let Some(line) = questions.next().filter(|_| !unseen.is_empty()) {
        let question = edition.term.reference.read(&line)?.question;
        for answer in
            edition.expected(&line)?.split(Case::OR).flat_map(|it| question.read_answer(it))
        {
            unseen.retain(|label| answer.facts.iter().all(|(other, _)| other != label));
        }
    }
    Ok(unseen.iter().map(|label| format!("{} compares `{label}`", check.id)).collect())
}

/// Whether giving one fixed answer to each kind of question could pass a check. Such an answer must
/// be right for the first question of its kind, so those are the only ones to try.
fn passes_with_constants(edition: &Edition, check: &Check, spec: &CheckSpec) -> Result<bool> {
    if let Some(is_constant) = spec.has_constant_results() {
        return Ok(spec.sibling().is_none() && is_constant);
    }
    let mut survivors: HashMap<&str, Vec<Reply>> = HashMap::new();
    for line in spec.questions(seeded(0)) {
        let (question, expected) =
            (edition.term.reference.read(&line)?.question, edition.expected(&line)?);
        let first =
            || expected.split(Case::OR).map(|answer| Reply::Answer(answer.to_string())).collect();
        let answers = survivors.entry(question.name()).or_insert_with(first);
        answers.retain(|answer| check.passes(question, &expected, answer));
        if answers.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
