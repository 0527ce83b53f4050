//! `grade`.

use super::prepare::Trust;
use super::{Misuse, Rules, progress_bar};
use anyhow::{Result, ensure};
use clap::Args;
use jiff::Timestamp;
use ludus_grader::course::{Course, Roster};
use ludus_grader::{
    Class, Gradebook, Grading, Marker, Moved, Progress, Results, Shard, Standing, intake, points,
};
use ludus_student::clipped;
use ludus_ui::{BOLD, columns, wrapped};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::num::NonZero;
use std::path::PathBuf;

/// The copy of `--worksheet` in the results, which later runs and the Moodle export use.
pub(super) const WORKSHEET: &str = "worksheet.csv";

/// Mark submissions, and write the grades, the report and each student's feedback
#[derive(Args)]
#[command(after_help = "Examples:\n  ludus grade flip submissions --out results\n  \
    ludus grade flip download.zip --worksheet grades.csv --out results\n\n\
    Run it again at any time: only what has changed is marked again.")]
pub(super) struct Grade {
    /// The assignment; `ludus list` shows them all
    assignment: String,
    /// A submission, a folder of them, or a download from Moodle, Canvas, Blackboard or Gradescope
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    rules: Rules,
    /// Moodle's grading worksheet or Canvas's gradebook, which says who is who; it is remembered
    #[arg(long, value_name = "CSV")]
    worksheet: Option<PathBuf>,
    /// Grade only this student, by id, email or name; it can be repeated
    #[arg(long = "student", value_name = "ID")]
    students: Vec<String>,
    /// Grade only the Ith of N shares of the class; all N may write to one folder at once
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many submissions to mark at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Decides the larger hidden questions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    trust: Trust,
    /// Print JSON: [{"student", "status", "score", "max_score"}]; a pending score is null
    #[arg(long)]
    json: bool,
}

impl Grade {
    pub(super) fn run(&self) -> Result<()> {
        let (course, edition) = self.rules.edition(&self.assignment)?;
        let policy = course.policy(edition.assignment.name);
        let submissions = intake::find(&self.paths)?;
        ensure!(!submissions.is_empty(), "there are no submissions in {}", self.paths[0].display());
        let mut class =
            Class::new(self.roster(&course)?, submissions, policy.groups, &course.clock);
        if !self.students.is_empty() {
            class.only(&self.students).map_err(Misuse::of)?;
        }
        self.shard.into_iter().for_each(|shard| class.shard(shard));
        let chosen: BTreeSet<&str> = class.chosen().collect();
        if chosen.is_empty() {
            return Ok(say!("{}", if self.json { "[]" } else { "This shard has no students." })?);
        }

        let results = Results::create(&self.out, edition.assignment.name)?;
        results.join(&course)?;
        if let Some(worksheet) = &self.worksheet {
            results.replace(WORKSHEET, &fs::read(worksheet)?)?;
        }
        let workshop =
            self.trust.workshop(&[&self.paths[..], std::slice::from_ref(&self.out)].concat())?;
        let grading = Grading {
            marker: &Marker::new(&edition, &workshop, self.seed),
            results: &results,
            attempt: policy.attempt,
            fixes: [&self.out]
                .into_iter()
                .chain(&course.folder)
                .map(|folder| folder.join("fixes"))
                .collect(),
            jobs: self.jobs.map_or(0, NonZero::get),
        };
        let bar = progress_bar("Grading", chosen.len());
        bar.tick();
        let progress = grading.run(&class, |student| {
            bar.set_message(clipped(student));
            bar.inc(1);
        })?;
        drop(bar);

        let (book, moved) = Gradebook::publish(&results, &course, Timestamp::now())?;
        let rows: Vec<&Standing> =
            book.rows.iter().filter(|row| chosen.contains(&*row.record.student)).collect();
        let count = |kind| progress.iter().filter(|progress| **progress == kind).count();
        if self.json {
            say!("{}", Value::from_iter(rows.iter().map(|row| as_json(&book, row))))?;
            anstream::eprint!("{}", news(&book, &rows, &moved));
        } else {
            say!(
                "{}\n\n{}Marked {}; {} had not changed.",
                table(&book, &rows),
                news(&book, &rows, &moved),
                count(Progress::Marked),
                count(Progress::Unchanged)
            )?;
            let places =
                [("Report", "report.html"), ("Grades", "grades.csv"), ("Feedback", "feedback")];
            say!(
                "{}",
                columns(
                    places.map(|(what, path)| [
                        what.to_string(),
                        self.out.join(path).display().to_string()
                    ]),
                    &[]
                )
            )?;
        }
        ensure!(
            count(Progress::Failed) == 0,
            "{} of the students could not be graded this time; no earlier mark was lost",
            count(Progress::Failed)
        );
        Ok(())
    }

    fn roster(&self, course: &Course) -> Result<Roster> {
        let remembered = Some(self.out.join(WORKSHEET)).filter(|path| path.exists());
        let mut roster = Roster::default();
        for path in course.roster.iter().chain(&self.worksheet.clone().or(remembered)) {
            roster.add_file(path, &course.clock)?;
        }
        Ok(roster)
    }
}

fn as_json(book: &Gradebook, row: &Standing) -> Value {
    let pending =
        book.manual.iter().zip(&row.manual).filter(|(_, mark)| mark.is_none() && row.raw.is_none());
    let mut entry = json!({
        "student": row.record.student,
        "status": row.record.marks.status,
        "score": row.score,
        "max_score": book.max_score(),
    });
    if book.course.folder.is_some() {
        entry["automatic"] = row.automatic.into();
        entry["pending"] = pending.map(|(part, _)| &*part.name).collect();
        entry["raw_score"] = row.raw.into();
        entry["penalty"] = row.penalty().into();
        entry["grade"] = row.grade.clone().into();
    }
    entry
}

fn table(book: &Gradebook, rows: &[&Standing]) -> String {
    const LONGEST_REMARK: usize = 64;
    let cells = |row: &&Standing| {
        let score = match (row.score, row.automatic) {
            (Some(score), _) => format!("{}/{}", points(score), points(book.max_score())),
            (None, Some(automatic)) => format!("{} + pending", points(automatic)),
            (None, None) => "-".to_string(),
        };
        let mut remark = clipped(&row.remark());
        if let Some((end, _)) = remark.char_indices().nth(LONGEST_REMARK) {
            remark.replace_range(end.., "...");
        }
        let (student, status) = (clipped(&row.record.student), row.record.marks.status.to_string());
        [student, status, score, row.grade.clone().unwrap_or_default(), remark]
    };
    let heading = ["Student", "Status", "Score", "", "Remark"].map(String::from);
    columns([heading].into_iter().chain(rows.iter().map(cells)), &[2])
}

/// What has moved, and what needs a person.
fn news(book: &Gradebook, rows: &[&Standing], moved: &[Moved]) -> String {
    let section = |title: &str, lines: Vec<String>| match lines[..] {
        [] => String::new(),
        _ => format!("{BOLD}{title}{BOLD:#}\n{}\n\n", lines.join("\n")),
    };
    let moved = moved
        .iter()
        .map(|Moved { student, from, to }| format!("  {}: {from} -> {to}", clipped(student)));
    let theirs = rows
        .iter()
        .flat_map(|row| row.attention.iter().map(|what| format!("{}: {what}", row.record.student)));
    let attention = theirs
        .chain(book.notices.iter().cloned())
        .map(|line| wrapped("  - ", &line.replace(char::is_control, " ")));
    section("Marks that moved", moved.collect()) + &section("Needs attention", attention.collect())
}
