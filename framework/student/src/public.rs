//! What `cargo test` runs.

use crate::own_cases::OwnCases;
use crate::{CASES_FILE, Case, Check, Handout, Snapshot, read_cases};
use ludus_protocol::{Questions, Reply};
use std::io::{self, Write};
use std::panic;
use std::path::Path;

/// Runs one public check as an insta snapshot test, by way of the `runner` program.
///
/// `assert_snapshot` calls insta's macro on the student's answers. The test brings it, because insta
/// looks for its settings from the place where the macro is written.
///
/// # Panics
///
/// If the check fails, once it has printed why.
pub fn test_public_check(
    handout: &Handout,
    runner: &str,
    id: &str,
    assert_snapshot: impl FnOnce(&str),
) {
    let attempt = handout.attempt(Path::new(runner), id).unwrap_or_else(|error| fail(error));
    if let Some(block) = attempt.block() {
        println!("\n{block}");
    }

    let answered = attempt.snapshot.cases.iter().zip(&attempt.replies);
    let transcript = answered.filter_map(|(case, reply)| match reply {
        Reply::Answer(answer) => Some(Case { expected: answer.clone(), ..case.clone() }),
        _ => None,
    });
    let transcript = attempt.snapshot.text(&transcript.collect::<Vec<_>>());

    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(handout.project.root().join(Snapshot::FOLDER));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_comparator(Box::new(ByRule(attempt.snapshot.check.clone(), handout.questions)));
    // insta's own report is a diff and an invitation to accept it. The block above says more, and
    // the answers here are not the student's to accept.
    let compared = ludus_protocol::catch(|| settings.bind(|| assert_snapshot(&transcript)));
    match compared {
        // With INSTA_UPDATE set, insta overwrites the snapshot instead of objecting.
        _ if attempt.finding.is_some() => panic::resume_unwind(Box::new(())),
        Err(objection) => fail(objection.message),
        Ok(()) => {}
    }
}

/// Runs the student's own cases, by way of the `runner` program.
///
/// # Panics
///
/// If there are none or any fails, once it has printed why.
pub fn test_own_cases(handout: &Handout, runner: &str) {
    let own = OwnCases::attempt(handout, Path::new(runner)).unwrap_or_else(|error| fail(error));
    if !own.failures.is_empty() {
        fail(own.failures.join("\n\n"));
    } else if own.count == 0 {
        fail(format!("not started  {CASES_FILE} has no cases yet"));
    } else if own.waiting > 0 {
        fail(format!(
            "not started  {} of your cases ask code that is still a todo!()",
            own.waiting
        ));
    }
    // Straight to the terminal, since the test harness hides what a passing test prints.
    let _ = writeln!(
        io::stderr(),
        "note: cargo test runs only the public checks; marking asks far more"
    );
}

/// Fails a test without a backtrace, which would only point into this crate.
fn fail(message: impl std::fmt::Display) -> ! {
    println!("\n{message}");
    panic::resume_unwind(Box::new(()))
}

/// Compares snapshots as the grader compares answers: only in what the check's rule governs, and
/// allowing any right answer.
#[derive(Clone)]
struct ByRule(Check, fn() -> Questions);

impl insta::Comparator for ByRule {
    fn matches(&self, reference: &insta::Snapshot, test: &insta::Snapshot) -> bool {
        let ByRule(check, questions) = self;
        let questions = questions();
        let [expected, given] = [reference, test].map(|snapshot| {
            let text = snapshot.as_text().map(ToString::to_string).unwrap_or_default();
            read_cases(&text, &questions).into_iter().flat_map(|line| line.case).collect::<Vec<_>>()
        });
        let agree = |(expected, given): (&Case, &Case)| {
            check.judge(&questions, expected, &Reply::Answer(given.expected.clone())).is_none()
        };
        expected.len() == given.len() && expected.iter().zip(&given).all(agree)
    }

    fn dyn_clone(&self) -> Box<dyn insta::Comparator> {
        Box::new(self.clone())
    }
}
