//! One question as it is stored and printed, and the room that it takes.

use ludus_student::Row;
use serde::{Deserialize, Serialize};
use textwrap::{Options, WordSplitter};

/// The room on a page under its heading, in rows and columns of code. `templates/quiz.css` must agree.
pub(super) const PAGE_ROWS: usize = 69;
const PAGE_COLUMNS: usize = 104;
/// The columns beside the code, unless a drawing needs more.
const SIDE_COLUMNS: usize = 38;
const WIDEST_DRAWING: usize = 52;
/// Those for a line's mark and number, and for the gap after it.
const MARGIN_COLUMNS: usize = 8;

pub(super) const MOST_CODE_ROWS: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    /// What does the code answer, after this change?
    Answer,
    /// Which of these lines keeps this rule?
    Line,
    /// Which of these changes gives this wrong answer?
    Change,
    /// What is this line for? It is answered aloud.
    Open,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Question {
    pub(super) kind: Kind,
    pub(super) prompt: String,
    /// The changes that are printed, each after its label.
    pub(super) edits: Vec<(String, Edit)>,
    pub(super) code: Vec<Line>,
    /// The number of an earlier question whose code is printed for both.
    pub(super) same_code_as: Option<usize>,
    /// What is asked of the code, drawn.
    pub(super) facts: Vec<Row>,
    pub(super) choices: Vec<String>,
    /// The right choice's letter. An open question has none.
    pub(super) key: Option<char>,
    /// For staff: why that is right, or what a good answer mentions.
    pub(super) notes: Vec<String>,
    /// The runs that the key comes from, one for each choice.
    pub(super) evidence: Vec<Evidence>,
    pub(super) steps: usize,
}

/// A change to one line. `before` and `after` end in `…` where a long line is cut.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Edit {
    pub(super) file: String,
    pub(super) line: usize,
    pub(super) before: String,
    pub(super) old: String,
    pub(super) new: String,
    pub(super) after: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Evidence {
    pub(super) edit: Edit,
    pub(super) check: String,
    pub(super) question: String,
    pub(super) answer: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Line {
    pub(super) file: String,
    /// A heading has none.
    pub(super) number: Option<usize>,
    pub(super) mark: Option<char>,
    pub(super) text: String,
}

impl Line {
    pub(super) fn numbered(file: &str, number: usize, text: String) -> Line {
        Line { file: file.to_string(), number: Some(number), mark: None, text }
    }

    pub(super) fn heading(text: &str) -> Line {
        Line { text: text.to_string(), ..Line::default() }
    }
}

impl Edit {
    /// What is done to the line, to follow "if line 41": "had `a <= b`".
    pub(super) fn in_words(&self) -> String {
        match (&*self.new, &*self.before, &*self.after) {
            ("", "", "") => "were removed".to_string(),
            (new, before, after) => format!("were `{before}{new}{after}`"),
        }
    }
}

/// A question with its text broken into the rows that are printed.
#[derive(Serialize)]
pub(super) struct Layout<'a> {
    question: &'a Question,
    side_columns: usize,
    code: Vec<Line>,
    /// Each row has a label or a letter, and then its text.
    facts: Vec<Row>,
    choices: Vec<Row>,
}

impl Question {
    pub(super) fn layout(&self) -> Layout<'_> {
        let drawings = self.facts.iter().filter(|(_, text)| text.contains('\n'));
        let widths = drawings.flat_map(|(_, text)| text.lines()).map(|it| it.chars().count());
        let side_columns = widths.fold(SIDE_COLUMNS, usize::max).min(WIDEST_DRAWING);
        let code = self.code.iter().filter(|_| self.same_code_as.is_none()).flat_map(|line| {
            let indent = line.text.len() - line.text.trim_start().len() + 4;
            let rows = wrap(&line.text, PAGE_COLUMNS - side_columns - MARGIN_COLUMNS, 0, indent);
            rows.into_iter().enumerate().map(|(at, text)| match at {
                0 => Line { text, ..line.clone() },
                _ => Line { text, number: None, mark: None, ..line.clone() },
            })
        });
        let labelled = |label: String, text: &str| {
            let width = label.chars().count() + 1;
            // A drawing starts on a row of its own, so that its columns stay in line.
            let rows = match text.contains('\n') {
                true => [""].into_iter().chain(text.lines()).map(String::from).collect(),
                false => wrap(text, side_columns, width, 2),
            };
            let labels = [label].into_iter().chain(std::iter::repeat(String::new()));
            Vec::from_iter(labels.zip(rows))
        };
        let choices = self.choices.iter().zip('A'..).flat_map(|(it, letter)| labelled(format!("({letter})"), it));
        Layout {
            question: self,
            side_columns,
            code: code.collect(),
            facts: self.facts.iter().flat_map(|(label, text)| labelled(format!("{label}:"), text)).collect(),
            choices: choices.collect(),
        }
    }
}

impl Layout<'_> {
    /// Its height, unless it is too wide for a page.
    pub(super) fn rows(&self) -> Option<usize> {
        let Question { prompt, edits, .. } = self.question;
        let edit = |(label, it): &(String, Edit)| {
            let text = format!("{label} {}{} {} was {}  ", it.before, it.new, it.after, it.old);
            wrap(&text, PAGE_COLUMNS - 4, 0, 0).len()
        };
        let side = self.facts.len() + self.choices.len() + usize::from(!self.choices.is_empty());
        let fits = self.facts.iter().all(|(_, text)| text.chars().count() <= self.side_columns);
        let words = wrap(prompt, PAGE_COLUMNS, 4, 0).len() + edits.iter().map(edit).sum::<usize>();
        fits.then_some(words + self.code.len().max(side).max(1) + 2)
    }
}

/// The rows of a text whose first row comes after some columns, and whose others are indented.
fn wrap(text: &str, columns: usize, first: usize, rest: usize) -> Vec<String> {
    let (first, rest) = (" ".repeat(first.min(columns / 2)), " ".repeat(rest));
    let options = Options::new(columns).initial_indent(&first).subsequent_indent(&rest);
    let rows = textwrap::wrap(text, options.word_splitter(WordSplitter::NoHyphenation));
    let without_first = |(at, row): (usize, &str)| row[if at == 0 { first.len().min(row.len()) } else { 0 }..].to_string();
    rows.iter().map(AsRef::as_ref).enumerate().map(without_first).collect()
}
