//! Excel's and LibreOffice's own files, as the text that a CSV file would have.

use anyhow::Result;
use calamine::{Data, Reader};
use std::io::Cursor;

/// The rows that are not blank, each with its number.
type Rows = Vec<(usize, Vec<String>)>;

/// Each tab, with its name.
pub(crate) fn tabs(bytes: &[u8]) -> Result<Vec<(String, Rows)>> {
    let (mut workbook, mut tabs) =
        (calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?, Vec::new());
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name)?;
        let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
        let rows =
            (first..).zip(range.rows().map(|cells| cells.iter().map(text).collect::<Vec<_>>()));
        tabs.push((
            name,
            rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty())).collect(),
        ));
    }
    Ok(tabs)
}

/// A workbook stores a day on its own as its midnight.
fn text(cell: &Data) -> String {
    let text = match cell {
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        Data::DateTimeIso(time) => time.clone(),
        other => return other.to_string(),
    };
    text.trim_end_matches("T00:00:00").replace('T', " ")
}
