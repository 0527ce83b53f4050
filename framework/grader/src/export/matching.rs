//! What Moodle's and Canvas's sheets have in common: finding whose row is whose, and writing a mark.

use super::{Coverage, Reason};
use crate::course::{Person, Roster};
use crate::results::rounded;
use crate::sheet::{self, Sheet, SheetRow, as_text, number};
use crate::{Gradebook, Standing};
use anyhow::{Context, Result, bail};

/// A row of the instructor's sheet, and the final mark that belongs in it.
pub(super) struct Entry<'a> {
    /// Its place in [`Sheet::rows`].
    pub(super) row: usize,
    /// Who the row says that it is about.
    pub(super) person: Person,
    pub(super) student: &'a Standing,
    /// The mark, as a share of the points on offer.
    share: f64,
}

/// A sheet that is being filled in. Any cell that is not written to stays as it was.
pub(super) struct Upload<'a> {
    pub(super) sheet: Sheet,
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) coverage: Coverage,
}

impl<'a> Upload<'a> {
    /// Pairs rows with final marks. `identify` says who a row is about, if anybody, and `settled`
    /// says why its mark must not be touched, if it mustn't.
    pub(super) fn new(
        book: &'a Gradebook,
        mut sheet: Sheet,
        identify: impl Fn(&Sheet, &SheetRow) -> Option<Person>,
        settled: impl Fn(&SheetRow) -> Option<String>,
    ) -> Result<Upload<'a>> {
        let roster = Roster::of(book.rows.iter().map(|row| &row.record));
        let mut coverage = Coverage::default();
        // For each student, the rows that may be theirs, and whether each may be another's too.
        let mut claims = vec![Vec::new(); book.rows.len()];
        for row in 0..sheet.rows.len() {
            if let Some(overflow) = sheet.overflow(&sheet.rows[row]) {
                bail!("{}: {overflow}", sheet.place(&sheet.rows[row]));
            }
            let Some(person) = identify(&sheet, &sheet.rows[row]) else { continue };
            keep_name_as_text(&mut sheet.rows[row], &person);
            let found = roster.find(&person);
            if found.is_empty() {
                let name = person.name.as_deref().unwrap_or("somebody");
                let who = format!("{name} (line {})", sheet.rows[row].line);
                coverage.left_out.push((who, Reason::NotGraded));
            }
            for student in &found {
                claims[*student].push((row, person.clone(), found.len() > 1));
            }
        }

        let mut entries = Vec::new();
        for (student, claims) in book.rows.iter().zip(claims) {
            let entry = match &claims[..] {
                [] => Err(Reason::NotInSheet),
                [(row, person, false)] => match (settled(&sheet.rows[*row]), student.score) {
                    (Some(what), _) => Err(Reason::Settled(what)),
                    (None, None) => Err(Reason::pending(book, student)),
                    (None, Some(score)) => {
                        let share = score / book.max_score();
                        Ok(Entry { row: *row, person: person.clone(), student, share })
                    }
                },
                _ => Err(Reason::Ambiguous),
            };
            match entry {
                Ok(entry) => entries.push(entry),
                Err(reason) => coverage.leave_out(student, reason),
            }
        }
        coverage.included = entries.len();
        Ok(Upload { sheet, entries, coverage })
    }

    /// The sheet as CSV, with its own separator.
    pub(super) fn csv(&self) -> Result<Vec<u8>> {
        let rows = self.sheet.rows.iter().map(|row| &row.cells);
        sheet::write([&self.sheet.header].into_iter().chain(rows), self.sheet.separator)
    }
}

/// What a sheet says that the assignment is out of.
#[derive(Clone, Copy)]
pub(super) struct Maximum {
    points: f64,
    decimal_comma: bool,
}

impl Maximum {
    pub(super) fn read(sheet: &Sheet, row: &SheetRow, column: usize) -> Result<Maximum> {
        let (cell, place) = (row.text(Some(column)).unwrap_or_default(), sheet.place(row));
        if cell.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3) {
            bail!("{place}: the maximum `{cell}` could be read two ways; remove its comma");
        }
        let points = number(cell).filter(|points| *points > 0.0);
        let points = points
            .with_context(|| format!("{place}: the maximum is `{cell}`, not a number above 0"))?;
        Ok(Maximum { points, decimal_comma: cell.contains(',') })
    }

    /// A mark on this scale, with the sheet's decimal mark. Rounding never takes it over the top.
    pub(super) fn scale(self, entry: &Entry) -> String {
        let mark = rounded(entry.share * self.points).min(self.points).to_string();
        if self.decimal_comma { mark.replace('.', ",") } else { mark }
    }
}

/// Students choose their own names, and staff look over the upload in a spreadsheet.
fn keep_name_as_text(row: &mut SheetRow, person: &Person) {
    for cell in row.cells.iter_mut().filter(|cell| person.name.as_deref() == Some(cell.trim())) {
        *cell = as_text(cell);
    }
}
