//! One assignment in Moodle, and what has been read of it.

use super::client::Client;
use super::replies::{
    self, Courses, Flags, Grade, GradeItem, ModuleReply, PerAssignment, SiteInfo, Status, time,
};
use crate::api::{Location, RemoteAssignment, UserId};
use crate::systems::moodle::html::unescaped;
use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;

pub(super) struct Assignment {
    pub(super) client: Client,
    pub(super) address: String,
    pub(super) settings: replies::Assignment,
    pub(super) summary: RemoteAssignment,
    site_info: OnceCell<SiteInfo>,
    extensions: OnceCell<HashMap<UserId, Timestamp>>,
    /// Each student's latest grade, and the time up to which those have been read.
    pub(super) grades: RefCell<HashMap<UserId, Grade>>,
    pub(super) grades_read: Cell<i64>,
    pub(super) grade_items: RefCell<HashMap<UserId, GradeItem>>,
}

impl Assignment {
    pub(super) fn open(client: Client, location: &Location) -> Result<Assignment> {
        let id = location.page.rsplit('=').next();
        let ModuleReply { cm } =
            client.get("core_course_get_course_module", json!({ "cmid": id }))?;
        ensure!(cm.modname == "assign", "that page is not an assignment's");
        let arguments = json!({ "courseids": [cm.course], "includenotenrolledcourses": 1 });
        let Courses { courses } = client.get("mod_assign_get_assignments", arguments)?;
        let mut found =
            courses.iter().flat_map(|course| course.assignments.iter().map(move |it| (course, it)));
        let (course, settings) = found
            .find(|(_, it)| it.cmid == cm.id)
            .context("the token's owner can't see that assignment")?;
        let has_rubric = cm
            .advancedgrading
            .iter()
            .any(|it| it.method.as_ref().is_some_and(|name| !name.is_empty()));
        let summary = RemoteAssignment {
            title: unescaped(&settings.name),
            course: unescaped(&course.fullname),
            deadline: time(settings.duedate),
            points: match settings.grade {
                _ if has_rubric => Err("it is marked by a rubric or marking guide of Moodle's own"),
                points if points > 0.0 => Ok(points),
                points if points < 0.0 => Err("it is marked on a scale"),
                _ => Err("it takes no grade"),
            },
            is_anonymous: settings.blindmarking != 0 && settings.revealidentities == 0,
            has_groups: settings.teamsubmission != 0,
            shares_marks: false,
        };
        let (site_info, extensions, grades, grades_read, grade_items) = Default::default();
        let (address, settings) = (format!("{}{}", location.root, location.page), settings.clone());
        Ok(Assignment {
            client,
            address,
            settings,
            summary,
            site_info,
            extensions,
            grades,
            grades_read,
            grade_items,
        })
    }

    pub(super) fn site_info(&self) -> Result<&SiteInfo> {
        once(&self.site_info, || self.client.get("core_webservice_get_site_info", json!({})))
    }

    pub(super) fn extension(&self, student: UserId) -> Result<Option<Timestamp>> {
        let extension = |flags: Flags| Some((flags.userid, time(flags.extensionduedate)?));
        let read =
            || Ok(self.rows("mod_assign_get_user_flags", None)?.filter_map(extension).collect());
        Ok(once(&self.extensions, read)?.get(&student).copied())
    }

    /// The rows that a function has for this assignment, or those that have changed since some time.
    pub(super) fn rows<Row: DeserializeOwned>(
        &self,
        function: &str,
        since: Option<i64>,
    ) -> Result<impl Iterator<Item = Row> + use<Row>> {
        let mut arguments = json!({ "assignmentids": [self.settings.id] });
        if let Some(since) = since {
            arguments["since"] = since.into();
        }
        self.client.get(function, arguments).map(PerAssignment::rows)
    }

    /// A student's page, with each comment as it was typed, so that it can be saved again unharmed.
    pub(super) fn status(&self, student: UserId) -> Result<Status> {
        let arguments = json!({
            "assignid": self.settings.id,
            "userid": student,
            "moodlewssettingraw": 1,
            "moodlewssettingfileurl": 0,
        });
        self.client.get("mod_assign_get_submission_status", arguments)
    }
}

fn once<T>(cell: &OnceCell<T>, read: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => read().map(|value| cell.get_or_init(|| value)),
    }
}
