//! What the marking page is told. Its `api.js` gives the same shapes as types.

use crate::feedback::{lacks_report, summary};
use crate::listing::listings;
use crate::name_filter::NameFilter;
use crate::{explanation, folded_under};
use anyhow::{Context, Result};
use ludus_course::{
    Detail, Editor, Go, Grades, QUIZ_PART, Record, Results, StudentGrade, comment_ids, is_unmarked,
    marker_id, safe_id,
};
use ludus_gradebook::SharedComment;
use ludus_grader::internal::{Autograder, Work};
use ludus_student::rounded;
use ludus_ui::Encoding;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// A search of the comments gives no more than this.
const MOST_FOUND: usize = 30;

/// Who has made an entry about a student.
fn markers_of(row: &StudentGrade) -> BTreeSet<&str> {
    // The page gives this key to a comment for all who share a diagnosis, whose work the marker has not read.
    let opinions =
        row.grade.assessment.opinions.iter().filter(|(key, _)| !key.starts_with("note:all-"));
    opinions
        .flat_map(|(_, all)| all)
        .filter(|it| !it.is_from_a_sheet())
        .map(|it| &*it.marker)
        .collect()
}

/// One student's files, not yet read. That is slow, so it is done while other markers use the [`Editor`].
pub struct FilesToShow {
    record: Record,
    encoding: Encoding,
    names: NameFilter,
}

impl FilesToShow {
    pub fn read(&self, results: &Results) -> Value {
        json!(listings(&work_to_show(results, &self.record), self.encoding, &self.names, |_| true))
    }
}

/// One student's marks and entries. Their files are left out if the page has `seen` that work already.
pub fn student(
    editor: &mut Editor,
    marker: &str,
    (student, go): (Option<&str>, Go),
    seen: Option<&str>,
    hides_names: bool,
) -> Result<(Value, Option<FilesToShow>)> {
    editor.catch_up()?;
    let marker = marker_id(marker);
    let at = editor.choose(&marker, student, go)?;
    editor.grades.refresh(at);
    let (grades, row) = (&editor.grades, &editor.grades.rows[at]);
    let (record, evaluation, scheme) = (&row.record, &row.record.evaluation, &grades.scheme);
    let team: Vec<_> = editor.team(at).into_iter().map(|at| &grades.rows[at]).collect();
    let mut names = NameFilter::default();
    for member in team.iter().filter(|_| hides_names) {
        names.add(&member.record.student, &member.record.person);
    }
    let hidden = |text: &str| names.hide(text);

    let digest = record.provenance.as_ref().map(|provenance| &*provenance.work);
    let failed = evaluation
        .checks
        .iter()
        .filter(|it| it.failure.is_some() && folded_under(evaluation, it).is_none());
    let failed = failed.map(|check| {
            let diagnosis = check.failure.as_ref().and_then(|it| it.diagnosis.as_ref()).map(|it| &it.name);
            let is_folded = |it: &&_| folded_under(evaluation, it).is_some_and(|root| root.id == check.id);
            let folded = evaluation.checks.iter().filter(is_folded).map(|it| it.max_score - it.score);
            json!({
                "title": check.title, "lost": rounded(check.max_score - check.score + folded.clone().sum::<f64>()), "folded": folded.count(), "text": explanation(check, Detail::Full).as_deref().map(hidden),
                "question": check.failure.as_ref().and_then(|it| it.question.as_ref()),
                "diagnosis": diagnosis, "sharedBy": diagnosis.map(|name| editor.diagnosed(name).count()),
            })
        });
    let assessment = &row.grade.assessment;
    let parts = scheme.parts.iter().enumerate().map(|(at, part)| {
        let is_quiz = part.name == QUIZ_PART;
        json!({
            "name": part.name, "most": row.facts.hurdles_out_of.get(&part.name).unwrap_or(&part.points),
            "mark": assessment.marks[at].as_ref().map(|it| rounded(it.value)), "byRubric": assessment.by_rubric[at],
            "isHurdle": part.threshold.is_some(), "criteria": Vec::from_iter(scheme.rubric.criteria_of(&part.name)),
            "quizzes": is_quiz.then(|| grades.results.quiz_keys(&record.student)),
        })
    });
    let comments =
        comment_ids(row).filter_map(|id| Some((id, comment_json(&scheme.comments.get(id)?))));
    let own = (0..grades.rows.len()).filter(|at| editor.is_for(&marker, *at));
    let view = json!({
        "assignment": grades.assignment, "me": marker, "markers": editor.shares.markers,
        "id": record.student, "name": row.name(), "number": at + 1, "count": grades.rows.len(),
        "left": own.filter(|at| is_unmarked(&grades.rows[*at])).count(),
        "teammates": team.len() - 1, "marker": editor.shares.marker_of(at), "isUnmarked": is_unmarked(row),
        "status": evaluation.status, "problem": evaluation.problem.as_deref().map(hidden),
        "attention": row.attention.iter().map(|it| hidden(it)).collect::<Vec<_>>(),
        "summary": summary(grades, row), "work": digest, "failed": Value::from_iter(failed),
        "parts": Value::from_iter(parts), "opinions": row.grade.assessment.opinions,
        "comments": comments.collect::<Value>(), "lacksReport": lacks_report(grades, row),
    });
    let files = || FilesToShow { record: record.clone(), encoding: grades.course.encoding, names };
    Ok((view, (seen.is_none() || seen != digest).then(files)))
}

