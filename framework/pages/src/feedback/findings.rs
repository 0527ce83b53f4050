//! The part of the feedback that says what the checks found.

use super::block::{Block, Verdict};
use ludus_course::Detail;
use ludus_grader::internal::{CheckResult, Diagnosis, Evaluation, Failure, Status, total};
use ludus_student::{Row, clipped, folded, for_a_shell, points};

/// What the grader found.
pub(super) fn findings(evaluation: &Evaluation, detail: Detail) -> Vec<Block> {
    let (words, rest) = match evaluation.status {
        Status::Graded => return checks(evaluation, detail),
        Status::NeedsAttention if evaluation.has_stalled() => (
            "Your code stopped and waited in some checks, so a member of staff needs to look at it before you \
             have a mark.",
            checks(evaluation, detail),
        ),
        // The compiler's words are about the student's own code, so they give nothing away.
        Status::DoesNotBuild => {
            let lines = evaluation.problem.iter().flat_map(|problem| problem.lines()).take(120);
            let message = Block::Verbatim(lines.map(clipped).collect::<Vec<_>>().join("\n"));
            ("Your code does not build, so no check could run. The compiler said:", vec![message])
        }
        Status::NoSubmission => ("Nothing was handed in.", Vec::new()),
        // The cause may name another student's files, so it is for staff to pass on.
        Status::NeedsAttention => {
            ("A member of staff needs to look at what you handed in.", Vec::new())
        }
        Status::GraderError => {
            ("The grader failed, through no fault of yours. Staff will run it again.", Vec::new())
        }
    };
    [Block::Prose(words.into())].into_iter().chain(rest).collect()
}

/// Where to start, then every check's result, and then an explanation of each mistake.
fn checks(evaluation: &Evaluation, detail: Detail) -> Vec<Block> {
    if detail == Detail::Score {
        return Vec::new();
    }
    let mut blocks: Vec<_> =
        what_to_fix(evaluation).into_iter().chain(evaluation.parts().map(part)).collect();
    if detail == Detail::Full {
        blocks.extend(evaluation.checks.iter().flat_map(survey).map(Block::Verbatim));
    }
    for check in evaluation.checks.iter().filter(|check| folded_under(evaluation, check).is_none())
    {
        blocks.extend(explain(check, detail));
        let is_under =
            |it: &&CheckResult| folded_under(evaluation, it).is_some_and(|it| it.id == check.id);
        let titles: Vec<_> =
            evaluation.checks.iter().filter(is_under).map(|it| &*it.title).collect();
        let method = check.failure.as_ref().and_then(|failure| failure.method.as_ref());
        blocks.extend(
            method.filter(|_| !titles.is_empty()).map(|it| Block::Folded(folded(it, &titles))),
        );
    }
    blocks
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
fn what_to_fix(evaluation: &Evaluation) -> Option<Block> {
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
    Some(Block::Steps(
        title,
        items.iter().map(|(method, what)| format!("`{method}` {what}")).collect(),
    ))
}

/// The explanation of a check that lost points, in as much detail as is allowed.
pub fn explanation(check: &CheckResult, detail: Detail) -> Option<String> {
    explain(check, detail).map(|block| block.to_string())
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

/// A `todo!()` needs no explanation. Without full detail, a hidden question is left out.
fn explain(check: &CheckResult, detail: Detail) -> Option<Block> {
    let failure = check.failure.as_ref()?;
    let Failure { started, question, hint, language, .. } = failure;
    if !started && (question.is_some() || detail != Detail::Full) {
        return None;
    }
    let hint = (!hint.is_empty()).then(|| ("hint".to_string(), hint.clone()));
    let groups = if detail == Detail::Full || is_unearned(failure) || failure.hides_nothing {
        let runner = language.conventions().runner;
        let repeat = question
            .as_ref()
            .map(|it| ("repeat".into(), format!("{runner} ask {}", for_a_shell(it))));
        let found = failure.rows.iter().cloned().chain(mistake(failure));
        vec![found.collect(), hint.into_iter().chain(repeat).collect()]
    } else {
        vec![mistake(failure).into_iter().chain(hint).collect()]
    };
    Some(Block::Explanation(verdict(check, word_for(failure)), groups))
}

fn word_for(failure: &Failure) -> &'static str {
    match failure.started {
        true if is_unearned(failure) => "not earned",
        true => "FAIL",
        false => "not started",
    }
}

fn verdict(check: &CheckResult, word: &'static str) -> Verdict {
    Verdict { word, title: check.title.clone(), score: out_of(check.score, check.max_score) }
}

/// Whether the answers were right, but the check's sibling failed.
fn is_unearned(failure: &Failure) -> bool {
    failure.question.is_none() && failure.cause.is_some()
}

fn out_of(score: f64, most: f64) -> String {
    format!("{}/{}", points(score), points(most))
}

/// A part's heading, and a line for each of its checks.
fn part(checks: &[CheckResult]) -> Block {
    let most = checks.iter().map(|check| check.max_score).sum();
    let line = |check: &CheckResult| match check.failure.as_ref().map_or("pass", word_for) {
        "FAIL" if check.score > 0.0 => verdict(check, "part"),
        word => verdict(check, word),
    };
    let title = format!("{} ({})", checks[0].part, out_of(total(checks), most));
    Block::Part(title, checks.iter().map(line).collect())
}
