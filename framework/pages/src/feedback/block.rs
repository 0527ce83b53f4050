//! One paragraph of feedback, which can be laid out as text or on a page of any width.

use ludus_student::{Row, heading, rows};
use ludus_ui::wrapped;
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub(super) enum Block {
    Prose(String),
    /// Text that has been laid out already, such as the compiler's.
    Verbatim(String),
    /// A line that says what to fix first, and then a line for each check that waits on that.
    Folded(String),
    /// A title, and some steps to take in order.
    Steps(&'static str, Vec<String>),
    /// A part's title, and how each of its checks went.
    Part(String, Vec<Verdict>),
    /// A check that lost points, with what happened and then with advice.
    Explanation(Verdict, Vec<Vec<Row>>),
}

#[derive(Serialize)]
pub(super) struct Verdict {
    pub(super) word: &'static str,
    pub(super) title: String,
    pub(super) score: String,
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Block::Prose(text) => f.write_str(&wrapped("", text)),
            Block::Verbatim(text) | Block::Folded(text) => f.write_str(text),
            Block::Steps(title, steps) => {
                f.write_str(title)?;
                let mut steps = (1..).zip(steps);
                steps.try_for_each(|(number, step)| {
                    write!(f, "\n{}", wrapped(&format!("  {number}. "), step))
                })
            }
            Block::Part(title, verdicts) => {
                f.write_str(title)?;
                verdicts.iter().try_for_each(|it| {
                    write!(f, "\n{}", heading(&format!("  {}", it.word), &it.title, &it.score))
                })
            }
            Block::Explanation(Verdict { word, title, score }, groups) => {
                f.write_str(&heading(word, title, score))?;
                let mut groups = groups.iter().filter(|group| !group.is_empty());
                groups.try_for_each(|group| write!(f, "\n\n{}", rows(group)))
            }
        }
    }
}
