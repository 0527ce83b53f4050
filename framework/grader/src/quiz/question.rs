//! One question as it is stored.

use ludus_student::Row;
use serde::{Deserialize, Serialize};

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

impl Question {
    /// About how much work it is: its lines of code, and the steps that must be followed.
    pub(super) fn effort(&self) -> usize {
        self.code.len()
            + match self.kind {
                Kind::Answer => self.steps,
                // On average, the right change is the second that is tried.
                Kind::Change => 2 * self.steps,
                Kind::Line | Kind::Open => self.steps.min(10),
            }
    }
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
    /// What is done to the line, to follow "if line 41".
    pub(super) fn in_words(&self) -> String {
        match (&*self.new, &*self.before, &*self.after) {
            ("", "", "") => "were removed".to_string(),
            (new, before, after) => format!("were `{before}{new}{after}`"),
        }
    }
}
