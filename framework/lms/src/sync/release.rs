//! Carrying out a plan. It can be stopped at any moment, and a new plan then carries on.

use super::ledger::Sent;
use super::plan::{Entry, Step};
use super::{Link, Plan};
use crate::api::Fault;
use anyhow::{Result, bail};
use ludus_student::points;
use std::collections::BTreeMap;

/// What came of a release.
#[derive(Debug, Default)]
pub struct Receipt {
    /// How many marks were sent and read back.
    pub sent: usize,
    /// Each student whose mark did not arrive, and why.
    pub failures: Vec<(String, String)>,
    /// How many students can't see their marks yet, for each reason.
    pub hidden: BTreeMap<&'static str, usize>,
}

impl Link<'_> {
    /// Sends each mark, reads it back, and records it. `done` hears of each student.
    pub fn release(&self, mut plan: Plan, done: impl Fn()) -> Result<Receipt> {
        let mut receipt = Receipt::default();
        for mut entry in std::mem::take(&mut plan.entries) {
            match self.release_one(&mut plan, &mut entry) {
                Ok(was_sent) => {
                    receipt.sent += usize::from(was_sent);
                    if let Some(why) = entry.present.hidden_because {
                        *receipt.hidden.entry(why).or_default() += 1;
                    }
                }
                Err(error) if Fault::stops_everything(&error) => {
                    return Err(error.context(format!(
                        "the release stopped after {} marks, and will carry on if you run it again",
                        receipt.sent
                    )));
                }
                Err(error) => {
                    receipt.failures.push((entry.row.record.student.clone(), format!("{error:#}")))
                }
            }
            done();
        }
        Ok(receipt)
    }

    /// Returns whether there was anything to send.
    fn release_one(&self, plan: &mut Plan, entry: &mut Entry) -> Result<bool> {
        let (grades, id) = (plan.grades, &*entry.row.record.student);
        let is_needed = plan.step(entry) == Step::Send;
        if is_needed {
            // Somebody may have typed a mark while staff were reading the plan.
            entry.present = self.api.grade(entry.user)?;
            if let Step::Ask(why) = plan.step(entry) {
                bail!(why);
            }
            let sent = plan.ledger.students.entry(entry.user).or_default();
            // Staff have agreed to replace the mark that is there, even if this is cut short.
            (sent.mark, sent.on_its_way) = (entry.present.mark, Some(entry.new.mark));
            plan.ledger.save(&grades.results)?;
        }
        // Law 4: the student may see the mark before Ludus hears that it has arrived.
        grades.release(|student| student == id)?;
        if is_needed {
            let sending = self.api.set_grade(entry.user, &entry.new);
            entry.present = self.api.grade(entry.user)?;
            if !entry.has_its_mark() {
                grades.take_back_release(id)?;
                sending?;
                let present = entry.present.mark.map_or("none".into(), points);
                bail!("{} did not save the mark, and still has {present}", self.system());
            }
            if entry
                .present
                .feedback
                .as_ref()
                .is_none_or(|feedback| !entry.new.comment.is_in(feedback))
            {
                sending?;
                if entry.present.feedback.is_some() {
                    bail!("{} saved the mark, but not its feedback", self.system());
                }
            }
            if entry.new.is_final && entry.present.is_penalised {
                bail!("{} took its own late penalty too; switch that off", self.system());
            }
        }
        let earlier = plan.ledger.of(entry.user).and_then(|sent| sent.saved);
        let sent = Sent {
            mark: Some(entry.new.mark),
            reference: Some(entry.new.comment.reference.clone()),
            work_sent: entry.work_sent,
            saved: if is_needed { entry.present.unreadable_since } else { earlier },
            on_its_way: None,
        };
        plan.ledger.students.insert(entry.user, sent);
        plan.ledger.save(&grades.results).map(|()| is_needed)
    }
}
