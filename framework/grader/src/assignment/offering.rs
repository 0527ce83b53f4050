use super::{Api, Edition, Entry};
use crate::course::{Course, files_in, names_in};
use crate::digest::digest;
use anyhow::{Context, Result, anyhow, ensure};
use ludus_student::{Ladder, MOST_CASES};

/// An assignment as one course sets it: an [`Edition`], with the course's changes made.
#[non_exhaustive]
pub struct Offering {
    /// What it was made from, under the name that the course gives it.
    pub entry: Entry,
    /// What is handed out and graded.
    pub edition: Edition,
    /// The same, but still with the checks that are left out. Those have no points.
    pub whole: Edition,
    /// The API crate, if it is the course's own.
    pub api: Option<Api>,
    /// The most cases that count in a student's `cases.txt`.
    pub max_cases: usize,
    /// A digest of the code, settings and questions that decide its marks.
    pub(crate) digest: String,
}

impl Offering {
    /// The assignment that a course calls `name`, under rules that are given as `KEY=VALUE`.
    /// `ludus_digest` stands for all the code that is not the course's own.
    pub fn new(
        entry: Entry,
        course: &Course,
        name: &str,
        rules: &[String],
        ludus_digest: &str,
    ) -> Result<Offering> {
        let (changes, base) = (course.policy(name).changes, entry.assignment.name);
        let entry = entry.named(name);
        let reweighted = || {
            let mut edition = entry.assignment.under(rules)?;
            let set = changes.set_points(&mut edition.term);
            set.map(|()| edition).map_err(|(_, reason)| anyhow!("under these rules, {reason}"))
        };
        let (mut edition, whole) = (reweighted()?, reweighted()?);
        changes.remove_checks(&mut edition.term);

        let own = course.assignment_folder(base).filter(|_| course.owns(base));
        let mut evidence = vec![ludus_digest.into(), base.into(), format!("{changes:?}").into()];
        for folder in own.iter().flat_map(|own| [own.join("api"), own.join("staff")]) {
            evidence.extend(files_in(&folder)?.into_iter().flat_map(|(at, it)| [at.into(), it]));
        }
        let api = own.map(|own| own.join("api")).filter(|api| api.exists());
        Ok(Offering {
            entry,
            edition,
            whole,
            api: api.as_deref().map(Api::read).transpose()?,
            max_cases: changes.max_cases.unwrap_or(MOST_CASES),
            digest: digest(evidence),
        })
    }

    /// Adds the questions in the course's `assignments/NAME/public/` and `hidden/`.
    pub fn with_questions(mut self, course: &Course) -> Result<Offering> {
        let Some(folder) = course.assignment_folder(self.name()) else { return Ok(self) };
        let asked = self.edition.checks().filter(|(_, spec)| spec.rung().is_none());
        let ids = Vec::from_iter(asked.map(|(check, _)| check.id));
        for kind in ["public", "hidden"] {
            for file in names_in(&folder.join(kind)) {
                let path = folder.join(kind).join(&file);
                let id = ids.iter().find(|id| file == format!("{id}.txt")).with_context(|| {
                    let files = ids.join(".txt, ");
                    format!(
                        "{} is for no check that is set; choose from {files}.txt",
                        path.display()
                    )
                })?;
                for (line, number) in course.read_text(&path)?.lines().zip(1..) {
                    let question = line.split('#').next().unwrap_or_default().trim();
                    if !question.is_empty() {
                        self.add(id, question, kind == "public").map_err(|why| {
                            anyhow!("{}, line {number}: {why}\n    {question}", path.display())
                        })?;
                    }
                }
            }
        }
        Ok(self)
    }

    fn add(&mut self, id: &str, question: &str, is_public: bool) -> Result<()> {
        ensure!(!question.contains("=>"), "write only the question: the reference answers it");
        let question = self.edition.case(question)?.question;
        let parts = self.edition.term.parts.iter_mut().chain(&mut self.whole.term.parts);
        for spec in parts.flat_map(|part| &mut part.rules).filter(|spec| spec.check.id == id) {
            let questions = if is_public { &mut spec.examples } else { &mut spec.added };
            if !questions.contains(&question) {
                questions.push(question.clone());
            }
            ensure!(
                spec.examples.len() <= MOST_CASES,
                "a check has {MOST_CASES} public questions at most"
            );
        }
        self.digest = digest([&self.digest, id, &is_public.to_string(), &question]);
        Ok(())
    }

    /// How its students' players are marked, if they write one.
    pub fn ladder(&self) -> Option<Ladder> {
        let rungs = self.edition.checks().filter_map(|(_, spec)| spec.rung().cloned());
        Some(Ladder::new(self.entry.player?.cpu_per_game, rungs.collect()))
    }

    /// Its name in the course.
    pub fn name(&self) -> &'static str {
        self.entry.assignment.name
    }

    /// Whether any check of the student's code is left out.
    pub fn leaves_out_checks(&self) -> bool {
        self.edition.checks().count() < self.whole.checks().count()
    }

    /// Whether the whole of a part is left out. Parts count from 1, and the student's own tests are last.
    pub fn leaves_out_part(&self, number: usize) -> bool {
        let term = &self.edition.term;
        let part = number.checked_sub(1).and_then(|index| term.parts.get(index));
        part.map_or(term.own_tests.points() == 0, |part| part.rules.is_empty())
    }
}
