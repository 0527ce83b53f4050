//! What staff type: `marks/ASSIGNMENT.csv`, `extensions.csv` and `adjustments.csv`. Grading writes to none.

use crate::settings::Policy;
use crate::sheet::{Sheet, SheetRow, number};
use crate::{Course, Directory};
use anyhow::{Result, bail};
use jiff::{Timestamp, ToSpan, ZonedDateTime};
use ludus_gradebook::{Assessment, Judgement, ManualPart, Opinion, Reasoned, key};
use ludus_student::{points, printable_lines, some_of};
use std::collections::HashMap;

const CHANGES: &str = "adjustments.csv";

const STUDENT: &[&str] = &["student", "id", "student id", "email", "name"];
const COMMENT: &[&str] = &["comment", "comments"];
const MARKER: &[&str] = &["marker"];
const DEADLINE: &[&str] = &["deadline", "new deadline"];
const DAYS: &[&str] = &["days", "extra days"];
const WAIVED: &[&str] = &["waived", "waiver"];

/// All that staff have typed about a class.
pub(crate) struct Adjustments {
    /// One for each student.
    pub(crate) students: Vec<Adjustment>,
    /// The rows and columns that have no effect.
    pub(crate) notices: Vec<String>,
}

/// All that staff have typed about one student.
#[derive(Clone, Default)]
pub struct Adjustment {
    /// A mark for each manual part and then any quiz that is a threshold, once it has one.
    pub manual: Vec<Option<f64>>,
    pub comment: Option<String>,
    pub deadline: Option<ZonedDateTime>,
    /// Whether that deadline is from their group's row.
    pub is_group_extension: bool,
    pub sent: Option<Timestamp>,
    pub waived: bool,
    /// Who is to mark them.
    pub marker: Option<String>,
    /// Their bonus and their overriding mark, each with its key.
    pub changes: Vec<(String, Opinion)>,
    /// What their markers' own files come to, once an `Assessor` has read those.
    pub assessment: Assessment,
    /// The mistakes in their rows. Until those are fixed, they have no final mark.
    pub mistakes: Vec<String>,
}

impl Adjustments {
    pub(crate) fn read(
        course: &Course,
        assignment: &str,
        policy: &Policy,
        directory: &Directory,
    ) -> Result<Adjustments> {
        let entered = policy.entered_parts();
        let blank = Adjustment { manual: vec![None; entered.len()], ..Adjustment::default() };
        let mut all = Adjustments { students: vec![blank; directory.len()], notices: Vec::new() };

        let has_markers = course.file(&format!("marks/{assignment}")).is_some();
        if let Some(sheet) = all.open(course, &format!("marks/{assignment}.csv"), directory)? {
            let parts = entered.iter().map(|part| &*part.name);
            // A copy of `grades.csv` has many columns of its own.
            if sheet.column(&["raw_score"]).is_none() {
                all.note_unused(&sheet, &Vec::from_iter(parts.chain([COMMENT, MARKER].concat())));
            }
            let unmarked =
                entered.iter().filter(|part| !has_markers && sheet.column(&[&part.name]).is_none());
            all.notices
                .extend(unmarked.map(|part| {
                    format!("{} has no column `{}`.", sheet.path.display(), part.name)
                }));
            all.apply(&sheet, sheet.rows.iter(), directory, |row, student| {
                read_marks(&sheet, row, &entered, student)
            });
        } else if !entered.is_empty() && !has_markers {
            let parts = Vec::from_iter(entered.iter().map(|part| &*part.name)).join(",");
            all.notices.push(format!(
                "Manual marks go in the course's marks/{assignment}.csv, under the heading `student,{parts}`. Or run `ludus mark`."
            ));
        }
        if let Some(sheet) = all.open(course, "extensions.csv", directory)? {
            all.note_unused(
                &sheet,
                &[DEADLINE, DAYS, WAIVED, &["assignment", "submitted", "reason"]].concat(),
            );
            let named = |row: &SheetRow| row.text(sheet.column(&["assignment"])).is_some();
            let rows = all.rows_for(&sheet, course, assignment);
            let idle = |row: &&SheetRow| named(row) && row.text(sheet.column(DAYS)).is_some();
            for row in rows.clone().filter(idle).filter(|_| policy.deadline.is_none()) {
                all.notices.push(format!(
                    "{}: `days` has no effect, as there is no deadline.",
                    sheet.place(row)
                ));
            }
            all.apply(&sheet, rows, directory, |row, student| {
                read_extension(&sheet, row, course, policy, student)
            });
        }
        if let Some(sheet) = all.open(course, CHANGES, directory)? {
            all.note_unused(&sheet, &["assignment", "points", "mark", "reason"]);
            let rows = all.rows_for(&sheet, course, assignment);
            all.apply(&sheet, rows, directory, |row, student| read_change(&sheet, row, student));
        }
        Ok(all)
    }

