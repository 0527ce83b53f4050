//! The claims that are tried by really building and marking submissions.

use super::Claim;
use anyhow::Result;
use indicatif::ProgressBar;
use ludus_grader::internal::{
    Autograder, Builder, CheckResult, Edition, Evaluation, Files, Trimmed, Work,
};
use ludus_student::{CASES_FILE, points};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

const FEWEST_BUGS: usize = 6;

pub(super) const HOLLOW: &str = "the hollow answer gets at most 5%";

/// A submission, and what is claimed of its mark as a share of the points.
struct Trial {
    /// It is empty for a further slip, which may earn anything.
    claim: String,
    work: Work,
    holds: fn(f64) -> bool,
    /// The name of the known slip that is in it, if one is.
    slip: Option<&'static str>,
}

pub(super) fn is_full(share: f64) -> bool {
    share == 1.0
}

pub(super) fn is_almost_nothing(share: f64) -> bool {
    share <= 0.05
}

pub(super) fn work(edition: &Edition, source: String, cases: &str) -> Work {
    Work { sources: edition.sources(source), cases: Some(cases.to_string()), ..Work::default() }
}

/// The score, if its share of the points is as claimed, and otherwise what went wrong.
pub(super) fn judge(
    evaluation: &Evaluation,
    edition: &Edition,
    holds: fn(f64) -> bool,
) -> Result<String, String> {
    let score = evaluation.score().unwrap_or_default();
    match &evaluation.problem {
        Some(problem) => Err(format!("{}: {problem}", evaluation.status)),
        None if holds(score / f64::from(edition.points())) => Ok(points(score)),
        None => Err(losses(evaluation, edition.points())),
    }
}

pub(super) fn claims(
    edition: &Arc<Edition>,
    handout: &Files,
    left_out: &Trimmed,
    builder: &Arc<Builder>,
    bar: &ProgressBar,
) -> Result<Vec<Claim>> {
    let new = || Autograder::new(edition.clone(), builder.clone(), 0);
    let autograder = new();
    let trials = trials(&autograder, handout, left_out)?;
    bar.set_length(trials.len() as u64);
    let has_ladder = edition.checks().any(|(_, spec)| spec.rung().is_some());
    let quicker = has_ladder.then(|| new().without_ladder());
    let check = |trial: &Trial| {
        let autograder = quicker.as_ref().filter(|_| trial.claim.is_empty()).unwrap_or(&autograder);
        let evaluation = autograder.check(&trial.work);
        bar.inc(1);
        evaluation
    };
    let evaluations: Vec<Evaluation> = trials.par_iter().with_max_len(1).map(check).collect();

    let mut claims = Vec::new();
    for (trial, evaluation) in
        trials.iter().zip(&evaluations).filter(|(trial, _)| !trial.claim.is_empty())
    {
        let verdict = judge(evaluation, edition, trial.holds);
        claims.push(Claim::new(&trial.claim, verdict.is_ok(), verdict.unwrap_or_else(|why| why)));
    }
    claims.extend(
        trials.iter().any(|it| it.slip.is_some()).then(|| diagnoses(&trials, &evaluations)),
    );
    claims.push(limits(edition, &evaluations[0]));
    claims.extend(has_ladder.then(|| ladder_limits(edition, &evaluations[0])));
    let (named, counted) = (edition.term.bugs.len(), autograder.counted_bugs()?.len());
    claims.extend((counted > 0).then(|| harshness(edition, &trials, &evaluations)));
    let planted = edition.planted.as_ref().filter(|_| edition.plants_bugs());
    let bugs = planted.map_or(named, |it| it.bugs.len());
    let evidence = match named - counted {
        _ if planted.is_some() => format!("{bugs}, made by Ludus"),
        0 => bugs.to_string(),
        others => format!("{bugs}, but {others} in what is left out"),
    };
    let claim = format!("students' own cases are tried on at least {FEWEST_BUGS} bugs");
    claims.push(Claim::new(claim, bugs >= FEWEST_BUGS, evidence).advice());
    Ok(claims)
}

/// One slip should not fail a student.
fn harshness(edition: &Edition, trials: &[Trial], evaluations: &[Evaluation]) -> Claim {
    let bugs = trials.iter().zip(evaluations).filter(|(it, _)| !it.claim.is_empty());
    let kept = bugs.filter_map(|(it, marks)| {
        Some((it.slip?, 100.0 * marks.score()? / f64::from(edition.points())))
    });
    let kept = Vec::from_iter(kept);
    let harsh = kept.iter().filter(|(_, share)| *share < 60.0);
    let least = kept.iter().map(|(_, share)| *share).fold(100.0, f64::min);
    let faults = harsh.map(|(name, share)| format!("`{name}` leaves {share:.0}%")).collect();
    Claim::unless(
        "each named bug leaves a student 60% of the points",
        faults,
        format!("{least:.0}% or more"),
    )
    .advice()
}

