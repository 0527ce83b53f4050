//! Playing a game in a terminal.

use crate::menu::{chosen_move, menu};
use crate::narrator::Narrator;
use crate::{BAD, BOLD, Console, FAINT, GOOD, Log, PlayError, columns, wrapped};
use ludus_core::text::{About, Factory, Session, Setup, View, YOURS};
use ludus_core::{Action, BySeat, Ending, Event, MoveError, Seat};
use std::io;
use std::path::Path;

const COMMANDS: [[&str; 2]; 8] = [
    ["MOVE", "make a move: type it out, or type its number"],
    ["hint", "see what the strongest player would do"],
    ["undo", "go back to before your last move"],
    ["turns", "see the table of turns so far"],
    ["save FILE", "keep the game in a file from now on, for `play --resume FILE`"],
    ["resign", "give up this round"],
    ["help", "see this again"],
    ["quit", "leave"],
];

/// Plays rounds of a game until somebody has had enough, or the input ends. It carries on from
/// wherever the log stops.
pub fn play(
    game: &dyn Factory,
    setup: &Setup,
    mut log: Log,
    console: &mut Console,
) -> Result<(), PlayError> {
    let mut is_resumed = false;
    let session = log.session(game, setup, |_, _| is_resumed = true)?;
    log.save(session.as_ref())?;

    let narrator = Narrator::new(game.describe(), &setup.players);
    let (title, BySeat { first, second }) = (narrator.about.title, &narrator.names);
    console.say(format_args!("{BOLD}{title}{BOLD:#}: {first} against {second}"))?;
    let again = if is_resumed { "go on in the same way" } else { "play this" };
    let seed = setup.seed;
    console.say(format_args!(
        "{FAINT}Type `help` for the rules. To {again} again: --seed {seed}{FAINT:#}"
    ))?;
    if let Some(file) = log.file() {
        console.say(format_args!("{FAINT}Every move is saved in {}.{FAINT:#}", file.display()))?;
    }

    let mut terminal = Terminal { session, narrator, log, console };
    while terminal.round()? {
        terminal.log.record(terminal.session.as_ref());
        terminal.session.next_round();
    }
    Ok(())
}

struct Terminal<'a, 'b> {
    session: Box<dyn Session>,
    narrator: Narrator,
    log: Log,
    console: &'a mut Console<'b>,
}

impl Terminal<'_, '_> {
    /// Plays one round, and returns whether another is wanted.
    fn round(&mut self) -> Result<bool, PlayError> {
        self.console.say("")?;
        if let Some(story) = self.session.view().story {
            self.console.say(wrapped("", &story))?;
        }
        loop {
            let view = self.session.view();
            let event = match (view.ending, view.awaited) {
                (Some(ending), _) => return Ok(self.conclude(&view, ending)?),
                (None, Some(seat)) => self.consult(&view, seat)?,
                (None, None) => {
                    self.session.step().map_err(|error| self.blame(view.position, error))?
                }
            };
            if let Some(event) = event.filter(|event| !matches!(event, Event::Ended(_))) {
                self.console.say(self.narrator.event(&event))?;
            }
        }
    }

    fn blame(&self, position: String, error: MoveError<String>) -> PlayError {
        let BySeat { first, second } = &self.log.transcript().players;
        if first == YOURS || second == YOURS {
            PlayError::Yours(position, error)
        } else {
            PlayError::Computer(error)
        }
    }

    /// Shows the position to a person, and talks until they act on it.
    fn consult(&mut self, view: &View, seat: Seat) -> io::Result<Option<Event<String>>> {
        self.autosave()?;
        self.console.say(format_args!("\n{}\n\n{}", view.drawing, menu(&view.moves)))?;
        loop {
            let prompt = format!("{BOLD}{}>{BOLD:#}", self.narrator.about.seats[seat]);
            let line = self.console.ask(prompt)?.unwrap_or_else(|| "quit".to_string());
            let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
            let chosen = chosen_move(&line, &view.moves);
            let action = match (word.to_lowercase().as_str(), rest) {
                ("quit" | "q" | "exit", "") => Ok(Action::Quit),
                ("undo", "") => Ok(Action::Undo),
                ("resign", "") => Ok(Action::Resign),
                ("help" | "?", "") => Err(self.help()),
                ("hint", "") => Err(Narrator::hint(self.session.hint().as_ref())),
                ("turns", "") => Err(self.narrator.turns(self.session.record())),
                ("save", file) => Err(self.save_as(file.trim().trim_matches('"'))),
                ("", _) if view.moves.len() == 1 => Ok(Action::Move(&*view.moves[0])),
                ("", _) => Err(menu(&view.moves)),
                _ => chosen.as_deref().map(Action::Move).map_err(String::clone),
            };
            match action.map(|action| self.session.act(action)) {
                Ok(Ok(event)) => return Ok(event),
                Ok(Err(refusal)) => self.console.say(format_args!("{BAD}{refusal}.{BAD:#}"))?,
                Err(remark) => self.console.say(remark)?,
            }
        }
    }

    /// Sums up a round, and returns whether another is wanted.
    fn conclude(&mut self, view: &View, ending: Ending) -> io::Result<bool> {
        self.autosave()?;
        let result = self.narrator.event(&Event::Ended(ending));
        if let Ending::Quit(_) = ending {
            self.console.say(result)?;
            return Ok(false);
        }
        let (turns, score) =
            (self.narrator.turns(self.session.record()), self.narrator.score(view));
        self.console.say(format_args!(
            "\n{}\n\n{turns}\n\n{GOOD}{result}{GOOD:#}\n{score}",
            view.drawing
        ))?;
        let Some(champion) = view.match_winner else {
            return self.console.confirm("Another round?");
        };
        let champion = &self.narrator.names[champion];
        self.console.say(format_args!("{GOOD}{champion} wins the match.{GOOD:#}"))?;
        self.console.confirm("Another match?")
    }

    fn help(&self) -> String {
        let About { rules, typing, .. } = &self.narrator.about;
        let help = format!("{rules}\n\n{typing}");
        format!("\n{}\n\n{}\n", wrapped("", help.trim_end()), columns(COMMANDS, &[]))
    }

    /// A full disk mustn't end the game: it can still be saved somewhere else.
    fn autosave(&mut self) -> io::Result<()> {
        let Err(error) = self.log.save(self.session.as_ref()) else { return Ok(()) };
        self.console.say(format_args!("{BAD}{error}. Type `save FILE` to try another.{BAD:#}"))
    }

    fn save_as(&mut self, file: &str) -> String {
        if file.is_empty() {
            return "Name a file, as in `save game.txt`.".to_string();
        }
        match self.log.keep_in(Path::new(file)).and_then(|()| self.log.save(self.session.as_ref()))
        {
            Ok(()) => format!("Saved in {file}, as every move will be from now on."),
            Err(error) => format!("{BAD}{error}.{BAD:#}"),
        }
    }
}
