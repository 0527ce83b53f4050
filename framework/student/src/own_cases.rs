//! Trying a student's own cases on their own code.

use crate::{
    CASES_FILE, Case, Check, Handout, MAX_CASES_FILE, MOST_CASES, clipped, heading,
    read_cases_up_to, rows, worker,
};
use ludus_protocol::Reply;
use ludus_ui::decode;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

/// A new worker is started after each crash, but only a few: each may take seconds.
const MOST_WORKERS: usize = 3;

/// How the cases in `cases.txt` went.
#[derive(Default)]
pub(crate) struct OwnCases {
    pub(crate) count: usize,
    /// An explanation for each line that is unreadable, or that the code disagrees with.
    pub(crate) failures: Vec<String>,
    /// How many cases ask code that is still a `todo!()`.
    pub(crate) waiting: usize,
    /// The lines that are public cases, which earn nothing.
    pub(crate) public: Vec<usize>,
}

impl OwnCases {
    /// Puts the questions to the student's code, by way of the `runner` program.
    pub(crate) fn attempt(handout: &Handout, runner: &Path) -> io::Result<OwnCases> {
        let text = match fs::read(handout.root().join(CASES_FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => decode(&read?),
        };
        let questions = (handout.questions)();
        let most = fs::read_to_string(handout.root().join(MAX_CASES_FILE)).unwrap_or_default();
        let lines = read_cases_up_to(most.trim().parse().unwrap_or(MOST_CASES), &text, &questions);
        let asked: Vec<&str> =
            lines.iter().flat_map(|line| &line.case).map(|case| &*case.question).collect();
        let mut replies = ask_every_one(runner, &asked)?.into_iter();

        let snapshots = handout.checks.iter().flat_map(|id| handout.snapshot(id));
        let public: Vec<Case> = snapshots.flat_map(|snapshot| snapshot.cases).collect();
        let is_public = |ours: &Case| public.iter().any(|case| case.question == ours.question);
        let public = lines.iter().filter(|line| line.case.as_ref().is_ok_and(is_public));
        let public = public.map(|line| line.number).collect();
        let mut own = OwnCases { count: lines.len(), public, ..OwnCases::default() };
        for line in &lines {
            let title = format!("{CASES_FILE}, line {}", line.number);
            let mut judge = |case| Check::default().judge(&questions, case, &replies.next()?);
            match line.case.as_ref().map(&mut judge) {
                Ok(None) => {}
                Ok(Some(finding)) if !finding.started => own.waiting += 1,
                Ok(Some(finding)) => {
                    let finding = finding
                        .relabelled("expected", "case says")
                        .relabelled("you gave", "code gave");
                    let hint = "Your case and your code disagree. The brief says which is right.";
                    own.failures.push(finding.block(&title, "", hint));
                }
                Err(reason) => {
                    let found = [
                        ("it reads".into(), clipped(&line.text)),
                        ("problem".into(), clipped(reason)),
                    ];
                    own.failures.push(format!(
                        "{}\n\n{}",
                        heading("FAIL", &title, ""),
                        rows(&found)
                    ));
                }
            }
        }
        Ok(own)
    }
}

fn ask_every_one(runner: &Path, questions: &[&str]) -> io::Result<Vec<Reply>> {
    let mut replies = Vec::new();
    for _ in 0..MOST_WORKERS {
        if replies.len() < questions.len() {
            replies.extend(worker::ask(runner, &questions[replies.len()..], Duration::ZERO)?);
        }
    }
    Ok(replies)
}
