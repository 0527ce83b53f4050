use crate::calls::{Calls, answers_agree, masked, read_values, write_values};
use crate::{Answer, Arguments, Fact, Reply, catch};
use std::error::Error;
use std::fmt;
use std::sync::Arc;

type Rows = Vec<(&'static str, String)>;
/// Some [`Arguments`] as written, as rows, and with their excess.
type Described = (String, Rows, Option<String>);
type Method = dyn Fn(&str) -> Result<String, String> + Send + Sync;

/// All that can be asked of one solution to an assignment.
pub struct Questions {
    kinds: Vec<Question>,
    calls: Option<Arc<Calls>>,
}

/// A table of [`Questions`] about a solution `S`, while it is being written.
pub struct QuestionsAbout<S: ?Sized> {
    solution: Arc<S>,
    questions: Vec<Question>,
}

/// One method of a solution, with its types erased.
pub struct Question {
    /// How it is asked: its name, then a word for each argument.
    pub usage: &'static str,
    /// A small question of this kind.
    pub example: String,
    /// A sequence of calls has none, as it is read and answered whole.
    notation: Option<Notation>,
    read_answer: fn(&str) -> Result<Reading, String>,
    accepts: fn(&str, &str) -> bool,
}

/// How an author's own arguments are read, and passed to the solution.
struct Notation {
    read_arguments: fn(&str) -> Result<Described, String>,
    method: Box<Method>,
}

/// A line that was understood as a question.
pub struct Asked<'a> {
    /// The kind of question that it is.
    pub question: &'a Question,
    /// The line as Ludus would write it.
    pub line: String,
    /// Its arguments, shown as labelled rows.
    pub rows: Rows,
    /// See [`Arguments::excess`].
    pub excess: Option<String>,
}

/// A line that was understood as an [`Answer`], whose methods give these fields their meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// See [`Answer::write`].
    pub line: String,
    /// See [`Answer::draw`].
    pub drawing: String,
    /// See [`Answer::facts`].
    pub facts: Vec<Fact>,
    /// See [`Answer::items`].
    pub items: Option<Vec<String>>,
}

impl<S: ?Sized + Send + Sync + 'static> QuestionsAbout<S> {
    /// Adds a question, which is named by the first word of `usage` and answered by `method`.
    #[must_use]
    pub fn with<A: Arguments + 'static, R: Answer + 'static>(
        mut self,
        usage: &'static str,
        example: &'static str,
        method: fn(&S, A) -> R,
    ) -> Self {
        let solution = Arc::clone(&self.solution);
        self.questions.push(Question {
            usage,
            example: example.into(),
            notation: Some(Notation {
                read_arguments: |text| {
                    A::read(text).map(|read| (read.write(), read.rows(), read.excess()))
                },
                method: Box::new(move |text| Ok(method(&solution, A::read(text)?).write())),
            }),
            read_answer: |text| R::read(text).map(|answer| Reading::of(&answer)),
            accepts: |expected, given| match (R::read(expected), R::read(given)) {
                (Ok(expected), Ok(given)) => expected.accepts(&given),
                _ => false,
            },
        });
        self
    }

    /// The finished table.
    pub fn finish(self) -> Questions {
        Questions { kinds: self.questions, calls: None }
    }
}

impl Questions {
    /// Begins a table of questions about a solution.
    pub fn about<S: ?Sized>(solution: Arc<S>) -> QuestionsAbout<S> {
        QuestionsAbout { solution, questions: Vec::new() }
    }

    /// The questions that are sequences of calls. Each is of the kind of its last call.
    pub fn of_calls(calls: Calls) -> Questions {
        let kinds = calls.methods.iter().map(|method| Question {
            usage: method.usage,
            example: calls.example(method),
            notation: None,
            read_answer: |text| {
                let line = write_values(&read_values(text)?);
                Ok(Reading { drawing: line.clone(), line, facts: Vec::new(), items: None })
            },
            accepts: answers_agree,
        });
        Questions { kinds: kinds.collect(), calls: Some(Arc::new(calls)) }
    }

    /// The trait, if the questions are sequences of its calls.
    pub fn calls(&self) -> Option<&Arc<Calls>> {
        self.calls.as_ref()
    }

