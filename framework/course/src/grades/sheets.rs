//! Finding whom each row of staff's sheets is about. Grading writes to none of them.

use crate::marking::StudentFiles;
use crate::people::Subject;
use crate::sheet::{Sheet, SheetRow};
use crate::{Course, Directory};
use anyhow::{Result, bail};
use ludus_gradebook::{Doubt, Facts, Reach, Sourced, Window};
use ludus_grader::internal::digest;
use ludus_student::some_of;
use std::collections::BTreeMap;

pub(super) const STUDENT: &[&str] = &["student", "id", "student id", "email", "name"];

/// All that the sheets say about one student.
#[derive(Clone, Default)]
pub(crate) struct Typed {
    /// Their extensions, waivers, opinions, excuses, withholdings and doubts.
    pub(crate) facts: Facts,
    /// When they handed in.
    pub(crate) stated: Vec<Sourced<Window>>,
    /// The sources of the extensions that are their whole group's.
    pub(crate) group_extensions: Vec<String>,
    pub(crate) comment: Option<String>,
    /// Who is to mark them.
    pub(crate) marker: Option<String>,
}

/// Reads the sheets of one assignment.
pub(super) struct Sheets<'a> {
    pub(super) course: &'a Course,
    pub(super) assignment: &'a str,
    pub(super) files: &'a StudentFiles,
    /// Those who have been set aside.
    pub(super) gone: Directory,
    /// Whom each row named when it was first seen, and whom each names now.
    pub(super) noted: &'a BTreeMap<String, Subject>,
    pub(super) named: BTreeMap<String, Subject>,
    pub(super) students: Vec<Typed>,
    pub(super) notices: Vec<String>,
}

/// One row, as one student gets it.
pub(super) struct StudentsRow<'a> {
    pub(super) sheet: &'a Sheet,
    row: &'a SheetRow,
    pub(super) is_own: bool,
}

impl StudentsRow<'_> {
    pub(super) fn cell(&self, names: &[&str]) -> Option<&str> {
        self.row.text(self.sheet.column(names))
    }

    pub(super) fn place(&self) -> String {
        self.sheet.place(self.row)
    }

    pub(super) fn sourced<T>(&self, value: T) -> Sourced<T> {
        Sourced { value, source: self.place() }
    }
}

