//! `grade`.

use super::grading::{Graded, GradingOptions};
use super::options::Rules;
use super::trust::private;
use super::{Trust, grade_report};
use crate::misuse::Misuse;
use crate::{Catalog, graded_folders, say, trusted};
use anyhow::{Result, ensure};
use clap::Args;
use jiff::Timestamp;
use ludus_course::{Course, Import, RecordUpdate, Results, Shard};
use ludus_lms::{Connections, Inbox, Systems, find_submissions, read_roster};
use serde_json::Value;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};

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
    /// A submission, a folder of them, or a download from an LMS or Gradescope [default: what
    /// `ludus sync` has pulled]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the results; an assignment that is connected to an LMS has its own
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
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
    /// Decides the larger hidden questions [default: 0, or that of `ludus connect`]
    #[arg(long)]
    seed: Option<u64>,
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
        let connection = Connections::read(&course)?.assignments.remove(name);
        let real = self.out.clone().or(connection.as_ref().map(|it| it.results_in(&course)));
        let real = real.ok_or_else(|| Misuse::of("name a folder for the results with --out"))?;
        if !self.dry_run || real.exists() {
            trusted::claim_output(&real, &self.paths)?;
        }
        let import = self.import(&course, name, &real)?;
        course.rubric(name)?;
        // A trial is a real run on a copy.
        let trial = self.dry_run.then(tempfile::tempdir).transpose()?;
        let out = trial.as_ref().map_or(real.clone(), |trial| trial.path().join("results"));
        if let Some(real) = Results::open(&real).ok().filter(|_| self.dry_run) {
            real.copy_to(&out)?;
        }
        let results = Results::create(&out, name)?;
        results.join(&course)?;
        if !self.dry_run {
            graded_folders::remember(&course, &out);
        }
        if let Some(worksheet) = &self.worksheet {
            results.replace(WORKSHEET, &fs::read(worksheet)?)?;
        }
        let private = [private(&course, &self.paths, &out)?, vec![real.clone()]].concat();
        let seed = self.seed.or(connection.map(|it| it.seed)).unwrap_or_default();
        let autograder = self.trust.autograder(catalog, &course, edition, &private, seed)?;
        autograder.prove()?;

        let Grade { shard, accept_lower, keep_marking, .. } = self;
        let (students, jobs) = (&self.students, self.jobs.map_or(0, NonZero::get));
        let options = GradingOptions { students, shard, jobs, accept_lower, keep_marking };
        match options.grade(catalog.sources(), import, &results, &autograder, &autograder)? {
            Some(graded) => self.report(&graded, &real),
            None => Ok(say!("{}", if self.json { "[]" } else { "This shard has no students." })?),
        }
    }

    /// What is in the paths, and what has been pulled into the results.
    fn import(&self, course: &Course, assignment: &str, out: &Path) -> Result<Import> {
        let submissions = find_submissions(&self.paths, course.encoding)?;
        if let Some(path) = self.paths.first() {
            ensure!(!submissions.is_empty(), "there are no submissions in {}", path.display());
        }
        let inbox = Results::open(out).ok().map(|results| Inbox::read(&results)).transpose()?;
        let mut import = match inbox.flatten() {
            Some(inbox) => {
                inbox.import(course, assignment, self.worksheet.as_deref(), Timestamp::now())?
            }
            None if self.paths.is_empty() => {
                return Err(Misuse::of(
                    "name the submissions to grade, or pull them with `ludus sync`",
                ));
            }
            None => {
                let remembered = Some(out.join(WORKSHEET)).filter(|path| path.exists());
                let roster = read_roster(
                    course,
                    assignment,
                    self.worksheet.clone().or(remembered).as_deref(),
                )?;
                Import::new(course, assignment, roster, Vec::new(), &Systems)
            }
        };
        import.submissions.extend(submissions.into_iter().map(|it| it.in_course(course)));
        let Grade { on_time, accept_stalled, .. } = *self;
        let (regroup, set_aside) = (self.regroup || import.regroup, self.set_aside.clone());
        Ok(Import { regroup, on_time, accept_stalled, set_aside, ..import })
    }

    fn report(&self, graded: &Graded, out: &Path) -> Result<()> {
        let Graded { grades, moved, chosen, present, .. } = graded;
        let rows = graded.rows_of(if self.students.is_empty() { present } else { chosen });
        let [marked, unchanged, failed] =
            [RecordUpdate::Checked, RecordUpdate::Unchanged, RecordUpdate::Failed]
                .map(|kind| graded.count(kind));
        let news = grade_report::news(grades, &graded.rows_of(chosen), moved);
        if self.json {
            say!("{}", rows.iter().map(|row| grade_report::json(grades, row)).collect::<Value>())?;
            anstream::eprint!("{news}");
        } else {
            say!("{}\n", grade_report::table(grades, &rows))?;
            say!("{news}Graded {marked}; {unchanged} had not changed.")?;
            let dry_run = || "This was a dry run, so nothing was stored.".to_string();
            say!("{}", if self.dry_run { dry_run() } else { grade_report::places(out) })?;
        }
        ensure!(
            failed == 0,
            "{failed} of the students could not be graded this time; no earlier mark was lost"
        );
        Ok(())
    }
}
