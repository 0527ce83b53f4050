//! As much of Canvas's replies as Ludus reads.

use crate::api::UserId;
use jiff::Timestamp;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Assignment {
    pub id: u64,
    pub course_id: u64,
    pub name: String,
    pub due_at: Option<Timestamp>,
    pub points_possible: Option<f64>,
    pub grading_type: String,
    #[serde(default)]
    pub submission_types: Vec<String>,
    pub group_category_id: Option<u64>,
    pub grade_group_students_individually: Option<bool>,
    pub post_manually: Option<bool>,
    pub anonymize_students: Option<bool>,
    pub moderated_grading: Option<bool>,
}

#[derive(Deserialize)]
pub(super) struct LatePolicyReply {
    pub late_policy: LatePolicy,
}

#[derive(Deserialize)]
pub(super) struct LatePolicy {
    pub late_submission_deduction_enabled: bool,
}

#[derive(Deserialize)]
pub(super) struct User {
    pub id: UserId,
    pub name: Option<String>,
    pub email: Option<String>,
    pub login_id: Option<String>,
    pub sis_user_id: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Group {
    pub id: u64,
    pub name: String,
}

#[derive(Deserialize)]
pub(super) struct Submission {
    pub user_id: UserId,
    pub anonymous_id: Option<String>,
    /// The student's own deadline.
    pub cached_due_date: Option<Timestamp>,
    /// The mark before and after any late penalty.
    pub entered_score: Option<f64>,
    pub score: Option<f64>,
    /// It is missing or negative where no person gave the mark.
    pub grader_id: Option<i64>,
    pub excused: Option<bool>,
    pub posted_at: Option<Timestamp>,
    #[serde(default)]
    pub submission_history: Vec<Version>,
    #[serde(default)]
    pub submission_comments: Vec<SubmissionComment>,
}

#[derive(Deserialize)]
pub(super) struct Version {
    pub attempt: Option<u32>,
    pub submitted_at: Option<Timestamp>,
    pub attachments: Option<Vec<Attachment>>,
}

#[derive(Deserialize)]
pub(super) struct Attachment {
    pub id: u64,
    pub display_name: String,
    pub size: Option<u64>,
    pub url: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct SubmissionComment {
    pub comment: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Conversation {
    pub subject: Option<String>,
}

impl Submission {
    pub(super) fn comments(&self) -> String {
        self.submission_comments.iter().filter_map(|it| it.comment.as_deref()).collect()
    }
}
