use ludus_protocol::{Answer, Fact};

/// The labels by which a check can pick out one kind of line from all that a front end wrote.
pub mod fact {
    /// The lines that begin `choose`.
    pub const PROMPTS: &str = "the prompts";
    /// The lines that begin `you` or `they`.
    pub const MOVES: &str = "the moves";
    /// The lines that begin `sorry`.
    pub const REFUSALS: &str = "the refusals";
    /// The lines that begin `undone`.
    pub const UNDOING: &str = "the undoing";
    /// The lines that begin `result`.
    pub const RESULT: &str = "the result";
}

/// Each fact, with the first words of the lines that make it up.
const KINDS: [(&str, &[&str]); 5] = [
    (fact::PROMPTS, &["choose"]),
    (fact::MOVES, &["you", "they"]),
    (fact::REFUSALS, &["sorry"]),
    (fact::UNDOING, &["undone"]),
    (fact::RESULT, &["result"]),
];

const SILENCE: &str = "nothing";

/// All that a script drew from a board or a front end, in order. It is written with semicolons.
pub(super) struct Said(Vec<String>);

impl Said {
    /// Keeps the words of each line, but not the spaces around them, nor blank lines.
    pub(super) fn of(lines: impl IntoIterator<Item: AsRef<str>>) -> Said {
        let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let lines = lines.into_iter().map(|line| tidy(line.as_ref()));
        Said(lines.filter(|line| !line.is_empty()).collect())
    }

    fn beginning_with(&self, words: &[&str]) -> Said {
        Said::of(self.0.iter().filter(|line| words.contains(&line.split(' ').next().unwrap_or(""))))
    }
}

impl Answer for Said {
    fn read(text: &str) -> Result<Said, String> {
        Ok(if text.trim() == SILENCE { Said(Vec::new()) } else { Said::of(text.split(';')) })
    }

    fn write(&self) -> String {
        if self.0.is_empty() { SILENCE.to_string() } else { self.0.join("; ") }
    }

    fn facts(&self) -> Vec<Fact> {
        KINDS.map(|(label, words)| (label, self.beginning_with(words).write())).into()
    }
}