    /// The rows that name an assignment, or none. One that names no assignment of the course gets a notice.
    fn rows_for<'a>(
        &mut self,
        sheet: &'a Sheet,
        course: &Course,
        assignment: &'a str,
    ) -> impl Iterator<Item = &'a SheetRow> + Clone + use<'a> {
        let named = |row: &SheetRow| row.text(sheet.column(&["assignment"])).map(str::to_lowercase);
        for row in &sheet.rows {
            let unknown = named(row).filter(|name| name != assignment && !course.sets(name));
            self.notices.extend(unknown.map(|name| {
                format!("{}: the course has no assignment `{name}`.", sheet.place(row))
            }));
        }
        sheet.rows.iter().filter(move |row| named(row).is_none_or(|name| name == assignment))
    }

    fn open(
        &mut self,
        course: &Course,
        name: &str,
        directory: &Directory,
    ) -> Result<Option<Sheet>> {
        let Some(path) = course.file(name) else { return Ok(None) };
        let sheet = course.read_sheet(&path, STUDENT, &mut self.notices)?;
        // Two stray quotes make one cell of all the rows between them.
        let names_somebody =
            |cell: &str| directory.lookup(cell).is_ok() || !directory.members(cell).is_empty();
        let column = sheet.column(STUDENT).unwrap_or_default();
        let is_a_row = |line: &str| {
            let cells = Vec::from_iter(line.split(char::from(sheet.separator)));
            cells.len() >= sheet.header.len().max(2) && names_somebody(cells[column].trim())
        };
        for row in &sheet.rows {
            if row.cells.iter().any(|cell| cell.lines().skip(1).any(is_a_row)) {
                bail!(
                    "{}: a cell holds another student's row; look for a stray quote",
                    sheet.place(row)
                );
            }
        }
        Ok(Some(sheet))
    }

    fn note_unused(&mut self, sheet: &Sheet, used: &[&str]) {
        let unused = some_of(sheet.unused_columns(&[STUDENT, used].concat()));
        if !unused.is_empty() {
            self.notices
                .push(format!("{}: these columns are not used: {unused}.", sheet.path.display()));
        }
    }

    /// Gives each row to its student, or to every member of its group. A student's own row comes
    /// after their group's, and so overrules it.
    fn apply<'a>(
        &mut self,
        sheet: &Sheet,
        rows: impl Iterator<Item = &'a SheetRow>,
        directory: &Directory,
        read: impl Fn(&SheetRow, &mut Adjustment) -> Result<(), String>,
    ) {
        let mut matched = Vec::new();
        for row in rows {
            let name = row.text(sheet.column(STUDENT)).unwrap_or_default();
            match directory.lookup(name).map_err(|reason| (reason, directory.members(name))) {
                Ok(student) => matched.push((true, student, row)),
                Err((reason, [])) => self.notices.push(format!("{}: {reason}.", sheet.place(row))),
                Err((_, members)) => {
                    matched.extend(members.iter().map(|member| (false, *member, row)))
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
            let deadline = student.deadline.clone();
            if let Err(mistake) =
                sheet.overflow(row).or(clash).map_or_else(|| read(row, student), Err)
            {
                student.mistakes.push(format!("{}: {mistake}.", sheet.place(row)));
            }
            if student.deadline != deadline {
                student.is_group_extension = !is_own;
            }
        }
    }
}

fn read_marks(
    sheet: &Sheet,
    row: &SheetRow,
    parts: &[ManualPart],
    student: &mut Adjustment,
) -> Result<(), String> {
    if let Some(comment) = row.text(sheet.column(COMMENT)) {
        student.comment = Some(printable_lines(comment));
    }
    if let Some(marker) = row.text(sheet.column(MARKER)) {
        student.marker = Some(marker.to_string());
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

fn read_change(sheet: &Sheet, row: &SheetRow, student: &mut Adjustment) -> Result<(), String> {
    let cell = |name| row.text(sheet.column(&[name]));
    cell("assignment").ok_or("it names no `assignment`")?;
    let reason = cell("reason").ok_or("it has no `reason`")?.to_string();
    let (key, text) = match (cell("points"), cell("mark")) {
        (Some(points), None) => (key::BONUS, points),
        (None, Some(mark)) => (key::OVERRIDE, mark),
        _ => return Err("give either `points` to add, or a final `mark`".into()),
    };
    let points = number(text).ok_or_else(|| format!("`{text}` is not a number"))?;
    student.changes = vec![(
        key.into(),
        Opinion::of_sheet(CHANGES, Judgement::Adjustment(Reasoned { points, reason })),
    )];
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
    let (deadline, days) = (cell(DEADLINE), cell(DAYS));
    let (sent, waived) = (cell(&["submitted"]), cell(WAIVED));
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
            let due = policy.deadline.as_ref();
            student.deadline = due.and_then(|due| due.checked_add((whole as i64).days()).ok());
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
