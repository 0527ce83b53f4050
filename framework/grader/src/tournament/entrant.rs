//! Who takes part, and who can't.

use super::nickname::Members;
use super::settings::Settings;
use super::{Progress, Tournament};
use crate::build::Program;
use crate::digest::digest;
use crate::intake::Work;
use crate::marking::{Fault, Side};
use crate::{Marker, Record, Results, Status, report};
use anyhow::{Result, anyhow, ensure};
use ludus_core::BySeat;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// One player: a student's, a group's or the staff's.
#[derive(Default)]
pub(super) struct Entrant {
    /// The id of its first student, or the name of a staff player.
    pub(super) id: String,
    pub(super) students: Vec<String>,
    pub(super) name: String,
    pub(super) nickname: String,
    pub(super) work: Option<Work>,
    /// A digest of its sources.
    pub(super) digest: String,
    /// It is built when it is first needed.
    program: OnceLock<Result<Program, String>>,
}

/// Why a student takes no part.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Absence {
    /// A few words, which anybody may see.
    pub(super) reason: String,
    /// For staff and the student.
    pub(super) detail: String,
}

impl Absence {
    fn new(reason: &str, detail: impl Into<String>) -> Absence {
        Absence { reason: reason.into(), detail: detail.into() }
    }
}

impl Entrant {
    fn staff(name: &str) -> Entrant {
        Entrant { id: name.into(), name: name.into(), nickname: name.into(), ..Entrant::default() }
    }

    fn of(members: &[Record], work: Option<Work>) -> Entrant {
        let name = |it: &Record| it.person.name.clone().unwrap_or_else(|| it.student.clone());
        let sources =
            work.iter().flat_map(|work| &work.sources).flat_map(|(path, text)| [path, text]);
        Entrant {
            id: members[0].student.clone(),
            students: members.iter().map(|it| it.student.clone()).collect(),
            name: Vec::from_iter(members.iter().map(name)).join(" and "),
            digest: digest(sources),
            work,
            ..Entrant::default()
        }
    }

    pub(super) fn side(&self, marker: &Marker) -> Result<Side<'_>> {
        let Some(work) = &self.work else { return Ok(Side::Staff(&self.id)) };
        let build = || {
            marker.program_of(work).map_err(|it| format!("{it:#}"))?.map_err(|marks| marks.remark())
        };
        let program = self.program.get_or_init(build).as_ref();
        program.map(Side::Student).map_err(|why| anyhow!("can't build {} again: {why}", self.id))
    }
}

impl Tournament<'_> {
    /// Enters the work of every student in some results, and the staff's players. A group has one player.
    pub fn enter(&mut self, results: &Results, progress: Progress) -> Result<()> {
        let (teams, ours) = (results.teams()?, self.marker.edition().assignment.name);
        for Record { assignment, .. } in teams.iter().flatten() {
            ensure!(assignment == ours, "those are the results of {assignment}, not of {ours}");
        }

        let known = self.log.admissions()?;
        let admit = |members: &Vec<Record>| {
            let entrant = Entrant::of(members, results.marked_work(&members[0].student));
            let key = digest([&self.fingerprint, &entrant.digest]);
            let absence = match (&entrant.work, known.get(&key)) {
                (None, _) if members[0].marks.status == Status::NoSubmission => {
                    Some(Absence::new("nothing was handed in", ""))
                }
                (None, _) => Some(Absence::new("needs attention", members[0].marks.remark())),
                (Some(_), Some(known)) => known.clone(),
                (Some(work), None) => match self.try_out(&entrant, work) {
                    Ok(absence) => self.log.add_admission(&key, &absence).map(|()| absence)?,
                    // This is not logged, so the next run tries again.
                    Err(error) => Some(Absence::new("needs attention", format!("{error:#}"))),
                },
            };
            progress(1, teams.len() as u64);
            Ok((entrant, absence))
        };
        let admitted: Vec<_> =
            teams.par_iter().with_max_len(1).map(admit).collect::<Result<_>>()?;

        let members: Vec<Members> =
            teams.iter().map(|team| team.iter().map(Record::ids).collect()).collect();
        let mut nicknames = Vec::new();
        Settings::update(&self.folder, |settings| {
            nicknames = settings.nicknames.give(&members, &settings.secret);
        })?;
        let namesakes = report::namesakes(admitted.iter().map(|(it, _)| &*it.name));
        for ((entrant, absence), nickname) in admitted.into_iter().zip(nicknames) {
            let mut entrant = Entrant { nickname, ..entrant };
            if namesakes.contains(&entrant.name) {
                entrant.name += &format!(" ({})", entrant.id);
            }
            match absence {
                Some(absence) => self.absentees.push((entrant, absence)),
                None => self.entrants.push(entrant),
            }
        }
        self.entrants.extend(self.player.staff.iter().copied().map(Entrant::staff));
        Ok(())
    }

    /// Builds some work, and has it play one game, to see that its player is started.
    fn try_out(&self, entrant: &Entrant, work: &Work) -> Result<Option<Absence>> {
        let program = match self.marker.program_of(work)? {
            Ok(program) => program,
            Err(marks) => {
                let reason = if marks.status == Status::DoesNotBuild {
                    "does not build"
                } else {
                    "needs attention"
                };
                return Ok(Some(Absence::new(reason, marks.problem.unwrap_or_default())));
            }
        };
        let sides = BySeat::new(Side::Student(&program), Side::Staff("random"));
        let game = self.marker.referee(self.game.as_ref(), self.player.cpu_per_game, sides, 0)?;
        let _ = entrant.program.set(Ok(program));
        let unwritten = game.played.forfeit.filter(|_| game.fault == Some(Fault::NotStarted));
        Ok(unwritten.map(|it| Absence::new("the player is not started", it.reason)))
    }

    pub(super) fn first_absence(&self) -> String {
        let first = self.absentees.first();
        first
            .map(|(who, why)| format!("; for {}, {}. {}", who.id, why.reason, why.detail))
            .unwrap_or_default()
    }
}
