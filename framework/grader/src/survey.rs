//! What a surveying check found, as it is stored and as a student is told it.

use crate::Language;
use ludus_student::{Row, rows};
use ludus_ui::{grouped, wrapped};
use serde::{Deserialize, Serialize};

/// The findings of a check that went on past its first wrong answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survey {
    pub questions: u64,
    /// How many were answered, rightly or not. A panic, a crash or the time limit ends a survey.
    pub answered: u64,
    /// One for each concern.
    pub tallies: Vec<Tally>,
}

/// How often one kind of mistake was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The kind of mistake, as a question.
    pub concern: String,
    pub count: u64,
    /// The first that did.
    pub example: Option<Mistake>,
}

/// One wrong answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    pub question: String,
    pub expected: String,
    pub given: String,
}

impl Survey {
    /// Each concern with its answer, in a paragraph of its own.
    pub fn paragraphs(&self, language: Language) -> impl Iterator<Item = String> {
        self.tallies.iter().map(move |tally| {
            let mut found = vec![("answer".to_string(), self.verdict(tally.count))];
            found.extend(tally.example.iter().flat_map(|mistake| mistake.rows(language)));
            format!("{}\n{}", wrapped("", &tally.concern), rows(&found))
        })
    }

    /// Only a finished survey can say no.
    fn verdict(&self, count: u64) -> String {
        let [times, answered, all] = [count, self.answered, self.questions].map(grouped);
        let cut_short = format!("the {answered} cases, out of {all}, before your code stopped");
        match (count, self.answered == self.questions) {
            (0, true) => format!("No: in 0 of all {all} cases."),
            (_, true) => format!("Yes: in {times} of all {all} cases."),
            (0, false) => format!("Not known: in 0 of {cut_short}."),
            (_, false) => format!("Yes: in {times} of {cut_short}."),
        }
    }
}

impl Mistake {
    fn rows(&self, language: Language) -> [Row; 3] {
        [
            ("example", format!("{} ask {}", language.conventions().runner, self.question)),
            ("expected", self.expected.clone()),
            ("you gave", self.given.clone()),
        ]
        .map(|(label, text)| (label.to_string(), text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_is_a_command_in_the_students_language() {
        let [question, expected, given] = ["won 3", "yes", "no"].map(String::from);
        let example = Some(Mistake { question, expected, given });
        let tally = Tally { concern: "Is a win missed?".to_string(), count: 1, example };
        let survey = Survey { questions: 9, answered: 9, tallies: vec![tally] };
        let text = |language| survey.paragraphs(language).collect::<String>();
        assert!(text(Language::Rust).contains("cargo run -- ask won 3"));
        assert!(text(Language::Prolog).contains("swipl run.pl ask won 3"));
    }
}
