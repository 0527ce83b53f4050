//! Files of test cases: one `QUESTION => ANSWER` to a line.

use ludus_protocol::{Questions, name_of};
use std::fmt;

/// The file that holds a student's own cases.
pub const CASES_FILE: &str = "cases.txt";

/// The most cases that count in one file.
pub const MOST_CASES: usize = 200;

/// The proper arrow, then those that a word processor or a slip of the finger makes of it.
const ARROWS: [&str; 5] = ["=>", "->", "⇒", "→", "⇨"];

/// A question and its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The question, as Ludus writes it.
    pub question: String,
    /// The right answer. Where several are right, they have [`Case::OR`] between them.
    pub expected: String,
}

/// One line of a case file that is neither blank nor a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseLine {
    /// Its number, counting from 1.
    pub number: usize,
    /// What it says.
    pub text: String,
    /// The case, or what is wrong with the line.
    pub case: Result<Case, String>,
}

impl Case {
    /// What stands between answers that are equally right.
    pub const OR: &str = " | ";

    /// The name of its kind of question.
    pub fn name(&self) -> &str {
        name_of(&self.question)
    }

    fn read(line: &str, questions: &Questions) -> Result<Case, String> {
        let Some((question, answers)) =
            ARROWS.iter().find_map(|arrow| questions.split_once(line, arrow))
        else {
            return Err("a case is written `QUESTION => ANSWER`, and this has no `=>`".to_string());
        };
        let asked = questions.read(question).map_err(|error| error.0)?;
        if let Some(excess) = asked.excess {
            return Err(excess);
        }
        if answers.trim().is_empty() {
            return Err("there is no answer after the `=>`".to_string());
        }
        let read = |answer| asked.question.read_answer(answer).map(|reading| reading.line);
        let (mut all, mut rest) = (Vec::new(), answers);
        while let Some((answer, others)) = questions.split_once(rest, "|") {
            all.push(read(answer)?);
            rest = others;
        }
        all.push(read(rest)?);
        Ok(Case { question: asked.line, expected: all.join(Case::OR) })
    }
}

impl CaseLine {
    /// Whether it asks a question of this kind, even if the rest can't be read.
    pub fn is_about(&self, name: &str) -> bool {
        name_of(self.text.split(ARROWS[0]).next().unwrap_or_default()).eq_ignore_ascii_case(name)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} => {}", self.question, self.expected)
    }
}

/// Reads a case file. A `#` begins a comment, and a bad line spoils no other.
pub fn read_cases(text: &str, questions: &Questions) -> Vec<CaseLine> {
    read_cases_up_to(MOST_CASES, text, questions)
}

/// The same, with a lower limit.
pub fn read_cases_up_to(most: usize, text: &str, questions: &Questions) -> Vec<CaseLine> {
    let lines = text.lines().map(|line| questions.before(line, "#"));
    let lines = lines.zip(1..).filter(|(line, _)| !line.is_empty());
    let read = |(earlier, (line, number)): (usize, (&str, usize))| {
        let case = if earlier == most {
            Err(format!("the limit is {most} cases; from here on they are ignored"))
        } else {
            Case::read(line, questions)
        };
        CaseLine { number, text: line.to_string(), case }
    };
    lines.take(most + 1).enumerate().map(read).collect()
}
