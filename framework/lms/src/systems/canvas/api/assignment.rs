//! One assignment in Canvas, and what has been read of it.

use super::client::Client;
use super::replies::{self, Submission};
use crate::api::{Location, RemoteAssignment, UserId};
use anyhow::Result;
use jiff::Timestamp;
use std::cell::RefCell;
use std::collections::HashMap;

pub(super) struct Assignment {
    pub(super) client: Client,
    /// Its path in the API, and its course's.
    pub(super) path: String,
    pub(super) course: String,
    pub(super) settings: replies::Assignment,
    pub(super) summary: RemoteAssignment,
    /// Each student's own deadline, which comes with their submission.
    pub(super) deadlines: RefCell<HashMap<UserId, Option<Timestamp>>>,
}

impl Assignment {
    pub(super) fn open(client: Client, location: &Location) -> Result<Assignment> {
        // Otherwise a teacher is given the latest of the sections' dates.
        let settings: replies::Assignment =
            client.get(&location.page, &[("override_assignment_dates", "false")])?;
        let has_groups = settings.group_category_id.is_some();
        let summary = RemoteAssignment {
            title: settings.name.clone(),
            course: format!("course {}", settings.course_id),
            deadline: settings.due_at,
            points: match &*settings.grading_type {
                _ if settings.moderated_grading == Some(true) => Err("its grading is moderated"),
                "pass_fail" => Err("it is marked as complete or incomplete"),
                "not_graded" => Err("it is not graded"),
                _ => settings
                    .points_possible
                    .filter(|points| *points > 0.0)
                    .ok_or("it has no points"),
            },
            is_anonymous: settings.anonymize_students == Some(true),
            has_groups,
            shares_marks: has_groups && settings.grade_group_students_individually != Some(true),
        };
        let (path, course) = (location.page.clone(), format!("/courses/{}", settings.course_id));
        Ok(Assignment { client, path, course, settings, summary, deadlines: RefCell::default() })
    }

    pub(super) fn submission_path(&self, student: UserId) -> String {
        format!("{}/submissions/{student}", self.path)
    }

    /// One student's submission, with its comments.
    pub(super) fn submission(&self, student: UserId) -> Result<Submission> {
        self.client.get(&self.submission_path(student), &[("include[]", "submission_comments")])
    }

    pub(super) fn posts_manually(&self) -> bool {
        self.settings.post_manually == Some(true)
    }
}
