//! The claims that follow from an assignment's checks alone.

use super::Claim;
use anyhow::Result;
use ludus_core::seeded;
use ludus_grader::{Edition, Rule};
use ludus_protocol::Reply;
use ludus_student::{Case, Check};
use ludus_ui::grouped;
use std::collections::HashMap;

const FEWEST_BUGS: usize = 6;

pub(super) fn claims(edition: &Edition) -> Result<Vec<Claim>> {
    let (mut constant, mut dependent, mut asked, mut refused) = (Vec::new(), 0, 0, Vec::new());
    for (check, rule) in edition.checks() {
        if passes_with_constants(edition, &check, rule)? {
            constant.push(format!("one answer passes {}", check.id));
        }
        dependent += if rule.is_dependent() { check.points } else { 0 };
        for question in rule.questions(seeded(0)) {
            asked += 1;
            if let Err(reason) = edition.admit(&question) {
                refused.push(format!("{} asks `{question}`: {reason}", check.id));
            }
        }
    }
    let (points, bugs) = (edition.points(), edition.term.bugs.len());
    Ok(vec![
        Claim::new(
            format!("there are at least {FEWEST_BUGS} planted bugs"),
            bugs >= FEWEST_BUGS,
            bugs.to_string(),
        ),
        Claim::unless(
            "constant answers score 0, whichever are tried",
            constant,
            format!("{} checks", edition.checks().count()),
        ),
        Claim::new(
            "checks that depend on other parts total at most 30%",
            dependent * 10 <= points * 3,
            format!("{dependent} of {points}"),
        ),
        Claim::unless(
            "every question is within the brief's limits",
            refused,
            format!("{} questions", grouped(asked)),
        ),
    ])
}

/// Whether giving one fixed answer to each kind of question could pass a check. Such an answer must
/// be right for the first question of its kind, so those are the only ones to try.
fn passes_with_constants(edition: &Edition, check: &Check, rule: &Rule) -> Result<bool> {
    let mut survivors: HashMap<&str, Vec<Reply>> = HashMap::new();
    for line in rule.questions(seeded(0)) {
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
