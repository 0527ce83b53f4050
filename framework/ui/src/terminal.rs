//! Playing a game in a terminal.

use crate::layout::WIDTH;
use crate::report::distance;
use crate::{BAD, BOLD, Console, FAINT, GOOD, columns, grouped, wrapped};
use ludus_core::search::Verdict;
use ludus_core::text::{About, Factory, GameError, Hint, Session, Setup, View};
use ludus_core::{Action, BySeat, Ending, Event, MoveError, Outcome, Seat};
use std::error::Error;
use std::{fmt, io};

/// Of a longer list of moves, only the first ones are shown.
const MOST_MOVES_SHOWN: usize = 40;

const COMMANDS: [[&str; 2]; 7] = [
    ["MOVE", "make a move: type it out, or type its number"],
    ["hint", "see what the strongest player would do"],
    ["undo", "go back to before your last move"],
    ["turns", "see the table of turns so far"],
    ["resign", "give up this round"],
    ["help", "see this again"],
    ["quit", "leave"],
];

/// Plays rounds of a game until somebody has had enough, or the input ends.
pub fn play(game: &dyn Factory, setup: &Setup, console: &mut Console) -> Result<(), PlayError> {
    let session = game.session(setup)?;
    let about = game.describe();
    let names = BySeat::from_fn(|seat| format!("{} ({})", about.seats[seat], setup.players[seat]));
    let (title, BySeat { first, second }, seed) = (about.title, &names, setup.seed);
    console.say(format_args!("{BOLD}{title}{BOLD:#}: {first} against {second}"))?;
    console.say(format_args!(
        "{FAINT}Type `help` for the rules. To play this again: --seed {seed}{FAINT:#}"
    ))?;

    let mut terminal = Terminal { session, about, names, console };
    while terminal.round()? {
        terminal.session.next_round();
    }
    Ok(())
}

struct Terminal<'a, 'b> {
    session: Box<dyn Session>,
    about: About,
    names: BySeat<String>,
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
                (None, None) => self.session.step().map_err(PlayError::Computer)?,
            };
            if let Some(event) = event {
                self.announce(event)?;
            }
        }
    }

    /// Shows the position to a person, and talks until they act on it.
    fn consult(&mut self, view: &View, seat: Seat) -> io::Result<Option<Event<String>>> {
        self.console.say(format_args!("\n{}\n\n{}", view.drawing, menu(&view.moves)))?;
        loop {
            let line =
                self.console.ask(format_args!("{BOLD}{}>{BOLD:#}", self.about.seats[seat]))?;
            let line = line.unwrap_or_else(|| "quit".to_string());
            let action = match line.to_lowercase().as_str() {
                "quit" | "q" | "exit" => Ok(Action::Quit),
                "undo" => Ok(Action::Undo),
                "resign" => Ok(Action::Resign),
                "help" | "?" => Err(self.help()),
                "hint" => Err(self.session.hint().map_or_else(|| "There is no move.".into(), hint)),
                "turns" => Err(self.turns(view)),
                "" if view.moves.len() == 1 => Ok(Action::Move(&*view.moves[0])),
                "" => Err(menu(&view.moves)),
                _ => chosen_move(&line, &view.moves).map(Action::Move),
            };
            match action.map(|action| self.session.act(action)) {
                Ok(Ok(event)) => return Ok(event),
                Ok(Err(refusal)) => self.console.say(format_args!("{BAD}{refusal}.{BAD:#}"))?,
                Err(remark) => self.console.say(remark)?,
            }
        }
    }

    fn announce(&mut self, event: Event<String>) -> io::Result<()> {
        match event {
            Event::Moved(seat, mv) => self.console.say(format_args!("{}: {mv}", self.names[seat])),
            Event::Chanced(mv) => self.console.say(format_args!("Chance: {mv}")),
            Event::Undid(_, 0) => self.console.say("You have no move to undo."),
            Event::Undid(_, 1) => self.console.say("Took back 1 move."),
            Event::Undid(_, moves) => self.console.say(format_args!("Took back {moves} moves.")),
            Event::Ended(_) => Ok(()),
        }
    }

    /// Sums up a round, and returns whether another is wanted.
    fn conclude(&mut self, view: &View, ending: Ending) -> io::Result<bool> {
        let names = &self.names;
        let result = match ending {
            Ending::Finished(Outcome::Win(seat)) => format!("{} wins.", names[seat]),
            Ending::Finished(Outcome::Draw) => "It is a draw.".to_string(),
            Ending::Resigned(seat) => {
                format!("{} resigns, so {} wins.", names[seat], names[seat.other()])
            }
            Ending::Quit(seat) => {
                self.console.say(format_args!("{} leaves the game.", names[seat]))?;
                return Ok(false);
            }
        };
        let turns = self.turns(view);
        self.console
            .say(format_args!("\n{}\n\n{turns}\n\n{GOOD}{result}{GOOD:#}", view.drawing))?;

        let [first, second] =
            Seat::ALL.map(|seat| format!("{} has {}", self.about.seats[seat], view.score[seat]));
        let target = self.about.match_to.map(|points| format!(", in a match to {points}"));
        self.console
            .say(format_args!("Score: {first} and {second}{}.", target.unwrap_or_default()))?;
        let Some(champion) = view.match_winner else {
            return self.console.confirm("Another round?");
        };
        self.console.say(format_args!("{GOOD}{} wins the match.{GOOD:#}", names[champion]))?;
        self.console.confirm("Another match?")
    }

    fn help(&self) -> String {
        format!("\n{}\n\n{}\n", wrapped("", &self.about.help), columns(COMMANDS, &[]))
    }

    fn turns(&self, view: &View) -> String {
        let heading = ["Turn", "Player", "Move", "Position after"].map(String::from);
        let rows = view.record.iter().zip(1..).map(|(entry, number)| {
            let player = entry.by.map_or("Chance", |seat| self.about.seats[seat]);
            [format!("{number}"), player.to_string(), entry.mv.clone(), entry.position.clone()]
        });
        columns([heading].into_iter().chain(rows), &[0])
    }
}

