//! The functions that change nothing.

use super::changing::readers_of_comments;
use crate::exchange::Request;
use crate::{Attempt, Grade, School, Student, TEACHER};
use jiff::Timestamp;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub(super) fn call(
    school: &School,
    function: &str,
    request: &mut Request,
) -> Result<Value, String> {
    let (settings, active) =
        (&school.settings, || school.students.iter().filter(|(_, it)| !it.is_suspended));
    let rows = |request: &mut Request, name: &str, rows: Vec<Value>| {
        request.expect(&[("assignmentids[0]", "5")])?;
        Ok(json!({ "assignments": [{ "assignmentid": 5, name: rows }], "warnings": [] }))
    };
    let since = |request: &mut Request| request.need::<i64>("since").unwrap_or(0);
    let user = |request: &mut Request| {
        request.expect(&[("assignid", "5")]).and(request.need::<u64>("userid"))
    };
    match function {
        "core_webservice_get_site_info" => {
            let features =
                [("usecomments", settings.lacks_comments), ("messaging", settings.lacks_messages)];
            let features =
                features.map(|(name, lacks)| json!({ "name": name, "value": u8::from(!lacks) }));
            Ok(json!({ "userid": TEACHER, "advancedfeatures": features }))
        }
        "core_course_get_course_module" => {
            request.expect(&[("cmid", "12")])?;
            Ok(
                json!({ "cm": { "id": 12, "course": 2, "modname": "assign", "instance": 5, "advancedgrading": [{ "method": null }] } }),
            )
        }
        "mod_assign_get_assignments" => {
            request.expect(&[("courseids[0]", "2"), ("includenotenrolledcourses", "1")])?;
            Ok(
                json!({ "courses": [{ "fullname": "Samples &amp; examples", "assignments": [assignment(school)] }] }),
            )
        }
        "mod_assign_list_participants" => {
            request.expect(&[
                ("assignid", "5"),
                ("groupid", "0"),
                ("filter", ""),
                ("includeenrolments", "0"),
            ])?;
            Ok(active().map(|(id, student)| participant(school, *id, student)).collect())
        }
        "mod_assign_get_participant" => {
            let student = &school.students[&user(request)?];
            Ok(json!({ "duedate": seconds(student.own_due.unwrap_or(settings.due)) }))
        }
        "mod_assign_get_user_mappings" => rows(
            request,
            "mappings",
            active().map(|(id, _)| json!({ "id": id + 100, "userid": id })).collect(),
        ),
        "mod_assign_get_user_flags" => {
            let flags = active()
                .map(|(id, it)| json!({ "userid": id, "extensionduedate": seconds(it.extension) }));
            rows(request, "userflags", flags.collect())
        }
        "mod_assign_get_submissions" => {
            let since = since(request);
            rows(request, "submissions", submissions(school, since))
        }
        "mod_assign_get_grades" => {
            let since = since(request);
            let marked = school.students.iter().filter(|(_, student)| !student.grades.is_empty());
            let latest = marked.filter_map(|(id, student)| {
                Some((*id, student.grades.get_key_value(&school.attempt_number(*id))?))
            });
            let changed = latest.filter(|(_, (_, it))| it.saved.as_second() >= since);
            rows(
                request,
                "grades",
                changed.map(|(id, (number, it))| grade(id, *number, it)).collect(),
            )
        }
        "mod_assign_get_submission_status" => {
            let is_raw = request
                .expect(&[("moodlewssettingraw", "1"), ("moodlewssettingfileurl", "0")])
                .is_ok();
            Ok(status(school, user(request)?, is_raw))
        }
        "gradereport_user_get_grade_items" => {
            let student = &school.students
                [&request.expect(&[("courseid", "2")]).and(request.need::<u64>("userid"))?];
            Ok(
                json!({ "usergrades": [{ "gradeitems": [{ "cmid": 12, "itemnumber": 0, "gradeislocked": student.is_locked }] }] }),
            )
        }
        "core_comment_get_comments" => {
            let (reader, page) = (
                readers_of_comments(school, request, |name| name.into())?[0],
                request.need::<usize>("page")?,
            );
            let comments = school.students[&reader].comments.iter().rev().skip(page * 2).take(2);
            Ok(
                json!({ "comments": comments.map(|text| json!({ "content": text })).collect::<Value>() }),
            )
        }
        "core_message_get_messages" => {
            request.expect(&[("useridfrom", "3"), ("type", "conversations"), ("read", "2")])?;
            let messages = school.students[&request.need("useridto")?]
                .messages
                .iter()
                .rev()
                .take(request.need("limitnum")?);
            Ok(
                json!({ "messages": messages.map(|text| json!({ "text": text })).collect::<Value>() }),
            )
        }
        _ => Err(format!("there is no function {function}")),
    }
}

fn seconds(time: Option<Timestamp>) -> i64 {
    time.map_or(0, Timestamp::as_second)
}

