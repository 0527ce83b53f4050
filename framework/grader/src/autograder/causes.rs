//! Tracing failed checks to the mistakes that cause them.

use super::QuestionSet;
use super::behaviour::Behaviour;
use super::slips::Slips;
use crate::evaluation::{CheckResult, Diagnosis, Failure};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// The checks that code was asked and failed, by their places.
struct Causes {
    /// Each has the place of the check to fix first, which is its own if it follows from no other.
    roots: BTreeMap<usize, usize>,
    diagnoses: BTreeMap<usize, Diagnosis>,
}

/// Gives each failure its method, and its diagnosis or the check that it follows from.
pub(super) fn trace(code: &Behaviour, slips: &Slips, checks: &mut [CheckResult]) {
    let scopes = &code.examiner.scopes;
    let has_failed = |at: &usize| checks[*at].failure.as_ref().is_some_and(|it| it.started);
    let failed: Vec<_> = (0..checks.len()).filter(has_failed).collect();
    let failed_scopes: Vec<_> = failed.iter().map(|at| &scopes[*at]).collect();
    let root = |at: &usize| (*at, scopes[*at].cause(&failed_scopes).map_or(*at, |it| failed[it]));
    let mut causes =
        Causes { roots: failed.iter().map(root).collect(), diagnoses: BTreeMap::new() };
    // The marks are known already, and a fault here only leaves the feedback without a diagnosis.
    let _ = diagnose(code, slips, &mut causes);

    // A check of cost needs right results too, so its wrong one follows from any earlier.
    let counts_cost = |at: usize| code.examiner.sets[at].spec.counts_cost();
    if let Some(first) = causes.roots.values().copied().find(|root| !counts_cost(*root)) {
        causes
            .roots
            .iter_mut()
            .filter(|(at, _)| counts_cost(**at))
            .for_each(|(_, root)| *root = first);
    }

    for (at, root) in causes.roots {
        let cause = (root != at).then(|| checks[root].id.clone());
        if let Some(failure) = &mut checks[at].failure {
            (failure.method, failure.cause) = (Some(scopes[at].method.clone()), cause);
            failure.diagnosis = causes.diagnoses.remove(&at);
        }
    }
}

fn diagnose(
    code: &Behaviour,
    slips: &Slips,
    Causes { roots, diagnoses }: &mut Causes,
) -> Result<()> {
    let mut unexplained: Vec<_> = code.wrong.iter().map(|(at, _)| *at).collect();
    unexplained.sort_by_key(|at| roots[at] != *at);
    for at in unexplained.clone() {
        let Some(known) =
            unexplained.contains(&at).then(|| slips.slip_behind(code, at)).transpose()?.flatten()
        else {
            continue;
        };
        let mut explained =
            slips.mistakes_shared_with(code, known, |it| unexplained.contains(&it))?;
        explained.push(at);
        unexplained.retain(|it| !explained.contains(it));
        for (check, root) in roots.iter_mut() {
            if explained.contains(check)
                || explained.contains(root) && !diagnoses.contains_key(check)
            {
                *root = at;
            }
        }
        let (name, advice) = (known.slip.name.to_string(), known.slip.advice.to_string());
        diagnoses.insert(at, Diagnosis { name, advice });
    }

    // Where all that a check relies on has one known slip, and that gives another answer than the
    // student's, there is a second mistake.
    let scopes = &code.examiner.scopes;
    for at in unexplained {
        let relied_on = roots.iter().filter(|(it, _)| scopes[at].relies_on(&scopes[**it]));
        let theirs = BTreeSet::from_iter(relied_on.map(|(_, root)| *root));
        if theirs.len() == 1 && theirs.iter().all(|root| diagnoses.contains_key(root)) {
            roots.insert(at, at);
        }
    }
    Ok(())
}

/// Takes the points from each check that passed without its sibling. A sibling that the course
/// leaves out is not needed.
pub(super) fn withhold_unearned(sets: &[QuestionSet], checks: &mut [CheckResult]) {
    let asked = checks.to_vec();
    for (set, check) in sets.iter().zip(checks).filter(|(_, it)| it.failure.is_none()) {
        let sibling = asked.iter().find(|it| Some(&*it.id) == set.spec.sibling());
        let Some((sibling, failure)) = sibling.and_then(|it| Some((it, it.failure.as_ref()?)))
        else {
            continue;
        };
        let why = format!(
            "Your answers here are right, but code that does no work gives them too. So they \
                 earn points only when this check passes as well: \"{}\".",
            sibling.title
        );
        let cause = Some(failure.cause.clone().unwrap_or_else(|| sibling.id.clone()));
        check.failure =
            Some(Failure { cause, ..Failure::listing(vec![("needs".into(), why)], "") });
        check.score = 0.0;
    }
}
