use crate::{Case, Finding, Row, clipped};
use ludus_protocol::calls::explain;
use ludus_protocol::{Question, Questions, Reading, Reply};
use std::collections::BTreeSet;
use std::time::Duration;

/// One rule of the brief, and how to tell whether an answer keeps it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Check {
    /// Its name in files and as a test.
    pub id: String,
    /// The part of the assignment that it belongs to.
    pub part: String,
    /// The rule in a few words, after the name of its question: `flip: the die is locked`.
    pub title: String,
    /// The rule in full, for a student who has broken it.
    pub hint: String,
    /// What passing is worth.
    pub points: u32,
    /// The labels of the facts that it compares. With none, it compares whole answers.
    pub facts: Vec<String>,
    /// The CPU time that the grader allows for all of its cases together.
    pub limit: Duration,
}

impl Check {
    /// Whether a reply will do, where `expected` is the right answer or answers.
    pub fn passes(&self, question: &Question, expected: &str, reply: &Reply) -> bool {
        let Reply::Answer(given) = reply else {
            return false;
        };
        expected.split(Case::OR).any(|right| {
            if right == given || self.facts.is_empty() {
                return right == given || question.accepts(right, given);
            }
            match (question.read_answer(right), question.read_answer(given)) {
                (Ok(right), Ok(given)) => self.differences(&right, &given).is_empty(),
                _ => false,
            }
        })
    }

    /// Explains why a reply won't do, unless it will.
    pub fn judge(&self, questions: &Questions, case: &Case, reply: &Reply) -> Option<Finding> {
        let mut finding = Finding::about(&case.question);
        let asked = match questions.read(&case.question) {
            Ok(asked) if self.passes(asked.question, &case.expected, reply) => return None,
            Ok(asked) => asked,
            Err(error) => return Some(finding.with("problem", error.0)),
        };
        if let Reply::NotStarted(what) = reply {
            finding.started = false;
            return Some(finding.with("next", clipped(what)));
        }
        let calls = questions.calls();
        if let Some(rows) =
            calls.and_then(|it| explain(it, &self.id, &asked.line, &case.expected, reply))
        {
            finding.rows.extend(rows.iter().map(|(label, text)| row(label, text)));
            return Some(finding);
        }
        finding.rows.extend(calls.map(|_| row("calls", &asked.line)));
        let read = |answer: &str| asked.question.read_answer(answer).ok();
        let right: Vec<Reading> = case.expected.split(Case::OR).filter_map(read).collect();
        finding.rows.extend(asked.rows.iter().map(|(label, text)| row(label, text)));
        finding.rows.extend(match &right[..] {
            [only] => shown("expected", only),
            _ => vec![row("expected", &format!("any of {}", case.expected))],
        });
        finding.rows.extend(match reply {
            Reply::Answer(given) => match (read(given), &right[..]) {
                (Some(given), [only]) => {
                    [shown("you gave", &given), self.contrast(only, &given)].concat()
                }
                (Some(given), _) => shown("you gave", &given),
                (None, _) => vec![row("you gave", given)],
            },
            Reply::NotStarted(why) | Reply::Broke(why) | Reply::Refused(why) => {
                vec![row("you gave", &format!("no answer: {why}"))]
            }
        });
        Some(finding)
    }

    /// Each compared fact on which two answers differ: its label, and what each says.
    fn differences(&self, right: &Reading, given: &Reading) -> Vec<[String; 3]> {
        let says = |reading: &Reading, label: &str| {
            let facts = reading.facts.iter().filter(|(other, _)| *other == label);
            Vec::from_iter(facts.map(|(_, text)| &**text).collect::<BTreeSet<_>>()).join(", ")
        };
        let compare = |label: &String| [label.clone(), says(right, label), says(given, label)];
        self.facts.iter().map(compare).filter(|[_, right, given]| right != given).collect()
    }

    /// Points at what is wrong, so that the student needn't play spot the difference.
    fn contrast(&self, right: &Reading, given: &Reading) -> Vec<Row> {
        let (Some(right), Some(given)) = (&right.items, &given.items) else {
            let differences = self.differences(right, given).into_iter();
            let explain = |[label, right, given]: [String; 3]| {
                row("wrong", &format!("{label}: {given}, where it should be {right}"))
            };
            return differences.map(explain).collect();
        };
        let (wanted, offered) = (BTreeSet::from_iter(right), BTreeSet::from_iter(given));
        let repeats = given.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| &pair[0]);
        let faults: [(&str, Vec<&String>); 3] = [
            ("missing", right.iter().filter(|item| !offered.contains(item)).collect()),
            ("extra", given.iter().filter(|item| !wanted.contains(item)).collect()),
            ("repeated", repeats.collect()),
        ];
        let list = |(label, mut items): (&str, Vec<&String>)| {
            items.dedup();
            let items: Vec<&str> = items.into_iter().map(String::as_str).collect();
            (!items.is_empty()).then(|| row(label, &items.join(", ")))
        };
        faults.into_iter().filter_map(list).collect()
    }
}

/// An answer drawn, and beneath that as `ask` would print it, if the two differ.
fn shown(label: &str, answer: &Reading) -> Vec<Row> {
    let mut rows = vec![row(label, &answer.drawing)];
    rows.extend(
        (answer.drawing != answer.line).then(|| row("", &format!("written {}", answer.line))),
    );
    rows
}

fn row(label: &str, text: &str) -> Row {
    (label.to_string(), text.lines().take(25).map(clipped).collect::<Vec<_>>().join("\n"))
}
