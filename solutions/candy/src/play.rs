//! A person's game against the Candy Computer.

use super::summary;
use ludus_core::{Action, Board, History, Outcome, Player, Seat, State};
use ludus_games::hexapawn::{Cup, Move, Table};
use ludus_hexapawn::candy::{CandyComputer, new_game};
use ludus_ui::{BAD, BOLD, Console, FAINT, GOOD, wrapped};
use std::io;

const HELP: &str = "You are White. A pawn steps straight forward onto an empty square, or captures \
    diagonally forward. Win by reaching the far row, or by leaving the machine no move. Type a move \
    or its number, `cups` to see every cup, or `quit`.";

pub(super) fn welcome(machine: &CandyComputer, seed: u64, console: &mut Console) -> io::Result<()> {
    let cups = machine.cups().len();
    console.say(format_args!("{BOLD}The Candy Computer{BOLD:#}, with {cups} cups"))?;
    console.say(wrapped("", HELP))?;
    console.say(format_args!("{FAINT}To play this again: --seed {seed}{FAINT:#}"))
}

/// Plays one game, and returns whether the person stayed to its end.
pub(super) fn game(machine: &mut CandyComputer, console: &mut Console) -> io::Result<bool> {
    let mut board = new_game();
    console.say(format_args!("\n{BOLD}Game {}{BOLD:#}", machine.results().len() + 1))?;
    while let Some(seat) = board.turn().seat() {
        let action = match seat {
            Seat::First => consult(machine, board.state(), console)?,
            Seat::Second => draw(machine, &board, console)?,
        };
        match action {
            Action::Move(mv) => board.push(mv).expect("both sides choose among legal moves"),
            Action::Resign => break,
            Action::Quit | Action::Undo => return Ok(false),
        }
    }
    // A game that is unfinished was resigned, and only the machine resigns.
    let outcome = board.outcome().unwrap_or(Outcome::Win(Seat::First));
    let before = machine.cups().to_vec();
    machine.hear(&board, Seat::Second, outcome);

    let result = match outcome.winner() {
        Some(Seat::First) => "You win.",
        _ => "The machine wins, and its candies go back.",
    };
    console.say(format_args!("\n{}\n\n{GOOD}{result}{GOOD:#}", board.draw()))?;
    show_what_was_eaten(&before, machine.cups(), console)?;
    console.say(summary::score(machine))?;
    Ok(true)
}

/// Shows the position, and talks until the person moves or leaves.
fn consult(
    machine: &CandyComputer,
    table: &Table,
    console: &mut Console,
) -> io::Result<Action<Move>> {
    let moves = machine.layout().white_moves(table.position());
    let menu: String = moves.iter().zip(1..).map(|(mv, n)| format!(" {n}) {mv} ")).collect();
    console.say(format_args!("\n{table}\n\n{}", menu.trim_end()))?;
    while let Some(line) = console.ask(format_args!("{BOLD}White>{BOLD:#}"))? {
        match line.to_lowercase().as_str() {
            "quit" | "q" | "exit" => break,
            "cups" => console.say(summary::cups(machine))?,
            "help" | "?" | "" => console.say(wrapped("", HELP))?,
            _ => match chosen_move(&line, &moves, table) {
                Ok(mv) => return Ok(Action::Move(mv)),
                Err(reason) => console.say(format_args!("{BAD}{reason}.{BAD:#}"))?,
            },
        }
    }
    Ok(Action::Quit)
}

fn chosen_move(line: &str, moves: &[Move], table: &Table) -> Result<Move, String> {
    if let Ok(number) = line.parse::<usize>() {
        let mv = number.checked_sub(1).and_then(|index| moves.get(index)).copied();
        return mv.ok_or_else(|| format!("The moves are numbered from 1 to {}", moves.len()));
    }
    match line.parse::<Move>().map_err(|error| error.0)? {
        mv if moves.contains(&mv) => Ok(mv),
        mv if table.moves().contains(&mv) => {
            Err("This machine has no cups for that opening: play its mirror image, `c1-c2`".into())
        }
        mv => Err(format!("`{mv}` is not allowed: {}", table.why_not(&mv))),
    }
}

/// Lets the machine act, in full view.
fn draw(
    machine: &mut CandyComputer,
    board: &History<Table>,
    console: &mut Console,
) -> io::Result<Action<Move>> {
    let position = board.state().position();
    let candies = summary::candies(&machine.choices(position));
    let action = machine.act(board);
    console.say(match action {
        Action::Move(mv) => format!("The cup for {position} holds {candies}. It draws {mv}."),
        _ => format!("The cup for {position} is empty, so the machine resigns."),
    })?;
    Ok(action)
}

fn show_what_was_eaten(before: &[Cup], after: &[Cup], console: &mut Console) -> io::Result<()> {
    for (old, new) in before.iter().zip(after) {
        if let Some(eaten) = old.candies.iter().find(|candy| !new.candies.contains(candy)) {
            let (position, left) = (&new.position, summary::candies(&new.candies));
            console
                .say(format_args!("Eat the candy {eaten}. That leaves {left} for {position}."))?;
        }
    }
    Ok(())
}
