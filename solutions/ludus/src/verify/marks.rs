//! The claims that are tried by really building and marking submissions.

use super::Claim;
use anyhow::Result;
use indicatif::ProgressBar;
use ludus_grader::intake::Work;
use ludus_grader::{Edition, Files, Marker, Marks, Status, Workshop, points};
use ludus_student::CASES_FILE;
use rayon::prelude::*;
use std::time::Duration;

/// A submission, and what is claimed of its mark as a share of the points.
struct Trial {
    claim: String,
    work: Work,
    holds: fn(f64) -> bool,
}

pub(super) fn claims(
    edition: &Edition,
    handout: &Files,
    workshop: &Workshop,
    bar: &ProgressBar,
) -> Result<Vec<Claim>> {
    let trials = trials(edition, handout)?;
    bar.set_length(trials.len() as u64);
    let marker = Marker::new(edition, workshop, 0);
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
            None => {
                let first = marks.checks.iter().find_map(|check| check.failure.as_ref());
                let rows = first
                    .iter()
                    .flat_map(|failure| &failure.rows)
                    .map(|(label, text)| format!("; {label} {text}"));
                format!("{}: {}{}", points(score), marks.remark(), rows.collect::<String>())
            }
        };
        Claim::new(trial.claim, holds, evidence)
    };
    let mut claims: Vec<Claim> = trials.into_iter().zip(&marks).map(judge).collect();
    claims.push(limits(edition, &marks[0]));
    Ok(claims)
}

/// The reference comes first.
fn trials(edition: &Edition, handout: &Files) -> Result<Vec<Trial>> {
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
        edition.model_cases()?,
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
    for bug in &edition.term.bugs {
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
