//! The functions that change something.

use crate::School;
use crate::exchange::Request;
use serde_json::{Value, json};

pub(super) fn upload(school: &mut School, request: &mut Request) -> Result<Value, String> {
    let (name, bytes) = request.file.take().ok_or("there is no file")?;
    let (folder, mut draft) =
        (request.need::<String>("filepath")?, request.need::<usize>("itemid")?);
    let file = school.store(format!("{folder}{name}").trim_start_matches('/'), &bytes);
    if draft == 0 {
        school.drafts.push(Vec::new());
        draft = school.drafts.len();
    }
    school.drafts[draft - 1].push(file);
    Ok(json!([{ "itemid": draft }]))
}

/// The reply is `null` whether or not anything is saved. The comment and the files replace the old ones.
pub(super) fn save_grade(school: &mut School, request: &mut Request) -> Result<Value, String> {
    request.expect(&[
        ("assignmentid", "5"),
        ("applytoall", "0"),
        ("grades[0][attemptnumber]", "-1"),
        ("grades[0][addattempt]", "0"),
    ])?;
    let (id, mark): (u64, f64) =
        (request.need("grades[0][userid]")?, request.need("grades[0][grade]")?);
    let state = request.need("grades[0][workflowstate]")?;
    let (mut comment, mut files) = (String::new(), None);
    if !school.settings.lacks_feedback_types {
        request.expect(&[("grades[0][plugindata][assignfeedbackcomments_editor][format]", "1")])?;
        comment = request.need("grades[0][plugindata][assignfeedbackcomments_editor][text]")?;
        files = request
            .need::<usize>("grades[0][plugindata][files_filemanager]")
            .ok()
            .map(|draft| school.drafts[draft - 1].clone());
    }
    if mark <= school.settings.points && !school.student(id).is_locked {
        school.student(id).workflow = state;
        let grade = school.mark(id, Some(mark).filter(|mark| *mark >= 0.0));
        (grade.feedback, grade.files) = (comment, files.unwrap_or(grade.files.clone()));
        if school.settings.reopens_automatically {
            school.reopen(id);
        }
    }
    Ok(Value::Null)
}

pub(super) fn add_comment(school: &mut School, request: &mut Request) -> Result<Value, String> {
    let readers = readers_of_comments(school, request, |name| format!("comments[0][{name}]"))?;
    let text: String = request.need("comments[0][content]")?;
    readers.into_iter().for_each(|reader| school.student(reader).comments.push(text.clone()));
    Ok(json!([{ "id": 1 }]))
}

/// Those who can read the comments on the submission that a request names.
pub(super) fn readers_of_comments(
    school: &School,
    request: &mut Request,
    field: fn(&str) -> String,
) -> Result<Vec<u64>, String> {
    if school.settings.lacks_comments {
        return Err("comments are not enabled".into());
    }
    let place = [
        ("contextlevel", "module"),
        ("instanceid", "12"),
        ("component", "assignsubmission_comments"),
        ("area", "submission_comments"),
    ];
    place.iter().try_for_each(|(name, value)| request.expect(&[(&field(name), value)]))?;
    let attempt = &school.attempts[request.need::<usize>(&field("itemid"))?];
    Ok(match attempt.group {
        Some(_) => school
            .students
            .keys()
            .copied()
            .filter(|id| school.group_of(*id) == attempt.group)
            .collect(),
        None => attempt.members.clone(),
    })
}

pub(super) fn send_message(school: &mut School, request: &mut Request) -> Result<Value, String> {
    request.expect(&[("messages[0][textformat]", "1")])?;
    let (id, text): (u64, String) =
        (request.need("messages[0][touserid]")?, request.need("messages[0][text]")?);
    if school.settings.lacks_messages {
        return Err("messaging is disabled".into());
    } else if text.len() > 4_096 {
        return Ok(
            json!([{ "msgid": -1, "errormessage": "The message is longer than the maximum allowed." }]),
        );
    }
    school.student(id).messages.push(text);
    Ok(json!([{ "msgid": 1 }]))
}
