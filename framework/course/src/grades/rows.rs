//! What a row says, in each of staff's sheets: `marks/ASSIGNMENT`, `extensions` and `adjustments`.

use super::sheets::{Sheets, StudentsRow, Typed};
use crate::Course;
use crate::sheet::number;
use anyhow::Result;
use jiff::ToSpan;
use ludus_gradebook::{Judgement, ManualPart, Opinion, Reach, Reasoned, Scheme, Window, key};
use ludus_student::{points, printable_lines};

const COMMENT: &[&str] = &["comment", "comments"];
const DEADLINE: &[&str] = &["deadline", "new deadline"];
const DAYS: &[&str] = &["days", "extra days"];
const WAIVED: &[&str] = &["waived", "waiver"];

/// Columns in which staff might expect a number to count, in a sheet of marks.
const IDLE: [&str; 6] = ["bonus", "deduction", "penalty", "mark", "score", "points"];

impl Sheets<'_> {
    pub(super) fn read_all(&mut self, scheme: &Scheme) -> Result<()> {
        let (course, name) = (self.course, format!("marks/{}", self.assignment));
        let parts: Vec<&str> = scheme.parts.iter().map(|part| &*part.name).collect();
        let has_markers = course.file(&name).is_some();
        if let Some(sheet) = self.open(&name, &[&parts, COMMENT, &["marker"]].concat())? {
            let missing =
                parts.iter().filter(|part| !has_markers && sheet.column(&[part]).is_none());
            self.notices.extend(
                missing.map(|part| format!("{} has no column `{part}`.", sheet.path.display())),
            );
            self.apply(&sheet, Reach::Work, false, |row, student| {
                read_marks(row, &scheme.parts, student)
            });
        } else if !parts.is_empty() && !has_markers {
            let parts = parts.join(",");
            self.notices.push(format!("Manual marks go in the course's {name}.csv, under the heading `student,{parts}`. Or run `ludus mark`."));
        }
        if let Some(sheet) = self.open(
            "extensions",
            &[DEADLINE, DAYS, WAIVED, &["assignment", "submitted", "reason"]].concat(),
        )? {
            self.apply(&sheet, Reach::Penalty, true, |row, student| {
                read_extension(row, course, scheme, student)
            });
        }
        if let Some(sheet) =
            self.open("adjustments", &["assignment", "points", "mark", "reason"])?
        {
            self.apply(&sheet, Reach::Any, true, read_adjustment);
        }
        self.doubt_misplaced();
        Ok(())
    }
}

fn read_marks(row: &StudentsRow, parts: &[ManualPart], student: &mut Typed) -> Result<(), String> {
    student.comment = row.cell(COMMENT).map(printable_lines).or(student.comment.take());
    student.marker = row.cell(&["marker"]).map(String::from).or(student.marker.take());
    for ManualPart { name, points: most, .. } in parts {
        let Some(cell) = row.cell(&[name]).filter(|cell| !cell.eq_ignore_ascii_case("pending"))
        else {
            continue;
        };
        let mark = number(cell).ok_or_else(|| {
            format!("`{cell}` is not a mark for {name}, which is from 0 to {}", points(*most))
        })?;
        let opinions = student.facts.opinions.entry(format!("{}{name}", key::PART)).or_default();
        // A member's own mark is there on purpose, in place of their group's.
        opinions.retain(|earlier| !row.is_own || !earlier.entry.is_shared);
        opinions.push(Opinion::of_sheet(&row.place(), Judgement::Points(mark)));
        opinions.last_mut().into_iter().for_each(|opinion| opinion.entry.is_shared = !row.is_own);
    }
    let value = |name: &str| {
        row.cell(&[name])
            .and_then(number)
            .filter(|_| parts.iter().all(|part| !part.name.eq_ignore_ascii_case(name)))
    };
    let idle = match row.sheet.column(&["raw_score"]) {
        None => IDLE.into_iter().find(|name| value(name).is_some()),
        // In a copy of `grades.csv`, a score that has been typed over no longer follows from the rest.
        Some(_) => {
            let is_plain = row
                .cell(&["remark"])
                .is_none_or(|it| !it.contains("adjusted") && !it.contains("released"));
            let worked_out = value("raw_score")
                .zip(value("penalty"))
                .map(|(raw, penalty)| points(raw - penalty));
            value("score")
                .filter(|score| is_plain && worked_out != Some(points(*score)))
                .map(|_| "score")
        }
    };
    idle.map_or(Ok(()), |name| {
        Err(format!("the number under `{name}` has no effect here; move it to adjustments.csv"))
    })
}

