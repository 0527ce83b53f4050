//! `release`, for an assignment that is connected to an LMS.

use super::connected::{Connected, KeptAutograder};
use super::grade_report::movement;
use crate::misuse::Misuse;
use crate::output::progress_bar;
use crate::{prompt, say};
use anyhow::{Context, Result, ensure};
use clap::Args;
use jiff::Timestamp;
use ludus_lms::{Depth, Plan, Receipt};
use ludus_student::{points, printable};
use ludus_ui::{BOLD, wrapped};
use std::collections::{BTreeMap, BTreeSet};

/// The options that are about sending.
#[derive(Args)]
pub(super) struct Sending {
    /// Send the marks without being asked
    #[arg(long)]
    yes: bool,
    /// Replace marks that people typed in the LMS
    #[arg(long)]
    overwrite: bool,
    /// Show the plan, and send nothing
    #[arg(long, conflicts_with = "yes")]
    pub(super) dry_run: bool,
}

impl Sending {
    pub(super) fn run(&self, connected: &Connected, students: &[String]) -> Result<()> {
        connected.edition()?;
        let ((results, mut inbox), link) = (connected.inbox()?, connected.link()?);
        // Whatever fails here holds a mark, and so shows in the plan.
        link.pull(&mut inbox, Depth::Everything, Timestamp::now(), &drop)?;
        ensure!(inbox.needs_grading(), "the assignment has no students in {}", link.system());
        let grades = connected
            .grade(&results, &mut inbox, connected.autograder(&mut KeptAutograder::default())?)?
            .grades;
        // Students go on getting feedback while staff read the plan.
        inbox.unlock();

        let id =
            |name: &String| grades.find(name).map(|row| &*row.record.student).map_err(Misuse::of);
        let chosen = students.iter().map(id).collect::<Result<BTreeSet<&str>>>()?;
        let chosen = Some(&chosen).filter(|chosen| !chosen.is_empty());
        let bar = progress_bar("Reading marks", chosen.map_or(grades.rows.len(), BTreeSet::len));
        let plan =
            link.plan(&inbox, &grades, chosen, self.overwrite, Timestamp::now(), || bar.inc(1))?;
        drop(bar);
        let changes = show(&plan, &grades.notices)?;
        let question = format!("Send these to {}, with the full feedback?", link.system());
        if self.dry_run
            || changes > 0
                && !self.yes
                && !prompt::agrees(&question).context("to release in a script, pass --yes")?
        {
            return Ok(say!("Nothing was sent.")?);
        }

        let bar = progress_bar("Sending marks", plan.included());
        let Receipt { sent, failures, hidden } = link.release(plan, || bar.inc(1))?;
        drop(bar);
        match sent {
            0 => say!("No mark was sent.")?,
            _ => say!(
                "Marks sent and read back: {sent}. A regrade won't lower them unless you pass --accept-lower."
            )?,
        }
        for (why, count) in hidden {
            say!(
                "{}",
                wrapped("", &format!("Students who can't see their marks yet, as {why}: {count}."))
            )?;
        }
        list("Not sent", &failures)?;
        ensure!(failures.is_empty(), "not every mark arrived");
        Ok(())
    }
}

/// Prints a plan, and returns how many marks it would send.
fn show(plan: &Plan, notices: &[String]) -> Result<usize> {
    let changes = plan.changes();
    if !changes.is_empty() {
        let lines: Vec<_> = changes.iter().map(movement).collect();
        say!("{BOLD}To send, out of {}{BOLD:#}\n{}\n", points(plan.out_of), lines.join("\n"))?;
    }
    list("Left out", &plan.left_out)?;
    for note in plan.notes.iter().chain(notices) {
        say!("{}", wrapped("Note: ", &printable(note)))?;
    }
    let there = plan.included() - changes.len();
    say!("To send: {}. There already: {there}. Left out: {}.", changes.len(), plan.left_out.len())?;
    Ok(changes.len())
}

/// Lists some students, and gives each reason once.
fn list(title: &str, reasons: &[(String, String)]) -> Result<()> {
    let mut by_reason = BTreeMap::<&str, Vec<&str>>::new();
    reasons.iter().for_each(|(student, why)| by_reason.entry(why).or_default().push(student));
    let line = |(why, students): (&str, Vec<&str>)| {
        wrapped("  - ", &printable(&format!("{}: {why}", students.join(", "))))
    };
    let lines: Vec<_> = by_reason.into_iter().map(line).collect();
    if !lines.is_empty() {
        say!("{BOLD}{title}{BOLD:#}\n{}\n", lines.join("\n"))?;
    }
    Ok(())
}
