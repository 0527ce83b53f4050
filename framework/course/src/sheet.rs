//! Tables that people keep in spreadsheets, however those were saved.

use crate::text::encoding_notice;
use crate::{squashed, workbook};
use anyhow::{Context, Result, bail};
use csv::QuoteStyle;
use ludus_student::printable_lines;
use ludus_ui::{Decoded, Encoding};
use std::fs;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A workbook, or a CSV file with any separator, encoding and line ends, and perhaps a title above its header.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub path: PathBuf,
    pub separator: u8,
    /// The names of its columns, as they were written.
    pub header: Vec<String>,
    /// Its rows below the header, without the blank ones.
    pub rows: Vec<SheetRow>,
}

/// One row of a [`Sheet`].
#[derive(Clone, Debug)]
pub struct SheetRow {
    /// Its line in the file, counting from 1.
    pub line: usize,
    /// Its cells as they were written: at least as many as the header has.
    pub cells: Vec<String>,
}

impl Sheet {
    /// Reads a file that is in Unicode or Windows-1252. Its header is the first row to have one of the
    /// `expected` column names.
    pub fn read(path: &Path, expected: &[&str]) -> Result<Sheet> {
        let bytes = fs::read(path).with_context(|| format!("can't read {}", path.display()))?;
        Sheet::decode(path, &bytes, expected, Encoding::default()).map(|(sheet, _)| sheet)
    }

    /// Reads a file whole, or refuses it. With it comes a notice, if its encoding was assumed.
    pub fn decode(
        path: &Path,
        bytes: &[u8],
        expected: &[&str],
        encoding: Encoding,
    ) -> Result<(Sheet, Option<String>)> {
        let file = path.display();
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Ok((Sheet::of_workbook(path, bytes, expected)?, None));
        }
        let decoded = encoding.decode(bytes);
        let Decoded { text, bad_line, .. } = &decoded;
        if let Some(line) = bad_line {
            bail!(
                "{file}, line {line}: it is not text in the course's `encoding`; save it as UTF-8"
            );
        }
        let with = |separator| {
            let (rows, unclosed) = split(text, separator);
            Some((Sheet::of_rows(path, separator, rows, expected)?, unclosed))
        };
        // Of equally wide headers the last counts, and with one column that must be the comma.
        let widest =
            SEPARATORS.into_iter().rev().filter_map(with).max_by_key(|it| it.0.header.len());
        match widest {
            None => bail!("{file} has no header row with a column `{}`", expected[0]),
            Some((_, Some(line))) => {
                bail!("{file}, line {line}: a quote is opened, and not closed")
            }
            Some((sheet, None)) => Ok((sheet, encoding_notice(&decoded, file))),
        }
    }

    /// The one tab of a workbook that has an `expected` column.
    fn of_workbook(path: &Path, bytes: &[u8], expected: &[&str]) -> Result<Sheet> {
        let file = path.display();
        let tabs =
            workbook::tabs(bytes).with_context(|| format!("{file} can't be read as a workbook"))?;
        let mut sheets = tabs.into_iter().filter_map(|(name, rows)| {
            let rows = rows.into_iter().map(|(line, cells)| SheetRow { line, cells }).collect();
            Some((name, Sheet::of_rows(path, b',', rows, expected)?))
        });
        let (name, sheet) = sheets
            .next()
            .with_context(|| format!("{file} has no header row with a column `{}`", expected[0]))?;
        match sheets.next() {
            Some((other, _)) => bail!(
                "{file} has two tabs that list students, `{name}` and `{other}`; keep only one"
            ),
            None => Ok(sheet),
        }
    }

    fn of_rows(
        path: &Path,
        separator: u8,
        rows: Vec<SheetRow>,
        expected: &[&str],
    ) -> Option<Sheet> {
        let mut rows = rows.into_iter();
        let header = rows.find(|row| position(&row.cells, expected).is_some())?.cells;
        let pad = |mut row: SheetRow| {
            row.cells.resize(row.cells.len().max(header.len()), String::new());
            row
        };
        Some(Sheet { path: path.to_path_buf(), separator, rows: rows.map(pad).collect(), header })
    }

    /// The column with the first of these names that the sheet has, in any case and spacing.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        position(&self.header, names)
    }

    /// Names a row for an error message.
    pub fn place(&self, row: &SheetRow) -> String {
        format!("{}, line {}", self.path.display(), row.line)
    }

    /// Objects to a row with more cells than the header, as a stray separator shifts all that follows.
    pub fn overflow(&self, row: &SheetRow) -> Option<String> {
        let overflows = row.cells[self.header.len()..].iter().any(|cell| !cell.trim().is_empty());
        let separator = char::from(self.separator);
        overflows.then(|| format!("it has more cells than the header; put quotes around a cell with `{separator}` in it"))
    }

    /// Makes an error of an [`overflow`](Sheet::overflow).
    pub fn ensure_fits(&self, row: &SheetRow) -> Result<()> {
        self.overflow(row).map_or(Ok(()), |overflow| bail!("{}: {overflow}", self.place(row)))
    }

    /// The columns that have something in them, but are not the first with one of these names.
    pub fn unused_columns(&self, names: &[&str]) -> Vec<String> {
        let used: Vec<_> = names.iter().filter_map(|name| self.column(&[name])).collect();
        let is_filled = |at: &usize| self.rows.iter().any(|row| row.text(Some(*at)).is_some());
        let unused = (0..self.header.len()).filter(|at| !used.contains(at)).filter(is_filled);
        let name = |at: usize| match self.header[at].trim() {
            "" => format!("column {}", at + 1),
            heading => format!("`{heading}`"),
        };
        unused.map(name).collect()
    }
}

