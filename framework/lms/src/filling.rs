//! What all the sheets of an LMS have in common: finding whose row is whose, and writing a mark.

use crate::coverage::Reason;
use crate::lms::Lms;
use crate::rows::read_rows;
use crate::{Coverage, Upload};
use anyhow::{Context, Result, ensure};
use ludus_course::sheet::{Sheet, SheetRow, as_text, number};
use ludus_course::{Directory, Grades, Listing, Person, State, StudentGrade};
use ludus_gradebook::Reach;
use ludus_grader::internal::Status;
use ludus_pages::Moved;
use ludus_student::{MOST_POINTS, rounded};
use std::collections::BTreeSet;

/// A row of the instructor's sheet, and the final mark that belongs in it.
pub(crate) struct UploadRow<'a> {
    /// Its place in [`Sheet::rows`].
    pub(crate) row: usize,
    /// Who the row says that it is about, and what it says of them.
    pub(crate) person: Person,
    pub(crate) listing: Listing,
    pub(crate) student: &'a StudentGrade,
    /// The mark, as a share of the points on offer.
    share: f64,
    /// The mark that the row has already.
    present: Option<String>,
}

/// A sheet whose column of marks is being filled in. Any cell that is not written to stays as it was.
pub(crate) struct Filling<'a> {
    pub(crate) sheet: Sheet,
    pub(crate) entries: Vec<UploadRow<'a>>,
    pub(crate) column: usize,
    /// The places of the rows whose marks have been changed.
    pub(crate) written: BTreeSet<usize>,
    coverage: Coverage,
}

impl<'a> Filling<'a> {
    /// Pairs rows with final marks. `locked` says why a row must not be touched, if it mustn't.
    pub(crate) fn new(
        grades: &'a Grades,
        lms: &dyn Lms,
        mut sheet: Sheet,
        column: usize,
        locked: impl Fn(&SheetRow) -> Option<String>,
    ) -> Result<Filling<'a>> {
        let directory = Directory::of(grades.rows.iter().map(|row| &row.record));
        let mut coverage = Coverage::default();
        let people = read_rows(&sheet, Some(lms), &grades.course.clock, &mut Vec::new())?;
        // For each student, the rows that may be theirs, and whether each may be another's too.
        let mut claims = vec![Vec::new(); grades.rows.len()];
        for (at, read) in &people {
            keep_names_as_text(&mut sheet.rows[*at], &read.person);
            let found = directory.find(read.keys().collect(), read.person.name.as_deref());
            if found.is_empty() {
                let name = read.person.name.as_ref().or(read.person.login.as_ref());
                let name = name.map_or("somebody", String::as_str);
                let who = format!("{name} (line {})", sheet.rows[*at].line);
                coverage.left_out.push((who, Reason::NotGraded));
            }
            found.iter().for_each(|student| claims[*student].push((*at, read, found.len() > 1)));
        }

        let mut entries = Vec::new();
        for (student, claims) in grades.rows.iter().zip(claims) {
            let entry = match claims[..] {
                [] => Err(Reason::NotInSheet),
                [(row, read, false)] => {
                    let cell = sheet.rows[row].text(Some(column)).filter(|cell| *cell != "-");
                    let mut listing = read.listing.clone();
                    if cell.is_some_and(|cell| lms.awaits_a_mark(cell)) {
                        listing.state = Some(State::Submitted);
                    }
                    let present = cell.filter(|cell| !lms.awaits_a_mark(cell));
                    let settled = locked(&sheet.rows[row]).map(Reason::Settled);
                    let objection =
                        settled.or_else(|| objection(grades, student, &listing, present));
                    let score = objection
                        .map_or(student.grade.mark.ok_or_else(|| Reason::of(&student.grade)), Err);
                    let (person, present) = (read.person.clone(), present.map(String::from));
                    score.map(|score| UploadRow {
                        row,
                        person,
                        listing,
                        student,
                        share: score / grades.scheme.total(),
                        present,
                    })
                }
                _ => Err(Reason::Ambiguous),
            };
            match entry {
                Ok(entry) => entries.push(entry),
                Err(reason) => coverage.leave_out(student, reason),
            }
        }
        Ok(Filling { sheet, entries, column, written: BTreeSet::new(), coverage })
    }

    /// Leaves out some more students.
    pub(crate) fn leave_out(
        &mut self,
        is_left_out: impl Fn(&StudentGrade) -> bool,
        reason: &Reason,
    ) {
        for entry in self.entries.extract_if(.., |entry| is_left_out(entry.student)) {
            self.coverage.leave_out(entry.student, reason.clone());
        }
    }

    /// Writes each mark on its row's scale. The upload that this returns has no files yet.
    pub(crate) fn write_marks(
        &mut self,
        maximum: impl Fn(&Sheet, &SheetRow) -> Result<Maximum>,
    ) -> Result<Upload> {
        let mut changes = Vec::new();
        for UploadRow { row, student, share, present, .. } in &self.entries {
            let to = maximum(&self.sheet, &self.sheet.rows[*row])?.scale(*share);
            if present.as_deref().and_then(number) == number(&to) {
                continue;
            }
            self.sheet.rows[*row].cells[self.column].clone_from(&to);
            self.written.insert(*row);
            let student = student.record.student.clone();
            changes.extend(present.clone().map(|from| Moved {
                student,
                from,
                to,
                why: String::new(),
            }));
        }
        let coverage =
            Coverage { included: self.entries.len(), ..std::mem::take(&mut self.coverage) };
        let students =
            self.entries.iter().map(|entry| entry.student.record.student.clone()).collect();
        Ok(Upload {
            coverage,
            changes,
            unchanged: self.entries.len() - self.written.len(),
            students,
            column: self.sheet.header[self.column].trim().into(),
            ..Upload::default()
        })
    }

    /// Some columns of the header and of every row.
    pub(crate) fn table(&self, columns: &[usize]) -> impl Iterator<Item = Vec<&String>> {
        let rows =
            [&self.sheet.header].into_iter().chain(self.sheet.rows.iter().map(|row| &row.cells));
        rows.map(move |cells| columns.iter().map(|at| &cells[*at]).collect())
    }
}

