//! Canvas's REST API, as its documentation and source describe it.

use crate::exchange::{Reply, Request};
use crate::{Attempt, School, Student};
use jiff::Timestamp;
use serde_json::{Value, json};

const MOST_PER_PAGE: usize = 100;

/// Canvas itself skips a parameter that it doesn't know. Here that is status 400.
pub(crate) fn answer(school: &mut School, request: &mut Request) -> Reply {
    if request.bearer.as_ref() != Some(&school.token) {
        let reply =
            Reply::json(401, &json!({ "errors": [{ "message": "Invalid access token." }] }));
        return reply.with("www-authenticate", "Bearer realm=\"canvas-lms\"");
    }
    let reply = route(school, request).and_then(|reply| request.finish().map(|()| reply));
    reply.unwrap_or_else(|message| Reply::json(400, &json!({ "error": message })))
}

fn route(school: &mut School, request: &mut Request) -> Result<Reply, String> {
    let (method, path) = (request.method.clone(), request.path.replacen("/api/v1", "", 1));
    let path = path.replacen("/courses/2/assignments/5", "/A", 1);
    let id = |text: &str| {
        text.trim_start_matches("anon").parse::<u64>().map_err(|error| error.to_string())
    };
    let ok = |value: Value| Ok(Reply::json(200, &value));
    let active = || school.students.iter().filter(|(_, student)| !student.is_suspended);
    match (&*method, &path.split('/').collect::<Vec<_>>()[1..]) {
        ("GET", ["courses", "2"]) => ok(json!({ "id": 2, "name": "Samples & examples" })),
        ("GET", ["A"]) => {
            request.take("override_assignment_dates");
            ok(assignment(school))
        }
        ("GET", ["courses", "2", "late_policy"]) if school.settings.has_late_penalty => {
            ok(json!({ "late_policy": { "late_submission_deduction_enabled": true } }))
        }
        ("GET", ["courses", "2", "users" | "search_users"]) => {
            request.expect(&[("enrollment_type[]", "student")])?;
            let has_email = request.take("include[]").is_some_and(|what| what == "email");
            page(school, request, active().collect(), |(id, student)| user(*id, student, has_email))
        }
        ("GET", ["group_categories", "4", "groups"]) => page(
            school,
            request,
            school.groups.iter().collect(),
            |(id, name)| json!({ "id": id, "name": name }),
        ),
        ("GET", ["groups", group, "users"]) => {
            let members = active().filter(|(_, student)| student.group == id(group).ok());
            page(school, request, members.collect(), |(id, student)| user(*id, student, false))
        }
        ("GET", ["A", "submissions"]) => submissions(school, request),
        ("GET", ["courses", "2", "students", "submissions"]) => {
            request.expect(&[("student_ids[]", "all"), ("assignment_ids[]", "5")])?;
            submissions(school, request)
        }
        ("GET", ["A", "submissions", user]) => {
            ok(submission(school, id(user)?, &request.take_all("include[]")))
        }
        ("PUT", ["A", "submissions", user]) if !school.settings.is_anonymous => {
            ok(update(school, id(user)?, request)?)
        }
        ("PUT", ["A", "anonymous_submissions", alias]) => {
            ok(update(school, id(alias)? - 100, request)?)
        }
        ("POST", ["A", "submissions", _, "comments", "files"]) => {
            request.take("content_type");
            request.need::<String>("name").and(request.need::<u64>("size"))?;
            ok(
                json!({ "upload_url": format!("{}/upload", school.file_store), "upload_params": { "key": "a/b", "Policy": "signed" } }),
            )
        }
        ("GET", ["files", file, "create_success"]) => {
            school.drafts.push(vec![id(file)? as usize]);
            ok(json!({ "id": id(file)? }))
        }
        ("GET", ["files", file, "download"]) => {
            request.expect(&[("verifier", "v")])?;
            Ok(Reply::of(302, "")
                .with("location", format!("{}/{file}?signature=s", school.file_store)))
        }
        ("GET", ["conversations"]) => {
            request.expect(&[("scope", "sent")])?;
            let messages = &school.students
                [&id(request.need::<String>("filter[]")?.trim_start_matches("user_"))?]
                .messages;
            page(
                school,
                request,
                messages.iter().collect(),
                |text| json!({ "id": 1, "subject": text.lines().next() }),
            )
        }
        ("POST", ["conversations"]) => {
            request.expect(&[("context_code", "course_2"), ("force_new", "true")])?;
            let (subject, body): (String, String) =
                (request.need("subject")?, request.need("body")?);
            school
                .student(request.need("recipients[]")?)
                .messages
                .push(format!("{subject}\n{body}"));
            Ok(Reply::json(201, &json!([{ "id": 1, "subject": subject }])))
        }
        _ => {
            request.fields.clear();
            Ok(Reply::json(
                404,
                &json!({ "errors": [{ "message": "The specified resource does not exist." }] }),
            ))
        }
    }
}

