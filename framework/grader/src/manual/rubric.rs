//! `rubrics/ASSIGNMENT.toml`.

use super::Linter;
use super::store::read_toml;
use crate::course::{Course, ManualPart};
use crate::results::MOST_POINTS;
use crate::{Entry, points};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A rubric for an assignment that has none, to be edited.
const BLANK: &str = include_str!("blank_rubric.toml");

/// How people mark an assignment: criteria, levels and points.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(rename = "criterion")]
    pub(super) criteria: Vec<Criterion>,
    pub(super) lints: BTreeMap<Linter, Cost>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Criterion {
    pub(super) name: String,
    /// The manual part that it counts towards.
    #[serde(default = "usual_part")]
    pub(super) part: String,
    /// For markers only.
    #[serde(default)]
    note: String,
    pub(super) levels: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Level {
    pub(crate) name: String,
    pub(crate) points: f64,
    #[serde(default)]
    pub(crate) text: String,
}

/// What a linter's findings cost.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cost {
    pub(super) each: f64,
    pub(super) most: f64,
}

fn usual_part() -> String {
    "report".to_string()
}

impl Criterion {
    pub(super) fn most(&self) -> f64 {
        self.levels.iter().map(|level| level.points).fold(0.0, f64::max)
    }

    pub(super) fn level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name == name)
    }
}

impl Rubric {
    /// Where an assignment's rubric is, in a course folder.
    pub fn path(assignment: &str) -> String {
        format!("rubrics/{assignment}.toml")
    }

    /// The text for a course to start from: the assignment's own rubric, if it has one.
    pub fn template(entry: &Entry) -> &'static str {
        entry.rubric.unwrap_or(BLANK)
    }

    /// The course's rubric for an assignment. It is empty if the course has none.
    pub fn of(course: &Course, assignment: &str) -> Result<Rubric> {
        let name = Rubric::path(assignment);
        let read = |path: std::path::PathBuf| Rubric::read(&course.read_text(&path)?, &name);
        Ok(course.file(&name).map(read).transpose()?.unwrap_or_default())
    }

    /// The one that students are shown: the course's, or else the assignment's own.
    pub fn for_brief(course: &Course, entry: &Entry) -> Result<Rubric> {
        let name = entry.assignment.name;
        match (course.file(&Rubric::path(name)), entry.rubric) {
            (None, Some(text)) => Rubric::read(text, "the assignment's rubric"),
            _ => Rubric::of(course, name),
        }
    }

    fn read(text: &str, file: &str) -> Result<Rubric> {
        let rubric: Rubric = read_toml(text, file)?;
        rubric.check().with_context(|| format!("in {file}"))?;
        Ok(rubric)
    }

    fn check(&self) -> Result<()> {
        let is_sound = |points: f64| (0.0..=MOST_POINTS).contains(&points);
        for (at, criterion @ Criterion { name, levels, .. }) in self.criteria.iter().enumerate() {
            ensure!(
                self.criteria[..at].iter().all(|it| it.name != *name),
                "two criteria are called `{name}`"
            );
            ensure!(criterion.most() > 0.0, "`{name}` needs a level with more than 0 points");
            for (at, level) in levels.iter().enumerate() {
                let is_new = levels[..at].iter().all(|it| it.name != level.name);
                ensure!(is_new, "`{name}` has two levels called `{}`", level.name);
                ensure!(
                    is_sound(level.points),
                    "the points of `{name}` are from 0 to {MOST_POINTS}"
                );
            }
        }
        let is_a_cost = |cost: &Cost| is_sound(cost.each) && is_sound(cost.most);
        ensure!(
            self.lints.values().all(is_a_cost),
            "`each` and `most` are from 0 to {MOST_POINTS}"
        );
        Ok(())
    }

    pub(super) fn criteria_of<'a>(&'a self, part: &'a str) -> impl Iterator<Item = &'a Criterion> {
        self.criteria.iter().filter(move |criterion| criterion.part == part)
    }

    /// What a part's criteria add up to. Their marks are scaled from that to the part's points.
    pub(super) fn total(&self, part: &str) -> f64 {
        self.criteria_of(part).map(Criterion::most).sum()
    }

    /// The name of each part that it has criteria for.
    pub fn parts(&self) -> Vec<&str> {
        let is_first = |&(at, it): &(usize, &Criterion)| {
            self.criteria[..at].iter().all(|other| other.part != it.part)
        };
        self.criteria.iter().enumerate().filter(is_first).map(|(_, it)| &*it.part).collect()
    }

    /// Its sections of a brief, in Markdown, for a course that has these manual parts.
    pub fn markdown(&self, manual: &[ManualPart]) -> String {
        let mut text = String::new();
        for part in self.parts() {
            let total = points(self.total(part));
            let worth = match manual.iter().find(|it| it.name == part).map(|it| points(it.points)) {
                Some(worth) if worth == total => String::new(),
                Some(worth) => format!(", which are scaled to {worth}"),
                None => ". They count only if your course says so".to_string(),
            };
            text += &format!(
                "\n## How your {part} is marked\n\nA person chooses one level for each criterion. There are {total} points{worth}.\n\n\
                 | Criterion | Level | Points | What it means |\n|---|---|--:|---|\n"
            );
            for criterion in self.criteria_of(part) {
                let names = [&*criterion.name].into_iter().chain(std::iter::repeat(""));
                for (name, level) in names.zip(&criterion.levels) {
                    let cells = [name, &level.name, &points(level.points), &level.text];
                    text += &format!(
                        "| {} |\n",
                        cells.map(|it| it.replace('|', "\\|").replace('\n', " ")).join(" | ")
                    );
                }
            }
        }
        if !self.lints.is_empty() {
            text += "\n## Style\n\n";
        }
        for (linter, cost) in &self.lints {
            let (each, most) = (points(cost.each), points(cost.most));
            text += &format!(
                "- Each {} takes {each} from your mark, and at most {most} in all.\n",
                linter.finding()
            );
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blank_rubric_is_sound_once_its_examples_are_used() {
        let rubric = Rubric::read(&BLANK.replace("\n#> ", "\n"), "blank").unwrap();
        let brief = rubric.markdown(&[ManualPart { name: "report".into(), points: 20.0 }]);
        assert!(
            brief.contains("4 points, which are scaled to 20") && brief.contains("cargo clippy"),
            "{brief}"
        );
    }

    #[test]
    fn a_mistake_is_named() {
        let criterion = "[[criterion]]\nname = 'A'\nlevels = [{ name = 'B', points = 1 }]\n";
        for (text, words) in [
            (criterion.repeat(2), "two criteria are called `A`"),
            (criterion.replace("1 }", "1 }, { name = 'B', points = 0 }"), "two levels"),
            (criterion.replace("1 }", "1 }, { name = 'C', points = nan }"), "are from 0 to"),
            (criterion.replace('1', "0"), "more than 0"),
            (criterion.replace("points", "pionts"), "line 3"),
            ("format = 2\nnew = 1".into(), "newer Ludus"),
        ] {
            let refusal = format!("{:#}", Rubric::read(&text, "r.toml").unwrap_err());
            assert!(refusal.contains(words) && refusal.contains("r.toml"), "{refusal}");
        }
    }
}
