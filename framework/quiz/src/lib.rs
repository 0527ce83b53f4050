//! A quiz on each student's own code. Every key comes from running that code.
//!
//! 1. The assignment's language reads the sources as `Code`: its functions, and small changes to them.
//! 2. A `Probe` is one program in which any of those changes can be switched on.
//! 3. `Trials` are what it answers to small questions, under each change.
//! 4. A `Setter` draws `Draft`s from those, and takes the four that suit a page best.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod draft;
mod excerpt;
mod given;
mod layout;
mod legend;
mod printing;
mod probe;
mod question;
mod rules;
mod setter;
mod trials;
mod wording;

pub use given::Given;

use anyhow::{Context, Result, anyhow};
use legend::Legend;
use ludus_core::{Seeded, seeded};
use ludus_course::{Directory, QUIZ_FORMAT, Record, Results, Shard};
use ludus_grader::internal::{Autograder, Status, digest, hash};
use question::Question;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use setter::Setter;
use trials::{Pool, Trials};

/// One student's questions, with their key.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Page {
    format: u32,
    pub student: String,
    /// Their name, or else their id.
    pub name: String,
    /// It is printed on the page and on the key, to show that they belong together.
    pub label: String,
    is_practice: bool,
    questions: Vec<Question>,
    #[serde(default)]
    legend: Legend,
    /// Why it has fewer questions than usual, if it has.
    pub shortfall: Option<String>,
}

impl Page {
    /// Whether it has no question, and so is not printed.
    pub fn is_empty(&self) -> bool {
        self.questions.is_empty()
    }
}

/// One quiz for a class. Its work is spread over rayon's current pool.
pub struct Quiz<'a> {
    autograder: &'a Autograder,
    given: Given,
    results: &'a Results,
    /// Those who share some work are together, so that they can be asked different things.
    teams: Vec<Vec<Record>>,
    /// Those who are to have a page, unless that is everybody.
    chosen: Option<Vec<String>>,
    seed: u64,
    is_practice: bool,
    fingerprint: String,
}

