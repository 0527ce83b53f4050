//! A check that is a match against one of the staff's players.

use super::QuestionSet;
use crate::PlayerSpec;
use crate::evaluation::{CheckResult, Failure};
use crate::program::Program;
use crate::referee::{Fault, Referee, Side};
use anyhow::Result;
use ludus_core::BySeat;
use ludus_core::text::{Factory, Forfeit, paired_games};
use ludus_protocol::turn_question;
use ludus_student::{Check, Rung, forfeit_rows};
use ludus_ui::score_report;
use std::time::Duration;

/// How a match has gone for the student.
#[derive(Default)]
struct Match {
    scores: Vec<f64>,
    forfeits: Vec<(Fault, Forfeit)>,
    cpu: Duration,
}

impl Match {
    fn has(&self, fault: Fault) -> bool {
        self.forfeits.iter().any(|(it, _)| *it == fault)
    }

    /// Whether the student has passed, once the games that are left can't change that.
    fn verdict(&self, rung: &Rung) -> Option<bool> {
        let (won, needed) =
            (self.scores.iter().sum::<f64>(), f64::from(rung.games * rung.pass_mark) / 100.0);
        let left = f64::from(rung.games) - self.scores.len() as f64;
        let has_failed =
            won + left < needed || self.has(Fault::NotStarted) || self.has(Fault::Stall);
        (has_failed || won >= needed).then_some(!has_failed)
    }

    fn failure(&self, game: &dyn Factory, check: &Check, rung: &Rung) -> Failure {
        if let Some((Fault::NotStarted, forfeit)) = self.forfeits.last() {
            let next = vec![("next".into(), forfeit.reason.clone())];
            return Failure { started: false, ..Failure::listing(next, "") };
        }
        let needed = format!(
            "{}% of {} games. The match stopped early if that was out of reach.",
            rung.pass_mark, rung.games
        );
        let mut rows =
            vec![("you won".into(), score_report(&self.scores)), ("needed".into(), needed)];
        let first = self.forfeits.first().map(|(_, forfeit)| forfeit);
        if let Some(first) = first {
            let count = self.forfeits.len();
            rows.push((
                "forfeits".into(),
                format!("It lost {count} of them by making no legal move. The first:"),
            ));
            rows.extend(forfeit_rows(game, first));
        }
        Failure {
            question: first.map(|it| turn_question(&it.position, it.seed)),
            ..Failure::listing(rows, &check.hint)
        }
    }
}

/// The games are the same for every student.
pub(super) fn run_match(
    referee: &Referee,
    program: &Program,
    set: &QuestionSet,
    (player, rung): &(PlayerSpec, Rung),
) -> Result<CheckResult> {
    let (check, mut so_far) = (&set.check, Match::default());
    let mut games = paired_games(player.seed(&[&check.id, &set.seed.to_string()]));
    while let (None, Some((seat, seed))) = (so_far.verdict(rung), games.next()) {
        let sides = BySeat::with(seat, Side::Student(program), Side::Staff(&rung.opponent));
        let game = referee.play(sides, seed)?;
        so_far.scores.push(game.played.score(seat));
        so_far.forfeits.extend(game.fault.zip(game.played.forfeit.filter(|it| it.seat == seat)));
        so_far.cpu += game.cpu;
    }
    let has_passed = so_far.verdict(rung) == Some(true);
    let failure = (!has_passed).then(|| so_far.failure(referee.game.as_ref(), check, rung));
    let per_game = so_far.cpu / so_far.scores.len().max(1) as u32;
    Ok(CheckResult {
        near_limit: per_game > player.cpu_per_game / 2 || so_far.has(Fault::OutOfTime),
        stalled: so_far.has(Fault::Stall),
        // A match that stops early is charged for the games that it didn't play.
        cpu: per_game * rung.games,
        ..CheckResult::new(check, if has_passed { check.points.into() } else { 0.0 }, failure)
    })
}
