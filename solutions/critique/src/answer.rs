//! Nim, Flip behind both of the framework's traits, and a front end that talks in lines.

use ludus_core::players::Human;
use ludus_core::{Action, Board, Driver, Event, IllegalMove, NoPiece};
use ludus_core::{Outcome, Player, Seat, State, Turn};
use ludus_games::critique::{Adaptor, Critique, Deal};
use ludus_games::flip::{Die, Flip, Held, Move, Position};
use std::fmt;
use std::io::{self, BufRead, Write};
use std::sync::Arc;

/// The three games, and the front end.
#[derive(Default)]
pub struct Solution;

impl Critique for Solution {
    type Nim = Nim;
    type Wide = Wide;
    type Narrow = Narrow;

    fn nim(&self, heap: u32) -> Nim {
        Nim { heap, mover: Seat::First }
    }

    fn talk<B: Board>(
        &self,
        board: B,
        opponent: impl Player<B> + 'static,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let (human, actions) = Human::new();
        let mut driver = Driver::new(board, human, opponent, 0);
        while driver.ending().is_none() {
            // With only one thread, the action must be waiting before the driver asks for it.
            if driver.board().turn().seat() == Some(Seat::First) {
                let action = listen(driver.board(), input, output)?;
                actions.send(action).expect("the driver keeps the human");
            }
            // An interface can't fail and writing can, so the line is written afterwards.
            let mut line = String::new();
            match driver.step(&mut |_: &B, event| line = describe(event)) {
                Ok(()) => writeln!(output, "{line}")?,
                Err(_) => writeln!(output, "sorry illegal")?,
            }
        }
        Ok(())
    }
}

/// Prompts until the person types something for the driver.
fn listen<B: Board>(
    board: &B,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> io::Result<Action<B::Move>> {
    loop {
        writeln!(output, "choose {}", board.describe_moves().join(", "))?;
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            return Ok(Action::Quit);
        }
        match line.trim() {
            "undo" => return Ok(Action::Undo),
            "resign" => return Ok(Action::Resign),
            "quit" => return Ok(Action::Quit),
            "look" => writeln!(output, "{}", board.draw())?,
            text => match text.parse() {
                Ok(mv) => return Ok(Action::Move(mv)),
                Err(_) => writeln!(output, "sorry unreadable")?,
            },
        }
    }
}

fn describe(event: Event<impl fmt::Display>) -> String {
    match event {
        Event::Moved(Seat::First, mv) => format!("you {mv}"),
        Event::Moved(Seat::Second, mv) => format!("they {mv}"),
        Event::Chanced(mv) => format!("chance {mv}"),
        Event::Undid(_, moves) => format!("undone {moves}"),
        Event::Ended(ending) => match ending.outcome() {
            Some(Outcome::Win(Seat::First)) => "result win".into(),
            Some(Outcome::Win(Seat::Second)) => "result loss".into(),
            Some(Outcome::Draw) => "result draw".into(),
            None => "result none".into(),
        },
    }
}

/// One moment of a game of Nim.
#[derive(Clone)]
pub struct Nim {
    heap: u32,
    mover: Seat,
}

impl State for Nim {
    type Move = u32;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<u32> {
        match self.heap {
            1 => Turn::Over(Outcome::Win(self.mover.other())),
            _ => Turn::Seat(self.mover),
        }
    }

    fn moves(&self) -> Vec<u32> {
        (1..=self.heap / 2).collect()
    }

    fn after(&self, taken: &u32) -> Nim {
        Nim { heap: self.heap - taken, mover: self.mover.other() }
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.heap)
    }
}

/// All that a move changes, and so all that taking it back must restore.
#[derive(Clone)]
struct Moment {
    position: Position,
    mover: Seat,
    turns: u32,
}

impl Moment {
    fn opening(Deal { position, turns }: Deal) -> Moment {
        Moment { position, mover: Seat::First, turns }
    }

    fn turn(&self, rules: &dyn Flip) -> Turn<Move> {
        match (rules.has_lost(&self.position), self.turns) {
            (true, _) => Turn::Over(Outcome::Win(self.mover.other())),
            (false, 0) => Turn::Over(Outcome::Draw),
            (false, _) => Turn::Seat(self.mover),
        }
    }

