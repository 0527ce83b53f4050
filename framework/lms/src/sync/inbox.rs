//! `inbox.json`: what has been pulled from the LMS, and what its senders have been told.

use super::state::{State, Ungraded};
use anyhow::{Result, ensure};
use ludus_course::Results;
use std::fs::File;

const FILE: &str = "inbox.json";
const FORMAT: u32 = 1;

/// Grading takes about a second for each so many students, however little is new.
const LARGE_CLASS: usize = 500;

pub struct Inbox {
    pub(super) results: Results,
    pub(super) state: State,
    lock: Option<File>,
}

impl Inbox {
    /// Waits until no other process is using the inbox, and then opens it for the page at an address.
    pub fn lock(results: &Results, address: &str) -> Result<Inbox> {
        let lock = results.lock(".inbox")?;
        let new = || State { format: FORMAT, address: address.into(), ..State::default() };
        let state = Inbox::read(results)?.map_or_else(new, |inbox| inbox.state);
        ensure!(
            state.address == address,
            "{} has the work from {}; connect with --out and another folder",
            results.folder().display(),
            state.address
        );
        Ok(Inbox { results: results.clone(), state, lock: Some(lock) })
    }

    /// The inbox as it is just now, if anything has been pulled into these results.
    pub fn read(results: &Results) -> Result<Option<Inbox>> {
        let advice = "put back a copy, or delete it to pull everything again";
        let state = results.read(FILE, FORMAT, advice)?;
        Ok(state.map(|state| Inbox { results: results.clone(), state, lock: None }))
    }

    /// Lets other processes use it.
    pub fn unlock(&mut self) {
        self.lock = None;
    }

    pub(super) fn save(&self) -> Result<()> {
        self.results.replace(FILE, &serde_json::to_vec(&self.state)?)
    }

    /// Whether the results should be brought up to date now. In a large class, new attempts wait for
    /// the next time that the class is read, so that they cost no more than their own checks.
    pub fn needs_grading(&self) -> bool {
        match self.state.ungraded {
            _ if self.state.students.is_empty() => false,
            Ungraded::Nothing => false,
            Ungraded::Attempts => self.state.students.len() <= LARGE_CLASS,
            Ungraded::Class => true,
        }
    }

    /// Notes that all that it has is in the results.
    pub fn note_graded(&mut self) -> Result<()> {
        self.state.ungraded = Ungraded::Nothing;
        let attempts = self.state.senders.values_mut().flat_map(|it| &mut it.attempts);
        attempts.for_each(|attempt| attempt.is_graded = true);
        self.save()
    }
}
