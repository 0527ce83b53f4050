use crate::{
    Action, Board, BySeat, Ending, Event, IllegalMove, Interface, Player, Seat, Seeded, Turn,
    seeded,
};

/// The main loop: it asks players for moves, rolls the dice, and tells an [`Interface`].
///
/// It never touches the console, and it advances one [`step`](Driver::step) at a time, so its
/// caller decides when the game goes on.
pub struct Driver<B: Board> {
    board: B,
    players: BySeat<Box<dyn Player<B>>>,
    chance: Seeded,
    ending: Option<Ending>,
}

impl<B: Board> Driver<B> {
    /// Seats two players at a board. The seed decides every move of chance.
    pub fn new(
        board: B,
        first: impl Player<B> + 'static,
        second: impl Player<B> + 'static,
        seed: u64,
    ) -> Self {
        Driver::seating(board, BySeat::new(Box::new(first), Box::new(second)), seed)
    }

    /// Like [`new`](Driver::new), for players that were chosen at run time.
    pub fn seating(board: B, players: BySeat<Box<dyn Player<B>>>, seed: u64) -> Self {
        Driver { board, players, chance: seeded(seed), ending: None }
    }

    /// The game as it stands.
    pub fn board(&self) -> &B {
        &self.board
    }

    /// Why the game stopped, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Starts another game with the same players, who keep whatever they have learned.
    pub fn restart(&mut self, board: B) {
        self.board = board;
        self.ending = None;
    }

    /// Makes one thing happen and tells the interface. After the end it does nothing.
    ///
    /// An illegal move changes nothing, so the next step asks the same player again.
    pub fn step(&mut self, interface: &mut impl Interface<B>) -> Result<(), IllegalMove<B::Move>> {
        if self.ending.is_some() {
            return Ok(());
        }
        let event = match self.board.turn() {
            Turn::Seat(seat) => self.ask(seat)?,
            Turn::Chance(odds) => {
                let mv = odds.draw(&mut self.chance).clone();
                self.board.push(mv.clone())?;
                Event::Chanced(mv)
            }
            Turn::Over(outcome) => self.end(Ending::Finished(outcome)),
        };
        interface.notice(&self.board, event);
        Ok(())
    }

    /// Steps until the game ends, or until a player tries an illegal move.
    pub fn run(
        &mut self,
        interface: &mut impl Interface<B>,
    ) -> Result<Ending, IllegalMove<B::Move>> {
        loop {
            match self.ending {
                Some(ending) => return Ok(ending),
                None => self.step(interface)?,
            }
        }
    }

    /// Makes a recorded event happen again, without asking a player or rolling a die.
    pub fn replay(&mut self, event: Event<B::Move>) -> Result<(), IllegalMove<B::Move>> {
        match event {
            Event::Moved(_, mv) | Event::Chanced(mv) => self.board.push(mv)?,
            Event::Undid(seat, _) => _ = self.undo(seat)?,
            Event::Ended(ending) => _ = self.end(ending),
        }
        Ok(())
    }

    fn ask(&mut self, seat: Seat) -> Result<Event<B::Move>, IllegalMove<B::Move>> {
        Ok(match self.players[seat].act(&self.board) {
            Action::Move(mv) => {
                self.board.push(mv.clone())?;
                Event::Moved(seat, mv)
            }
            Action::Undo => Event::Undid(seat, self.undo(seat)?),
            Action::Resign => self.end(Ending::Resigned(seat)),
            Action::Quit => self.end(Ending::Quit(seat)),
        })
    }

    /// Goes back to the seat's previous turn. Seats need not alternate, so the only way to find it
    /// is to look; if there was none, the moves go back on.
    fn undo(&mut self, seat: Seat) -> Result<usize, IllegalMove<B::Move>> {
        let mut taken_back = Vec::new();
        while let Some(mv) = self.board.pop() {
            taken_back.push(mv);
            if self.board.turn().seat() == Some(seat) {
                return Ok(taken_back.len());
            }
        }
        for mv in taken_back.into_iter().rev() {
            self.board.push(mv)?;
        }
        Ok(0)
    }

    fn end(&mut self, ending: Ending) -> Event<B::Move> {
        self.ending = Some(ending);
        if let Some(outcome) = ending.outcome() {
            for seat in Seat::ALL {
                self.players[seat].hear(&self.board, seat, outcome);
            }
        }
        Event::Ended(ending)
    }
}
