//! How well feedback names mistakes, and at what cost. `.ci/slow diagnosis` runs these slow tests.

use super::mutants;
use crate::catalog;
use ludus_course::Course;
use ludus_grader::Language;
use ludus_grader::internal::{Autograder, CheckResult, Edition, Evaluation, Status, Work};
use rayon::prelude::*;
use std::{env, fs};

/// Every built-in assignment, or those that `ASSIGNMENTS` names.
fn editions() -> Vec<Edition> {
    let chosen = env::var("ASSIGNMENTS").unwrap_or_default();
    let names = catalog::assignments().into_iter().map(|assignment| assignment.name);
    let names = names.filter(|name| chosen.is_empty() || chosen.split(' ').any(|it| it == *name));
    names.map(|name| ludus::catalog().edition(&Course::default(), name, &[]).unwrap()).collect()
}

/// Feedback on a ladder names no slip, and its games would take hours.
fn autograder_of(edition: &Edition) -> Autograder {
    catalog::autograder(catalog::edition(&edition.name, &[]).unwrap(), 8).without_ladder()
}

fn check_all(
    autograder: &Autograder,
    sources: &[String],
    cases: Option<String>,
) -> Vec<Evaluation> {
    let edition = autograder.edition();
    let mark = |source: &String| {
        let sources = edition.sources(edition.source(source));
        autograder.check(&Work { sources, cases: cases.clone(), ..Work::default() })
    };
    sources.par_iter().with_max_len(1).map(mark).collect()
}

fn diagnoses(marks: &Evaluation) -> Vec<&str> {
    marks.failures().flat_map(|(_, failure)| &failure.diagnosis).map(|it| &*it.name).collect()
}

/// The names of the slips that can be made in an assignment's other answer, and the source with each.
fn made_another_way(edition: &Edition) -> (Vec<String>, Vec<String>) {
    let path = format!("{}/tests/fixtures/slips/{}.txt", env!("CARGO_MANIFEST_DIR"), edition.name);
    let make = |paragraph: &str| {
        let (name, edits) = paragraph.split_once('\n').unwrap();
        let edits =
            Vec::from_iter(edits.lines().map(|it| it.get(2..).unwrap_or("").replace("\\n", "\n")));
        let edit = |source: String, edit: &[String]| {
            assert_eq!(source.matches(&edit[0]).count(), 1, "in `{name}`");
            source.replace(&edit[0], &edit[1])
        };
        (name.to_string(), edits.chunks(2).fold(edition.assignment.another_answer.into(), edit))
    };
    fs::read_to_string(path).unwrap().split("\n\n").skip(1).map(make).unzip()
}

#[test]
#[ignore = "slow: run .ci/slow diagnosis"]
fn each_known_slip_gets_its_own_diagnosis_and_no_right_solution_gets_any() {
    let mut misses = 0;
    for edition in editions() {
        let (autograder, assignment) = (autograder_of(&edition), edition.assignment);
        let right = [assignment.answer, assignment.another_answer].map(String::from);
        for marks in check_all(&autograder, &right, None) {
            let is_another_variant = marks.observations.iter().any(|it| it.contains("variant"));
            assert!(diagnoses(&marks).is_empty() && !is_another_variant, "{marks:?}");
        }
        let slips = autograder.known_slips().unwrap();
        let made = |it: &ludus_grader::Slip| {
            (it.name.to_string(), assignment.answer.replace(it.right, it.wrong))
        };
        let ways = [
            ("the reference", slips.iter().map(made).unzip()),
            ("the other answer", made_another_way(&edition)),
        ];
        for (way, (names, sources)) in ways {
            let marks = check_all(&autograder, &sources, None);
            let missed = Vec::from_iter(
                names
                    .iter()
                    .zip(&marks)
                    .filter(|(name, it)| diagnoses(it).first() != Some(&name.as_str())),
            );
            println!(
                "{}: {} of {} slips in {way}",
                edition.name,
                names.len() - missed.len(),
                names.len()
            );
            missed.iter().for_each(|(name, it)| {
                println!("  `{name}` gets {:?}: {}", diagnoses(it), it.remark())
            });
            misses += missed.len();
        }
    }
    assert_eq!(misses, 0);
}

