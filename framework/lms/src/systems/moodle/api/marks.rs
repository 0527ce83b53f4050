//! Reading and setting a mark. Moodle saves it together with a comment and files that replace the old ones.

use super::assignment::Assignment;
use super::replies::{Grade, GradeItem, Gradebook, Plugin, Status, files, time};
use crate::api::{NewGrade, RemoteGrade, UserId, unless_refused};
use crate::systems::moodle::html::{block, html, without_own_blocks};
use anyhow::Result;
use serde_json::{Value, json};
use std::fs;

const HTML: u8 = 1;
const PLAIN_TEXT: u8 = 2;

pub(super) fn grade(moodle: &Assignment, student: UserId) -> Result<RemoteGrade> {
    let (latest, status) = (latest_grade(moodle, student)?, moodle.status(student)?);
    let item = grade_item(moodle, student)?;
    // A reopened attempt has no mark, but the gradebook keeps the one before.
    let earlier = status.previousattempts.iter().filter_map(|it| it.grade.as_ref());
    let shown = status.feedback.iter().filter_map(|it| it.grade.as_ref());
    let marked = latest.iter().chain(earlier).chain(shown).filter(|grade| grade.mark().is_some());
    let mark = marked.max_by_key(|grade| grade.attemptnumber).and_then(Grade::mark);

    let is_unreleased = workflow_state(moodle, &status).is_some_and(|state| state != "released");
    let is_readable = status.feedback.is_some() || !is_unreleased;
    let plugins =
        status.previousattempts.iter().map(|it| &it.feedbackplugins[..]).chain([plugins(&status)]);
    let feedback = plugins.map(|plugins| comment(plugins).0).collect();
    let is_set = |flag: Option<bool>| flag == Some(true);
    Ok(RemoteGrade {
        mark,
        feedback: (is_readable && moodle.settings.has("assignfeedback", "comments"))
            .then_some(feedback),
        unreadable_since: latest
            .filter(|grade| !is_readable && grade.grader > 0)
            .and_then(|grade| time(grade.timemodified)),
        locked_because: match item {
            _ if is_set(item.gradeislocked) => Some("their grade is locked in the gradebook"),
            _ if is_set(item.gradeisoverridden) => {
                Some("their grade is overridden in the gradebook")
            }
            _ => None,
        },
        hidden_because: match item {
            _ if moodle.summary.is_anonymous => {
                Some("marking is anonymous until you reveal the students' identities")
            }
            _ if is_unreleased => Some("the marking workflow is not at \"Released\""),
            _ if is_set(item.gradeishidden) => Some("the grade is hidden in the gradebook"),
            _ => None,
        },
        ..RemoteGrade::default()
    })
}

pub(super) fn set_grade(moodle: &Assignment, student: UserId, grade: &NewGrade) -> Result<()> {
    let status = moodle.status(student)?;
    let mut feedback = json!({});
    if moodle.settings.has("assignfeedback", "comments") {
        let (present, format) = comment(plugins(&status));
        let text = without_own_blocks(&present) + &block(&grade.comment.text());
        feedback["assignfeedbackcomments_editor"] = json!({ "text": text, "format": format });
    }
    if moodle.settings.has("assignfeedback", "file") {
        let mut draft = moodle.client.upload(0, NewGrade::PAGE_NAME, grade.page.as_bytes())?;
        for file in
            files(plugins(&status)).iter().filter(|file| !file.path.ends_with(NewGrade::PAGE_NAME))
        {
            let copy = tempfile::NamedTempFile::new()?;
            moodle.client.download(file, copy.path())?;
            draft = moodle.client.upload(draft, &file.path, &fs::read(copy.path())?)?;
        }
        feedback["files_filemanager"] = draft.into();
    }
    // To release the marks of a workflow is for those whom Moodle allows to.
    let state = match workflow_state(moodle, &status) {
        Some("notmarked" | "inmarking") => "readyforreview",
        state => state.unwrap_or_default(),
    };
    let arguments = json!({
        "assignmentid": moodle.settings.id,
        "applytoall": 0,
        "grades": [{
            "userid": student,
            "grade": grade.mark,
            "attemptnumber": -1,
            "addattempt": 0,
            "workflowstate": state,
            "plugindata": feedback,
        }],
    });
    // The reply is the same whether or not anything was saved.
    moodle.client.post::<Value>("mod_assign_save_grades", arguments).map(drop)
}

/// Moodle lists only a whole class's grades, so each call asks for those that have changed.
fn latest_grade(moodle: &Assignment, student: UserId) -> Result<Option<Grade>> {
    let now = moodle.client.0.time().map_or(0, |now| now.as_second() - 10);
    let changed = moodle.rows::<Grade>("mod_assign_get_grades", Some(moodle.grades_read.get()))?;
    moodle.grades_read.set(now);
    let mut grades = moodle.grades.borrow_mut();
    grades.extend(changed.map(|grade| (grade.userid, grade)));
    Ok(grades.get(&student).cloned())
}

/// What the gradebook says. Without it, a locked grade still shows when it is read back.
fn grade_item(moodle: &Assignment, student: UserId) -> Result<GradeItem> {
    if let Some(known) = moodle.grade_items.borrow().get(&student) {
        return Ok(known.clone());
    }
    let arguments = json!({ "courseid": moodle.settings.course, "userid": student });
    let gradebook = unless_refused(
        moodle.client.get::<Gradebook>("gradereport_user_get_grade_items", arguments),
    )?;
    let mut items = gradebook.into_iter().flat_map(|it| it.usergrades).flat_map(|it| it.gradeitems);
    let item =
        items.find(|item| (item.cmid, item.itemnumber) == (Some(moodle.settings.cmid), Some(0)));
    Ok(moodle.grade_items.borrow_mut().entry(student).or_insert(item.unwrap_or_default()).clone())
}

fn workflow_state<'a>(moodle: &Assignment, status: &'a Status) -> Option<&'a str> {
    let state = status.lastattempt.as_ref().map_or("notmarked", |attempt| &attempt.gradingstatus);
    (moodle.settings.markingworkflow != 0).then_some(state)
}

fn plugins(status: &Status) -> &[Plugin] {
    status.feedback.as_ref().map_or(&[], |feedback| &feedback.plugins)
}

/// The feedback comment, in a format to which HTML can be added, and that format.
fn comment(plugins: &[Plugin]) -> (String, u8) {
    let mut fields = plugins
        .iter()
        .filter(|plugin| plugin.kind == "comments")
        .flat_map(|plugin| &plugin.editorfields);
    match fields.find_map(|field| Some((field.text.as_deref()?, field.format))) {
        None | Some(("", _)) => (String::new(), HTML),
        Some((text, PLAIN_TEXT)) => (html(text), HTML),
        Some((text, format)) => (text.to_string(), format),
    }
}
