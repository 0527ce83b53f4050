//! `cargo run -- check`

use super::Outcome;
use crate::handout::Attempt;
use crate::own_cases::OwnCases;
use crate::{CASES_FILE, Handout};
use anstream::println;
use clap::{Arg, ArgAction, ArgMatches, Command};
use ludus_ui::{BAD, BOLD, FAINT, GOOD, wrapped};
use std::process::ExitCode;
use std::{env, io};

pub(super) fn command() -> Command {
    let all = Arg::new("all").long("all").action(ArgAction::SetTrue);
    Command::new("check")
        .about("Run the public checks and your own cases, and explain what fails")
        .arg(all.help("Explain every failure, not only the first of each part"))
        .after_help("Example:\n  cargo run -- check")
}

pub(super) fn run(handout: &Handout, matches: &ArgMatches) -> Outcome {
    let (attempts, own) = attempt_all(handout)?;
    let parts: Vec<&[Attempt]> =
        attempts.chunk_by(|a, b| a.snapshot.check.part == b.snapshot.check.part).collect();

    let shown = if matches.get_flag("all") { usize::MAX } else { 1 };
    for part in &parts {
        let failures = part.iter().filter(|attempt| failed(attempt)).filter_map(Attempt::block);
        failures.take(shown).for_each(|block| println!("{block}\n"));
    }
    own.failures.iter().take(shown).for_each(|block| println!("{block}\n"));

    parts.into_iter().for_each(print_part);
    print_own_cases(&own);

    println!("\n{}", wrapped("", &summary(&attempts, &own)));
    let all_pass = attempts.iter().all(|attempt| attempt.finding.is_none());
    Ok(if all_pass && own.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub(super) fn attempt_all(handout: &Handout) -> io::Result<(Vec<Attempt>, OwnCases)> {
    let runner = env::current_exe()?;
    let attempts = handout.checks.iter().map(|id| handout.attempt(&runner, id));
    Ok((attempts.collect::<io::Result<_>>()?, OwnCases::attempt(handout, &runner)?))
}

/// Where the student stands, and what to do next.
pub(super) fn summary(attempts: &[Attempt], own: &OwnCases) -> String {
    let (passed, all) = (attempts.iter().filter(|a| a.finding.is_none()).count(), attempts.len());
    let checks = match attempts.iter().find_map(|attempt| attempt.finding.as_ref()) {
        None => format!(
            "All {all} public checks pass. These are only the public checks: marking asks far more \
             cases of each rule."
        ),
        Some(finding) if finding.started => format!(
            "{passed} of {all} public checks pass. Fix the first failure first, as later ones may \
             follow from it."
        ),
        Some(finding) => {
            format!("{passed} of {all} public checks pass. Next: {}.", finding.rows[0].1)
        }
    };
    match (own.failures.len(), own.count - own.public.len()) {
        (1.., _) => format!("{checks} {CASES_FILE} FAILS on {} of its lines.", own.failures.len()),
        (0, 0) if passed == all => format!("{checks} {CASES_FILE} has no cases of your own yet."),
        _ => checks,
    }
}

fn failed(attempt: &Attempt) -> bool {
    attempt.finding.as_ref().is_some_and(|finding| finding.started)
}

fn print_part(part: &[Attempt]) {
    let name = &part[0].snapshot.check.part;
    if part.iter().all(|attempt| attempt.finding.is_some() && !failed(attempt)) {
        return println!("{BOLD}{name}{BOLD:#}  {FAINT}not started{FAINT:#}");
    }
    println!("{BOLD}{name}{BOLD:#}");
    for attempt in part {
        let (style, verdict) = match &attempt.finding {
            None => (GOOD, "pass"),
            Some(finding) if finding.started => (BAD, "FAIL"),
            Some(_) => (FAINT, "not started"),
        };
        println!("  {style}{verdict}{style:#}  {}", attempt.snapshot.check.title);
    }
}

fn print_own_cases(OwnCases { count, failures, waiting, public }: &OwnCases) {
    let (style, verdict) = match (count, failures.len(), waiting) {
        (0, ..) => (FAINT, "not started".to_string()),
        (_, 0, 0) => (GOOD, format!("{count} of {count} agree with your code")),
        (_, 0, _) => (FAINT, format!("{waiting} of {count} ask code that is not started")),
        (_, failed, _) => (BAD, format!("{failed} of {count} FAIL")),
    };
    let lines = Vec::from_iter(public.iter().map(|line| format!("line {line}"))).join(", ");
    let copies = (!public.is_empty()).then(|| format!("; public cases earn nothing: {lines}"));
    println!(
        "{BOLD}Your own cases{BOLD:#}  {style}{verdict}{style:#}{}",
        copies.unwrap_or_default()
    );
}