/// The comments that have some words in them, with how many students have each. One that has just those words is first.
pub fn comments(editor: &mut Editor, wanted: &str) -> Result<Value> {
    editor.catch_up()?;
    let comments = &editor.grades.scheme.comments;
    let same = comments.with_words(wanted);
    let same_ids = same.as_ref().map(|it| it.ids);
    let others = comments.search(wanted).filter(|it| Some(it.ids) != same_ids);
    let mut all = same.into_iter().chain(others);
    let found: Vec<_> = all.by_ref().take(MOST_FOUND).collect();
    let counted = found.iter().zip(editor.count_students(&found)).map(|(shared, students)| {
        let mut json = comment_json(shared);
        json["students"] = students.into();
        json
    });
    Ok(
        json!({"found": Value::from_iter(counted), "firstIsSame": same_ids.is_some(), "hasMore": all.next().is_some()}),
    )
}

fn comment_json(shared: &SharedComment) -> Value {
    let views = shared
        .views
        .iter()
        .map(|it| json!({"marker": it.opinion.marker, "points": it.comment.points}));
    json!({
        "id": shared.views[0].id, "text": shared.comment().text, "points": shared.comment().points,
        "dispute": shared.is_disputed().then(|| Value::from_iter(views)),
    })
}

/// Everybody's marks, read afresh, and how each marker is getting on.
pub fn class(editor: &mut Editor) -> Result<Value> {
    editor.reload()?;
    let (Grades { rows, notices, .. }, shares) = (&editor.grades, &editor.shares);
    // For each marker: the size of their share, how much of it is left, and the points that they gave.
    let mut tallies = BTreeMap::<&str, (usize, usize, Vec<f64>)>::new();
    for (at, row) in rows.iter().enumerate() {
        if let Some(tally) = shares.marker_of(at).map(|it| tallies.entry(it).or_default()) {
            (tally.0, tally.1) = (tally.0 + 1, tally.1 + usize::from(is_unmarked(row)));
        }
        let parts = editor
            .grades
            .scheme
            .parts
            .iter()
            .zip(&row.grade.assessment.marks)
            .filter(|(part, _)| part.threshold.is_none());
        let given = parts
            .flat_map(|(_, mark)| mark)
            .fold(row.grade.assessment.comment_points(), |sum, it| sum + it.value);
        for marker in markers_of(row) {
            tallies.entry(marker).or_default().2.extend((!is_unmarked(row)).then_some(given));
        }
    }
    let markers = tallies.iter().map(|(name, (share, left, given))| {
        let mean =
            (!given.is_empty()).then(|| rounded(given.iter().sum::<f64>() / given.len() as f64));
        json!({"name": name, "share": share, "left": left, "marked": given.len(), "mean": mean})
    });
    let students = rows.iter().enumerate().map(|(at, row)| {
            json!({
                "id": row.record.student, "name": row.name(), "email": row.record.person.email, "marker": shares.marker_of(at), "markedBy": markers_of(row),
                "isUnmarked": is_unmarked(row), "isDisputed": row.grade.assessment.is_disputed(), "score": row.grade.mark,
            })
        });
    Ok(
        json!({"markers": Value::from_iter(markers), "students": Value::from_iter(students), "notices": notices}),
    )
}

/// What the linters find in a student's work, for the marking page.
pub fn lints(results: &Results, student: &str, autograder: &Autograder) -> Result<Value> {
    let provenance = known(results, student)?.provenance;
    Ok(json!(
        provenance
            .map(|it| results.lint(student, &it, autograder))
            .transpose()?
            .unwrap_or_default()
    ))
}

/// All of one of a student's files.
pub fn file(results: &Results, student: &str, path: &str) -> Result<Vec<u8>> {
    let Work { mut sources, cases, mut reports } = work_to_show(results, &known(results, student)?);
    let text = sources.remove(path).or(cases.filter(|_| path == ludus_student::CASES_FILE));
    text.map(String::into_bytes).or(reports.remove(path)).context("there is no such file")
}

/// The work that was marked, or else all the code that was sent.
fn work_to_show(results: &Results, record: &Record) -> Work {
    let unmarked = || Work { sources: results.unchecked_sources(record), ..Work::default() };
    results.work_in(record).unwrap_or_else(unmarked)
}

fn known(results: &Results, student: &str) -> Result<Record> {
    results.record(&safe_id(student))?.context("there is no such student")
}
