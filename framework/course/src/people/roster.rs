//! Who is in the class, as the sheets that list it say.

use super::Profile;
use jiff::Timestamp;

/// The students whom a course's roster and an assignment's worksheet list, and their groups.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub profiles: Vec<Profile>,
    /// The rows of the assignment's own sheet of groups, if it has one.
    pub groups: Option<Vec<Membership>>,
    /// The deadline in the LMS, if the class was pulled from one.
    pub deadline: Option<Timestamp>,
    pub notices: Vec<String>,
}

/// One row of `groups/ASSIGNMENT.csv`.
#[derive(Clone, Debug)]
pub struct Membership {
    /// Each cell that may identify the student, the surest first.
    pub student: Vec<String>,
    pub group: Option<String>,
    /// The file and the line.
    pub place: String,
}
