//! Who is in the class, as the sheets that list it say.

use super::{Clock, Course, Key, Profile, Source, State, folded, safe_id};
use crate::export::{Column, UploadOptions};
use crate::intake::MOST_STUDENTS;
use crate::lms::{self, Row};
use crate::sheet::Sheet;
use crate::text::some_of;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::path::Path;

/// The students whom a course's roster and an assignment's worksheet list, and their groups.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub(crate) profiles: Vec<Profile>,
    /// The rows of the assignment's own sheet of groups, if it has one.
    pub(crate) groups: Option<Vec<Membership>>,
    /// What staff should know about the sheets.
    pub(crate) notices: Vec<String>,
}

/// One row of `groups/ASSIGNMENT.csv`.
#[derive(Clone, Debug)]
pub(crate) struct Membership {
    /// Each cell that may identify the student, the surest first.
    pub(crate) student: Vec<String>,
    pub(crate) group: Option<String>,
    /// The file and the line.
    pub(crate) place: String,
}

/// The columns that may name a student in a sheet of groups. An LMS's export has the later ones.
const MEMBER: [&str; 8] =
    ["student", "id", "student id", "username", "email", "login id", "user id", "name"];

impl Roster {
    /// Reads a course's roster, its groups for an assignment, and that assignment's sheet from an LMS.
    pub fn of(course: &Course, assignment: &str, worksheet: Option<&Path>) -> Result<Roster> {
        let mut roster = Roster::default();
        let sheets = [(course.roster.as_deref(), Source::Roster), (worksheet, Source::Worksheet)];
        for (path, source) in sheets {
            if let Some(path) = path {
                let sheet = course.read_sheet(path, &lms::headings(), &mut roster.notices)?;
                roster.add(&sheet, source, Some(assignment), &course.clock)?;
            }
        }
        if let Some(path) = course.file(&format!("groups/{assignment}.csv")) {
            let sheet = course.read_sheet(&path, lms::GROUP, &mut roster.notices)?;
            roster.groups = Some(memberships(&sheet)?);
        }
        Ok(roster)
    }

    /// Adds the students of a file: a roster, or an LMS's worksheet or gradebook. What it says of a
    /// student who is here already is added to what is known of them.
    pub fn add_file(&mut self, path: &Path, clock: &Clock) -> Result<()> {
        let sheet = Sheet::read(path, &lms::headings())?;
        let source =
            if lms::of_sheet(&sheet).is_some() { Source::Worksheet } else { Source::Roster };
        self.add(&sheet, source, None, clock)
    }

    fn add(
        &mut self,
        sheet: &Sheet,
        source: Source,
        assignment: Option<&str>,
        clock: &Clock,
    ) -> Result<()> {
        let lms = lms::of_sheet(sheet);
        let marks = lms.zip(assignment).and_then(|(lms, assignment)| {
            Column::choose(sheet, &lms.columns(sheet), assignment, &UploadOptions::default()).ok()
        });
        let (mut profiles, mut lines) = (Vec::new(), HashMap::new());
        for (at, mut row) in lms::read_rows(sheet, lms, clock, &mut self.notices)? {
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
        let mut shared = Vec::from_iter(uses.iter().filter(|it| *it.1 > 1).map(|it| it.0.id()));
        shared.sort_unstable();
        if !shared.is_empty() {
            let shared = some_of(shared);
            self.notices
                .push(format!("{path}: several rows have {shared}, so that identifies nobody."));
        }
        self.profiles.extend(profiles);
        Ok(())
    }
}

fn profile(row: Row, source: Source) -> Profile {
    let keys = Vec::from_iter(row.keys());
    let id = row.person.made_up_id();
    let sheet = if source == Source::Roster { "roster" } else { "worksheet" };
    let number = keys.iter().find(|key| lms::is_system(key.system()));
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
    let columns = Vec::from_iter(MEMBER.iter().filter_map(|name| sheet.column(&[name])));
    columns.first().with_context(|| format!("{} has no column `student`", sheet.path.display()))?;
    let membership = |row| {
        sheet.ensure_fits(row)?;
        let cell = |column| row.text(column).map(String::from);
        let student = columns.iter().filter_map(|column| cell(Some(*column))).collect();
        Ok(Membership { student, group: cell(sheet.column(lms::GROUP)), place: sheet.place(row) })
    };
    sheet.rows.iter().map(membership).collect()
}
