//! Sending feedback and marks. Each request adds a comment, so those that are there are read first.

use super::assignment::Assignment;
use super::replies::Conversation;
use crate::api::{Comment, NewGrade, RemoteGrade, UserId};
use anyhow::Result;
use serde_json::Value;
use ureq::http::Method;

pub(super) fn tell(canvas: &Assignment, student: UserId, comment: &Comment) -> Result<()> {
    let submission = canvas.submission(student)?;
    if comment.is_in(&submission.comments()) {
        return Ok(());
    }
    // A comment would be hidden too, or would post a mark that a teacher has hidden.
    if canvas.posts_manually() || submission.score.is_some() && submission.posted_at.is_none() {
        return message(canvas, student, comment);
    }
    let fields = [("comment[text_comment]", &*comment.text())];
    canvas.client.send::<Value>(Method::PUT, &canvas.submission_path(student), &fields).map(drop)
}

fn message(canvas: &Assignment, student: UserId, comment: &Comment) -> Result<()> {
    let query = [("scope", "sent"), ("filter[]", &format!("user_{student}"))];
    let sent: Vec<Conversation> = canvas.client.list("/conversations", &query)?;
    if sent.iter().filter_map(|it| it.subject.as_ref()).any(|subject| comment.is_in(subject)) {
        return Ok(());
    }
    let title: String = canvas.summary.title.chars().take(150).collect();
    let fields = [
        ("recipients[]", &*student.to_string()),
        ("subject", &format!("Feedback on {title} ({})", comment.reference)),
        ("body", &comment.text()),
        ("context_code", &format!("course_{}", canvas.settings.course_id)),
        ("force_new", "true"),
    ];
    canvas.client.send::<Value>(Method::POST, "/conversations", &fields).map(drop)
}

pub(super) fn grade(canvas: &Assignment, student: UserId) -> Result<RemoteGrade> {
    let submission = canvas.submission(student)?;
    let mark = submission.entered_score.or(submission.score);
    Ok(RemoteGrade {
        mark,
        is_automatic: submission.grader_id.is_none_or(|id| id <= 0),
        is_penalised: submission.score < mark,
        feedback: Some(submission.comments()),
        unreadable_since: None,
        locked_because: (submission.excused == Some(true)).then_some("they are excused in Canvas"),
        hidden_because: submission.posted_at.is_none().then_some("you have not posted the grades"),
    })
}

pub(super) fn set_grade(canvas: &Assignment, student: UserId, grade: &NewGrade) -> Result<()> {
    let (submission, mut path) = (canvas.submission(student)?, canvas.submission_path(student));
    let (mark, text) = (grade.mark.to_string(), grade.comment.text());
    let mut fields =
        vec![("submission[posted_grade]", &*mark), ("prefer_points_over_scheme", "true")];
    fields.extend(grade.is_final.then_some(("submission[late_policy_status]", "none")));
    let (alias, is_new) = (
        submission.anonymous_id.as_ref().filter(|_| canvas.summary.is_anonymous),
        !grade.comment.is_in(&submission.comments()),
    );
    // A file can be uploaded only for a student who is named.
    let upload = || {
        canvas.client.upload(&format!("{path}/comments/files"), NewGrade::PAGE_NAME, &grade.page)
    };
    let page = (is_new && alias.is_none()).then(upload).transpose()?.map(|id| id.to_string());
    fields.extend(is_new.then_some(("comment[text_comment]", &*text)));
    fields.extend(page.as_deref().map(|id| ("comment[file_ids][]", id)));
    if let Some(alias) = alias {
        path = format!("{}/anonymous_submissions/{alias}", canvas.path);
    }
    canvas.client.send::<Value>(Method::PUT, &path, &fields).map(drop)
}
