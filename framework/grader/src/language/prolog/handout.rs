//! The runner of a Prolog handout, which needs no Rust.

use super::loading::HARNESS;
use crate::files::Files;
use crate::language::support::Materials;
use ludus_student::{Check, Scope, Snapshot};

/// The files that are the same for every assignment, by their paths in a handout.
const RUNNER: [(&str, &str); 8] = [
    (".gitignore", "/submission.zip\n"),
    ("LICENSE", include_str!("../../../../../LICENSE")),
    ("SETUP.md", include_str!("../../../../../docs/prolog.md")),
    ("run.pl", include_str!("../../../../student/prolog/run.pl")),
    ("runner/check.pl", include_str!("../../../../student/prolog/check.pl")),
    ("runner/hint.pl", include_str!("../../../../student/prolog/hint.pl")),
    ("runner/layout.pl", include_str!("../../../../student/prolog/layout.pl")),
    ("runner/submit.pl", include_str!("../../../../student/prolog/submit.pl")),
];

const HEADER: &str = "\
% The public checks: check(Part, Title, Points, Seconds, Hint, FactsCompared, Cases).
% The code that each runs: scope(Title, Predicate, OthersUsed).
% The grader has its own, so a change here changes no mark.

:- module(public_checks, [stamp/1, check/7, scope/3]).
";

/// The assignment's own files, with the commands, its glue and its public checks.
pub(super) fn files(Materials { own, glue, stamp, checks, .. }: Materials) -> Files {
    let fixed = RUNNER.iter().chain([&HARNESS]).chain(glue);
    let mut files: Files = fixed.map(|(path, text)| (path.to_string(), text.to_string())).collect();
    let scope = |(public, scope): &(Snapshot, Scope)| {
        format!("scope({:?}, {:?}, {:?}).\n", public.check.title, scope.method, scope.uses)
    };
    let scopes: String = checks.iter().map(scope).collect();
    let checks: String = checks.iter().map(|(public, _)| as_fact(public)).collect();
    let public = format!("{HEADER}\nstamp({stamp:?}).\n{checks}\n{scopes}");
    files.insert("runner/public_checks.pl".to_string(), public);
    files.into_iter().chain(own).collect()
}

/// Rust's way of quoting plain text is Prolog's too.
fn as_fact(Snapshot { check, cases }: &Snapshot) -> String {
    let Check { part, title, points, limit, hint, facts, .. } = check;
    let cases: Vec<_> = cases.iter().map(|case| format!("{:?}", case.to_string())).collect();
    format!(
        "\ncheck({part:?}, {title:?}, {points}, {},\n    {hint:?},\n    {facts:?},\n    [ {}\n    ]).\n",
        limit.as_secs_f64(),
        cases.join(",\n      ")
    )
}
