//! Reading the class, its deadlines and its attempts.

use super::assignment::Assignment;
use super::replies::{Dates, Mapping, Participant, Submission, files, time};
use crate::api::{Group, RemoteAttempt, RemoteStudent, Sender, UserId, unless_refused};
use crate::systems::moodle::html::unescaped;
use anyhow::{Result, bail};
use jiff::Timestamp;
use ludus_course::{Key, Person, State};
use serde_json::json;
use std::collections::HashMap;

/// The system of the API's ids. A download and a worksheet have participant numbers instead.
const USER: &str = "moodle-user";

pub(super) fn students(moodle: &Assignment) -> Result<Vec<RemoteStudent>> {
    let arguments = json!({ "assignid": moodle.settings.id, "groupid": 0, "filter": "", "includeenrolments": 0 });
    let participants: Vec<Participant> =
        moodle.client.get("mod_assign_list_participants", arguments)?;
    // A teacher who may not reveal identities may not read these.
    let mappings = unless_refused(moodle.rows::<Mapping>("mod_assign_get_user_mappings", None))?;
    let numbers: HashMap<UserId, i64> =
        mappings.into_iter().flatten().map(|it| (it.userid, it.id)).collect();

    let student = |it: Participant| {
        let number = it.recordid.filter(|number| *number > 0).or(numbers.get(&it.id).copied());
        let logins =
            [it.username, it.idnumber].into_iter().flatten().filter(|login| !login.is_empty());
        RemoteStudent {
            id: it.id,
            key: Key::new(USER, &it.id.to_string()),
            person: Person {
                name: (!moodle.summary.is_anonymous).then_some(it.fullname),
                email: it.email.filter(|email| !email.is_empty()),
                participant: number.map(|number| number.to_string()),
                ..Person::default()
            },
            aliases: logins.map(|login| Key::new(Key::LOGIN, &login)).collect(),
            group: it.groupid.filter(|_| moodle.summary.has_groups).map(|id| Group {
                id,
                name: it.groupname.map_or(format!("Group {id}"), |name| unescaped(&name)),
            }),
        }
    };
    Ok(participants.into_iter().filter(|it| !it.suspended).map(student).collect())
}

/// Only this one call for each student shows their overrides, and it leaves out their extension.
pub(super) fn deadline(moodle: &Assignment, student: UserId) -> Result<Option<Timestamp>> {
    let arguments = json!({ "assignid": moodle.settings.id, "userid": student });
    let Dates { duedate } = moodle.client.get("mod_assign_get_participant", arguments)?;
    Ok(time(duedate).max(moodle.extension(student)?))
}

pub(super) fn attempts(
    moodle: &Assignment,
    since: Option<Timestamp>,
) -> Result<Vec<RemoteAttempt>> {
    let rows =
        moodle.rows::<Submission>("mod_assign_get_submissions", since.map(Timestamp::as_second))?;
    // A group's files are on a row that is no user's. Each member has an empty row too.
    let rows = rows.filter(|row| (row.userid == 0) == moodle.summary.has_groups);
    rows.map(attempt).collect()
}

pub(super) fn earlier_attempts(moodle: &Assignment, student: UserId) -> Result<Vec<RemoteAttempt>> {
    let earlier = moodle.status(student)?.previousattempts.into_iter().rev();
    earlier.filter_map(|it| it.submission).map(attempt).collect()
}

fn attempt(row: Submission) -> Result<RemoteAttempt> {
    let files = files(&row.plugins);
    let state = match &*row.status {
        "submitted" => State::Submitted,
        "draft" if !files.is_empty() => State::Draft,
        "draft" | "new" | "reopened" => State::Nothing,
        _ => bail!("Moodle has a submission whose status Ludus doesn't know"),
    };
    Ok(RemoteAttempt {
        sender: match (row.userid, row.groupid) {
            (0, 0) => Sender::Ungrouped,
            (0, group) => Sender::Group(group),
            (user, _) => Sender::Student(user),
        },
        number: row.attemptnumber,
        hides_earlier: row.attemptnumber > 0,
        time: time(row.timemodified).unwrap_or_default(),
        state,
        files,
        thread: row.plugins.iter().any(|plugin| plugin.kind == "comments").then_some(row.id),
    })
}
