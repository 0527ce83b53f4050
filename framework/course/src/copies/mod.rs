//! Work that is the same as another student's, apart from names, comments and layout. It changes no mark.
//!
//! Code is compared by its runs of a few tokens, as in MOSS (Schleimer, Wilkerson and Aiken, 2003).

mod comparison;
mod fingerprint;

pub use fingerprint::Passage;

use crate::{Record, Results};
use anyhow::Result;
use fingerprint::Fingerprints;
use ludus_grader::internal::{Files, digest};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const FILE: &str = "copies.json";
const FORMAT: u32 = 1;

/// Two pieces of work that are alike. Nothing says which came first.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Likeness {
    /// For each, the ids of all who share it. Where several are alike, the first is the same in each pair.
    pub students: [Vec<String>; 2],
    /// How much of what is neither the skeleton nor common in the class they share.
    pub percent: usize,
    pub passages: Vec<[Passage; 2]>,
}

#[derive(Deserialize, Serialize)]
struct Copies {
    format: u32,
    /// A digest of all that was compared.
    compared: String,
    likenesses: Vec<Likeness>,
}

impl Results {
    /// Compares everybody's work, unless none has changed, and keeps what is found.
    pub fn find_copies(&self, skeleton: &Files) -> Result<()> {
        let _lock = self.lock(".copies")?;
        let teams = self.teams()?;
        let named = teams.iter().flatten().flat_map(|record| {
            [&*record.student, record.provenance.as_ref().map_or("", |it| &it.work)]
        });
        let compared = digest(named.chain(skeleton.values().map(String::as_str)));
        if self.copies().is_some_and(|known| known.compared == compared) {
            return Ok(());
        }
        let fingerprints = |team: &Vec<Record>| {
            Fingerprints::of(&self.work_in(&team[0]).unwrap_or_default().sources)
        };
        let all: Vec<_> = teams.par_iter().map(fingerprints).collect();
        let likeness = |(places, percent): ([usize; 2], usize)| Likeness {
            students: places.map(|at| teams[at].iter().map(|it| it.student.clone()).collect()),
            percent,
            passages: all[places[0]].passages_shared_with(&all[places[1]]),
        };
        let pairs = comparison::alike(&all, &Fingerprints::of(skeleton));
        let copies = Copies {
            format: FORMAT,
            compared,
            likenesses: pairs.into_iter().map(likeness).collect(),
        };
        self.replace(FILE, &serde_json::to_vec(&copies)?)
    }

    /// What the latest comparison found.
    pub fn likenesses(&self) -> Vec<Likeness> {
        self.copies().map(|copies| copies.likenesses).unwrap_or_default()
    }

    /// A file that can't be read is made again.
    fn copies(&self) -> Option<Copies> {
        self.read(FILE, FORMAT, "").ok()?
    }
}

#[cfg(test)]
mod tests;