fn read_adjustment(row: &StudentsRow, student: &mut Typed) -> Result<(), String> {
    row.cell(&["assignment"]).ok_or("it names no `assignment`")?;
    let reason = row.cell(&["reason"]).ok_or("it has no `reason`")?.to_string();
    let (key, text) = match (row.cell(&["points"]), row.cell(&["mark"])) {
        (Some(points), None) => (key::BONUS, points),
        (None, Some(mark)) => (key::OVERRIDE, mark),
        _ => return Err("give either `points` to add, or a final `mark`".into()),
    };
    match (key, &*text.to_lowercase(), number(text)) {
        (key::OVERRIDE, "excused", _) => student.facts.excuses.push(row.sourced(reason)),
        (key::OVERRIDE, "withheld", _) => student.facts.withholdings.push(row.sourced(reason)),
        (_, _, None) => return Err(format!("`{text}` is not a number")),
        (_, _, Some(points)) => {
            let opinion =
                Opinion::of_sheet(&row.place(), Judgement::Adjustment(Reasoned { points, reason }));
            student.facts.opinions.entry(key.into()).or_default().push(opinion);
        }
    }
    Ok(())
}

fn read_extension(
    row: &StudentsRow,
    course: &Course,
    scheme: &Scheme,
    student: &mut Typed,
) -> Result<(), String> {
    let (deadline, days, sent, waived) =
        (row.cell(DEADLINE), row.cell(DAYS), row.cell(&["submitted"]), row.cell(WAIVED));
    // A date fits only one assignment. A blank may be all that is left of a merged cell.
    let unplaced = (row.cell(&["assignment"]).is_none() && course.sets_several())
        .then_some("a date needs its `assignment`");
    if let Some(text) = sent {
        let is_a_day = !text.contains(':');
        match unplaced.map_or_else(|| course.clock.read(text), |why| Err(why.into())) {
            Ok(time) => {
                let from = if is_a_day {
                    time.start_of_day().map_err(|it| it.to_string())?
                } else {
                    time.clone()
                };
                student.stated.push(row.sourced(Window {
                    from: Some(from.timestamp()),
                    until: Some(time.timestamp()),
                }));
            }
            Err(why) => {
                student.facts.doubts.push(Reach::Time.doubt(format!("{}: {why}.", row.place())))
            }
        }
    }
    match waived.map(str::to_lowercase).as_deref() {
        Some("yes" | "y" | "x" | "true" | "1") => student.facts.waivers.push(row.place()),
        Some("no" | "n" | "false" | "0") | None => {}
        Some(other) => return Err(format!("`waived` is yes or no, not `{other}`")),
    }
    let extension = match (deadline, days) {
        (Some(_), Some(_)) => return Err("give a deadline or a number of days, not both".into()),
        (Some(deadline), None) => {
            Some(unplaced.map_or_else(|| course.clock.read(deadline), |why| Err(why.into()))?)
        }
        (None, Some(days)) => {
            let whole =
                number(days).filter(|days| days.fract() == 0.0 && (0.0..=366.0).contains(days));
            let whole = whole
                .ok_or_else(|| format!("`{days}` is not a whole number of days, up to 366"))?;
            if scheme.deadline.is_none() && row.cell(&["assignment"]).is_some() {
                return Err("`days` has no effect, as there is no deadline".into());
            }
            scheme.deadline.as_ref().and_then(|due| due.checked_add((whole as i64).days()).ok())
        }
        (None, None) if sent.is_none() && waived.is_none() => {
            return Err("it has no `deadline`, `days`, `waived` or `submitted`".into());
        }
        (None, None) => None,
    };
    student.group_extensions.extend((!row.is_own).then(|| row.place()));
    student.facts.extensions.extend(extension.map(|time| row.sourced(time)));
    Ok(())
}
