//! Reading the people in a sheet: an LMS's, or a roster that staff made.

use crate::lms::Lms;
use crate::person_row::{EMAIL, FIRST_NAME, GROUP, ID, LAST_NAME, NAME, PersonRow};
use anyhow::{Context, Result, anyhow, bail, ensure};
use ludus_course::sheet::{Sheet, SheetRow};
use ludus_course::{Clock, Key, Person, State, is_rounded, rounded_id, squashed};
use ludus_student::some_of;

const OTHERS: [&str; 4] = ["participant", "canvas id", "brightspace id", "submitted"];

/// Reads every row that is about somebody, each with its place in [`Sheet::rows`]. Without an LMS,
/// the sheet is a plain roster, and `notices` is told what in it has no effect.
pub(crate) fn read_rows(
    sheet: &Sheet,
    lms: Option<&dyn Lms>,
    clock: &Clock,
    notices: &mut Vec<String>,
) -> Result<Vec<(usize, PersonRow)>> {
    let mut people = Vec::new();
    for (at, row) in sheet.rows.iter().enumerate() {
        sheet.ensure_fits(row)?;
        let read = match lms {
            Some(lms) => lms.read_row(sheet, row, clock),
            None => plain_row(sheet, row, clock),
        };
        match read.with_context(|| sheet.place(row))? {
            Some(read) => {
                let Person { name, email, group, .. } = &read.person;
                let cells = [name, email, group].into_iter().flatten().chain(&read.logins);
                // Two stray quotes make one cell of all the rows between them.
                ensure!(
                    !cells.into_iter().any(|cell| cell.contains('\n')),
                    "{}: a name runs over several lines; look for a stray quote",
                    sheet.place(row)
                );
                if let Some(id) =
                    read.logins.iter().chain(&read.person.canvas_id).find(|id| is_rounded(id))
                {
                    bail!("{}: {}", sheet.place(row), rounded_id(id));
                }
                people.push((at, read));
            }
            None if lms.is_none() => {
                notices.push(format!("{}: it names nobody.", sheet.place(row)))
            }
            None => {}
        }
    }
    let unused =
        sheet.unused_columns(&[ID, NAME, FIRST_NAME, LAST_NAME, EMAIL, GROUP, &OTHERS].concat());
    if lms.is_none() && !unused.is_empty() {
        let (path, unused) = (sheet.path.display(), some_of(unused));
        notices.push(format!("{path}: these columns are not used: {unused}."));
    }
    Ok(people)
}

fn plain_row(sheet: &Sheet, row: &SheetRow, clock: &Clock) -> Result<Option<PersonRow>> {
    let mut read = PersonRow::usual(sheet, row).with_logins(sheet, row, ID);
    let [participant, canvas_id, brightspace_id, submitted] =
        OTHERS.map(|name| row.text(sheet.column(&[name])));
    read.person.participant = participant.map(String::from);
    read.person.canvas_id = canvas_id.map(String::from);
    read.numbers.extend(brightspace_id.map(|id| Key::new("brightspace", id)));
    if let Some(time) = submitted.filter(|cell| *cell != "-") {
        read.listing.sent = Some(clock.read_sent(time).map_err(|what| anyhow!(what))?);
        read.listing.state = Some(State::Submitted);
    }
    // A spreadsheet's last row may count the others.
    let is_a_sum = |cell: &String| {
        ["total", "totals", "sum", "count", "average", "grandtotal"].contains(&&*squashed(cell))
    };
    let is_a_sum = read.person.email.is_none()
        && read.person.login.iter().chain(&read.person.name).any(is_a_sum);
    let is_somebody = !is_a_sum && (read.person.name.is_some() || read.keys().next().is_some());
    Ok(is_somebody.then_some(read))
}