impl Sheets<'_> {
    /// The sheet with a name such as `extensions`, whose columns are `used` and no others.
    pub(super) fn open(&mut self, name: &str, used: &[&str]) -> Result<Option<Sheet>> {
        let Some(path) = self.course.sheet_file(name)? else { return Ok(None) };
        let (sheet, directory) =
            (self.course.read_sheet(&path, STUDENT, &mut self.notices)?, &self.files.directory);
        // Two stray quotes make one cell of all the rows between them.
        let column = sheet.column(STUDENT).unwrap_or_default();
        let is_a_row = |line: &str| {
            let cells: Vec<&str> = line.split(char::from(sheet.separator)).map(str::trim).collect();
            cells.len() >= sheet.header.len().max(2)
                && (directory.lookup(cells[column]).is_ok()
                    || !directory.members(cells[column]).is_empty())
        };
        if let Some(row) = sheet
            .rows
            .iter()
            .find(|row| row.cells.iter().any(|cell| cell.lines().skip(1).any(is_a_row)))
        {
            bail!(
                "{}: a cell holds another student's row; look for a stray quote",
                sheet.place(row)
            );
        }
        // A copy of `grades.csv` has many columns of its own.
        let unused = some_of(sheet.unused_columns(&[STUDENT, used].concat()));
        if !unused.is_empty() && sheet.column(&["raw_score"]).is_none() {
            self.notices
                .push(format!("{}: these columns are not used: {unused}.", sheet.path.display()));
        }
        Ok(Some(sheet))
    }

    /// Gives each row to its student, or to each member of its group, with the groups' rows first. A mistake
    /// is a doubt with this `reach`. So is a row that names nobody, for the whole class, if `is_anybodys`.
    pub(super) fn apply(
        &mut self,
        sheet: &Sheet,
        reach: Reach,
        is_anybodys: bool,
        read: impl Fn(&StudentsRow, &mut Typed) -> Result<(), String>,
    ) {
        let mut matched = Vec::new();
        for row in &sheet.rows {
            let named = row.text(sheet.column(&["assignment"])).map(str::to_lowercase);
            let other = named.filter(|name| name != self.assignment);
            let unknown = other
                .as_ref()
                .filter(|name| !self.course.sets(name))
                .map(|name| format!("the course has no assignment `{name}`"));
            self.notices.extend(unknown.iter().map(|why| format!("{}: {why}.", sheet.place(row))));
            if other.is_some_and(|name| self.course.knows(&name)) {
                continue;
            }
            match (self.whom(sheet, row), unknown.or(sheet.overflow(row))) {
                (Ok((students, is_own)), None) => matched.extend(
                    students.into_iter().map(|at| (at, StudentsRow { sheet, row, is_own })),
                ),
                (Ok((students, _)), Some(why)) => {
                    self.doubt(students, reach.doubt(format!("{}: {why}.", sheet.place(row))))
                }
                (Err((students, why)), _) if !students.is_empty() => {
                    self.doubt(students, reach.doubt(format!("{}: {why}.", sheet.place(row))))
                }
                (Err((_, why)), _) if !is_anybodys => {
                    self.notices.push(format!("{}: {why}.", sheet.place(row)))
                }
                (Err((_, why)), _) => {
                    self.notices.push(format!("{}: {why}.", sheet.place(row)));
                    let doubt = format!(
                        "{} may be theirs, as it names nobody. Correct it, or delete it.",
                        sheet.place(row)
                    );
                    self.doubt(0..self.students.len(), reach.doubt(doubt));
                }
            }
        }
        matched.sort_by_key(|(_, row)| row.is_own);
        for (at, row) in matched {
            if let Err(mistake) = read(&row, &mut self.students[at]) {
                // Staff hear of a mistake in a row even while it changes nothing.
                self.notices.extend(
                    (reach == Reach::Penalty).then(|| format!("{}: {mistake}.", row.place())),
                );
                self.doubt([at], reach.doubt(format!("{}: {mistake}.", row.place())));
            }
        }
    }

    fn doubt(&mut self, students: impl IntoIterator<Item = usize>, doubt: Doubt) {
        students.into_iter().for_each(|at| self.students[at].facts.doubts.push(doubt.clone()));
    }

    /// The students that a row is for, and whether it is one student's own. Or else those whom it may be for, and why.
    fn whom(
        &mut self,
        sheet: &Sheet,
        row: &SheetRow,
    ) -> Result<(Vec<usize>, bool), (Vec<usize>, String)> {
        let StudentFiles { directory, subjects, .. } = self.files;
        let cells: Vec<&str> =
            STUDENT.iter().filter_map(|name| row.text(sheet.column(&[name]))).collect();
        let name = cells.first().copied().unwrap_or_default();
        let (members, mut found) = (directory.members(name), directory.candidates(name).to_vec());
        match (members, &found[..]) {
            ([_, ..], []) => return Ok((members.to_vec(), false)),
            ([_, ..], found) if found != members => {
                return Err((
                    [members, found].concat(),
                    format!(
                        "`{name}` is both a group and a student; rename the group, or use an email address"
                    ),
                ));
            }
            ([], []) if !self.gone.candidates(name).is_empty() => return Ok((Vec::new(), true)),
            _ => {}
        }
        for cell in cells.iter().skip(1) {
            let others = directory.candidates(cell);
            if !found.is_empty()
                && !others.is_empty()
                && !others.iter().any(|at| found.contains(at))
            {
                return Err((
                    [&found, others].concat(),
                    format!("`{name}` and `{cell}` are different students"),
                ));
            }
            found.retain(|at| others.is_empty() || others.contains(at));
        }
        let [at] = found[..] else {
            return Err((found, directory.lookup(name).err().unwrap_or_default()));
        };
        // Law 3: a row that has not been edited stays with its person, whatever their id becomes.
        let key = digest(row.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty()));
        let at = self
            .noted
            .get(&key)
            .and_then(|subject| subjects.find(subject, directory))
            .unwrap_or(at);
        self.named.insert(key, subjects.all[at].clone());
        Ok((vec![at], true))
    }

    /// Law 5: a file that looks like a sheet, and is not read, holds those whom it names.
    pub(super) fn doubt_misplaced(&mut self) {
        for name in self.course.misplaced_sheets() {
            let (lower, usual) = (
                name.to_lowercase(),
                "extensions, adjustments, marks/ASSIGNMENT and groups/ASSIGNMENT",
            );
            let reason = format!(
                "{name} is not used: the sheets that are read are {usual}, as .csv, .xlsx or .ods. Merge it, or move it away."
            );
            let named = self
                .course
                .assignments()
                .iter()
                .filter(|it| lower.contains(*it))
                .max_by_key(|it| it.len());
            let path =
                self.course.file(&name).filter(|_| named.is_none_or(|it| it == self.assignment));
            let sheet =
                path.and_then(|path| self.course.read_sheet(&path, STUDENT, &mut Vec::new()).ok());
            let reach = if lower.contains("extension") { Reach::Penalty } else { Reach::Any };
            for (sheet, row) in
                sheet.iter().flat_map(|sheet| sheet.rows.iter().map(move |row| (sheet, row)))
            {
                let is_ours = row
                    .text(sheet.column(&["assignment"]))
                    .is_none_or(|it| it.eq_ignore_ascii_case(self.assignment));
                let (directory, who) = (
                    &self.files.directory,
                    row.text(sheet.column(STUDENT)).filter(|_| is_ours).unwrap_or_default(),
                );
                self.doubt(
                    [directory.candidates(who), directory.members(who)].concat(),
                    reach.doubt(&reason),
                );
            }
            self.notices.push(reason);
        }
    }
}
