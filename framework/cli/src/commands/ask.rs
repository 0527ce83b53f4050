//! `ask`.

use super::Trust;
use super::options::Rules;
use super::trust::private;
use crate::{Catalog, say};
use anyhow::{Result, ensure};
use clap::Args;
use ludus_grader::internal::ask;
use ludus_student::rows;
use serde_json::json;
use std::path::PathBuf;

/// Put a question to an assignment's reference solution, and perhaps to a student's too
#[derive(Args)]
#[command(after_help = "Examples:\n  ludus ask flip take-backs 1.6/5/124/4\n  \
    ludus ask flip take-backs 1.6/5/124/4 --student s123")]
pub(super) struct Ask {
    /// The assignment; `ludus list` shows them all
    assignment: String,
    /// The question, as in the brief; it needs no quotes
    #[arg(required = true)]
    question: Vec<String>,
    #[command(flatten)]
    rules: Rules,
    /// Ask this student's code too, confined, under the rules that it was graded by
    #[arg(long, value_name = "ID", allow_hyphen_values = true, conflicts_with_all = ["rules", "variant"])]
    student: Option<String>,
    /// The folder that has their work
    #[arg(long, value_name = "DIR", default_value = "results", requires = "student")]
    results: PathBuf,
    #[command(flatten)]
    trust: Trust,
    /// Print JSON: {"question", "answer"}, and with --student also {"student_answer", "is_right"}
    #[arg(long)]
    json: bool,
}

impl Ask {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let question = self.question.join(" ");
        if let Some(student) = &self.student {
            return self.compare(catalog, student, &question);
        }
        let case = self.rules.edition(catalog, &self.assignment)?.1.case(&question)?;
        if self.json {
            return Ok(say!("{}", json!({"question": case.question, "answer": case.expected}))?);
        }
        Ok(say!("{}", case.expected)?)
    }

    fn compare(&self, catalog: &Catalog, student: &str, question: &str) -> Result<()> {
        let (results, course) = self.rules.course.open_with(catalog, &self.results)?;
        let (name, rules) = results.graded_by()?;
        ensure!(
            name.eq_ignore_ascii_case(&self.assignment),
            "{} holds the results of {name}",
            self.results.display()
        );
        let edition = catalog.variant(&course, &name, &rules)?;
        let autograder = self.trust.autograder(
            catalog,
            &course,
            edition,
            &private(&course, &[], &self.results)?,
            0,
        )?;
        let compared = ask(&autograder, &results.work_of(student)?, question)?;
        Ok(say!(
            "{}",
            if self.json { serde_json::to_string(&compared)? } else { rows(&compared.rows) }
        )?)
    }
}
