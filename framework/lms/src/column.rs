//! Finding an assignment's column in a gradebook that has one for every assignment.

use crate::UploadOptions;
use anyhow::{Result, bail, ensure};
use ludus_course::Course;
use ludus_course::sheet::Sheet;

/// A column of marks.
pub(crate) struct Column<'a> {
    pub(crate) at: usize,
    heading: &'a str,
    title: &'a str,
    id: &'a str,
}

impl<'a> Column<'a> {
    /// Each column in whose heading `read` finds a title and an id.
    pub(crate) fn all(
        sheet: &'a Sheet,
        read: impl Fn(&'a str) -> Option<(&'a str, &'a str)>,
    ) -> Vec<Column<'a>> {
        let column = |(at, heading): (usize, &'a String)| {
            read(heading.trim()).map(|(title, id)| Column { at, heading, title, id })
        };
        sheet.header.iter().enumerate().filter_map(column).collect()
    }

    /// The place of the column that staff chose, or else of the one that is named after the
    /// assignment. A wrong guess would overwrite another assignment's marks, so exactly one must fit.
    pub(crate) fn choose(
        sheet: &Sheet,
        columns: &[Column],
        (course, assignment): (&Course, &str),
        options: &UploadOptions,
    ) -> Result<usize> {
        let wanted = options.column.as_deref();
        let fits = |column: &&Column| match wanted {
            Some(wanted) => {
                [column.heading, column.title, column.id].map(words).contains(&words(wanted))
            }
            None => {
                // "Poker Flags" has "flags" in it, but is another assignment's.
                let is_in_title = |name: &str| words(column.title).contains(&words(name));
                let is_longer = |other: &&String| {
                    *other != assignment && words(other).contains(&words(assignment))
                };
                is_in_title(assignment)
                    && !course
                        .assignments()
                        .iter()
                        .filter(is_longer)
                        .any(|other| is_in_title(other))
            }
        };
        let fitting: Vec<&Column> = columns.iter().filter(fits).collect();
        if let [only] = fitting[..] {
            return Ok(only.at);
        }
        let choices: Vec<_> =
            columns.iter().map(|column| format!("`{}`", column.heading)).collect();
        let (path, name) = (sheet.path.display(), wanted.unwrap_or(assignment));
        ensure!(!choices.is_empty(), "{path} has no assignments; add one, and download it again");
        let count = if fitting.is_empty() { "no column" } else { "more than one column" };
        bail!("{path} has {count} for `{name}`; choose with --column from {}", choices.join(", "))
    }
}

/// Lower-case words with a space on each side, so that `flip` is in "Lab 2: Flip" but not "Flipped".
fn words(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    format!(" {} ", words.join(" "))
}
