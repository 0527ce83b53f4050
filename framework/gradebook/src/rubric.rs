//! What people mark, and by which criteria.

use crate::ManualPart;
use anyhow::{Result, ensure};
use ludus_student::{MOST_POINTS, points};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Linter {
    Clippy,
    Rustfmt,
}

impl Linter {
    pub fn name(self) -> &'static str {
        match self {
            Linter::Clippy => "clippy",
            Linter::Rustfmt => "rustfmt",
        }
    }

    /// What one finding is, for the brief.
    pub(crate) fn finding(self) -> &'static str {
        match self {
            Linter::Clippy => "warning from `cargo clippy`, even one that you `allow`,",
            Linter::Rustfmt => "place that `cargo fmt` would change",
        }
    }
}

/// How people mark an assignment: criteria, levels and points.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(rename = "criterion")]
    pub(crate) criteria: Vec<Criterion>,
    pub lints: BTreeMap<Linter, Cost>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    pub(crate) name: String,
    /// The manual part that it counts towards.
    #[serde(default = "usual_part")]
    pub(crate) part: String,
    /// For markers only.
    #[serde(default)]
    note: String,
    pub(crate) levels: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub name: String,
    pub points: f64,
    #[serde(default)]
    pub text: String,
}

/// What a linter's findings cost.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cost {
    pub(crate) each: f64,
    pub(crate) most: f64,
}

fn usual_part() -> String {
    "report".to_string()
}

impl Criterion {
    pub(crate) fn most(&self) -> f64 {
        self.levels.iter().map(|level| level.points).fold(0.0, f64::max)
    }

    pub(crate) fn level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name == name)
    }
}

impl Rubric {
    /// Names the first mistake in it.
    pub fn check(&self) -> Result<()> {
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

    pub fn criteria_of<'a>(&'a self, part: &'a str) -> impl Iterator<Item = &'a Criterion> {
        self.criteria.iter().filter(move |criterion| criterion.part == part)
    }

    /// What a part's criteria add up to. Their marks are scaled from that to the part's points.
    pub fn total(&self, part: &str) -> f64 {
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
