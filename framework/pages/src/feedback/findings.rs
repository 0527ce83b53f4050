//! The part of the feedback that says what the checks found.

use ludus_course::Detail;
use ludus_grader::internal::{CheckResult, Diagnosis, Evaluation, Failure, Status, total};
use ludus_student::{Finding, Row, clipped, folded, heading, points, rows};
use ludus_ui::wrapped;

/// What the grader found, in paragraphs.
pub(super) fn findings(evaluation: &Evaluation, detail: Detail) -> Vec<String> {
    match (evaluation.status, detail) {
        (Status::Graded, _) => checks(evaluation, detail),
        (Status::NeedsAttention, _) if evaluation.has_stalled() => {
            let note = "Your code stopped and waited in some checks, so a member of staff needs to \
                        look at it before you have a mark.";
            [vec![wrapped("", note)], checks(evaluation, detail)].concat()
        }
        // The compiler's words are about the student's own code, so they give nothing away.
        (Status::DoesNotBuild, _) => vec![
            wrapped("", "Your code does not build, so no check could run. The compiler said:"),
            evaluation
                .problem
                .iter()
                .flat_map(|problem| problem.lines())
                .take(120)
                .map(clipped)
                .collect::<Vec<_>>()
                .join("\n"),
        ],
        (Status::NoSubmission, _) => vec!["Nothing was handed in.".to_string()],
        // The cause may name another student's files, so it is for staff to pass on.
        (Status::NeedsAttention, _) => {
            vec!["A member of staff needs to look at what you handed in.".to_string()]
        }
        (Status::GraderError, _) => vec![
            "The grader failed, through no fault of yours. Staff will run it again.".to_string(),
        ],
    }
}

/// Where to start, then every check's result, and then an explanation of each mistake.
fn checks(evaluation: &Evaluation, detail: Detail) -> Vec<String> {
    if detail == Detail::Score {
        return Vec::new();
    }
    let mut paragraphs: Vec<_> =
        what_to_fix(evaluation).into_iter().chain(evaluation.parts().map(part)).collect();
    if detail == Detail::Full {
        paragraphs.extend(evaluation.checks.iter().flat_map(survey));
    }
    for check in evaluation.checks.iter().filter(|check| folded_under(evaluation, check).is_none())
    {
        paragraphs.extend(explanation(check, detail));
        let is_under =
            |it: &&CheckResult| folded_under(evaluation, it).is_some_and(|it| it.id == check.id);
        let titles: Vec<_> =
            evaluation.checks.iter().filter(is_under).map(|it| &*it.title).collect();
        let method = check.failure.as_ref().and_then(|failure| failure.method.as_ref());
        paragraphs.extend(method.filter(|_| !titles.is_empty()).map(|it| folded(it, &titles)));
    }
    paragraphs
}

/// The check whose explanation serves for this one's wrong answer too.
pub fn folded_under<'a>(
    evaluation: &'a Evaluation,
    check: &CheckResult,
) -> Option<&'a CheckResult> {
    let cause = check.failure.as_ref().filter(|it| it.question.is_some())?.cause.as_ref()?;
    evaluation.checks.iter().find(|other| other.id == *cause)
}

/// A line for each known mistake, and for each other method that is wrong.
fn what_to_fix(evaluation: &Evaluation) -> Option<String> {
    let mut items: Vec<(&String, String)> = Vec::new();
    let mut undiagnosed = Vec::new();
    for (check, Failure { method, diagnosis, .. }) in evaluation.failures() {
        let Some(method) = method else { continue };
        if let Some(Diagnosis { name, .. }) = diagnosis {
            items.push((method, format!("has a common mistake. In your code, {name}.")));
        } else if !undiagnosed.contains(&method) {
            undiagnosed.push(method);
            items.push((method, format!("fails \"{}\". That is explained below.", check.title)));
        }
    }
    let title = match items.len() {
        0 => return None,
        1 => "What to fix",
        _ => "What to fix. Go in this order, as one fix may also fix the next.",
    };
    let line =
        |(number, (method, what))| wrapped(&format!("  {number}. "), &format!("`{method}` {what}"));
    Some(format!("{title}\n{}", (1..).zip(items).map(line).collect::<Vec<_>>().join("\n")))
}

/// The explanation of a check that lost points, in as much detail as is allowed.
pub fn explanation(check: &CheckResult, detail: Detail) -> Option<String> {
    if detail == Detail::Full { block(check) } else { hint(check) }
}

/// The row that names a known mistake.
pub fn mistake(failure: &Failure) -> Option<Row> {
    let Diagnosis { name, advice } = failure.diagnosis.as_ref()?;
    Some(("mistake".into(), format!("In your code, {name}. {advice}").trim_end().into()))
}

/// What a check's survey found, if it made one. Only a failure has examples to repeat.
fn survey(check: &CheckResult) -> impl Iterator<Item = String> {
    let language = check.failure.as_ref().map(|failure| failure.language).unwrap_or_default();
    check.survey.iter().flat_map(move |survey| survey.paragraphs(language))
}

/// A failed check's rule, without the question that it failed on.
fn hint(check: &CheckResult) -> Option<String> {
    let failure = check.failure.as_ref().filter(|failure| failure.started)?;
    if is_unearned(failure) || failure.hides_nothing {
        return block(check);
    }
    let title = heading("FAIL", &check.title, &out_of(check.score, check.max_score));
    let hint = (!failure.hint.is_empty()).then(|| ("hint".to_string(), failure.hint.clone()));
    let advice = rows(&Vec::from_iter(mistake(failure).into_iter().chain(hint)));
    Some(format!("{title}\n\n{advice}").trim_end().to_string())
}

/// Whether the answers were right, but the check's sibling failed.
fn is_unearned(failure: &Failure) -> bool {
    failure.question.is_none() && failure.cause.is_some()
}

fn out_of(score: f64, most: f64) -> String {
    format!("{}/{}", points(score), points(most))
}

/// A part's heading, and a line for each of its checks.
fn part(checks: &[CheckResult]) -> String {
    let most = checks.iter().map(|check| check.max_score).sum();
    let line = |check: &CheckResult| {
        let verdict = match &check.failure {
            None => "  pass",
            Some(failure) if !failure.started => "  not started",
            Some(failure) if is_unearned(failure) => "  not earned",
            Some(_) if check.score > 0.0 => "  part",
            Some(_) => "  FAIL",
        };
        heading(verdict, &check.title, &out_of(check.score, check.max_score))
    };
    let title = format!("{} ({})", checks[0].part, out_of(total(checks), most));
    [title].into_iter().chain(checks.iter().map(line)).collect::<Vec<_>>().join("\n")
}

/// The explanation of a check that lost points. A `todo!()` needs none.
fn block(check: &CheckResult) -> Option<String> {
    let failure = check.failure.as_ref()?;
    let Failure { started, question, rows: mut found, hint, language, .. } = failure.clone();
    found.extend(mistake(failure));
    let score = out_of(check.score, check.max_score);
    match question {
        Some(question) => started.then(|| {
            Finding { question, started, rows: found }.block_with(
                language.conventions().runner,
                &check.title,
                &score,
                &hint,
            )
        }),
        None => {
            let hint = (!hint.is_empty()).then(|| rows(&[("hint".to_string(), hint)]));
            let verdict = match started {
                true if is_unearned(failure) => "not earned",
                true => "FAIL",
                false => "not started",
            };
            let paragraphs = [heading(verdict, &check.title, &score), rows(&found)];
            Some(paragraphs.into_iter().chain(hint).collect::<Vec<_>>().join("\n\n"))
        }
    }
}
