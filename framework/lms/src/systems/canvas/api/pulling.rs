//! Reading the class and its attempts.

use super::assignment::Assignment;
use super::client::Fields;
use super::replies::{self, Attachment, Submission, User, Version};
use crate::api::{Group, RemoteAttempt, RemoteFile, RemoteStudent, Sender, UserId};
use anyhow::Result;
use jiff::Timestamp;
use ludus_course::{Key, Person, State};
use std::collections::HashMap;

/// Those who are enrolled, and have a submission. That leaves out the "Test Student", and those who
/// were not given the assignment.
pub(super) fn students(canvas: &Assignment) -> Result<Vec<RemoteStudent>> {
    let query = [("enrollment_type[]", "student"), ("include[]", "email")];
    let users: Vec<User> = canvas.client.list(&format!("{}/users", canvas.course), &query)?;
    let rows = submissions(canvas, &format!("{}/submissions", canvas.path), &[])?;
    let mut aliases: HashMap<UserId, Option<String>> =
        rows.into_iter().map(|row| (row.user_id, row.anonymous_id)).collect();
    let mut groups = groups(canvas)?;

    let student = |user: User| {
        let (id, alias) = (user.id.to_string(), aliases.remove(&user.id)?);
        let mut aliases: Vec<Key> =
            alias.iter().map(|alias| Key::exact(Key::ANONYMOUS, alias)).collect();
        let person = if canvas.summary.is_anonymous {
            Person { canvas_id: alias, ..Person::default() }
        } else {
            aliases.extend(user.sis_user_id.map(|number| Key::new(Key::LOGIN, &number)));
            let User { name, email, login_id, .. } = user;
            Person {
                name,
                email,
                login: login_id,
                canvas_id: Some(id.clone()),
                ..Person::default()
            }
        };
        Some(RemoteStudent {
            id: user.id,
            key: Key::new(Key::CANVAS, &id),
            person,
            aliases,
            group: groups.remove(&user.id),
        })
    };
    Ok(users.into_iter().filter_map(student).collect())
}

fn groups(canvas: &Assignment) -> Result<HashMap<UserId, Group>> {
    let mut by_member = HashMap::new();
    if let Some(category) = canvas.settings.group_category_id {
        for replies::Group { id, name } in
            canvas.client.list(&format!("/group_categories/{category}/groups"), &[])?
        {
            let members: Vec<User> = canvas.client.list(&format!("/groups/{id}/users"), &[])?;
            by_member
                .extend(members.iter().map(|member| (member.id, Group { id, name: name.clone() })));
        }
    }
    Ok(by_member)
}

/// Canvas gives each member of a group their own copy of its attempts.
pub(super) fn attempts(
    canvas: &Assignment,
    since: Option<Timestamp>,
) -> Result<Vec<RemoteAttempt>> {
    let (id, since) = (canvas.settings.id.to_string(), since.map(|since| format!("{since:.0}")));
    let mut query = vec![
        ("student_ids[]", "all"),
        ("assignment_ids[]", &id),
        ("include[]", "submission_history"),
    ];
    query.extend(since.as_deref().map(|since| ("submitted_since", since)));
    let rows = submissions(canvas, &format!("{}/students/submissions", canvas.course), &query)?;

    let mut attempts = Vec::new();
    for Submission { user_id, submission_history, .. } in rows {
        attempts
            .extend(submission_history.into_iter().filter_map(|version| attempt(user_id, version)));
    }
    attempts.sort_by_key(|attempt| (attempt.sender, attempt.number));
    Ok(attempts)
}

fn submissions(canvas: &Assignment, path: &str, query: Fields) -> Result<Vec<Submission>> {
    let rows: Vec<Submission> = canvas.client.list(path, query)?;
    canvas.deadlines.borrow_mut().extend(rows.iter().map(|row| (row.user_id, row.cached_due_date)));
    Ok(rows)
}

fn attempt(student: UserId, version: Version) -> Option<RemoteAttempt> {
    let file = |file: Attachment| RemoteFile {
        path: file.display_name.replace('/', "_"),
        size: file.size.unwrap_or_default(),
        url: file.url.unwrap_or_default(),
        version: file.id.to_string(),
    };
    Some(RemoteAttempt {
        sender: Sender::Student(student),
        number: version.attempt.unwrap_or_default(),
        hides_earlier: false,
        time: version.submitted_at?,
        state: State::Submitted,
        files: version.attachments.into_iter().flatten().map(file).collect(),
        thread: None,
    })
}
