//! What staff can find out about one student's code, besides its marks.

use crate::autograder::Autograder;
use crate::connection::Connection;
use crate::work::Work;
use anyhow::{Result, anyhow};
use ludus_protocol::Reply;
use ludus_student::{Case, Check, Row, clipped};
use serde::Serialize;
use std::iter;
use std::time::Duration;

const CPU_LIMIT: Duration = Duration::from_secs(5);

/// A student's answer to one question, beside the reference's.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The question, as Ludus writes it.
    pub question: String,
    /// The reference's answer. There is none to a question that the brief promises never to ask.
    pub answer: Option<String>,
    /// The student's, if their code gave one.
    pub student_answer: Option<String>,
    pub is_right: Option<bool>,
    /// All of this for a person to read, with anything that their code printed.
    #[serde(skip)]
    pub rows: Vec<Row>,
}

/// Puts a question to a student's work, confined as in grading.
pub fn ask(autograder: &Autograder, work: &Work, question: &str) -> Result<Comparison> {
    let (edition, builder) = (autograder.edition(), autograder.builder());
    let asked = edition.term.reference.read(question)?;
    let program = autograder
        .program_of(work)?
        .map_err(|evaluation| anyhow!("their code can't be run: {}", evaluation.remark()))?;
    let mut connection = Connection::start(builder, &program, CPU_LIMIT)?;
    connection.ask(iter::once(&*asked.line));
    let (reply, exit) = (connection.hear().and_then(Reply::read), connection.finish()?);
    let reply = reply.unwrap_or_else(|| match exit.out_of_cpu || exit.stalled {
        true => Reply::Broke(format!("it had not finished after {} seconds", CPU_LIMIT.as_secs())),
        false => Reply::Broke(exit.printed.explain_exit(exit.status)),
    });

    let case = edition.case(&asked.line);
    let is_right = |case: &Case| edition.takes(&Check::default(), case, &case.expected, &reply);
    let is_right = case.as_ref().ok().map(is_right);
    let (student_answer, theirs) = match reply {
        Reply::Answer(answer) => (Some(answer.clone()), answer),
        Reply::NotStarted(why) | Reply::Broke(why) | Reply::Refused(why) => {
            (None, format!("no answer: {why}"))
        }
    };
    let ours =
        case.as_ref().map_or_else(|why| format!("not asked: {why}"), |it| it.expected.clone());
    let mut rows =
        vec![("question", asked.line.clone()), ("reference", ours), ("student", clipped(&theirs))];
    rows.extend(
        is_right.map(|it| ("so", if it { "they agree" } else { "they differ" }.to_string())),
    );
    let printed: Vec<_> = exit.printed.head().lines().take(40).map(clipped).collect();
    rows.extend((!printed.is_empty()).then(|| ("printed", printed.join("\n"))));
    let rows = rows.into_iter().map(|(label, text)| (label.to_string(), text)).collect();
    Ok(Comparison {
        question: asked.line,
        answer: case.ok().map(|it| it.expected),
        student_answer,
        is_right,
        rows,
    })
}