impl SheetRow {
    /// A cell's text, unless it is blank or there is no such column.
    pub fn text(&self, column: Option<usize>) -> Option<&str> {
        let cell = self.cells.get(column?)?.trim();
        // Both are ways of telling a spreadsheet that a cell is text.
        let cell = cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell);
        Some(cell.strip_prefix('\'').unwrap_or(cell)).filter(|cell| !cell.is_empty())
    }
}

/// A file's name in lower case and without its extension, if that is a sheet's.
pub(crate) fn sheet_stem(file: &str) -> Option<String> {
    let (stem, extension) = file.rsplit_once('.')?;
    ["csv", "xlsx", "ods"].contains(&&*extension.to_lowercase()).then(|| stem.to_lowercase())
}

/// Reads a number whose decimal mark is a point or a comma.
pub fn number(text: &str) -> Option<f64> {
    text.trim()
        .nfkc()
        .collect::<String>()
        .replace(',', ".")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Keeps a spreadsheet from taking a cell for a formula, and takes out its control characters.
pub fn as_text(cell: &str) -> String {
    let quote = if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{quote}{}", printable_lines(cell))
}

/// Writes rows as CSV. The byte order mark is what makes Excel read them as UTF-8, so it is added if
/// there is anything but ASCII to read.
pub fn write<Row>(rows: impl IntoIterator<Item = Row>, separator: u8) -> Result<Vec<u8>>
where
    Row: IntoIterator<Item: AsRef<[u8]>>,
{
    write_with(rows, separator, QuoteStyle::Necessary)
}

/// The same, with a choice of which cells get quotes.
pub fn write_with<Row>(
    rows: impl IntoIterator<Item = Row>,
    separator: u8,
    quotes: QuoteStyle,
) -> Result<Vec<u8>>
where
    Row: IntoIterator<Item: AsRef<[u8]>>,
{
    let mut writer = csv::WriterBuilder::new();
    let mut writer =
        writer.delimiter(separator).quote_style(quotes).flexible(true).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    let bytes = writer.into_inner()?;
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

/// The rows that are not blank, and the line of the first that opens a quote and doesn't close it.
fn split(text: &str, separator: u8) -> (Vec<SheetRow>, Option<usize>) {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut unclosed) = (Vec::new(), None);
    for record in reader.into_records().map_while(Result::ok) {
        // A record's position is that of the blank lines before it.
        let (line, byte) =
            record.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = line + text[byte..].bytes().take_while(|byte| *byte == b'\n').count();
        // The reader forgives an open quote, and takes the rows after it into the cell.
        let is_quoted =
            |cell: &str| text[byte..].contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if unclosed.is_none() && record.iter().any(|cell| cell.contains('\n') && !is_quoted(cell)) {
            unclosed = Some(line);
        }
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push(SheetRow { line, cells: record.iter().map(String::from).collect() });
        }
    }
    (rows, unclosed)
}