/// The moves with their numbers, as many to a line as will fit.
fn menu(moves: &[String]) -> String {
    let shown = moves.iter().zip(1..).take(MOST_MOVES_SHOWN);
    let numbered = are_numbered(moves);
    let item = |(mv, number): (&String, u32)| {
        if numbered { format!("{number:>2}) {mv}") } else { mv.clone() }
    };
    let items: Vec<String> = shown.map(item).collect();
    let widest = items.iter().map(|item| item.chars().count()).max().unwrap_or(0);
    let menu = columns(items.chunks((WIDTH / (widest + 2)).max(1)), &[]);
    match moves.len() - items.len() {
        0 if moves.is_empty() => {
            "The rules offer no move here, yet say that the game goes on.".into()
        }
        0 if moves.len() == 1 => format!("{menu}   (the only move: just press Enter)"),
        0 => menu,
        more => format!("{menu}\n... and {} more, which you can type out", grouped(more as u64)),
    }
}

/// Moves that are numbers themselves get no second number to be mistaken for.
fn are_numbered(moves: &[String]) -> bool {
    moves.iter().all(|mv| mv.parse::<usize>().is_err())
}

/// The move that a line stands for: the one with that number, or else the line itself.
fn chosen_move<'a>(line: &'a str, moves: &'a [String]) -> Result<&'a str, String> {
    let Some(number) = line.parse::<usize>().ok().filter(|_| are_numbered(moves)) else {
        return Ok(line);
    };
    let mv = number.checked_sub(1).and_then(|index| moves.get(index)).map(String::as_str);
    mv.ok_or_else(|| format!("{BAD}The moves are numbered from 1 to {}.{BAD:#}", moves.len()))
}

fn hint(Hint { mv, verdict, plies }: Hint) -> String {
    let distance = distance(plies);
    match verdict {
        Some(Verdict::Win) => format!("Try `{mv}`: you can force a win{distance}."),
        Some(Verdict::Draw) => format!("Try `{mv}`: you can hold a draw."),
        Some(Verdict::Loss) => format!("Try `{mv}`, and hope: best play beats you{distance}."),
        None => format!("Try `{mv}`. That is a guess, as this position can't be solved."),
    }
}

/// Why [`play`] stopped early.
#[derive(Debug)]
pub enum PlayError {
    /// The game could not be set up.
    Setup(GameError),
    /// A computer player made an illegal move.
    Computer(MoveError<String>),
    /// The console failed.
    Console(io::Error),
}

impl From<GameError> for PlayError {
    fn from(error: GameError) -> Self {
        PlayError::Setup(error)
    }
}

impl From<io::Error> for PlayError {
    fn from(error: io::Error) -> Self {
        PlayError::Console(error)
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PlayError::Setup(error) => error.fmt(f),
            PlayError::Computer(error) => write!(f, "the computer's move was refused: {error}"),
            PlayError::Console(_) => f.write_str("the console can't be used"),
        }
    }
}

impl Error for PlayError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            PlayError::Console(error) => Some(error),
            PlayError::Setup(_) | PlayError::Computer(_) => None,
        }
    }
}
