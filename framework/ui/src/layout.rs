//! Laying out text for a terminal.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

/// The style of a heading.
pub const BOLD: Style = Style::new().bold();
/// The style of good news.
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
/// The style of bad news.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
/// The style of what matters least.
pub const FAINT: Style = Style::new().dimmed();

pub(crate) const WIDTH: usize = 79;

/// Lines up rows of plain text in columns. The columns numbered in `right` are flush right.
pub fn columns<Row>(rows: impl IntoIterator<Item = Row>, right: &[usize]) -> String
where
    Row: IntoIterator<Item: ToString>,
{
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    for row in rows {
        table.add_row(row.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>());
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if right.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// Breaks text into lines that fit a terminal. The first line follows `lead`, and the others are
/// indented to match.
pub fn wrapped(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.chars().count());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options)
}

/// Writes a number with commas between its thousands.
///
/// ```
/// assert_eq!(ludus_ui::grouped(2_598_960), "2,598,960");
/// ```
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
