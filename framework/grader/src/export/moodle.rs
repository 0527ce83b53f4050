//! Moodle's offline grading worksheet, and its zip of feedback files.

use super::matching::{Entry, Maximum, Upload};
use super::{Coverage, escaped};
use crate::Gradebook;
use crate::course::{Person, read_person, safe_id};
use crate::sheet::{Sheet, SheetRow};
use anyhow::{Context, Result};
use std::io::{Cursor, Write};
use std::path::Path;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The names that each column goes by, as Moodle writes its headers in the instructor's language.
const GRADE: &[&str] =
    &["Grade", "bewertung", "note", "calificación", "cijfer", "nota", "valutazione"];
const MAXIMUM: &[&str] = &[
    "Maximum Grade",
    "bestwertung",
    "note maximale",
    "calificación máxima",
    "maximum cijfer",
    "nota máxima",
    "voto massimo",
];
const COMMENTS: &[&str] = &[
    "Feedback comments",
    "feedback als kommentar",
    "feedback par commentaires",
    "comentarios de retroalimentación",
    "comentários de feedback",
];
const CHANGEABLE: &[&str] = &[
    "Grade can be changed",
    "bewertung kann geändert werden",
    "la note peut être modifiée",
    "la calificación puede ser cambiada",
];

/// Fills in a worksheet. Returns it as CSV, then the zip of the same students' feedback.
pub fn moodle(book: &Gradebook, worksheet: &Path) -> Result<(Vec<u8>, Vec<u8>, Coverage)> {
    let sheet = Sheet::read(worksheet, GRADE).context(WRONG_SHEET)?;
    let required = |names: &[&str]| {
        let missing = || format!("{} has no column `{}`", worksheet.display(), names[0]);
        sheet.column(names).with_context(missing).context(WRONG_SHEET)
    };
    let (grade, maximum) = (required(GRADE)?, required(MAXIMUM)?);
    let (comments, changeable) = (sheet.column(COMMENTS), sheet.column(CHANGEABLE));
    let locked = |row: &SheetRow| {
        let answer = row.text(changeable)?.to_lowercase();
        ["no", "nein", "non"].contains(&&*answer).then(|| "that the grade is locked".to_string())
    };

    let mut upload = Upload::new(book, sheet, participant, locked)?;
    for entry in &upload.entries {
        let maximum = Maximum::read(&upload.sheet, &upload.sheet.rows[entry.row], maximum)?;
        let cells = &mut upload.sheet.rows[entry.row].cells;
        cells[grade] = maximum.scale(entry);
        if let (Some(column), Some(comment)) = (comments, &entry.student.comment) {
            add_comment(&mut cells[column], comment);
        }
    }
    Ok((upload.csv()?, feedback_zip(book, &upload.entries)?, upload.coverage))
}

const WRONG_SHEET: &str = "this needs the grading worksheet of a Moodle assignment that is marked \
    in points; if it is one, download it again with Moodle's language set to English";

/// The identifier is a word and a number, in every language.
fn participant(sheet: &Sheet, row: &SheetRow) -> Option<Person> {
    let identifier = row.text(sheet.column(&["identifier"]).or(Some(0)))?;
    let number = identifier.rsplit(|letter: char| !letter.is_ascii_digit()).next();
    let participant = Some(number.filter(|number| !number.is_empty())?.to_string());
    let Person { name, email, .. } = read_person(sheet, row).unwrap_or_default();
    Some(Person { name, email, participant, ..Person::default() })
}

/// Moodle replaces its feedback with the cell, so what is there already must stay. It is HTML, and
/// the opening tag also keeps a spreadsheet from taking the comment for a formula.
fn add_comment(cell: &mut String, comment: &str) {
    let html = escaped(comment).replace('\n', "<br>");
    let paragraph = format!("<p>{html}</p>");
    if !cell.contains(&paragraph) && cell.trim() != comment {
        *cell += &paragraph;
    }
}

fn feedback_zip(book: &Gradebook, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        zip.start_file(format!("{}/feedback.txt", folder(entry)), SimpleFileOptions::default())?;
        zip.write_all(book.feedback(entry.student).as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Moodle hands a file to the participant whom its folder names. A student with no folder of their
/// own in the download, such as a member of a group, gets the name that Moodle would have given it.
fn folder(Entry { person, student, .. }: &Entry) -> String {
    let number = person.participant.as_deref().unwrap_or_default();
    let ending = format!("_{number}_assignsubmission_file");
    let origin = student.record.receipt.as_ref().and_then(|receipt| receipt.origin.as_deref());
    let is_theirs = |folder: &&str| folder.trim_end_matches('_').ends_with(&ending);
    origin.unwrap_or_default().split(['/', '\\']).find(is_theirs).map_or_else(
        || safe_id(&person.name.as_deref().unwrap_or("Participant").replace('_', " ")) + &ending,
        String::from,
    )
}
