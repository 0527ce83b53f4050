use crate::{Answer, Arguments, Fact, Reply, catch};
use std::error::Error;
use std::fmt;
use std::sync::Arc;

type Rows = Vec<(&'static str, String)>;
/// Some [`Arguments`] as written, as rows, and with their excess.
type Described = (String, Rows, Option<String>);
type Method = dyn Fn(&str) -> Result<String, String> + Send + Sync;

/// All that can be asked of one solution to an assignment.
pub struct Questions(Vec<Question>);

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
    pub example: &'static str,
    method: Box<Method>,
    read_arguments: fn(&str) -> Result<Described, String>,
    read_answer: fn(&str) -> Result<Reading, String>,
    accepts: fn(&str, &str) -> bool,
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
            example,
            method: Box::new(move |text| Ok(method(&solution, A::read(text)?).write())),
            read_arguments: |text| {
                A::read(text).map(|read| (read.write(), read.rows(), read.excess()))
            },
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
        Questions(self.questions)
    }
}

impl Questions {
    /// Begins a table of questions about a solution.
    pub fn about<S: ?Sized>(solution: Arc<S>) -> QuestionsAbout<S> {
        QuestionsAbout { solution, questions: Vec::new() }
    }

    /// These questions, and then some more.
    #[must_use]
    pub fn and(mut self, more: Questions) -> Questions {
        self.0.extend(more.0);
        self
    }

    /// Every kind of question, in the order of the table.
    pub fn iter(&self) -> impl Iterator<Item = &Question> {
        self.0.iter()
    }

    /// Understands a question, without running the solution.
    pub fn read(&self, line: &str) -> Result<Asked<'_>, BadQuestion> {
        let (question, arguments) = self.find(line)?;
        let (arguments, rows, excess) =
            (question.read_arguments)(arguments).map_err(|reason| question.refusal(&reason))?;
        let line = format!("{} {arguments}", question.name()).trim_end().to_string();
        Ok(Asked { question, line, rows, excess })
    }

    /// Puts a question to the solution. A panic is a reply like any other.
    pub fn reply(&self, line: &str) -> Reply {
        let (question, arguments) = match self.find(line) {
            Ok(found) => found,
            Err(BadQuestion(reason)) => return Reply::Refused(reason),
        };
        match catch(|| (question.method)(arguments)) {
            Ok(Ok(answer)) => Reply::Answer(answer),
            Ok(Err(reason)) => Reply::Refused(question.refusal(&reason).0),
            Err(panic) => panic.into(),
        }
    }

    fn find<'a>(&self, line: &'a str) -> Result<(&Question, &'a str), BadQuestion> {
        let line = line.trim();
        let (name, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match self.iter().find(|question| question.name().eq_ignore_ascii_case(name)) {
            Some(question) => Ok((question, arguments.trim())),
            None => {
                let names: Vec<_> = self.iter().map(Question::name).collect();
                let names = names.join(", ");
                Err(BadQuestion(format!("there is no question `{name}`; choose from {names}")))
            }
        }
    }
}

impl Question {
    /// The word that a question of this kind begins with.
    pub fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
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
