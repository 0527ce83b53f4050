use super::Page;
use crate::api::{Api, Site, Token};
use anyhow::{Context, Result};
use ludus_course::Course;

/// An assignment of a course's, joined to its page in an LMS for one poll or one release.
pub struct Link<'a> {
    pub(super) api: Box<dyn Api>,
    pub(super) page: Page,
    pub(super) course: &'a Course,
    pub(super) assignment: &'a str,
}

/// Something that staff are told of, in one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    News(String),
    /// Something failed for one student, and will be tried again.
    Failure(String),
}

impl<'a> Link<'a> {
    pub fn open(
        course: &'a Course,
        assignment: &'a str,
        page: &Page,
        token: Token,
    ) -> Result<Link<'a>> {
        let api = page.gateway.open(Site::new(page.site(), token), &page.location);
        Ok(Link {
            api: api.with_context(|| format!("can't read {page}"))?,
            page: page.clone(),
            course,
            assignment,
        })
    }

    /// The name of its kind of LMS.
    pub fn system(&self) -> &'static str {
        self.page.system()
    }

    /// Whether Ludus takes a penalty from late work.
    pub(super) fn has_own_penalty(&self) -> bool {
        let has_deadline = self.course.policy(self.assignment).deadline.is_some()
            || self.api.assignment().deadline.is_some();
        has_deadline && self.course.late_policy(self.assignment).has_penalty()
    }
}
