//! Seeing whose work can play.

use crate::entrant::{Absence, Entrant, Hindrance};
use crate::nickname::Members;
use crate::settings::Settings;
use crate::{Progress, Tournament};
use anyhow::{Result, ensure};
use ludus_core::BySeat;
use ludus_course::{Record, Results};
use ludus_grader::internal::{Fault, Side, Status, Work, digest};
use ludus_pages::namesakes;
use rayon::prelude::*;

impl Tournament<'_> {
    /// Enters the work of every student in some results, and the staff's players. A group has one player.
    pub fn enter(&mut self, results: &Results, progress: Progress) -> Result<()> {
        let (teams, ours) = (results.teams()?, &self.autograder.edition().name);
        for Record { assignment, .. } in teams.iter().flatten() {
            ensure!(assignment == ours, "those are the results of {assignment}, not of {ours}");
        }

        let known = self.log.admissions()?;
        let admit = |members: &Vec<Record>| {
            let entrant = Entrant::of(members, results.checked_work(&members[0].student));
            let key = digest([&self.fingerprint, &entrant.digest]);
            let absence = match (&entrant.work, known.get(&key)) {
                (None, _) if members[0].evaluation.status == Status::NoSubmission => {
                    Some(Absence::new(Hindrance::NoSubmission, ""))
                }
                (None, _) => {
                    Some(Absence::new(Hindrance::NeedsAttention, members[0].evaluation.remark()))
                }
                (Some(_), Some(known)) => known.clone(),
                (Some(work), None) => match self.try_out(&entrant, work) {
                    Ok(absence) => self.log.add_admission(&key, &absence).map(|()| absence)?,
                    // This is not logged, so the next run tries again.
                    Err(error) => {
                        Some(Absence::new(Hindrance::NeedsAttention, format!("{error:#}")))
                    }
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
        let namesakes = namesakes(admitted.iter().map(|(it, _)| &*it.name));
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
        let program = match self.autograder.program_of(work)? {
            Ok(program) => program,
            Err(evaluation) => {
                let reason = if evaluation.status == Status::DoesNotBuild {
                    Hindrance::DoesNotBuild
                } else {
                    Hindrance::NeedsAttention
                };
                return Ok(Some(Absence::new(reason, evaluation.problem.unwrap_or_default())));
            }
        };
        let sides = BySeat::new(Side::Student(&program), Side::Staff("random"));
        let game = self.referee.play(sides, 0)?;
        let _ = entrant.program.set(Ok(program));
        let unwritten = game.played.forfeit.filter(|_| game.fault == Some(Fault::NotStarted));
        Ok(unwritten.map(|it| Absence::new(Hindrance::NotStarted, it.reason)))
    }
}
