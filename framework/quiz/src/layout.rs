//! Breaking a question into rows, so that its height is known before a browser sees it.

use crate::question::{Edit, Line, Question};
use ludus_student::Row;
use serde::Serialize;
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// The room on a page under its heading, in rows and columns of code. `templates/quiz.css` must agree.
pub(crate) const PAGE_ROWS: usize = 74;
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
    /// Each line, with the indentation of the rows that it runs on to. A browser breaks it as `wrap` does.
    code: Vec<(&'a Line, usize)>,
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
        let code: Vec<_> =
            code.map(|line| (line, line.text.len() - line.text.trim_start().len() + 3)).collect();
        // A browser also wants room for the space that ends a row.
        let code_rows =
            code.iter().map(|(line, indent)| wrap(&line.text, code_columns - 1, *indent).len());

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
        let listing = code_rows.sum::<usize>().max(1);
        let body = if side_columns.is_some() { listing.max(asking) } else { listing + asking };
        let rows = 2
            + wrap(prompt, PAGE_COLUMNS - 4, 0).len()
            + edits.iter().map(edit_rows).sum::<usize>()
            + body;
        Layout { question, side_columns, code, facts, choices, choices_across, rows }
    }
}

/// A drawing starts on a row of its own, so that its columns stay in line.
fn labelled(label: String, text: &str, columns: usize) -> Vec<Row> {
    let room = columns.saturating_sub(label.chars().count() + 1).max(columns / 2);
    // A drawing on one line has wide gaps between its parts. It is broken there, unless one part is too long.
    let keep_whole = |part: &str| match part.chars().count() + 2 <= room && part != text {
        true => part.replace(' ', "\u{a0}"),
        false => part.to_string(),
    };
    let rows = match text.contains('\n') {
        true => [""].into_iter().chain(text.lines()).flat_map(|it| wrap(it, columns, 0)).collect(),
        false => {
            wrap(&text.split("    ").map(keep_whole).collect::<Vec<_>>().join("    "), room, 2)
        }
    };
    [label].into_iter().chain(std::iter::repeat(String::new())).zip(rows).collect()
}

/// The rows of a text. All but the first are indented.
fn wrap(text: &str, columns: usize, indent: usize) -> Vec<String> {
    let indent = " ".repeat(indent);
    let options = Options::new(columns)
        .subsequent_indent(&indent)
        .word_splitter(WordSplitter::NoHyphenation)
        .word_separator(WordSeparator::Custom(|text| Box::new(unbroken(text).map(Word::from))));
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// A text in the pieces that a line may be broken between: after a space or an opening bracket, and before
/// the dot of a method or a field. So no line breaks inside a token.
pub(crate) fn unbroken(text: &str) -> impl Iterator<Item = &str> {
    let letters: Vec<(usize, char)> = text.char_indices().collect();
    let may_break = |at: &usize| {
        let (before, letter) = (letters[at - 1].1, letters[*at].1);
        let starts_a_name = |at: usize| letters.get(at).is_some_and(|(_, it)| it.is_alphabetic());
        match (before, letter) {
            (_, ' ') => false,
            (' ', _) => true,
            ('(', _) => starts_a_name(*at) || letter == '&' || letter == '|',
            (_, '.') => {
                (before == ')' || before.is_lowercase())
                    && starts_a_name(at + 1)
                    && letters[at + 1].1.is_lowercase()
            }
            _ => false,
        }
    };
    let breaks = (1..letters.len()).filter(may_break).map(|at| letters[at].0);
    let mut start = 0;
    let pieces =
        breaks.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]);
    pieces.collect::<Vec<_>>().into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_broken_only_between_tokens() {
        let line = "fn f() -> u8 { position.opponent.iter().filter(|die| die.pips>=1||(0..=2.5).contains(x)) }";
        let rows = wrap(line, 22, 0);
        assert_eq!(rows.concat().replace(' ', ""), line.replace(' ', ""));
        for token in ["->", "position", "opponent", "filter", ">=1||", "0..=2.5", "contains"] {
            assert!(rows.iter().any(|row| row.contains(token)), "{token} in {rows:?}");
        }
    }
}
