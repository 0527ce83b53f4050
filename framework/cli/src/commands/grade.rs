//! `grade`.

use super::options::Rules;
use super::trust::private;
use super::{Trust, grade_report};
use crate::misuse::Misuse;
use crate::output::progress_bar;
use crate::{Catalog, say, trusted};
use anyhow::{Result, ensure};
use clap::Args;
use jiff::Timestamp;
use ludus_course::{
    Course, Grades, Import, RecordUpdate, Results, Rulings, Shard, StudentGrade, lint_class,
};
use ludus_lms::{Systems, find_submissions, read_roster};
use ludus_student::clipped;
use serde_json::Value;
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
    /// A submission, a folder of them, or a download from an LMS or Gradescope
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    rules: Rules,
    /// The LMS's grading worksheet or gradebook, which says who is who; it is remembered
    #[arg(long, value_name = "SHEET")]
    worksheet: Option<PathBuf>,
    /// Grade only this student, by id, email or name; it can be repeated
    #[arg(long = "student", value_name = "ID", allow_hyphen_values = true)]
    students: Vec<String>,
    /// Have work that is already marked follow today's groups, and list who moves
    #[arg(long)]
    regroup: bool,
    /// Give no row to this sender, who is not in the class; it can be repeated
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    set_aside: Vec<String>,
    /// Let marks fall although they have been released
    #[arg(long)]
    accept_lower: bool,
    /// Say that the work in this download which has no known time was on time
    #[arg(long)]
    on_time: bool,
    /// Let marking stand as it is, although the attempt that counts or the total has changed
    #[arg(long)]
    keep_marking: bool,
    /// Show whose marks would move and why, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Let work count although it waited for ever in some checks, which then earn nothing
    #[arg(long)]
    accept_stalled: bool,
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
    pub(super) fn run(mut self, catalog: &Catalog) -> Result<()> {
        self.rules.course.submitted.clone_from(&self.paths);
        let (course, edition) = self.rules.edition(catalog, &self.assignment)?;
        let name = &edition.name.clone();
        if !self.dry_run || self.out.exists() {
            trusted::claim_output(&self.out, &self.paths)?;
        }
        // A trial is a real run on a copy.
        let trial = self.dry_run.then(tempfile::tempdir).transpose()?;
        let out = trial.as_ref().map_or(self.out.clone(), |trial| trial.path().join("results"));
        if let Some(real) = Results::open(&self.out).ok().filter(|_| self.dry_run) {
            real.copy_to(&out)?;
        }
        let (import, rubric) = (self.import(&course, name)?, course.rubric(name)?);
        let results = Results::create(&out, name)?;
        results.join(&course)?;
        if let Some(worksheet) = &self.worksheet {
            results.replace(WORKSHEET, &fs::read(worksheet)?)?;
        }
        let private = [private(&course, &self.paths, &out)?, vec![self.out.clone()]].concat();
        let autograder = self.trust.autograder(catalog, &course, edition, &private, self.seed)?;
        autograder.prove()?;
        Grades::before_run(&results, &course, Timestamp::now())?;
        let mut class = import.receive(&results)?;
        if !self.students.is_empty() {
            class.only(&self.students).map_err(Misuse::of)?;
        }
        self.shard.into_iter().for_each(|shard| class.shard(shard));
        let (chosen, present): (BTreeSet<&str>, BTreeSet<&str>) =
            (class.chosen().collect(), class.present().collect());
        if chosen.is_empty() && self.shard.is_some() {
            return Ok(say!("{}", if self.json { "[]" } else { "This shard has no students." })?);
        }

        let bar = progress_bar("Grading", chosen.len());
        bar.tick();
        let progress =
            class.check(&autograder, &results, self.jobs.map_or(0, NonZero::get), |student| {
                bar.set_message(clipped(student));
                bar.inc(1);
            })?;
        drop(bar);
        lint_class(&rubric, &results, &autograder, &chosen.iter().copied().collect::<Vec<_>>())?;

        let rulings = Rulings {
            students: Some(&chosen),
            accept_lower: self.accept_lower,
            keep_marking: self.keep_marking,
        };
        Grades::after_run(&results, &course, Timestamp::now(), &rulings)?;
        let (grades, moved) = ludus_pages::publish(&results, &course, Timestamp::now())?;
        let among = |ids: &BTreeSet<&str>| -> Vec<&StudentGrade> {
            grades.rows.iter().filter(|row| ids.contains(&*row.record.student)).collect()
        };
        let rows = among(if self.students.is_empty() { &present } else { &chosen });
        let [marked, unchanged, failed] =
            [RecordUpdate::Checked, RecordUpdate::Unchanged, RecordUpdate::Failed]
                .map(|kind| progress.iter().filter(|progress| **progress == kind).count());
        let news = grade_report::news(&grades, &among(&chosen), &moved);
        if self.json {
            say!("{}", Value::from_iter(rows.iter().map(|row| grade_report::json(&grades, row))))?;
            anstream::eprint!("{news}");
        } else {
            say!("{}\n", grade_report::table(&grades, &rows))?;
            say!("{news}Marked {marked}; {unchanged} had not changed.")?;
            say!(
                "{}",
                if self.dry_run {
                    "This was a dry run, so nothing was stored.".into()
                } else {
                    grade_report::places(&self.out)
                }
            )?;
        }
        ensure!(
            failed == 0,
            "{failed} of the students could not be graded this time; no earlier mark was lost"
        );
        Ok(())
    }

    fn import(&self, course: &Course, assignment: &str) -> Result<Import> {
        let submissions = find_submissions(&self.paths, course.encoding)?;
        ensure!(!submissions.is_empty(), "there are no submissions in {}", self.paths[0].display());
        let remembered = Some(self.out.join(WORKSHEET)).filter(|path| path.exists());
        let roster =
            read_roster(course, assignment, self.worksheet.clone().or(remembered).as_deref())?;
        let Grade { regroup, on_time, accept_stalled, .. } = *self;
        let import = Import::new(course, assignment, roster, submissions, &Systems);
        Ok(Import { regroup, on_time, accept_stalled, set_aside: self.set_aside.clone(), ..import })
    }
}
