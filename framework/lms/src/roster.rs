//! Reading the sheets that list a class.

use crate::UploadOptions;
use crate::column::Column;
use crate::person_row::{GROUP, PersonRow};
use crate::rows::read_rows;
use crate::systems::{headings, of_sheet};
use anyhow::{Context, Result, bail, ensure};
use ludus_course::sheet::Sheet;
use ludus_course::{
    Course, Key, MOST_STUDENTS, Membership, Profile, Roster, Source, State, folded, safe_id,
};
use ludus_student::some_of;
use std::collections::HashMap;
use std::path::Path;

/// The columns that may name a student in a sheet of groups. An LMS's export has the later ones.
const MEMBER: [&str; 8] =
    ["student", "id", "student id", "username", "email", "login id", "user id", "name"];

/// Reads a course's roster, its groups for an assignment, and that assignment's sheet from an LMS.
pub fn read_roster(course: &Course, assignment: &str, worksheet: Option<&Path>) -> Result<Roster> {
    let mut roster = Roster::default();
    let sheets = [(course.roster.as_deref(), Source::Roster), (worksheet, Source::Worksheet)];
    for (path, source) in sheets {
        if let Some(path) = path {
            let sheet = course.read_sheet(path, &headings(), &mut roster.notices)?;
            add(&mut roster, &sheet, source, (course, assignment))?;
        }
    }
    if let Some(path) = course.sheet_file(&format!("groups/{assignment}"))? {
        let sheet = course.read_sheet(&path, GROUP, &mut roster.notices)?;
        roster.groups = Some(memberships(&sheet)?);
    }
    Ok(roster)
}

fn add(
    roster: &mut Roster,
    sheet: &Sheet,
    source: Source,
    (course, assignment): (&Course, &str),
) -> Result<()> {
    let lms = of_sheet(sheet);
    let marks = lms.and_then(|lms| {
        Column::choose(sheet, &lms.columns(sheet), (course, assignment), &UploadOptions::default())
            .ok()
    });
    let (mut profiles, mut lines) = (Vec::new(), HashMap::new());
    for (at, mut row) in read_rows(sheet, lms, &course.clock, &mut roster.notices)? {
        let at = &sheet.rows[at];
        if lms.zip(at.text(marks)).is_some_and(|(lms, cell)| lms.awaits_a_mark(cell)) {
            row.listing.state = Some(State::Submitted);
        }
        let profile = profile(row, source);
        if let Some(line) = lines.insert(folded(profile.key.id()), at.line) {
            bail!(
                "{}: `{}` is on line {line} too; give each student an `id` of their own",
                sheet.place(at),
                profile.key.id()
            );
        }
        profiles.push(profile);
    }
    let path = sheet.path.display();
    ensure!(
        profiles.len() <= MOST_STUDENTS,
        "{path} is over the limit of {MOST_STUDENTS} students"
    );

    // What two rows share, such as a stand-in for a missing email address, identifies neither.
    let mut uses: HashMap<Key, usize> = HashMap::new();
    for key in profiles.iter().flat_map(|profile| &profile.keys) {
        *uses.entry(key.clone()).or_default() += 1;
    }
    profiles.iter_mut().for_each(|profile| profile.keys.retain(|key| uses[key] == 1));
    let mut shared: Vec<_> = uses.iter().filter(|it| *it.1 > 1).map(|it| it.0.id()).collect();
    shared.sort_unstable();
    if !shared.is_empty() {
        let shared = some_of(shared);
        roster
            .notices
            .push(format!("{path}: several rows have {shared}, so that identifies nobody."));
    }
    roster.profiles.extend(profiles);
    Ok(())
}

fn profile(row: PersonRow, source: Source) -> Profile {
    let keys: Vec<_> = row.keys().collect();
    let id = row.person.made_up_id();
    let sheet = if source == Source::Roster { Key::ROSTER } else { Key::WORKSHEET };
    let number = keys.iter().find(|key| Key::is_lms(key.system()));
    // A course's roster outlives an assignment, and so the numbers that an LMS has for that.
    let number = number.filter(|_| source == Source::Worksheet || row.person.login.is_none());
    let key = number.cloned().unwrap_or_else(|| Key::exact(sheet, &id));
    let mut profile = Profile::new(source, key, row.person);
    profile.keys.extend(keys);
    if let Some(login) = &profile.person.login {
        profile.keys.extend([Key::exact(sheet, &id), Key::exact(Key::FOLDER, &safe_id(login))]);
    }
    profile.hints.push(Key::exact(Key::RECORD, &id));
    Profile { listing: row.listing, ..profile }
}

fn memberships(sheet: &Sheet) -> Result<Vec<Membership>> {
    let columns: Vec<_> = MEMBER.iter().filter_map(|name| sheet.column(&[name])).collect();
    columns.first().with_context(|| format!("{} has no column `student`", sheet.path.display()))?;
    let membership = |row| {
        sheet.ensure_fits(row)?;
        let cell = |column| row.text(column).map(String::from);
        let student = columns.iter().filter_map(|column| cell(Some(*column))).collect();
        Ok(Membership { student, group: cell(sheet.column(GROUP)), place: sheet.place(row) })
    };
    sheet.rows.iter().map(membership).collect()
}