/// Why a row must keep its mark, where the sheet knows something that the results don't.
fn objection(
    grades: &Grades,
    student: &StudentGrade,
    listing: &Listing,
    present: Option<&str>,
) -> Option<Reason> {
    let time = |time: Option<_>| grades.course.clock.instant(time?);
    let known = student.record.provenance.as_ref().and_then(|provenance| provenance.latest);
    let has_newer_work = matches!(listing.state, Some(State::Submitted | State::Reopened))
        && (student.record.evaluation.status == Status::NoSubmission
            || known.is_some_and(|known| time(listing.sent) > Some(known)));
    let has_newer_extension =
        student.grade.late.is_some() && time(listing.due) > student.record.due;
    match present {
        // Such as `EX`, for a student who is excused.
        Some(words) if number(words).is_none() => Some(Reason::Settled(words.to_string())),
        _ if listing
            .doubts
            .iter()
            .any(|doubt| doubt.reach == Reach::Work && !student.record.doubts.contains(doubt)) =>
        {
            Some(Reason::Settled("something that is not understood".into()))
        }
        _ if has_newer_work || has_newer_extension => Some(Reason::Pending(
            "`ludus grade` with this sheet and a new download; it has newer work or an extension"
                .into(),
        )),
        Some(mark) if student.sent_nothing() && number(mark) != Some(0.0) => {
            Some(Reason::Settled(format!("{mark}, though no submission was found")))
        }
        _ => None,
    }
}

/// What a sheet says that the assignment is out of.
#[derive(Clone, Copy)]
pub(crate) struct Maximum {
    points: f64,
    decimal_comma: bool,
}

impl Maximum {
    /// Reads it from some text, which is at `place`.
    pub(crate) fn read(text: &str, place: &str) -> Result<Maximum> {
        let has_thousands = text.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
        ensure!(
            !has_thousands,
            "{place}: the maximum `{text}` could be read two ways; remove its comma"
        );
        let points = number(text).filter(|points| *points > 0.0 && *points <= MOST_POINTS);
        let points = points.with_context(|| {
            format!(
                "{place}: the maximum is `{text}`, not a number above 0 and up to {MOST_POINTS}"
            )
        })?;
        Ok(Maximum { points, decimal_comma: text.contains(',') })
    }

    /// A mark on this scale, with the sheet's decimal mark. Rounding never takes it over the top.
    fn scale(self, share: f64) -> String {
        let mark = rounded(share * self.points).min(self.points).to_string();
        if self.decimal_comma { mark.replace('.', ",") } else { mark }
    }
}

/// Students choose their own names, and staff look over the upload in a spreadsheet.
fn keep_names_as_text(row: &mut SheetRow, person: &Person) {
    let is_in_the_name = |cell: &str| {
        cell.len() > 1 && person.name.as_ref().is_some_and(|name| name.contains(cell.trim()))
    };
    for cell in row.cells.iter_mut().filter(|cell| is_in_the_name(cell)) {
        *cell = as_text(cell);
    }
}
