//! Canvas: its download of submissions, its gradebook, the feedback that it takes back, and its API.

mod api;

pub(super) use api::CanvasGateway;

use crate::column::Column;
use crate::coverage::Reason;
use crate::filling::{Filling, Maximum};
use crate::lms::{Label, Lms};
use crate::person_row::PersonRow;
use crate::{Upload, UploadOptions, zipped};
use anyhow::{Context, Result, ensure};
use ludus_course::sheet::{self, Sheet, SheetRow};
use ludus_course::{Clock, Grades, Key, Person, StudentGrade, is_number, squashed};
use ludus_pages::FeedbackPages;
use std::collections::BTreeMap;

const LOGINS: [&str; 2] = ["SIS Login ID", "SIS User ID"];

pub(super) struct Canvas;

impl Lms for Canvas {
    fn name(&self) -> &'static str {
        Key::CANVAS
    }

    /// `sampleada_LATE_12_345_lib.rs`: a student or a group, a user id, and the file's own id.
    fn read_name(&self, text: &str) -> Option<Label> {
        let label = |name: Option<&str>, user: &str, is_late, (serial, file): (_, &str)| {
            let (canvas_id, origin) =
                (Some(user.into()), format!("{}_{user}", name.unwrap_or("anon")));
            let sender = Person { name: name.map(String::from), canvas_id, ..Person::default() };
            let key = sender.keys().next()?;
            Some(Label { is_late, serial, ..Label::new(sender, key, &origin, file) })
        };
        let prompt = text.strip_prefix("LATE_").unwrap_or(text);
        if let Some(rest) = prompt.strip_prefix("anon_") {
            let (user, rest) = rest.split_once('_').filter(|(user, _)| !user.is_empty())?;
            return label(None, user, prompt != text, attachment(rest).unwrap_or((None, rest)));
        }
        text.match_indices('_').find_map(|(at, _)| {
            let (user, rest) =
                text[at + 1..].split_once('_').filter(|(user, _)| is_number(user))?;
            // In `team_1_21_7001_lib.rs`, the 1 is the end of a group's name. A file's id is the larger.
            let (serial, file) = attachment(rest)?;
            if user.len() <= 2
                && attachment(file).is_some_and(|(next, _)| next > serial.max(Some(999)))
            {
                return None;
            }
            let who = &text[..at];
            let name = who.strip_suffix("_LATE").or(who.strip_suffix("_late")).unwrap_or(who);
            label(Some(name), user, name != who, (serial, file))
        })
    }

    fn spell_group(&self, name: &str) -> String {
        squashed(name)
    }

    fn numbers_a_member(&self) -> bool {
        true
    }

    fn headings(&self) -> &'static [&'static str] {
        &LOGINS
    }

    fn has_sheet(&self, sheet: &Sheet) -> bool {
        sheet.column(&LOGINS).is_some() || points_row(sheet).is_some()
    }

    /// The rows of posting policies and points have no id, and so are nobody's.
    fn read_row(&self, sheet: &Sheet, row: &SheetRow, _: &Clock) -> Result<Option<PersonRow>> {
        let mut read = PersonRow::usual(sheet, row).with_logins(sheet, row, &LOGINS);
        read.person.canvas_id = row.text(sheet.column(&["id"])).map(String::from);
        Ok(read.person.canvas_id.is_some().then_some(read))
    }

    /// An assignment's heading reads `Title (id)`.
    fn columns<'a>(&self, sheet: &'a Sheet) -> Vec<Column<'a>> {
        Column::all(sheet, |heading| {
            heading.strip_suffix(')')?.rsplit_once('(').filter(|(_, id)| is_number(id))
        })
    }

    /// An import sets every assignment that it has a column for, so it gets only one.
    fn fill(&self, grades: &Grades, sheet: Sheet, options: &UploadOptions) -> Result<Upload> {
        let keys = || grades.rows.iter().flat_map(|row| row.record.person.keys());
        ensure!(
            !keys().any(|key| key.system() == Key::ANONYMOUS),
            "the download was anonymous, and no gradebook has its ids; download the submissions \
             again once Canvas shows the names, and grade them into another folder"
        );
        let missing =
            |what| format!("{} has no {what}; export it from Canvas", sheet.path.display());
        sheet.column(&["id"]).with_context(|| missing("column `ID`"))?;
        let points = points_row(&sheet).with_context(|| missing("row `Points Possible`"))?;
        let columns = self.columns(&sheet);
        let column =
            Column::choose(&sheet, &columns, (&grades.course, &grades.assignment), options)?;
        let points_text = points.text(Some(column)).unwrap_or_default();
        let maximum = Maximum::read(points_text, &sheet.place(points))?;
        let people = sheet.column(&["section"]).map_or(columns[0].at, |last| last + 1);
        let kept: Vec<_> = (0..people).chain([column]).collect();

        let mut filling = Filling::new(grades, self, sheet, column, |_| None)?;
        if !options.zeros {
            let why = "--zeros; they sent nothing, but Canvas doesn't show who is in a group";
            filling.leave_out(StudentGrade::sent_nothing, &Reason::Pending(why.to_string()));
        }
        let mut upload = filling.write_marks(|_, _| Ok(maximum))?;
        upload.sheet = sheet::write(filling.table(&kept), filling.sheet.separator)?;
        let (pages, mut files) = (FeedbackPages::new(grades)?, BTreeMap::new());
        for entry in &filling.entries {
            files.extend(feedback_file(&pages, entry.student, &entry.person)?);
        }
        upload.feedback = Some(zipped(files)?);
        Ok(upload)
    }
}

/// Reads `<attachment id>_<file>`. Typed text and web addresses come without an id.
fn attachment(text: &str) -> Option<(Option<u64>, &str)> {
    match text.split_once('_') {
        Some((id, file)) if is_number(id) => Some((id.parse().ok(), file)),
        _ => matches!(text, "text.html" | "link.html").then_some((None, text)),
    }
}

fn points_row(sheet: &Sheet) -> Option<&SheetRow> {
    let is_points =
        |row: &&SheetRow| row.cells.iter().take(2).any(|it| squashed(it) == "pointspossible");
    sheet.rows.iter().take(5).find(is_points)
}

/// "Re-upload submissions" takes a file only with the ids of one that was handed in, and shows it
/// under that one's name. So the feedback takes the name of a source, or else goes inside a zip.
fn feedback_file(
    pages: &FeedbackPages,
    row: &StudentGrade,
    who: &Person,
) -> Result<Option<(String, Vec<u8>)>> {
    let Some(provenance) = &row.record.provenance else { return Ok(None) };
    let is_theirs = |name: &&String| {
        let label = Canvas.read_name(name).filter(|label| label.serial.is_some());
        label.is_some_and(|label| label.sender.canvas_id == who.canvas_id)
    };
    let ends =
        |name: &str, endings: &[&str]| endings.iter().any(|it| name.to_lowercase().ends_with(it));
    let is_text = |name: &str| ends(name, &[".rs", ".pl", ".txt", ".md"]);
    let names = provenance.names.iter().filter(is_theirs);
    let Some(name) = names.max_by_key(|name| (is_text(name), ends(name, &[".zip"]))) else {
        return Ok(None);
    };
    // A comment on a group's submission is shown to all of its members.
    let [text, page] = pages.files(row, provenance.is_shared)?;
    let bytes = if ends(name, &[".zip"]) { zipped([text, page])? } else { text.1.into_bytes() };
    Ok(Some((name.replace(['/', '\\'], "_"), bytes)))
}
