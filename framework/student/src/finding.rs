//! The block of text that explains a failed check.

use ludus_ui::wrapped;

/// What a student types before `check`, `ask` or `submit`, in a Rust handout.
pub const RUNNER: &str = "cargo run --";

/// A label, and the text beside it.
pub type Row = (String, String);

/// Why a check failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The smallest question that was answered wrongly.
    pub question: String,
    /// False if the code that was asked is still a `todo!()`.
    pub started: bool,
    /// The position, the expected answer, the given one, and how they differ.
    pub rows: Vec<Row>,
}

impl Finding {
    pub(crate) fn about(question: &str) -> Finding {
        Finding { question: question.to_string(), started: true, rows: Vec::new() }
    }

    /// The same finding with one more row.
    #[must_use]
    pub fn with(mut self, label: &str, text: impl Into<String>) -> Finding {
        self.rows.push((label.to_string(), text.into()));
        self
    }

    pub(crate) fn relabelled(mut self, old: &str, new: &str) -> Finding {
        self.rows
            .iter_mut()
            .filter(|(label, _)| label == old)
            .for_each(|(label, _)| *label = new.to_string());
        self
    }

    /// The command that asks the question again, on the student's machine.
    pub fn repeat(&self) -> String {
        self.repeat_with(RUNNER)
    }

    fn repeat_with(&self, runner: &str) -> String {
        format!("{runner} ask {}", for_a_shell(&self.question))
    }

    /// The whole block: heading, rows, hint and the command to repeat it.
    pub fn block(&self, title: &str, score: &str, hint: &str) -> String {
        self.block_with(RUNNER, title, score, hint)
    }

    /// The same block, for a handout whose commands begin with `runner`.
    pub fn block_with(&self, runner: &str, title: &str, score: &str, hint: &str) -> String {
        if !self.started {
            return format!("{}\n\n{}", heading("not started", title, score), rows(&self.rows));
        }
        let mut advice = vec![("repeat".to_string(), self.repeat_with(runner))];
        if !hint.is_empty() {
            advice.insert(0, ("hint".to_string(), hint.to_string()));
        }
        format!("{}\n\n{}\n\n{}", heading("FAIL", title, score), rows(&self.rows), rows(&advice))
    }
}

/// A question as it is typed after `ask`. Only calls need quotes.
pub fn for_a_shell(question: &str) -> String {
    match question.contains('(') {
        true => format!("'{}'", question.replace('\'', r"'\''")),
        false => question.to_string(),
    }
}

/// A block's first line, with the score flush right.
pub fn heading(verdict: &str, title: &str, score: &str) -> String {
    format!("{:<70} {score:>7}", format!("{verdict}  {title}")).trim_end().to_string()
}

/// Labelled rows, indented beneath a heading.
pub fn rows(rows: &[Row]) -> String {
    let lay_out = |(label, text): &Row| {
        let lead = format!("  {label:<10} ");
        // A command must stay whole if it is to be pasted, and a drawing if it is to be read.
        if label == "repeat" || text.contains("   ") || text.contains('\n') {
            format!("{lead}{}", text.replace('\n', &format!("\n{:13}", "")))
        } else {
            wrapped(&lead, text)
        }
    };
    rows.iter().map(lay_out).collect::<Vec<_>>().join("\n")
}
