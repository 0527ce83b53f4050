//! Trying a student's own cases on their own code.

use crate::{CASES_FILE, Case, Check, Handout, clipped, heading, read_cases_up_to, rows, worker};
use ludus_protocol::{Question, Reply};
use std::io;
use std::path::Path;
use std::time::Duration;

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
    /// The names of the questions that have no case of the student's own.
    pub(crate) untested: Vec<&'static str>,
}

impl OwnCases {
    /// Puts the questions to the student's code, by way of the `runner` program.
    pub(crate) fn attempt(handout: &Handout, runner: &Path) -> io::Result<OwnCases> {
        let (text, questions) = (handout.project.read(CASES_FILE)?, (handout.questions)());
        let lines = read_cases_up_to(handout.max_cases, &text, &questions);
        let asked: Vec<&str> =
            lines.iter().flat_map(|line| &line.case).map(|case| &*case.question).collect();
        let mut replies = ask_every_one(runner, &asked)?.into_iter();

        let snapshots = handout.checks.iter().flat_map(|(id, ..)| handout.snapshot(id));
        let public: Vec<Case> = snapshots.flat_map(|snapshot| snapshot.cases).collect();
        let is_public = |ours: &Case| public.iter().any(|case| case.question == ours.question);
        let copies = lines.iter().filter(|line| line.case.as_ref().is_ok_and(is_public));
        let ours = lines.iter().flat_map(|line| &line.case).filter(|case| !is_public(case));
        let is_untested = |name: &&str| {
            let asks =
                |case: &Case| case.name() == *name || case.question.contains(&format!(" {name}("));
            public.iter().any(|case| case.name() == *name) && !ours.clone().any(asks)
        };
        let mut own = OwnCases {
            count: lines.len(),
            public: copies.map(|line| line.number).collect(),
            untested: questions.iter().map(Question::name).filter(is_untested).collect(),
            ..OwnCases::default()
        };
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
                    let hint = "Your case and your code disagree. Work the answer out by hand, from the rules in README.md, to see which is right.";
                    own.failures.push(finding.block(&title, "", hint));
                }
                Err(reason) => {
                    let example = public.iter().find(|case| line.is_about(case.name()));
                    let mut found = vec![
                        ("it reads".into(), clipped(&line.text)),
                        ("problem".into(), clipped(reason)),
                    ];
                    found.extend(example.map(|case| ("example".into(), case.to_string())));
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