    /// Splits a line at the first `mark` that is not inside a call's string.
    pub fn split_once<'a>(&self, line: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
        let at = if self.calls.is_some() { masked(line).find(mark) } else { line.find(mark) }?;
        Some((&line[..at], &line[at + mark.len()..]))
    }

    /// A line up to a `mark`, such as the `#` of a comment, or all of it.
    pub fn before<'a>(&self, line: &'a str, mark: &str) -> &'a str {
        self.split_once(line, mark).map_or(line, |(before, _)| before).trim()
    }

    /// These questions, and then some more.
    #[must_use]
    pub fn and(mut self, more: Questions) -> Questions {
        self.kinds.extend(more.kinds);
        self
    }

    /// Every kind of question, in the order of the table.
    pub fn iter(&self) -> impl Iterator<Item = &Question> {
        self.kinds.iter()
    }

    /// Understands a question, without running the solution.
    pub fn read(&self, line: &str) -> Result<Asked<'_>, BadQuestion> {
        if let Some(calls) = &self.calls {
            let sequence = calls.read(line).map_err(BadQuestion)?;
            let question = self.kind(sequence.last().map_or("", |call| call.name()))?;
            return Ok(Asked {
                question,
                line: write_values(&sequence),
                rows: Vec::new(),
                excess: None,
            });
        }
        let (question, notation, arguments) = self.find(line)?;
        let (arguments, rows, excess) =
            (notation.read_arguments)(arguments).map_err(|reason| question.refusal(&reason))?;
        let line = format!("{} {arguments}", question.name()).trim_end().to_string();
        Ok(Asked { question, line, rows, excess })
    }

    /// Puts a question to the solution. A panic is a reply like any other.
    pub fn reply(&self, line: &str) -> Reply {
        if let Some(calls) = &self.calls {
            return calls.reply(line);
        }
        let (question, notation, arguments) = match self.find(line) {
            Ok(found) => found,
            Err(BadQuestion(reason)) => return Reply::Refused(reason),
        };
        match catch(|| (notation.method)(arguments)) {
            Ok(Ok(answer)) => Reply::Answer(answer),
            Ok(Err(reason)) => Reply::Refused(question.refusal(&reason).0),
            Err(panic) => panic.into(),
        }
    }

    fn find<'a>(&self, line: &'a str) -> Result<(&Question, &Notation, &'a str), BadQuestion> {
        let line = line.trim();
        let (name, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let question = self.kind(name)?;
        let notation =
            question.notation.as_ref().ok_or_else(|| question.refusal("it is no call"))?;
        Ok((question, notation, arguments.trim()))
    }

    fn kind(&self, name: &str) -> Result<&Question, BadQuestion> {
        self.iter().find(|question| question.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Vec::from_iter(self.iter().map(Question::name)).join(", ");
            BadQuestion(format!("there is no question `{name}`; choose from {names}"))
        })
    }
}

impl Question {
    /// The word that a question of this kind begins with, or the method that it ends with.
    pub fn name(&self) -> &'static str {
        self.usage.split([' ', '(']).next().unwrap_or_default()
    }

    /// Understands an answer to this kind of question, or says why it is none.
    pub fn read_answer(&self, line: &str) -> Result<Reading, String> {
        (self.read_answer)(line)
    }

    /// Whether one answer will do where another is expected. See [`Answer::accepts`].
    pub fn accepts(&self, expected: &str, given: &str) -> bool {
        (self.accepts)(expected, given)
    }

    fn refusal(&self, reason: &str) -> BadQuestion {
        BadQuestion(format!("{reason} (a good question: `{}`)", self.example))
    }
}

/// The [name](Question::name) of a question's kind.
pub fn name_of(question: &str) -> &str {
    let is_a_call = question.split_whitespace().next().is_some_and(|word| word.contains('('));
    let question = question.trim_end_matches([';', ' ']);
    let last = is_a_call.then(|| masked(question).rfind(';')).flatten().map_or(0, |at| at + 1);
    let mut words = question[last..].trim_start().split(|it: char| it.is_whitespace() || it == '(');
    words.next().unwrap_or_default()
}

impl Reading {
    fn of(answer: &impl Answer) -> Reading {
        Reading {
            line: answer.write(),
            drawing: answer.draw(),
            facts: answer.facts(),
            items: answer.items(),
        }
    }
}

/// A line that is no question, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadQuestion(pub String);

impl fmt::Display for BadQuestion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for BadQuestion {}
