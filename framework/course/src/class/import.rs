use crate::settings::Policy;
use crate::{Course, Naming, Roster, Submission};
use jiff::Timestamp;
use std::path::PathBuf;

/// A download, the sheets that go with it, and what staff have decided for this run.
pub struct Import {
    pub course: Course,
    pub assignment: String,
    pub policy: Policy,
    pub roster: Roster,
    pub submissions: Vec<Submission>,
    pub naming: &'static dyn Naming,
    /// Folders in which `STUDENT/` is staff's replacement for what the student sent.
    pub fixes: Vec<PathBuf>,
    /// Whether work that is already marked is to follow today's groups.
    pub regroup: bool,
    /// The senders who are nobody in the class, and are to have no row.
    pub set_aside: Vec<String>,
    /// Whether staff say that the work in this download which has no time was on time.
    pub on_time: bool,
    /// Whether work that stalled in some checks is to count, with nothing for those.
    pub accept_stalled: bool,
    pub now: Timestamp,
}

impl Import {
    /// Submissions to one of a course's assignments, with the fixes in the course's folder.
    pub fn new(
        course: &Course,
        assignment: &str,
        roster: Roster,
        submissions: Vec<Submission>,
        naming: &'static dyn Naming,
    ) -> Import {
        let fixes = course.folder.iter().map(|folder| folder.join("fixes"));
        let mut policy = course.policy(assignment);
        policy.deadline = policy.deadline.or(roster.deadline.map(|due| course.clock.zoned(due)));
        Import {
            course: course.clone(),
            assignment: assignment.to_string(),
            policy,
            roster,
            submissions: submissions.into_iter().map(|it| it.in_course(course)).collect(),
            naming,
            fixes: fixes.flat_map(|fixes| [fixes.join(assignment), fixes]).collect(),
            regroup: false,
            set_aside: Vec::new(),
            on_time: false,
            accept_stalled: false,
            now: Timestamp::now(),
        }
    }
}
