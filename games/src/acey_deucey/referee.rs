//! Judges moves and turns that come from outside. A search needs none of this: it only makes moves
//! that it was offered.

use super::{Move, Place, Position, Refusal, Stage, TurnRefusal};
use ludus_core::State;

impl Position {
    /// Says whether a move is valid now, and if not, why.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Position, Refusal};
    /// let position: Position = "1/b:1,5:14/w:15/34".parse()?;
    /// assert_eq!(position.check("bar to 3".parse()?), Ok(()));
    /// assert_eq!(position.check("5 to 9".parse()?), Err(Refusal::BarFirst));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, mv: Move) -> Result<(), Refusal> {
        if self.winner().is_some() {
            return Err(Refusal::GameOver);
        }
        match (self.stage, mv) {
            (Stage::Roll | Stage::RollAgain, Move::Roll(_)) => Ok(()),
            (Stage::Roll | Stage::RollAgain, _) => Err(Refusal::RollIsDue),
            (Stage::NameDouble, Move::Double(_)) => Ok(()),
            (Stage::NameDouble, _) => Err(Refusal::NameIsDue),
            (_, Move::Pass) => self.plays().next().map_or(Ok(()), |mv| Err(Refusal::CanPlay(mv))),
            _ => self.check_piece_move(mv),
        }
    }

    fn check_piece_move(&self, mv: Move) -> Result<(), Refusal> {
        let (mover, dice) = (self.mover, self.stage.dice());
        let (from, to) = mv.path().ok_or(Refusal::DiceToPlay(dice))?;
        let pips = from.to_go(mover).saturating_sub(to.to_go(mover));
        let die = match mv.die(mover) {
            Some(die) if dice.contains(die) => die,
            Some(die) => return Err(Refusal::NoDie(die)),
            None if pips == 0 => return Err(Refusal::NotForward),
            None => return Err(Refusal::TooFar(pips)),
        };
        if to == Place::Off && die.pips() < pips {
            return Err(Refusal::TooShort(pips));
        }
        self.step(from, die).map(|_| ())
    }

    /// The position after a move, if the move is valid.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::Position;
    /// let position: Position = "1/w:15/w:14,3:1/34".parse()?;
    /// assert_eq!(position.play("enter on 3".parse()?)?.notation(), "1/w:14,3:1/w:14,b:1/3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, mv: Move) -> Result<Position, Refusal> {
        self.check(mv)?;
        Ok(self.after(&mv))
    }

    /// Says whether some moves make a whole turn, as [`play_turn`](Position::play_turn) has it.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Position, TurnRefusal};
    /// let position: Position = "1/w:15/w:15/34".parse()?;
    /// let turn = ["enter on 2".parse()?, "2 to 6".parse()?];
    /// assert_eq!(position.check_turn(&turn), Ok(()));
    /// assert!(matches!(position.check_turn(&turn[..1]), Err(TurnRefusal::Unfinished(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_turn(&self, moves: &[Move]) -> Result<(), TurnRefusal> {
        self.play_turn(moves).map(|_| ())
    }

    /// The position after a whole turn, if the turn is valid.
    ///
    /// A turn is every move from here until the next roll is due or the game is won. It starts with
    /// its roll if that is yet to be made. The extra roll of an acey-deucey starts another turn.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::Position;
    /// let turn = ["roll 3 4".parse()?, "enter on 2".parse()?, "2 to 6".parse()?];
    /// assert_eq!(Position::START.play_turn(&turn)?.notation(), "2/w:14,6:1/w:15");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_turn(&self, moves: &[Move]) -> Result<Position, TurnRefusal> {
        let mut position = *self;
        for (index, &mv) in moves.iter().enumerate() {
            if index > 0 && position.stage.awaits_roll() {
                return Err(TurnRefusal::AlreadyOver { index, mv });
            }
            position = position.play(mv).map_err(|why| TurnRefusal::Invalid { index, mv, why })?;
        }
        match position.moves().first() {
            Some(&mv) => Err(TurnRefusal::Unfinished(mv)),
            None if moves.is_empty() => Err(TurnRefusal::Empty),
            None => Ok(position),
        }
    }
}
