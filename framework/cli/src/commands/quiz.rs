//! `quiz`.

use super::Trust;
use super::options::CourseChoice;
use super::trust::private;
use crate::handout::given_code;
use crate::misuse::Misuse;
use crate::output::progress;
use crate::{Catalog, say};
use anyhow::{Result, ensure};
use clap::Args;
use ludus_course::{Course, QUIZ_PART, Shard};
use ludus_grader::internal::make_private_folder;
use ludus_quiz::{Given, Page};
use ludus_student::clipped;
use ludus_ui::wrapped;
use rayon::ThreadPoolBuilder;
use std::num::NonZero;
use std::path::PathBuf;

/// Write each student a page of questions about their own code, and a key for staff
#[derive(Args)]
#[command(after_help = "Examples:\n  ludus quiz results --out quiz\n  \
    ludus quiz results --out resit --seed 1 --student s123\n\n\
    Run it again at any time: only the pages that are missing are made.")]
pub(super) struct Quiz {
    /// The folder that `ludus grade` wrote
    results: PathBuf,
    /// The folder for the pages and the key
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Decides the questions; another gives a resit
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Make pages to practise on, each with its key
    #[arg(long)]
    practice: bool,
    /// Only this student, by id, email or name; it can be repeated
    #[arg(long = "student", value_name = "ID", allow_hyphen_values = true)]
    students: Vec<String>,
    /// Make only the Ith of N shares of the pages; all N may work on one folder at once
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many pages to make at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    course: CourseChoice,
    #[command(flatten)]
    trust: Trust,
    /// Print JSON, keys and all: [{"student", "name", "label", "questions", "shortfall"}]
    #[arg(long)]
    json: bool,
}

impl Quiz {
    pub(super) fn run(&self, catalog: &Catalog) -> Result<()> {
        let (results, course) = self.course.open_with(catalog, &self.results)?;
        let (name, rules) = results.graded_by()?;
        let edition = catalog.variant(&course, &name, &rules)?;
        let given = Given::read(
            given_code(catalog.sources(), &course, &edition)?,
            edition.assignment.language,
        )?;
        make_private_folder(&self.out)?;
        let private = private(&course, std::slice::from_ref(&self.results), &self.out)?;
        let autograder =
            self.trust.autograder(catalog, &course, edition, &private, 0)?.without_ladder();
        let mut quiz = ludus_quiz::Quiz::new(&autograder, given, &results, self.seed)?;
        if self.practice {
            quiz.for_practice();
        }
        if !self.students.is_empty() {
            quiz.only(&self.students).map_err(Misuse::of)?;
        }
        autograder.prove()?;

        let pool =
            ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, NonZero::get)).build()?;
        let faults = pool.install(|| quiz.make(self.shard, progress("Making pages")));
        let (pages, missing) = quiz.publish(&course, &self.out)?;
        if self.json {
            say!("{}", serde_json::to_string(&pages)?)?;
        } else {
            self.report(&pages, missing - faults.len().min(missing), &course, &name)?;
        }
        let faults = faults.iter().map(|fault| clipped(fault)).collect::<Vec<_>>().join("\n  ");
        ensure!(
            faults.is_empty(),
            "these pages could not be made this time; run this again:\n  {faults}"
        );
        Ok(())
    }

    fn report(&self, pages: &[Page], missing: usize, course: &Course, name: &str) -> Result<()> {
        for page in pages {
            if let Some(why) = &page.shortfall {
                let has = if page.is_empty() { "no page" } else { "a short page" };
                say!("{}", wrapped("", &format!("{} has {has}: {why}.", clipped(&page.student))))?;
            }
        }
        let count = pages.iter().filter(|page| !page.is_empty()).count();
        let [class, key] =
            [ludus_quiz::Quiz::CLASS, ludus_quiz::Quiz::KEY].map(|it| self.out.join(it));
        say!(
            "Pages ready: {count}. Print {} from a browser. Each is also in pages/.",
            class.display()
        )?;
        if missing > 0 {
            say!("The other shards have {missing} to go.")?;
        }
        if self.practice {
            return Ok(say!("Each has its key on a second sheet.")?);
        }
        say!("The key is {}. Keep it from students.", key.display())?;
        let policy = course.policy(name);
        if policy.quiz_threshold.is_none() && policy.manual.iter().all(|it| it.name != QUIZ_PART) {
            say!(
                "To count the score, give {name} `manual = {{ quiz = 4 }}` or `quiz_threshold = 3` in course.toml."
            )?;
        }
        Ok(())
    }
}
