//! `verify`.

use super::Trust;
use super::options::Rules;
use crate::output::progress_bar;
use crate::verify::{
    Claim, Subject, all_claims, store, try_mutants, update_questions, update_skeleton,
    variant_claims,
};
use crate::{Catalog, say};
use anyhow::{Result, ensure};
use clap::Args;
use ludus_grader::internal::{Builder, Edition};
use ludus_ui::{BAD, BOLD, FAINT, GOOD};
use serde_json::{Value, json};
use std::sync::Arc;

/// Prove that an assignment marks fairly, catches its planted bugs and leaks nothing
#[derive(Args)]
#[command(after_help = "Examples:\n  ludus verify\n  ludus verify flip --rule cap=2")]
pub(super) struct Verify {
    /// The assignment; without one, all of them
    assignment: Option<String>,
    #[command(flatten)]
    rules: Rules,
    /// First rewrite assignments/NAME from its templates; run this in a checkout
    #[arg(long, conflicts_with_all = ["rules", "variant"])]
    update_skeleton: bool,
    /// Try every variant instead: that it ends, that its model answer gets full marks, and that no other's passes
    #[arg(long, conflicts_with_all = ["rules", "variant", "update_skeleton"])]
    variants: bool,
    #[command(flatten)]
    trust: Trust,
    /// Print JSON: [{"assignment", "claim", "holds", "is_advice", "evidence"}]
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let course = self.rules.course.open(catalog)?;
        let names =
            self.assignment.clone().map_or_else(|| catalog.names(&course), |name| vec![name]);
        catalog.need(&course, &names)?;
        for name in names.iter().filter(|it| self.update_skeleton && !course.owns(it)) {
            update_questions(catalog, name)?;
        }
        let editions = names.iter().map(|name| Ok(self.rules.edition(catalog, name)?.1.into()));
        let editions = editions.collect::<Result<Vec<Arc<Edition>>>>()?;
        let (mut rows, mut failures) = (Vec::new(), 0);
        for (name, mut edition) in names.iter().zip(editions) {
            let builder = self.trust.builder(catalog, &course, edition.assignment.language, &[])?;
            let builder = Arc::new(Builder { keeps_programs: !self.variants, ..builder });
            let (subject, mut holes) =
                (Subject { catalog, course: &course, edition: &edition }, None);
            if !self.variants
                && let Some((claim, planted)) = try_mutants(subject, &builder)?
            {
                // The file is for the rules that the course sets.
                if edition.plants_bugs() && !self.rules.are_given() {
                    store(subject, &planted, self.update_skeleton)?;
                }
                holes = Some(claim);
                edition = Arc::new(Edition {
                    planted: Some(planted),
                    ..self.rules.edition(catalog, name)?.1
                });
            }
            let subject = Subject { catalog, course: &course, edition: &edition };
            if self.update_skeleton {
                update_skeleton(subject)?;
            }
            let mut claims = if self.variants {
                variant_claims(subject, &builder, progress_bar(name, 0))?
            } else {
                all_claims(subject, &builder, progress_bar(name, 0))?
            };
            claims.extend(holes);
            failures += claims.iter().filter(|claim| claim.fails()).count();
            if self.json {
                rows.extend(claims.iter().map(|Claim { claim, holds, evidence, is_advice }| {
                    json!({"assignment": name, "claim": claim, "holds": holds, "is_advice": is_advice, "evidence": evidence})
                }));
            } else {
                say!("{BOLD}{name}{BOLD:#}")?;
                claims.iter().try_for_each(print)?;
            }
        }
        if self.json {
            say!("{}", Value::from(rows))?;
        }
        ensure!(failures == 0, "{failures} of the claims failed");
        Ok(())
    }
}

fn print(Claim { claim, holds, evidence, is_advice }: &Claim) -> std::io::Result<()> {
    let (style, verdict) = match holds {
        Some(true) => (GOOD, "ok"),
        Some(false) if *is_advice => (BOLD, "note"),
        Some(false) => (BAD, "FAIL"),
        None => (FAINT, "skip"),
    };
    let (evidence, details) = evidence.split_once('\n').unwrap_or((evidence, ""));
    say!("  {style}{verdict:4}{style:#}  {claim} {FAINT}({evidence}){FAINT:#}")?;
    details.lines().try_for_each(|line| say!("        {line}"))
}
