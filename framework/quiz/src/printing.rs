//! The files that are printed.

use crate::layout::{Layout, unbroken};
use crate::{Page, Quiz};
use anyhow::{Context, Result};
use ludus_course::{Course, QUIZ_PART, QUIZ_QUESTIONS};
use ludus_grader::internal::write_whole;
use ludus_pages::templates;
use minijinja::value::Serde;
use minijinja::{HtmlEscape, context};
use std::fs;
use std::path::Path;

impl Quiz<'_> {
    /// The file that has every page, in a quiz's folder.
    pub const CLASS: &'static str = "class.html";
    /// The file that has every key.
    pub const KEY: &'static str = "key.html";

    /// Writes the pages into a folder: each in a file of its own, all in one, and their keys in another.
    /// It returns them, and how many have not been made yet.
    pub fn publish(&self, course: &Course, folder: &Path) -> Result<(Vec<Page>, usize)> {
        // Of several shards the last to come here sees every page, and writes last.
        let (_lock, all) = (self.results.lock(".quiz")?, self.pages());
        let pages: Vec<_> = all.iter().flatten().cloned().collect();
        let mut class = [self.others_in(folder)?, pages.clone()].concat();
        class.sort_by(|a, b| a.student.cmp(&b.student));
        let mut templates = templates(&self.autograder.edition().name, course)?;
        templates.add_template("quiz.html", include_str!("templates/quiz.html"))?;
        templates.add_template("quiz.css", include_str!("templates/quiz.css"))?;
        templates.add_filter("unbroken", |text: &str| {
            unbroken(text).map(String::from).collect::<Vec<_>>()
        });
        let policy = course.policy(&self.autograder.edition().name);
        let quiz_points =
            policy.manual.iter().find(|part| part.name == QUIZ_PART).map(|part| part.points);
        templates.add_global("quiz_points", Serde(quiz_points));
        templates.add_global("threshold", Serde(policy.quiz_threshold));
        templates.add_global("usual_questions", QUIZ_QUESTIONS);
        let template = templates.get_template("quiz.html")?;
        let write = |path: &Path, pages: &[Page], is_key: bool| {
            let sheets = pages.iter().map(|page| context! { page => Serde(page), layouts => Serde(page.questions.iter().map(Layout::of).collect::<Vec<_>>()) });
            let html = template.render(context! { sheets => Vec::from_iter(sheets), is_key })?;
            write_whole(path, html.as_bytes())
        };
        for page in &pages {
            let path = folder.join(format!("pages/{}.html", page.student));
            if !page.is_empty() {
                write(&path, std::slice::from_ref(page), false)?;
            } else if path.exists() {
                fs::remove_file(path)?;
            }
        }
        write(&folder.join(Self::CLASS), &class, false)?;
        write(&folder.join(Self::KEY), &class, true)?;
        Ok((pages, all.iter().filter(|page| page.is_none()).count()))
    }

    /// The pages that a folder has for the students who were not chosen. They stay in its class's files.
    fn others_in(&self, folder: &Path) -> Result<Vec<Page>> {
        let key = fs::read_to_string(folder.join(Self::KEY)).unwrap_or_default();
        let mut others = Vec::new();
        for record in self.teams.iter().flatten().filter(|record| !self.is_chosen(record)) {
            let mut stored = self.results.quiz_pages::<Page>(&record.student).into_iter();
            let Ok(printed) =
                fs::read_to_string(folder.join(format!("pages/{}.html", record.student)))
            else {
                // The key also names those who have no page.
                let is_named =
                    key.contains(&format!("<small>{}</small>", HtmlEscape(&record.student)));
                others.extend(stored.find(|page| is_named && page.is_empty()));
                continue;
            };
            let is_it = |page: &Page| {
                let kind = if self.is_practice { "practice" } else { "page" };
                page.is_practice == self.is_practice
                    && page.label.starts_with(&format!("{}-", self.seed))
                    && printed.contains(&format!(" · {kind} {}<", page.label))
            };
            others.push(stored.find(is_it).with_context(|| {
                format!(
                    "{} has another quiz for {}; choose another folder with --out",
                    folder.display(),
                    record.student
                )
            })?);
        }
        Ok(others)
    }
}