fn position(header: &[String], names: &[&str]) -> Option<usize> {
    let header: Vec<_> = header.iter().map(|heading| squashed(heading)).collect();
    names
        .iter()
        .map(|name| squashed(name))
        .find_map(|name| header.iter().position(|it| *it == name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn parse(bytes: &[u8]) -> Result<Sheet> {
        Sheet::decode(Path::new("marks.csv"), bytes, &["student"], Encoding::default())
            .map(|it| it.0)
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let files: [&[u8]; 4] = [
            "student,report\nŠtěpán Müller,7.5\n".as_bytes(),
            "\u{feff}sep=;\r\nMarks, spring\r\n\r\n STUDENT ;Report\r\n;\r\nŠtěpán Müller;7,5\r\n"
                .as_bytes(),
            "Student\treport\rŠtěpán Müller\t 7,5 \r\r".as_bytes(),
            "student,report\n'Štěpán Müller,\"7,5\"".as_bytes(),
        ];
        for file in files {
            let sheet = parse(file).unwrap();
            let cell = |name| sheet.rows[0].text(sheet.column(&[name])).unwrap();
            assert_eq!(
                (sheet.rows.len(), cell("student"), number(cell("report"))),
                (1, "Štěpán Müller", Some(7.5))
            );
        }
        assert_eq!(
            parse(b"student\n\n\n\x8Aimon M\xFCller").unwrap().rows[0].cells,
            ["Šimon Müller"]
        );
        assert_eq!(parse(b"student\n\n\nada").unwrap().rows[0].line, 4);
    }

    #[test]
    fn digits_from_an_east_asian_keyboard_are_digits() {
        assert_eq!(number("１５．５"), Some(15.5));
    }

    #[test]
    fn a_quote_that_is_not_closed_takes_in_no_row() {
        for rows in ["ada,\"Good\nbo,Copied\n", "ada,\"Good\nbo,\"Copied\"\n"] {
            let refusal = parse(format!("student,comment\ncy,\n{rows}").as_bytes()).unwrap_err();
            assert_eq!(refusal.to_string(), "marks.csv, line 3: a quote is opened, and not closed");
        }
        let sheet = parse(b"student,comment\nada,\"Two\n\"\"lines\"\"\"\nbo,5\" tall\n").unwrap();
        assert_eq!([0, 1].map(|row| &*sheet.rows[row].cells[1]), ["Two\n\"lines\"", "5\" tall"]);
    }

    #[test]
    fn a_bare_decimal_comma_is_noticed() {
        let sheet = parse(b"student,report\nada,7,5").unwrap();
        assert!(sheet.overflow(&sheet.rows[0]).unwrap().contains("more cells"));
    }

    proptest! {
        #![proptest_config(crate::seeded_tests())]

        #[test]
        fn what_is_written_reads_back(name in "[=+@a-zé,;\"-][a-zé,;\"\n ]{0,8}[a-z]", separator in proptest::sample::select(&SEPARATORS[..])) {
            let file = write([["student", "x"], [&as_text(&name), "1"]], separator).unwrap();
            let sheet = parse(&file).unwrap();
            prop_assert!(!sheet.rows[0].cells[0].starts_with(['=', '+', '-', '@']));
            prop_assert_eq!(sheet.rows[0].text(Some(0)), Some(&*name));
        }

        #[test]
        fn no_bytes_make_it_panic(bytes in proptest::collection::vec(any::<u8>(), 0..60)) {
            let sheet = parse(&[b"student,x\n", &bytes[..]].concat());
            prop_assert!(sheet.is_err() || sheet.unwrap().rows.iter().all(|row| row.cells.len() >= 2));
        }
    }
}
