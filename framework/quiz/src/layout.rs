//! Breaking a question into rows, so that its height is known before a browser sees it.

use crate::question::{Edit, Line, Question};
use ludus_student::Row;
use serde::Serialize;
use textwrap::{Options, WordSplitter};

/// The room on a page under its heading, in rows and columns of code. `templates/quiz.css` must agree.
pub(crate) const PAGE_ROWS: usize = 70;
const PAGE_COLUMNS: usize = 104;

/// The columns beside the code, unless a drawing needs more.
const SIDE_COLUMNS: usize = 36;
/// Those for a line's mark and number, and for the gap after the code.
const MARGIN_COLUMNS: usize = 8;
const FEWEST_CODE_COLUMNS: usize = 40;

/// A longer function leaves no room for other questions.
pub(crate) const MOST_CODE_ROWS: usize = 36;

#[derive(Serialize)]
pub(crate) struct Layout<'a> {
    question: &'a Question,
    /// With none, what is asked goes under the code.
    side_columns: Option<usize>,
    code: Vec<Line>,
    /// Each row has a label or a letter, and then its text.
    facts: Vec<Row>,
    choices: Vec<Row>,
    /// How many choices go side by side.
    choices_across: usize,
    pub(crate) rows: usize,
}

impl<'a> Layout<'a> {
    /// The lower of two layouts: with what is asked under the code, or beside it.
    pub(crate) fn of(question: &'a Question) -> Layout<'a> {
        let drawings = question.facts.iter().filter(|(_, text)| text.contains('\n'));
        let widths = drawings.flat_map(|(_, text)| text.lines()).map(|it| it.chars().count());
        let side = widths.fold(SIDE_COLUMNS, usize::max);
        let has_room = side + MARGIN_COLUMNS + FEWEST_CODE_COLUMNS <= PAGE_COLUMNS;
        let under = Layout::new(question, None);
        let beside = has_room.then(|| Layout::new(question, Some(side)));
        // Code that is not broken up is worth a row.
        beside.filter(|beside| beside.rows + 1 < under.rows).unwrap_or(under)
    }

    fn new(question: &'a Question, side_columns: Option<usize>) -> Layout<'a> {
        let Question { prompt, edits, code, same_code_as, facts, choices, .. } = question;
        let code_columns = PAGE_COLUMNS - side_columns.unwrap_or(0) - MARGIN_COLUMNS;
        let code = code.iter().filter(|_| same_code_as.is_none());
        let code: Vec<_> = code.flat_map(|line| broken(line, code_columns)).collect();

        let columns = side_columns.unwrap_or(PAGE_COLUMNS);
        let facts: Vec<_> = facts
            .iter()
            .flat_map(|(label, text)| labelled(format!("{label}:"), text, columns))
            .collect();
        let widest =
            choices.iter().map(|it| it.chars().count() + "(A)   ".len()).max().unwrap_or(1);
        let choices_across = [4, 2].into_iter().find(|it| it * widest <= columns).unwrap_or(1);
        let choices = choices.iter().zip('A'..);
        let choices: Vec<_> = choices
            .flat_map(|(text, letter)| labelled(format!("({letter})"), text, columns))
            .collect();

        let edit_rows = |(label, Edit { before, old, new, after, .. }): &(String, Edit)| {
            wrap(&format!("{label} {before}{new} {after}  ({old} is removed)"), PAGE_COLUMNS - 4, 0)
                .len()
        };
        let asking =
            facts.len() + choices.len().div_ceil(choices_across) + usize::from(!choices.is_empty());
        let listing = code.len().max(1);
        let body = if side_columns.is_some() { listing.max(asking) } else { listing + asking };
        let rows = 2
            + wrap(prompt, PAGE_COLUMNS - 4, 0).len()
            + edits.iter().map(edit_rows).sum::<usize>()
            + body;
        Layout { question, side_columns, code, facts, choices, choices_across, rows }
    }
}

fn broken(line: &Line, columns: usize) -> Vec<Line> {
    let indent = line.text.len() - line.text.trim_start().len() + 4;
    let row = |(at, text)| match at {
        0 => Line { text, ..line.clone() },
        _ => Line { text, number: None, mark: None, ..line.clone() },
    };
    wrap(&line.text, columns, indent).into_iter().enumerate().map(row).collect()
}

/// A drawing starts on a row of its own, so that its columns stay in line.
fn labelled(label: String, text: &str, columns: usize) -> Vec<Row> {
    // A drawing on one line has wide gaps between its parts, and is broken only there.
    let parts: Vec<_> = text.split("    ").map(|part| part.replace(' ', "\u{a0}")).collect();
    let unbroken = if parts.len() > 1 { parts.join("    ") } else { text.to_string() };
    let rows = match text.contains('\n') {
        true => [""].into_iter().chain(text.lines()).flat_map(|it| wrap(it, columns, 0)).collect(),
        false => {
            wrap(&unbroken, columns.saturating_sub(label.chars().count() + 1).max(columns / 2), 2)
        }
    };
    [label].into_iter().chain(std::iter::repeat(String::new())).zip(rows).collect()
}

/// The rows of a text. All but the first are indented.
fn wrap(text: &str, columns: usize, indent: usize) -> Vec<String> {
    let indent = " ".repeat(indent);
    let options =
        Options::new(columns).subsequent_indent(&indent).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