/// One page of a list. Its links have no `last`, and number the pages in a way that can't be guessed.
fn page<T>(
    school: &School,
    request: &mut Request,
    items: Vec<T>,
    show: impl Fn(T) -> Value,
) -> Result<Reply, String> {
    let size = request.need("per_page").unwrap_or(10).min(MOST_PER_PAGE);
    let start = request.take("page").map_or(Ok(0), |page| {
        page.trim_start_matches("bookmark:").parse().map_err(|_| "bad page")
    })?;
    let query: Vec<&str> =
        request.query.split('&').filter(|field| !field.starts_with("page=")).collect();
    let link = |start, relation| {
        format!(
            "<{}{}?{}&page=bookmark:{start}>; rel=\"{relation}\"",
            school.root,
            request.path,
            query.join("&")
        )
    };
    let mut links = vec![link(start, "current"), link(0, "first")];
    links.extend((start + size < items.len()).then(|| link(start + size, "next")));
    let items: Value = items.into_iter().skip(start).take(size).map(show).collect();
    Ok(Reply::json(200, &items).with("link", links.join(",")))
}

fn assignment(school: &School) -> Value {
    let settings = &school.settings;
    json!({
        "id": 5,
        "course_id": 2,
        "name": "Lab 2",
        "due_at": settings.due,
        "points_possible": settings.points.abs(),
        "grading_type": if settings.points < 0.0 { "pass_fail" } else { "points" },
        "submission_types": ["online_upload"],
        "group_category_id": settings.has_groups.then_some(4),
        "grade_group_students_individually": settings.grades_individually,
        "post_manually": settings.hides_marks || settings.is_anonymous,
        "anonymize_students": settings.is_anonymous,
    })
}

fn user(id: u64, student: &Student, has_email: bool) -> Value {
    json!({ "id": id, "name": student.name, "email": has_email.then(|| format!("s{id}@example.edu")) })
}

/// A row for everybody, even if they are suspended or have sent nothing.
fn submissions(school: &School, request: &mut Request) -> Result<Reply, String> {
    let (include, since) =
        (request.take_all("include[]"), request.need::<Timestamp>("submitted_since").ok());
    let mut ids: Vec<u64> = match since {
        Some(since) => school
            .attempts
            .iter()
            .filter(|it| it.time > since)
            .flat_map(|it| it.members.clone())
            .collect(),
        None => school.students.keys().copied().collect(),
    };
    ids.sort_unstable();
    ids.dedup();
    page(school, request, ids, |id| submission(school, id, &include))
}

fn submission(school: &School, id: u64, include: &[String]) -> Value {
    let (student, mark) = (&school.students[&id], school.mark_of(id));
    let mut row = json!({
        "id": id + 1_000,
        "assignment_id": 5,
        "user_id": id,
        "anonymous_id": format!("anon{}", id + 100),
        "cached_due_date": school.due_for(id),
        "entered_score": mark,
        "score": mark.map(|mark| mark * (1.0 - school.penalty_of(id))),
        "grader_id": student.grades.get(&0).map(|grade| grade.grader).filter(|grader| *grader > 0),
        "excused": student.is_locked,
        "posted_at": student.is_posted.then(|| school.now()),
    });
    if include.iter().any(|what| what == "submission_comments") {
        row["submission_comments"] =
            student.comments.iter().map(|text| json!({ "comment": text })).collect();
    }
    if include.iter().any(|what| what == "submission_history") {
        let unsubmitted = json!({ "attempt": null, "submitted_at": null });
        let versions: Vec<Value> =
            school.attempts_of(id).map(|(_, attempt)| version(school, attempt)).collect();
        row["submission_history"] =
            if versions.is_empty() { json!([unsubmitted]) } else { versions.into() };
    }
    row
}

/// A name that the student has used before gets a number.
fn version(school: &School, attempt: &Attempt) -> Value {
    let attachment = |at: &usize| {
        let (name, bytes) = &school.files[*at];
        let name = if attempt.number == 0 {
            name.clone()
        } else {
            name.replacen('.', &format!("-{}.", attempt.number), 1)
        };
        json!({ "id": at, "display_name": name, "size": bytes.len(), "url": format!("{}/files/{at}/download?verifier=v", school.root) })
    };
    let attachments: Value = attempt.files.iter().map(attachment).collect();
    json!({ "attempt": attempt.number + 1, "submitted_at": attempt.time, "attachments": attachments })
}

/// A mark goes to the whole group, a comment is always added, and either posts the student's grade.
fn update(school: &mut School, id: u64, request: &mut Request) -> Result<Value, String> {
    let (mark, lateness) = (
        request.need::<f64>("submission[posted_grade]").ok(),
        request.take("submission[late_policy_status]"),
    );
    request.take("prefer_points_over_scheme");
    let is_posted = !school.settings.hides_marks && !school.settings.is_anonymous;
    let team = if school.settings.grades_individually || mark.is_none() {
        vec![id]
    } else {
        school.team_of(id)
    };
    for member in team {
        school.student(member).is_posted |= is_posted;
        school.student(member).is_never_late |= lateness.as_deref() == Some("none");
        if mark.is_some() {
            school.mark(member, mark);
        }
    }
    school.student(id).comments.extend(request.take("comment[text_comment]"));
    for file in request.take_all("comment[file_ids][]") {
        let file = file
            .parse()
            .ok()
            .filter(|file| school.drafts.contains(&vec![*file]))
            .ok_or("that file was not confirmed")?;
        school.student(id).grades.entry(0).or_default().files.push(file);
    }
    Ok(submission(school, id, &[]))
}
