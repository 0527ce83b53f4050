//! The claims that are tried by really building and marking submissions.

use super::Claim;
use crate::handout::LeftOut;
use anyhow::Result;
use indicatif::ProgressBar;
use ludus_grader::intake::Work;
use ludus_grader::{Builder, CheckResult, Edition, Files, Marker, Marks, Offering, Status, points};
use ludus_student::CASES_FILE;
use rayon::prelude::*;
use std::time::Duration;

const FEWEST_BUGS: usize = 6;

/// A submission, and what is claimed of its mark as a share of the points.
struct Trial {
    claim: String,
    work: Work,
    holds: fn(f64) -> bool,
}

pub(super) fn claims(
    offering: &Offering,
    handout: &Files,
    left_out: &LeftOut,
    builder: &Builder,
    bar: &ProgressBar,
) -> Result<Vec<Claim>> {
    let (edition, marker) = (&offering.edition, Marker::of(offering, builder, 0));
    let trials = trials(&marker, handout, left_out)?;
    bar.set_length(trials.len() as u64);
    let mark = |trial: &Trial| {
        let marks = marker.mark(&trial.work);
        bar.inc(1);
        marks
    };
    let marks: Vec<Marks> = trials.par_iter().with_max_len(1).map(mark).collect();

    let judge = |(trial, marks): (Trial, &Marks)| {
        let score = marks.score().unwrap_or_default();
        let holds =
            marks.status == Status::Graded && (trial.holds)(score / f64::from(edition.points()));
        let evidence = match &marks.problem {
            Some(problem) => format!("{}: {problem}", marks.status),
            None if holds => points(score),
            None => losses(marks, edition.points()),
        };
        Claim::new(trial.claim, holds, evidence)
    };
    let mut claims: Vec<Claim> = trials.into_iter().zip(&marks).map(judge).collect();
    claims.push(limits(edition, &marks[0]));
    let (bugs, counted) = (edition.term.bugs.len(), marker.counted_bugs()?.len());
    let evidence = match bugs - counted {
        0 => bugs.to_string(),
        others => format!("{bugs}, but {others} in what is left out"),
    };
    let claim = format!("there are at least {FEWEST_BUGS} planted bugs");
    claims.push(Claim::new(claim, bugs >= FEWEST_BUGS, evidence));
    Ok(claims)
}

/// What a submission scores, where it loses the rest, and its first wrong answer.
fn losses(marks: &Marks, most: u32) -> String {
    let failed = marks.checks.iter().filter(|check| check.score < check.max_score);
    let loss = |it: &CheckResult| format!("{} on {}", points(it.max_score - it.score), it.id);
    let lost = Vec::from_iter(failed.map(loss)).join(", ");
    let Some(first) = marks.checks.iter().find_map(|check| check.failure.as_ref()) else {
        return "it fails no check".to_string();
    };
    let rows = Vec::from_iter(first.rows.iter().map(|(label, text)| format!("{label} {text}")));
    let score = points(marks.score().unwrap_or_default());
    format!("it scores {score} of {most}, losing {lost}. Its first failure: {}", rows.join("; "))
}

/// The reference comes first.
fn trials(marker: &Marker, handout: &Files, left_out: &LeftOut) -> Result<Vec<Trial>> {
    let edition = marker.edition();
    let trial = |claim: &str, source: String, cases: &str, holds| {
        let sources = edition.sources(source);
        Trial {
            claim: claim.to_string(),
            work: Work { sources, cases: Some(cases.to_string()), ..Work::default() },
            holds,
        }
    };
    let (assignment, model, skeleton) = (
        edition.assignment,
        marker.model_cases()?,
        &handout[edition.assignment.language.main_file()],
    );
    let public = edition.snapshots()?.into_iter().flat_map(|snapshot| snapshot.cases);
    let public: String = public.map(|case| format!("{case}\n")).collect();
    let mut trials = vec![
        trial(
            "the reference and its cases score full marks",
            edition.source(assignment.answer),
            &model,
            |share| share == 1.0,
        ),
        trial(
            "so does a solution written another way",
            edition.source(assignment.another_answer),
            &model,
            |share| share == 1.0,
        ),
        trial("the skeleton scores 0", skeleton.clone(), &handout[CASES_FILE], |share| {
            share == 0.0
        }),
        trial("pasting in the public tests earns nothing", skeleton.clone(), &public, |share| {
            share == 0.0
        }),
    ];
    if let Some(solved) = &left_out.solved {
        let claim = "what is left out need not be written";
        trials.push(trial(claim, solved.clone(), &model, |share| share == 1.0));
    }
    for bug in &marker.counted_bugs()? {
        let claim = format!("a planted bug is caught, and keeps 60%: {}", bug.name);
        trials.push(trial(&claim, edition.source_with(bug)?, &model, |share| {
            (0.6..1.0).contains(&share)
        }));
    }
    Ok(trials)
}

fn limits(edition: &Edition, reference: &Marks) -> Claim {
    let (mut faults, mut total, mut least_room) = (Vec::new(), Duration::ZERO, f64::INFINITY);
    for ((check, _), result) in edition.checks().zip(&reference.checks) {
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
        "each limit is 0.5 s and ten times the reference's need, under a minute in all",
        faults,
        evidence,
    )
}