impl<'a> Quiz<'a> {
    /// The quiz that a seed gives, on the work in some results.
    pub fn new(
        autograder: &'a Autograder,
        given: Given,
        results: &'a Results,
        seed: u64,
    ) -> Result<Quiz<'a>> {
        let (teams, fingerprint) = (results.teams()?, autograder.fingerprint());
        Ok(Quiz {
            autograder,
            given,
            results,
            teams,
            chosen: None,
            seed,
            is_practice: false,
            fingerprint,
        })
    }

    /// Draws the questions afresh, and prints each page with its key.
    pub fn for_practice(&mut self) {
        self.is_practice = true;
    }

    /// Keeps only these students, each given by an id, an email address or a name.
    pub fn only(&mut self, students: &[String]) -> Result<()> {
        let directory = Directory::of(self.teams.iter().flatten());
        let id = |text: &String| Ok(directory.id(directory.lookup(text)?).to_string());
        let ids = students.iter().map(id).collect::<Result<_, String>>();
        self.chosen = Some(ids.map_err(|why| anyhow!(why))?);
        Ok(())
    }

    fn is_chosen(&self, record: &Record) -> bool {
        self.chosen.as_ref().is_none_or(|chosen| chosen.contains(&record.student))
    }

    /// Makes the pages that the results lack, or one shard of those, and keeps them there. `progress`
    /// hears how many more are done, and how many there are. It returns what went wrong on our side.
    pub fn make(&self, shard: Option<Shard>, progress: impl Fn(u64, u64) + Sync) -> Vec<String> {
        let is_missing = |team: &&Vec<Record>| {
            let lacks_one = |it: &Record| self.is_chosen(it) && self.stored(it, team).is_none();
            shard.is_none_or(|it| it.holds(&team[0].student)) && team.iter().any(lacks_one)
        };
        let missing: Vec<_> = self.teams.iter().filter(is_missing).collect();
        let (pool, count) = (Pool::new(self.autograder), missing.iter().copied().flatten().count());
        progress(0, count as u64);
        let make = |team: &&Vec<Record>| {
            let made = self.make_for(team, &pool);
            progress(team.len() as u64, count as u64);
            made.err().map(|error| format!("{}: {error:#}", team[0].student))
        };
        missing.par_iter().with_max_len(1).filter_map(make).collect()
    }

    fn make_for(&self, team: &[Record], pool: &Pool<'a>) -> Result<()> {
        let rng = |purpose: &str, student: &Record| {
            seeded(hash(&[purpose, &self.occasion(), &student.student]))
        };
        let trials = self.trials(&team[0], pool, rng("trials", &team[0]))?;
        let mut setter = trials.as_ref().map(Setter::new);
        for record in team {
            let (questions, legend, shortfall) = match &mut setter {
                Ok(setter) => setter.page(&self.asked_before(record, team), rng("page", record))?,
                Err(why) => (Vec::new(), Legend::default(), Some(why.to_string())),
            };
            let page = Page {
                format: QUIZ_FORMAT,
                student: record.student.clone(),
                name: record.person.name.clone().unwrap_or_else(|| record.student.clone()),
                label: format!("{}-{}", self.seed, &digest([serde_json::to_vec(&questions)?])[..4]),
                is_practice: self.is_practice,
                questions,
                legend,
                shortfall,
            };
            if self.stored(record, team).is_none() {
                self.results
                    .replace(&self.path(record, team), &serde_json::to_vec_pretty(&page)?)?;
            }
        }
        Ok(())
    }

    /// The questions on the other pages that have been made for a student.
    fn asked_before(&self, record: &Record, team: &[Record]) -> Vec<Question> {
        let own = self.stored(record, team).map(|page| page.label);
        let pages = self.results.quiz_pages::<Page>(&record.student).into_iter();
        pages
            .filter(|page| Some(&page.label) != own.as_ref())
            .flat_map(|page| page.questions)
            .collect()
    }

    /// What a student's code does under each change; or why it can't be tried.
    fn trials(
        &self,
        record: &Record,
        pool: &Pool<'a>,
        rng: Seeded,
    ) -> Result<Result<Trials<'a>, String>> {
        let why = match record.evaluation.status {
            Status::Graded => {
                let work =
                    self.results.checked_work(&record.student).context("their files are gone")?;
                return Trials::run(work.sources, &self.given, &record.evaluation, pool, rng);
            }
            Status::NoSubmission => "nothing was handed in",
            Status::DoesNotBuild => "the code does not build",
            Status::NeedsAttention | Status::GraderError => {
                "the work is not graded yet; see the report"
            }
        };
        Ok(Err(why.to_string()))
    }

    /// The chosen students' pages. There is `None` for each that has not been made yet.
    fn pages(&self) -> Vec<Option<Page>> {
        let members = self.teams.iter().flat_map(|team| team.iter().map(move |it| (it, team)));
        let mut chosen = Vec::from_iter(members.filter(|(record, _)| self.is_chosen(record)));
        chosen.sort_by_key(|(record, _)| &record.student);
        chosen.into_iter().map(|(record, team)| self.stored(record, team)).collect()
    }

    fn occasion(&self) -> String {
        format!("{}-{}", if self.is_practice { "practice" } else { "seed" }, self.seed)
    }

    /// Where a page is kept. New work gets a new name, as the old page may have been sat already.
    fn path(&self, record: &Record, team: &[Record]) -> String {
        let work =
            record.provenance.as_ref().map(|it| [&*it.work, &it.fingerprint]).unwrap_or_default();
        let status = format!("{:?} {:?}", record.evaluation.status, record.person.name);
        let members = team.iter().map(|it| &*it.student);
        let evidence = digest(members.chain(work).chain([&*self.fingerprint, &status]));
        format!("quizzes/{}/{}-{}.json", record.student, self.occasion(), &evidence[..8])
    }

    fn stored(&self, record: &Record, team: &[Record]) -> Option<Page> {
        self.results.quiz_page(&self.path(record, team))
    }
}
