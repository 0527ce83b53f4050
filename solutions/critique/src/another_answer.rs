//! Another right answer. Its games keep only their moves and replay them, its Nim lists the largest
//! take first, and its front end sends every action through one `match`.

use ludus_core::players::Human;
use ludus_core::{Action, Board, Driver, Ending, Event, IllegalMove, NoPiece};
use ludus_core::{Outcome, Player, Seat, State, Turn};
use ludus_games::critique::{Adaptor, Critique, Deal};
use ludus_games::flip::{Flip, Held, Move, Position, Table};
use std::fmt;
use std::io::{self, BufRead, Write};
use std::sync::Arc;

#[derive(Default)]
pub struct Solution;

impl Critique for Solution {
    type Nim = Heaps;
    type Wide = Replay;
    type Narrow = Replay;

    fn nim(&self, heap: u32) -> Heaps {
        Heaps(heap, 0)
    }

    fn talk<B: Board>(
        &self,
        board: B,
        opponent: impl Player<B> + 'static,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let (person, post) = Human::new();
        let mut game = Driver::new(board, person, opponent, 1);
        let mut typed = input.lines();
        while game.ending().is_none() {
            if game.board().turn() == Turn::Seat(Seat::First) {
                writeln!(output, "choose {}", game.board().describe_moves().join(", "))?;
                let line = typed.next().unwrap_or(Ok("quit".into()))?;
                let action = match (line.trim(), line.trim().parse()) {
                    ("undo", _) => Ok(Action::Undo),
                    ("resign", _) => Ok(Action::Resign),
                    ("quit", _) => Ok(Action::Quit),
                    ("look", _) => Err(game.board().draw()),
                    (_, Ok(mv)) => Ok(Action::Move(mv)),
                    (_, Err(_)) => Err("sorry unreadable".to_string()),
                };
                match action {
                    Ok(action) => drop(post.send(action)),
                    Err(reply) => {
                        writeln!(output, "{reply}\n")?;
                        continue;
                    }
                }
            }
            let mut events = Vec::new();
            let _ = game.step(&mut |_: &B, event| events.push(event));
            match events.pop() {
                None => writeln!(output, "sorry illegal"),
                Some(Event::Moved(Seat::First, mv)) => writeln!(output, "you {mv}"),
                Some(Event::Moved(_, mv)) => writeln!(output, "they {mv}"),
                Some(Event::Chanced(mv)) => writeln!(output, "chance {mv}"),
                Some(Event::Undid(_, count)) => writeln!(output, "undone {count}"),
                Some(Event::Ended(ending)) => writeln!(output, "result {}", result(ending)),
            }?;
        }
        Ok(())
    }
}

fn result(ending: Ending) -> &'static str {
    match ending.outcome().map(Outcome::winner) {
        None => "none",
        Some(None) => "draw",
        Some(Some(Seat::First)) => "win",
        Some(Some(Seat::Second)) => "loss",
    }
}

/// The heap, and how many moves have been made.
#[derive(Clone)]
pub struct Heaps(u32, usize);

impl State for Heaps {
    type Move = u32;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<u32> {
        let seat = Seat::ALL[self.1 % 2];
        if self.0 > 1 { Turn::Seat(seat) } else { Turn::Over(Outcome::Win(seat.other())) }
    }

    fn moves(&self) -> Vec<u32> {
        (1..self.0).rev().filter(|take| 2 * take <= self.0).collect()
    }

    fn after(&self, take: &u32) -> Heaps {
        Heaps(self.0 - take, self.1 + 1)
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}

/// One type behind both traits, which works everything out from the start each time.
#[derive(Clone)]
pub struct Replay {
    start: Table,
    turns: usize,
    log: Vec<Move>,
}

impl Replay {
    fn table(&self) -> Table {
        self.log.iter().fold(self.start.clone(), |table, mv| table.after(mv))
    }

    fn is_out_of_time(&self) -> bool {
        self.log.iter().filter(|mv| !matches!(mv, Move::Take(_))).count() == self.turns
    }
}

impl Adaptor for Replay {
    fn new(rules: Arc<dyn Flip>, deal: Deal) -> Replay {
        let start = Table::new(rules, deal.position, Seat::First);
        Replay { start, turns: deal.turns as usize, log: Vec::new() }
    }

    fn position(&self) -> Position {
        self.table().position().clone().sorted()
    }
}

impl State for Replay {
    type Move = Move;
    type Piece = Held;

    fn turn(&self) -> Turn<Move> {
        match self.table().turn() {
            Turn::Seat(_) if self.is_out_of_time() => Turn::Over(Outcome::Draw),
            turn => turn,
        }
    }

    fn moves(&self) -> Vec<Move> {
        if self.is_out_of_time() { Vec::new() } else { self.table().moves() }
    }

    fn after(&self, mv: &Move) -> Replay {
        let mut next = self.clone();
        next.log.push(mv.clone());
        next
    }

    fn pieces(&self) -> Vec<Held> {
        self.table().pieces()
    }
}

impl Board for Replay {
    type Move = Move;
    type Piece = Held;

    fn turn(&self) -> Turn<Move> {
        State::turn(self)
    }

    fn moves(&self) -> Vec<Move> {
        State::moves(self)
    }

    fn push(&mut self, mv: Move) -> Result<(), IllegalMove<Move>> {
        if !State::moves(self).contains(&mv) {
            return Err(IllegalMove { reason: self.table().why_not(&mv), mv });
        }
        self.log.push(mv);
        Ok(())
    }

    fn pop(&mut self) -> Option<Move> {
        self.log.pop()
    }

    fn played(&self) -> &[Move] {
        &self.log
    }

    fn pieces(&self) -> Vec<Held> {
        State::pieces(self)
    }

    fn draw(&self) -> String {
        self.to_string()
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.table().fmt(f)
    }
}
