//! Grading a whole class into a folder of results.
//!
//! An `Import` is added to the results' history. The [`Class`] is then worked out afresh from all
//! of that history: who is who, who works with whom, and which attempts each has sent.

mod arrivals;
mod checker;
mod choice;
mod doubts;
mod fixes;
mod groups;
mod identity;
mod import;
mod migration;
mod placement;
mod receiving;
mod run;
mod set_aside;
mod student;
mod team;

pub use checker::{Checker, Collector, Remembering};
pub use import::Import;
pub use run::RecordUpdate;

use crate::{Directory, Shard};
use anyhow::{Result, anyhow};
use std::collections::BTreeSet;
use student::Student;
use team::Team;

/// Every student who is on the roster or has handed something in, each with their attempts.
pub struct Class {
    import: Import,
    students: Vec<Student>,
    teams: Vec<Team>,
    directory: Directory,
}

impl Class {
    /// Leaves out all but the students whom staff named, and their groups.
    pub fn only(&mut self, names: &[String]) -> Result<()> {
        let team = |name: &String| self.directory.lookup(name).map(|at| self.students[at].team);
        let teams = names.iter().map(team).collect::<Result<BTreeSet<_>, _>>();
        let teams = teams.map_err(|reason| anyhow!(reason))?;
        self.students
            .iter_mut()
            .for_each(|student| student.is_chosen &= teams.contains(&student.team));
        Ok(())
    }

    /// Leaves out all but one shard. A group stays together.
    pub fn shard(&mut self, shard: Shard) {
        for student in &mut self.students {
            student.is_chosen &= shard.holds(&self.teams[student.team].first_id);
        }
    }

    /// The ids of the students who are to be graded.
    pub fn chosen(&self) -> impl Iterator<Item = &str> {
        self.students.iter().filter(|student| student.is_chosen).map(|student| &*student.id)
    }

    /// The ids of those of them who are in this run's sheets or download, and not only in earlier ones.
    pub fn present(&self) -> impl Iterator<Item = &str> {
        let present =
            self.students.iter().filter(|student| student.is_chosen && student.is_present);
        present.map(|student| &*student.id)
    }
}
