//! Checking a student's `cases.txt`: are its answers right, and which planted bugs does it catch?

use super::bugs::Bugs;
use super::examiner::Examiner;
use crate::assignment::Edition;
use crate::evaluation::{CheckResult, Failure};
use anyhow::Result;
use ludus_protocol::{Reply, name_of};
use ludus_student::{CASES_FILE, Case, CaseLine, Check, Row, clipped, read_cases_up_to, rounded};
use std::collections::BTreeSet;

/// The student's lines, sorted out.
#[derive(Default)]
struct Sorted {
    /// Right cases that are neither public nor repeated, with every right answer.
    good: Vec<Case>,
    /// The lines that are wrong or unreadable, each with the reason.
    bad: Vec<Row>,
    /// How many lines are public cases or repeats. They neither earn nor cost.
    copied: usize,
}

pub(super) fn check_own_tests(
    examiner: &Examiner,
    bugs: &Bugs,
    text: Option<&str>,
) -> Result<[CheckResult; 2]> {
    let edition = &examiner.edition;
    let [right, catching] = edition.own_checks();
    let Sorted { good, bad, copied } = sort(examiner, bugs, text.unwrap_or_default())?;
    if good.is_empty() && bad.is_empty() {
        let why = match (text, copied) {
            (None, _) => format!("no {CASES_FILE} was handed in"),
            (_, 0) => format!("{CASES_FILE} has no cases"),
            _ => format!("{CASES_FILE} has only public cases, which earn nothing"),
        };
        let failure =
            Failure { started: false, ..Failure::listing(vec![("next".into(), why)], "") };
        return Ok(
            [right, catching].map(|check| CheckResult::new(&check, 0.0, Some(failure.clone())))
        );
    }

    let hints = bugs.try_cases(examiner, &good)?;
    let bugs = hints.len();
    let missed = Vec::from_iter(hints.into_iter().flatten().map(|it| ("missed".to_string(), it)));
    let caught = bugs - missed.len();
    let tally =
        format!("Your cases caught {caught} of {bugs} bugs. Public and wrong cases don't count.");
    let advice = "Work each answer out from the brief, not from your own code.";
    Ok([share(&right, good.len(), bad, advice), share(&catching, caught, missed, &tally)])
}

fn sort(examiner: &Examiner, bugs: &Bugs, text: &str) -> Result<Sorted> {
    let edition = &examiner.edition;
    let questions = &edition.term.reference;
    let public = edition.declared_checks().flat_map(|(_, spec)| spec.public_questions());
    let mut seen =
        public.map(|question| edition.admit(question)).collect::<Result<BTreeSet<_>>>()?;
    let mut sorted = Sorted::default();
    for line in read_cases_up_to(edition.max_cases, text, questions) {
        let example = example_for(edition, &line).map(|case| format!(". An example: `{case}`"));
        let case = line.case.map_err(|reason| clipped(&reason) + &example.unwrap_or_default());
        let both = match case {
            Ok(theirs) => bugs.case(examiner, &theirs.question)?.map(|ours| (theirs, ours)),
            Err(reason) => Err(reason),
        };
        let verdict = both.and_then(|(theirs, ours)| {
            let wrong = |answer: &str| {
                Check::default().judge(questions, &ours, &Reply::Answer(answer.into())).is_some()
            };
            match theirs.expected.split(Case::OR).find(|answer| wrong(answer)) {
                Some(answer) => Err(format!("`{answer}` is not the answer to `{}`", ours.question)),
                None => Ok(ours),
            }
        });
        match verdict {
            Ok(case) if seen.insert(case.question.clone()) => sorted.good.push(case),
            Ok(_) => sorted.copied += 1,
            Err(reason) => sorted.bad.push((format!("line {}", line.number), clipped(&reason))),
        }
    }
    Ok(sorted)
}

/// A public case that shows the form which an unreadable line should have had.
fn example_for(edition: &Edition, line: &CaseLine) -> Option<Case> {
    let mut public = edition.checks().flat_map(|(_, spec)| spec.public_questions());
    let is_alike = |it: &&String| line.is_about(name_of(it));
    edition.case(public.find(is_alike).filter(|_| line.case.is_err())?).ok()
}

/// A check that is earned in proportion: so many successes, against a row for each failure.
fn share(check: &Check, successes: usize, failures: Vec<Row>, hint: &str) -> CheckResult {
    let tries = successes + failures.len();
    let share = if tries == 0 { 1.0 } else { successes as f64 / tries as f64 };
    let failure = (!failures.is_empty()).then(|| Failure::listing(failures, hint));
    CheckResult::new(check, rounded(f64::from(check.points) * share), failure)
}
