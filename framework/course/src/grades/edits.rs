//! Law 5: what staff have typed into the results' own `grades.csv`, where it has no effect.

use super::{Grades, StudentGrade};
use crate::results::WORKING;
use crate::sheet::{Sheet, SheetRow, number};
use anyhow::Result;
use ludus_gradebook::{Doubt, Reach};
use ludus_grader::internal::names_in;
use ludus_student::{points, rounded};
use std::collections::HashMap;
use std::fs;

pub const GRADES_FILE: &str = "grades.csv";

/// The columns of words, which a spreadsheet may change by itself.
const WORDS: [&str; 6] = ["student", "name", "email", "comment", "remark", "attention"];

impl Grades {
    /// Replaces `grades.csv`. One with a number that staff have typed is first given another name.
    pub fn save_table(&self, csv: &[u8]) -> Result<()> {
        let (folder, original) = (self.results.folder(), format!("{WORKING}/{GRADES_FILE}"));
        let is_saved = |path: &str| fs::read(folder.join(path)).is_ok_and(|saved| saved == csv);
        if is_saved(GRADES_FILE) && is_saved(&original) {
            return Ok(());
        }
        if !self.edits_in(GRADES_FILE).is_empty() {
            let mut names = (1..).map(|count| format!("grades-edited-{count}.csv"));
            let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
            fs::copy(folder.join(&original), folder.join(WORKING).join(&name))?;
            fs::rename(folder.join(GRADES_FILE), folder.join(name))?;
        }
        // If we are killed between the two, the new table must not look like an edit of the old.
        fs::remove_file(folder.join(&original)).ok();
        self.results.replace(GRADES_FILE, csv)?;
        self.results.replace(&original, csv)
    }

    /// A doubt for each number that was typed and has had no effect, with the place of its student.
    pub(super) fn edits(&self) -> Vec<(usize, Doubt)> {
        let names = names_in(self.results.folder()).into_iter();
        names
            .filter(|name| name.starts_with("grades"))
            .flat_map(|name| self.edits_in(&name))
            .collect()
    }

    fn edits_in(&self, name: &str) -> Vec<(usize, Doubt)> {
        let folder = self.results.folder();
        let paths = [folder.join(WORKING).join(name), folder.join(name)];
        let [written, saved] =
            paths.each_ref().map(|path| path.metadata().and_then(|file| file.modified()).ok());
        if written.is_none() || saved <= written {
            return Vec::new();
        }
        let [Ok(original), Ok(edited)] = paths.map(|path| Sheet::read(&path, &["student"])) else {
            return Vec::new();
        };
        let originals: HashMap<usize, &SheetRow> = self.rows_by_student(&original).collect();
        let mut doubts = Vec::new();
        for (at, row) in self.rows_by_student(&edited) {
            for column in original.header.iter().filter(|column| !WORDS.contains(&&***column)) {
                let cell = |sheet: &Sheet, row: &SheetRow| {
                    row.text(sheet.column(&[column])).and_then(number)
                };
                let before = originals.get(&at).and_then(|row| cell(&original, row));
                let known = [before, self.value_under(column, &self.rows[at])];
                if let Some(typed) =
                    cell(&edited, row).filter(|typed| !known.contains(&Some(*typed)))
                {
                    doubts.push((at, Reach::Any.doubt(format!(
                        "{} was typed under `{column}` in the results' grades.csv, where it has no effect. Enter it in \
                         marks/{}.csv or adjustments.csv. To drop all such edits, delete the results' grades*.csv.",
                        points(typed), self.assignment
                    ))));
                }
            }
        }
        doubts
    }

    fn rows_by_student<'a>(&self, sheet: &'a Sheet) -> impl Iterator<Item = (usize, &'a SheetRow)> {
        let column = sheet.column(&["student"]);
        let place = move |row: &SheetRow| self.files.directory.lookup(row.text(column)?).ok();
        sheet.rows.iter().filter_map(move |row| Some((place(row)?, row)))
    }

    /// What a column would have now. Staff may have entered their number in the right place as well.
    fn value_under(&self, column: &str, StudentGrade { grade, .. }: &StudentGrade) -> Option<f64> {
        let part = self.scheme.parts.iter().position(|part| part.name == column);
        match (column, part) {
            (_, Some(part)) => {
                grade.assessment.marks[part].as_ref().map(|mark| rounded(mark.value))
            }
            ("score", _) => Some(grade.sum()),
            ("raw_score", _) => grade.raw,
            _ => None,
        }
    }
}
