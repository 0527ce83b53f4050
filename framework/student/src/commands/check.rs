//! `cargo run -- check`

use super::common::CommandResult;
use super::watch;
use crate::handout::Attempt;
use crate::own_cases::OwnCases;
use crate::{CASES_FILE, Handout, RUNNER, folded};
use anstream::println;
use clap::{Arg, ArgAction, ArgMatches, Command};
use ludus_ui::{BAD, BOLD, FAINT, GOOD, wrapped};
use std::process::ExitCode;
use std::{env, ptr};

pub(super) fn command() -> Command {
    let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    Command::new("check")
        .about("Run the public checks and your own cases, and explain what fails")
        .arg(flag("all").help("Explain every failure, not only the first of each part"))
        .arg(flag("watch").help("Check again each time that you save a file"))
        .after_help("Examples:\n  cargo run -- check\n  cargo run -- check --watch")
}

pub(super) fn run(handout: &Handout, matches: &ArgMatches) -> CommandResult {
    let shows_all = matches.get_flag("all");
    if matches.get_flag("watch") {
        return watch::run(&handout.project, matches);
    }
    let (attempts, own) =
        (handout.attempt_all()?, OwnCases::attempt(handout, &env::current_exe()?)?);
    let parts: Vec<&[Attempt]> =
        attempts.chunk_by(|a, b| a.snapshot.check.part == b.snapshot.check.part).collect();

    if shows_all {
        let failures = attempts.iter().filter(|attempt| failed(attempt));
        failures.filter_map(Attempt::block).for_each(|block| println!("{block}\n"));
    } else {
        print_first_failures(&attempts);
    }
    let shown = if shows_all { usize::MAX } else { 1 };
    own.failures.iter().take(shown).for_each(|block| println!("{block}\n"));
    if own.failures.len() > shown {
        println!("More lines of {CASES_FILE} fail. To see them, run `{RUNNER} check --all`.\n");
    }

    parts.into_iter().for_each(print_part);
    print_own_cases(&own);

    println!("\n{}", wrapped("", &summary(&attempts, &own)));
    let passing = attempts.iter().filter(|attempt| attempt.finding.is_none()).count();
    if (1..attempts.len()).contains(&passing) {
        println!("Marking tries many more cases, so a check that passes here can fail there.");
    }
    if let Some(rung) = (handout.ladder)().and_then(|ladder| ladder.rungs.into_iter().next()) {
        println!("`check` plays no games. To try the ladder: {RUNNER} match {}", rung.opponent);
    }
    if handout.counts_cost {
        println!("`check` does not count cost. Marking does, as README.md says.");
    }
    let all_pass = passing == attempts.len();
    Ok(if all_pass && own.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each failure that follows from no other, with the titles of those that follow from it.
pub(super) fn roots(attempts: &[Attempt]) -> Vec<(&Attempt, Vec<&str>)> {
    let failures = Vec::from_iter(attempts.iter().filter(|attempt| failed(attempt)));
    let scopes = Vec::from_iter(failures.iter().map(|attempt| &attempt.scope));
    let cause = |attempt: &Attempt| attempt.scope.cause(&scopes).map(|at| failures[at]);
    let followers = |root: &Attempt| {
        let theirs = failures.iter().filter(|it| cause(it).is_some_and(|it| ptr::eq(it, root)));
        theirs.map(|attempt| &*attempt.snapshot.check.title).collect()
    };
    failures.iter().filter(|it| cause(it).is_none()).map(|root| (*root, followers(root))).collect()
}

/// Explains the first failure of each part, and any other that later checks follow from.
fn print_first_failures(attempts: &[Attempt]) {
    let mut last_part = None;
    for (root, followers) in roots(attempts) {
        let part = Some(&root.snapshot.check.part);
        if last_part != part || !followers.is_empty() {
            println!("{}\n", root.block().unwrap_or_default());
        }
        if !followers.is_empty() {
            println!("{}\n", folded(&root.scope.method, &followers));
        }
        last_part = part;
    }
}

/// Where the student stands, and what to do next.
pub(super) fn summary(attempts: &[Attempt], own: &OwnCases) -> String {
    let (passed, all) = (attempts.iter().filter(|a| a.finding.is_none()).count(), attempts.len());
    let next = attempts.iter().find_map(|attempt| attempt.finding.as_ref());
    let checks = match (roots(attempts).first(), next) {
        (Some((root, _)), _) => format!(
            "{passed} of {all} public checks pass. Fix `{}` first.\nFor help, run `{RUNNER} hint`.",
            root.scope.method
        ),
        (None, Some(finding)) => {
            format!("{passed} of {all} public checks pass. Next: {}.", finding.rows[0].1)
        }
        (None, None) => format!(
            "All {all} public checks pass. These are only the public checks: marking asks far more \
             cases of each rule."
        ),
    };
    match (own.failures.len(), own.count - own.public.len()) {
        (1.., _) => format!("{CASES_FILE} FAILS on {} of its lines. {checks}", own.failures.len()),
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

fn print_own_cases(OwnCases { count, failures, waiting, public, untested }: &OwnCases) {
    let (style, verdict) = match (count, failures.len(), waiting) {
        (0, ..) => (FAINT, "not started".to_string()),
        (_, 0, 0) => (GOOD, format!("{count} of {count} agree with your code")),
        (_, 0, _) => (
            FAINT,
            format!(
                "{} of {count} agree with your code, and the rest reach a todo!()",
                count - waiting
            ),
        ),
        (_, failed, _) => (BAD, format!("{failed} of {count} FAIL")),
    };
    println!("{BOLD}Your own cases{BOLD:#}  {style}{verdict}{style:#}");
    if !public.is_empty() {
        let lines = Vec::from_iter(public.iter().map(|line| format!("line {line}"))).join(", ");
        println!("{}", wrapped("  ", &format!("A copy of a public case earns nothing: {lines}.")));
    }
    if *count > 0 && !untested.is_empty() {
        let names = untested.join("`, `");
        println!("{}", wrapped("  ", &format!("These questions have no case yet: `{names}`.")));
    }
}
