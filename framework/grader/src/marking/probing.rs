//! What a quiz needs of a marker: its checks' questions, and a confined place to ask them.

use super::Marker;
use super::check_run::case_of;
use super::connection::Connection;
use crate::Files;
use crate::build::{Built, Program, Purpose};
use anyhow::Result;
use ludus_protocol::Reply;
use ludus_student::{Case, Check};
use std::time::Duration;

/// Ample for some thousands of short runs.
const CPU_LIMIT: Duration = Duration::from_secs(3);
/// A change may make the code wait for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(6);
/// A batch must fit in a pipe, as a probe replies while it reads.
const BATCH: usize = 100;

impl Marker<'_> {
    /// The checks of the code, in order.
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.sets.iter().map(|set| &set.check)
    }

    /// Whether the check at a place is cheap enough to run just in case.
    pub(crate) fn is_quick(&self, at: usize) -> bool {
        self.sets[at].is_quick()
    }

    /// Cases from all through a check.
    pub(crate) fn sample(&self, at: usize) -> Result<&[Case]> {
        Ok(self.sets[at].sheet(self.edition)?.sample())
    }

    /// A check's first cases, which are its smallest, and then ever fewer of the rest. Its public ones are last.
    pub(crate) fn early_cases(&self, at: usize) -> Result<Vec<Case>> {
        let (set, mut next) = (&self.sets[at], 0);
        let sheet = set.sheet(self.edition)?;
        let public = sheet.length - set.rule.public_questions().len();
        let chosen = sheet.cases().enumerate().filter(|(place, _)| {
            let is_chosen = *place == next || *place >= public;
            next += if is_chosen { 1 + place / 16 } else { 0 };
            is_chosen
        });
        Ok(chosen.map(|(_, pair)| case_of(pair)).collect())
    }

    pub(crate) fn build_probe(&self, sources: &Files) -> Result<Built> {
        self.builder.build_for(Purpose::Probing, self.edition.assignment, self.api(), sources)
    }

    /// The replies of one process to some lines, as far as it got.
    pub(crate) fn ask_all(
        &self,
        program: &Program,
        lines: &[String],
    ) -> Result<Vec<Option<Reply>>> {
        let mut connection = Connection::start(self.builder, program, CPU_LIMIT)?;
        let mut replies = Vec::new();
        'asking: for batch in lines.chunks(BATCH) {
            connection.wait_at_most(LONGEST_WAIT);
            connection.ask(batch.iter().map(String::as_str));
            for _ in batch {
                let Some(line) = connection.hear() else { break 'asking };
                replies.push(Reply::read(line));
            }
        }
        connection.finish()?;
        Ok(replies)
    }
}
