//! `cargo run -- hint`

use super::common::CommandResult;
use super::{check, panic};
use crate::handout::Attempt;
use crate::own_cases::OwnCases;
use crate::{CASES_FILE, HINTS_FILE, Handout, RUNNER, for_a_shell};
use anstream::println;
use clap::{Arg, ArgMatches, Command, value_parser};
use ludus_protocol::{Panic, Reply};
use ludus_ui::{BOLD, wrapped};
use std::env;
use std::process::ExitCode;

const STAGES: [&str; 3] = ["The rule", "A case, worked by hand", "An approach"];

pub(super) fn command() -> Command {
    let stage = Arg::new("STAGE").value_parser(value_parser!(u8).range(1..=3)).default_value("1");
    Command::new("hint")
        .about("Get a hint for the first check that fails")
        .arg(stage.help("1 is the rule, 2 is a case worked by hand, and 3 is an approach"))
        .after_help("Examples:\n  cargo run -- hint\n  cargo run -- hint 2")
}

pub(super) fn run(handout: &Handout, matches: &ArgMatches) -> CommandResult {
    let stage = usize::from(*matches.get_one::<u8>("STAGE").expect("it has a default"));
    let attempts = handout.attempt_all()?;
    let roots = check::roots(&attempts);
    if roots.is_empty()
        && let Some(failure) = OwnCases::attempt(handout, &env::current_exe()?)?.failures.first()
    {
        println!("No public check fails, but one of your own cases does.\n\n{failure}");
        return Ok(ExitCode::SUCCESS);
    }
    let not_started = || attempts.iter().find(|attempt| attempt.finding.is_some());
    let Some(attempt) = roots.first().map(|it| it.0).or_else(not_started) else {
        println!(
            "Every public check passes, but marking asks more. Write unusual cases in {CASES_FILE},"
        );
        println!("and any that your marked feedback shows. `check` runs them.");
        return Ok(ExitCode::SUCCESS);
    };

    println!("{BOLD}`{}`{BOLD:#}  {}", attempt.scope.method, attempt.snapshot.check.title);
    if let Some((question, panic)) = panic_in(attempt) {
        println!("\n{BOLD}First, the panic{BOLD:#}");
        print_indented(&panic::explain(&panic, question, &handout.project));
    }
    let hints = hints(attempt, &handout.project.read(HINTS_FILE)?);
    for (number, (name, hint)) in (1..).zip(STAGES.iter().zip(hints)).take(stage) {
        println!("\n{BOLD}{number}. {name}{BOLD:#}");
        print_indented(&hint);
    }
    if stage < STAGES.len() {
        println!("\nTry that first. For more: {RUNNER} hint {}", stage + 1);
    }
    Ok(ExitCode::SUCCESS)
}

/// A line that is indented already is code, so it is never broken.
fn print_indented(text: &str) {
    for line in text.lines() {
        let is_code = line.starts_with("    ");
        println!("{}", if is_code { format!("   {line}") } else { wrapped("   ", line) });
    }
}

/// The question that a check failed on, if the code panicked at it.
fn panic_in(Attempt { snapshot, replies, finding, .. }: &Attempt) -> Option<(&str, Panic)> {
    let question = &finding.as_ref()?.question;
    match snapshot.cases.iter().zip(replies).find(|(case, _)| case.question == *question)? {
        (_, Reply::Broke(why)) => Some((question, Panic::find(why)?)),
        _ => None,
    }
}

/// The text of each stage. In the `file`, each method has a line `# METHOD`, and then a paragraph for
/// the worked case and one for the approach. A method that has none gets general advice.
fn hints(Attempt { snapshot, scope, finding, .. }: &Attempt, file: &str) -> [String; 3] {
    let is_ours = |names: &str| names.split(' ').any(|name| name == scope.method);
    let file = format!("\n{file}");
    let sections = file.split("\n# ").filter_map(|section| section.split_once('\n'));
    let ours = sections.filter(|(names, _)| is_ours(names));
    let mut paragraphs = ours.flat_map(|(_, text)| text.trim().split("\n\n")).map(String::from);

    let question = finding.as_ref().map_or("", |finding| &finding.question);
    let case = snapshot.cases.iter().find(|case| case.question == question);
    let worked = paragraphs.next().unwrap_or_else(|| {
        let case = case.map(ToString::to_string).unwrap_or_default();
        format!("{case}\nGet this answer on paper, from the rule alone. Write down each step.")
    });
    let approach = paragraphs.next().unwrap_or_else(|| {
        format!(
            "Turn each of your steps into code, and print what it gives. Look for the first step \
             that differs from your paper:\n{RUNNER} ask {}",
            for_a_shell(question)
        )
    });
    [snapshot.check.hint.clone(), worked, approach]
}
