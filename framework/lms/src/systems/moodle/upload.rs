//! Filling in the worksheet, and packing the feedback files.

use super::html::{escaped, html};
use super::words::{self, MARKER};
use crate::filling::{Filling, Maximum, UploadRow};
use crate::lms::Lms;
use crate::{Upload, UploadOptions, zipped};
use anyhow::{Context, Result};
use ludus_course::sheet::{self, Sheet, SheetRow, as_text};
use ludus_course::{Grades, safe_id};
use ludus_pages::FeedbackPages;
use std::collections::BTreeMap;

const WRONG_SHEET: &str = "this needs the grading worksheet of a Moodle assignment that is marked \
    in points; if it is one, download it again with Moodle's language set to English";

const ORDER: &str = "Upload the worksheet first, and then the zip. For the worksheet, tick \"Allow updating records that have \
    been modified more recently in Moodle than in the spreadsheet\", or Moodle may skip every row. That overwrites any mark \
    typed in Moodle since the download, so download the worksheet again before a second upload.";

const OTHER_COMMENTS: &str = "Moodle has comments of its own, whose formatting an upload of comments \
    would destroy. So yours are only in the feedback files. To add them all the same, pass --rewrite-comments.";

pub(super) fn fill(
    moodle: &dyn Lms,
    grades: &Grades,
    sheet: Sheet,
    options: &UploadOptions,
) -> Result<Upload> {
    let required = |names: &[&str]| {
        let missing = || format!("{} has no column `{}`", sheet.path.display(), names[0]);
        sheet.column(names).with_context(missing).context(WRONG_SHEET)
    };
    let (grade, maximum) = (required(words::GRADE)?, required(words::MAXIMUM)?);
    let (comments, changeable) = (sheet.column(words::COMMENTS), sheet.column(words::CHANGEABLE));
    let locked = |row: &SheetRow| {
        let answer = row.text(changeable)?.to_lowercase();
        words::NO.contains(&&*answer).then(|| "that the grade is locked".to_string())
    };

    let mut filling = Filling::new(grades, moodle, sheet, grade, locked)?;
    let mut upload = filling.write_marks(|sheet, row| {
        Maximum::read(row.text(Some(maximum)).unwrap_or_default(), &sheet.place(row))
    })?;
    // Moodle would save any other cell as it is, rounded for display.
    for (_, row) in
        filling.sheet.rows.iter_mut().enumerate().filter(|(at, _)| !filling.written.contains(at))
    {
        row.cells[grade].clear();
    }
    let commented: Vec<_> =
        filling.entries.iter().filter(|it| it.student.comment.is_some()).collect();
    let mut kept = Vec::from_iter(0..filling.sheet.header.len());
    match comments {
        // Moodle would put each cell in place of its own comment, which may have had formatting.
        Some(column) if commented.is_empty() => kept.retain(|at| *at != column),
        Some(column) if !options.rewrite_comments && has_other_comments(&filling, column) => {
            kept.retain(|at| *at != column);
            upload.notes.push(OTHER_COMMENTS.to_string());
        }
        Some(column) => {
            filling.sheet.rows.iter_mut().for_each(|row| make_html(&mut row.cells[column]));
            for UploadRow { row, student, .. } in commented {
                let comment = student.comment.as_deref().unwrap_or_default();
                add_comment(&mut filling.sheet.rows[*row].cells[column], comment);
            }
        }
        None if commented.is_empty() => {}
        None => upload.notes.push("The worksheet has no `Feedback comments`, so your comments are only in the feedback files.".into()),
    }
    upload.sheet = sheet::write(filling.table(&kept), filling.sheet.separator)?;
    let (pages, mut files) = (FeedbackPages::new(grades)?, BTreeMap::new());
    for entry in &filling.entries {
        if let Some((folder, is_groups)) = feedback_folder(moodle, entry) {
            let both = pages.files(entry.student, is_groups)?;
            files.extend(both.map(|(name, text)| (format!("{folder}/{name}"), text)));
        }
    }
    upload.feedback = Some(zipped(files)?);
    upload.notes.push(ORDER.to_string());
    Ok(upload)
}

/// Whether any row has a comment in Moodle, other than the one that it is to get.
fn has_other_comments(filling: &Filling, column: usize) -> bool {
    let ours = filling
        .entries
        .iter()
        .filter_map(|entry| Some((entry.row, entry.student.comment.as_ref()?)));
    let ours: BTreeMap<usize, &String> = ours.collect();
    filling.sheet.rows.iter().enumerate().any(|(at, row)| {
        let mut cell = row.cells[column].clone();
        make_html(&mut cell);
        let present = bare(&cell.replace("<p>", "").replace("</p>", ""));
        let is_ours = |comment: &&String| forms(comment).iter().any(|form| bare(form) == present);
        !present.is_empty() && !ours.get(&at).is_some_and(is_ours)
    })
}

/// A comment is plain text in the download, but is taken as HTML in the upload. One that ends a
/// paragraph is from an earlier export.
fn make_html(cell: &mut String) {
    let is_plain = html(cell) == *cell && as_text(cell) == *cell;
    if !is_plain && !cell.ends_with("</p>") {
        *cell = format!("<p>{}</p>", html(cell));
    }
}

/// Adds a comment after what is there, unless an earlier upload has. The opening tag also keeps a
/// spreadsheet from taking it for a formula.
fn add_comment(cell: &mut String, comment: &str) {
    if !forms(comment).iter().any(|form| bare(cell).contains(&bare(form))) {
        *cell += &format!("<p>{}</p>", html(comment));
    }
}

/// How a comment that was uploaded may come back. Some versions of Moodle leave its entities in the
/// download, and they were then escaped again.
fn forms(comment: &str) -> [String; 2] {
    [html(comment), html(&escaped(comment))]
}

fn bare(html: &str) -> String {
    html.replace("<br>", "").replace(char::is_whitespace, "")
}

/// Moodle hands a file to the participant or the group whose number its folder has. A student with
/// no folder of their own in the download gets the name that Moodle would have given it. This also says whether it
/// is a group's.
fn feedback_folder(moodle: &dyn Lms, entry: &UploadRow) -> Option<(String, bool)> {
    let UploadRow { person, student, .. } = entry;
    let provenance = student.record.provenance.as_ref();
    let origin = provenance.and_then(|provenance| provenance.origin.as_deref()).unwrap_or_default();
    let origin = origin.split(['/', '\\']).next().unwrap_or_default();
    let number = moodle.read_name(origin).map(|label| label.sender.participant);
    let is_groups = provenance.is_some_and(|provenance| provenance.is_from_group);
    let (folder, is_groups) = match number {
        // The default group has no number, so nothing can be sent to it.
        Some(number) if is_groups => (number.map(|_| origin.to_string())?, true),
        // Their own number might be some group's.
        _ if entry.listing.by_groups && number != Some(person.participant.clone()) => return None,
        Some(number) if number == person.participant => (origin.to_string(), false),
        _ => {
            let name = safe_id(&person.name.as_deref().unwrap_or("Participant").replace('_', " "));
            (format!("{name}_{}{MARKER}file", person.participant.as_ref()?), false)
        }
    };
    // Feedback that went back as typed text would be refused.
    let folder = folder.replace(&format!("{MARKER}onlinetext"), &format!("{MARKER}file"));
    Some((folder, is_groups))
}
