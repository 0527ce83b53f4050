//! Work that is nobody's for certain, and the students whose it may be.

use super::student::Student;
use super::team::Team;
use crate::results::History;
use crate::{Key, Source};
use ludus_student::some_of;
use std::collections::HashMap;

/// More than a few are of no help in a message.
const MOST_SUSPECTS: usize = 3;

/// Raises a doubt about each stranger, and about each listed student who may be that stranger.
/// `gone` are those who were set aside.
pub(super) fn raise(
    students: &mut [Student],
    gone: &[Student],
    teams: &[Team],
    history: &mut History,
) {
    let has_roster = students.iter().any(Student::is_on_the_roster);
    let has_sheets = students.iter().any(|student| !student.identity.sheets.is_empty());
    let has_work = |student: &Student| !teams[student.team].attempts.is_empty();
    let is_listed = |student: &Student| {
        student
            .profiles(history)
            .any(|it| it.source == Source::Roster || (it.is_listed() && !has_roster))
    };
    let is_stranger = |student: &Student| has_sheets && has_work(student) && !is_listed(student);
    let names = |student: &Student| {
        student.profiles(history).flat_map(|it| it.names.clone()).collect::<Vec<_>>()
    };

    let mut bearers: HashMap<Key, Vec<usize>> = HashMap::new();
    for (at, student) in students.iter().enumerate().filter(|(_, student)| is_listed(student)) {
        names(student).into_iter().for_each(|name| bearers.entry(name).or_default().push(at));
    }
    let idle: Vec<_> = (0..students.len())
        .filter(|at| is_listed(&students[*at]) && !has_work(&students[*at]))
        .collect();
    let has_left = |student: &&Student| {
        has_work(student)
            && !student.profiles(history).any(|it| it.is_set_aside || it.listing.is_inactive)
    };
    let strangers = students.iter().filter(|student| is_stranger(student)).map(|it| (it, true));

    let mut suspects: Vec<Vec<&str>> = vec![Vec::new(); students.len()];
    let mut open = idle;
    for (stranger, is_here) in strangers.chain(gone.iter().filter(has_left).map(|it| (it, false))) {
        let may_be = |at: &usize| !students[*at].identity.conflicts(&stranger.identity);
        let names = names(stranger);
        let namesakes =
            names.iter().filter_map(|name| bearers.get(name)).flat_map(|all| all.iter().take(20));
        let mut found = Vec::from_iter(
            namesakes.copied().filter(may_be).filter(|at| is_here || !has_work(&students[*at])),
        );
        // With no name to go by, it may be the work of anybody who seems to have sent nothing.
        if found.is_empty() && is_here {
            open.retain(|at| suspects[*at].len() < MOST_SUSPECTS);
            found.extend(open.iter().copied().filter(may_be));
        }
        for at in found {
            if suspects[at].len() < MOST_SUSPECTS && !suspects[at].contains(&&*stranger.id) {
                suspects[at].push(&stranger.id);
            }
        }
    }

    let doubt = |(student, suspects): (&Student, Vec<&str>)| match &suspects[..] {
        [] => is_stranger(student).then(|| {
            format!(
                "`{}` matches no one student on the roster. Pass the LMS's sheet with --worksheet, \
                 or correct the roster. If they are not in the class, grade with --set-aside={}.",
                teams[student.team].attempts[0].attempt.origin,
                shlex::try_quote(&student.id).unwrap_or_default()
            )
        }),
        _ => Some(format!("The work of {} may be theirs.", suspects.join(" or "))),
    };
    let doubts: Vec<_> = students.iter().zip(suspects).map(doubt).collect();
    let by_name =
        students.iter().filter(|student| student.identity.is_by_name && has_work(student));
    let by_name = some_of(by_name.map(|student| &student.id));
    students.iter_mut().zip(doubts).for_each(|(student, doubt)| student.doubts.extend(doubt));
    if !by_name.is_empty() {
        history.notices.push(format!("Only a name shows whose work is whose for {by_name}."));
    }
}
