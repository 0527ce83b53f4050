//! Facts about some work that staff are told. They change no mark, and accuse nobody.

use super::behaviour::Behaviour;
use super::examiner::Examiner;
use crate::assignment::{Edition, Variant};
use crate::files::Files;
use anyhow::Result;
use ludus_protocol::Reply;
use ludus_student::Case;

/// The assignment under each other variant, with the nearest rules first.
pub(super) fn other_editions(
    Edition { entry, assignment, settings, term, .. }: &Edition,
) -> Vec<Edition> {
    let is_fixed = |key: &&str| assignment.variants.iter().all(|(varied, _)| varied != key);
    let fixed = assignment.keys.iter().map(|key| key.name).filter(is_fixed);
    let fixed = fixed.filter_map(|key| Some(format!("{key}={}", settings.given(key)?)));
    let under = |variant: Variant| {
        Edition::new(*entry, &fixed.clone().chain(variant.rules).collect::<Vec<_>>())
    };
    let mut others: Vec<Edition> = entry.all_variants().into_iter().flat_map(under).collect();
    others.retain(|other| other.term.stamp != term.stamp);
    others.sort_by_key(|other| rules_beyond(&other.term.stamp, &term.stamp).len());
    others
}

/// Where the code first uses each name that the brief forbids.
pub(super) fn forbidden_names(edition: &Edition, sources: &Files) -> Vec<String> {
    let comment = edition.conventions().comment;
    let uses = |line: &str, name: &str| {
        let code = line.split(comment).next().unwrap_or_default();
        code.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name)
    };
    let place = |name: &&str| {
        sources.iter().find_map(|(path, text)| {
            let line = text.lines().position(|line| uses(line, name))? + 1;
            Some(format!(
                "{path}:{line} uses `{name}`, which the brief tells them not to build on."
            ))
        })
    };
    edition.entry.forbidden_names.iter().filter_map(place).collect()
}

/// Says so, if every check that was answered wrongly is answered rightly for another variant.
pub(super) fn other_rules(code: &Behaviour, editions: &[Edition]) -> Result<Option<String>> {
    for other in editions {
        if is_right_under(code, other)? {
            let (theirs, ours) = (&other.term.stamp, &code.examiner.edition.term.stamp);
            return Ok(Some(format!(
                "Their answers are right under the rules `{}`, where the assignment has `{}`. The \
                     code may be for another variant, or a rule may have been misread.",
                rules_beyond(theirs, ours).join(" "),
                rules_beyond(ours, theirs).join(" ")
            )));
        }
    }
    Ok(None)
}

fn is_right_under(code: &Behaviour, other: &Edition) -> Result<bool> {
    let Examiner { edition, sets, .. } = code.examiner;
    let is_right = |at: usize, case: &Case, reply: &Reply| {
        let takes = |it: String| edition.takes(&sets[at].check, case, &it, reply);
        other.expected(&case.question).is_ok_and(takes)
    };
    // Code for other rules may do anything with a question that those rules never ask.
    let is_foreign = |case: &Case| other.admit(&case.question).is_err();
    let mut firsts = code.wrong.iter().filter(|(_, wrong)| !is_foreign(&wrong.case));
    if !firsts.all(|(at, it)| is_right(*at, &it.case, &it.reply)) {
        return Ok(false);
    }
    let mut explains_a_failure = code.wrong.iter().any(|(_, wrong)| !is_foreign(&wrong.case));
    for at in code.evidence() {
        let (cases, replies) = code.sample(at)?;
        let fits = |case: &Case| match replies.unexpected(case) {
            Some(reply) => is_right(at, case, reply),
            None => case
                .expected
                .split(Case::OR)
                .any(|it| is_right(at, case, &Reply::Answer(it.into()))),
        };
        if !cases.iter().all(|case| fits(case) || is_foreign(case)) {
            return Ok(false);
        }
        let is_wrong = |case: &Case| {
            replies
                .unexpected(case)
                .is_some_and(|it| !edition.takes(&sets[at].check, case, &case.expected, it))
        };
        explains_a_failure |= cases.iter().any(|case| is_wrong(case) && !is_foreign(case));
    }
    Ok(explains_a_failure)
}

/// The rules of one stamp that another lacks.
pub(super) fn rules_beyond<'a>(rules: &'a [String], others: &[String]) -> Vec<&'a str> {
    rules.iter().filter(|rule| !others.contains(rule)).map(String::as_str).collect()
}
