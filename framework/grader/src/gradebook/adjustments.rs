//! What staff type: `marks/ASSIGNMENT.csv` and `extensions.csv`. Grading never writes to either.

use crate::course::{Course, ManualPart, Policy, Roster};
use crate::sheet::{Sheet, SheetRow, number};
use crate::{Record, points};
use anyhow::Result;
use jiff::{Timestamp, ToSpan, ZonedDateTime};
use std::collections::HashMap;
use std::path::Path;

const STUDENT: &[&str] = &["student", "id", "student id", "email", "name"];

/// All that staff have typed about a class.
pub(super) struct Adjustments {
    /// One for each record.
    pub(super) students: Vec<Adjustment>,
    /// The rows that are about nobody.
    pub(super) notices: Vec<String>,
}

/// All that staff have typed about one student.
#[derive(Clone, Default)]
pub(super) struct Adjustment {
    /// A mark for each manual part, once it has one.
    pub(super) manual: Vec<Option<f64>>,
    pub(super) comment: Option<String>,
    pub(super) deadline: Option<ZonedDateTime>,
    pub(super) sent: Option<Timestamp>,
    pub(super) waived: bool,
    /// The mistakes in their rows. Until those are mended, they have no final mark.
    pub(super) mistakes: Vec<String>,
}

impl Adjustments {
    pub(super) fn read(
        course: &Course,
        assignment: &str,
        policy: &Policy,
        records: &[Record],
    ) -> Result<Adjustments> {
        let roster = Roster::of(records);
        let blank = Adjustment { manual: vec![None; policy.manual.len()], ..Adjustment::default() };
        let mut all = Adjustments { students: vec![blank; records.len()], notices: Vec::new() };

        if let Some(sheet) = open(course, &format!("marks/{assignment}.csv"))? {
            let unmarked =
                policy.manual.iter().filter(|part| sheet.column(&[&part.name]).is_none());
            all.notices
                .extend(unmarked.map(|part| {
                    format!("{} has no column `{}`.", sheet.path.display(), part.name)
                }));
            all.apply(&sheet, sheet.rows.iter(), &roster, |row, student| {
                read_marks(&sheet, row, &policy.manual, student)
            });
        } else if !policy.manual.is_empty() {
            let parts = Vec::from_iter(policy.manual.iter().map(|part| &*part.name)).join(",");
            all.notices.push(format!(
                "Manual marks go in the course's marks/{assignment}.csv, under the heading `student,{parts}`."
            ));
        }
        if let Some(sheet) = open(course, "extensions.csv")? {
            let named =
                |row: &SheetRow| row.text(sheet.column(&["assignment"])).map(str::to_lowercase);
            for row in &sheet.rows {
                let unknown = named(row).filter(|name| name != assignment && !course.sets(name));
                all.notices.extend(unknown.map(|name| {
                    format!("{}: the course has no assignment `{name}`.", sheet.place(row))
                }));
            }
            let rows =
                sheet.rows.iter().filter(|row| named(row).is_none_or(|name| name == assignment));
            all.apply(&sheet, rows, &roster, |row, student| {
                read_extension(&sheet, row, course, policy, student)
            });
        }
        Ok(all)
    }

    /// Gives each row to its student, or to every member of its group. A student's own row comes
    /// after their group's, and so overrules it.
    fn apply<'a>(
        &mut self,
        sheet: &Sheet,
        rows: impl Iterator<Item = &'a SheetRow>,
        roster: &Roster,
        read: impl Fn(&SheetRow, &mut Adjustment) -> Result<(), String>,
    ) {
        let mut matched = Vec::new();
        for row in rows {
            let name = row.text(sheet.column(STUDENT)).unwrap_or_default();
            match roster.lookup(name).map_err(|reason| (reason, roster.members(name))) {
                Ok(student) => matched.push((true, student, row)),
                Err((reason, members)) if members.is_empty() => {
                    self.notices.push(format!("{}: {reason}.", sheet.place(row)))
                }
                Err((_, members)) => {
                    matched.extend(members.into_iter().map(|member| (false, member, row)))
                }
            }
        }
        matched.sort_by_key(|(is_own, ..)| *is_own);
        let mut first_rows: HashMap<(bool, usize), &SheetRow> = HashMap::new();
        for (is_own, student, row) in matched {
            let first = *first_rows.entry((is_own, student)).or_insert(row);
            let clash = (first.cells != row.cells)
                .then(|| format!("this student is on line {} too", first.line));
            let student = &mut self.students[student];
            if let Err(mistake) =
                sheet.overflow(row).or(clash).map_or_else(|| read(row, student), Err)
            {
                student.mistakes.push(format!("{}: {mistake}.", sheet.place(row)));
            }
        }
    }
}

/// A sheet is named by its place in the course, which is the same on every machine.
fn open(course: &Course, name: &str) -> Result<Option<Sheet>> {
    course
        .file(name)
        .map(|path| Ok(Sheet { path: Path::new(name).into(), ..Sheet::read(&path, STUDENT)? }))
        .transpose()
}

fn read_marks(
    sheet: &Sheet,
    row: &SheetRow,
    parts: &[ManualPart],
    student: &mut Adjustment,
) -> Result<(), String> {
    if let Some(comment) = row.text(sheet.column(&["comment", "comments"])) {
        student.comment = Some(comment.to_string());
    }
    for (ManualPart { name, points: most }, mark) in parts.iter().zip(&mut student.manual) {
        let Some(cell) =
            row.text(sheet.column(&[name])).filter(|cell| !cell.eq_ignore_ascii_case("pending"))
        else {
            continue;
        };
        let in_range = number(cell).filter(|mark| (0.0..=*most).contains(mark));
        *mark = Some(in_range.ok_or_else(|| {
            format!("`{cell}` is not a mark for {name}, which is from 0 to {}", points(*most))
        })?);
    }
    Ok(())
}

fn read_extension(
    sheet: &Sheet,
    row: &SheetRow,
    course: &Course,
    policy: &Policy,
    student: &mut Adjustment,
) -> Result<(), String> {
    let cell = |names: &[&str]| row.text(sheet.column(names));
    let (deadline, days) = (cell(&["deadline", "new deadline"]), cell(&["days", "extra days"]));
    let (sent, waived) = (cell(&["submitted"]), cell(&["waived", "waiver"]));
    match (deadline, days) {
        (Some(_), Some(_)) => {
            return Err("give a deadline or a number of days, not both".to_string());
        }
        (Some(deadline), None) => student.deadline = Some(course.clock.read(deadline)?),
        (None, Some(days)) => {
            let whole =
                number(days).filter(|days| days.fract() == 0.0 && (0.0..=366.0).contains(days));
            let whole = whole
                .ok_or_else(|| format!("`{days}` is not a whole number of days, up to 366"))?;
            student.deadline = policy
                .deadline
                .as_ref()
                .and_then(|due| due.checked_add((whole as i64).days()).ok());
        }
        (None, None) if sent.is_none() && waived.is_none() => {
            return Err("it has no `deadline`, `days`, `waived` or `submitted`".to_string());
        }
        (None, None) => {}
    }
    if let Some(sent) = sent {
        student.sent = Some(course.clock.read(sent)?.timestamp());
    }
    match waived.map(str::to_lowercase).as_deref() {
        Some("yes" | "y" | "x" | "true" | "1") => student.waived = true,
        Some("no" | "n" | "false" | "0") => student.waived = false,
        Some(other) => return Err(format!("`waived` is yes or no, not `{other}`")),
        None => {}
    }
    Ok(())
}