#[test]
#[ignore = "slow, and needs cargo-mutants: run .ci/slow diagnosis"]
fn a_mutant_is_traced_to_its_method_and_keeps_most_marks() {
    let (mut traced, mut shares, mut lenient) = (0, Vec::new(), Vec::new());
    for edition in editions().iter().filter(|it| it.entry.assignment.language == Language::Rust) {
        let mutants = mutants::of(edition.assignment);
        let sources = Vec::from_iter(mutants.iter().map(|mutant| mutant.source.clone()));
        let marks = check_all(&autograder_of(edition), &sources, None);
        let (before, mut named) = ((traced, shares.len()), 0);
        for (mutant, marks) in mutants.iter().zip(&marks) {
            assert_ne!(marks.status, Status::GraderError, "{marks:?}");
            // Some mutants don't build, and some change nothing under the default rules.
            let Some(first) = marks.failures().find_map(|(_, it)| it.method.as_ref()) else {
                continue;
            };
            let of_code = marks.checks.iter().filter(|it| !it.title.starts_with("cases.txt"));
            let share = |counts: fn(&CheckResult) -> bool| {
                let sum = |counts: fn(&CheckResult) -> bool| {
                    of_code.clone().filter(|it| counts(it)).map(|it| it.max_score).sum::<f64>()
                };
                sum(counts) / sum(|_| true)
            };
            shares.push(share(|it| it.failure.is_none()));
            // A check that is only not earned has no question to blame.
            lenient.push(share(|it| it.failure.as_ref().is_none_or(|it| it.question.is_none())));
            named += diagnoses(marks).len().min(1);
            match mutant.methods.contains(first) {
                true => traced += 1,
                false => println!("  {} is traced to `{first}`", mutant.name),
            }
        }
        let (ours, all) = (traced - before.0, shares.len() - before.1);
        println!(
            "{}: {ours} of {all} mutants are traced, and {named} match a known slip. The median keeps {:.1}%.",
            edition.name,
            100.0 * median(&shares[before.1..])
        );
    }
    let share = traced as f64 / shares.len() as f64;
    println!(
        "{:.1}% of {} are traced. The median keeps {:.1}% of the code's marks, or {:.1}% if no check needed its sibling.",
        100.0 * share,
        shares.len(),
        100.0 * median(&shares),
        100.0 * median(&lenient)
    );
    assert!(share >= 0.9 && median(&shares) >= 0.85);
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

/// No two students have the same slip, so the class shares as little work as it can. Or `COPIES` have each.
#[test]
#[ignore = "a benchmark, which prints and sets no limit: run .ci/slow diagnosis"]
fn diagnosis_changes_no_mark_and_this_is_its_cost() {
    for edition in editions() {
        let new = || autograder_of(&edition);
        let cases = new().model_cases().unwrap();
        // This fills the cache, as any earlier run would have.
        new().known_slips().unwrap();
        let right = vec![edition.assignment.another_answer.to_string(); 4];
        let copies = env::var("COPIES").map_or(1, |copies| copies.parse().unwrap());
        let failing = vec![made_another_way(&edition).1; copies].concat();
        for (kind, class) in [("failing", failing), ("right", right)] {
            let (markers, mut ticks) = ([new(), new().without_diagnosis()], [0.0; 2]);
            // They take turns, as a machine's speed drifts.
            for source in class.chunks(1) {
                let [with, without] = [0, 1].map(|it| {
                    let mark = || check_all(&markers[it], source, Some(cases.clone()))[0].score();
                    timed(&mut ticks[it], mark)
                });
                assert_eq!(with, without);
            }
            // A process's time is counted only once it has ended.
            markers.into_iter().zip(&mut ticks).for_each(|(it, ticks)| timed(ticks, || drop(it)));
            println!(
                "{}: {} {kind} submissions cost {:.2} times the CPU",
                edition.name,
                class.len(),
                ticks[0] / ticks[1]
            );
        }
    }
}

fn timed<T>(ticks: &mut f64, work: impl FnOnce() -> T) -> T {
    let (before, result) = (cpu_ticks(), work());
    *ticks += cpu_ticks() - before;
    result
}

/// The user and system time of this process and of its finished children.
fn cpu_ticks() -> f64 {
    let status = fs::read_to_string("/proc/self/stat").unwrap();
    status.split(' ').skip(13).take(4).map(|ticks| ticks.parse::<f64>().unwrap()).sum()
}
