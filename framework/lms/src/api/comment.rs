//! The text that Ludus leaves in an LMS.

use crate::upload::without_forbidden;
use ludus_grader::internal::digest;
use ludus_student::printable_lines;

const LABEL: &str = "Ludus reference: ";

/// Canvas refuses a comment of 64 KB.
const MOST_BYTES: usize = 60_000;

/// Some text, and a reference by which it can be found again. So it is never sent twice.
#[derive(Clone, Debug)]
pub(crate) struct Comment {
    body: String,
    pub(crate) reference: String,
}

impl Comment {
    /// A comment that is known by its subject, whatever its words.
    pub(crate) fn about(subject: &str, body: &str) -> Comment {
        let body = shortened(without_forbidden(&printable_lines(body)).trim_end(), MOST_BYTES);
        Comment { body, reference: reference(subject) }
    }

    /// A comment that is known by its words, so that any edit to it shows.
    pub(crate) fn sealed(body: &str) -> Comment {
        let Comment { body, .. } = Comment::about("", body);
        Comment { reference: reference(&body), body }
    }

    /// Whether some text is a sealed comment that nobody has edited.
    pub(crate) fn is_intact(text: &str) -> bool {
        text.rsplit_once(LABEL).is_some_and(|(body, seal)| reference(body) == seal.trim())
    }

    pub(crate) fn title(&self) -> &str {
        self.body.lines().next().unwrap_or_default()
    }

    pub(crate) fn text(&self) -> String {
        self.text_within(usize::MAX)
    }

    /// Its text, with no more than so many bytes of its body.
    pub(crate) fn text_within(&self, bytes: usize) -> String {
        format!("{}\n\n{}", shortened(&self.body, bytes), self.last_line())
    }

    pub(crate) fn last_line(&self) -> String {
        format!("{LABEL}{}", self.reference)
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        text.contains(&self.reference)
    }
}

/// An editor may change the spaces and line ends of a text that it only shows.
fn reference(text: &str) -> String {
    digest([text.replace(char::is_whitespace, "")])[..10].to_string()
}

fn shortened(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_string();
    }
    let end = (0..=bytes).rfind(|end| text.is_char_boundary(*end)).unwrap_or_default();
    format!("{}\n[The rest is too long to show here.]", &text[..end])
}
