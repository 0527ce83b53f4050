//! `sent.json`: the marks that Ludus has sent to the LMS. Any other mark there is a person's.

use crate::api::UserId;
use anyhow::Result;
use jiff::Timestamp;
use ludus_course::Results;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FILE: &str = "sent.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Ledger {
    format: u32,
    pub(super) students: BTreeMap<UserId, Sent>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sent {
    /// The mark that was last read back, and the reference of its feedback.
    pub(super) mark: Option<f64>,
    pub(super) reference: Option<String>,
    /// The time of the student's latest work then.
    pub(super) work_sent: Option<Timestamp>,
    /// When the LMS says that it saved the feedback, if that can't be read back.
    pub(super) saved: Option<Timestamp>,
    /// A mark that was about to be sent. If Ludus was stopped, it may or may not have arrived.
    pub(super) on_its_way: Option<f64>,
}

impl Ledger {
    pub(super) fn read(results: &Results) -> Result<Ledger> {
        let advice = "put back a copy, as it tells Ludus's marks from those that people typed";
        Ok(results
            .read(FILE, FORMAT, advice)?
            .unwrap_or(Ledger { format: FORMAT, students: BTreeMap::new() }))
    }

    pub(super) fn save(&self, results: &Results) -> Result<()> {
        results.replace(FILE, &serde_json::to_vec_pretty(self)?)
    }

    pub(super) fn of(&self, student: UserId) -> Option<&Sent> {
        self.students.get(&student)
    }
}
