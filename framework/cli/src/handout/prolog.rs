//! The runner of a Prolog handout, which needs no Rust.

use anyhow::Result;
use ludus_grader::{Edition, Files, PROLOG_HARNESS};
use ludus_student::{Check, Scope, Snapshot};

/// The files that are the same for every assignment, by their paths in a handout.
const RUNNER: [(&str, &str); 8] = [
    (".gitignore", "/submission.zip\n"),
    ("LICENSE", include_str!("../../../../LICENSE")),
    ("SETUP.md", include_str!("../../../../docs/prolog.md")),
    ("run.pl", include_str!("../../../../framework/student/prolog/run.pl")),
    ("runner/check.pl", include_str!("../../../../framework/student/prolog/check.pl")),
    ("runner/hint.pl", include_str!("../../../../framework/student/prolog/hint.pl")),
    ("runner/layout.pl", include_str!("../../../../framework/student/prolog/layout.pl")),
    ("runner/submit.pl", include_str!("../../../../framework/student/prolog/submit.pl")),
];

const HEADER: &str = "\
% The public checks: check(Part, Title, Points, Seconds, Hint, FactsCompared, Cases).
% The code that each runs: scope(Title, Predicate, OthersUsed).
% The grader has its own, so a change here changes no mark.

:- module(public_checks, [stamp/1, check/7, scope/3]).
";

/// The commands, the assignment's glue and its public checks.
pub(super) fn runner(edition: &Edition) -> Result<Files> {
    let fixed = RUNNER.iter().chain(&PROLOG_HARNESS).chain(edition.assignment.glue);
    let mut files: Files = fixed.map(|(path, text)| (path.to_string(), text.to_string())).collect();
    let checks: String = edition.snapshots()?.iter().map(as_fact).collect();
    let scope = |((check, _), it): ((Check, _), Scope)| {
        format!("scope({:?}, {:?}, {:?}).\n", check.title, it.method, it.uses)
    };
    let scopes: String = edition.checks().zip(edition.scopes()).map(scope).collect();
    let public = format!("{HEADER}\nstamp({:?}).\n{checks}\n{scopes}", edition.stamp_line());
    files.insert("runner/public_checks.pl".to_string(), public);
    Ok(files)
}

/// Rust's way of quoting plain text is Prolog's too.
fn as_fact(Snapshot { check, cases }: &Snapshot) -> String {
    let Check { part, title, points, limit, hint, facts, .. } = check;
    let cases = Vec::from_iter(cases.iter().map(|case| format!("{:?}", case.to_string())));
    format!(
        "\ncheck({part:?}, {title:?}, {points}, {},\n    {hint:?},\n    {facts:?},\n    [ {}\n    ]).\n",
        limit.as_secs_f64(),
        cases.join(",\n      ")
    )
}
