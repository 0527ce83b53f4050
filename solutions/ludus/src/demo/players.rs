//! The demo's made-up class for a tournament, written into the current folder.

use anyhow::Result;
use ludus_grader::internal::{Edition, Files};
use ludus_lms::zipped;
use std::fs;

/// The reference's player, which each sample replaces with one of its own.
const PLANNER: &str = "Planner::new(4)";

const CLASS: [(&str, &str); 7] = [
    ("Ada Sample", "Planner::new(5)"),
    ("Björn Sample", "Planner::new(1)"),
    ("Cleo Sample", "ludus_core::players::Greedy::new(Judge)"),
    (
        "Dev Sample",
        "ludus_core::players::Expectiminimax::new(2, |board: &Board, seat| \
         ludus_core::text::Game::evaluate(&ludus_games::acey_deucey::AceyDeucey, board.state(), seat), _seed)",
    ),
    ("Eli Sample", "ludus_core::players::Random::new(_seed)"),
    ("Femi Sample", "Planner::new(3 + [0; 9950][_seed as usize])"),
    ("Gus Sample", "Planner::new()"),
];

/// Writes `players.zip`, as Moodle would. Femi's player panics now and then, and Gus's doesn't build.
pub(super) fn write_download(edition: &Edition, skeleton: &Files) -> Result<()> {
    let reference = edition.source(edition.assignment.answer);
    let sources = CLASS.map(|(name, player)| (name, reference.replace(PLANNER, player)));
    let sources = sources.into_iter().chain([("Hugo Sample", skeleton["src/lib.rs"].clone())]);
    let in_folder = |((name, source), number)| {
        (format!("{name}_{number}_assignsubmission_file/lib.rs"), source)
    };
    Ok(fs::write("players.zip", zipped(sources.zip(101..).map(in_folder))?)?)
}
