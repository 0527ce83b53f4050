//! One question as it is stored.

use ludus_student::Row;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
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
pub(crate) struct Question {
    pub(crate) kind: Kind,
    pub(crate) prompt: String,
    /// The changes that are printed, each after its label.
    pub(crate) edits: Vec<(String, Edit)>,
    pub(crate) code: Vec<Line>,
    /// The number of an earlier question whose code is printed for both.
    pub(crate) same_code_as: Option<usize>,
    /// What is asked of the code, drawn.
    pub(crate) facts: Vec<Row>,
    pub(crate) choices: Vec<String>,
    /// The right choice's letter. An open question has none.
    pub(crate) key: Option<char>,
    /// For staff: why that is right, or what a good answer mentions.
    pub(crate) notes: Vec<String>,
    /// The runs that the key comes from, one for each choice.
    pub(crate) evidence: Vec<Evidence>,
    pub(crate) steps: usize,
}

/// A change to one line. `before` and `after` end in `…` where a long line is cut.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Edit {
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) before: String,
    pub(crate) old: String,
    pub(crate) new: String,
    pub(crate) after: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Evidence {
    pub(crate) edit: Edit,
    pub(crate) check: String,
    pub(crate) question: String,
    pub(crate) answer: String,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Line {
    pub(crate) file: String,
    /// A heading has none.
    pub(crate) number: Option<usize>,
    pub(crate) mark: Option<char>,
    pub(crate) text: String,
}

impl Question {
    /// The change that it is about.
    pub(crate) fn keyed_edit(&self) -> &Edit {
        let place = self.key.map_or(0, |letter| ('A'..letter).count());
        &self.evidence[place].edit
    }

    /// About how much work it is: its lines of code, and the steps that must be followed.
    pub(crate) fn effort(&self) -> usize {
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
    pub(crate) fn numbered(file: &str, number: usize, text: String) -> Line {
        Line { file: file.to_string(), number: Some(number), mark: None, text }
    }

    pub(crate) fn heading(text: &str) -> Line {
        Line { text: text.to_string(), ..Line::default() }
    }
}

impl Edit {
    /// What is done to the line, to follow "if line 41".
    pub(crate) fn in_words(&self) -> String {
        match (&*self.new, &*self.before, &*self.after) {
            ("", "", "") => "were removed".to_string(),
            (new, before, after) => format!("were `{before}{new}{after}`"),
        }
    }
}
