//! Canvas's gradebook.

use super::Coverage;
use super::matching::{Maximum, Upload};
use crate::Gradebook;
use crate::course::Person;
use crate::sheet::{Sheet, SheetRow};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// Fills in one assignment's column of an exported gradebook, and returns that as CSV. The column is
/// the one with the `wanted` title or id, or else the one that is named after the assignment.
pub fn canvas(book: &Gradebook, path: &Path, wanted: Option<&str>) -> Result<(Vec<u8>, Coverage)> {
    let sheet = Sheet::read(path, &["Student"])?;
    let not_canvas = |what| format!("{} has no {what}; export it from Canvas", path.display());
    ensure!(sheet.column(&["id"]).is_some(), not_canvas("column `ID`"));
    let is_points = |row: &&SheetRow| {
        let label = row.text(sheet.column(&["student"])).unwrap_or_default();
        label.to_lowercase().split_whitespace().eq(["points", "possible"])
    };
    let points = sheet.rows.iter().find(is_points);
    let points = points.with_context(|| not_canvas("row `Points Possible`"))?;
    let column = choose_column(&sheet, &book.assignment, wanted)?;
    let maximum = Maximum::read(&sheet, points, column)?;
    let excused = |row: &SheetRow| {
        let cell = row.text(Some(column))?.to_uppercase();
        ["EX", "N/A"].contains(&&*cell).then_some(cell)
    };

    let mut upload = Upload::new(book, sheet, user, excused)?;
    for entry in &upload.entries {
        upload.sheet.rows[entry.row].cells[column] = maximum.scale(entry);
    }
    Ok((upload.csv()?, upload.coverage))
}

/// The rows of posting policies and points have no id, and so are nobody's.
fn user(sheet: &Sheet, row: &SheetRow) -> Option<Person> {
    let cell = |name| row.text(sheet.column(&[name])).map(String::from);
    let login = cell("sis login id");
    Some(Person {
        canvas_id: Some(cell("id")?),
        name: cell("student"),
        email: login.clone().filter(|login| login.contains('@')),
        login,
        ..Person::default()
    })
}

/// A wrong guess would overwrite another assignment's marks, so exactly one column must fit.
fn choose_column(sheet: &Sheet, assignment: &str, wanted: Option<&str>) -> Result<usize> {
    let fits = |header: &str| {
        title_and_id(header).is_some_and(|(title, id)| match wanted {
            Some(wanted) => [header, title, id].map(words).contains(&words(wanted)),
            None => words(title).contains(&words(assignment)),
        })
    };
    let fitting: Vec<_> = (0..sheet.header.len()).filter(|at| fits(&sheet.header[*at])).collect();
    if let [only] = fitting[..] {
        return Ok(only);
    }
    let assignments = sheet.header.iter().filter(|header| title_and_id(header).is_some());
    let choices: Vec<_> = assignments.map(|header| format!("`{header}`")).collect();
    let (path, name) = (sheet.path.display(), wanted.unwrap_or(assignment));
    ensure!(!choices.is_empty(), "{path} has no assignments; add one in Canvas and export again");
    let count = if fitting.is_empty() { "no column" } else { "more than one column" };
    bail!("{path} has {count} for `{name}`; choose with --column from {}", choices.join(", "))
}

/// An assignment's header reads `Title (id)`.
fn title_and_id(header: &str) -> Option<(&str, &str)> {
    let (title, id) = header.trim().strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some((title, id))
}

/// Lower-case words with a space on each side, so that `flip` is in "Lab 2: Flip" but not "Flipped".
fn words(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    format!(" {} ", words.join(" "))
}