/// A slip is not named if it crashes, or is no mistake under these rules.
fn diagnoses(trials: &[Trial], evaluations: &[Evaluation]) -> Claim {
    let (mut faults, mut named, mut unnamed) = (Vec::new(), 0, String::new());
    for (slip, evaluation) in
        trials.iter().zip(evaluations).filter_map(|(it, evaluation)| Some((it.slip?, evaluation)))
    {
        let diagnoses = evaluation.failures().flat_map(|(_, failure)| &failure.diagnosis);
        match (&evaluation.problem, diagnoses.map(|it| &it.name).next()) {
            (Some(problem), _) => {
                faults.push(format!("`{slip}` is {}: {problem}", evaluation.status))
            }
            (None, Some(name)) if name == slip => named += 1,
            (None, Some(name)) => faults.push(format!("`{slip}` is taken for `{name}`")),
            (None, None) => unnamed += &format!("; not `{slip}`"),
        }
    }
    let all = trials.iter().filter(|trial| trial.slip.is_some()).count();
    let claim = "each named bug and slip builds, and feedback takes none for another";
    Claim::unless(claim, faults, format!("{named} of {all} are named in feedback{unnamed}"))
}

/// What a submission scores, where it loses the rest, and its first wrong answer.
fn losses(evaluation: &Evaluation, most: u32) -> String {
    let failed = evaluation.checks.iter().filter(|check| check.score < check.max_score);
    let loss = |it: &CheckResult| format!("{} on {}", points(it.max_score - it.score), it.id);
    let lost = Vec::from_iter(failed.map(loss)).join(", ");
    let Some(first) = evaluation.checks.iter().find_map(|check| check.failure.as_ref()) else {
        return "it fails no check".to_string();
    };
    let rows: Vec<_> = first.rows.iter().map(|(label, text)| format!("{label} {text}")).collect();
    let score = points(evaluation.score().unwrap_or_default());
    format!("it scores {score} of {most}, losing {lost}. Its first failure: {}", rows.join("; "))
}

/// The reference comes first.
fn trials(autograder: &Autograder, handout: &Files, left_out: &Trimmed) -> Result<Vec<Trial>> {
    let edition = autograder.edition();
    let trial = |claim: &str, source: String, cases: &str, holds| Trial {
        claim: claim.to_string(),
        work: work(edition, source, cases),
        holds,
        slip: None,
    };
    let (assignment, model, skeleton) = (
        edition.assignment,
        autograder.model_cases()?,
        &handout[edition.assignment.language.conventions().main_file],
    );
    let public = edition.snapshots()?.into_iter().flat_map(|snapshot| snapshot.cases);
    let public: String = public.map(|case| format!("{case}\n")).collect();
    let mut trials = vec![
        trial(
            "your solution gets full marks, with the model cases.txt",
            edition.source(assignment.answer),
            &model,
            is_full,
        ),
        trial(
            "the handout, with nothing written in it, gets 0",
            skeleton.clone(),
            &handout[CASES_FILE],
            |share| share == 0.0,
        ),
        trial(
            "copying the public cases into cases.txt earns nothing",
            skeleton.clone(),
            &public,
            |share| share == 0.0,
        ),
    ];
    if !assignment.another_answer.is_empty() {
        let source = edition.source(assignment.another_answer);
        trials
            .insert(1, trial("your second solution gets full marks too", source, &model, is_full));
    }
    if let Some(solved) = &left_out.solved {
        let claim = "what is left out need not be written";
        trials.push(trial(claim, solved.clone(), &model, is_full));
    }
    if let Some(hollow) = edition.entry.hollow_answer {
        trials.push(trial(HOLLOW, edition.source(hollow), "", is_almost_nothing));
    }
    for bug in &autograder.counted_bugs()? {
        let claim = format!("a check catches this bug: {}", bug.name);
        trials.push(Trial {
            slip: Some(bug.name),
            ..trial(&claim, edition.source_with(bug)?, &model, |share| share < 1.0)
        });
    }
    for slip in edition.entry.slips {
        trials.push(Trial {
            slip: Some(slip.name),
            ..trial("", edition.source_with_slip(slip)?, "", |_| true)
        });
    }
    Ok(trials)
}

fn limits(edition: &Edition, reference: &Evaluation) -> Claim {
    let (mut faults, mut total, mut least_room) = (Vec::new(), Duration::ZERO, f64::INFINITY);
    let checks = edition.checks().zip(&reference.checks);
    for ((check, _), result) in checks.filter(|((_, spec), _)| spec.rung().is_none()) {
        total += check.limit;
        least_room = least_room.min(check.limit.div_duration_f64(result.cpu));
        if check.limit < Duration::from_millis(500).max(result.cpu * 10) {
            faults.push(format!(
                "{} allows {:?}, and the reference took {:?}",
                check.id, check.limit, result.cpu
            ));
        }
    }
    if total >= Duration::from_secs(60) {
        faults.push(format!("the limits total {total:?}"));
    }
    let evidence = format!("{least_room:.0} times or more, {total:?} in all");
    Claim::unless(
        "each check allows 0.5 s and ten times what your solution needs, under a minute in all",
        faults,
        evidence,
    )
}

fn ladder_limits(edition: &Edition, reference: &Evaluation) -> Claim {
    let rungs =
        edition.checks().zip(&reference.checks).filter(|((_, spec), _)| spec.rung().is_some());
    let rungs = Vec::from_iter(rungs.map(|((check, _), result)| (check.limit, result.cpu)));
    let total: Duration = rungs.iter().map(|(limit, _)| limit).sum();
    let least_room = rungs
        .iter()
        .map(|(limit, need)| limit.div_duration_f64(*need))
        .fold(f64::INFINITY, f64::min);
    Claim::new(
        "the ladder's limits are three times the reference's need, three minutes at most in all",
        least_room >= 3.0 && total <= Duration::from_secs(180),
        format!("{least_room:.0} times or more, {total:?} in all"),
    )
}