fn assignment(school: &School) -> Value {
    let settings = &school.settings;
    let plugins =
        [("assignsubmission", "file"), ("assignfeedback", "comments"), ("assignfeedback", "file")];
    let plugins = plugins.iter().take(if settings.lacks_feedback_types { 1 } else { 3 });
    let configs = plugins.map(|(subtype, plugin)| json!({ "subtype": subtype, "plugin": plugin, "name": "enabled", "value": "1" }));
    json!({
        "id": 5,
        "cmid": 12,
        "course": 2,
        "name": "Lab 2",
        "duedate": seconds(settings.due),
        "grade": settings.points,
        "gradepenalty": u8::from(settings.has_late_penalty),
        "teamsubmission": u8::from(settings.has_groups),
        "submissiondrafts": 0,
        "blindmarking": u8::from(settings.is_anonymous),
        "revealidentities": 0,
        "markingworkflow": u8::from(settings.hides_marks),
        "attemptreopenmethod": if settings.reopens_automatically { "automatic" } else { "manual" },
        "maxattempts": -1,
        "configs": configs.collect::<Value>(),
    })
}

fn participant(school: &School, id: u64, student: &Student) -> Value {
    let mut row = match school.settings.is_anonymous {
        true => {
            json!({ "id": id, "fullname": format!("Participant {}", id + 100), "recordid": id + 100 })
        }
        false => {
            json!({ "id": id, "fullname": student.name, "email": format!("s{id}@example.edu"), "recordid": -1 })
        }
    };
    if let Some(group) = student.group.filter(|_| school.settings.has_groups) {
        (row["groupid"], row["groupname"]) =
            (group.into(), school.groups[&group].replace('&', "&amp;").into());
    }
    row
}

/// Only each sender's latest attempt, even if they are suspended. A group's members each have an empty row.
fn submissions(school: &School, since: i64) -> Vec<Value> {
    let sender = |attempt: &Attempt| attempt.group.ok_or(attempt.members[0]);
    let latest: BTreeMap<_, _> =
        school.attempts.iter().enumerate().map(|(at, it)| (sender(it), at)).collect();
    let mut rows = Vec::new();
    for at in latest.into_values().filter(|at| school.attempts[*at].time.as_second() >= since) {
        let attempt = &school.attempts[at];
        rows.push(submission(school, at));
        for member in attempt.members.iter().filter(|_| attempt.group.is_some()) {
            let mut empty = submission(school, at);
            (empty["userid"], empty["groupid"], empty["plugins"]) =
                ((*member).into(), 0.into(), json!([]));
            rows.push(empty);
        }
    }
    rows
}

fn submission(school: &School, at: usize) -> Value {
    let attempt = &school.attempts[at];
    let mut plugins = vec![files(school, &attempt.files, attempt.time)];
    plugins.extend((!school.settings.lacks_comments).then(|| json!({ "type": "comments" })));
    json!({
        "id": at,
        "userid": if attempt.group.is_some() { 0 } else { attempt.members[0] },
        "groupid": attempt.group.unwrap_or(0),
        "attemptnumber": attempt.number,
        "timemodified": attempt.time.as_second(),
        "status": attempt.status,
        "plugins": plugins,
    })
}

fn files(school: &School, files: &[usize], time: Timestamp) -> Value {
    let file = |at: &usize| {
        let (path, bytes) = &school.files[*at];
        let (folder, name) = path
            .rsplit_once('/')
            .map_or((String::new(), &**path), |(folder, name)| (format!("{folder}/"), name));
        let url = format!("{}/webservice/pluginfile.php/{at}/file", school.root);
        json!({ "filepath": format!("/{folder}"), "filename": name, "filesize": bytes.len(), "fileurl": url, "timemodified": time.as_second() })
    };
    json!({ "type": "file", "fileareas": [{ "files": files.iter().map(file).collect::<Value>() }] })
}

fn grade(id: u64, number: u32, grade: &Grade) -> Value {
    let mark = format!("{:.5}", grade.mark.unwrap_or(-1.0));
    json!({ "userid": id, "attemptnumber": number, "timemodified": grade.saved.as_second(), "grader": grade.grader, "grade": mark })
}

/// Under a workflow, it hides the feedback from teachers too. Unless asked, it passes a comment through filters.
fn status(school: &School, id: u64, is_raw: bool) -> Value {
    let (student, latest) = (&school.students[&id], school.attempt_number(id));
    let plugins = |it: &Grade| {
        let text = if is_raw {
            it.feedback.clone()
        } else {
            format!("<div class=\"filtered\">{}</div>", it.feedback)
        };
        json!([{ "type": "comments", "editorfields": [{ "text": text, "format": 1 }] }, files(school, &it.files, it.saved)])
    };
    let earlier = |(at, attempt): (usize, &Attempt)| {
        let marked = student.grades.get(&attempt.number);
        let (grade, plugins) =
            (marked.map(|it| grade(id, attempt.number, it)), marked.map_or(json!([]), plugins));
        json!({ "submission": submission(school, at), "grade": grade, "feedbackplugins": plugins })
    };
    let mut earlier: Vec<Value> =
        school.attempts_of(id).filter(|(_, it)| it.number < latest).map(earlier).collect();
    earlier.reverse();
    let state = Some(&*student.workflow).filter(|state| !state.is_empty()).unwrap_or("notmarked");
    let shown =
        student.grades.get(&latest).filter(|_| !school.settings.hides_marks || state == "released");
    json!({
        "lastattempt": { "gradingstatus": state },
        "feedback": shown.map(|it| json!({ "grade": grade(id, latest, it), "plugins": plugins(it) })),
        "previousattempts": earlier,
    })
}
