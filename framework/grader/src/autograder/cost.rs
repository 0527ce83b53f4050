//! Counting what a student's calls cost: their code's steps, and its comparisons and hashes of keys.

use super::control::prove;
use super::examiner::Examiner;
use crate::code::words;
use crate::evaluation::{CheckResult, Failure};
use crate::files::Files;
use crate::probe::{Probe, Session, build_probe, read_code};
use crate::sequences::{Growth, Plan};
use crate::undecided::Undecided;
use anyhow::{Context, Result, bail};
use ludus_protocol::calls::answers_agree;
use ludus_student::{Row, clipped};

/// A run may go this far past the most that could pass, so that feedback has its count.
const OVERRUN: f64 = 20.0;
const MOST_STEPS: f64 = 40e6;

/// Takes the points from each check of cost whose answers are right, but cost too much.
pub(super) fn count_costs(
    examiner: &Examiner,
    sources: &Files,
    checks: &mut [CheckResult],
) -> Result<()> {
    let mut probe = None;
    for (set, check) in examiner.sets.iter().zip(checks) {
        let plan = set.spec.plan.as_deref().filter(|_| check.failure.is_none());
        let Some((plan, growth)) = plan.and_then(|it| Some((it, it.growth?))) else { continue };
        let probe = match &probe {
            Some(built) => built,
            None => probe.insert(probe_of(examiner, sources)?),
        };
        if let Some(rows) = excess(&mut probe.session(&examiner.builder), plan, growth)? {
            let listing = Failure::listing(rows, &set.check.hint);
            (check.score, check.failure) = (0.0, Some(Failure { hides_nothing: true, ..listing }));
        }
    }
    Ok(())
}

/// Code that can't be counted whole, or that could change the count, goes to a person.
fn probe_of(examiner: &Examiner, sources: &Files) -> Result<Probe> {
    let mut code = read_code(sources.clone(), examiner.edition.assignment.language)?;
    code.changes.clear();
    let is_whole = sources.keys().all(|file| code.bare.contains_key(file))
        || code.bare.contains_key(examiner.edition.conventions().main_file)
            && !mentions(&code.bare, "mod");
    if is_whole
        && !mentions(sources, "ludus_probe")
        && let Some(program) = build_probe(&examiner.builder, &examiner.edition, &mut code)?
    {
        return Ok(Probe { code, program });
    }
    prove(examiner)?;
    bail!(Undecided::Uncounted)
}

fn mentions(files: &Files, word: &str) -> bool {
    files.values().any(|text| words(text).any(|it| it == word))
}

/// The counts at each size, if they grow too fast.
fn excess(session: &mut Session, plan: &Plan, growth: Growth) -> Result<Option<Vec<Row>>> {
    let (mut rows, mut first, mut passes) = (Vec::new(), None, true);
    for n in growth.sizes() {
        let label = format!("n = {n}");
        let mean = match mean_cost(session, plan, growth, n)? {
            Ok(mean) => mean,
            Err(why) => {
                rows.push((label, clipped(&why)));
                passes = false;
                break;
            }
        };
        let allowed = growth.allowed(*first.get_or_insert(mean), n);
        passes &= mean <= allowed;
        let verdict = (mean > allowed).then(|| format!(", where {allowed:.1} is the most"));
        rows.push((label, format!("{mean:.1} a call{}", verdict.unwrap_or_default())));
    }
    let rule = format!(
        "The mean cost of a call must {growth}. It may be half as much again as that gives from the first row. \
         Each comparison or hash of a key counts 1. So does each call \
         of a function or a closure, and each turn of a loop, in your code."
    );
    Ok((!passes).then(|| [vec![("cost".to_string(), rule)], rows].concat()))
}

fn mean_cost(
    session: &mut Session,
    plan: &Plan,
    growth: Growth,
    n: u32,
) -> Result<Result<f64, String>> {
    let (mut cost, mut calls) = (0, 0);
    for sequence in plan.workload(n)? {
        let case =
            plan.case(&sequence).with_context(|| format!("the reference panics when n is {n}"))?;
        let length = sequence.calls.len() as f64;
        let most = (OVERRUN * growth.ceiling(n) * length).min(MOST_STEPS);
        match session.ask(None, most as usize, &case.question)? {
            Ok(run) if answers_agree(&case.expected, &run.answer) => {
                cost += run.steps + run.key_operations
            }
            Ok(_) => return Ok(Err("a wrong result, which smaller inputs don't show".into())),
            Err(why) if why.contains("too many steps") => {
                return Ok(Err(format!("more than {:.0} a call", most / length)));
            }
            Err(why) => return Ok(Err(format!("no answer: {why}"))),
        }
        calls += sequence.calls.len();
    }
    Ok(Ok(cost as f64 / calls as f64))
}
