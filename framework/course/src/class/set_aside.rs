//! Those who are to have no row in the results.

use super::student::{Student, directory};
use super::team::Team;
use crate::results::History;
use crate::{Profile, Source, State};
use ludus_student::some_of;
use std::collections::BTreeSet;

impl Student {
    /// Why they should have no row, if they shouldn't.
    fn reason_to_go(
        &self,
        team: &Team,
        history: &History,
        has_roster: bool,
    ) -> Option<&'static str> {
        let any = |test: fn(&Profile) -> bool| self.profiles(history).any(test);
        let has_work = team.has_work()
            || matches!(self.listing.state, Some(State::Submitted | State::Reopened));
        if any(|profile| profile.is_current && profile.listing.is_inactive) {
            Some("they are not listed as active students")
        } else if self.is_on_the_roster() {
            None
        } else if any(|profile| profile.is_set_aside) {
            Some("staff asked for that")
        } else if has_roster && any(|profile| profile.source == Source::Roster) {
            Some("they have left the roster")
        } else {
            (!self.is_present && !has_work).then_some("they are no longer listed, and sent nothing")
        }
    }
}

/// Notes in the history that staff have set some senders aside.
pub(super) fn dismiss(
    names: &[String],
    students: &[Student],
    history: &mut History,
) -> Result<(), String> {
    let directory = if names.is_empty() { return Ok(()) } else { directory(students) };
    for name in names {
        let student = &students[directory.lookup(name)?];
        if student.is_on_the_roster() {
            return Err(format!("`{name}` is on the roster; to set them aside, take them off it"));
        }
        student.identity.profiles.iter().for_each(|at| history.profiles[*at].is_set_aside = true);
    }
    Ok(())
}

/// Divides the students into those who have a row and those who don't, and names the latter.
pub(super) fn divide(
    students: Vec<Student>,
    teams: &[Team],
    history: &mut History,
) -> (Vec<Student>, Vec<Student>) {
    let has_roster = students.iter().any(Student::is_on_the_roster);
    let reason = |it: &Student| it.reason_to_go(&teams[it.team], history, has_roster);
    let (staying, gone): (Vec<_>, Vec<_>) =
        students.into_iter().partition(|it| reason(it).is_none());
    let notice = |why| {
        let ids = gone.iter().filter(|student| reason(student) == Some(why)).map(|it| &it.id);
        format!("Set aside, as {why}: {}.", some_of(ids))
    };
    let notices: Vec<_> =
        BTreeSet::from_iter(gone.iter().filter_map(reason)).into_iter().map(notice).collect();
    history.notices.extend(notices);
    (staying, gone)
}