    fn moves(&self, rules: &dyn Flip) -> Vec<Move> {
        // The rules know nothing of the clock, and would go on offering moves.
        if self.turns == 0 {
            return Vec::new();
        }
        rules.moves(&self.position).into_iter().map(in_order).collect()
    }

    fn after(&self, rules: &dyn Flip, mv: &Move) -> Moment {
        let passing =
            |position| Moment { position, mover: self.mover.other(), turns: self.turns - 1 };
        match mv {
            Move::Flip(pips) => passing(rules.flip(&self.position, *pips)),
            Move::Play(die) => passing(rules.play(&self.position, *die)),
            Move::Take(dice) => Moment { position: rules.take(&self.position, dice), ..*self },
        }
    }

    fn pieces(&self) -> Vec<Held> {
        let Position { mover: ours, opponent: theirs, middle, .. } = &self.position;
        let ours = ours.iter().map(|die| Held(Some(self.mover), *die));
        let theirs = theirs.iter().map(|die| Held(Some(self.mover.other()), *die));
        let loose = middle.iter().map(|pips| Held(None, Die::free(*pips)));
        ours.chain(theirs).chain(loose).collect()
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Moment { position, mover, turns } = self;
        write!(f, "{position} as {mover:?} sees it; turns left: {turns}")
    }
}

/// The rules may list a take-back's dice in any order, but a typed move has them rising.
fn in_order(mut mv: Move) -> Move {
    if let Move::Take(dice) = &mut mv {
        dice.sort_unstable();
    }
    mv
}

/// Flip behind the wide trait. The rules can't run backwards, so it keeps every earlier moment.
#[derive(Clone)]
pub struct Wide {
    rules: Arc<dyn Flip>,
    now: Moment,
    earlier: Vec<Moment>,
    played: Vec<Move>,
}

impl Adaptor for Wide {
    fn new(rules: Arc<dyn Flip>, deal: Deal) -> Wide {
        Wide { rules, now: Moment::opening(deal), earlier: Vec::new(), played: Vec::new() }
    }

    fn position(&self) -> Position {
        self.now.position.clone()
    }
}

impl Board for Wide {
    type Move = Move;
    type Piece = Held;

    fn turn(&self) -> Turn<Move> {
        self.now.turn(&*self.rules)
    }

    fn moves(&self) -> Vec<Move> {
        self.now.moves(&*self.rules)
    }

    fn push(&mut self, mv: Move) -> Result<(), IllegalMove<Move>> {
        if !self.moves().contains(&mv) {
            return Err(IllegalMove { mv, reason: "it is not on offer".into() });
        }
        let next = self.now.after(&*self.rules, &mv);
        self.earlier.push(std::mem::replace(&mut self.now, next));
        self.played.push(mv);
        Ok(())
    }

    fn pop(&mut self) -> Option<Move> {
        self.now = self.earlier.pop()?;
        self.played.pop()
    }

    fn played(&self) -> &[Move] {
        &self.played
    }

    fn pieces(&self) -> Vec<Held> {
        self.now.pieces()
    }

    fn draw(&self) -> String {
        self.now.to_string()
    }
}

/// Flip behind the narrow trait. It is [`Wide`] without the stacks, which are `History`'s job.
#[derive(Clone)]
pub struct Narrow {
    rules: Arc<dyn Flip>,
    now: Moment,
}

impl Adaptor for Narrow {
    fn new(rules: Arc<dyn Flip>, deal: Deal) -> Narrow {
        Narrow { rules, now: Moment::opening(deal) }
    }

    fn position(&self) -> Position {
        self.now.position.clone()
    }
}

impl State for Narrow {
    type Move = Move;
    type Piece = Held;

    fn turn(&self) -> Turn<Move> {
        self.now.turn(&*self.rules)
    }

    fn moves(&self) -> Vec<Move> {
        self.now.moves(&*self.rules)
    }

    fn after(&self, mv: &Move) -> Narrow {
        Narrow { rules: Arc::clone(&self.rules), now: self.now.after(&*self.rules, mv) }
    }

    fn pieces(&self) -> Vec<Held> {
        self.now.pieces()
    }
}

impl fmt::Display for Narrow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.now.fmt(f)
    }
}
