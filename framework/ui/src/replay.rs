use crate::narrator::Narrator;
use crate::{BOLD, Console, GOOD, Log, PlayError};
use ludus_core::text::Factory;
use ludus_core::{BySeat, Event};

/// Shows a saved game move by move. If it is to `pause`, it waits for Enter before each move.
pub fn replay(
    game: &dyn Factory,
    mut log: Log,
    pause: bool,
    console: &mut Console,
) -> Result<(), PlayError> {
    let setup = log.setup(0);
    let narrator = Narrator::new(game.describe(), &setup.players);
    let (title, BySeat { first, second }) = (narrator.about.title, &narrator.names);

    // Nothing is shown until all of it has proved sound.
    let mut scenes = Vec::new();
    let session = log.session(game, &setup, |session, event| {
        let view = session.view();
        scenes.push(match event {
            None => format!("{BOLD}Round {}{BOLD:#}\n\n{}", view.round, view.drawing),
            Some(event @ Event::Ended(_)) => {
                format!("{GOOD}{}{GOOD:#}\n{}", narrator.event(&event), narrator.score(&view))
            }
            Some(event) => format!("{BOLD}{}{BOLD:#}\n\n{}", narrator.event(&event), view.drawing),
        });
    })?;
    if session.view().ending.is_none() {
        scenes.push("The game stops here, unfinished.".to_string());
    }

    console.say(format_args!("{BOLD}{title}{BOLD:#}: {first} against {second}"))?;
    for (index, scene) in scenes.iter().enumerate() {
        if pause && index > 0 && !console.confirm("Go on?")? {
            break;
        }
        console.say(format_args!("\n{scene}"))?;
    }
    Ok(())
}
