//! `variants`.

use super::Trust;
use super::options::CourseChoice;
use crate::misuse::Misuse;
use crate::verify::check_answer;
use crate::{Catalog, say};
use anyhow::Result;
use clap::Args;
use ludus_course::Course;
use ludus_grader::internal::Variant;
use ludus_student::points;
use ludus_ui::{BOLD, columns};
use serde_json::{Value, json};
use std::sync::Arc;

/// List an assignment's variants, show a term's, or compare two
#[derive(Args)]
#[command(after_help = "Examples:\n  ludus variants flip\n  ludus variants flip spring-2027\n  \
    ludus variants flip spring-2027 autumn-2027")]
pub(super) struct Variants {
    /// The assignment; `ludus list` shows them all
    assignment: String,
    /// A term's name, a number from the list such as v12, or `default`
    variant: Option<String>,
    /// Another: shows how the two differ, and what each one's answer earns under the other
    other: Option<String>,
    #[command(flatten)]
    course: CourseChoice,
    #[command(flatten)]
    trust: Trust,
    /// Print JSON: [{"variant", "rules"}], and in a comparison "score_under_other" and "max_score"
    #[arg(long)]
    json: bool,
}

impl Variants {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let course = self.course.open_or_warn(catalog);
        let entry = catalog.entry(&course, &self.assignment)?;
        let named = |name: &str| entry.variant(name).map_err(Misuse::of);
        let variants = match (&self.variant, &self.other) {
            (Some(one), Some(other)) => {
                return self.compare(
                    catalog,
                    &course,
                    [(one, named(one)?), (other, named(other)?)],
                );
            }
            (Some(one), None) => vec![named(one)?],
            _ => entry.all_variants(),
        };
        if self.json {
            return Ok(say!("{}", Value::from_iter(variants.iter().map(as_json)))?);
        }
        let rows = variants
            .iter()
            .map(|variant| [vec![format!("v{}", variant.number)], variant.rules.clone()].concat());
        Ok(say!("{}", columns(rows, &[]))?)
    }

    fn compare(
        &self,
        catalog: &Catalog,
        course: &Course,
        pair: [(&String, Variant); 2],
    ) -> Result<()> {
        let language = catalog.entry(course, &self.assignment)?.assignment.language;
        let builder = Arc::new(self.trust.builder(catalog, course, language, &[])?);
        let [(one_name, one), (other_name, other)] = &pair;
        if !self.json {
            let differing = one
                .rules
                .iter()
                .zip(&other.rules)
                .filter(|(a, b)| a != b)
                .map(|(a, b)| [a.clone(), b.clone()]);
            let heading =
                pair.clone().map(|(name, variant)| format!("{name} (v{})", variant.number));
            say!("{}", columns([heading].into_iter().chain(differing), &[]))?;
            if one == other {
                return Ok(say!(
                    "These are the same variant. Give one of the terms another name."
                )?);
            }
        }
        let mut entries = Vec::new();
        for ((writer, written_for), (marker, marked_by)) in
            [((one_name, one), (other_name, other)), ((other_name, other), (one_name, one))]
        {
            let under = |it: &Variant| catalog.variant(course, &self.assignment, &it.rules);
            let edition = Arc::new(under(marked_by)?);
            let evaluation = check_answer(&under(written_for)?, &edition, &builder)?;
            let (score, most) = (
                evaluation.score().unwrap_or_default(),
                edition.points() - edition.term.own_tests.points(),
            );
            let mut entry = as_json(written_for);
            (entry["score_under_other"], entry["max_score"]) = (score.into(), most.into());
            entries.push(entry);
            if !self.json {
                say!(
                    "\n{BOLD}Under {marker}, the code for {writer} earns {} of {most}.{BOLD:#}",
                    points(score)
                )?;
                let failed = evaluation
                    .checks
                    .iter()
                    .filter(|check| check.failure.as_ref().is_some_and(|failure| failure.started));
                failed.into_iter().try_for_each(|check| say!("  fails {}", check.title))?;
            }
        }
        if self.json {
            say!("{}", Value::from(entries))?;
        }
        Ok(())
    }
}

fn as_json(variant: &Variant) -> Value {
    json!({"variant": format!("v{}", variant.number), "rules": variant.rules})
}
