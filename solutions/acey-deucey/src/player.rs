//! The game that students' players play, and the staff's players.

use crate::answer::{Planner, Solution};
use ludus_core::text::{Factory, SettingError, Settings};
use ludus_games::acey_deucey::{self, Strategy};
use ludus_grader::PlayerSpec;

pub(crate) const PLAYER: PlayerSpec = PlayerSpec::new(game, "a4f1c07e-59d2-4b8e-93a6-0d7c2e15b8f4")
    .with_staff(&["rung-1", "rung-2", "rung-3", "rung-4"]);

pub(crate) fn game(_: &Settings) -> Result<Box<dyn Factory>, SettingError> {
    let game = acey_deucey::with_open_rungs().with("rung-4", None, |_| Box::new(Planner::new(3)));
    Ok(Box::new(game.with("reference", None, |seed| Solution.player(seed))))
}
